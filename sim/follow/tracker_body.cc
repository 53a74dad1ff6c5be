// A Pokémon's health, shape, types and stages.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "mechanics/rules/turn.h"
#include "sim/follow/tracker.h"

namespace pokeround::follow::internal {
namespace {

constexpr int kPixels = 48;  // Of the HP bar that logs once gave.

}  // namespace

HpRange Tracker::HpOf(const Pokemon& mon, const Health& health) const {
  if (record(mon.id).exact || health.hp == 0 || health.scale == mon.max_hp)
    return {health.hp, health.hp};
  const int most = mon.max_hp;
  HpRange range =
      health.scale == kPixels
          ? pokeround::internal::HpShownAs(health.hp, most,
                                           [&](int hp) {
                                             return std::max<int>(
                                                 hp != 0, kPixels * hp / most);
                                           })
          : pokeround::internal::HpOfPercent(rules_->game(), health.hp, most);
  if (health.colour != 0) {
    const int edge = 3 * health.hp < health.scale ? most / 5 : most / 2;
    if (health.colour == (edge == most / 5 ? 'y' : 'g')) {
      range.least = std::max(range.least, edge + 1);
    } else {
      range.most = std::min(range.most, edge);
    }
  }
  return range;
}

void Tracker::SetStatus(Pokemon& mon, Status status) {
  Record& known = record(mon);
  if (mon.status == status) return;
  if (Battler* seated = Seated(mon.id);
      generation() <= 2 && seated != nullptr && mon.status != Status::kNone)
    EndGameBoyStatus(*seated);
  mon.status = status;
  mon.status_count = known.attempts_asleep = 0;
  mon.marks.Remove(Mark::kSleptByFoe);
  known.rested = false;
}

void Tracker::SetHealth(Pokemon& mon, const Health& health) {
  Record& known = record(mon);
  known.health = health;
  SetStatus(mon, health.status);
  if (health.hp == 0) {
    mon.hp = known.hp_percent = 0;
    return;
  }
  const bool share =
      health.scale == 100 ||
      (health.scale == kPixels &&
       (mon.max_hp > kPixels + 16 || dex()[mon.species].fixed_max_hp != 0));
  known.exact = !share || (known.certainty == Certainty::kGiven &&
                           health.scale == mon.max_hp);
  if (known.exact) {
    const Battler* seated = Seated(mon.id);
    if (seated != nullptr && seated->dynamaxed()) {
      mon.stats[Stat::kHp] = std::clamp<int>(
          mon.stats[Stat::kHp], (health.scale + 1) / 2, health.scale);
    } else if (mon.stats[Stat::kHp] != health.scale) {
      Doubt(mon, Misfit::Kind::kMaxHp);
      mon.stats[Stat::kHp] = health.scale;
    }
    mon.max_hp = health.scale;
    mon.hp = health.hp;
  } else {
    const HpRange range = HpOf(mon);
    if (range.least > range.most) Doubt(mon, Misfit::Kind::kMaxHp);
    mon.hp = std::clamp<int>((range.least + range.most + 1) / 2, 1, mon.max_hp);
  }
  known.hp_percent = health.scale == 100
                         ? health.hp
                         : HpPercent(rules_->game(), mon.hp, mon.max_hp);
}

void Tracker::TellHealth(const Battler& mon) {
  told_.ShowHealth(mon.seat, record(mon).hp_percent, mon.status);
}

Objection Tracker::ChangeHealth(const PublicEvent& event, Pokemon& mon) {
  Side& side = state_.sides[mon.side()];
  if (event.from == Move::kRevivalBlessing) {
    if (!mon.fainted() || event.health.hp == 0)
      return {"that Pokémon has not fainted"};
    FinishMove();
    mon.marks.Remove(Mark::kFainted);
    ++side.standing;
    for (int i = 0; i < side.slots; ++i) {
      side.slot[i].conditions.Remove(SlotCondition::kRevivalBlessing);
      if (side.active[i].exit == Exit::kRevival)
        side.active[i].exit = Exit::kNone;
    }
  } else if (mon.fainted()) {
    return {event.health.hp != 0 ? "that Pokémon has fainted" : nullptr};
  }
  Battler* seated = Seated(mon.id);
  if (seated == nullptr && event.health.hp == 0)
    return {"that Pokémon is not on the field"};
  if (seated != nullptr && event.verb == Verb::kDamage && event.from.none())
    WeighBase(*seated, event.health);
  const int before = mon.hp;
  SetHealth(mon, event.health);
  if (event.from == Move::kRevivalBlessing)
    told_.Revive(mon.id, record(mon).hp_percent);
  if (seated == nullptr) return {};
  TellHealth(*seated);
  if (event.verb == Verb::kDamage) {
    if (generation() <= 4)
      NoteOlderDamage(event, *seated, std::max(0, before - mon.hp));
    if (event.from.none()) NoteHit(*seated, std::max(0, before - mon.hp));
    if (event.from == Volatile::kConfusion) Cant(event, *seated);
    if (!event.from.none() || mon.id != use_.user)
      seated->hp_when_hurt = mon.hp;
    if (mon.hp == 0) seated->exit = Exit::kNone;
    return {};
  }
  auto& waiting = slot(*seated).conditions;
  stint(*seated).regenerated |= event.from == Ability::kRegenerator;
  use_.had_effect |= event.from.none();
  if (event.Has(Tag::kZEffect) && !event.from.none())
    waiting.Remove(SlotCondition::kHealReplacement);
  if (event.from == Move::kHealingWish)
    waiting.Remove(SlotCondition::kHealingWish);
  if (event.from == Move::kLunarDance) {
    waiting.Remove(SlotCondition::kLunarDance);
    for (MoveSlot& move : mon.moves) move.pp = move.max_pp;
  }
  return {};
}

// One that outlasts a switch.
void Tracker::TakeForme(Battler& mon, Species forme) {
  if (Family(forme) != Family(mon.base_species)) return;
  if (forme == AsListed(mon.set_species)) forme = mon.set_species;
  Record& known = record(mon);
  const int hp_before =
      RawStats(dex(), mon.base_species, mon.training)[Stat::kHp];
  const int gained =
      RawStats(dex(), forme, mon.training)[Stat::kHp] - hp_before;
  const SpeciesData& data = dex()[forme];
  const bool same_ability =
      data.abilities == dex()[mon.base_species].abilities && !data.is_mega;
  if (!mon.transformed()) TakeShape(dex(), forme, mon);
  mon.base_species = known.forme = forme;
  if (gained != 0 && mon.stats[Stat::kHp] + gained > 0) {
    mon.stats[Stat::kHp] += gained;
    const int most = mon.stats[Stat::kHp] * (mon.dynamaxed() ? 2 : 1);
    if (mon.hp != 0) mon.hp = std::clamp(mon.hp + most - mon.max_hp, 1, most);
    mon.max_hp = most;
  }
  if (forme == mon.set_species) {
    mon.ability = mon.base_ability = mon.set_ability;
    known.new_ability = false;
    return;
  }
  if (same_ability) return;
  if (!(data.is_mega && rules_->game() == Game::kChampions) && mon.on_field())
    mon.marks.Add(Mark::kRevertsOnFaint);
  TakeAbility(mon, data.abilities[0]);
  mon.base_ability = mon.ability;
  stint(mon).ability_replaced = false;
  known.new_ability = true;
}

void Tracker::Transform(Battler& mon, const Battler& model) {
  // The log has it that nothing stood in the way.
  Rehearse([&](Turn& turn) {
    Battler& copy = turn.state().at(mon.seat);
    Battler& plain = turn.state().at(model.seat);
    copy.illusion = plain.illusion = MonId::kNone;
    plain.ability = copy.ability;  // What a new one does has its own lines.
    if (turn.Transform(copy, plain)) mon = copy;
  });
  SetAbility(mon, model.ability, /*shown=*/false);
  stint(mon).foreign_stats = true;
}

void Tracker::Terastallize(Battler& mon, Type type) {
  if (mon.tera_type != type) Doubt(mon, Misfit::Kind::kTeraType);
  mon.tera_type = record(mon).shown.tera_type = type;
  mon.marks.Add(Mark::kTerastallized);
  mon.added_type = Type::kNone;
  state_.sides[mon.side()].flags.Add(SideFlag::kUsedTera);
}

void Tracker::ChangeTypes(const PublicEvent& event, Battler& mon) {
  const Battler* model = Seated(event.of);
  use_.had_effect |= !event.from.Is(EffectKind::kAbility);
  if (event.verb == Verb::kTypeAdd) {
    mon.added_type = event.types[0];
  } else if (event.from == Move::kReflectType && model != nullptr) {
    const Types types = Position(*rules_, state_).TypesOf(*model);
    mon.types = {types.list[0], types.list[1]};
    if (mon.types[0] == Type::kTypeless) mon.types = {types.list[1]};
    if (mon.types[1] == Type::kTypeless) mon.types[1] = Type::kNone;
    if (mon.types[0] == Type::kNone) mon.types[0] = Type::kNormal;
    mon.added_type = model->added_type;
  } else if (!event.Has(Tag::kSilent) || event.types[0] == Type::kNone) {
    // A silent one repeats what is so, or gives the Tera type.
    mon.types =
        event.types[0] != Type::kNone ? event.types : dex()[mon.species].types;
    mon.added_type = Type::kNone;
  }
  if (event.from == Ability::kProtean || event.from == Ability::kLibero)
    mon.ability_memory = rules_->generation() >= 9;
}

void Tracker::ChangeStages(const PublicEvent& event, Battler& mon) {
  using enum Verb;
  Battler* other = Seated(event.other);
  if (other != nullptr && !other->on_field()) return;
  const bool by_move = event.from.kind() < EffectKind::kAbility;
  ForEachStage([&](Stat stat) {
    if (!event.stats.empty() && !event.stats.Has(stat)) return;
    const int before = mon.boosts[stat];
    int stage = before;
    if (event.verb == kBoost) stage += event.value;
    if (event.verb == kUnboost) stage -= event.value;
    if (event.verb == kSetBoost) stage = event.value;
    if (event.verb == kInvertBoost) stage = -stage;
    if (event.verb == kClearBoost) stage = 0;
    if (event.verb == kClearPositiveBoost) stage = std::min(stage, 0);
    if (event.verb == kClearNegativeBoost) stage = std::max(stage, 0);
    if (other != nullptr) stage = other->boosts[stat];
    if (other != nullptr && event.verb == kSwapBoost)
      other->boosts[stat] = static_cast<int8_t>(before);
    mon.boosts[stat] = static_cast<int8_t>(std::clamp(stage, -6, 6));
    if (mon.boosts[stat] == before || event.verb > kSetBoost) return;
    mon.flags.Add(stage > before ? Flag::kStatsRaisedThisTurn
                                 : Flag::kStatsLoweredThisTurn);
    use_.had_effect |= by_move;
    if (generation() == 1 && event.from.none())
      RecalculateInGen1(mon, stat, stage - before);
    uint8_t& stockpile = mon.volatiles.count(Volatile::kStockpile);
    if (use_.move == Move::kStockpile && mon.id == use_.user && by_move &&
        (stat == Stat::kDef || stat == Stat::kSpd)) {
      const int unit = stat == Stat::kDef ? 4 : 16;
      if (stockpile / unit % 4 < stockpile % 4) stockpile += unit;
    }
  });
  if (event.verb != kCopyBoost || other == nullptr) return;
  Rehearse([&](Turn& turn) {
    Battler& copy = turn.state().at(mon.seat);
    turn.CopyBoosts(copy, turn.state().at(other->seat));
    mon.volatiles = copy.volatiles;
  });
}

}  // namespace pokeround::follow::internal
