// Each game before Gen 7 is the next one with its differences on top.

#ifndef POKEROUND_MECHANICS_EFFECTS_OLDER_GAMES_H_
#define POKEROUND_MECHANICS_EFFECTS_OLDER_GAMES_H_

#include <initializer_list>
#include <span>
#include <utility>

#include "mechanics/damage/older.h"
#include "mechanics/effects/kit.h"
#include "mechanics/effects/shapes.h"

namespace pokeround::internal {

void DefineGen6(RulesBuilder& rules);
void DefineGen5(RulesBuilder& rules);
void DefineGen4Abilities(RulesBuilder& rules);
void DefineGen4Conditions(RulesBuilder& rules);
void DefineGen4Items(RulesBuilder& rules);
void DefineGen4Moves(RulesBuilder& rules);
void DefineGen3(RulesBuilder& rules);
void DefineGen2Conditions(RulesBuilder& rules);
void DefineGen2Items(RulesBuilder& rules);
void DefineGen2Moves(RulesBuilder& rules);
void DefineGen1Conditions(RulesBuilder& rules);
void DefineGen1Moves(RulesBuilder& rules);

inline auto& MarksOf(Turn& turn, const Battler& mon) {
  return turn.state().older.marks[mon.seat];
}

template <typename Rank>
void Reschedule(
    RulesBuilder& rules, std::initializer_list<Effect> effects, Rank rank) {
  for (const Effect effect : effects)
    rules.Reschedule(effect, static_cast<int>(rank));
}

inline void Forget(
    RulesBuilder& rules, std::initializer_list<Effect> effects, Hook hook) {
  for (const Effect effect : effects) rules.Remove(effect, hook);
}

// A timer that is drawn as its volatile starts.
inline Part LastsBetween(Volatile id, int least, int most) {
  return On([=](Start& e, Battler& self) {
    self.volatiles.turns(id) = least + e.turn.PickTurns(most - least + 1);
  });
}

// Sleep, for so many attempts to move.
inline Part FallsAsleep() {
  return On([](Start& e, Battler& self) {
    const auto [least, most] = SleepCountsIn(e.turn.generation());
    self.status_count = least + e.turn.Pick(most - least + 1);
    e.turn.Remove(self, Volatile::kNightmare);
  });
}

// Harm that fells an attacker does so ahead of its victim.
inline void HurtAtOnce(Turn& turn, Battler& mon, int amount, Battler* source) {
  if (turn.Hurt(mon, amount, source) != 0) turn.FaintFirst(mon);
}

// Before Gen 4 a move's type decides its category.
inline Category CategoryOfType(Type type) {
  using enum Type;
  return OneOf(type,
             {kDark, kDragon, kElectric, kFire, kGrass, kIce, kPsychic, kWater})
             ? Category::kSpecial
             : Category::kPhysical;
}

// An answer to contact that has taken some HP, `num` times in `den`.
template <typename Act>
Part AnswersHarm(int num, int den, Act act) {
  return On([num, den, act](DamagingHit& e) {
    if (e.harmed() && Touches(e) && e.turn.Chance(num, den)) act(e);
  });
}

// The abilities that answer contact with a condition, with their odds.
void DefineContactAnswers(RulesBuilder& rules, Fraction usual, Fraction spore);
// Their subject is the holder's last move, and their length is drawn.
void DefineDrawnEncore(RulesBuilder& rules, int least, int most);
void DefineDrawnDisable(RulesBuilder& rules, int least, int most);
// It uses the move that last hit its user, unless that is `barred`.
void DefineReturningMirrorMove(RulesBuilder& rules, bool (*barred)(Move));
// An item that strengthens one type, and that type.
std::span<const std::pair<Item, Type>> OlderTypeItems();

inline bool AtGen2Cap(const Position& battle, const Battler& mon, Stat stat) {
  return Gen2Stat(battle, mon, stat, /*burnable=*/false) == kGameBoyMaxStat;
}

// Gen 1.
void Stumble(Turn& turn, Battler& mon, int damage);
inline void Emerge(Turn& turn, Battler& mon) {
  turn.Erase(mon, Volatile::kDig);
  turn.Erase(mon, Volatile::kFly);
}

// Gens 1 and 2: Toxic's count, which can outlive it and swell other harm.
class ToxicCount {
 public:
  explicit ToxicCount(Battler& mon)
      : lingers_(mon.status != Status::kToxic),
        count_(lingers_ ? mon.counts.toxic : mon.status_count) {}
  explicit operator bool() const { return !lingers_ || count_ != 0; }
  int value() const { return count_ - lingers_; }
  void Raise() {
    constexpr int kBeyondAnyHp = 31;
    if (*this && value() < kBeyondAnyHp) ++count_;
  }

 private:
  bool lingers_;
  uint8_t& count_;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_EFFECTS_OLDER_GAMES_H_
