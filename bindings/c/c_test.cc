#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <new>
#include <string>
#include <string_view>
#include <utility>

#include "bindings/c/pokeround.h"
#include "gtest/gtest.h"
#include "util/file.h"

namespace {

// Once this many allocations have succeeded, all further ones fail.
int64_t allocations_left = INT64_MAX;
size_t largest_allocation = SIZE_MAX;

}  // namespace

void* operator new(size_t size, const std::nothrow_t&) noexcept {
  if (--allocations_left < 0 || size > largest_allocation) return nullptr;
  return std::malloc(std::max<size_t>(size, 1));
}
void* operator new(size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }

namespace {

constexpr std::string_view kEndgame = R"(format: "gen9singles"
  p1 { active { species: "Garchomp" moves: ["Stone Edge", "Protect"] } used_tera: true }
  p2 { active { species: "Charizard" moves: "Splash" hp: 1 } })";
constexpr std::string_view kQuery = R"({"state": {"format": "gen9",
  "p1": {"active": [{"species": "Garchomp", "item": "Life Orb"}]},
  "p2": {"active": [{"species": "Snorlax"}]}}, "attacks": [{"move": "Earthquake"}]})";
constexpr pokeround_choice kFirstMove = {{{POKEROUND_MOVE, 0}}};

class C : public testing::Test {
 protected:
  C() {
    EXPECT_EQ(pokeround_format_new("gen9vgc2025regi", &format_, &error_), 0);
    EXPECT_EQ(pokeround_team_read(format_, paste_.data(), paste_.size(),
                                  nullptr, &team_, &error_),
              0);
    EXPECT_EQ(pokeround_log_new(&log_, &error_), 0);
    EXPECT_EQ(
        pokeround_battle_new(format_, team_, team_, 1, log_, &battle_, &error_),
        0);
    EXPECT_EQ(pokeround_battle_load(POKEROUND_TEXT, kEndgame.data(),
                                    kEndgame.size(), 1, &endgame_, &error_),
              0);
  }
  ~C() override {
    pokeround_format_free(format_);
    pokeround_team_free(team_);
    pokeround_log_free(log_);
    pokeround_battle_free(battle_);
    pokeround_battle_free(endgame_);
  }

  // "" for success, or else the code and the message.
  std::string Said(pokeround_code code) const {
    if (code == POKEROUND_OK) return "";
    EXPECT_EQ(code, error_.code);
    return std::to_string(code) + " " + error_.message;
  }

  std::string Taken(pokeround_code code) {
    if (code != POKEROUND_OK) return Said(code);
    std::string text(bytes_.data, bytes_.size);
    EXPECT_EQ(bytes_.data[bytes_.size], '\0');
    pokeround_bytes_free(&bytes_);
    return text;
  }

  static uint64_t Hash(const pokeround_battle* battle) {
    uint64_t hash = 0;
    EXPECT_EQ(pokeround_battle_hash(battle, &hash, nullptr), 0);
    return hash;
  }

  static pokeround_status Status(const pokeround_battle* battle) {
    pokeround_status status = {};
    EXPECT_EQ(pokeround_battle_status(battle, &status, nullptr), 0);
    return status;
  }

  const std::string paste_ =
      pokeround::ReadFile("examples/teams/gen9doubles-rain.txt", 9999).value();
  pokeround_error error_ = {};
  pokeround_bytes bytes_ = {};
  pokeround_format* format_ = nullptr;
  pokeround_team* team_ = nullptr;
  pokeround_log* log_ = nullptr;
  pokeround_battle* battle_ = nullptr;
  pokeround_battle* endgame_ = nullptr;
};

bool Has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

TEST_F(C, FollowsALogToBeliefsAndAdvice) {
  const auto read = [](const std::string& name) {
    return pokeround::ReadFile("examples/logs/" + name, 9999).value();
  };
  const std::string log = read("duel.log"), paste = read("duel-p1.txt"),
                    sets = read("duel-sets.txt");
  pokeround_format* format = nullptr;
  pokeround_team* team = nullptr;
  pokeround_priors* priors = nullptr;
  pokeround_follower* follower = nullptr;
  pokeround_battle* world = nullptr;
  ASSERT_EQ(Said(pokeround_format_new("gen9ou", &format, &error_)), "");
  ASSERT_EQ(Said(pokeround_team_read(format, paste.data(), paste.size(),
                                     nullptr, &team, &error_)),
            "");
  ASSERT_EQ(Said(pokeround_priors_new(format, &priors, &error_)), "");
  ASSERT_EQ(Said(pokeround_priors_add(priors, sets.data(), sets.size(), 1,
                                      nullptr, &error_)),
            "");
  const pokeround_following how = {0, 2, team, priors};
  ASSERT_EQ(Said(pokeround_follower_open(&how, log.data(), log.size(),
                                         &follower, &error_)),
            "");
  EXPECT_TRUE(Has(Taken(pokeround_follower_report(follower, POKEROUND_TEXT,
                                                  &bytes_, &error_)),
                  "Choice Scarf"));
  ASSERT_EQ(Said(pokeround_follower_sample(follower, 1, &world, &error_)), "");
  EXPECT_EQ(Status(world).turn, 2);
  const pokeround_search search = {.playouts = 100};
  pokeround_advice best = {};
  int count = 0;
  EXPECT_EQ(Said(pokeround_battle_advise(world, 0, &search, &best, 1, &count,
                                         &error_)),
            "");
  EXPECT_EQ(count, 1);
  EXPECT_GT(best.playouts, 0);
  pokeround_battle_free(world);
  pokeround_follower_free(follower);
  pokeround_priors_free(priors);
  pokeround_team_free(team);
  pokeround_format_free(format);
}

TEST_F(C, HasOneVersion) {
  EXPECT_TRUE(
      std::string(POKEROUND_VERSION_TEXT)
          .starts_with(std::to_string(pokeround_version() / 1000) + "." +
                       std::to_string(pokeround_version() % 1000) + "."));
}

TEST_F(C, ReviewsALogUnlessCancelled) {
  const std::string log =
      pokeround::ReadFile("examples/logs/random-battle.log", 99999).value();
  const pokeround_following how = {POKEROUND_SPECTATOR, /*last_turn=*/3};
  pokeround_follower* follower = nullptr;
  ASSERT_EQ(Said(pokeround_follower_open(&how, log.data(), log.size(),
                                         &follower, &error_)),
            "");
  const pokeround_search search = {.playouts = 12};
  EXPECT_TRUE(Has(Taken(pokeround_follower_review(follower, &search, nullptr,
                                                  nullptr, &bytes_, &error_)),
                  R"("made":"Knock Off")"));
  EXPECT_EQ(pokeround_follower_review(
                follower, &search, [](void*, double) { return 0; }, nullptr,
                &bytes_, &error_),
            POKEROUND_CANCELLED);
  EXPECT_TRUE(
      Has(Taken(pokeround_follower_turn_odds(follower, 1, 1, &bytes_, &error_)),
          R"("species":"Spiritomb","hp_before":100)"));
  pokeround_follower_free(follower);
}

TEST_F(C, SumsOddsUpAndWritesChoices) {
  EXPECT_TRUE(
      Has(Taken(pokeround_battle_odds(endgame_, &kFirstMove, &kFirstMove, 0,
                                      POKEROUND_TEXT, &bytes_, &error_)),
          "p1_wins: 0.8"));
  EXPECT_EQ(
      Taken(pokeround_battle_options_text(endgame_, 0, 0, &bytes_, &error_)),
      "move 1\nmove 2\n");
  EXPECT_EQ(Taken(pokeround_battle_choice_text(endgame_, 0, &kFirstMove,
                                               &bytes_, &error_)),
            "move 1");
}

TEST_F(C, GivesAViewItsMaskAndItsWords) {
  pokeround_view* view = nullptr;
  ASSERT_EQ(Said(pokeround_battle_view(endgame_, 1, &view, &error_)), "");
  std::array<uint8_t, POKEROUND_ACTIONS> mask = {};
  EXPECT_EQ(Said(pokeround_view_mask(view, 0, mask.data(), &error_)), "");
  const auto action =
      static_cast<int>(std::ranges::find(mask, 1) - mask.begin());
  EXPECT_EQ(Taken(pokeround_view_choice(view, &action, 1, &bytes_, &error_)),
            "move 1");
  const std::string board =
      Taken(pokeround_view_board(view, POKEROUND_TEXT, &bytes_, &error_));
  EXPECT_TRUE(Has(board, "Garchomp"));
  EXPECT_FALSE(Has(board, "Stone Edge"));
  int16_t cell = 0;
  EXPECT_EQ(pokeround_view_observation(view, &cell, 1, &error_),
            POKEROUND_INVALID);
  pokeround_view_free(view);
}

TEST_F(C, DealsAndValidatesTeams) {
  pokeround_team* team = nullptr;
  int count = -1;
  ASSERT_EQ(Said(pokeround_team_deal(format_, 5, &team, &error_)), "");
  EXPECT_EQ(Said(pokeround_team_validate(format_, team, &count, POKEROUND_TEXT,
                                         nullptr, &error_)),
            "");
  EXPECT_EQ(count, 0);
  pokeround_team_free(team);

  const std::string_view mew = "Mew\n- Spore", typo = "Mew\n- Spoer";
  ASSERT_EQ(pokeround_team_read(format_, mew.data(), mew.size(), nullptr, &team,
                                &error_),
            0);
  EXPECT_NE(Taken(pokeround_team_validate(format_, team, &count, POKEROUND_TEXT,
                                          &bytes_, &error_))
                .find("cause: BAN"),
            std::string::npos);
  EXPECT_GT(count, 1);
  pokeround_team_free(team);

  EXPECT_NE(pokeround_team_read(format_, typo.data(), typo.size(), nullptr,
                                &team, &error_),
            0);
  EXPECT_EQ(std::string("line 2: ") + pokeround_error_cause(&error_),
            error_.message);
}

TEST_F(C, SpeaksShowdownsStream) {
  constexpr std::string_view kInput = R"(>start {"formatid":"gen9ou"}
>player p1 {"team":"Pikachu|||Static|Thunderbolt|||||||"}
>player p2 {"team":"Eevee|||RunAway|Tackle|||||||"}
)";
  pokeround_stream* stream = nullptr;
  ASSERT_EQ(Said(pokeround_stream_new(1, &stream, &error_)), "");
  EXPECT_EQ(Said(pokeround_stream_write(stream, kInput.data(), kInput.size(),
                                        &error_)),
            "");
  EXPECT_TRUE(Has(Taken(pokeround_stream_take(stream, &bytes_, &error_)),
                  "|poke|p2|Eevee"));
  pokeround_stream_free(stream);
}

TEST_F(C, PlaysAndCopiesWithoutAllocating) {
  EXPECT_EQ(Status(battle_).bring, 4);
  ASSERT_EQ(pokeround_battle_reseed(battle_, 7, nullptr), 0);
  pokeround_code failures = 0;
  allocations_left = 0;
  failures |= pokeround_battle_copy(endgame_, battle_, nullptr);
  while (failures == 0 && Status(battle_).phase != POKEROUND_OVER) {
    std::array<pokeround_choice, 2> choices;
    pokeround_options options;
    for (int side = 0; side < 2; ++side) {
      failures |= pokeround_battle_options(battle_, side, 1, &options, nullptr);
      failures |= pokeround_battle_random_choice(battle_, side, &choices[side],
                                                 nullptr);
      failures |=
          pokeround_battle_check(battle_, side, &choices[side], nullptr);
    }
    failures |= pokeround_battle_step(battle_, &choices[0], &choices[1],
                                      nullptr, nullptr);
  }
  failures |= pokeround_battle_play_out(endgame_, 0, nullptr, nullptr);
  allocations_left = INT64_MAX;
  EXPECT_EQ(failures, 0);
  EXPECT_NE(Status(battle_).winner, POKEROUND_UNDECIDED);
  EXPECT_EQ(Hash(endgame_), Hash(battle_));
}

TEST_F(C, SavesAndLoadsInEachEncoding) {
  ASSERT_EQ(pokeround_battle_play_out(battle_, 2, nullptr, nullptr), 0);
  EXPECT_EQ(Status(battle_).turn, 3);
  for (const int encoding :
       {POKEROUND_BINARY, POKEROUND_TEXT, POKEROUND_JSON}) {
    const std::string state =
        Taken(pokeround_battle_save(battle_, encoding, &bytes_, &error_));
    pokeround_battle* battle = nullptr;
    ASSERT_EQ(Said(pokeround_battle_load(encoding, state.data(), state.size(),
                                         0, &battle, &error_)),
              "");
    EXPECT_EQ(Hash(battle), Hash(battle_));
    pokeround_battle_free(battle);

    const std::string sets =
        Taken(pokeround_team_save(team_, encoding, &bytes_, &error_));
    pokeround_team* team = nullptr;
    ASSERT_EQ(Said(pokeround_team_load(format_, encoding, sets.data(),
                                       sets.size(), &team, &error_)),
              "");
    EXPECT_EQ(Taken(pokeround_team_save(team, encoding, &bytes_, &error_)),
              sets);
    pokeround_team_free(team);
  }
}

TEST_F(C, ListsOptionsAndLogsAStep) {
  pokeround_options options;
  ASSERT_EQ(pokeround_battle_options(endgame_, 0, 0, &options, nullptr), 0);
  ASSERT_EQ(options.size, 2);
  pokeround_choice protect;
  ASSERT_EQ(pokeround_battle_parse_choice(endgame_, 0, "move protect", &protect,
                                          nullptr),
            0);
  EXPECT_EQ(protect.slots[0].index, options.list[1].index);
  ASSERT_EQ(
      pokeround_battle_step(endgame_, &protect, &kFirstMove, log_, nullptr), 0);
  EXPECT_PRED2(
      Has,
      Taken(pokeround_log_take_events(log_, POKEROUND_TEXT, &bytes_, &error_)),
      "effect: \"Protect\"");
  EXPECT_EQ(Taken(pokeround_log_take_text(log_, &bytes_, &error_)), "");
}

TEST_F(C, EnumeratesAndCalculates) {
  double wins = 0, unexplored = 1;
  const auto add = [](void* sum, const pokeround_battle* next, double odds) {
    if (Status(next).winner == POKEROUND_P1) *static_cast<double*>(sum) += odds;
  };
  ASSERT_EQ(
      Said(pokeround_battle_outcomes(endgame_, &kFirstMove, &kFirstMove, 0, 0,
                                     add, &wins, &unexplored, &error_)),
      "");
  EXPECT_NEAR(wins, 0.8, 1e-12);
  EXPECT_EQ(unexplored, 0);
  EXPECT_PRED2(
      Has,
      Taken(pokeround_calculate(POKEROUND_DAMAGE, POKEROUND_JSON, kQuery.data(),
                                kQuery.size(), &bytes_, &error_)),
      "\"max_damage\": 294");
}

TEST_F(C, AnswersQuestionsInWords) {
  const auto ask = [&](int kind, std::string_view text) {
    return Taken(pokeround_calculate(kind, POKEROUND_TEXT, text.data(),
                                     text.size(), &bytes_, &error_));
  };
  EXPECT_PRED2(Has,
               ask(POKEROUND_DAMAGE_QUESTION,
                   "words: 'atk=200 Chomp Earthquake vs Mew'"),
               "max_damage: 109");
  EXPECT_PRED2(Has,
               ask(POKEROUND_SPEED_QUESTION, "words: ['Scarf Mew', 'Mew']"),
               "speed: 354");
  EXPECT_PRED2(Has,
               ask(POKEROUND_SPREAD_QUESTION, "pokemon: 'Mew' outspeed: 'Mew'"),
               "spe: 4");
  EXPECT_PRED2(Has, ask(POKEROUND_DEX, "name: 'Lando-T'"), "atk: 145");
  constexpr std::string_view kField =
      R"(team { content: "Mew\n- Seismic Toss" } opponents { content: "Ditto\n- Transform" })";
  EXPECT_PRED2(Has, ask(POKEROUND_VERSUS, kField), "uses_to_knock_out: 3");
  EXPECT_PRED2(Has, ask(POKEROUND_TIERS, kField), "speed: 236");
}

TEST_F(C, CalculatesWithAnOverlay) {
  constexpr std::string_view kOverlay =
      "moves { id: 'earthquake' type: 'ghost' }";
  ASSERT_EQ(Said(pokeround_overlay_add("Eerie", kOverlay.data(),
                                       kOverlay.size(), &error_)),
            "");
  std::string query(kQuery);
  query.replace(query.find("gen9"), 4, "gen9ou@@@Eerie");
  EXPECT_PRED2(
      Has,
      Taken(pokeround_calculate(POKEROUND_DAMAGE, POKEROUND_JSON, query.data(),
                                query.size(), &bytes_, &error_)),
      "Ghost");
}

TEST_F(C, NamesTheCauseAndChangesNothing) {
  const uint64_t before = Hash(endgame_);
  const pokeround_choice nonsense = {{{9, 200, -100, 77}}};
  EXPECT_EQ(Said(pokeround_battle_step(endgame_, &kFirstMove, &nonsense, log_,
                                       &error_)),
            "1 p2: slot 1 (Charizard): it cannot pass");
  EXPECT_EQ(Hash(endgame_), before);
  EXPECT_EQ(
      Said(pokeround_battle_step(nullptr, nullptr, nullptr, nullptr, &error_)),
      "1 battle: it is NULL");
  EXPECT_EQ(pokeround_battle_clone(battle_, nullptr, nullptr),
            POKEROUND_INVALID);
  EXPECT_EQ(Said(pokeround_battle_check(battle_, 2, nullptr, &error_)),
            "1 side: expected 0 to 1, not 2");
  EXPECT_EQ(Said(pokeround_battle_save(battle_, 3, &bytes_, &error_)),
            "1 encoding: expected 0 to 2, not 3");

  pokeround_team* team = nullptr;
  EXPECT_EQ(
      Said(pokeround_team_read(format_, nullptr, 5, nullptr, &team, &error_)),
      "1 data: it is NULL");
  EXPECT_PRED2(Has,
               Said(pokeround_team_read(format_, "Mew\n- Pund", 10, nullptr,
                                        &team, &error_)),
               "1 line 2: unknown move");
  // The size alone decides, so these bytes are never read.
  EXPECT_EQ(pokeround_team_read(format_, "", size_t{1} << 30, nullptr, &team,
                                nullptr),
            POKEROUND_OVER_LIMIT);
  EXPECT_EQ(pokeround_calculate(0, POKEROUND_BINARY, "", size_t{1} << 30,
                                &bytes_, nullptr),
            POKEROUND_OVER_LIMIT);
  EXPECT_EQ(team, nullptr);
  ASSERT_EQ(pokeround_team_read(format_, "Hi\n\nMew\n- Pound", 15, nullptr,
                                &team, nullptr),
            0);
  EXPECT_STREQ(pokeround_team_warnings(team),
               "line 1: skipped as a note: \"Hi\"\n");
  pokeround_team_free(team);
}

TEST_F(C, SurvivesALackOfMemoryAtAnyPoint) {
  pokeround_team* team = nullptr;
  const std::function<pokeround_code()> calls[] = {
      [&] {
        return pokeround_team_read(format_, paste_.data(), paste_.size(),
                                   nullptr, &team, &error_);
      },
      [&] { return pokeround_battle_play_out(endgame_, 0, log_, &error_); },
      [&] { return pokeround_log_take_text(log_, &bytes_, &error_); }};
  for (const auto& call : calls) {
    const uint64_t before = Hash(endgame_);
    int allowed = 0;
    for (;; ++allowed) {
      allocations_left = allowed;
      const pokeround_code code = call();
      allocations_left = INT64_MAX;
      if (code == POKEROUND_OK) break;
      ASSERT_EQ(Said(code), "4 out of memory");
      ASSERT_TRUE(team == nullptr && bytes_.data == nullptr);
      ASSERT_EQ(Hash(endgame_), before);
    }
    EXPECT_GT(allowed, 0);
    pokeround_team_free(std::exchange(team, nullptr));
    pokeround_bytes_free(&bytes_);
  }
}

TEST_F(C, AsksForMemoryBeforeWorkThatCouldNotBeUndone) {
  pokeround_battle* battle = nullptr;
  pokeround_team* team = nullptr;
  const std::string sets =
      Taken(pokeround_team_save(team_, POKEROUND_JSON, &bytes_, &error_));
  double unexplored = 0;
  const auto ignore = [](void*, const pokeround_battle*, double) {};
  largest_allocation = 100'000;
  const pokeround_code codes[] = {
      pokeround_battle_outcomes(endgame_, &kFirstMove, &kFirstMove, 0, 0,
                                ignore, nullptr, &unexplored, nullptr),
      pokeround_team_read(format_, sets.data(), sets.size(), nullptr, &team,
                          nullptr),
      pokeround_team_save(team_, POKEROUND_BINARY, &bytes_, nullptr),
      pokeround_battle_load(POKEROUND_TEXT, kEndgame.data(), kEndgame.size(), 1,
                            &battle, nullptr),
      pokeround_battle_save(endgame_, POKEROUND_JSON, &bytes_, nullptr),
      pokeround_log_take_events(log_, POKEROUND_BINARY, &bytes_, nullptr)};
  largest_allocation = SIZE_MAX;
  for (const pokeround_code code : codes)
    EXPECT_EQ(code, POKEROUND_OUT_OF_MEMORY);
}

}  // namespace
