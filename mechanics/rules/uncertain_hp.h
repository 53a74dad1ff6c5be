// While odds are worked out, one play stands for many: a Pokémon's HP is a
// distribution, and the state holds one of its values. A question that those
// values answer differently is a draw. 0 is never one of several.

#ifndef POKEROUND_MECHANICS_RULES_UNCERTAIN_HP_H_
#define POKEROUND_MECHANICS_RULES_UNCERTAIN_HP_H_

#include "mechanics/state/enum_set.h"
#include "mechanics/state/pokemon.h"

namespace pokeround {

struct Hit;

namespace internal {

using MonSet = EnumSet<MonId, uint16_t>;

class UncertainHp {
 public:
  virtual ~UncertainHp() = default;

  // The others' HP is what the state says, and their hits are rolled.
  bool Covers(const Pokemon& mon) const { return covered_.Has(mon.id); }

  // The rest are for those that it covers.

  virtual bool AtMost(const Pokemon& mon, int limit) = 0;
  // The lesser of the two, as one number.
  virtual int UpTo(const Pokemon& mon, int most) = 0;
  virtual int Highest(const Pokemon& mon) const = 0;
  // A rule reads the damage that `mon` took. The odds start over without
  // covering it.
  virtual void NeedDamage(const Pokemon& mon) = 0;

  // A hit is on its way, with all its rolls, and is `critical` one time in
  // `odds` unless that is 0.
  virtual void Expect(const Pokemon& mon, const Hit& hit, const Hit& critical,
                      int odds) = 0;
  // The amount that stands for its damage. These two take it, or a real one.
  static constexpr int kExpected = 1 << 20;
  virtual bool Lethal(const Pokemon& mon, int amount) = 0;
  virtual void Lose(const Pokemon& mon, int amount) = 0;
  // Gives a number whose `share`, rounded half up, is that of what it has lost.
  virtual int LoseAndShare(const Pokemon& mon, int amount, Fraction share) = 0;

  virtual void Gain(const Pokemon& mon, int amount) = 0;
  // Its HP has been set to one number.
  virtual void Settle(const Pokemon& mon) = 0;

  // False if the odds of a critical hit are not to be folded into its damage.
  bool folds_critical_hits() const { return folds_critical_hits_; }

 protected:
  MonSet covered_;
  bool folds_critical_hits_ = true;
};

}  // namespace internal
}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_UNCERTAIN_HP_H_
