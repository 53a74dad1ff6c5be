// `pokeround calc`, `speed` and `spread`: from flags to their queries.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "cli/calc_report.h"
#include "cli/command.h"
#include "cli/description.h"
#include "cli/json.h"
#include "mechanics/dex/names.h"
#include "mechanics/formats/overlay_files.h"
#include "proto/damage.pb.h"
#include "sim/calc/damage.h"
#include "sim/calc/query.h"
#include "util/message_file.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::cli {
namespace {

using Demand = v1::SpreadQuery::Demand;

constexpr Flag kFormat = {"format", "NAME",
                          "gen1 to gen9, champions, gen4doubles, gen9ou and so "
                          "on (default gen9)"};
constexpr Flag kEntry = {"entry", "",
                         "Run entry effects first, such as Intimidate"};
constexpr Flag kMisses = {"misses", "",
                          "The odds count misses, paralysis and the like"};
constexpr Flag kCrits = {"crits", "", "The odds count critical hits"};
constexpr Flag kAddedEffects = {"added-effects", "",
                                "The odds count chances such as Scald's burn"};

constexpr Flag kCalcFlags[] = {
    kFormat,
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
    kEntry,
    kMisses,
    kCrits,
    kAddedEffects,
    {"explain", "", "List every step"},
    {"histogram", "", "Draw the HP left, as on a terminal"},
    {"query", "FILE", "Read a DamageQuery as text, JSON or binary"},
};

constexpr Flag kSpeedFlags[] = {
    kFormat,
    {"field", "WORDS", "Weather, terrain, Trick Room", true},
    kEntry,
    {"explain", "", "List every step"},
    {"state", "FILE", "Read the position from a state file"},
    {"query", "FILE", "Read a SpeedQuery as text, JSON or binary"},
};

constexpr Flag kSpreadFlags[] = {
    kFormat,
    {"team", "FILE", "Take the Pokémon from this team, without its EVs"},
    {"survive", "ATTACK", "\"POKEMON using MOVE [then MOVE] [+ …] [@ CHANCE]\"",
     true},
    {"knock-out", "TARGET", "\"POKEMON using MOVE [then MOVE] [@ CHANCE]\"",
     true},
    {"outspeed", "POKEMON", "Move before this Pokémon", true},
    kMisses,
    kCrits,
    kAddedEffects,
    {"query", "FILE", "Read a SpreadQuery as text, JSON or binary"},
};

template <typename T>
absl::StatusOr<T> About(std::string_view what, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return absl::Status(result.status().code(),
                      absl::StrCat(what, ": ", result.status().message()));
}

absl::Status AddOverlays(const Args& args, std::string& format) {
  POKEROUND_ASSIGN_OR_RETURN(const std::string overlays,
                             RegisterOverlayFiles(args.All("overlay")));
  format += overlays;
  return absl::OkStatus();
}

absl::StatusOr<Format> FormatOf(const Args& args) {
  std::string name = args.Text("format", "gen9");
  POKEROUND_RETURN_IF_ERROR(AddOverlays(args, name));
  return About("--format", calc::FindCalculatorFormat(name));
}

std::string& FormatIn(auto& message) {
  if constexpr (requires { message.mutable_format(); }) {
    return *message.mutable_format();
  } else {
    return *message.mutable_state()->mutable_format();
  }
}

// Reads the file of `flag`, which only flags about the output may accompany.
absl::Status ReadInput(const Args& args, std::string_view flag,
                       std::span<const Flag> flags, auto& message) {
  for (const Flag& other : flags) {
    if (args.Has(other.name) && other.name != flag && other.name != "explain" &&
        other.name != "histogram") {
      return args.Misuse(
          absl::StrCat("--", other.name, " does not go with --", flag));
    }
  }
  if (!args.operands().empty())
    return args.Misuse(absl::StrCat("--", flag, " gives the Pokémon"));
  POKEROUND_RETURN_IF_ERROR(ReadMessageFile(args.Text(flag), message));
  return AddOverlays(args, FormatIn(message));
}

void SetRisks(const Args& args, v1::Risks& risks) {
  risks.set_misses(args.Has("misses"));
  risks.set_critical_hits(args.Has("crits"));
  risks.set_added_effects(args.Has("added-effects"));
}

// The first attack among `moves`, which says what a bare stage is of.
const MoveData& FirstAttack(const Dex& dex,
                            std::span<const std::string> moves) {
  for (const std::string& name : moves) {
    const Move move = Lookup<Move>(name).value_or(Move::kNone);
    if (dex[move].category != Category::kStatus) return dex[move];
  }
  return dex[Move::kSurf];  // A typed Hidden Power is special too.
}

// Gathers descriptions into a position.
class Scene {
 public:
  Scene(const Format& format, v1::BattleState& state)
      : format_(format), dex_(DexOf(format.rules)), state_(state) {}

  const Dex& dex() const { return dex_; }
  bool has_hazards(int side) const { return hazards_[side]; }

  absl::StatusOr<Description> Read(std::string_view what, std::string_view text,
                                   const std::string& team = "") const {
    return About(what, ReadDescription(format_, text, team));
  }

  void Add(int side, const Description& description, Stat usual) {
    description.AddTo(dex_, usual, SideOf(side), *state_.mutable_field());
    hazards_[side] |= description.has_hazards;
  }

  absl::Status AddField(const Args& args) {
    for (const std::string& text : args.All("field")) {
      POKEROUND_ASSIGN_OR_RETURN(const Description conditions,
                                 About("--field", ReadConditions(text)));
      Add(1, conditions, Stat::kHp);
    }
    return absl::OkStatus();
  }

  void AddFaintedPartners() {
    for (int side = 0; side < 2; ++side) {
      v1::Side& party = SideOf(side);
      if (party.active_size() == format_.slots) continue;
      v1::Pokemon& partner = *party.add_active();
      partner.set_species("Chansey");
      partner.set_hp(0);
      party.set_total_fainted(party.total_fainted());
    }
  }

 private:
  v1::Side& SideOf(int side) {
    return side == 0 ? *state_.mutable_p1() : *state_.mutable_p2();
  }

  const Format format_;
  const Dex& dex_;
  v1::BattleState& state_;
  bool hazards_[2] = {};
};

absl::Status AddAttacks(const Args& args, std::span<const std::string> turns,
                        const Dex& dex, v1::DamageQuery& query,
                        std::vector<std::string> (&moves)[2]) {
  POKEROUND_ASSIGN_OR_RETURN(const int hits, args.Integer("hits", 0, 1, 10));
  POKEROUND_ASSIGN_OR_RETURN(const int power,
                             args.Integer("power", 0, 1, 9999));
  for (const std::string& turn : turns) {
    const std::vector<std::string_view> parts = absl::StrSplit(turn, '+');
    if (parts.size() > 1u + args.Has("ally"))
      return args.Misuse("a move after \"+\" needs an --ally to use it");
    const int first = query.attacks_size();
    for (size_t slot = 0; slot < parts.size(); ++slot) {
      const std::string name(absl::StripAsciiWhitespace(parts[slot]));
      if (name.empty() && parts.size() == 2) continue;
      moves[slot].push_back(name);
      v1::Attack& attack = *query.add_attacks();
      attack.set_move(name);
      attack.set_same_turn(query.attacks_size() > first + 1);
      attack.set_critical(args.Has("crit"));
      attack.set_z_move(args.Has("z-move") && query.attacks_size() == 1);
      if (slot == 1) attack.set_user("p1b");
      const Move move = Lookup<Move>(name).value_or(Move::kTackle);
      if (slot == 1 || dex[move].category == Category::kStatus) continue;
      attack.set_power(power);
      if (dex[move].max_hits != 0 || turns.size() == 1) attack.set_hits(hits);
    }
  }
  return absl::OkStatus();
}

absl::Status FillDamageQuery(const Args& args, v1::DamageQuery& query) {
  std::vector<std::string> turns = args.All("move");
  std::string texts[] = {args.Text("attacker"), args.Text("defender")};
  if (const std::vector<std::string>& words = args.operands(); !words.empty()) {
    if (words.size() < 3 || !turns.empty() || args.Has("attacker") ||
        args.Has("defender")) {
      return args.Misuse("give an attacker, moves and a defender, in one way");
    }
    texts[0] = words.front();
    texts[1] = words.back();
    turns.assign(words.begin() + 1, words.end() - 1);
  }
  if (turns.empty()) return args.Misuse("a move is needed");
  POKEROUND_ASSIGN_OR_RETURN(const Format format, FormatOf(args));
  if (format.slots == 1 && (args.Has("ally") || args.Has("defender-ally")))
    return args.Misuse("an ally needs a doubles --format");
  query.mutable_state()->set_format(format.name);
  Scene scene(format, *query.mutable_state());
  std::vector<std::string> moves[2];
  POKEROUND_RETURN_IF_ERROR(AddAttacks(args, turns, scene.dex(), query, moves));

  constexpr std::string_view kRoles[] = {"attacker", "ally", "defender",
                                         "defender-ally"};
  for (int seat = 0; seat < kSeats; ++seat) {
    const int side = seat / 2, slot = seat % 2;
    if (slot == 1 && !args.Has(kRoles[seat])) continue;
    POKEROUND_ASSIGN_OR_RETURN(
        const Description description,
        scene.Read(kRoles[seat],
                   slot == 0 ? texts[side] : args.Text(kRoles[seat]),
                   args.Text(side == 0 ? "attacker-team" : "defender-team")));
    if (!description.moves.empty())
      return args.Misuse("moves are given on their own here, not by \"using\"");
    const MoveData& move = FirstAttack(scene.dex(), moves[seat == 1]);
    scene.Add(side, description,
              side == 0 ? calc::AttackStatOf(move) : calc::DefenseStatOf(move));
  }
  POKEROUND_RETURN_IF_ERROR(scene.AddField(args));
  if (args.Has("one-target")) scene.AddFaintedPartners();
  query.set_hazards(scene.has_hazards(1));
  query.set_entry_effects(args.Has("entry"));
  SetRisks(args, *query.mutable_risks());
  return absl::OkStatus();
}

absl::Status RunCalc(const Args& args) {
  v1::DamageQuery query;
  POKEROUND_RETURN_IF_ERROR(args.Has("query")
                                ? ReadInput(args, "query", kCalcFlags, query)
                                : FillDamageQuery(args, query));
  if (args.Has("explain")) query.set_explain(true);
  POKEROUND_ASSIGN_OR_RETURN(const v1::DamageResult result,
                             calc::Evaluate(query));
  if (args.json()) return PrintJson(result);
  Print(DamageReport(result, /*repeated=*/query.attacks_size() == 1));
  if (args.Has("histogram") || OnTerminal()) Print(Histogram(result));
  return absl::OkStatus();
}

absl::Status FillSpeedQuery(const Args& args, v1::SpeedQuery& query) {
  std::vector<std::string> sides[2];
  int side = 0;
  for (const std::string& word : args.operands()) {
    if (side == 0 && ToId(word) == "vs") {
      side = 1;
    } else {
      sides[side].push_back(word);
    }
  }
  if (side == 0 && sides[0].size() == 2) {
    sides[1].push_back(sides[0].back());
    sides[0].pop_back();
  }
  POKEROUND_ASSIGN_OR_RETURN(const Format format, FormatOf(args));
  query.mutable_state()->set_format(format.name);
  Scene scene(format, *query.mutable_state());
  for (side = 0; side < 2; ++side) {
    if (sides[side].empty() || std::ssize(sides[side]) > format.slots) {
      return args.Misuse(
          "each side needs one Pokémon, or two in a doubles --format");
    }
    for (int slot = 0; slot < std::ssize(sides[side]); ++slot) {
      const std::string seat = absl::StrCat("p", side + 1, slot ? "b" : "a");
      POKEROUND_ASSIGN_OR_RETURN(const Description description,
                                 scene.Read(seat, sides[side][slot]));
      scene.Add(side, description, Stat::kSpe);
      for (const std::string& move : description.moves) {
        v1::Attack& chosen = *query.add_moves();
        chosen.set_move(move);
        chosen.set_user(seat);
      }
    }
  }
  query.set_entry_effects(args.Has("entry"));
  return scene.AddField(args);
}

absl::Status RunSpeed(const Args& args) {
  v1::SpeedQuery query;
  POKEROUND_RETURN_IF_ERROR(
      args.Has("query") ? ReadInput(args, "query", kSpeedFlags, query)
      : args.Has("state")
          ? ReadInput(args, "state", kSpeedFlags, *query.mutable_state())
          : FillSpeedQuery(args, query));
  POKEROUND_ASSIGN_OR_RETURN(const v1::SpeedResult result,
                             calc::Evaluate(query));
  if (args.json()) return PrintJson(result);
  Print(SpeedReport(result, args.Has("explain")));
  return absl::OkStatus();
}

// "90%", "15/16" or "0.9".
std::optional<double> ReadChance(std::string_view text) {
  const bool percent = absl::ConsumeSuffix(&text, "%");
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits('/', 1));
  double num = 0, den = percent ? 100 : 1;
  if (!absl::SimpleAtod(parts.first, &num) ||
      (!parts.second.empty() && !absl::SimpleAtod(parts.second, &den))) {
    return std::nullopt;
  }
  return den > 0 ? std::optional(num / den) : std::nullopt;
}

absl::Status FillDemand(const Format& format, const Description& subject,
                        std::string_view flag, std::string_view text,
                        Demand& demand) {
  const std::string what = absl::StrCat("--", flag, " ", Quote(text));
  const auto refuse = [&](std::string_view why) {
    return absl::InvalidArgumentError(absl::StrCat(what, ": ", why));
  };
  if (const size_t at = text.rfind('@'); at != std::string_view::npos) {
    const auto chance =
        ReadChance(absl::StripAsciiWhitespace(text.substr(at + 1)));
    if (!chance) return refuse("expected a chance such as 90% or 15/16");
    demand.set_chance(*chance);
    text = text.substr(0, at);
  }
  const bool survives = demand.kind() == Demand::SURVIVE;
  const bool races = demand.kind() == Demand::OUTSPEED;
  const std::vector<std::string_view> parts = absl::StrSplit(text, " + ");
  if (std::ssize(parts) > (survives ? format.slots : 1))
    return refuse("\"+\" joins two attackers to survive, in doubles");

  Scene scene(format, *demand.mutable_state());
  std::vector<Description> foes;
  size_t turns = 0;
  for (const std::string_view part : parts) {
    POKEROUND_ASSIGN_OR_RETURN(foes.emplace_back(), scene.Read(what, part));
    const Description& foe = foes.back();
    if (foe.moves.empty() && !races) return refuse("\"using MOVE\" is missing");
    const MoveData& move = FirstAttack(scene.dex(), foe.moves);
    scene.Add(1, foe,
              races      ? Stat::kSpe
              : survives ? calc::AttackStatOf(move)
                         : calc::DefenseStatOf(move));
    turns = std::max(turns, foe.moves.size());
  }
  scene.Add(0, {.side = subject.side, .field = subject.field}, Stat::kHp);
  demand.set_hazards(survives ? subject.has_hazards : scene.has_hazards(1));
  for (size_t turn = 0; turn < turns; ++turn) {
    const int first = demand.attacks_size();
    for (size_t slot = 0; slot < foes.size(); ++slot) {
      if (turn >= foes[slot].moves.size()) continue;
      v1::Attack& attack = *demand.add_attacks();
      attack.set_move(foes[slot].moves[turn]);
      attack.set_same_turn(demand.attacks_size() > first + 1);
      if (survives || races) attack.set_user(slot == 0 ? "p2a" : "p2b");
    }
  }
  return absl::OkStatus();
}

absl::Status FillSpreadQuery(const Args& args, v1::SpreadQuery& query,
                             std::vector<std::string>& labels) {
  if (args.operands().size() != 1) return args.Misuse("one Pokémon is needed");
  POKEROUND_ASSIGN_OR_RETURN(const Format format, FormatOf(args));
  const std::string& text = args.operands()[0];
  POKEROUND_ASSIGN_OR_RETURN(
      const Description subject,
      About("the Pokémon", ReadDescription(format, text, args.Text("team"))));
  if (subject.stage != 0 || !subject.moves.empty()) {
    return args.Misuse(
        "the Pokémon's stages need a stat, and its moves go in --knock-out");
  }
  query.set_format(format.name);
  *query.mutable_pokemon() = subject.pokemon;
  if (args.Has("team")) query.mutable_pokemon()->clear_evs();
  constexpr std::pair<std::string_view, Demand::Kind> kKinds[] = {
      {"survive", Demand::SURVIVE},
      {"knock-out", Demand::KNOCK_OUT},
      {"outspeed", Demand::OUTSPEED}};
  for (const auto& [flag, kind] : kKinds) {
    for (const std::string& value : args.All(flag)) {
      Demand& demand = *query.add_demands();
      demand.set_kind(kind);
      SetRisks(args, *demand.mutable_risks());
      POKEROUND_RETURN_IF_ERROR(
          FillDemand(format, subject, flag, value, demand));
      labels.push_back(absl::StrCat(flag, " ", value));
    }
  }
  return labels.empty() ? args.Misuse("a demand is needed") : absl::OkStatus();
}

absl::Status RunSpread(const Args& args) {
  v1::SpreadQuery query;
  std::vector<std::string> labels;
  POKEROUND_RETURN_IF_ERROR(args.Has("query")
                                ? ReadInput(args, "query", kSpreadFlags, query)
                                : FillSpreadQuery(args, query, labels));
  while (std::ssize(labels) < query.demands_size())
    labels.push_back(absl::StrCat("demand ", labels.size() + 1));
  POKEROUND_ASSIGN_OR_RETURN(const v1::SpreadResult result,
                             calc::Evaluate(query));
  if (args.json()) {
    POKEROUND_RETURN_IF_ERROR(PrintJson(result));
  } else {
    Print(SpreadReport(result, labels));
  }
  return result.possible() ? absl::OkStatus()
                           : AnswerIsNo("no spread meets every demand");
}

}  // namespace

extern const Command kCalcCommand = {
    .name = "calc",
    .summary = "Work out damage rolls and exact knock-out odds",
    .usage =
        "ATTACKER MOVE... DEFENDER [FLAG...]\n"
        "--attacker POKEMON --move MOVE... --defender POKEMON [FLAG...]\n"
        "--query FILE",
    .details =
        R"(A Pokémon is a paste, or words in any order: its species, item, ability and
nature, "252+ Atk", "0 Spe 0 IVs", "Lvl 50", "+2", "-1 Spe", "50%", "hp=120",
"burned", "Tera Fire", "Dynamax", "with Helping Hand", "in Rain", "through
Reflect", "after Stealth Rock". A lone move is repeated turn after turn.

Examples:
  pokeround calc "252+ Atk Choice Band Staraptor" "Dual Wingbeat" "Lvl 80 Sitrus Berry Garchomp"
  pokeround calc "252 Atk Weavile" "Knock Off" "Knock Off" "Choice Scarf Garchomp"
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
        "POKEMON [--survive ATTACK]... [--knock-out TARGET]... [--outspeed "
        "POKEMON]...\n"
        "--query FILE",
    .details =
        R"(Pokémon are described as for `calc`. EVs in the description are the least that
it gets. The exit status is 1 if no spread will do.

Example:
  pokeround spread --format gen9vgc2025regi "Careful Incineroar" \
    --survive "252+ Atk Garchomp using Earthquake" \
    --survive "252 SpA Kyogre using Origin Pulse @ 15/16" --outspeed "Kingambit"
)",
    .flags = kSpreadFlags,
    .run = RunSpread,
};

}  // namespace pokeround::cli
