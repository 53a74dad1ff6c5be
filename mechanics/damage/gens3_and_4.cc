// The damage of Gens 3 and 4: burns, screens and weather come ahead of the + 2,
// and Gen 3 rolls last of all. Showdown chains modifiers as later games do; the
// cartridges apply them one by one, and round each down.

#include <algorithm>
#include <bit>
#include <type_traits>
#include <utility>

#include "mechanics/damage/matchup.h"
#include "mechanics/damage/older.h"

namespace pokeround::internal {
namespace {

// The modifiers of one query.
class Links final : public Trace {
 public:
  void Note(const TraceLine& line) override {
    if (line.step == Step::kLink && !list.full()) list.push_back(line);
  }
  SmallList<TraceLine, 8> list;
};

// The cartridges walk their own list of types, and round after each.
int PlaceInChart(Type type) {
  using enum Type;
  constexpr Type kOrder[] = {kNormal,  kFire,     kWater,  kElectric, kGrass,
                             kIce,     kFighting, kPoison, kGround,   kFlying,
                             kPsychic, kBug,      kRock,   kGhost,    kDragon,
                             kDark,    kSteel};
  return static_cast<int>(std::ranges::find(kOrder, type) - kOrder);
}

template <bool kCartridge>
class Formula {
 public:
  Formula(const Position& battle, const Battler& user, const Battler& target,
          ActiveMove& move)
      : battle_(battle),
        user_(user),
        target_(target),
        move_(move),
        record_(move.on(target)),
        gen3_(battle.generation() == 3) {}

  Hit Run(int starting_power) {
    Hit hit;
    battle_.Note(Step::kStartingPower, kOne, move_.power, starting_power);
    hit.power = std::max(
        1, Named(Step::kPower, Modified<Power>(Step::kPower, starting_power)));
    const int attack = FinalAttack(), defense = FinalDefense();
    damage_ = BaseDamage(user_.level(), hit.power, attack, defense) - 2;
    NoteBaseDamage(battle_, user_.level(), damage_);
    StepsAroundPlusTwo();
    const bool same_type =
        move_.type != Type::kTypeless && battle_.HasType(user_, move_.type);
    if (same_type) {
      hit.same_type =
          battle_.Has(user_, Trait::kStrongerSameType) ? kDouble : kHalfMore;
    }
    hit.effectiveness = record_.effectiveness = static_cast<int8_t>(
        TypeEffectiveness(battle_, user_, target_, move_).effectiveness);
    if (gen3_) {
      if (same_type) Apply(Step::kSameType, hit.same_type);
      if (HalvesAndThenDoubles()) Become(Step::kType, 0, damage_ & ~1);
      if (hit.effectiveness != 0) {
        Become(Step::kType, hit.effectiveness,
               hit.effectiveness > 0 ? damage_ << hit.effectiveness
                                     : damage_ >> -hit.effectiveness);
      }
    }
    FinalDamage last(battle_, user_, target_, move_);
    hit.final_chain = battle_.SendWith(move_.id, last, user_, target_).chain;
    hit.eats_berry = last.eats_berry;
    if (gen3_) {
      Apply(Step::kFinal, hit.final_chain);
      hit.ending = Hit::Ending::kRollAlone;
    } else if (kCartridge) {
      hit.ending = HalvesAndThenDoubles() ? Hit::Ending::kRoundedDownEven
                                          : Hit::Ending::kRoundedDown;
    }
    hit.before_roll = damage_;
    return hit;
  }

 private:
  // Sends a query, and gives what its modifiers make of `value`.
  template <typename E>
  int Modified(Step step, int value) {
    const auto send = [&](const Position& battle) {
      E query(battle, user_, target_, move_);
      query.value = value;
      if constexpr (std::is_same_v<E, Defense>) query.stat = DefenseStat();
      if constexpr (std::is_same_v<E, Power>) {
        battle.SendWith(move_.id, query, user_, target_);
      } else {
        battle.Send(query, &user_, target_);
      }
      value = query.value;
      return query.chain;
    };
    if constexpr (kCartridge) {
      Links links;
      Position watched(battle_, battle_.state());
      watched.SetMove(battle_.move(), battle_.mover());
      watched.set_trace(&links);
      send(watched);
      for (const TraceLine& link : links.list) {
        if (step == Step::kPower && PlaceInGen3(link.source) != step) {
          postponed_.push_back(link);
        } else {
          value = Scaled(value, link);
        }
      }
      return WithPostponed(step, value);
    }
    const int chain = send(battle_), result = Modify(value, chain);
    if (chain != kOne || step < Step::kBaseDamage)
      battle_.Note(step, chain, value, result);
    return result;
  }

  // Where its cartridge applies what Showdown puts on a move's power.
  Step PlaceInGen3(Effect source) const {
    if (!gen3_) return Step::kPower;
    if (source == Ability::kThickFat) return Step::kAttack;
    return source == Volatile::kCharge || source == Volatile::kHelpingHand
               ? Step::kCritical
               : Step::kPower;
  }
  int WithPostponed(Step step, int value) const {
    for (const TraceLine& link : postponed_) {
      if (PlaceInGen3(link.source) == step) value = Scaled(value, link);
    }
    return value;
  }
  int Scaled(int value, const TraceLine& link) const {
    const auto [num, den] = FractionBehind(link.modifier);
    if (Trace* trace = battle_.trace())
      trace->Note({link.step == Step::kLink ? Step::kPreScale : link.step,
                   link.source, num, value, value * num / den, den});
    return value * num / den;
  }
  // Ends the working of a number that has been scaled step by step.
  int Named(Step step, int value) const {
    if (kCartridge) battle_.Note(step, kOne, value, value);
    return value;
  }

  bool HalvesAndThenDoubles() const {
    if (!kCartridge) return false;
    auto types = battle_.TypesOf(target_).list;
    if (PlaceInChart(types[1]) < PlaceInChart(types[0]))
      std::swap(types[0], types[1]);
    const auto& matchups = battle_.dex().matchups[move_.type];
    return static_cast<int>(matchups[types[0]]) == -1 &&
           static_cast<int>(matchups[types[1]]) == 1;
  }

  Stat DefenseStat() const {
    return move_.physical() ? Stat::kDef : Stat::kSpd;
  }

  void Become(Step step, int modifier, int64_t next) {
    battle_.Note(step, modifier, damage_, next);
    damage_ = next;
  }
  void Apply(Step step, int modifier) {
    if (modifier == kOne) return;
    if (kCartridge) {
      damage_ = Scaled(static_cast<int>(damage_),
                       {.step = step, .modifier = modifier});
    } else {
      Become(step, modifier, Modify(damage_, modifier));
    }
  }
  template <typename E>
  void Apply(Step step) {
    damage_ = Modified<E>(step, static_cast<int>(damage_));
  }

  // `ignored` is the sign of the stages that a critical hit ignores.
  int Staged(const Battler& mon, const Battler& other, Stat stat, int ignored,
             int raw) const {
    int stage = FeltStage(battle_, mon, mon.boosts[stat]);
    if ((record_.critical && stage * ignored > 0) ||
        (&mon != &other && other.has_hp() &&
         battle_.Keeps(other, Trait::kIgnoresStages))) {
      stage = 0;
    }
    const int value = AtStage(raw, stage);
    battle_.Note(Step::kStage, stage, raw, value);
    return value;
  }

  int BaseStat(Step step, const Pokemon& mon, Stat stat) const {
    const int value = battle_.dex()[mon.set_species].base_stats[stat];
    battle_.Note(step, kOne, value, value);
    return value;
  }

  // Gen 3's cartridges apply stages last.
  bool StagesLast() const { return kCartridge && gen3_; }

  int FinalAttack() {
    if (move_.id == Move::kBeatUp) {
      return BaseStat(Step::kAttack, BeatUpMember(battle_, user_, move_),
                      Stat::kAtk);
    }
    const Stat stat = move_.physical() ? Stat::kAtk : Stat::kSpa;
    int attack = user_.stats[stat];
    if (!StagesLast()) attack = Staged(user_, target_, stat, -1, attack);
    attack = Modified<Attack>(Step::kAttack, attack);
    if (StagesLast()) attack = Staged(user_, target_, stat, -1, attack);
    return Named(Step::kAttack, attack);
  }

  // Beat Up leaves its user's foes with their base Defense for the whole turn.
  bool BeatenUp() const {
    if (move_.special() != gen3_) return false;
    const int first_foe = 2 * (1 - target_.side());
    for (const int seat : {first_foe, first_foe + 1}) {
      if (battle_.state().older.marks[seat].Has(SeatMark::kBeatUp) &&
          battle_.state().at(seat).has_hp()) {
        return true;
      }
    }
    return false;
  }

  int FinalDefense() {
    if (BeatenUp())
      return Exploded(battle_, move_,
                      BaseStat(Step::kDefense, target_, Stat::kDef));
    const Stat stat = DefenseStat();
    const int raw = target_.stats[stat];
    if (StagesLast()) {
      const int defense =
          Exploded(battle_, move_, Modified<Defense>(Step::kDefense, raw));
      return Named(Step::kDefense,
                   std::max(1, Staged(target_, user_, stat, 1, defense)));
    }
    const int staged = Staged(target_, user_, stat, 1, raw);
    return Exploded(
        battle_, move_,
        Named(Step::kDefense, Modified<Defense>(Step::kDefense, staged)));
  }

  void StepsAroundPlusTwo() {
    if (user_.status == Status::kBurn && move_.physical() &&
        !battle_.Has(user_, Trait::kIgnoresBurn)) {
      Apply(Step::kBurn, kHalf);
    }
    Apply<ScreenedDamage>(Step::kScreens);
    if (move_.spread && !gen3_) Apply(Step::kSpread, kThreeQuarters);
    if (move_.spread && gen3_ && move_.target == MoveTarget::kAllAdjacentFoes)
      Apply(Step::kSpread, kHalf);
    Apply<WeatherDamage>(Step::kWeather);
    if (gen3_ && move_.physical() && damage_ == 0)
      Become(Step::kMinimum, kOne, 1);
    Become(Step::kPlusTwo, kOne, damage_ + 2);
    if (record_.critical) Apply(Step::kCritical, kDouble);
    if (kCartridge)
      damage_ = WithPostponed(Step::kCritical, static_cast<int>(damage_));
    if (!battle_.Hears(Hook::kBoostedDamage, user_, target_)) return;
    BoostedDamage query(battle_, user_, target_, move_);
    damage_ = Resolve(battle_.Send(query, &user_, target_),
                      Binary64(static_cast<int>(damage_)))
                  .Floor();
  }

  const Position& battle_;
  const Battler& user_;
  const Battler& target_;
  const ActiveMove& move_;
  HitRecord& record_;
  const bool gen3_;
  int64_t damage_ = 0;
  SmallList<TraceLine, 8> postponed_;
};

}  // namespace

int FeltStage(const Position& battle, const Battler& mon, int stage) {
  return stage != 0 && battle.Keeps(mon, Trait::kFeelsStagesTwice)
             ? std::clamp(2 * stage, -6, 6)
             : stage;
}

const Pokemon& BeatUpMember(const Position& battle, const Battler& user,
                            const ActiveMove& move) {
  unsigned rest = move.memory;
  for (int hit = 1; hit < move.hit; ++hit) rest &= rest - 1;
  return rest != 0 ? battle.side(user).at(std::countr_zero(rest)) : user;
}

Hit PrepareGen3Or4Damage(const Position& battle, const Battler& user,
                         const Battler& target, ActiveMove& move, int power) {
  return battle.rules().settings().cartridge_order
             ? Formula<true>(battle, user, target, move).Run(power)
             : Formula<false>(battle, user, target, move).Run(power);
}

}  // namespace pokeround::internal
