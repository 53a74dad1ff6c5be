// What must hold in every battle, tried on seeded random ones.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "gtest/gtest.h"
#include "mechanics/effects/standard_rules.h"
#include "mechanics/rules/effect_names.h"
#include "sim/battle.h"
#include "sim/calc/batch.h"
#include "sim/calc/scene.h"
#include "sim/choice_text.h"
#include "sim/narrator.h"
#include "tests/random_battle.h"

namespace {
thread_local int64_t allocations = 0;
}  // namespace

void* operator new(size_t size) {
  ++allocations;
  void* memory = std::malloc(std::max<size_t>(size, 1));
  if (memory == nullptr) std::abort();
  return memory;
}
void* operator new(size_t size, const std::nothrow_t&) noexcept {
  return operator new(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }

namespace pokeround::test {
namespace {

// Visits each decision of some battles, up to the first failure.
void ForEachDecision(uint64_t seed, int battles,
                     absl::FunctionRef<void(RandomBattle&)> visit) {
  for (int number = 0; number < battles; ++number) {
    SCOPED_TRACE(testing::Message()
                 << "seed " << seed << ", battle " << number);
    absl::StatusOr<RandomBattle> battle = RandomBattle::Start(seed, number);
    ASSERT_TRUE(battle.ok()) << battle.status();
    while (!battle->over()) {
      visit(*battle);
      ASSERT_FALSE(testing::Test::HasFailure())
          << "turn " << battle->state.turn;
      ASSERT_EQ(battle->Step(), absl::OkStatus());
    }
  }
}

TEST(CalculateBatch, AllocatesNothing) {
  const Rules& rules = StandardRules({.game = Game::kGen9});
  Dice dice;
  std::vector<Battler> mons;
  while (mons.size() < 60) {
    const Team team = WideTeam(Game::kGen9, dice);
    for (const PokemonSet& set : team.members)
      mons.push_back(calc::MakeFighter(rules.dex(), set));
  }
  std::vector<calc::BatchAttack> attacks;
  for (const Battler& mon : mons) attacks.push_back({&mon, mon.moves[0].id});
  const State scene = calc::MakeScene(rules.dex(), 2, mons[0], mons[0]);
  std::vector<calc::Rolls> rolls(attacks.size() * mons.size());
  const int64_t before = allocations;
  const bool ok = calc::CalculateBatch(rules, scene, attacks, mons, rolls).ok();
  EXPECT_EQ(allocations, before);
  EXPECT_TRUE(ok);
}

TEST(PlayOut, AllocatesNothing) {
  ASSERT_GT(allocations, 0) << "allocations are not being counted";
  for (int number = 0; number < 1200; ++number) {
    absl::StatusOr<RandomBattle> battle = RandomBattle::Start(
        1, number, number < 800 ? Era::kSinceGen7 : Era::kOlder);
    ASSERT_TRUE(battle.ok()) << battle.status();
    const int64_t before = allocations;
    ASSERT_TRUE(battle->Step().ok());
    PlayOut(*battle->rules, battle->state, battle->dice);
    ASSERT_EQ(allocations - before, 0) << "battle " << number;
    ASSERT_TRUE(battle->over());
  }
}

TEST(Copy, PlaysAsItsOriginalAtEachStep) {
  ForEachDecision(2, 200, [](RandomBattle& battle) {
    RandomBattle original = battle, copy = battle;
    copy.state = State();
    std::memcpy(&copy.state, &battle.state, sizeof(State));
    // Nor does it matter whether anyone is watching.
    Narrator narrator;
    EXPECT_TRUE(original.Step().ok());
    EXPECT_TRUE(copy.Step(&narrator).ok());
    EXPECT_TRUE(copy.state == original.state) << narrator.TakeText();
  });
}

TEST(Copy, PlaysAsItsOriginalToTheEnd) {
  for (int number = 0; number < 400; ++number) {
    absl::StatusOr<RandomBattle> battle = RandomBattle::Start(3, number);
    ASSERT_TRUE(battle.ok()) << battle.status();
    PlayOut(*battle->rules, battle->state, battle->dice, number % 10);
    RandomBattle copy = *battle;
    PlayOut(*battle->rules, battle->state, battle->dice);
    PlayOut(*copy.rules, copy.state, copy.dice);
    ASSERT_TRUE(copy.state == battle->state) << "battle " << number;
  }
}

OptionList Listed(const RandomBattle& battle, int side, int slot) {
  if (slot >= battle.state.slots() || !MustChoose(battle.state, side))
    return {Option{}};
  return OptionsFor(*battle.rules, battle.state, side, slot);
}

// Plays `choice` on a copy, against a legal choice of the other side.
bool Accepts(const RandomBattle& battle, int side, const Choice& choice) {
  RandomBattle copy = battle;
  Choices choices = copy.PickChoices();
  choices[side] = choice;
  const absl::Status played =
      Advance(*copy.rules, copy.state, choices, copy.dice);
  EXPECT_EQ(played.ok(),
            CheckChoice(*battle.rules, battle.state, side, choice).ok());
  EXPECT_TRUE(played.ok() || copy.state == battle.state) << played;
  return played.ok();
}

// Whether some option of the other slot goes with `option`.
bool HasPartner(const RandomBattle& battle, int side, int slot, Option option) {
  return std::ranges::any_of(Listed(battle, side, 1 - slot), [&](Option other) {
    Choice choice;
    choice.slots[slot] = option;
    choice.slots[1 - slot] = other;
    return Accepts(battle, side, choice);
  });
}

TEST(Options, EachListedOneIsAccepted) {
  ForEachDecision(4, 80, [](RandomBattle& battle) {
    if (battle.state.phase == Phase::kTeamPreview) return;
    for (int side = 0; side < 2; ++side) {
      for (int slot = 0; slot < battle.state.slots(); ++slot) {
        const OptionList options = Listed(battle, side, slot);
        EXPECT_FALSE(options.empty());
        for (const Option& option : options) {
          EXPECT_TRUE(HasPartner(battle, side, slot, option))
              << "p" << side + 1 << ", slot " << slot << ": "
              << OptionText(option);
        }
      }
    }
  });
}

// A listed option with one part changed, now and then to any byte.
Option NearMiss(Option option, Dice& dice) {
  const bool wild = dice.Below(8) == 0;
  const int value = dice.Below(wild ? 256 : 7);
  switch (dice.Below(4)) {
    case 0:
      option.kind = static_cast<Option::Kind>(wild ? value : value % 3);
      break;
    case 1:
      option.index = value;
      break;
    case 2:
      option.target = static_cast<int8_t>(value - 3);
      break;
    default:
      option.gimmick = static_cast<Gimmick>(value);
  }
  return option;
}

TEST(Options, AnyOtherIsRefusedAndChangesNothing) {
  int refused = 0;
  ForEachDecision(5, 80, [&refused](RandomBattle& battle) {
    if (battle.state.phase == Phase::kTeamPreview) return;
    for (int i = 0; i < 40; ++i) {
      const int side = i % 2, slot = i / 2 % 2;
      Choice choice = battle.PickChoices()[side];
      const Option option = NearMiss(choice.slots[slot], battle.dice);
      if (std::ranges::count(Listed(battle, side, slot), option) > 0) continue;
      choice.slots[slot] = option;
      EXPECT_FALSE(Accepts(battle, side, choice))
          << "p" << side + 1 << ", slot " << slot << ": " << OptionText(option);
      ++refused;
    }
  });
  EXPECT_GT(refused, 10000);
}

TEST(Options, TwoSlotsShareNeitherAReserveNorAGimmick) {
  int clashes = 0;
  ForEachDecision(6, 40, [&clashes](RandomBattle& battle) {
    for (const Option& a : Listed(battle, 0, 0)) {
      for (const Option& b : Listed(battle, 0, 1)) {
        const bool same_reserve = a.kind == Option::Kind::kSwitch && a == b;
        if (!same_reserve &&
            (a.gimmick == Gimmick::kNone || a.gimmick != b.gimmick)) {
          continue;
        }
        EXPECT_FALSE(Accepts(battle, 0, {.slots = {a, b}}))
            << OptionText(a) << ", " << OptionText(b);
        ++clashes;
      }
    }
  });
  EXPECT_GT(clashes, 100);
}

TEST(Options, TeamPreviewTakesOnlyDistinctMembersInTheRightNumber) {
  for (int number = 0; number < 80; ++number) {
    absl::StatusOr<RandomBattle> battle = RandomBattle::Start(7, number);
    ASSERT_TRUE(battle.ok()) << battle.status();
    const Choice legal = battle->PickChoices()[0];
    EXPECT_TRUE(Accepts(*battle, 0, legal));
    std::vector<Choice> others(4, legal);
    others[0].team_size = 0;
    others[1].team_size = 200;
    others[2].team[0] = kMaxTeamSize;
    others[3].team[0] = legal.team_size > 1 ? legal.team[1] : 255;
    for (const Choice& other : others) EXPECT_FALSE(Accepts(*battle, 0, other));
  }
}

TEST(Options, ReadBackFromTheirText) {
  ForEachDecision(8, 80, [](RandomBattle& battle) {
    for (int side = 0; const Choice& choice : battle.PickChoices()) {
      const std::string text = ChoiceText(battle.state, side, choice);
      const absl::StatusOr<Choice> read =
          ParseChoice(*battle.rules, battle.state, side, text);
      ASSERT_TRUE(read.ok()) << text << ": " << read.status();
      EXPECT_EQ(read->slots, choice.slots) << text;
      EXPECT_EQ(ChoiceText(battle.state, side++, *read), text);
    }
  });
}

// The dex has figures for these, but only Let's Go or Gen 2 has the thing.
const Effect kOfOtherGames[] = {
    Move::kBaddyBad,     Move::kGlitzyGlow,  Move::kFreezyFrost,
    Move::kPikaPapow,    Move::kSappySeed,   Move::kSparklySwirl,
    Move::kVeeveeVolley, Item::kBerry,       Item::kBerserkGene,
    Item::kBitterBerry,  Item::kBurntBerry,  Item::kGoldBerry,
    Item::kIceBerry,     Item::kMintBerry,   Item::kMiracleBerry,
    Item::kMysteryBerry, Item::kPinkBow,     Item::kPolkadotBow,
    Item::kPRZCureBerry, Item::kPSNCureBerry};

template <typename Id>
void ListUnimplemented(const Rules& rules, std::string& names) {
  for (int i = 1; i < kCountOf<Id>; ++i) {
    const auto id = static_cast<Id>(i);
    const auto& data = rules.dex()[id];
    const bool foreign =
        !data.standard && std::ranges::count(kOfOtherGames, Effect(id)) > 0;
    if (data.exists && !foreign && !rules.Implements(id))
      names += std::string(NameOf(id)) + "; ";
  }
}

TEST(Rules, ImplementEveryMoveAbilityAndItem) {
  for (const Game game :
       {Game::kGen7, Game::kGen8, Game::kGen9, Game::kChampions}) {
    const Rules& rules = StandardRules({.game = game});
    std::string missing;
    ListUnimplemented<Move>(rules, missing);
    ListUnimplemented<Ability>(rules, missing);
    ListUnimplemented<Item>(rules, missing);
    EXPECT_EQ(missing, "") << NameOf(game);
  }
}

TEST(Rules, RefuseByNameWhatTheyDoNotImplement) {
  const Rules rules =
      RulesBuilder(StandardRules({})).Remove(Item::kLifeOrb).Build();
  EXPECT_FALSE(rules.Implements(Item::kLifeOrb));
  Dice dice;
  Team team = WideTeam(rules.game(), dice);
  team.members[3].item = Item::kLifeOrb;
  const absl::Status refusal = NewBattle(rules, 1, 6, team, team).status();
  EXPECT_NE(refusal.message().find("Life Orb"), std::string::npos) << refusal;
}

}  // namespace
}  // namespace pokeround::test
