// Every name that a description can hold has its effect, or is refused.

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "mechanics/dex/names.h"
#include "sim/calc/questions/description.h"
#include "sim/calc/questions/questions.h"
#include "sim/calc/questions/staging.h"

namespace pokeround::calc::internal {
namespace {

// Calls `visit` with each value of the kind that has a name.
template <typename T>
void ForEach(const std::function<void(T)>& visit) {
  for (int i = 0; i < kCountOf<T>; ++i) {
    if (!NameOf(static_cast<T>(i)).empty()) visit(static_cast<T>(i));
  }
}

absl::StatusOr<Scenario> Staged(const Format& format, int seat,
                                std::string_view words) {
  Cast cast;
  for (const int lead : {0, 2}) {
    std::vector<std::string> warnings;
    const absl::StatusOr<Description> read = ReadDescription(
        format, lead == seat ? words : "Snorlax", nullptr, warnings);
    if (!read.ok()) return read.status();
    if (!read->moves.empty()) return absl::InvalidArgumentError("a move");
    cast.roles[lead] = {"role", *read};
  }
  return Stage(format, cast);
}

class Vocabulary : public testing::TestWithParam<const char*> {
 protected:
  // Each way of writing each name, on each side, must leave its mark in the
  // position or be refused. Returns the share of the names that can be used.
  template <typename T>
  double Taken(const std::function<bool(const State&, int seat, T)>& marked) {
    const Format format = ReadFormat(GetParam(), false).value();
    int names = 0, taken = 0;
    ForEach<T>([&](T value) {
      bool any = false;
      const std::string_view name = NameOf(value);
      int seat = 2 * (++names % 2);
      for (const std::string& words :
           {absl::StrCat(name, " Mew"), absl::StrCat("Mew with ", name),
            absl::StrCat("Mew with an ally's ", name),
            absl::StrCat("Mew in ", name), absl::StrCat("Mew after ", name)}) {
        if (words == "Mew after Intimidate") continue;  // It is the foe's.
        seat ^= 2;
        const absl::StatusOr<Scenario> staged = Staged(format, seat, words);
        if (!staged.ok()) continue;
        any = true;
        EXPECT_TRUE(marked(staged->state, seat, value)) << words;
      }
      taken += any;
    });
    return static_cast<double>(taken) / names;
  }

  // For a name that is also of another kind, as Flash Fire and Metronome are.
  template <typename T>
  static bool HasNamesake(const Battler& mon, T value) {
    return NameOf(mon.base_ability) == NameOf(value) ||
           NameOf(mon.item) == NameOf(value);
  }
};

TEST_P(Vocabulary, Abilities) {
  EXPECT_GT(Taken<Ability>([](const State& state, int seat, Ability ability) {
              return state.at(seat).base_ability == ability ||
                     state.at(seat ^ 1).base_ability == ability;
            }),
            0.7);
}

TEST_P(Vocabulary, Items) {
  EXPECT_GT(Taken<Item>([](const State& state, int seat, Item item) {
              return state.at(seat).item == item ||
                     state.at(seat).last_item == item;
            }),
            0.6);
}

TEST_P(Vocabulary, ConditionsOfAPokemon) {
  EXPECT_EQ(Taken<Status>([](const State& state, int seat, Status status) {
              return state.at(seat).status == status;
            }),
            1);
  EXPECT_EQ(Taken<Nature>([](const State& state, int seat, Nature nature) {
              return state.at(seat).training.nature == nature;
            }),
            1);
  EXPECT_GT(Taken<Volatile>([](const State& state, int seat, Volatile added) {
              return state.at(seat).Has(added) ||
                     HasNamesake(state.at(seat), added) ||
                     HasNamesake(state.at(seat ^ 1), added);
            }),
            0.7);
}

TEST_P(Vocabulary, ConditionsOfTheField) {
  EXPECT_GT(Taken<Weather>([](const State& state, int seat, Weather weather) {
              return state.field.weather == weather ||
                     HasNamesake(state.at(seat), weather) ||
                     HasNamesake(state.at(seat ^ 1), weather);
            }),
            0.7);
  EXPECT_EQ(Taken<Terrain>([](const State& state, int, Terrain terrain) {
              return state.field.terrain == terrain;
            }),
            1);
  EXPECT_GT(Taken<FieldCondition>(
                [](const State& state, int, FieldCondition condition) {
                  return state.field.conditions.Has(condition);
                }),
            0.7);
  EXPECT_GT(Taken<SideCondition>(
                [](const State& state, int seat, SideCondition condition) {
                  return state.sides[seat / 2].conditions.Has(condition);
                }),
            0.7);
}

INSTANTIATE_TEST_SUITE_P(, Vocabulary,
                         testing::Values("gen7doubles", "gen9singles",
                                         "gen9doubles"));

std::string Figures(const v1::DamageResult& result) {
  return absl::StrCat(result.attacks(0).min_damage(), "-",
                      result.attacks(0).max_damage(), " ", result.verdict());
}

// A word in the position may still do nothing to this attack. Then the answer
// says so.
TEST(Answers, AWordThatChangesNothingIsPointedOut) {
  const auto ask = [](std::string_view words, bool on_attacker) {
    v1::DamageQuestion question;
    question.set_format("gen9doubles");
    question.set_attacker(absl::StrCat("Kyogre ", on_attacker ? words : ""));
    question.add_moves("Surf");
    question.set_defender(absl::StrCat("Entei ", on_attacker ? "" : words));
    question.set_turns(1);
    return Ask(question);
  };
  const std::string plain = Figures(ask("", true)->results(0));
  int changed = 0, idle = 0;
  const auto check = [&](auto value) {
    const auto answer = ask(absl::StrCat("with ", NameOf(value)),
                            static_cast<int>(value) % 2 == 0);
    if (!answer.ok()) return;
    const v1::DamageResult& result = answer->results(0);
    if (result.attacks().empty() || Figures(result) != plain)
      return void(++changed);
    ++idle;
    EXPECT_TRUE(std::ranges::any_of(result.notes(), [&](std::string_view note) {
      return note.starts_with("Makes no difference") &&
             absl::StrContains(note, NameOf(value));
    })) << NameOf(value);
  };
  ForEach<Ability>(check);
  ForEach<Item>(check);
  ForEach<Volatile>(check);
  ForEach<SideCondition>(check);
  ForEach<FieldCondition>(check);
  ForEach<Terrain>(check);
  EXPECT_GT(changed, 20);
  EXPECT_GT(idle, 500);
}

}  // namespace
}  // namespace pokeround::calc::internal
