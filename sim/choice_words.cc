#include "sim/choice_words.h"

#include <cstdlib>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"

namespace pokeround {

std::string_view MoveInWords(const Battler& user, const Option& option) {
  if (user.Has(Volatile::kMustRecharge)) return "Recharge";
  if (user.locked_move != Move::kNone) return NameOf(user.locked_move);
  const MoveSlot& move = user.moves[option.index];
  const int barred =
      user.imprisoned_slots |
      (user.dynamaxed() ? user.max_disabled_slots : user.disabled_slots);
  const bool usable = move.pp > 0 && (option.gimmick != Gimmick::kNone ||
                                      (barred >> option.index & 1) == 0);
  return NameOf(usable ? move.id : Move::kStruggle);
}

std::string ChoiceInWords(const State& state, int n, const Choice& choice) {
  constexpr std::string_view kGimmicks[] = {
      "", " (Mega)", " (Ultra Burst)", " (Z-Move)", " (Dynamax)", " (Tera)"};
  const Side& side = state.sides[n];
  std::vector<std::string> parts(choice.team_size);
  for (int i = 0; i < choice.team_size; ++i)
    parts[i] = NameOf(side.at(choice.team[i]).species);
  for (int slot = 0; slot < side.slots; ++slot) {
    const Option& option = choice.slots[slot];
    if (option.kind == Option::Kind::kSwitch)
      parts.push_back(absl::StrCat(
          side.at(option.index).fainted() ? "Revive " : "Switch to ",
          NameOf(side.at(option.index).species)));
    if (option.kind != Option::Kind::kMove) continue;
    std::string& part =
        parts.emplace_back(MoveInWords(side.active[slot], option));
    if (option.target != 0) {
      const bool foe = option.target > 0;
      const Battler& target =
          state.sides[foe ? 1 - n : n].active[std::abs(option.target) - 1];
      absl::StrAppend(&part, foe ? " at " : " at its own ",
                      NameOf(target.species));
    }
    part += kGimmicks[static_cast<int>(option.gimmick)];
  }
  return absl::StrJoin(parts, ", ");
}

}  // namespace pokeround
