#include "mechanics/rules/reactions.h"

#include "mechanics/rules/turn.h"

namespace pokeround {

void TakeDamage::Endure() {
  amount = turn.Hp(target) - 1;
  if (amount == 0) Settle();
}

bool TakeDamage::lethal_hit() const {
  return move != nullptr && turn.Lethal(target, amount);
}

int TakeDamage::loss() const {
  turn.NeedDamageTo(target);
  return turn.HpUpTo(target, amount);
}

}  // namespace pokeround
