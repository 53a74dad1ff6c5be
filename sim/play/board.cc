#include "sim/play/board.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"
#include "nlohmann/json.hpp"

namespace pokeround::internal {
namespace {

using Json = nlohmann::ordered_json;
using Words = std::vector<std::string>;
using Numbers = std::vector<std::pair<std::string_view, int>>;

Numbers FieldNumbers(const Field& field) {
  Numbers numbers;
  if (field.weather != Weather::kNone)
    numbers.emplace_back(NameOf(field.weather), field.weather_turns);
  if (field.terrain != Terrain::kNone)
    numbers.emplace_back(NameOf(field.terrain), field.terrain_turns);
  field.conditions.set.ForEach([&](FieldCondition id) {
    numbers.emplace_back(NameOf(id), field.conditions[id]);
  });
  return numbers;
}

Numbers SideNumbers(const Side& side) {
  Numbers numbers;
  side.conditions.set.ForEach([&](SideCondition id) {
    numbers.emplace_back(NameOf(id), side.conditions[id]);
  });
  for (const Slot& slot : side.slot) {
    slot.conditions.set.ForEach([&](SlotCondition id) {
      numbers.emplace_back(id == SlotCondition::kFutureMove
                               ? NameOf(slot.future_move)
                               : NameOf(id),
                           slot.conditions[id]);
    });
  }
  return numbers;
}

Numbers Stages(const Board::Entry& entry) {
  Numbers stages;
  ForEachStage([&](Stat stat) {
    if (entry.boosts[stat] != 0)
      stages.emplace_back(IdOf(stat), entry.boosts[stat]);
  });
  return stages;
}

Words VolatileNames(const Board::Entry& entry) {
  Words names;
  entry.volatiles.ForEach([&](Volatile id) { names.emplace_back(NameOf(id)); });
  return names;
}

std::string Listed(const Numbers& numbers) {
  return absl::StrJoin(numbers, ", ", [](std::string* out, const auto& entry) {
    absl::StrAppend(out, entry.first);
    if (entry.second != 0) absl::StrAppend(out, " (", entry.second, ")");
  });
}

std::string Heading(const Board& board) {
  const State& state = board.state;
  if (state.phase == Phase::kTeamPreview) return "team preview";
  const std::string turn = absl::StrCat("turn ", state.turn);
  if (state.winner == Winner::kTie) return "a tie in " + turn;
  if (state.phase == Phase::kOver) {
    const int side = state.winner == Winner::kP2;
    const std::string& name = board.parties[side].player;
    return absl::StrCat(name.empty() ? absl::StrCat("p", side + 1) : name,
                        " has won in ", turn);
  }
  return (!board.decides                 ? "in the middle of "
          : state.phase == Phase::kMoves ? "choices for "
                                         : "replacements in ") +
         turn;
}

std::string SetText(const Board::Entry& entry) {
  const Pokemon& mon = entry.mon;
  Words set, moves;
  if (mon.ability != Ability::kNone) set.emplace_back(NameOf(mon.ability));
  if (mon.item != Item::kNone) {
    set.emplace_back(NameOf(mon.item));
  } else if (entry.lost_item != Item::kNone) {
    set.push_back(absl::StrCat(NameOf(entry.lost_item), " (gone)"));
  } else if (entry.item_known) {
    set.emplace_back("no item");
  }
  for (int i = 0; i < mon.move_count(); ++i) {
    const auto& [id, pp, max_pp] = mon.moves[i];
    moves.push_back(absl::StrCat(
        NameOf(id), max_pp == 0 ? "" : absl::StrCat(" ", pp, "/", max_pp)));
  }
  if (!moves.empty()) set.push_back(absl::StrJoin(moves, ", "));
  return absl::StrJoin(set, "; ");
}

std::string EntryText(const Board::Entry& entry, bool started) {
  const Pokemon& mon = entry.mon;
  const bool out = started && entry.slot >= 0 && !mon.fainted();
  Words facts = {mon.fainted()            ? "fainted"
                 : started && !entry.seen ? "not seen"
                 : entry.exact ? absl::StrCat(mon.hp, "/", mon.max_hp)
                               : absl::StrCat(mon.hp, "%")};
  if (mon.status != Status::kNone) facts.emplace_back(IdOf(mon.status));
  if (mon.tera() != Type::kNone)
    facts.push_back(absl::StrCat("Tera ", NameOf(mon.tera())));
  for (const auto& [stat, stage] : Stages(entry))
    facts.push_back(absl::StrFormat("%+d %s", stage, stat));
  for (std::string& name : VolatileNames(entry))
    facts.push_back(std::move(name));
  const std::string set = SetText(entry);
  return absl::StrFormat("  %c %s%s: %s\n%s", out ? '*' : ' ',
                         NameOf(mon.species), entry.veiled ? "-*" : "",
                         absl::StrJoin(facts, ", "),
                         set.empty() ? "" : "      " + set + "\n");
}

Json NumbersJson(const Numbers& numbers) {
  Json json = Json::object();
  for (const auto& [name, number] : numbers) json[name] = number;
  return json;
}

Json EntryJson(const Board::Entry& entry) {
  const Pokemon& mon = entry.mon;
  const auto or_null = [](bool is_known, auto value) {
    return is_known ? Json(value) : Json();
  };
  Json moves = Json::object();
  for (int i = 0; i < mon.move_count(); ++i)
    moves[NameOf(mon.moves[i].id)] =
        or_null(mon.moves[i].max_pp != 0, mon.moves[i].pp);
  return {
      {"species", NameOf(mon.species)},
      {"nickname", or_null(!entry.nickname.empty(), entry.nickname)},
      {"level", mon.level()},
      {"seen", entry.seen},
      {"slot", or_null(entry.slot >= 0, entry.slot)},
      {"hp", mon.hp},
      {"max_hp", mon.max_hp},
      {"exact_hp", entry.exact},
      {"status", IdOf(mon.status)},
      {"ability", or_null(mon.ability != Ability::kNone, NameOf(mon.ability))},
      {"item", or_null(entry.item_known, NameOf(mon.item))},
      {"moves", std::move(moves)},
      {"tera", NameOf(mon.tera())},
      {"boosts", NumbersJson(Stages(entry))},
      {"volatiles", VolatileNames(entry)}};
}

Board::Entry EntryOf(const Sighting& seen) {
  Board::Entry entry = {.lost_item = seen.used_item,
                        .exact = false,
                        .item_known = seen.item_known,
                        .seen = seen.seen};
  Pokemon& mon = entry.mon;
  mon.species = seen.species;
  mon.training.level = seen.level;
  mon.hp = seen.hp_percent;
  mon.max_hp = 100;
  mon.status = seen.status;
  mon.ability = seen.ability;
  mon.item = seen.item;
  mon.tera_type = seen.tera_type;
  mon.marks.Set(Mark::kFainted, seen.fainted);
  mon.marks.Set(Mark::kTerastallized, seen.terastallized);
  for (int i = 0; i < kMaxMoves; ++i) mon.moves[i].id = seen.moves[i];
  return entry;
}

}  // namespace

Board::Entry EntryAt(const Side& side, int position) {
  Board::Entry entry = {.mon = side.at(position),
                        .lost_item = side.at(position).last_item};
  if (position >= side.slots) return entry;
  entry.slot = position;
  entry.boosts = side.active[position].boosts;
  entry.volatiles = side.active[position].volatiles.set();
  return entry;
}

Board BoardOf(const Scenario& scenario) {
  Board board = {scenario.format.name, scenario.state};
  for (int n = 0; n < 2; ++n) {
    const Side& side = scenario.state.sides[n];
    board.parties[n].size = side.size;
    for (int i = 0; i < side.size; ++i)
      board.parties[n].entries.push_back(EntryAt(side, i));
  }
  return board;
}

Board BoardOf(const PlayerView& seen) {
  const View& view = seen.view;
  Board board = BoardOf(Scenario{seen.format, view.state});
  const Side& foe = view.state.sides[1 - view.side];
  std::vector<Board::Entry>& entries = board.parties[1 - view.side].entries;
  entries.resize(view.state.phase == Phase::kTeamPreview ? 0 : foe.slots);
  for (Board::Entry& entry : entries) {
    const Sighting& sighting = view.foes[MemberOf(entry.mon.id)];
    entry.exact = false;
    entry.item_known = sighting.item_known;
    entry.lost_item = sighting.used_item;
  }
  for (int place = 0; place < kMaxTeamSize; ++place) {
    const MonId id = MakeMonId(1 - view.side, place);
    if (view.foes[place].species != Species::kNone &&
        std::ranges::count(foe.active, id, &Battler::id) == 0)
      entries.push_back(EntryOf(view.foes[place]));
  }
  return board;
}

std::string BoardText(const Board& board) {
  const State& state = board.state;
  std::string text = absl::StrCat(board.format, ", ", Heading(board), "\n");
  if (const Numbers field = FieldNumbers(state.field); !field.empty())
    absl::StrAppend(&text, "Field: ", Listed(field), "\n");
  for (int n = 0; n < 2; ++n) {
    const auto& [player, entries, size] = board.parties[n];
    const Numbers conditions = SideNumbers(state.sides[n]);
    absl::StrAppend(&text, "\np", n + 1, player.empty() ? "" : " ", player,
                    conditions.empty() ? "" : ": ", Listed(conditions), "\n");
    for (const Board::Entry& entry : entries)
      text += EntryText(entry, state.phase != Phase::kTeamPreview);
    if (const auto more = size - std::ssize(entries); more > 0)
      absl::StrAppend(&text, "    and ", more, " not seen\n");
  }
  return text;
}

Json BoardJson(const Board& board) {
  constexpr std::string_view kPhases[] = {"preview", "moves", "switches",
                                          "over"};
  constexpr std::string_view kWinners[] = {"", "p1", "p2", "tie"};
  const State& state = board.state;
  Json sides = Json::array();
  for (int n = 0; n < 2; ++n) {
    const auto& [player, entries, size] = board.parties[n];
    Json party = Json::array();
    for (const Board::Entry& entry : entries) party.push_back(EntryJson(entry));
    sides.push_back({{"player", player},
                     {"size", size},
                     {"conditions", NumbersJson(SideNumbers(state.sides[n]))},
                     {"pokemon", std::move(party)}});
  }
  return {{"format", board.format},
          {"turn", state.turn},
          {"phase",
           board.decides ? kPhases[static_cast<int>(state.phase)] : "playing"},
          {"winner", kWinners[static_cast<int>(state.winner)]},
          {"field", NumbersJson(FieldNumbers(state.field))},
          {"sides", std::move(sides)}};
}

}  // namespace pokeround::internal
