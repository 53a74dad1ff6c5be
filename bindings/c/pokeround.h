/* pokeround's C interface, for C99, C++ and any language that can call C.
 * docs/c.md is its manual.
 *
 * Errors. A function that returns a pokeround_code fills `*error` when it
 * fails, unless `error` is NULL, and then changes nothing else. A NULL where
 * one is not allowed is an error like any other, and so is a lack of memory.
 *
 * Threads. Any function may be called on any thread. Any number of calls may
 * use one handle at once through a const pointer. A call that takes it through
 * a plain pointer must be the only one that uses it.
 *
 * Lifetimes. No handle depends on another, and no input is kept, so they can be
 * freed in any order. Freeing NULL does nothing.
 *
 * Numbers count from 0: side 0 is the first player. */

#ifndef POKEROUND_BINDINGS_C_POKEROUND_H_
#define POKEROUND_BINDINGS_C_POKEROUND_H_

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A library serves each header of its own major version and of its own or an
 * earlier minor one. */
#define POKEROUND_VERSION_MAJOR 1
#define POKEROUND_VERSION_MINOR 2
#define POKEROUND_VERSION \
  (POKEROUND_VERSION_MAJOR * 1000 + POKEROUND_VERSION_MINOR)
/* Those two and a patch number: the version of every part of pokeround. */
#define POKEROUND_VERSION_TEXT "1.2.0"

/* POKEROUND_VERSION as the library was built. */
int pokeround_version(void);

/* ---- Errors and bytes ---- */

typedef int pokeround_code;
enum {
  POKEROUND_OK = 0,
  POKEROUND_INVALID = 1,       /* An argument or an input is at fault. */
  POKEROUND_OVER_LIMIT = 2,    /* An input is too large: see docs/limits.md. */
  POKEROUND_UNIMPLEMENTED = 3, /* The rules lack something that it names. */
  POKEROUND_OUT_OF_MEMORY = 4,
  POKEROUND_INTERNAL = 5, /* A fault of the library's. */
  POKEROUND_CANCELLED = 6 /* By a pokeround_progress. */
};

typedef struct pokeround_error {
  pokeround_code code;
  char message[1020]; /* The cause and the place: UTF-8 that ends in a zero. */
} pokeround_error;

/* The end of `message` that is the cause. What stands before it is the place,
 * such as "line 3: ", if there is one. NULL gives "". */
const char* pokeround_error_cause(const pokeround_error* error);

/* How a Protocol Buffers message of the package pokeround.v1 is written. */
typedef int pokeround_encoding;
enum { POKEROUND_BINARY = 0, POKEROUND_TEXT = 1, POKEROUND_JSON = 2 };

/* A result that the caller owns. A zero byte follows, outside of `size`. */
typedef struct pokeround_bytes {
  char* data;
  size_t size;
} pokeround_bytes;

/* Leaves `*bytes` empty. */
void pokeround_bytes_free(pokeround_bytes* bytes);

/* Hears what share of a long call is done, and ends it with
 * POKEROUND_CANCELLED by returning 0. It must return: no longjmp, no throw. */
typedef int pokeround_progress(void* context, double share);

/* A hash of 16,000 seeded battles, which takes a second or two. It is the same
 * on every platform: see docs/testing.md. */
pokeround_code pokeround_fingerprint(uint64_t* hash, pokeround_error* error);

/* ---- Formats ---- */

typedef struct pokeround_format pokeround_format;

/* By a name such as "gen9ou" or "gen9doubles". */
pokeround_code pokeround_format_new(const char* name, pokeround_format** format,
                                    pokeround_error* error);
void pokeround_format_free(pokeround_format* format);

/* All of them, as a FormatsReport message. */
pokeround_code pokeround_formats(pokeround_encoding encoding,
                                 pokeround_bytes* message,
                                 pokeround_error* error);
/* The commonest set of each species in the game's Random Battle, strongest
 * first, as the members of a Team message: see docs/random_teams.md. */
pokeround_code pokeround_format_sets(const pokeround_format* format,
                                     pokeround_encoding encoding,
                                     pokeround_bytes* message,
                                     pokeround_error* error);

/* Loads changes to the dex, a Dex message as text, for the rest of the process.
 * A format's name can then ask for them: "gen9ou@@@NAME". See docs/plugins.md.
 */
pokeround_code pokeround_overlay_add(const char* name, const void* data,
                                     size_t size, pokeround_error* error);

/* ---- Teams ---- */

typedef struct pokeround_team pokeround_team;

/* From any form that people save: see docs/teams.md. `pick` is NULL, or the
 * name or number of one team in a backup. */
pokeround_code pokeround_team_read(const pokeround_format* format,
                                   const void* data, size_t size,
                                   const char* pick, pokeround_team** team,
                                   pokeround_error* error);
/* From a Team message. */
pokeround_code pokeround_team_load(const pokeround_format* format,
                                   pokeround_encoding encoding,
                                   const void* data, size_t size,
                                   pokeround_team** team,
                                   pokeround_error* error);
/* To a Team message. */
pokeround_code pokeround_team_save(const pokeround_team* team,
                                   pokeround_encoding encoding,
                                   pokeround_bytes* message,
                                   pokeround_error* error);
/* As a Showdown paste. */
pokeround_code pokeround_team_export(const pokeround_format* format,
                                     const pokeround_team* team,
                                     pokeround_bytes* paste,
                                     pokeround_error* error);
/* What reading skipped or changed, a line each. It lasts as long as `team`. */
const char* pokeround_team_warnings(const pokeround_team* team);
/* Why the format does not allow it, as a TeamProblems message: see
 * docs/legality.md. `*count` gets their number. `message` may be NULL. */
pokeround_code pokeround_team_validate(const pokeround_format* format,
                                       const pokeround_team* team, int* count,
                                       pokeround_encoding encoding,
                                       pokeround_bytes* message,
                                       pokeround_error* error);
/* A Random Battle's team, or in another format a random legal one. */
pokeround_code pokeround_team_deal(const pokeround_format* format,
                                   uint64_t seed, pokeround_team** team,
                                   pokeround_error* error);
void pokeround_team_free(pokeround_team* team);

/* ---- Logs ---- */

/* Gathers the events of the calls that it is given to. They all take NULL. */
typedef struct pokeround_log pokeround_log;

pokeround_code pokeround_log_new(pokeround_log** log, pokeround_error* error);
/* Each empties the log: into an EventLog message, or into lines of English. */
pokeround_code pokeround_log_take_events(pokeround_log* log,
                                         pokeround_encoding encoding,
                                         pokeround_bytes* message,
                                         pokeround_error* error);
pokeround_code pokeround_log_take_text(pokeround_log* log,
                                       pokeround_bytes* text,
                                       pokeround_error* error);
void pokeround_log_free(pokeround_log* log);

/* ---- Battles ---- */

/* A format, a state, seeded dice, and what its players know. */
typedef struct pokeround_battle pokeround_battle;

/* At its first decision, which in most formats is team preview. */
pokeround_code pokeround_battle_new(const pokeround_format* format,
                                    const pokeround_team* p1,
                                    const pokeround_team* p2, uint64_t seed,
                                    pokeround_log* log,
                                    pokeround_battle** battle,
                                    pokeround_error* error);
/* From a BattleState message, whole or partial, which names its own format. */
pokeround_code pokeround_battle_load(pokeround_encoding encoding,
                                     const void* data, size_t size,
                                     uint64_t seed, pokeround_battle** battle,
                                     pokeround_error* error);
/* To a BattleState message. The dice are no part of it. */
pokeround_code pokeround_battle_save(const pokeround_battle* battle,
                                     pokeround_encoding encoding,
                                     pokeround_bytes* message,
                                     pokeround_error* error);
pokeround_code pokeround_battle_clone(const pokeround_battle* battle,
                                      pokeround_battle** clone,
                                      pokeround_error* error);
void pokeround_battle_free(pokeround_battle* battle);

/* ---- Play. Without a log, these allocate nothing when they succeed. ---- */

/* Makes `to` the same as `from`, dice included. */
pokeround_code pokeround_battle_copy(pokeround_battle* to,
                                     const pokeround_battle* from,
                                     pokeround_error* error);
pokeround_code pokeround_battle_reseed(pokeround_battle* battle, uint64_t seed,
                                       pokeround_error* error);

enum {
  POKEROUND_TEAM_PREVIEW = 0,
  POKEROUND_MOVES = 1,
  POKEROUND_SWITCHES = 2,
  POKEROUND_OVER = 3
};
enum {
  POKEROUND_UNDECIDED = 0,
  POKEROUND_P1 = 1,
  POKEROUND_P2 = 2,
  POKEROUND_TIE = 3
};

typedef struct pokeround_status {
  int turn;
  int phase;          /* POKEROUND_TEAM_PREVIEW and so on. */
  int winner;         /* POKEROUND_UNDECIDED and so on. */
  int slots;          /* Pokémon out on each side. */
  int bring;          /* The most that a side picks at team preview. */
  int party_size[2];  /* By side. */
  int must_choose[2]; /* By side: 0 if it waits. */
} pokeround_status;

pokeround_code pokeround_battle_status(const pokeround_battle* battle,
                                       pokeround_status* status,
                                       pokeround_error* error);
/* Equal for equal states, whatever the dice. Do not store it. */
pokeround_code pokeround_battle_hash(const pokeround_battle* battle,
                                     uint64_t* hash, pokeround_error* error);

enum { POKEROUND_PASS = 0, POKEROUND_MOVE = 1, POKEROUND_SWITCH = 2 };
enum {
  POKEROUND_NO_GIMMICK = 0,
  POKEROUND_MEGA = 1,
  POKEROUND_ULTRA_BURST = 2,
  POKEROUND_Z_MOVE = 3,
  POKEROUND_DYNAMAX = 4,
  POKEROUND_TERASTALLIZE = 5
};

/* What one active slot does. */
typedef struct pokeround_option {
  uint8_t kind;  /* POKEROUND_PASS and so on. */
  uint8_t index; /* A move slot or a place in the party. A forced move is 0. */
  int8_t target; /* 1 and 2 are foes, -1 and -2 its own side; 0 is none. */
  uint8_t gimmick; /* POKEROUND_NO_GIMMICK and so on. */
} pokeround_option;

typedef struct pokeround_options {
  int size;
  pokeround_option list[64];
} pokeround_options;

/* One side's whole decision. What it does not use is zero. */
typedef struct pokeround_choice {
  pokeround_option slots[2];
  uint8_t team[6]; /* At team preview: the places to bring, leads first. */
  uint8_t team_size;
} pokeround_choice;

/* All that one slot may do. None at team preview, or for a side that waits. */
pokeround_code pokeround_battle_options(const pokeround_battle* battle,
                                        int side, int slot,
                                        pokeround_options* options,
                                        pokeround_error* error);
/* Fails if step would refuse it: two options need not go together. */
pokeround_code pokeround_battle_check(const pokeround_battle* battle, int side,
                                      const pokeround_choice* choice,
                                      pokeround_error* error);
/* Any legal choice. It draws from the battle's dice. */
pokeround_code pokeround_battle_random_choice(pokeround_battle* battle,
                                              int side,
                                              pokeround_choice* choice,
                                              pokeround_error* error);
/* Plays on to the next decision. A side that waits may give NULL. */
pokeround_code pokeround_battle_step(pokeround_battle* battle,
                                     const pokeround_choice* p1,
                                     const pokeround_choice* p2,
                                     pokeround_log* log,
                                     pokeround_error* error);
/* Plays random choices to the end, or until turn `last_turn` has been played.
 * 0 is no limit. */
pokeround_code pokeround_battle_play_out(pokeround_battle* battle,
                                         int last_turn, pokeround_log* log,
                                         pokeround_error* error);

/* ---- Questions ---- */

/* From Showdown's words, such as "move Earthquake" or "team 3142", which count
 * from 1. The result is legal. */
pokeround_code pokeround_battle_parse_choice(const pokeround_battle* battle,
                                             int side, const char* text,
                                             pokeround_choice* choice,
                                             pokeround_error* error);

/* The other way round. Empty for a side that waits. */
pokeround_code pokeround_battle_choice_text(const pokeround_battle* battle,
                                            int side,
                                            const pokeround_choice* choice,
                                            pokeround_bytes* text,
                                            pokeround_error* error);
/* All that one slot may do, in those words, a line each. */
pokeround_code pokeround_battle_options_text(const pokeround_battle* battle,
                                             int side, int slot,
                                             pokeround_bytes* text,
                                             pokeround_error* error);

/* `next` lasts for the call. The function must return: no longjmp, no throw. */
typedef void pokeround_visitor(void* context, const pokeround_battle* next,
                               double probability);

/* Visits each state that step can lead to. The work stops at `max_outcomes` or
 * after `max_seconds`, where 0 is no limit, and `*unexplored` is the
 * probability that is left. */
pokeround_code pokeround_battle_outcomes(
    const pokeround_battle* battle, const pokeround_choice* p1,
    const pokeround_choice* p2, size_t max_outcomes, double max_seconds,
    pokeround_visitor* visit, void* context, double* unexplored,
    pokeround_error* error);

/* The same summed up, as an OddsReport message. */
pokeround_code pokeround_battle_odds(
    const pokeround_battle* battle, const pokeround_choice* p1,
    const pokeround_choice* p2, double max_seconds, pokeround_encoding encoding,
    pokeround_bytes* message, pokeround_error* error);

/* The queries of damage.proto, and the questions of question.proto. */
enum {
  POKEROUND_DAMAGE = 0,          /* DamageQuery, for a DamageResult. */
  POKEROUND_SPEED = 1,           /* SpeedQuery, for a SpeedResult. */
  POKEROUND_SPREAD = 2,          /* SpreadQuery, for a SpreadResult. */
  POKEROUND_DAMAGE_QUESTION = 3, /* DamageQuestion, for a DamageAnswer. */
  POKEROUND_SPEED_QUESTION = 4,  /* SpeedQuestion, for a SpeedResult. */
  POKEROUND_SPREAD_QUESTION = 5, /* SpreadQuestion, for a SpreadResult. */
  POKEROUND_VERSUS = 6,          /* FieldQuestion, for a VersusResult. */
  POKEROUND_TIERS = 7,           /* FieldQuestion, for a TiersResult. */
  POKEROUND_DEX = 8              /* DexQuestion, for a DexResult. */
};

/* Answers the message that `kind` names, in the same encoding. */
pokeround_code pokeround_calculate(int kind, pokeround_encoding encoding,
                                   const void* data, size_t size,
                                   pokeround_bytes* result,
                                   pokeround_error* error);

/* The same with a `progress`, which may be NULL. */
pokeround_code pokeround_calculate_watched(
    int kind, pokeround_encoding encoding, const void* data, size_t size,
    pokeround_progress* progress, void* context, pokeround_bytes* result,
    pokeround_error* error);

/* ---- Search ---- */

/* It stops at whichever comes first. 0 is no limit; one is needed. */
typedef struct pokeround_search {
  int64_t playouts;
  double seconds;
  uint64_t seed;
} pokeround_search;

typedef struct pokeround_advice {
  pokeround_choice choice;
  int64_t playouts;
  double win_rate;
} pokeround_advice;

/* Writes up to `capacity` of the side's choices, the best first. It sees all of
 * the battle: to play fair, search sampled worlds. */
pokeround_code pokeround_battle_advise(const pokeround_battle* battle, int side,
                                       const pokeround_search* search,
                                       pokeround_advice* ranking, int capacity,
                                       int* count, pokeround_error* error);

/* ---- Views: see docs/agents.md ---- */

/* One decision as a player knows it. */
typedef struct pokeround_view pokeround_view;
/* The sets that foes are expected to have. */
typedef struct pokeround_priors pokeround_priors;

/* Open team sheets, at the start of a battle. */
pokeround_code pokeround_battle_show_sheets(pokeround_battle* battle,
                                            pokeround_error* error);
/* Says what the foe of `side` knows of it, by a Roster message. */
pokeround_code pokeround_battle_know(pokeround_battle* battle, int side,
                                     pokeround_encoding encoding,
                                     const void* data, size_t size,
                                     pokeround_error* error);
pokeround_code pokeround_battle_view(const pokeround_battle* battle, int side,
                                     pokeround_view** view,
                                     pokeround_error* error);
void pokeround_view_free(pokeround_view* view);

enum { POKEROUND_ACTIONS = 127 };

/* The number of cells in an observation. */
int pokeround_observation_size(void);
/* `size` is the room in `cells`. */
pokeround_code pokeround_view_observation(const pokeround_view* view,
                                          int16_t* cells, int size,
                                          pokeround_error* error);
/* 1 for each action that looks legal. */
pokeround_code pokeround_view_mask(const pokeround_view* view, int slot,
                                   uint8_t mask[POKEROUND_ACTIONS],
                                   pokeround_error* error);
/* Showdown's words for an action of each slot, or for all picks at team
 * preview. Empty for a side that waits. */
pokeround_code pokeround_view_choice(const pokeround_view* view,
                                     const int* actions, int count,
                                     pokeround_bytes* text,
                                     pokeround_error* error);
/* As POKEROUND_TEXT for a person, or as POKEROUND_JSON. */
pokeround_code pokeround_view_board(const pokeround_view* view,
                                    pokeround_encoding encoding,
                                    pokeround_bytes* board,
                                    pokeround_error* error);
/* A whole battle that agrees with it. */
pokeround_code pokeround_view_sample(const pokeround_view* view,
                                     const pokeround_priors* priors,
                                     uint64_t seed, pokeround_battle** world,
                                     pokeround_error* error);

pokeround_code pokeround_priors_new(const pokeround_format* format,
                                    pokeround_priors** priors,
                                    pokeround_error* error);
/* Adds a team or a usage report, as it was saved. `warnings` may be NULL. */
pokeround_code pokeround_priors_add(pokeround_priors* priors, const void* data,
                                    size_t size, double weight,
                                    pokeround_bytes* warnings,
                                    pokeround_error* error);
void pokeround_priors_free(pokeround_priors* priors);

/* ---- Following a battle that is played elsewhere: see docs/follow.md ---- */

typedef struct pokeround_follower pokeround_follower;

enum { POKEROUND_SPECTATOR = 2, POKEROUND_OMNISCIENT = 3 };

/* NULL stands for {POKEROUND_OMNISCIENT}, which reads all that it is given. */
typedef struct pokeround_following {
  int viewer;                     /* A side, or one of the two above. */
  int last_turn;                  /* Stop at its choices; 0 is no limit. */
  const pokeround_team* team;     /* NULL, or the viewing side's own. */
  const pokeround_priors* priors; /* NULL, or as they are now. */
} pokeround_following;

pokeround_code pokeround_follower_new(const pokeround_following* how,
                                      pokeround_follower** follower,
                                      pokeround_error* error);
/* From a saved log or replay, in any form. */
pokeround_code pokeround_follower_open(const pokeround_following* how,
                                       const void* data, size_t size,
                                       pokeround_follower** follower,
                                       pokeround_error* error);
void pokeround_follower_free(pokeround_follower* follower);
/* Reads whole lines. If one is refused, those before it stay read. */
pokeround_code pokeround_follower_feed(pokeround_follower* follower,
                                       const void* data, size_t size,
                                       pokeround_error* error);
/* Optional: the choice that the player has sent. */
pokeround_code pokeround_follower_chose(pokeround_follower* follower,
                                        const char* choice,
                                        pokeround_error* error);
/* What was skipped since the last call, a line each. */
pokeround_code pokeround_follower_take_warnings(pokeround_follower* follower,
                                                pokeround_bytes* warnings,
                                                pokeround_error* error);
pokeround_code pokeround_follower_view(const pokeround_follower* follower,
                                       int side, pokeround_view** view,
                                       pokeround_error* error);
/* The board, the beliefs and the ranges, as POKEROUND_TEXT or POKEROUND_JSON.
 */
pokeround_code pokeround_follower_report(pokeround_follower* follower,
                                         pokeround_encoding encoding,
                                         pokeround_bytes* report,
                                         pokeround_error* error);
/* A whole battle at the latest decision, with sets drawn from the beliefs. */
pokeround_code pokeround_follower_sample(pokeround_follower* follower,
                                         uint64_t seed,
                                         pokeround_battle** world,
                                         pokeround_error* error);

/* The protocol's lines in a saved log or replay. */
pokeround_code pokeround_saved_log_lines(const void* data, size_t size,
                                         pokeround_bytes* lines,
                                         pokeround_error* error);

/* ---- The review and the bot: see docs/bot.md ---- */

/* Searches each decision that it has followed, for JSON. `progress` may be
 * NULL. What is left out joins the follower's warnings. */
pokeround_code pokeround_follower_review(pokeround_follower* follower,
                                         const pokeround_search* search,
                                         pokeround_progress* progress,
                                         void* context, pokeround_bytes* json,
                                         pokeround_error* error);
/* What the choices of one of its turns could have led to. */
pokeround_code pokeround_follower_turn_odds(const pokeround_follower* follower,
                                            int turn, uint64_t seed,
                                            pokeround_bytes* json,
                                            pokeround_error* error);

typedef struct pokeround_bot pokeround_bot;

/* `search` is for each request. `priors` is NULL, or as they are now. */
pokeround_code pokeround_bot_new(const pokeround_search* search,
                                 const pokeround_priors* priors,
                                 pokeround_bot** bot, pokeround_error* error);
void pokeround_bot_free(pokeround_bot* bot);
/* Takes whole lines of one player's stream, and gives a line for each request
 * among them that needs a choice. */
pokeround_code pokeround_bot_hear(pokeround_bot* bot, const void* data,
                                  size_t size, pokeround_bytes* choices,
                                  pokeround_error* error);
/* What it could not follow since the last call, a line each. */
pokeround_code pokeround_bot_take_warnings(pokeround_bot* bot,
                                           pokeround_bytes* warnings,
                                           pokeround_error* error);

/* ---- Showdown's stream: see docs/protocol.md ---- */

typedef struct pokeround_stream pokeround_stream;

/* `seed` serves a ">start" that gives none. */
pokeround_code pokeround_stream_new(uint64_t seed, pokeround_stream** stream,
                                    pokeround_error* error);
void pokeround_stream_free(pokeround_stream* stream);
/* Takes any piece of the input, and runs the lines that it completes. The first
 * that is refused is the error; the others still run. */
pokeround_code pokeround_stream_write(pokeround_stream* stream,
                                      const void* data, size_t size,
                                      pokeround_error* error);
/* The messages since the last call, with a blank line after each. */
pokeround_code pokeround_stream_take(pokeround_stream* stream,
                                     pokeround_bytes* output,
                                     pokeround_error* error);
/* What reading the teams has skipped or changed since then, a line each. */
pokeround_code pokeround_stream_take_warnings(pokeround_stream* stream,
                                              pokeround_bytes* warnings,
                                              pokeround_error* error);

#ifdef __cplusplus
}
#endif

#endif /* POKEROUND_BINDINGS_C_POKEROUND_H_ */
