#include "sim/evaluation/duels.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "mechanics/damage/accuracy.h"
#include "mechanics/damage/damage.h"
#include "mechanics/damage/matchup.h"
#include "mechanics/damage/speed.h"
#include "mechanics/rules/gimmicks.h"
#include "sim/calc/rehearsal.h"
#include "sim/calc/scene.h"
#include "sim/engine/stepper.h"

namespace pokeround::internal {
namespace {

constexpr int kUser = 0, kTarget = 2;

// Those that bear on damage or Speed, and have no payload but a raised stat.
constexpr Volatile kVolatiles[] = {
    Volatile::kProtosynthesis, Volatile::kQuarkDrive, Volatile::kDynamax,
    Volatile::kFlashFire,      Volatile::kUnburden,   Volatile::kMagnetRise,
    Volatile::kCharge,         Volatile::kSmackDown};
constexpr int kDynamaxBit = 1 << 2;
constexpr SideCondition kSideConditions[] = {
    SideCondition::kReflect, SideCondition::kLightScreen,
    SideCondition::kAuroraVeil, SideCondition::kTailwind};
constexpr FieldCondition kFieldConditions[] = {
    FieldCondition::kTrickRoom, FieldCondition::kGravity,
    FieldCondition::kMagicRoom, FieldCondition::kWonderRoom};

template <typename Holder, typename Id, size_t kCount>
uint8_t BitsOf(const Holder& holder, const Id (&ids)[kCount]) {
  uint8_t bits = 0;
  for (size_t i = 0; i < kCount; ++i) bits |= holder.Has(ids[i]) << i;
  return bits;
}

template <typename Id, size_t kCount, typename Visit>
void ForEachBit(uint8_t bits, const Id (&ids)[kCount], Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(ids[std::countr_zero(bits)]);
}

// Telling all HP apart would make most questions new ones.
bool DependsOnHp(const Pokemon& mon) {
  using enum Move;
  constexpr Ability kAbilities[] = {Ability::kMultiscale, Ability::kDefeatist,
                                    Ability::kShadowShield,
                                    Ability::kTeraShell};
  constexpr Move kMoves[] = {kEruption, kWaterSpout, kDragonEnergy,
                             kFinalGambit, kReversal};
  bool depends = std::ranges::count(kAbilities, mon.ability) != 0;
  for (const MoveSlot& slot : mon.moves)
    depends |= std::ranges::count(kMoves, slot.id) != 0;
  return depends;
}

void TakeMegaForme(const Dex& dex, const Pokemon& mon, Fighter::Facts& facts) {
  Battler seated;
  Seat(dex, mon, 0, seated);
  const Species mega = MegaFormeOf(dex, seated);
  if (mega == Species::kNone) return;
  TakeShape(dex, mega, seated);
  facts.species = mega;
  facts.stats = seated.stats;
  facts.types = seated.types;
  facts.ability = dex[mega].abilities[0];
}

void Place(const Dex& dex, const Fighter::Facts& facts, int seat,
           State& state) {
  Pokemon pokemon = {.species = facts.species,
                     .ability = facts.ability,
                     .item = facts.item,
                     .id = MakeMonId(seat >> 1, 0),
                     .status = facts.status,
                     .times_hit = facts.times_hit,
                     .stats = facts.stats,
                     .set_species = facts.species,
                     .set_ability = facts.ability,
                     .happiness = 255,
                     .tera_type = facts.tera,
                     .hidden_power_type = facts.hidden_power};
  pokemon.training.level = facts.level;
  pokemon.marks.Set(Mark::kTerastallized, facts.tera != Type::kNone);
  pokemon.max_hp = facts.stats[Stat::kHp];
  pokemon.hp = std::clamp(pokemon.max_hp * (2 * facts.hp_quarters + 1) / 8, 1,
                          int{pokemon.max_hp});
  for (int i = 0; i < kMaxMoves; ++i) pokemon.moves[i] = {facts.moves[i], 5, 5};
  Battler& mon = state.at(seat);
  Seat(dex, pokemon, seat, mon);
  mon.flags = {Flag::kOnField, Flag::kSettled};
  mon.ability_memory = facts.ability_memory;
  mon.boosts = facts.boosts;
  mon.types = facts.types;
  ForEachBit(facts.volatiles, kVolatiles, [&](Volatile id) {
    mon.volatiles.Add(id);
    if (id == Volatile::kProtosynthesis || id == Volatile::kQuarkDrive)
      mon.volatiles.count(id) = facts.raised_stat;
  });
  Side& side = state.sides[seat >> 1];
  side.total_fainted = facts.fallen;
  ForEachBit(facts.side_conditions, kSideConditions,
             [&](SideCondition id) { side.conditions.Add(id, 2); });
}

// In tenths.
int UsualHits(const Position& battle, const Battler& user,
              const ActiveMove& move) {
  if (!move.multi_hit()) return 10;
  if (move.min_hits == move.max_hits) {
    // Each hit of Triple Axel is stronger than the last.
    const bool grows = move.max_hits == 3 && move.Has(kAccuracyEachHit);
    return grows ? 55 : move.parental_bond ? 12 : 10 * move.max_hits;
  }
  return battle.Has(user, Trait::kHitsMoreOften) ? 45 : 31;
}

Blow Try(Stepper& stepper, Move id, bool z_power, bool& proportional) {
  Turn& turn = stepper.turn();
  Battler &user = turn.state().at(kUser), &target = turn.state().at(kTarget);
  ActiveMove move = calc::internal::ResolveUse(
      stepper, user, target,
      {.move = id,
       .z_move = z_power && ZMoveOf(turn.dex(), user, id) != Move::kNone});
  turn.SetMove(&move, &user);
  calc::internal::LineUp(user, target, move.priority, turn.state().queue);
  Blow blow = {.priority = move.priority};
  const bool waived =
      std::ranges::count(calc::internal::UnconditionalMoves(), id) != 0;
  if (!AimsAtFoes(move) || !stepper.Approach(user, target, move, !waived) ||
      (move.is_status() && ImmuneToStatus(turn, target, move.status))) {
    return blow;
  }
  blow.accuracy = move.accuracy == 0
                      ? 100
                      : std::clamp(HitChance(turn, user, target, move), 1, 100);
  if (move.is_status()) return blow;
  int damage = 0;
  if (const std::optional<int> direct =
          DirectDamage(turn, user, target, move)) {
    damage = std::max(0, *direct);
    proportional = damage == target.hp / 2 && !move.Has(kDealsLevel);
  } else if (const int power = StartingPowerOf(turn, user, target, move)) {
    move.on(target).critical = CriticalOdds(turn, user, target, move) == 1;
    const Hit hit = PrepareDamage(turn, user, target, move, power);
    damage = hit.Damage(hit.rolls() / 2);
  }
  blow.damage = std::min(damage * UsualHits(turn, user, move) / 10, 9999);
  return blow;
}

}  // namespace

bool AimsAtFoes(const MoveData& move) {
  using enum MoveTarget;
  constexpr MoveTarget kAtFoes[] = {
      kNormal,       kAny,      kAdjacentFoe,    kAllAdjacent,
      kRandomNormal, kScripted, kAllAdjacentFoes};
  return std::ranges::count(kAtFoes, move.target) != 0;
}

Fighter::Fighter(const Dex& dex, const State& state, int n, int position,
                 Gimmick gimmick) {
  const Side& side = state.sides[n];
  const Pokemon& mon = side.at(position);
  facts.stats = mon.stats;
  facts.species = mon.species;
  facts.ability = mon.ability;
  facts.item = mon.item;
  for (int i = 0; i < kMaxMoves; ++i) {
    const Move move = mon.moves[i].pp != 0 ? mon.moves[i].id : Move::kNone;
    facts.moves[i] = move;
    if (move == Move::kRageFist) facts.times_hit = mon.times_hit;
    if (move == Move::kLastRespects) facts.fallen = side.total_fainted;
  }
  facts.types = dex[mon.species].types;
  facts.tera = gimmick == Gimmick::kTera ? mon.tera_type : mon.tera();
  facts.hidden_power = mon.hidden_power_type;
  facts.status = mon.poisoned() ? Status::kPoison : mon.status;
  facts.level = mon.level();
  facts.hp_quarters = DependsOnHp(mon) ? 4 * mon.hp / mon.max_hp : 4;
  if (position < side.slots) {
    const Battler& active = side.active[position];
    facts.ability_memory = static_cast<uint16_t>(active.ability_memory);
    facts.boosts = active.boosts;
    facts.types = active.types;
    facts.volatiles = BitsOf(active, kVolatiles);
    facts.raised_stat = active.volatiles.count(Volatile::kProtosynthesis) |
                        active.volatiles.count(Volatile::kQuarkDrive);
  }
  if (gimmick == Gimmick::kDynamax) facts.volatiles |= kDynamaxBit;
  facts.z_power = gimmick == Gimmick::kZMove;
  if (dex[mon.item].megas[0].from != Species::kNone &&
      !side.Is(SideFlag::kUsedMega)) {
    TakeMegaForme(dex, mon, facts);
  }
  facts.side_conditions = BitsOf(side.conditions, kSideConditions);
  facts.field_conditions = BitsOf(state.field.conditions, kFieldConditions);
  facts.weather = state.field.weather;
  facts.terrain = state.field.terrain;
  facts.slots = side.slots;

  static_assert(std::has_unique_object_representations_v<Facts>);
  for (const uint64_t word :
       std::bit_cast<std::array<uint64_t, sizeof(Facts) / 8>>(facts)) {
    key = (key ^ word) * 0xbf58476d1ce4e5b9;
    key ^= key >> 29;
  }
}

Duels::Duels(const Rules& rules)
    : rules_(rules), profiles_(1 << kProfileBits), duels_(1 << kDuelBits) {
  const Battler anyone =
      calc::MakeFighter(rules.dex(), {.species = Species::kChansey});
  for (int slots = 1; slots <= kMaxSlots; ++slots)
    scenes_[slots - 1] = calc::MakeScene(rules.dex(), slots, anyone, anyone);
}

State Duels::Stage(const Fighter& user, const Fighter& target) const {
  State state = scenes_[user.facts.slots - 1];
  Place(rules_.dex(), user.facts, kUser, state);
  Place(rules_.dex(), target.facts, kTarget, state);
  state.field.weather = user.facts.weather;
  state.field.terrain = user.facts.terrain;
  ForEachBit(user.facts.field_conditions, kFieldConditions,
             [&](FieldCondition id) { state.field.conditions.Add(id, 2); });
  return state;
}

Profile Duels::WorkOut(const Fighter& fighter) const {
  const State state = Stage(fighter, fighter);
  const Position battle(rules_, state);
  const Battler& mon = state.at(kUser);
  Profile profile = {fighter.key,
                     static_cast<int16_t>(TurnOrderKey(battle, mon))};
  if (battle.Has(mon, Trait::kHazardProof) ||
      battle.Has(mon, Ability::kMagicGuard)) {
    return profile;
  }
  int doublings = 3;
  for (const Type type : battle.TypesOf(mon).list)
    doublings += ChartValue(rules_.dex(), Type::kRock, type);
  profile.rock_weakness = 1 << doublings;
  profile.steps_on_hazards = battle.Grounded(mon);
  return profile;
}

Duel Duels::WorkOut(const Fighter& user, const Fighter& target) const {
  State scene = Stage(user, target);
  Dice dice;
  Stepper staged(rules_, scene, dice);
  calc::internal::ClearQueueAndSetSpeeds(staged.turn());
  Duel duel;
  for (int i = 0; i < kMaxMoves; ++i) {
    const Move id = user.facts.moves[i];
    const MoveData& move = rules_.dex()[id];
    duel.blows[i].priority = move.priority;
    if (id == Move::kNone || !AimsAtFoes(move)) continue;
    State copy = scene;
    Stepper stepper(staged.position(), copy, dice);
    bool proportional = false;
    const Blow blow = duel.blows[i] =
        Try(stepper, id, user.facts.z_power, proportional);
    duel.proportional |= proportional << i;
    if (proportional || NeedsFirstTurn(id)) continue;
    const bool costly = move.Has(kCharges | kFaintsUser | kFutureMove);
    const auto expected = static_cast<uint16_t>(blow.damage * blow.accuracy /
                                                (costly ? 200 : 100));
    duel.best = std::max(duel.best, expected);
    if (blow.priority > 0)
      duel.best_first = std::max(duel.best_first, expected);
  }
  return duel;
}

}  // namespace pokeround::internal
