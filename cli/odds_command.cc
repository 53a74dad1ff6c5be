// `pokeround odds`.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/reports.h"
#include "mechanics/dex/names.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/outcomes/outcomes.h"
#include "sim/outcomes/summary.h"
#include "util/printable.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::cli {
namespace {

constexpr Flag kFlags[] = {
    {"p1", "CHOICE", "The first player's choice, as for \"step\""},
    {"p2", "CHOICE", "The second player's choice"},
    {"finish-turn", "", "Play on past a switch in mid-turn, as after U-turn"},
    {"p1-switch", "POKEMON", "Who then comes in for p1 (default: the first)"},
    {"p2-switch", "POKEMON", "The same for p2"},
    {"always-hit", "", "No move misses by accuracy"},
    {"no-crits", "", "No critical hits, except certain ones"},
    {"no-added-effects", "", "No added effects, except certain ones"},
    {"roll", "min|max", "Fix every damage roll"},
    {"coarse", "", "Group rolls by whether they knock out: approximate"},
    {"top", "N", "Also list the N likeliest outcomes"},
    {"seconds", "S", "The budget of time (default 10)"},
    {"max-outcomes", "N", "The budget of outcomes (default: no limit)"},
    {"memory", "MB", "The budget of memory (default 256)"},
};

absl::StatusOr<OutcomeOptions> OptionsOf(const Args& args) {
  OutcomeOptions options;
  if (args.Has("always-hit")) options.AlwaysHit();
  if (args.Has("no-crits")) options.NoCriticalHits();
  if (args.Has("no-added-effects")) options.NoAddedEffects();
  if (args.Has("roll")) {
    const std::string roll = args.Text("roll");
    if (roll != "min" && roll != "max") {
      return absl::InvalidArgumentError("--roll: must be min or max, not " +
                                        Quote(roll));
    }
    options.fixed[DrawKind::kRoll] =
        roll == "max" ? Fixed::kFirst : Fixed::kLast;
  }
  options.coarse = args.Has("coarse");
  POKEROUND_ASSIGN_OR_RETURN(const double seconds,
                             args.Number("seconds", 10, 0.001, 86400));
  options.max_time = std::chrono::microseconds(std::llround(seconds * 1e6));
  POKEROUND_ASSIGN_OR_RETURN(
      options.max_outcomes,
      args.Integer("max-outcomes", INT32_MAX, 1, INT32_MAX));
  POKEROUND_ASSIGN_OR_RETURN(const size_t megabytes,
                             args.Integer("memory", 256, 1, 8192));
  options.max_bytes = megabytes << 20;
  return options;
}

absl::StatusOr<Choices> ChoicesOf(const Args& args, const Scenario& battle) {
  if (battle.state.phase == Phase::kOver)
    return absl::FailedPreconditionError("the battle is over");
  for (int side = 0; side < 2; ++side) {
    const std::string flag = absl::StrCat("p", side + 1);
    if (MustChoose(battle.state, side) && !args.Has(flag)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "--", flag,
          " is needed. \"pokeround step STATE\" lists the options."));
    }
  }
  return ParseChoices(battle.rules(), battle.state, args.Text("p1"),
                      args.Text("p2"));
}

// The members that --p1-switch and --p2-switch name.
absl::StatusOr<std::array<MonId, 2>> WantedReplacements(
    const Args& args, const Scenario& battle) {
  std::array<MonId, 2> wanted = {};
  for (int n = 0; n < 2; ++n) {
    const std::string flag = absl::StrCat("p", n + 1, "-switch");
    if (!args.Has(flag)) continue;
    const Side& side = battle.state.sides[n];
    const absl::StatusOr<int> position =
        ParsePartyPosition(battle.rules().dex(), side, args.Text(flag));
    if (!position.ok()) return Located("--" + flag, position.status());
    if (*position < side.slots || side.at(*position).fainted()) {
      return absl::InvalidArgumentError(
          absl::StrCat("--", flag, ": ", NameOf(side.at(*position).species),
                       " cannot come in"));
    }
    wanted[n] = side.at(*position).id;
  }
  return wanted;
}

// The first legal choice, but with `wanted` in it if that is legal too.
Choice Replacement(const Rules& rules, const State& state, int side,
                   MonId wanted) {
  const Choice first = DefaultChoice(rules, state, side);
  const int position = state.sides[side].PositionOf(wanted);
  for (int slot = 0; slot < state.slots() && position >= 0; ++slot) {
    Choice choice = first;
    if (choice.slots[slot].kind != Option::Kind::kSwitch) continue;
    choice.slots[slot].index = position;
    if (CheckChoice(rules, state, side, choice).ok()) return choice;
  }
  return first;
}

// What is not certain never reads as 100%.
std::string Percent(double probability) {
  if (probability > 0.9999 && probability < 1 - 1e-11) return ">99.99%";
  return absl::StrFormat("%.4g%%", 100 * probability);
}

std::string Row(double probability, std::string_view what) {
  return absl::StrFormat("%11s  %s\n", Percent(probability), what);
}

std::string Label(const Pokemon& pokemon) {
  return absl::StrCat("p", pokemon.side() + 1, " ", NameOf(pokemon.species));
}

std::string FaintsText(const OddsRun& run) {
  std::string text = "\nWho faints\n";
  for (const Summary::Group& group : run.faints) {
    std::vector<std::string> names;
    for (const MonId id : group.members) names.push_back(Label(run.Before(id)));
    text += Row(group.weight,
                names.empty() ? "Nobody" : absl::StrJoin(names, ", "));
  }
  std::string ends;
  for (const auto& [winner, name] :
       {std::pair(Winner::kP1, "p1 wins"), std::pair(Winner::kP2, "p2 wins"),
        std::pair(Winner::kTie, "A tie")}) {
    if (run.summary.weight(winner) != 0)
      ends += Row(run.summary.weight(winner), name);
  }
  return ends.empty() ? text : absl::StrCat(text, "\nThe battle ends\n", ends);
}

// A row for each value, highest first, or for each range if there are many.
std::string HpRows(const std::vector<double>& odds) {
  constexpr int kMostValues = 16, kRanges = 10, kFullBar = 40;
  std::vector<int> values;
  for (int hp = static_cast<int>(odds.size()) - 1; hp > 0; --hp) {
    if (odds[hp] != 0) values.push_back(hp);
  }
  const int width = values.size() <= kMostValues
                        ? 1
                        : (values.front() - values.back()) / kRanges + 1;
  std::string text;
  const auto add = [&](double probability, const std::string& label) {
    const std::string bar(std::lround(probability * kFullBar), '#');
    text += Row(probability,
                bar.empty() ? label : absl::StrFormat("%-14s %s", label, bar));
  };
  const auto range = [&](int hp) { return (values.front() - hp) / width; };
  for (size_t first = 0, end = 0; first < values.size(); first = end) {
    double probability = 0;
    while (end < values.size() && range(values[end]) == range(values[first]))
      probability += odds[values[end++]];
    add(probability, end - first == 1 ? absl::StrCat(values[first], " HP")
                                      : absl::StrCat(values[end - 1], "-",
                                                     values[first], " HP"));
  }
  if (odds[0] != 0) add(odds[0], "Fainted");
  return text;
}

// Empty if nothing can happen to its HP or status.
std::string MemberText(const Pokemon& before, const Summary::Member& member) {
  bool changes = false;
  for (size_t hp = 0; hp < member.hp.size(); ++hp)
    changes |= member.hp[hp] != 0 && hp != before.hp;
  std::string statuses;
  for (int i = 0; i < kCountOf<Status>; ++i) {
    const auto status = static_cast<Status>(i);
    if (member.status[status] == 0) continue;
    changes |= status != before.status;
    if (status != Status::kNone) {
      statuses += Row(member.status[status], IdOf(status));
    } else if (before.status != Status::kNone) {
      statuses += Row(member.status[status], "Cured");
    }
  }
  if (!changes) return "";
  return absl::StrCat("\n", Label(before), ", from ", before.hp, "/",
                      before.max_hp, " HP\n", HpRows(member.hp), statuses);
}

std::string ActivesText(const State& state) {
  std::vector<std::string> parts;
  for (const Side& side : state.sides) {
    for (int i = 0; i < side.slots; ++i) {
      const Battler& mon = side.active[i];
      parts.push_back(absl::StrCat(Label(mon), " ", mon.hp,
                                   mon.status == Status::kNone ? "" : " ",
                                   IdOf(mon.status)));
    }
  }
  return absl::StrJoin(parts, ", ");
}

std::string Text(const OddsRun& run) {
  std::string text =
      absl::StrCat(run.outcomes, run.outcomes == 1 ? " outcome" : " outcomes");
  if (run.coarse) text += "; rolls are grouped, so the odds are approximate";
  if (run.unexplored != 0) {
    absl::StrAppend(&text, "; the budget left ", Percent(run.unexplored),
                    " unexplored");
  }
  text += "\n";
  if (run.mid_turn != 0) {
    absl::StrAppend(
        &text, Percent(run.mid_turn),
        " stop in mid-turn for a switch, before the rest of the turn; "
        "--finish-turn plays it out\n");
  }
  if (run.outcomes == 0) return text;
  text += FaintsText(run);
  for (const Summary::Member& member : run.summary.Members())
    text += MemberText(run.Before(member.id), member);
  if (!run.likeliest.empty()) text += "\nThe likeliest outcomes\n";
  for (const auto& [state, probability] : run.likeliest)
    text += Row(probability, ActivesText(state));
  return text;
}

absl::Status Run(const Args& args) {
  POKEROUND_ASSIGN_OR_RETURN(OutcomeOptions options, OptionsOf(args));
  POKEROUND_ASSIGN_OR_RETURN(const int64_t top,
                             args.Integer("top", 0, 0, 1000));
  POKEROUND_ASSIGN_OR_RETURN(const Scenario start, LoadState(args));
  POKEROUND_ASSIGN_OR_RETURN(const Choices choices, ChoicesOf(args, start));
  POKEROUND_ASSIGN_OR_RETURN(const auto wanted,
                             WantedReplacements(args, start));
  const Rules& rules = start.rules();
  if (args.Has("finish-turn") || wanted != std::array<MonId, 2>{}) {
    options.replacements = [&](const State& state) -> Choices {
      return {Replacement(rules, state, 0, wanted[0]),
              Replacement(rules, state, 1, wanted[1])};
    };
  }
  POKEROUND_ASSIGN_OR_RETURN(const OddsRun run,
                             internal::RunOdds(start, choices, options, top));
  if (args.json()) return PrintOddsJson(run);
  Print(Text(run));
  return absl::OkStatus();
}

}  // namespace

extern const Command kOddsCommand = {
    .name = "odds",
    .summary = "Give the exact odds of all that a turn can lead to",
    .usage = "STATE --p1 CHOICE --p2 CHOICE [FLAG...]",
    .details =
        R"(Plays the step to the next decision in every way that its draws can fall, and
prints who faints and how HP is distributed. It says so if the step stops in
mid-turn, as for U-turn's switch; --finish-turn plays on to the turn's end.

If a budget runs out, the first line gives the probability left unexplored, and
each figure may be too low by up to that much.
)",
    .flags = kFlags,
    .run = Run,
};

}  // namespace pokeround::cli
