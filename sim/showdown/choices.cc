#include "sim/showdown/choices.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "mechanics/rules/gimmicks.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/showdown/request.h"
#include "util/status_macros.h"

namespace pokeround::showdown::internal {
namespace {

bool MeansDefault(std::string_view text) {
  return text == "default" || text == "auto";
}

bool OnlyPasses(const OptionList& options) {
  return options.size() == 1 && options[0] == Option();
}

// Such as "2 zmove" for the id "zsplash"; empty if no move of its goes by `id`.
std::string NumberOfMove(const Dex& dex, const Battler& mon,
                         std::string_view id) {
  for (int i = 0; i < mon.move_count(); ++i) {
    const Move move = mon.moves[i].id;
    if (id == IdOf(move) || id == MoveCode(dex, mon, move) ||
        id == ToId(MoveLabel(dex, mon, move)))
      return absl::StrCat(i + 1);
  }
  for (int i = 0; i < mon.move_count() && !id.empty(); ++i) {
    const Move move = mon.moves[i].id;
    if (id == ToId(ZMoveLabel(dex, mon, move)))
      return absl::StrCat(i + 1, " zmove");
    if (dex.generation == 8 && id == IdOf(MaxMoveOf(dex, mon, dex[move])))
      return absl::StrCat(i + 1, " dynamax");
  }
  return "";
}

// `text` follows the word "move". The longest name counts: "Conversion 2".
std::string WithMoveNumber(const Dex& dex, const Battler& mon,
                           std::string_view text) {
  constexpr size_t kLongestName = 40;
  for (size_t end = std::min(text.size(), kLongestName); end > 0; --end) {
    if (end < text.size() && text[end] != ' ') continue;
    std::string number = NumberOfMove(dex, mon, ToId(text.substr(0, end)));
    if (number.empty()) continue;
    // The name may only repeat a word that follows it.
    const std::string_view rest = text.substr(end);
    if (std::ranges::any_of(rest, absl::ascii_isalpha)) number.resize(1);
    return absl::StrCat(number, rest);
  }
  return std::string(text);
}

// One slot's part in words that ParseChoice knows.
std::string Plain(const Dex& dex, const State& state, const Battler& mon,
                  const Cast& cast, std::string_view part) {
  if (part == "skip" || MeansDefault(part)) return "pass";
  if (dex.generation == 1 && ToId(part) == "movefight") return "move 1";
  std::string_view rest = part;
  if (absl::ConsumePrefix(&rest, "move ") && mon.locked_move == Move::kNone)
    return "move " + WithMoveNumber(dex, mon, absl::StripAsciiWhitespace(rest));
  if (absl::ConsumePrefix(&rest, "switch ") &&
      !std::ranges::all_of(rest, absl::ascii_isdigit)) {
    // Of namesakes, one that could come in is meant.
    const Side& side = state.sides[mon.side()];
    int found = -1;
    for (int i = side.size - 1; i >= 0; --i) {
      const bool fits = i >= side.slots &&
                        side.at(i).fainted() == (mon.exit == Exit::kRevival);
      if ((fits || found < 0) &&
          absl::EqualsIgnoreCase(rest, cast.name(side.at(i).id)))
        found = i;
    }
    if (found >= 0) return absl::StrCat("switch ", found + 1);
  }
  return std::string(part);
}

// Drops what Showdown lets pass without effect.
Option Trimmed(const State& state, const Battler& mon,
               const OptionList& options, Option option) {
  if (option.kind != Option::Kind::kMove || state.phase != Phase::kMoves)
    return option;
  const Option forced = {.kind = Option::Kind::kMove};
  const int barred = mon.disabled_slots | mon.imprisoned_slots;
  bool usable = false;
  for (int i = 0; i < mon.move_count(); ++i)
    usable |= mon.moves[i].pp != 0 && (barred >> i & 1) == 0;
  // Imprison can leave it nothing but Struggle while its request shows moves.
  const bool struggles_unawares =
      !usable && !mon.dynamaxed() &&
      (mon.imprisoned_slots >> option.index & 1) != 0;
  const bool has_no_say =
      mon.locked_move != Move::kNone || (!usable && !mon.dynamaxed());
  if (!OnlyPasses(options) &&
      (struggles_unawares || (has_no_say && option.index == 0)))
    return forced;
  if (mon.dynamaxed() && option.gimmick == Gimmick::kDynamax)
    option.gimmick = Gimmick::kNone;
  if (state.slots() == 1 && option.target == 1) option.target = 0;
  return option;
}

}  // namespace

absl::StatusOr<Choice> ReadChoice(const Rules& rules, const State& state,
                                  int side, const Cast& cast,
                                  std::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  if (MeansDefault(text)) return DefaultChoice(rules, state, side);
  std::vector<std::string> parts =
      absl::StrSplit(text, absl::MaxSplits(',', kMaxSlots));
  const int given = static_cast<int>(parts.size());
  if (state.phase == Phase::kTeamPreview || !MustChoose(state, side) ||
      given > state.slots())
    return ParseChoice(rules, state, side, text);

  const Side& own = state.sides[side];
  OptionTable table;
  ListAllOptions(rules, state, table);
  const int first =
      given < state.slots() && OnlyPasses(table[2 * side]) ? 1 : 0;
  int left_open = -1;
  for (int i = 0; i < given; ++i) {
    const std::string_view part = absl::StripAsciiWhitespace(parts[i]);
    if (MeansDefault(part)) left_open = left_open < 0 ? first + i : kMaxSlots;
    parts[i] = Plain(rules.dex(), state, own.active[first + i], cast, part);
  }
  if (left_open == kMaxSlots) return DefaultChoice(rules, state, side);

  POKEROUND_ASSIGN_OR_RETURN(
      Choice choice,
      ParseChoice(rules, state, side, absl::StrJoin(parts, ", ")));
  for (int i = 0; i < own.slots; ++i)
    choice.slots[i] =
        Trimmed(state, own.active[i], table[2 * side + i], choice.slots[i]);
  if (left_open < 0) return choice;
  for (const Option& option : table[2 * side + left_open]) {
    choice.slots[left_open] = option;
    if (option.gimmick == Gimmick::kNone && OptionsFit(state, side, choice))
      break;
  }
  return choice;
}

}  // namespace pokeround::showdown::internal
