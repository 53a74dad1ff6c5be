// Follows one line of play, and notes what a verdict should name.

#ifndef POKEROUND_SIM_CALC_LINE_WATCHER_H_
#define POKEROUND_SIM_CALC_LINE_WATCHER_H_

#include <utility>
#include <vector>

#include "mechanics/rules/event.h"
#include "sim/calc/plain_luck.h"
#include "sim/dice.h"

namespace pokeround::calc::internal {

class LineWatcher final : public DiceOverride, public EventSink {
 public:
  LineWatcher(const Dex& dex, const Battler& target, bool highest)
      : dex_(dex), target_(target.id), seat_(target.seat), luck_(highest) {}

  int Decide(const Draw& draw) override {
    const int answer = luck_.Decide(draw);
    if (draw.seat != seat_ || draw.results.empty()) return answer;
    Land(0);
    rolled_ = draw.results[answer];
    return answer;
  }

  bool HearsAsides() const override { return false; }

  void OnEvent(const Event& event, const State& state) override {
    const bool hurt = event.kind == EventKind::kDamage;
    if (event.kind == EventKind::kEndOfTurn) Land(0);
    if (event.subject != target_) {
      if (hurt) hurt_another_ = event.cause;
      if (event.kind == EventKind::kFaint && felled_another_.none())
        felled_another_ = hurt_another_;
      return;
    }
    const bool by_hit = event.cause.Is(EffectKind::kMove) || event.cause.none();
    if (hurt && by_hit) {
      Land(event.value);
    } else if (hurt || event.kind == EventKind::kHeal) {
      if (!by_hit) causes_.push_back(event.cause);
    } else if (shield_.none() && MayShield(event.effect)) {
      shield_ = event.effect;
    }
    if (hurt) that_count_ = causes_.size();
  }

  // What changed the target's HP besides the hits on it, or cut a hit short.
  // Healing after the last damage decides nothing.
  std::vector<Effect> Causes() && {
    causes_.resize(that_count_);
    return std::move(causes_);
  }
  // What made the first other Pokémon faint, if damage did.
  Effect felled_another() const { return felled_another_; }

 private:
  // A berry that weakens a hit is already in its rolls.
  bool MayShield(Effect effect) const {
    return effect.Is(EffectKind::kAbility) ||
           effect.Is(EffectKind::kVolatile) ||
           (effect.Is(EffectKind::kItem) && !dex_[effect.as<Item>()].is_berry);
  }

  void Land(int damage) {
    if (damage < std::exchange(rolled_, 0) && !shield_.none()) {
      causes_.push_back(shield_);
      that_count_ = causes_.size();
    }
    shield_ = {};
  }

  const Dex& dex_;
  const MonId target_;
  const int seat_;
  PlainLuck luck_;
  int rolled_ = 0;  // At the target, and yet to land.
  Effect shield_;   // The first of its own effects to stir since that roll.
  Effect hurt_another_, felled_another_;
  std::vector<Effect> causes_;
  size_t that_count_ = 0;
};

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_LINE_WATCHER_H_
