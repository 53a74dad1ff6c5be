// What each Pokémon's HP can be, in the course of one play.

#ifndef POKEROUND_SIM_OUTCOMES_HP_TRACKER_H_
#define POKEROUND_SIM_OUTCOMES_HP_TRACKER_H_

#include <array>
#include <span>

#include "mechanics/rules/uncertain_hp.h"
#include "sim/outcomes/distributions.h"
#include "sim/outcomes/term_table.h"

namespace pokeround::internal {

class HpTracker final : public UncertainHp {
 public:
  // Takes each of some cases in turn, one a play.
  class Forks {
   public:
    virtual ~Forks() = default;
    // Never one whose chance is 0.
    virtual int Fork(std::span<const double> chances) = 0;
  };

  // All must outlive it.
  HpTracker(MonSet covered, bool folds_critical_hits,
            Distributions& distributions, State& state, Forks& forks)
      : distributions_(distributions), state_(state), forks_(forks) {
    covered_ = covered;
    folds_critical_hits_ = folds_critical_hits;
  }

  MonSet covered() const { return covered_; }
  // Those that should not have been covered.
  MonSet needed() const { return needed_; }
  // 0 for those whose HP is certain.
  Factors& factors() { return factors_; }

  bool AtMost(const Pokemon& mon, int limit) override;
  int UpTo(const Pokemon& mon, int most) override;
  int Highest(const Pokemon& mon) const override {
    return distributions_.Highest(HpOf(mon));
  }
  void NeedDamage(const Pokemon& mon) override { needed_.Add(mon.id); }
  void Expect(const Pokemon& mon, const Hit& hit, const Hit& critical,
              int odds) override;
  bool Lethal(const Pokemon& mon, int amount) override;
  void Lose(const Pokemon& mon, int amount) override;
  int LoseAndShare(const Pokemon& mon, int amount, Fraction share) override;
  void Gain(const Pokemon& mon, int amount) override {
    Set(mon, distributions_.Heal(HpOf(mon), amount, mon.max_hp));
  }
  void Settle(const Pokemon& mon) override { factors_[IndexOf(mon.id)] = 0; }

 private:
  using Id = Distributions::Id;

  Id HpOf(const Pokemon& mon) const {
    const Id factor = factors_[IndexOf(mon.id)];
    return factor != 0 ? factor : mon.hp;
  }
  Id DamageOf(const Pokemon& mon, int amount) const;
  void Set(const Pokemon& mon, Id hp);
  bool TakesLow(const Distributions::Cases& cases);

  Distributions& distributions_;
  State& state_;
  Forks& forks_;
  Factors factors_ = {};
  Factors expected_ = {};  // The damage that is on its way to each.
  MonSet needed_;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_OUTCOMES_HP_TRACKER_H_
