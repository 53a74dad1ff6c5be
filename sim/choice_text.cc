#include "sim/choice_text.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "mechanics/dex/names.h"
#include "sim/battle.h"
#include "util/error.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround {
namespace {

// The first word for each gimmick is the one that is written.
constexpr std::pair<std::string_view, Gimmick> kGimmickWords[] = {
    {"mega", Gimmick::kMega},          {"ultra", Gimmick::kUltraBurst},
    {"zmove", Gimmick::kZMove},        {"dynamax", Gimmick::kDynamax},
    {"terastallize", Gimmick::kTera},  {"max", Gimmick::kDynamax},
    {"gigantamax", Gimmick::kDynamax}, {"tera", Gimmick::kTera},
    {"terastal", Gimmick::kTera},
};

template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

std::string_view Trim(std::string_view text) {
  return absl::StripAsciiWhitespace(text);
}

// The first word, and what follows it.
std::pair<std::string_view, std::string_view> Head(std::string_view text) {
  const size_t end = std::min(text.find_first_of(" \t"), text.size());
  return {text.substr(0, end), Trim(text.substr(end))};
}

// What comes before the last word, and that word.
std::pair<std::string_view, std::string_view> Tail(std::string_view text) {
  const size_t start = text.find_last_of(" \t") + 1;
  return {Trim(text.substr(0, start)), text.substr(start)};
}

std::optional<int> NumberIn(std::string_view text) {
  int number = 0;
  if (!absl::SimpleAtoi(text, &number)) return std::nullopt;
  return number;
}

std::optional<int> SeatNamed(std::string_view text) {
  constexpr std::string_view kNames[kSeats] = {"p1a", "p1b", "p2a", "p2b"};
  const auto found = std::ranges::find(kNames, ToId(text));
  if (found == std::end(kNames)) return std::nullopt;
  return found - kNames;
}

// 2 for that very species, 1 for one of its formes, and else 0.
int Likeness(const Dex& dex, const Pokemon& pokemon, Species species) {
  if (pokemon.species == species || pokemon.set_species == species) return 2;
  return dex[pokemon.set_species].base_species == species;
}

// A party position by number or species. Of two of a species, one from `first`
// on that has not fainted is preferred.
absl::StatusOr<uint8_t> ParsePosition(const Dex& dex, const Side& side,
                                      int first, std::string_view text) {
  if (const std::optional<int> number = NumberIn(text)) {
    if (*number >= 1 && *number <= side.size) return *number - 1;
    return Invalid("the party has places 1 to ", side.size, ", not ", *number);
  }
  POKEROUND_ASSIGN_OR_RETURN(const Species species, Lookup<Species>(text));
  int found = 0;
  int best_fit = 0;
  for (int i = 0; i < side.size; ++i) {
    const Pokemon& pokemon = side.at(i);
    const int likeness = Likeness(dex, pokemon, species);
    if (likeness == 0) continue;
    const int fit = 4 * likeness + 2 * (i >= first) + !pokemon.fainted();
    if (fit > best_fit) found = i;
    best_fit = std::max(best_fit, fit);
  }
  if (best_fit == 0) return Invalid("the party has no ", NameOf(species));
  return found;
}

bool HasUsableMove(const Battler& battler) {
  const int barred = battler.disabled_slots | battler.imprisoned_slots;
  for (int i = 0; i < battler.move_count(); ++i) {
    if (battler.moves[i].pp > 0 && (barred >> i & 1) == 0) return true;
  }
  return false;
}

// Fills in which move `text` means.
absl::StatusOr<Option> WithMove(const Battler& battler, std::string_view text,
                                Option option) {
  if (const std::optional<int> number = NumberIn(text)) {
    if (*number < 1 || *number > kMaxMoves)
      return Invalid("moves are numbered 1 to ", kMaxMoves, ", not ", *number);
    option.index = *number - 1;
    return option;
  }
  if (ToId(text) == "recharge") {
    if (battler.Has(Volatile::kMustRecharge)) return option;
    return Invalid(NameOf(battler.species), " does not have to recharge");
  }
  POKEROUND_ASSIGN_OR_RETURN(const Move move, Lookup<Move>(text));
  // Move 1 stands for whatever is forced, so a name must not turn into it.
  if (battler.Has(Volatile::kMustRecharge))
    return Invalid(NameOf(battler.species), " has to recharge");
  Move forced = battler.locked_move;
  if (forced == Move::kNone && !battler.dynamaxed() &&
      option.gimmick == Gimmick::kNone && !HasUsableMove(battler))
    forced = Move::kStruggle;
  if (forced == move) {
    option.target = 0;
    return option;
  }
  if (forced != Move::kNone)
    return Invalid(NameOf(battler.species), " has to use ", NameOf(forced));
  if (!battler.Knows(move))
    return Invalid(NameOf(battler.species), " does not know ", NameOf(move));
  option.index = battler.SlotOf(move);
  return option;
}

// Whether the last word of `text` is part of a move's name: "Conversion 2".
bool IsWholeName(const Battler& battler, std::string_view text) {
  const std::string id = ToId(text);
  return std::ranges::any_of(battler.moves, [&id](const MoveSlot& slot) {
    return IdOf(slot.id) == id;
  });
}

absl::StatusOr<Option> ParseMove(const Battler& battler,
                                 std::string_view text) {
  if (text.empty()) return Invalid("\"move\" needs a number or a name");
  Option option = {.kind = Option::Kind::kMove};
  for (;;) {
    const auto [before, word] = Tail(text);
    if (before.empty()) break;
    if (!NumberIn(Head(text).first) && IsWholeName(battler, text)) break;
    const auto* gimmick =
        std::ranges::find_if(kGimmickWords, [word](const auto& entry) {
          return absl::EqualsIgnoreCase(entry.first, word);
        });
    if (gimmick != std::end(kGimmickWords)) {
      if (option.gimmick != Gimmick::kNone) {
        return Invalid(
            "a move takes one of mega, ultra, zmove, dynamax and "
            "terastallize at most");
      }
      option.gimmick = gimmick->second;
    } else if (const std::optional<int> target = NumberIn(word)) {
      if (option.target != 0) return Invalid("a move takes one target at most");
      if (*target == 0 || *target < -kMaxSlots || *target > kMaxSlots) {
        return Invalid(
            "targets are 1 and 2 for foes and -1 and -2 for the "
            "own side, not ",
            *target);
      }
      option.target = static_cast<int8_t>(*target);
    } else if (NumberIn(Head(text).first)) {
      return Invalid(
          "expected a target, mega, ultra, zmove, dynamax or "
          "terastallize, not ",
          Quote(word));
    } else {
      break;
    }
    text = before;
  }
  return WithMove(battler, text, option);
}

// Puts a number in place of a target's name: "Fake Out Torkoal tera" becomes
// "Fake Out 2 tera".
absl::StatusOr<std::string> WithTargetsNumber(const Dex& dex,
                                              const State& state,
                                              const Battler& user,
                                              std::string_view text) {
  constexpr size_t kMostWords = 12;
  const std::vector<std::string_view> all =
      absl::StrSplit(text, ' ', absl::SkipEmpty());
  const auto phrase = [&](size_t first, size_t end) {
    return absl::StrJoin(std::span(all).subspan(first, end - first), " ");
  };
  if (all.size() < 2 || all.size() > kMostWords) return std::string(text);
  size_t first = all.size();  // After the move.
  while (first > 1 && !internal::FindName<Move>(phrase(0, first))) --first;
  for (; first < all.size(); ++first) {
    for (size_t end = all.size(); end > first; --end) {
      const std::string name = phrase(first, end);
      const bool is_name = internal::FindName<Species>(name) || SeatNamed(name);
      const absl::StatusOr<int> seat =
          is_name ? ParseSeat(dex, state, 1 - user.side(), name)
                  : absl::NotFoundError("");
      // A longer phrase may only have taken in "mega".
      if (!seat.ok() && (!is_name || end - first > 1)) continue;
      POKEROUND_RETURN_IF_ERROR(seat.status());
      const bool linked =
          first > 1 && (all[first - 1] == "at" || all[first - 1] == "on" ||
                        all[first - 1] == "into");
      return absl::StrCat(phrase(0, first - linked), " ",
                          state.slots() > 1
                              ? absl::StrCat(user.LocationOf(state.at(*seat)))
                              : "",
                          " ", phrase(end, all.size()));
    }
  }
  return std::string(text);
}

absl::StatusOr<Option> ParseOption(const Dex& dex, const State& state,
                                   const Side& side, int slot,
                                   std::string_view text) {
  const auto [verb, rest] = Head(text);
  if (absl::EqualsIgnoreCase(verb, "move")) {
    const Battler& user = side.active[slot];
    if (absl::StatusOr<Option> plain = ParseMove(user, rest); plain.ok())
      return plain;
    POKEROUND_ASSIGN_OR_RETURN(const std::string numbered,
                               WithTargetsNumber(dex, state, user, rest));
    return ParseMove(user, Trim(numbered));
  }
  if (absl::EqualsIgnoreCase(verb, "switch")) {
    if (rest.empty()) return Invalid("\"switch\" needs a place or a species");
    POKEROUND_ASSIGN_OR_RETURN(const uint8_t position,
                               ParsePosition(dex, side, side.slots, rest));
    return Option{.kind = Option::Kind::kSwitch, .index = position};
  }
  if (absl::EqualsIgnoreCase(text, "pass")) return Option{};
  return Invalid("expected \"move\", \"switch\" or \"pass\", not ",
                 Quote(text));
}

// Adds the members that `choice` leaves out, in order, until enough come.
Choice Completed(const State& state, int side, Choice choice) {
  const uint8_t wanted = std::min(state.bring, state.sides[side].size);
  for (uint8_t position = 0; choice.team_size < wanted; ++position) {
    const auto picked = choice.team.begin() + choice.team_size;
    if (std::find(choice.team.begin(), picked, position) == picked)
      choice.team[choice.team_size++] = position;
  }
  std::fill(choice.team.begin() + wanted, choice.team.end(), 0);
  choice.team_size = wanted;
  return choice;
}

absl::StatusOr<Choice> ParseTeam(const Dex& dex, const State& state, int side,
                                 std::string_view text) {
  const auto [verb, list] = Head(text);
  if (!absl::EqualsIgnoreCase(verb, "team") || list.empty()) {
    return Invalid(
        "at team preview, expected an order such as \"team 21\", "
        "not ",
        Quote(text));
  }
  std::vector<std::string_view> picks = absl::StrSplit(list, ',');
  if (list.find_first_not_of("0123456789 ") == std::string_view::npos)
    picks = absl::StrSplit(list, absl::ByLength(1), absl::SkipWhitespace());
  Choice choice;
  for (const std::string_view pick : picks) {
    POKEROUND_ASSIGN_OR_RETURN(
        const uint8_t position,
        ParsePosition(dex, state.sides[side], 0, Trim(pick)));
    const auto picked = choice.team.begin() + choice.team_size;
    if (std::find(choice.team.begin(), picked, position) != picked)
      return Invalid("place ", position + 1, " is picked twice");
    choice.team[choice.team_size++] = position;
  }
  return Completed(state, side, choice);
}

bool CanOnlyPass(const Rules& rules, const State& state, int side, int slot) {
  const OptionList options = OptionsFor(rules, state, side, slot);
  return options.size() == 1 && options[0] == Option{};
}

}  // namespace

absl::StatusOr<int> ParsePartyPosition(const Dex& dex, const Side& side,
                                       std::string_view text) {
  return ParsePosition(dex, side, side.slots, text);
}

absl::StatusOr<int> ParseSeat(const Dex& dex, const State& state,
                              int usual_side, std::string_view text) {
  if (const std::optional<int> seat = SeatNamed(text)) return *seat;
  const absl::StatusOr<Species> species = Lookup<Species>(text);
  if (!species.ok()) {
    return Invalid("expected p1a, p1b, p2a, p2b or a species that is out: ",
                   species.status().message());
  }
  std::array<int, kSeats> fits = {};
  for (int seat = 0; seat < kSeats; ++seat) {
    const int likeness =
        state.at(seat).on_field() ? Likeness(dex, state.at(seat), *species) : 0;
    if (likeness != 0) fits[seat] = 2 * likeness + (seat / 2 == usual_side);
  }
  const auto best = std::ranges::max_element(fits);
  if (*best == 0) return Invalid("no ", NameOf(*species), " is out");
  if (std::ranges::count(fits, *best) == 1) return best - fits.begin();
  return Invalid("two ", NameOf(*species),
                 " are out; name the seat, such as p2a");
}

std::string OptionText(const Option& option) {
  if (option.kind == Option::Kind::kPass) return "pass";
  if (option.kind == Option::Kind::kSwitch)
    return absl::StrCat("switch ", option.index + 1);
  std::string text = absl::StrCat("move ", option.index + 1);
  if (option.target != 0) absl::StrAppend(&text, " ", int{option.target});
  for (const auto& [word, gimmick] : kGimmickWords) {
    if (gimmick == option.gimmick) return absl::StrCat(text, " ", word);
  }
  return text;
}

std::string ChoiceText(const State& state, int side, const Choice& choice) {
  if (!MustChoose(state, side)) return "";
  if (state.phase == Phase::kTeamPreview) {
    std::string text = "team ";
    for (int i = 0; i < std::min<int>(choice.team_size, kMaxTeamSize); ++i)
      absl::StrAppend(&text, choice.team[i] + 1);
    return text;
  }
  std::string text = OptionText(choice.slots[0]);
  if (state.slots() > 1)
    absl::StrAppend(&text, ", ", OptionText(choice.slots[1]));
  return text;
}

Choice DefaultChoice(const Rules& rules, const State& state, int side) {
  if (!MustChoose(state, side)) return {};
  if (state.phase == Phase::kTeamPreview) return Completed(state, side, {});
  const OptionList seconds = state.slots() > 1
                                 ? OptionsFor(rules, state, side, 1)
                                 : OptionList{Option{}};
  for (const Option& first : OptionsFor(rules, state, side, 0)) {
    for (const Option& second : seconds) {
      if (first.gimmick != Gimmick::kNone || second.gimmick != Gimmick::kNone)
        continue;
      const Choice choice = {.slots = {first, second}};
      if (CheckChoice(rules, state, side, choice).ok()) return choice;
    }
  }
  return {};
}

absl::StatusOr<Choice> ParseChoice(const Rules& rules, const State& state,
                                   int side, std::string_view text) {
  text = Trim(text);
  if (absl::EqualsIgnoreCase(text, "default"))
    return DefaultChoice(rules, state, side);
  if (!MustChoose(state, side)) {
    if (text.empty()) return Choice{};
    return Invalid(state.phase == Phase::kOver ? "the battle is over"
                                               : "this side has to wait",
                   ", so it cannot choose ", Quote(text));
  }
  if (text.empty()) return Invalid("a choice is needed");
  if (state.phase == Phase::kTeamPreview)
    return ParseTeam(rules.dex(), state, side, text);

  const std::vector<std::string_view> parts = absl::StrSplit(text, ',');
  const int given = static_cast<int>(parts.size());
  SmallList<int, kMaxSlots> slots;
  for (int slot = 0; slot < state.slots(); ++slot) {
    if (given >= state.slots() || !CanOnlyPass(rules, state, side, slot))
      slots.push_back(slot);
  }
  if (slots.empty()) slots.push_back(0);
  if (given != slots.size()) {
    return Invalid("expected ",
                   slots.size() == 1 ? "one action"
                                     : "two actions with a comma between them",
                   ", not ", Quote(text));
  }
  Choice choice;
  for (int i = 0; i < given; ++i) {
    POKEROUND_ASSIGN_OR_RETURN(
        choice.slots[slots[i]],
        ParseOption(rules.dex(), state, state.sides[side], slots[i],
                    Trim(parts[i])));
  }
  return choice;
}

absl::StatusOr<Choices> ParseChoices(const Rules& rules, const State& state,
                                     std::string_view p1, std::string_view p2) {
  Choices choices;
  for (int side = 0; side < 2; ++side) {
    const absl::StatusOr<Choice> choice =
        ParseChoice(rules, state, side, side == 0 ? p1 : p2);
    if (!choice.ok()) return Located(side == 0 ? "p1" : "p2", choice.status());
    choices[side] = *choice;
  }
  return choices;
}

}  // namespace pokeround
