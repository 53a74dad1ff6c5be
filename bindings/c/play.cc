// The functions of pokeround.h that need no message.

#include <bit>
#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "bindings/c/boundary.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/fingerprint/fingerprint.h"
#include "sim/outcomes/outcomes.h"
#include "util/status_macros.h"

using namespace pokeround;
using c::CheckRange;
using c::ChoiceIn;
using c::Guard;

namespace {

// The structs and numbers of C are those of C++, bit for bit.
template <typename Enum>
constexpr bool Same(Enum ours, int theirs) {
  return static_cast<int>(ours) == theirs;
}
static_assert(Same(Phase::kTeamPreview, POKEROUND_TEAM_PREVIEW) &&
              Same(Phase::kMoves, POKEROUND_MOVES) &&
              Same(Phase::kSwitches, POKEROUND_SWITCHES) &&
              Same(Phase::kOver, POKEROUND_OVER));
static_assert(Same(Winner::kNone, POKEROUND_UNDECIDED) &&
              Same(Winner::kP1, POKEROUND_P1) &&
              Same(Winner::kP2, POKEROUND_P2) &&
              Same(Winner::kTie, POKEROUND_TIE));
static_assert(Same(Gimmick::kNone, POKEROUND_NO_GIMMICK) &&
              Same(Gimmick::kMega, POKEROUND_MEGA) &&
              Same(Gimmick::kUltraBurst, POKEROUND_ULTRA_BURST) &&
              Same(Gimmick::kZMove, POKEROUND_Z_MOVE) &&
              Same(Gimmick::kDynamax, POKEROUND_DYNAMAX) &&
              Same(Gimmick::kTera, POKEROUND_TERASTALLIZE));
static_assert(std::bit_cast<Choice>(pokeround_choice{
                  {{POKEROUND_MOVE, 3, -1, POKEROUND_Z_MOVE},
                   {POKEROUND_SWITCH, 4}},
                  {5, 1},
                  2}) == Choice{{{{Option::Kind::kMove, 3, -1, Gimmick::kZMove},
                                  {Option::Kind::kSwitch, 4}}},
                                {5, 1},
                                2});

absl::Status CheckSide(int side) { return CheckRange("side", side, 0, 1); }

// Runs `play(sink)` for a log that may be null. If it does not succeed, the log
// is left as it was.
template <typename Play>
absl::Status WithLog(pokeround_log* log, Play play) {
  if (log == nullptr) return play(nullptr);
  const size_t before = log->transcript.entries().size();
  absl::Cleanup undo = [&] { log->transcript.Truncate(before); };
  POKEROUND_RETURN_IF_ERROR(play(&log->transcript));
  std::move(undo).Cancel();
  return absl::OkStatus();
}

// A log can run out of memory in mid-turn, so with one the play is on a copy.
template <typename Play>
absl::Status PlayOn(pokeround_battle& battle, pokeround_log* log, Play play) {
  if (log == nullptr) return play(battle, nullptr);
  pokeround_battle copy = battle;
  POKEROUND_RETURN_IF_ERROR(
      WithLog(log, [&](EventSink* sink) { return play(copy, sink); }));
  battle = copy;
  return absl::OkStatus();
}

}  // namespace

pokeround_code pokeround_battle_new(const pokeround_format* format,
                                    const pokeround_team* p1,
                                    const pokeround_team* p2, uint64_t seed,
                                    pokeround_log* log,
                                    pokeround_battle** battle,
                                    pokeround_error* error) {
  return Guard(
      {POKEROUND_NEEDED(format), POKEROUND_NEEDED(p1), POKEROUND_NEEDED(p2),
       POKEROUND_NEEDED(battle)},
      error, [&] {
        return WithLog(log, [&](EventSink* sink) -> absl::Status {
          Dice dice(seed);
          POKEROUND_ASSIGN_OR_RETURN(
              const Battle started,
              Battle::Start(format->format, p1->named.team, p2->named.team,
                            Sheets::kClosed, dice, sink));
          *battle = new pokeround_battle{started, dice};
          return absl::OkStatus();
        });
      });
}

pokeround_code pokeround_battle_clone(const pokeround_battle* battle,
                                      pokeround_battle** clone,
                                      pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(battle), POKEROUND_NEEDED(clone)}, error, [&] {
    *clone = new pokeround_battle(*battle);
    return absl::OkStatus();
  });
}

void pokeround_battle_free(pokeround_battle* battle) { delete battle; }

pokeround_code pokeround_battle_copy(pokeround_battle* to,
                                     const pokeround_battle* from,
                                     pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(to), POKEROUND_NEEDED(from)}, error, [&] {
    *to = *from;
    return absl::OkStatus();
  });
}

pokeround_code pokeround_battle_reseed(pokeround_battle* battle, uint64_t seed,
                                       pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(battle)}, error, [&] {
    battle->dice = Dice(seed);
    return absl::OkStatus();
  });
}

pokeround_code pokeround_battle_status(const pokeround_battle* battle,
                                       pokeround_status* status,
                                       pokeround_error* error) {
  return Guard(
      {POKEROUND_NEEDED(battle), POKEROUND_NEEDED(status)}, error, [&] {
        const State& state = battle->battle.state();
        *status = {.turn = state.turn,
                   .phase = static_cast<int>(state.phase),
                   .winner = static_cast<int>(state.winner),
                   .slots = state.slots(),
                   .bring = state.bring,
                   .party_size = {state.sides[0].size, state.sides[1].size},
                   .must_choose = {MustChoose(state, 0), MustChoose(state, 1)}};
        return absl::OkStatus();
      });
}

pokeround_code pokeround_battle_hash(const pokeround_battle* battle,
                                     uint64_t* hash, pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(battle), POKEROUND_NEEDED(hash)}, error, [&] {
    *hash = HashOf(battle->battle.state());
    return absl::OkStatus();
  });
}

pokeround_code pokeround_battle_options(const pokeround_battle* battle,
                                        int side, int slot,
                                        pokeround_options* options,
                                        pokeround_error* error) {
  static_assert(sizeof(OptionList) == sizeof(pokeround_options));
  return Guard(
      {POKEROUND_NEEDED(battle), POKEROUND_NEEDED(options)}, error, [&] {
        POKEROUND_RETURN_IF_ERROR(CheckSide(side));
        POKEROUND_RETURN_IF_ERROR(CheckRange("slot", slot, 0, kMaxSlots - 1));
        options->size = 0;
        for (const Option& option : OptionsFor(
                 battle->battle.rules(), battle->battle.state(), side, slot))
          options->list[options->size++] =
              std::bit_cast<pokeround_option>(option);
        return absl::OkStatus();
      });
}

pokeround_code pokeround_battle_check(const pokeround_battle* battle, int side,
                                      const pokeround_choice* choice,
                                      pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(battle)}, error, [&] {
    POKEROUND_RETURN_IF_ERROR(CheckSide(side));
    return CheckChoice(battle->battle.rules(), battle->battle.state(), side,
                       ChoiceIn(choice));
  });
}

pokeround_code pokeround_battle_random_choice(pokeround_battle* battle,
                                              int side,
                                              pokeround_choice* choice,
                                              pokeround_error* error) {
  return Guard(
      {POKEROUND_NEEDED(battle), POKEROUND_NEEDED(choice)}, error, [&] {
        POKEROUND_RETURN_IF_ERROR(CheckSide(side));
        const State& state = battle->battle.state();
        if (state.phase == Phase::kOver)
          return absl::FailedPreconditionError("the battle is over");
        *choice = std::bit_cast<pokeround_choice>(
            RandomChoice(battle->battle.rules(), state, side, battle->dice));
        return absl::OkStatus();
      });
}

pokeround_code pokeround_battle_step(pokeround_battle* battle,
                                     const pokeround_choice* p1,
                                     const pokeround_choice* p2,
                                     pokeround_log* log,
                                     pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(battle)}, error, [&] {
    return PlayOn(*battle, log, [&](pokeround_battle& on, EventSink* sink) {
      return on.battle.Step({ChoiceIn(p1), ChoiceIn(p2)}, on.dice, sink);
    });
  });
}

pokeround_code pokeround_battle_play_out(pokeround_battle* battle,
                                         int last_turn, pokeround_log* log,
                                         pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(battle)}, error, [&] {
    POKEROUND_RETURN_IF_ERROR(CheckRange("last_turn", last_turn, 0, INT32_MAX));
    return PlayOn(*battle, log, [&](pokeround_battle& on, EventSink* sink) {
      on.battle.PlayOut(on.dice, last_turn == 0 ? kTurnLimit : last_turn, sink);
      return absl::OkStatus();
    });
  });
}

pokeround_code pokeround_battle_parse_choice(const pokeround_battle* battle,
                                             int side, const char* text,
                                             pokeround_choice* choice,
                                             pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(battle), POKEROUND_NEEDED(text),
                POKEROUND_NEEDED(choice)},
               error, [&]() -> absl::Status {
                 POKEROUND_RETURN_IF_ERROR(CheckSide(side));
                 POKEROUND_ASSIGN_OR_RETURN(const std::string_view words,
                                            c::WordsIn("text", text));
                 const State& state = battle->battle.state();
                 POKEROUND_ASSIGN_OR_RETURN(
                     const Choice parsed,
                     ParseChoice(battle->battle.rules(), state, side, words));
                 POKEROUND_RETURN_IF_ERROR(
                     CheckChoice(battle->battle.rules(), state, side, parsed));
                 *choice = std::bit_cast<pokeround_choice>(parsed);
                 return absl::OkStatus();
               });
}

pokeround_code pokeround_battle_choice_text(const pokeround_battle* battle,
                                            int side,
                                            const pokeround_choice* choice,
                                            pokeround_bytes* text,
                                            pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(battle), POKEROUND_NEEDED(text)}, error, [&] {
    POKEROUND_RETURN_IF_ERROR(CheckSide(side));
    const State& state = battle->battle.state();
    POKEROUND_RETURN_IF_ERROR(
        CheckChoice(battle->battle.rules(), state, side, ChoiceIn(choice)));
    *text = c::BytesOut(ChoiceText(state, side, ChoiceIn(choice)));
    return absl::OkStatus();
  });
}

pokeround_code pokeround_battle_options_text(const pokeround_battle* battle,
                                             int side, int slot,
                                             pokeround_bytes* text,
                                             pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(battle), POKEROUND_NEEDED(text)}, error, [&] {
    POKEROUND_RETURN_IF_ERROR(CheckSide(side));
    POKEROUND_RETURN_IF_ERROR(CheckRange("slot", slot, 0, kMaxSlots - 1));
    std::vector<std::string> lines;
    for (const Option& option :
         OptionsFor(battle->battle.rules(), battle->battle.state(), side, slot))
      lines.push_back(OptionText(option));
    *text = c::LinesOut(lines);
    return absl::OkStatus();
  });
}

pokeround_code pokeround_fingerprint(uint64_t* hash, pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(hash)}, error, [&]() -> absl::Status {
    POKEROUND_ASSIGN_OR_RETURN(*hash, internal::TakeFingerprint());
    return absl::OkStatus();
  });
}

pokeround_code pokeround_battle_outcomes(
    const pokeround_battle* battle, const pokeround_choice* p1,
    const pokeround_choice* p2, size_t max_outcomes, double max_seconds,
    pokeround_visitor* visit, void* context, double* unexplored,
    pokeround_error* error) {
  return Guard(
      {POKEROUND_NEEDED(battle), POKEROUND_NEEDED(visit),
       POKEROUND_NEEDED(unexplored)},
      error, [&]() -> absl::Status {
        POKEROUND_ASSIGN_OR_RETURN(OutcomeOptions options,
                                   c::OutcomeBudget(max_seconds));
        if (max_outcomes > 0) options.max_outcomes = max_outcomes;
        POKEROUND_ASSIGN_OR_RETURN(
            const Outcomes outcomes,
            EnumerateOutcomes(battle->battle.rules(), battle->battle.state(),
                              {ChoiceIn(p1), ChoiceIn(p2)}, options));
        pokeround_battle next = *battle;
        outcomes.ForEach([&](const State& state, double probability) {
          next.battle = battle->battle.At(state);
          visit(context, &next, probability);
        });
        *unexplored = outcomes.unexplored();
        return absl::OkStatus();
      });
}
