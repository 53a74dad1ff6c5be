#include "tests/damage/row.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "google/protobuf/text_format.h"
#include "mechanics/dex/names.h"
#include "proto/fixture.pb.h"
#include "sim/fixtures/runner.h"
#include "util/status_macros.h"

namespace pokeround::rows {
namespace {

// Unlike one another, and large enough for a small modifier to show.
constexpr std::string_view kUserStats =
    "atk:2999 def:1901 spa:2767 spd:1709 spe:200";
constexpr std::string_view kTargetStats =
    "atk:2311 def:211 spa:2203 spd:193 spe:100";
constexpr std::string_view kAllyStats =
    "atk:2999 def:1901 spa:2767 spd:1709 spe:50";
constexpr std::string_view kPartnerStats =
    "atk:2311 def:211 spa:2203 spd:193 spe:25";
// Where there is Dynamax, a state cannot have as much HP.
constexpr int kHp = 30000, kHpWithDynamax = 9000;

// It shares no code with the engine's formula.
int64_t Apply(int64_t value, int modifier) {
  return (value * modifier + 2047) / 4096;
}

class Row {
 public:
  explicit Row(std::string_view row)
      : dynamax_(absl::StrContains(row, " dynamax") ||
                 absl::StrContains(row, "'Dynamax'")) {
    const std::vector<std::string_view> cells = absl::StrSplit(row, '|');
    for (size_t i = 1; i < cells.size(); ++i) {
      cells_.insert(std::pair<std::string, std::string>(absl::StrSplit(
          absl::StripAsciiWhitespace(cells[i]), absl::MaxSplits(' ', 1))));
    }
  }

  absl::Status Play() {
    int played = 0;
    for (const int generation : {7, 8}) {
      for (const std::string rules : {"showdown", "research"}) {
        if (Number("gen", generation) != generation ||
            Text("only", rules) != rules) {
          continue;
        }
        ++played;
        const absl::Status result = PlayUnder(generation, rules == "research");
        if (result.ok()) continue;
        return absl::Status(result.code(),
                            absl::StrCat("Gen ", generation, ", ", rules, ": ",
                                         result.message()));
      }
    }
    if (played == 0) Complain("it holds under no rules");
    for (const auto& [key, value] : cells_) {
      if (std::ranges::count(read_, key) == 0) Complain("unused cell " + key);
    }
    return fault_;
  }

 private:
  void Complain(std::string_view what) {
    fault_.Update(absl::InvalidArgumentError(what));
  }

  std::vector<std::string> All(const std::string& key) {
    read_.push_back(key);
    std::vector<std::string> values;
    for (auto [at, end] = cells_.equal_range(key); at != end; ++at)
      values.push_back(at->second);
    return values;
  }
  bool Has(const std::string& key) { return !All(key).empty(); }
  std::string Text(const std::string& key, const std::string& absent = "") {
    return Has(key) ? All(key).front() : absent;
  }
  std::vector<int> Numbers(const std::string& key) {
    std::vector<int> numbers;
    const std::string text = Text(key);
    for (std::string_view word : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
      if (!absl::SimpleAtoi(word, &numbers.emplace_back()))
        Complain(key + " takes numbers");
    }
    return numbers;
  }
  int Number(const std::string& key, int absent) {
    return Has(key) ? Numbers(key).at(0) : absent;
  }
  void Merge(std::string_view text, google::protobuf::Message& message) {
    if (!google::protobuf::TextFormat::MergeFromString(text, &message))
      Complain(absl::StrCat("unreadable: ", text));
  }

  void AddPokemon(const std::string& key, std::string_view stats,
                  v1::Side& side) {
    v1::Pokemon& pokemon = *side.add_active();
    Merge(absl::StrCat("species:'Mew' ability:'' stats{", stats, "}"), pokemon);
    Merge(Text(key), pokemon);
    if (pokemon.types().empty()) pokemon.add_types("???");
    if (!pokemon.has_max_hp() && !pokemon.stats().has_hp())
      pokemon.mutable_stats()->set_hp(dynamax_ ? kHpWithDynamax : kHp);
  }

  void SetScene(bool doubles, v1::BattleState& state) {
    AddPokemon("user", kUserStats, *state.mutable_p1());
    AddPokemon("target", kTargetStats, *state.mutable_p2());
    if (doubles) {
      AddPokemon("ally", kAllyStats, *state.mutable_p1());
      AddPokemon("partner", kPartnerStats, *state.mutable_p2());
    }
    Merge(Text("p1"), *state.mutable_p1());
    Merge(Text("p2"), *state.mutable_p2());
    Merge(Text("field"), *state.mutable_field());
  }

  void AddEarlierTurns(v1::Fixture& fixture) {
    for (std::string turn : All("before")) {
      int times = 1;
      if (absl::StrContains(turn, " times ")) {
        times = turn[0] - '0';
        turn.erase(0, sizeof("1 times"));
      }
      const std::pair<std::string, std::string> choices =
          absl::StrSplit(turn, "; ");
      while (times-- > 0) {
        v1::Step& step = *fixture.add_steps();
        step.set_p1(choices.first);
        step.set_p2(choices.second);
      }
    }
  }

  Move NamedMove() {
    std::string name = Text("move").substr(0, Text("move").find(','));
    while (!Lookup<Move>(name).ok() && absl::StrContains(name, ' '))
      name.resize(name.rfind(' '));
    return Lookup<Move>(name).value_or(Move::kNone);
  }

  int64_t Chained(int64_t value, const std::string& key) {
    int64_t chain = 4096;
    for (const int link : Numbers(key)) chain = (chain * link + 2048) / 4096;
    return Apply(value, static_cast<int>(chain));
  }

  std::string FormulaExpectation(const MoveData& move,
                                 const v1::BattleState& state) {
    const v1::StatSpread& user = state.p1().active(0).stats();
    const v1::StatSpread& target = state.p2().active(0).stats();
    const bool physical = move.category == Category::kPhysical;
    const int64_t power = Chained(Number("start", move.power), "power");
    const int64_t attack =
        Chained(Number("A", physical ? user.atk() : user.spa()), "attack");
    const int64_t defense =
        Chained(Number("D", physical ? target.def() : target.spd()), "defense");
    int64_t damage = 42 * power * attack / defense / 50 + 2;
    for (const int modifier : Numbers("early"))
      damage = Apply(damage, modifier);
    std::string draws;
    if (Has("critical")) {
      damage = damage * 3 / 2;
      draws += "force{kind:CRITICAL happens:true always:true}";
    }
    if (Has("roll")) {
      damage = damage * (100 - Number("roll", 0)) / 100;
      draws += "force{kind:ROLL always:true outcome:" + Text("roll") + "}";
    }
    damage = Apply(damage, Number("same-type", 4096));
    const int type = Number("type", 0);
    damage = type >= 0 ? damage << type : damage >> -type;
    if (Has("burned")) damage = Apply(damage, 2048);
    damage = Chained(damage, "final");
    if (Has("protected")) damage = Apply(damage, 1024);
    return absl::StrCat(draws, "events{kind:POWER value:", power, "}",
                        Loses(damage));
  }

  static std::string Loses(int64_t hp) {
    return absl::StrCat("events{kind:DAMAGE subject:'p2.1' value:", hp, "}");
  }

  // The turn is played once for each.
  std::vector<std::string> Expectations(const Dex& dex,
                                        const v1::BattleState& state) {
    if (Has("expect")) return {Text("expect")};
    if (Has("lost")) return {Loses(Number("lost", 0))};
    if (Has("nothing")) {
      return {
          "events{kind:MOVE subject:'p1.1'} "
          "no_events{kind:DAMAGE subject:'p2.1'}"};
    }
    if (Has("speed"))
      return {"expect{p1{active{stint{speed:" + Text("speed") + "}}}}"};
    if (!Has("odds")) return {FormulaExpectation(dex[NamedMove()], state)};

    // The luck just before and just after the share of critical hits.
    const int odds = Number("odds", 0);
    const int edge = odds == 0 ? 0 : (65536 + odds - 1) / odds;
    std::vector<std::string> both;
    if (odds != 0) {
      both.push_back(
          absl::StrCat("luck{crit:", edge - 1, "} events{kind:CRITICAL}"));
    }
    if (odds != 1) {
      both.push_back(absl::StrCat(
          "luck{crit:", edge, "} events{kind:POWER} no_events{kind:CRITICAL}"));
    }
    return both;
  }

  absl::Status PlayUnder(int generation, bool research) {
    const bool doubles = Has("doubles") || Has("ally") || Has("partner");
    v1::Fixture fixture;
    fixture.set_format(
        absl::StrCat("gen", generation, doubles ? "doubles" : "singles"));
    fixture.mutable_rules()->set_research(research);
    fixture.mutable_rules()->set_dynamax_clause(!dynamax_);
    SetScene(doubles, *fixture.mutable_state());
    AddEarlierTurns(fixture);

    v1::Step turn;
    if (Has("move")) {
      const bool ally_idles = doubles && !absl::StrContains(Text("move"), ',');
      turn.set_p1("move " + Text("move") + (ally_idles ? ", move 1" : ""));
      turn.set_p2(Text("foe"));
    }
    for (const std::string& draw : All("force")) Merge(draw, *turn.add_force());
    v1::Step& last = *fixture.add_steps();
    for (const std::string& expectation :
         Expectations(DexOf(static_cast<Game>(generation)), fixture.state())) {
      last = turn;
      Merge(expectation + " " + Text("also"), last);
      POKEROUND_RETURN_IF_ERROR(fault_);
      POKEROUND_RETURN_IF_ERROR(RunFixture(fixture));
    }
    return absl::OkStatus();
  }

  bool dynamax_;
  std::multimap<std::string, std::string> cells_;
  std::vector<std::string> read_;  // So that a misspelt cell is noticed.
  absl::Status fault_;
};

}  // namespace

std::vector<std::string> ExpandRow(std::string_view line) {
  // Odd parts are lists.
  const std::vector<std::string_view> parts =
      absl::StrSplit(line, absl::ByAnyChar("<>"));
  std::vector<std::string> rows(
      parts.size() == 1 ? 1 : std::ranges::count(parts[1], '/') + 1);
  for (size_t part = 0; part < parts.size(); ++part) {
    std::vector<std::string_view> items(rows.size(), parts[part]);
    if (part % 2 == 1) items = absl::StrSplit(parts[part], '/');
    if (items.size() != rows.size()) return {};
    for (size_t i = 0; i < rows.size(); ++i) rows[i] += items[i];
  }
  return rows;
}

absl::Status PlayRow(std::string_view row) { return Row(row).Play(); }

}  // namespace pokeround::rows
