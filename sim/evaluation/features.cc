#include "sim/evaluation/features.h"

#include <algorithm>
#include <bit>

namespace pokeround::internal {
namespace {

void ReadStatus(const Pokemon& mon, MonFeatures& out) {
  out.burned = Flagged(mon.status == Status::kBurn);
  out.paralyzed = Flagged(mon.status == Status::kParalysis);
  out.poisoned = Flagged(mon.poisoned());
  out.frozen = Flagged(mon.status == Status::kFreeze);
  if (mon.status == Status::kToxic) {
    out.badly_poisoned = kWhole;
    out.toxic_count = Share(mon.status_count, 8);
  } else if (mon.status == Status::kSleep) {
    out.asleep = kWhole;
    out.sleep_left = Share(mon.status_count, 4);
  }
}

void ReadMoves(const Dex& dex, const Pokemon& mon, MonFeatures& out,
               MonEffects& effects) {
  for (int i = 0; i < kMaxMoves; ++i) {
    const MoveSlot& slot = mon.moves[i];
    if (slot.id == Move::kNone) continue;
    out.low_pp |= Flagged(slot.pp <= 2);
    if (slot.pp == 0) continue;
    effects[2 + i] = Effect(slot.id).index();
    const MoveData& move = dex[slot.id];
    const bool on_itself = move.target == MoveTarget::kSelf;
    out.can_heal |= Flagged(on_itself && move.Has(kHeals));
    out.can_boost |= Flagged(on_itself && move.boosts.any());
    out.can_pivot |= Flagged(move.Has(kSwitchesUser));
    out.can_protect |= Flagged(move.Has(kStalls));
    out.can_inflict |= Flagged(move.status != Status::kNone);
    out.can_flinch |= Flagged(NeedsFirstTurn(slot.id));
  }
}

void ReadStages(const Boosts& boosts, MonFeatures& out) {
  out.atk_up = Share(boosts.atk, 4), out.atk_down = Share(-boosts.atk, 4);
  out.def_up = Share(boosts.def, 4), out.def_down = Share(-boosts.def, 4);
  out.spa_up = Share(boosts.spa, 4), out.spa_down = Share(-boosts.spa, 4);
  out.spd_up = Share(boosts.spd, 4), out.spd_down = Share(-boosts.spd, 4);
  out.spe_up = Share(boosts.spe, 4), out.spe_down = Share(-boosts.spe, 4);
  out.accuracy_down = Share(-boosts.accuracy, 4);
  out.evasion_up = Share(boosts.evasion, 4);
}

// Of a Pokémon's whole HP.
float HazardDamage(const Court& court, const Profile& profile) {
  constexpr float kBySpikes[] = {0, 1.0F / 8, 1.0F / 6, 1.0F / 4};
  const float rocks = court.Has(SideCondition::kStealthRock)
                          ? static_cast<float>(profile.rock_weakness) / 64
                          : 0;
  return rocks + (profile.steps_on_hazards
                      ? kBySpikes[court[SideCondition::kSpikes] & 3]
                      : 0);
}

}  // namespace

const Features& FeatureReader::Read(const State& state) {
  state_ = &state;
  features_ = {};
  ReadField();
  for (int side = 0; side < 2; ++side) ReadSide(side);
  for (int side = 0; side < 2; ++side) {
    for (int position = 0; position < kMaxTeamSize; ++position)
      ReadMember(side, position);
  }
  ReadMatchups();
  return features_;
}

void FeatureReader::ReadMember(int n, int position) {
  const Side& side = state_->sides[n];
  const int index = kMaxTeamSize * n + position;
  Member& member = members_[index];
  member.hp = 0;
  if (position >= side.size || !side.at(position).has_hp()) return;
  const Pokemon& mon = side.at(position);
  member.fighter = Fighter(rules_.dex(), *state_, n, position);
  member.profile = duels_.Of(member.fighter);
  member.hp = mon.hp;
  member.max_hp = mon.max_hp;
  member.usable = (1 << kMaxMoves) - 1;

  MonFeatures& out = features_.mons[index];
  MonEffects& effects = features_.effects[index];
  effects[0] = Effect(member.fighter.facts.ability).index();
  effects[1] = Effect(mon.item).index();
  out.standing = kWhole;
  out.hp = Share(member.hp / member.max_hp);
  out.full_hp = Flagged(mon.full_hp());
  out.over_half = Flagged(!mon.HpAtMost(1, 2));
  out.low_hp = Flagged(mon.HpAtMost(1, 4));
  ReadStatus(mon, out);
  ReadMoves(rules_.dex(), mon, out, effects);
  out.terastallized = Flagged(mon.Is(Mark::kTerastallized));
  out.other_forme = Flagged(member.fighter.facts.species != mon.set_species);
  out.physical = Flagged(mon.stats[Stat::kAtk] > mon.stats[Stat::kSpa]);
  out.has_item = Flagged(mon.item != Item::kNone);
  const float hazards = HazardDamage(side.conditions, member.profile);
  out.hazard_damage = Share(2 * hazards);
  out.falls_to_hazards = Flagged(hazards * member.max_hp >= member.hp);
  out.steps_on_hazards = Flagged(member.profile.steps_on_hazards);

  const SideFeatures &own = features_.sides[n], &foe = features_.sides[1 - n];
  out.allies = own.standing;
  out.foes = foe.standing;
  out.trick_room = features_.field.trick_room_turns;
  out.can_terastallize = own.can_terastallize;
  out.tailwind = own.tailwind;
  out.foe_tailwind = foe.tailwind;
  out.screens = std::max({own.reflect, own.light_screen, own.aurora_veil});
  if (position < side.slots)
    return ReadActive(side.active[position], member, index);
  member.hp = std::max(1.0F, member.hp - hazards * member.max_hp);
}

void FeatureReader::ReadActive(const Battler& mon, Member& member, int index) {
  using enum Volatile;
  MonFeatures& out = features_.mons[index];
  const Volatiles& volatiles = mon.volatiles;
  out.active = kWhole;
  ReadStages(mon.boosts, out);
  // In mid-turn the engine has yet to work out what a Choice item bars.
  const Move lock = mon.locked_move != Move::kNone ? mon.locked_move
                    : mon.Has(kChoiceLock) && !mon.dynamaxed()
                        ? volatiles.move(kChoiceLock)
                        : Move::kNone;
  if (mon.Knows(lock)) member.usable = 1 << mon.SlotOf(lock);
  if (!mon.dynamaxed()) member.usable &= ~mon.disabled_slots;
  if (mon.Has(kMustRecharge)) member.usable = 0;
  out.moves_barred =
      Share(kMaxMoves - std::popcount(static_cast<unsigned>(member.usable)),
            kMaxMoves);
  if (mon.dynamaxed())
    out.dynamax_left = Share(kDynamaxTurns - volatiles.count(kDynamax), 8);
  out.trapped = Flagged(mon.Is(Flag::kTrapped));
  out.leaving = Flagged(mon.exit != Exit::kNone);
  out.yet_to_move =
      Flagged(state_->queue.Find(ActionKind::kMove, mon.seat) != nullptr);
  out.fresh = Flagged(mon.moves_tried == 0);
  out.can_flinch &= out.fresh;
  out.substitute = Flagged(mon.Has(kSubstitute));
  out.just_protected = Flagged(mon.Has(kStall));
  if (mon.Has(kPerishSong))
    out.perish = Share(5 - volatiles.turns(kPerishSong), 4);
  MonEffects& effects = features_.effects[index];
  size_t place = 2 + kMaxMoves;
  volatiles.set().ForEach([&](Volatile id) {
    if (place < effects.size() && id != kChoiceLock && id != kStall &&
        id != kSubstitute) {
      effects[place++] = Effect(id).index();
    }
  });
}

void FeatureReader::ReadSide(int n) {
  using enum SideCondition;
  const Side& side = state_->sides[n];
  const Court& court = side.conditions;
  SideFeatures& out = features_.sides[n];
  out.standing = Share(side.standing, kMaxTeamSize);
  out.last_one = Flagged(side.standing == 1);
  out.last_two = Flagged(side.standing <= 2);
  float hp = 0;
  for (int i = 0; i < side.size; ++i)
    hp += static_cast<float>(side.at(i).hp) /
          static_cast<float>(side.at(i).max_hp);
  out.hp = Share(hp / kMaxTeamSize);
  const Settings& settings = rules_.settings();
  out.can_terastallize =
      Flagged(settings.terastal && !side.Is(SideFlag::kUsedTera));
  out.can_dynamax =
      Flagged(settings.dynamax && !side.Is(SideFlag::kUsedDynamax));
  out.used_mega = Flagged(side.Is(SideFlag::kUsedMega));
  out.used_z_move = Flagged(side.Is(SideFlag::kUsedZMove));
  out.stealth_rock =
      Flagged(court.Has(kStealthRock) || court.Has(kGMaxSteelsurge));
  out.spikes = Share(court[kSpikes], 3);
  out.toxic_spikes = Share(court[kToxicSpikes], 2);
  out.sticky_web = Flagged(court.Has(kStickyWeb));
  out.reflect = Share(court[kReflect], 7);
  out.light_screen = Share(court[kLightScreen], 7);
  out.aurora_veil = Share(court[kAuroraVeil], 7);
  out.tailwind = Share(court[kTailwind], 3);
  out.safeguard = Share(court[kSafeguard], 5);
  out.scourge = Share(court[kGMaxCannonade] + court[kGMaxVineLash] +
                          court[kGMaxVolcalith] + court[kGMaxWildfire],
                      4);
  for (int i = 0; i < side.slots; ++i) {
    const auto& waiting = side.slot[i].conditions;
    out.wish |= Flagged(waiting.Has(SlotCondition::kWish));
    out.future_move |= Flagged(waiting.Has(SlotCondition::kFutureMove));
    out.healing_wish |= Flagged(waiting.Has(SlotCondition::kHealingWish) ||
                                waiting.Has(SlotCondition::kLunarDance));
    out.revival |= Flagged(waiting.Has(SlotCondition::kRevivalBlessing));
    out.replacing |= Flagged(side.active[i].exit != Exit::kNone);
    out.yet_to_move |=
        Flagged(state_->queue.Find(ActionKind::kMove, 2 * n + i) != nullptr);
  }
}

void FeatureReader::ReadField() {
  using enum Weather;
  const Field& field = state_->field;
  FieldFeatures& out = features_.field;
  out.sun = Flagged(field.weather == kSun || field.weather == kHarshSun);
  out.rain = Flagged(field.weather == kRain || field.weather == kHeavyRain);
  out.sand = Flagged(field.weather == kSand);
  out.snow = Flagged(field.weather == kSnow || field.weather == kHail);
  out.weather_turns = Share(field.weather_turns, 7);
  out.electric = Flagged(field.terrain == Terrain::kElectric);
  out.grassy = Flagged(field.terrain == Terrain::kGrassy);
  out.misty = Flagged(field.terrain == Terrain::kMisty);
  out.psychic = Flagged(field.terrain == Terrain::kPsychic);
  out.terrain_turns = Share(field.terrain_turns, 7);
  out.trick_room = Flagged(field.conditions.Has(FieldCondition::kTrickRoom));
  out.trick_room_turns = Share(field.conditions[FieldCondition::kTrickRoom], 4);
  out.gravity = Share(field.conditions[FieldCondition::kGravity], 4);
  out.replacements = Flagged(state_->phase == Phase::kSwitches);
  out.mid_turn = Flagged(!state_->queue.empty());
  out.late = Share(state_->turn - kTurnLimit + 100, 100);
}

}  // namespace pokeround::internal
