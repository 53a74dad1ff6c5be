// `pokeround calc`, `speed`, `spread` and `dex`: from flags to their questions.

#include <algorithm>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/calc_inputs.h"
#include "cli/calc_report.h"
#include "cli/command.h"
#include "cli/json.h"
#include "cli/progress.h"
#include "proto/question.pb.h"
#include "sim/calc/knock_out.h"
#include "sim/calc/query.h"
#include "sim/calc/questions/questions.h"
#include "util/message_file.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

constexpr Flag kSecondsFlag = {"seconds", "S",
                               "The budget of time (default 10)"};

constexpr Flag kCalcFlags[] = {
    kGameFlag,
    {"attacker", "POKEMON", "A description or a paste"},
    {"move", "MOVE", "One for each turn; \"A + B\" adds the ally's move", true},
    {"defender", "POKEMON", "A description or a paste"},
    {"ally", "POKEMON", "The attacker's partner in doubles"},
    {"defender-ally", "POKEMON", "The defender's partner in doubles"},
    {"attacker-team", "FILE", "Take the attacker and its ally from this team"},
    {"defender-team", "FILE", "Take the defender and its ally from this team"},
    {"field", "WORDS",
     "Weather, terrain, and the defender's screens and hazards", true},
    {"one-target", "", "In doubles, partners that are not given have fainted"},
    {"crit", "", "Every hit is critical"},
    {"z-move", "", "The first move is a Z-Move"},
    {"hits", "N", "How often the attacker's multi-hit moves hit"},
    {"power", "N", "The power of the attacker's moves, before modifiers"},
    kEntryFlag,
    kMissesFlag,
    kCritsFlag,
    kAddedEffectsFlag,
    {"turns", "N", "Give a lone move's odds up to this turn"},
    {"explain", "", "List every step"},
    {"histogram", "", "Draw the HP left, as on a terminal"},
    kResearchFlag,
    kSecondsFlag,
    {"state", "FILE", "Take the position from a state file"},
    {"query", "FILE", "Read a DamageQuery as text, JSON or binary"},
};

constexpr Flag kSpeedFlags[] = {
    kGameFlag,
    {"field", "WORDS", "Weather, terrain, Trick Room", true},
    kEntryFlag,
    {"explain", "", "List every step"},
    kResearchFlag,
    {"state", "FILE", "Read the position from a state file"},
    {"query", "FILE", "Read a SpeedQuery as text, JSON or binary"},
};

constexpr Flag kSpreadFlags[] = {
    kGameFlag,
    {"team", "FILE", "Take the Pokémon from this team, without its EVs"},
    {"survive", "ATTACK", "\"POKEMON using MOVE [then MOVE] [+ …] [@ CHANCE]\"",
     true},
    {"knock-out", "TARGET", "\"POKEMON using MOVE [then MOVE] [@ CHANCE]\"",
     true},
    {"outspeed", "POKEMON", "Move before this Pokémon", true},
    {"underspeed", "POKEMON", "Be slower than this one, as for Trick Room",
     true},
    {"choose-nature", "", "Find the nature too"},
    {"field", "WORDS",
     "Weather, terrain, and the defender's screens and hazards", true},
    kEntryFlag,
    kMissesFlag,
    kCritsFlag,
    kAddedEffectsFlag,
    kResearchFlag,
    kSecondsFlag,
    {"query", "FILE", "Read a SpreadQuery as text, JSON or binary"},
};

constexpr Flag kDexFlags[] = {kGameFlag};

std::string& FormatIn(auto& message) {
  if constexpr (requires { message.mutable_format(); }) {
    return *message.mutable_format();
  } else {
    return *message.mutable_state()->mutable_format();
  }
}

// Reads the file of `flag`, which only the flags in `allowed` may accompany.
absl::Status ReadInput(const Args& args, std::string_view flag,
                       std::span<const Flag> flags,
                       std::initializer_list<std::string_view> allowed,
                       auto& message) {
  for (const Flag& other : flags) {
    if (args.Has(other.name) && other.name != flag &&
        std::ranges::count(allowed, other.name) == 0)
      return args.Misuse(
          absl::StrCat("--", other.name, " does not go with --", flag));
  }
  if (!args.operands().empty())
    return args.Misuse(absl::StrCat("--", flag, " gives the Pokémon"));
  POKEROUND_RETURN_IF_ERROR(
      ReadMessageFile(InputPath(args.Text(flag)), message));
  return AddOverlays(args, FormatIn(message));
}

absl::Status SetSeconds(const Args& args, auto& message) {
  POKEROUND_ASSIGN_OR_RETURN(
      const double seconds,
      args.Number("seconds", message.seconds(), 0.001, 86400));
  message.set_seconds(seconds);
  return absl::OkStatus();
}

absl::Status WithAdvice(const absl::Status& status) {
  if (!absl::IsDeadlineExceeded(status)) return status;
  return absl::DeadlineExceededError(
      absl::StrCat(status.message(), "; --seconds gives more"));
}

absl::StatusOr<v1::DamageAnswer> AnswerQuery(const Args& args) {
  v1::DamageQuery query;
  POKEROUND_RETURN_IF_ERROR(ReadInput(
      args, "query", kCalcFlags, {"explain", "histogram", "seconds"}, query));
  POKEROUND_RETURN_IF_ERROR(SetSeconds(args, query));
  if (args.Has("explain")) query.set_explain(true);
  v1::DamageAnswer answer;
  POKEROUND_ASSIGN_OR_RETURN(*answer.add_results(),
                             calc::Evaluate(query, TerminalProgress()));
  return answer;
}

absl::StatusOr<v1::DamageAnswer> AnswerWords(const Args& args) {
  if (args.operands().empty() && !args.Has("attacker") &&
      !args.Has("attacker-team") && !args.Has("state"))
    return args.Misuse("give a sentence, or an attacker, moves and a defender");
  v1::DamageQuestion question;
  POKEROUND_RETURN_IF_ERROR(SetSurroundings(args, question));
  POKEROUND_RETURN_IF_ERROR(SetSeconds(args, question));
  if (args.Has("state")) {
    POKEROUND_RETURN_IF_ERROR(ReadMessageFile(InputPath(args.Text("state")),
                                              *question.mutable_state()));
    if (!args.Has("format"))
      *question.mutable_state()->mutable_format() +=
          std::exchange(*question.mutable_format(), "");
  }
  if (args.Has("attacker-team"))
    POKEROUND_RETURN_IF_ERROR(ReadInto(args.Text("attacker-team"),
                                       *question.mutable_attacker_team()));
  if (args.Has("defender-team"))
    POKEROUND_RETURN_IF_ERROR(ReadInto(args.Text("defender-team"),
                                       *question.mutable_defender_team()));
  AddAll(args.operands(), *question.mutable_words());
  AddAll(args.All("move"), *question.mutable_moves());
  question.set_attacker(AsText(args.Text("attacker")));
  question.set_defender(AsText(args.Text("defender")));
  // With a team, empty words stand for its first member.
  if (args.Has("ally")) question.set_ally(AsText(args.Text("ally")) + " ");
  if (args.Has("defender-ally"))
    question.set_defender_ally(AsText(args.Text("defender-ally")) + " ");
  question.set_one_target(args.Has("one-target"));
  question.set_crit(args.Has("crit"));
  question.set_z_move(args.Has("z-move"));
  question.set_entry(args.Has("entry"));
  question.set_explain(args.Has("explain"));
  SetRisks(args, *question.mutable_risks());
  POKEROUND_ASSIGN_OR_RETURN(const int hits, args.Integer("hits", 0, 1, 10));
  POKEROUND_ASSIGN_OR_RETURN(const int power,
                             args.Integer("power", 0, 1, 9999));
  POKEROUND_ASSIGN_OR_RETURN(const int turns,
                             args.Integer("turns", 0, 1, calc::kMaxUses));
  question.set_hits(hits);
  question.set_power(power);
  question.set_turns(turns);
  return calc::Ask(question, TerminalProgress());
}

absl::Status RunCalc(const Args& args) {
  const absl::StatusOr<v1::DamageAnswer> answer =
      args.Has("query") ? AnswerQuery(args) : AnswerWords(args);
  POKEROUND_RETURN_IF_ERROR(WithAdvice(answer.status()));
  for (const std::string& warning : answer->warnings()) Warn(warning);
  const bool alone = answer->results_size() == 1 && !answer->all_moves();
  if (args.json())
    return alone ? PrintJson(answer->results(0)) : PrintJson(*answer);
  for (const v1::DamageResult& result : answer->results()) {
    Print(answer->all_moves() && !args.Has("explain")
              ? BriefDamageReport(result)
              : DamageReport(result));
    if (args.Has("histogram") || (alone && OnTerminal()))
      Print(Histogram(result));
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::SpeedResult> AnswerSpeed(const Args& args) {
  if (args.Has("query") || args.Has("state")) {
    v1::SpeedQuery query;
    POKEROUND_RETURN_IF_ERROR(
        args.Has("query")
            ? ReadInput(args, "query", kSpeedFlags, {"explain"}, query)
            : ReadInput(args, "state", kSpeedFlags,
                        {"explain", "research", "entry"},
                        *query.mutable_state()));
    if (args.Has("research"))
      query.mutable_state()->mutable_rules()->set_research(true);
    if (args.Has("entry")) query.set_entry_effects(true);
    return calc::Evaluate(query);
  }
  if (args.operands().empty())
    return args.Misuse("each side needs one Pokémon, or two");
  v1::SpeedQuestion question;
  POKEROUND_RETURN_IF_ERROR(SetSurroundings(args, question));
  AddAll(args.operands(), *question.mutable_words());
  question.set_entry(args.Has("entry"));
  return calc::Ask(question);
}

absl::Status RunSpeed(const Args& args) {
  POKEROUND_ASSIGN_OR_RETURN(const v1::SpeedResult result, AnswerSpeed(args));
  if (args.json()) return PrintJson(result);
  Print(SpeedReport(result, args.Has("explain")));
  return absl::OkStatus();
}

absl::StatusOr<v1::SpreadResult> AnswerSpread(
    const Args& args, std::vector<std::string>& labels) {
  if (args.Has("query")) {
    v1::SpreadQuery query;
    POKEROUND_RETURN_IF_ERROR(
        ReadInput(args, "query", kSpreadFlags, {"seconds"}, query));
    POKEROUND_RETURN_IF_ERROR(SetSeconds(args, query));
    for (int i = 1; i <= query.demands_size(); ++i)
      labels.push_back(absl::StrCat("demand ", i));
    return calc::Evaluate(query, TerminalProgress());
  }
  if (args.operands().size() != 1) return args.Misuse("one Pokémon is needed");
  v1::SpreadQuestion question;
  POKEROUND_RETURN_IF_ERROR(SetSurroundings(args, question));
  POKEROUND_RETURN_IF_ERROR(SetSeconds(args, question));
  if (args.Has("team"))
    POKEROUND_RETURN_IF_ERROR(
        ReadInto(args.Text("team"), *question.mutable_team()));
  question.set_pokemon(AsText(args.operands()[0]));
  question.set_entry(args.Has("entry"));
  question.set_choose_nature(args.Has("choose-nature"));
  SetRisks(args, *question.mutable_risks());
  for (const auto& [flag, list] :
       {std::pair("survive", question.mutable_survive()),
        std::pair("knock-out", question.mutable_knock_out()),
        std::pair("outspeed", question.mutable_outspeed()),
        std::pair("underspeed", question.mutable_underspeed())}) {
    AddAll(args.All(flag), *list);
    for (const std::string& text : *list)
      labels.push_back(absl::StrCat(flag, " ", AsName(text)));
  }
  if (labels.empty()) return args.Misuse("a demand is needed");
  return calc::Ask(question, TerminalProgress());
}

absl::Status RunSpread(const Args& args) {
  std::vector<std::string> labels;
  POKEROUND_ASSIGN_OR_RETURN(const v1::SpreadResult result,
                             AnswerSpread(args, labels));
  if (args.json()) {
    POKEROUND_RETURN_IF_ERROR(PrintJson(result));
  } else {
    Print(SpreadReport(result, labels));
  }
  if (result.possible()) return absl::OkStatus();
  return AnswerIsNo(
      result.gave_up() && result.impossible_alone().empty()
          ? "no spread was found in the time; --seconds gives more"
          : "no spread meets every demand");
}

absl::Status RunDex(const Args& args) {
  if (args.operands().empty()) return args.Misuse("a name is needed");
  v1::DexQuestion question;
  question.set_format(AsText(args.Text("format")));
  POKEROUND_RETURN_IF_ERROR(AddOverlays(args, *question.mutable_format()));
  question.set_name(AsText(absl::StrJoin(args.operands(), " ")));
  POKEROUND_ASSIGN_OR_RETURN(const v1::DexResult result, calc::Ask(question));
  if (args.json()) return PrintJson(result);
  for (const v1::DexResult::Entry& entry : result.entries()) {
    Print(absl::StrCat(entry.name(), " (", entry.kind(), ")\n"));
    for (const std::string& fact : entry.facts())
      Print(absl::StrCat("  ", fact, "\n"));
  }
  return absl::OkStatus();
}

}  // namespace

extern const Command kCalcCommand = {
    .name = "calc",
    .summary = "Work out damage rolls and exact knock-out odds",
    .usage =
        "ATTACKER [MOVE...] DEFENDER [FLAG...]\n"
        "SENTENCE [FLAG...]\n"
        "--state FILE [ATTACKER] [MOVE...] [DEFENDER] [FLAG...]\n"
        "--query FILE",
    .details =
        R"(A Pokémon is a paste, or words in any order: its species, item, ability and
nature, "252+ Atk", "0 Spe IVs", "atk=200", "Lvl 50", "+2", "-1 Spe", "50%",
"burned", "Tera Fire", "Mega", "Dynamax", "with Helping Hand", "with Friend
Guard", "in Rain", "through Reflect", "after Stealth Rock", "after Intimidate".
A lone move is repeated turn after turn. With no move, it gives all the moves of
both. In a sentence of the Smogon calculator, an ability or an item that is left
out has no effect.

Examples:
  pokeround calc "252+ Atk Band Staraptor" "Dual Wingbeat" "Lvl 80 Sitrus Berry Garchomp"
  pokeround calc "252 SpA Life Orb Gengar Shadow Ball vs. 252 HP / 0 SpD Mew"
  pokeround calc --format gen9vgc Pelipper Torkoal --attacker-team rain.txt --defender-team sun.txt
  pokeround calc --format gen3 "252+ Atk Tyranitar" "Rock Slide" "252 HP Zapdos" --explain
)",
    .flags = kCalcFlags,
    .run = RunCalc,
};

extern const Command kSpeedCommand = {
    .name = "speed",
    .summary = "Work out who moves first",
    .usage =
        "POKEMON [POKEMON] vs POKEMON [POKEMON] [FLAG...]\n"
        "--state FILE | --query FILE",
    .details =
        R"(Pokémon are described as for `calc`; "using MOVE" adds that move's priority.

Example:
  pokeround speed "-1 252+ Spe Choice Scarf Landorus-Therian" vs "Kingambit with Tailwind"
)",
    .flags = kSpeedFlags,
    .run = RunSpeed,
};

extern const Command kSpreadCommand = {
    .name = "spread",
    .summary = "Find the cheapest EVs that meet several demands",
    .usage =
        "POKEMON DEMAND... [FLAG...]\n"
        "--query FILE",
    .details =
        R"(A demand is --survive, --knock-out, --outspeed or --underspeed.
Pokémon are described as for `calc`. EVs in the description are the least that
it gets. If no spread will do, it gives the nearest, and the exit status is 1.

Example:
  pokeround spread --format gen9vgc2025regi "Careful Incineroar" \
    --survive "252+ Atk Garchomp using Earthquake" \
    --survive "252 SpA Kyogre using Origin Pulse @ 15/16" --outspeed "Kingambit"
)",
    .flags = kSpreadFlags,
    .run = RunSpread,
};

extern const Command kDexCommand = {
    .name = "dex",
    .summary = "Look up a species, a move, an ability or an item",
    .usage = "NAME [FLAG...]",
    .details = "Example:\n  pokeround dex Lando-T --format gen9vgc\n",
    .flags = kDexFlags,
    .run = RunDex,
};

}  // namespace pokeround::cli
