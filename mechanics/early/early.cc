#include "mechanics/early/early.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/early/blow.h"

namespace pokeround {
namespace {

using internal::Blow;

absl::Status Unsupported(const Position& battle, std::string_view name,
                         std::string_view advice = "") {
  return absl::UnimplementedError(absl::StrCat(
      name, " is not implemented for ", NameOf(battle.dex().game), advice));
}

// Refuses the conditions that would change a hit and that the formulas lack.
absl::Status CheckConditions(const Blow& blow) {
  using enum Volatile;
  const Position& battle = blow.battle;
  constexpr VolatileSet kMissing = {
      kBounce,  kDefenseCurl, kDig,     kDive,    kFly,       kFuryCutter,
      kMeFirst, kMinimize,    kProtect, kRollout, kSubstitute};
  std::string_view name;
  ((blow.user.volatiles.set() | blow.target.volatiles.set()) & kMissing)
      .ForEach([&](Volatile id) { name = NameOf(id); });
  for (const auto id : {FieldCondition::kMudSport, FieldCondition::kWaterSport})
    if (battle.Has(id)) name = NameOf(id);
  return name.empty() ? absl::OkStatus() : Unsupported(battle, name);
}

// From Gen 3 on the game walks its own list of types, and rounds after each.
int PlaceInChart(Type type) {
  using enum Type;
  constexpr Type kOrder[] = {kNormal,  kFire,     kWater,  kElectric, kGrass,
                             kIce,     kFighting, kPoison, kGround,   kFlying,
                             kPsychic, kBug,      kRock,   kGhost,    kDragon,
                             kDark,    kSteel};
  return static_cast<int>(std::ranges::find(kOrder, type) - kOrder);
}

bool PinnedDown(const Blow& blow) {
  return blow.battle.Has(FieldCondition::kGravity) ||
         blow.TargetHolds(Item::kIronBall) ||
         (blow.battle.generation() == 4 && blow.target.Has(Volatile::kIngrain));
}

bool LosesImmunity(const Blow& blow, Type defender) {
  if (blow.Is(Type::kGround)) return PinnedDown(blow);
  if (defender == Type::kDark) return blow.target.Has(Volatile::kMiracleEye);
  return defender == Type::kGhost && (blow.UserHas(Ability::kScrappy) ||
                                      blow.target.Has(Volatile::kForesight));
}

// Fills in the matchups. False if the target's types are immune.
bool MatchTypes(Blow& blow) {
  auto types = blow.battle.TypesOf(blow.target).list;
  if (blow.battle.generation() >= 3 &&
      PlaceInChart(types[1]) < PlaceInChart(types[0])) {
    std::swap(types[0], types[1]);
  }
  for (int i = 0; i < 2; ++i) {
    const Matchup matchup =
        blow.battle.dex().matchups[blow.move.type][types[i]];
    if (matchup != Matchup::kImmune) {
      blow.matchups[i] = static_cast<int>(matchup);
    } else if (!LosesImmunity(blow, types[i]) &&
               !blow.move.Has(kIgnoresImmunity)) {
      return false;
    }
  }
  return true;
}

Effect ImmunityOf(const Blow& blow, int effectiveness) {
  using enum Ability;
  constexpr std::pair<Ability, Type> kAbsorbers[] = {
      {kDrySkin, Type::kWater},
      {kFlashFire, Type::kFire},
      {kMotorDrive, Type::kElectric},
      {kVoltAbsorb, Type::kElectric},
      {kWaterAbsorb, Type::kWater}};
  for (const auto& [ability, type] : kAbsorbers) {
    if (blow.Is(type) && blow.TargetHas(ability)) return ability;
  }
  if (blow.Is(Type::kGround) && !PinnedDown(blow)) {
    if (blow.TargetHas(kLevitate)) return kLevitate;
    if (blow.target.Has(Volatile::kMagnetRise)) return Volatile::kMagnetRise;
  }
  if (blow.move.Has(kSound) && blow.TargetHas(kSoundproof)) return kSoundproof;
  if (blow.move.Has(kOneHitKo) && blow.TargetHas(kSturdy)) return kSturdy;
  if (blow.explodes() && blow.TargetHas(kDamp)) return kDamp;
  // Fire Fang slips past it, by a fault of Gen 4.
  if (blow.TargetHas(kWonderGuard) && effectiveness <= 0 &&
      !blow.Is(Type::kTypeless) && blow.move.id != Move::kFireFang) {
    return kWonderGuard;
  }
  return {};
}

std::optional<int> DirectDamageOf(const Blow& blow) {
  const ActiveMove& move = blow.move;
  if (move.Has(kOneHitKo)) return blow.target.max_hp;
  if (move.Has(kDealsLevel)) return blow.user.level();
  if (move.fixed_damage != 0) return move.fixed_damage;
  if (move.id == Move::kSuperFang) return std::max(1, blow.target.hp / 2);
  if (move.id == Move::kEndeavor)
    return std::max(0, blow.target.hp - blow.user.hp);
  // They fail without an item to use.
  if (blow.power == 0 &&
      (move.id == Move::kFling || move.id == Move::kNaturalGift)) {
    return 0;
  }
  return std::nullopt;
}

absl::Status CheckMove(const Blow& blow) {
  using enum Move;
  constexpr Move kMissing[] = {kBeatUp,     kBide,    kCounter, kMetalBurst,
                               kMirrorCoat, kPsywave, kSpitUp};
  const Move id = blow.move.id;
  if (std::ranges::count(kMissing, id) > 0)
    return Unsupported(blow.battle, NameOf(id));
  if (blow.power == 0)
    return Unsupported(blow.battle, NameOf(id), " unless its power is given");
  return absl::OkStatus();
}

bool CanBeCritical(const Blow& blow) {
  const Move id = blow.move.id;
  return !blow.TargetHas(Ability::kBattleArmor) &&
         !blow.TargetHas(Ability::kShellArmor) &&
         !blow.battle.side(blow.target)
              .conditions.Has(SideCondition::kLuckyChant) &&
         !(blow.battle.generation() == 2 &&
           (id == Move::kFlail || id == Move::kReversal));
}

}  // namespace

int EarlyHit::Damage(int roll, Trace* trace) const {
  if (immune) return 0;
  int damage = before_roll;
  const auto step = [&](const Factor& factor, int next) {
    if (trace != nullptr) {
      trace->Note(
          {factor.step, factor.source, factor.num, damage, next, factor.den});
    }
    damage = next;
  };
  const auto scale = [&](const Factor& factor) {
    step(factor, damage * factor.num / factor.den);
  };
  if (rolls > 1) scale({Step::kRoll, {}, top_roll - roll, top_roll});
  for (const Factor& factor : after_roll) scale(factor);
  if (damage == 0) step({Step::kMinimum}, 1);
  return damage;
}

absl::StatusOr<EarlyHit> PrepareEarlyDamage(const Position& battle,
                                            const Battler& user,
                                            const Battler& target,
                                            const ActiveMove& move, int power) {
  Blow blow = {battle, user, target, move, power != 0 ? power : move.power};
  if (move.id == Move::kTripleKick) blow.power *= move.hit;
  if (absl::Status status = CheckConditions(blow); !status.ok()) return status;

  EarlyHit hit;
  hit.immune = !MatchTypes(blow);
  if (hit.immune) return hit;
  hit.effectiveness = blow.matchups[0] + blow.matchups[1];
  hit.stopped_by = ImmunityOf(blow, hit.effectiveness);
  hit.immune = !hit.stopped_by.none();
  if (hit.immune) return hit;
  if (const std::optional<int> direct = DirectDamageOf(blow)) {
    hit.effectiveness = 0;
    hit.before_roll = *direct;
    hit.immune = *direct == 0;
    if (hit.immune) hit.stopped_by = move.id;
    return hit;
  }
  if (absl::Status status = CheckMove(blow); !status.ok()) return status;

  hit.critical = blow.critical =
      move.on(target).critical && CanBeCritical(blow);
  hit.power = blow.power;
  battle.Note(Step::kStartingPower, kOne, battle.dex()[move.id].power,
              blow.power);
  if (battle.generation() <= 2) {
    internal::GameBoyFormula(blow, hit);
  } else if (battle.generation() == 3) {
    internal::Gen3Formula(blow, hit);
  } else {
    internal::Gen4Formula(blow, hit);
  }
  return hit;
}

}  // namespace pokeround
