// The stats, odds and damage of Gens 1 and 2, which count in bytes.

#include <algorithm>
#include <array>

#include "mechanics/damage/matchup.h"
#include "mechanics/damage/older.h"

namespace pokeround::internal {
namespace {

constexpr int kMaxByte = 255;

int Hundredths(int stage) { return AtStage(100, stage); }
int Staged(const Battler& mon, Stat stat) {
  return mon.stats[stat] * Hundredths(mon.boosts[stat]) / 100;
}

// The cuts that its status implies.
int UsualCuts(const Battler& mon, Stat stat) {
  return mon.status ==
         (stat == Stat::kSpe ? Status::kParalysis : Status::kBurn);
}

bool Screened(const Position& battle, const Battler& mon, Stat stat) {
  const Court& court = battle.side(mon).conditions;
  return (stat == Stat::kDef && court.Has(SideCondition::kReflect)) ||
         (stat == Stat::kSpd && court.Has(SideCondition::kLightScreen));
}

int WithGen2Item(const Battler& mon, Stat stat, int value) {
  using enum Species;
  switch (mon.item) {
    case Item::kThickClub:
      return value << (stat == Stat::kAtk && (mon.base_species == kCubone ||
                                              mon.base_species == kMarowak));
    case Item::kLightBall:
      return value << (stat == Stat::kSpa && mon.base_species == kPikachu);
    case Item::kMetalPowder:
      return (stat == Stat::kDef || stat == Stat::kSpd) &&
                     mon.base_species == kDitto
                 ? value * 3 / 2
                 : value;
    default:
      return value;
  }
}

// The number that the game gives to a Pokémon's last type, but at least 1.
int TypeNumber(const Battler& mon) {
  using enum Type;
  constexpr std::pair<Type, int> kNumbers[] = {
      {kFlying, 2}, {kPoison, 3},  {kGround, 4},    {kRock, 5},
      {kBug, 7},    {kGhost, 8},   {kSteel, 9},     {kFire, 20},
      {kWater, 21}, {kGrass, 22},  {kElectric, 23}, {kPsychic, 24},
      {kIce, 25},   {kDragon, 26}, {kDark, 27}};
  for (const auto& [type, number] : kNumbers) {
    if (type == mon.types[mon.types[1] != kNone]) return number;
  }
  return 1;
}

class Formula {
 public:
  Formula(const Position& battle, const Battler& user, const Battler& target,
          ActiveMove& move)
      : battle_(battle),
        user_(user),
        target_(target),
        move_(move),
        record_(move.on(target)),
        attack_stat_(move.physical() ? Stat::kAtk : Stat::kSpa),
        defense_stat_(move.physical() ? Stat::kDef : Stat::kSpd),
        level_(user.level()) {}

  Hit RunGen1(int power) {
    battle_.Note(Step::kStartingPower, kOne, move_.power, power);
    battle_.Note(Step::kPower, kOne, power, power);
    if (record_.critical) {
      attack_ = OwnStat(user_, attack_stat_);
      defense_ = OwnStat(target_, defense_stat_);
      level_ *= 2;
    } else {
      attack_ = Gen1Stat(user_, attack_stat_);
      defense_ = Gen1Stat(target_, defense_stat_)
                 << (screened_ = Screened(battle_, target_, defense_stat_));
    }
    TakeBaseDamage(power);
    AddTwoAndSameType(/*least=*/0);
    int doublings = 0;
    for (const Type type : target_.types) {
      const int value = ChartValue(battle_.dex(), move_.type, type);
      ApplyType(value);
      doublings += value;
    }
    return Finish(power, doublings, Hit::Ending::kGameBoyRoll);
  }

  Hit RunGen2(int starting_power) {
    battle_.Note(Step::kStartingPower, kOne, move_.power, starting_power);
    Power query(battle_, user_, target_, move_);
    const int power =
        Modify(starting_power, battle_.Send(query, &user_, target_).chain);
    battle_.Note(Step::kPower, query.chain, starting_power, power);
    TakeGen2Stats();
    TakeBaseDamage(power);
    if (record_.critical) Become(Step::kCritical, kDouble, 2 * damage_);
    if (battle_.Hears(Hook::kBoostedDamage, user_, target_)) {
      BoostedDamage boost(battle_, user_, target_, move_);
      damage_ = Resolve(battle_.Send(boost, &user_, target_), Binary64(damage_))
                    .Floor();
    }
    AddTwoAndSameType(/*least=*/1);
    const int doublings =
        TypeEffectiveness(battle_, user_, target_, move_).effectiveness;
    ApplyType(doublings);
    if (damage_ == 0) Become(Step::kMinimum, kOne, 1);
    const bool steady = &user_ == &target_ || move_.id == Move::kFlail ||
                        move_.id == Move::kReversal;
    return Finish(power, doublings,
                  steady ? Hit::Ending::kNoRoll : Hit::Ending::kGameBoyRoll);
  }

 private:
  void Become(Step step, int modifier, int next) {
    battle_.Note(step, modifier, damage_, next);
    damage_ = next;
  }

  int OwnStat(const Battler& mon, Stat stat) const {
    return mon.transformed()
               ? RawStats(battle_.dex(), mon.base_species, mon.training)[stat]
               : mon.stats[stat];
  }

  void TakeGen2Stats() {
    const Dex& dex = battle_.dex();
    if (move_.id == Move::kBeatUp) {
      const Pokemon& member = BeatUpMember(battle_, user_, move_);
      level_ = member.level();
      attack_ = dex[member.species].base_stats[Stat::kAtk];
      defense_ = dex[target_.species].base_stats[Stat::kDef];
    } else if (move_.id == Move::kPresent) {
      // The game takes these from the wrong place.
      level_ = TypeNumber(target_);
      attack_ = 10;
      defense_ = TypeNumber(user_);
    } else if (record_.critical &&
               user_.boosts[attack_stat_] <= target_.boosts[defense_stat_]) {
      attack_ = WithGen2Item(user_, attack_stat_, user_.stats[attack_stat_]);
      defense_ =
          WithGen2Item(target_, defense_stat_, target_.stats[defense_stat_]);
    } else {
      attack_ = Gen2Stat(battle_, user_, attack_stat_);
      defense_ = Gen2Stat(battle_, target_, defense_stat_);
      screened_ = Screened(battle_, target_, defense_stat_);
    }
  }

  void Shrink(int& value, Stat stat, int next) const {
    battle_.Note(Step::kShrink, static_cast<int>(stat), value,
                 std::max(1, next));
    value = std::max(1, next);
  }

  void TakeBaseDamage(int power) {
    battle_.Note(Step::kAttack, kOne, user_.stats[attack_stat_], attack_);
    battle_.Note(Step::kDefense, kOne, target_.stats[defense_stat_], defense_);
    const bool halves_first = battle_.rules().settings().cartridge_order;
    if (move_.Has(kFaintsUser) && halves_first) {
      defense_ = Exploded(battle_, move_, defense_ >> screened_);
      if (screened_)
        battle_.Note(Step::kDefense, kDouble, defense_, 2 * defense_);
      defense_ <<= screened_;
    }
    if (std::max(attack_, defense_) > kMaxByte) {
      Shrink(attack_, attack_stat_, attack_ / 4 & kMaxByte);
      Shrink(defense_, defense_stat_, defense_ / 4 & kMaxByte);
    }
    if (!halves_first) defense_ = Exploded(battle_, move_, defense_);
    damage_ = (2 * level_ / 5 + 2) * power * attack_ / defense_ / 50;
    NoteBaseDamage(battle_, level_, damage_);
  }

  void AddTwoAndSameType(int least) {
    constexpr int kMost = kGameBoyMaxStat - 2;
    if (damage_ < least) Become(Step::kMinimum, kOne, least);
    if (damage_ > kMost) Become(Step::kCap, kOne, kMost);
    Become(Step::kPlusTwo, kOne, damage_ + 2);
    if (battle_.Hears(Hook::kWeatherDamage, user_, target_)) {
      WeatherDamage weather(battle_, user_, target_, move_);
      if (battle_.Send(weather, &user_, target_).chain != kOne)
        Become(Step::kWeather, weather.chain, Modify(damage_, weather.chain));
    }
    if (move_.type != Type::kTypeless && battle_.HasType(user_, move_.type))
      Become(Step::kSameType, kHalfMore, damage_ * 3 / 2);
  }

  void ApplyType(int doublings) {
    if (doublings == 0) return;
    Become(Step::kType, doublings,
           doublings > 0 ? damage_ << doublings : damage_ >> -doublings);
  }

  Hit Finish(int power, int doublings, Hit::Ending ending) {
    record_.effectiveness = static_cast<int8_t>(doublings);
    return {.before_roll = damage_,
            .power = power,
            .effectiveness = doublings,
            .ending = damage_ > 1 ? ending : Hit::Ending::kNoRoll};
  }

  const Position& battle_;
  const Battler& user_;
  const Battler& target_;
  const ActiveMove& move_;
  HitRecord& record_;
  const Stat attack_stat_, defense_stat_;
  int level_, attack_ = 0, defense_ = 0, damage_ = 0;
  bool screened_ = false;  // So `defense_` is doubled.
};

Binary64 Gen2StageFactor(int stage) {
  constexpr std::array kHundredths = {33,  36,  43,  50,  60,  75, 100,
                                      133, 166, 200, 233, 266, 300};
  return {kHundredths[stage + 6], 100};
}

}  // namespace

int Gen1Cuts(const Battler& mon, Stat stat) {
  if (stat != Stat::kSpe && stat != Stat::kAtk) return 0;
  return std::max(
      0, UsualCuts(mon, stat) + (stat == Stat::kSpe ? mon.counts.speed_cuts
                                                    : mon.counts.attack_cuts));
}

void SetGen1Cuts(Battler& mon, Stat stat, int cuts) {
  constexpr int kEnoughForAnyStat = 12;
  if (stat != Stat::kSpe && stat != Stat::kAtk) return;
  (stat == Stat::kSpe ? mon.counts.speed_cuts : mon.counts.attack_cuts) =
      static_cast<int8_t>(std::min(cuts, kEnoughForAnyStat) -
                          UsualCuts(mon, stat));
}

int Gen1Stat(const Battler& mon, Stat stat) {
  int value = Staged(mon, stat);
  if ((mon.counts.uncapped >> static_cast<int>(stat) & 1) == 0)
    value = std::min(value, kGameBoyMaxStat);
  const int halvings = Gen1Cuts(mon, stat) * (stat == Stat::kSpe ? 2 : 1);
  return std::max(1, value >> std::min(halvings, 30));
}

int Gen2Stat(const Position& battle, const Battler& mon, Stat stat,
             bool burnable) {
  int value = Staged(mon, stat);
  if (stat == Stat::kSpe && mon.status == Status::kParalysis) value /= 4;
  if (stat == Stat::kAtk && mon.status == Status::kBurn && burnable) value /= 2;
  return WithGen2Item(mon, stat,
                      std::clamp(value, 1, kGameBoyMaxStat)
                          << Screened(battle, mon, stat));
}

int GameBoyCriticalChance(const Position& battle, const Battler& user,
                          const Battler& target, const ActiveMove& move) {
  if (battle.generation() == 1) {
    if (move.Has(kAlwaysCritical)) return kMaxByte + 1;
    const int half = battle.dex()[user.set_species].base_stats[Stat::kSpe] / 2;
    // Focus Energy shifts the wrong way.
    const int chance = user.Has(Volatile::kFocusEnergy)
                           ? half / 2
                           : std::clamp(2 * half, 1, kMaxByte);
    return move.critical_stage == 0 ? chance / 2
                                    : std::clamp(4 * chance, 1, kMaxByte);
  }
  if (move.id == Move::kNone || move.id == Move::kFlail ||
      move.id == Move::kReversal) {
    return 0;
  }
  if (move.Has(kAlwaysCritical)) return kMaxByte + 1;
  constexpr std::array kChances = {17, 32, 64, 85, 128};
  CriticalStage query(battle, user, target, move);
  return kChances[std::min(4, battle.Send(query, &user, target).stage)];
}

int GameBoyAccuracy(const ActiveMove& move) {
  constexpr int kOfNoMove = 80;
  return move.id == Move::kNone ? kOfNoMove : move.accuracy * kMaxByte / 100;
}

int GameBoyHitChance(const Position& battle, const Battler& user,
                     const Battler& target, const ActiveMove& move,
                     int accuracy) {
  const int up = user.boosts.accuracy, down = -target.boosts.evasion;
  if (battle.generation() == 1) {
    return std::clamp(accuracy * Hundredths(up) / 100 * Hundredths(down) / 100,
                      1, kMaxByte);
  }
  if (move.Has(kOneHitKo))
    accuracy =
        std::min(kMaxByte, accuracy + 2 * (user.level() - target.level()));
  if (up != 0 || down != 0) {
    accuracy =
        (Binary64(accuracy) * Gen2StageFactor(up) * Gen2StageFactor(down))
            .Floor();
  }
  Accuracy query(battle, user, target, move);
  query.value = std::clamp(accuracy, 1, kMaxByte);
  battle.Send(query, &user, target);
  return query.value + (query.value == kMaxByte);
}

Hit PrepareGameBoyDamage(const Position& battle, const Battler& user,
                         const Battler& target, ActiveMove& move, int power) {
  Formula formula(battle, user, target, move);
  return battle.generation() == 1 ? formula.RunGen1(power)
                                  : formula.RunGen2(power);
}

int Gen1ConfusionDamage(const Battler& mon) {
  return static_cast<int>(BaseDamage(mon.level(), kConfusionPower,
                                     Gen1Stat(mon, Stat::kAtk),
                                     Gen1Stat(mon, Stat::kDef)));
}

}  // namespace pokeround::internal
