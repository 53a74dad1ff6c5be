#include "sim/bot/moments.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "sim/choice_words.h"
#include "util/status_macros.h"

namespace pokeround::internal {
namespace {

using follow::LoggedDecision;

// A row numbers moves and party members by its own guess at the sets, so they
// are matched by what they are.
bool Matches(const LoggedDecision& row, int slot, const Side& side,
             const Option& option, const Dex& dex) {
  if (row.actions[slot] == follow::kActionNotShown)
    return option.kind != Option::Kind::kSwitch;
  const Option shown = OptionOf(row.actions[slot]);
  if (shown.kind != option.kind || shown.gimmick != option.gimmick ||
      shown.target != option.target)
    return false;
  if (shown.kind == Option::Kind::kSwitch) {
    const auto species =
        static_cast<Species>(*row.observation.party[shown.index].species);
    return dex[species].base_species ==
           dex[side.at(option.index).species].base_species;
  }
  const Battler& user = side.active[slot];
  return shown.kind == Option::Kind::kPass || user.locked_move != Move::kNone ||
         static_cast<Move>(row.observation.party[slot].moves[shown.index]) ==
             user.moves[option.index].id;
}

std::string WordsShown(const State& world, const LoggedDecision& row,
                       Choice choice) {
  for (int slot = 0; slot < kMaxSlots; ++slot) {
    if (row.actions[slot] == follow::kActionNotShown) choice.slots[slot] = {};
  }
  const std::string words = ChoiceInWords(world, row.side, choice);
  if (IsWhole(row)) return words;
  return absl::StrCat(words, words.empty() ? "" : ", ", kNotShown);
}

}  // namespace

std::vector<Moment> MomentsOf(const std::vector<LoggedDecision>& rows,
                              const std::vector<size_t>& events) {
  std::vector<Moment> moments;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (*rows[i].observation.field.phase ==
        static_cast<int>(Phase::kTeamPreview))
      continue;
    if (moments.empty() || moments.back().event != events[i])
      moments.push_back({events[i]});
    moments.back().rows[rows[i].side] = &rows[i];
  }
  return moments;
}

bool IsWhole(const LoggedDecision& row) {
  return std::ranges::count(row.actions, follow::kActionNotShown) == 0;
}

std::optional<Choice> ChoiceShown(const Rules& rules, const State& world,
                                  const LoggedDecision& row,
                                  const std::vector<RatedChoice>& rated) {
  std::vector<Choice> candidates;
  for (const RatedChoice& known : rated) candidates.push_back(known.choice);
  OptionList seconds = OptionsFor(rules, world, row.side, 1);
  if (seconds.empty()) seconds.push_back({});
  for (const Option& first : OptionsFor(rules, world, row.side, 0)) {
    for (const Option& second : seconds)
      candidates.push_back({{first, second}});
  }
  for (const Choice& choice : candidates) {
    bool fits = OptionsFit(world, row.side, choice);
    for (int slot = 0; slot < world.slots(); ++slot)
      fits = fits && Matches(row, slot, world.sides[row.side],
                             choice.slots[slot], rules.dex());
    if (fits) return choice;
  }
  return std::nullopt;
}

absl::StatusOr<Played> PlayedAt(const Moment& moment, Solver& solver,
                                const Rules& rules, const State& world,
                                uint64_t seed) {
  const int first = MustChoose(world, 0) ? 0 : 1;
  Strategy rough;
  if (std::ranges::any_of(moment.rows, [](const LoggedDecision* row) {
        return row != nullptr && !IsWhole(*row);
      })) {
    POKEROUND_ASSIGN_OR_RETURN(
        rough, solver.Solve(world, first, {.playouts = 300, .seed = seed}));
  }
  Played played;
  for (int side = 0; side < 2; ++side) {
    if (!MustChoose(world, side)) continue;
    const LoggedDecision* row = moment.rows[side];
    const auto choice =
        row == nullptr
            ? std::nullopt
            : ChoiceShown(rules, world, *row,
                          side == first ? rough.choices : rough.answers);
    played.fits &= choice.has_value();
    played.choices[side] = choice.value_or(Choice());
    if (choice) played.words[side] = WordsShown(world, *row, *choice);
    if (played.words[side].empty()) played.words[side] = kNotShown;
  }
  return played;
}

}  // namespace pokeround::internal
