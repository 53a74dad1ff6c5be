// Changes of ability, type and forme.

#include <algorithm>
#include <cstdint>

#include "mechanics/damage/older.h"
#include "mechanics/rules/gimmicks.h"
#include "mechanics/teams/team.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {

void Engine::MakeJunior(Battler& mon) {
  if (!doubles()) return;
  for (int seat = 0; seat < kSeats; ++seat) {
    Battler& other = *seats_[seat];
    if (other.seniority > mon.seniority) --other.seniority;
  }
  mon.seniority = kSeats - 1;
}

void Engine::ReplaceAbility(Battler& mon, Ability ability) {
  mon.ability = ability;
  mon.ability_memory = 0;
  mon.flags.Remove(Flag::kAbilityEnding);
  MakeJunior(mon);
  Refresh(mon);
  Report(EventKind::kAbility, &mon, ability);
}

void Engine::StartAbility(Battler& mon) {
  if (AbilityWorks(mon) && generation_ >= 4)
    Tell<Start>(mon.ability, mon, &mon);
}

void Engine::EndAbility(Battler& mon) { Tell<End>(mon.ability, mon); }

void Engine::SetAbilityEnding(Battler& mon, bool ending) {
  mon.flags.Set(Flag::kAbilityEnding, ending);
  Refresh(mon);
}

bool Engine::KeepsAbility(const Battler& mon) {
  return Has(mon, Trait::kFixesAbility) || ShieldsAbility(mon);
}

bool Engine::SetAbility(Battler& mon, Ability ability) {
  if (!mon.has_hp() || !mon.on_field() || dex_[ability].Has(kUnsuppressible) ||
      dex_[mon.ability].Has(kUnsuppressible) || KeepsAbility(mon)) {
    return false;
  }
  EndAbility(mon);
  ReplaceAbility(mon, ability);
  StartAbility(mon);
  return true;
}

bool Engine::SwapAbilities(Battler& user, Battler& target) {
  for (const Battler* mon : {&user, &target}) {
    if (!mon->on_field() || mon->dynamaxed() ||
        dex_[mon->ability].Has(kNoSkillSwap) || KeepsAbility(*mon)) {
      return false;
    }
  }
  const Ability given = user.ability, taken = target.ability;
  if (given == taken && generation_ <= 5) return false;
  EndAbility(user);
  EndAbility(target);
  ReplaceAbility(user, taken);
  ReplaceAbility(target, given);
  StartAbility(target);
  StartAbility(user);
  return true;
}

void Engine::BreakIllusion(Battler& mon) {
  if (mon.illusion == MonId::kNone || mon.Is(Flag::kBeingRecalled)) return;
  mon.illusion = MonId::kNone;
  Report(EventKind::kReveal, &mon);
}

bool Engine::SetTypes(Battler& mon, Type first, Type second) {
  const Species family = dex_[mon.species].base_species;
  const bool fixed = generation_ >= 5 ? family == Species::kArceus ||
                                            family == Species::kSilvally
                                      : Has(mon, Ability::kMultitype);
  if (first == Type::kStellar || fixed || mon.Is(Mark::kTerastallized)) {
    return false;
  }
  mon.types = {first, second};
  mon.added_type = Type::kNone;
  Report(EventKind::kTypes, &mon);
  return true;
}

void Engine::RecomputeMaxHp(Pokemon& mon) {
  const int base = RawStats(dex_, mon.species, mon.training)[Stat::kHp];
  if (base == mon.stats[Stat::kHp]) return;
  // Showdown doubles it in Dynamax, whatever the Dynamax Level.
  const int max_hp = mon.max_hp > mon.stats[Stat::kHp] ? 2 * base : base;
  if (mon.has_hp()) PutHp(mon, std::max(1, max_hp - (mon.max_hp - Hp(mon))));
  mon.stats[Stat::kHp] = base;
  mon.max_hp = max_hp;
}

void Engine::ChangeForme(Battler& mon, Species forme, FormeChange how) {
  TakeShape(dex_, forme, mon);
  due_ |= kAfterAnyChange;
  if (how != FormeChange::kUntilSwitch) {
    mon.base_species = forme;
    RecomputeMaxHp(mon);
  }
  Report(EventKind::kForme, &mon, forme, 0, nullptr,
         how != FormeChange::kUntilSwitch);
  if (how != FormeChange::kLasting) return;
  const Ability ability = dex_[forme].abilities[0];
  // Terastallizing spares an ability that cannot be suppressed, until it
  // leaves.
  if (mon.has_hp() &&
      !(mon.Is(Mark::kTerastallized) && acting_.Is(EffectKind::kSpecies) &&
        dex_[mon.ability].Has(kUnsuppressible))) {
    if (mon.illusion == MonId::kNone || acting_.Is(EffectKind::kSpecies))
      EndAbility(mon);
    ReplaceAbility(mon, ability);
    StartAbility(mon);
  }
  mon.base_ability = ability;
}

bool Engine::Transform(Battler& mon, Battler& model) {
  constexpr uint8_t kCopiedPp = 5;
  const Species family = dex_[model.species].base_species;
  const bool tera_forme =
      (family == Species::kOgerpon || family == Species::kTerapagos) &&
      (mon.Is(Mark::kTerastallized) || model.Is(Mark::kTerastallized));
  if (!model.on_field() || mon.illusion != MonId::kNone ||
      model.illusion != MonId::kNone ||
      (generation_ >= 5 &&
       (model.Has(Volatile::kSubstitute) || mon.transformed())) ||
      (generation_ >= 2 && model.transformed()) ||
      model.species == Species::kEternatusEternamax || tera_forme ||
      mon.tera() == Type::kStellar) {
    return false;
  }
  const bool again = mon.transformed();
  TakeShape(dex_, model.species, mon);
  mon.flags.Add(Flag::kTransformed);
  mon.weight = model.weight;
  mon.types = model.types;
  mon.added_type = model.added_type;
  const uint16_t hp = mon.stats[Stat::kHp];
  mon.stats = model.stats;
  mon.stats[Stat::kHp] = hp;
  mon.times_hit = model.times_hit;
  for (int i = 0; i < kMaxMoves; ++i) {
    if (mon.own_moves[i].id == Move::kNone && !again)
      mon.own_moves[i] = mon.moves[i];
    const uint8_t pp = std::min(kCopiedPp, dex_[model.moves[i].id].pp);
    mon.moves[i] = {model.moves[i].id, pp, pp};
  }
  mon.used_slots = 0;
  Refresh(mon);
  Report(EventKind::kTransform, &mon, {}, 0, &model);
  CopyBoosts(mon, model);
  if (mon.has_hp() && generation_ >= 3) {
    const bool is_new = mon.ability != model.ability || generation_ <= 4;
    EndAbility(mon);
    ReplaceAbility(mon, model.ability);
    if (is_new) StartAbility(mon);
  }
  if (generation_ <= 4) TakeOlderShape(mon, model);
  return true;
}

// What else Transform copied before Gen 5.
void Engine::TakeOlderShape(Battler& mon, const Battler& model) {
  for (MoveSlot& slot : mon.moves) slot.max_pp = MaxPp(dex_, slot.id);
  // What it has hit with is in another slot now, or in none.
  for (int seat = 0; seat < kSeats && generation_ >= 3; ++seat) {
    const Blows blows = state_.older.blows[seat];
    if (!blows.empty() && blows.latest_seat() == mon.seat &&
        blows.latest_slot() < kMaxMoves) {
      NoteBlow(mon, *seats_[seat], mon.own_moves[blows.latest_slot()].id);
    }
  }
  if (generation_ >= 2) {
    mon.model = model.id;
  } else {
    mon.counts.uncapped = model.counts.uncapped;
    for (const Stat stat : {Stat::kAtk, Stat::kSpe})
      SetGen1Cuts(mon, stat, Gen1Cuts(model, stat));
  }
  // Its own item decides the forme.
  const Species family = dex_[mon.species].base_species;
  if (family != Species::kGiratina && family != Species::kArceus) return;
  const Species fitting = dex_[mon.item].forced_forme;
  const Species forme = dex_[fitting].base_species == family ? fitting : family;
  if (forme != mon.species) ChangeForme(mon, forme);
}

void Engine::NoteEvolved(Battler& mon, bool tera) {
  Evolved event(*this, mon, &mon, acting_, tera);
  Send(SendTo(mon.species, event, mon), &mon, mon);
}

void Engine::MegaEvolve(Battler& mon) {
  const Species mega = MegaFormeOf(dex_, mon);
  const Species forme = mega != Species::kNone ? mega : UltraFormeOf(mon);
  if (forme == Species::kNone || !mon.on_field()) return;
  side(mon).flags.Add(mega != Species::kNone ? SideFlag::kUsedMega
                                             : SideFlag::kUsedUltraBurst);
  if (rules_.game() != Game::kChampions) mon.marks.Add(Mark::kRevertsOnFaint);
  mon.result_this_turn = Outcome::kDone;
  {
    const Acting acting(*this, mon.item);
    ChangeForme(mon, forme, FormeChange::kLasting);
  }
  NoteEvolved(mon, false);
}

void Engine::GoTera(Battler& mon) {
  if (!mon.on_field() || !Tell<Terastallize>(mon.species, mon)) return;
  Notify<Terastallize>(mon);
  side(mon).flags.Add(SideFlag::kUsedTera);
  mon.marks.Add(Mark::kTerastallized);
  mon.added_type = Type::kNone;
  Report(EventKind::kTerastallize, &mon, {}, 0, nullptr,
         static_cast<int>(mon.tera_type));
  NoteEvolved(mon, true);
}

}  // namespace pokeround::internal
