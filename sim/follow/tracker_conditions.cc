// Volatiles, and the conditions of slots, sides and the field.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "mechanics/rules/turn.h"
#include "sim/follow/tracker.h"

namespace pokeround::follow::internal {
namespace {

bool Binds(const Dex& dex, Effect move) {
  return move.Is(EffectKind::kMove) &&
         (dex[move.as<Move>()].volatile_status == Volatile::kPartiallyTrapped ||
          move == Move::kGMaxCentiferno || move == Move::kGMaxSandblast);
}

void Ground(Battler& mon) {
  mon.volatiles.Remove(Volatile::kMagnetRise);
  mon.volatiles.Remove(Volatile::kTelekinesis);
}

}  // namespace

// Its own handlers work out its payload, such as how long a Taunt lasts.
void Tracker::AddVolatile(Battler& mon, Volatile id, const Battler* source) {
  constexpr int kMostVolatiles = 28;
  Volatiles& volatiles = mon.volatiles;
  int count = 0;
  volatiles.set().ForEach([&](Volatile) { ++count; });
  if (count >= kMostVolatiles || !rules_->Implements(id)) return;
  const bool again = volatiles.Has(id);
  const int source_seat = source != nullptr ? source->seat : mon.seat;
  if (!again) {
    volatiles.Add(id);
    if (payload::kTurns.Has(id)) volatiles.turns(id) = rules_->Duration(id);
    if (payload::kSources.Has(id))
      volatiles.source(id) = state_.at(source_seat).id;
  }
  if (!(*rules_)[id].hooks.Has(again ? Hook::kRestart : Hook::kStart)) return;
  Rehearse([&](Turn& turn) {
    Battler& copy = turn.state().at(mon.seat);
    Battler* from = &turn.state().at(source_seat);
    ActiveMove move(dex(), use_.move);
    move.danced = use_.danced;
    if (const Battler* user = turn.Find(use_.user)) turn.SetMove(&move, user);
    const Turn::Acting acting(turn, use_.move);
    Start start(turn, copy, from, use_.move);
    Restart restart(turn, copy, from, use_.move);
    if (again) {
      turn.SendTo(id, restart, copy);
    } else {
      turn.SendTo(id, start, copy);
    }
    if (copy.Has(id)) volatiles.CopyPayload(copy.volatiles, id);
    mon.stats = copy.stats;
    mon.flags.Set(Flag::kStatsAltered, copy.Is(Flag::kStatsAltered));
  });
}

void Tracker::ComeDown(Battler& mon) {
  mon.volatiles.set().ForEach([&](Volatile id) {
    if ((*rules_)[id].traits.Has(Trait::kOutOfReach)) mon.volatiles.Remove(id);
  });
}

void Tracker::StopCharging(Battler& mon) {
  if (!mon.Has(Volatile::kTwoTurnMove)) return;
  ComeDown(mon);
  mon.volatiles.Remove(Volatile::kTwoTurnMove);
}

// Who brought a condition about, or else anyone.
Battler& Tracker::SourceOf(const PublicEvent& event) {
  Battler* source = Seated(event.of);
  if (source == nullptr) source = Seated(use_.user);
  return source != nullptr ? *source : state_.at(0);
}

void Tracker::Mimic(Battler& mon, Move move) {
  if (!mon.Knows(Move::kMimic) || mon.transformed()) return;
  const int index = mon.SlotOf(Move::kMimic);
  MoveSlot copy = {move, dex()[move].pp, dex()[move].pp};
  if (generation() <= 4) {
    copy.max_pp = MaxPp(dex(), move);
    copy.pp =
        generation() == 1 ? mon.moves[index].pp : std::min<int>(5, copy.pp);
  }
  mon.own_moves[index] = std::exchange(mon.moves[index], copy);
  mon.used_slots &= ~(1 << index);
}

void Tracker::StartCondition(const PublicEvent& event, Battler& mon) {
  if (event.effect.Is(EffectKind::kAbility)) Reveal(mon, event.effect);
  use_.had_effect |= event.from.kind() < EffectKind::kAbility &&
                     !event.effect.Is(EffectKind::kAbility);
  const Effect named = event.extras[0];
  if (ChangeOwnSurroundings(event.condition, mon, /*starts=*/true)) return;
  if (event.condition.Is(EffectKind::kVolatile)) {
    StartVolatile(event, mon);
  } else if (event.condition.Is(EffectKind::kSideCondition)) {
    // Wide Guard and its kin.
    const auto id = event.condition.as<SideCondition>();
    if (rules_->Duration(id) != 1) return;
    state_.sides[mon.side()].conditions.Add(id, 1);
    if (id == SideCondition::kWideGuard || id == SideCondition::kQuickGuard)
      AddVolatile(mon, Volatile::kStall);
  } else if (event.condition == Ability::kSupremeOverlord) {
    mon.ability_memory = std::min(5, event.value);
  } else if (event.effect == Ability::kSlowStart) {
    mon.ability_memory = 5;
  } else if (event.effect == Move::kAutotomize) {
    mon.weight = std::max(1, mon.weight - 1000);
  } else if (event.effect == Move::kMimic && named.Is(EffectKind::kMove)) {
    Mimic(mon, named.as<Move>());
  } else if (event.effect.Is(EffectKind::kMove) &&
             dex()[event.effect.as<Move>()].Has(kFutureMove)) {
    const int seat = use_.target >= 0 ? use_.target : 2 - 2 * mon.side();
    Slot& place = slot(state_.at(seat));
    place.conditions.Add(SlotCondition::kFutureMove,
                         rules_->Duration(SlotCondition::kFutureMove));
    place.future_move = event.effect.as<Move>();
    place.future_user = mon.id;
    if (generation() < 5)
      place.wish_hp = FutureDamage(mon, seat, place.future_move);
  }
}

void Tracker::StartVolatile(const PublicEvent& event, Battler& mon) {
  using enum Volatile;
  Volatiles& volatiles = mon.volatiles;
  auto id = event.condition.as<Volatile>();
  const MoveData& move = dex()[use_.move];
  const Effect named = event.extras[0];
  // The kin of Protect go by its name.
  if (id == kProtect && move.Has(kStalls) && move.volatile_status != kNone)
    id = move.volatile_status;
  switch (id) {
    case kDynamax:
      if (mon.dynamaxed()) return;
      FinishMove();
      Rehearse([&](Turn& turn) {
        Battler& copy = turn.state().at(mon.seat);
        if (turn.Add(copy, kDynamax)) mon = copy;
      });
      if (event.Has(Tag::kGigantamax)) mon.marks.Add(Mark::kGigantamaxFactor);
      return state_.sides[mon.side()].flags.Add(SideFlag::kUsedDynamax);
    case kPerishSong:
      volatiles.Add(id);
      // The end of this turn takes one off.
      volatiles.turns(id) = std::min(event.value, 3) + 1;
      return;
    case kStockpile:
      volatiles.Add(id);
      volatiles.count(id) =
          (volatiles.count(id) & ~3) + std::clamp(event.value, 1, 3);
      return;
    case kProtosynthesis:
    case kQuarkDrive:
      if (event.value < 1 || event.value > static_cast<int>(Stat::kSpe)) return;
      volatiles.Add(id);
      volatiles.count(id) = event.value + 8 * stint(mon).boosted_by_item;
      return;
    case kDisable:
    case kEncore: {
      if (id == kDisable && !named.Is(EffectKind::kMove)) return;
      const Move held =
          id == kDisable ? named.as<Move>() : mon.last_base_move();
      if (held == Move::kNone) return;
      AddVolatile(mon, id);
      if (mon.Has(id)) volatiles.move(id) = held;
      return;
    }
    case kConfusion:
      if (event.Has(Tag::kFatigue)) {
        volatiles.Remove(kLockedMove);
        use_.fatigued = true;
      }
      stint(mon).attempts_confused = 0;
      break;
    case kUproar:
      if (event.Has(Tag::kUpkeep)) return;
      break;
    case kSmackDown:
      Ground(mon);
      if (mon.Has(kFly) || mon.Has(kBounce)) StopCharging(mon);
      break;
    case kSubstitute:
      volatiles.Remove(kPartiallyTrapped);
      stint(mon).substitute_hit = false;
      break;
    case kBeakBlast:
    case kFocusPunch:
    case kShellTrap:
      FinishMove();
      break;
    default:
      // The others with a move in their payload have no line.
      if (payload::kMoves.Has(id)) return;
  }
  AddVolatile(mon, id, &SourceOf(event));
  if (move.Has(kStalls) && id == move.volatile_status) AddVolatile(mon, kStall);
}

void Tracker::EndCondition(const PublicEvent& event, Battler& mon) {
  using enum Volatile;
  if (ChangeOwnSurroundings(event.condition, mon, /*starts=*/false)) return;
  if (event.effect == Ability::kSlowStart &&
      mon.ability == Ability::kSlowStart) {
    mon.ability_memory = 0;
  } else if (Binds(dex(), event.effect)) {
    mon.volatiles.Remove(kPartiallyTrapped);
  } else if (event.effect.Is(EffectKind::kMove) &&
             dex()[event.effect.as<Move>()].Has(kFutureMove)) {
    FinishMove();
    Slot& place = slot(mon);
    use_ = {.user = std::exchange(place.future_user, MonId::kNone),
            .move = event.effect.as<Move>(),
            .delayed = true};
    if (use_.user == MonId::kNone) use_ = {};
    place.future_move = Move::kNone;
    if (generation() < 5) place.wish_hp = 0;
    place.conditions.Remove(SlotCondition::kFutureMove);
  } else if (event.condition.Is(EffectKind::kVolatile)) {
    const auto id = event.condition.as<Volatile>();
    if (!mon.Has(id)) return;
    if (id == kBide && !event.Has(Tag::kSilent)) {
      FinishMove();
      TakeTurn(mon);
      use_ = {.user = mon.id, .move = Move::kBide, .delayed = true};
    }
    if (id == kDynamax) {
      mon.hp = mon.Undynamaxed(mon.hp);
      mon.max_hp = mon.stats[Stat::kHp];
    }
    if (id == kPowerTrick || id == kPowerShift)
      std::swap(mon.stats[Stat::kAtk], mon.stats[Stat::kDef]);
    if (id == kSubstitute && dex()[use_.move].category != Category::kStatus)
      use_.had_effect = true;
    mon.volatiles.Remove(id);
  }
}

// Where its source's set is known here, the other player does not know it.
void Tracker::TellDuration(Effect condition, int court, const Battler& source,
                           int turns) {
  const bool secret =
      told_.PlaceAt(source.seat) >= 0 && !told_.At(source.seat).item_known;
  told_.Prolong(condition, court, source.side(),
                secret ? std::max(0, turns - rules_->Duration(condition)) : 0);
}

void Tracker::ChangeField(const PublicEvent& event) {
  Field& field = state_.field;
  const Effect id = event.condition;
  const bool ends = event.verb == Verb::kFieldEnd;
  if (event.Has(Tag::kUpkeep)) return FinishMove();
  use_.had_effect |= event.from.none();
  const int seat = SourceOf(event).seat;
  // The rules know which items prolong it.
  const auto begin = [&](auto start) {
    Rehearse([&](Turn& turn) {
      start(turn, turn.state().at(seat));
      field = turn.field();
    });
  };
  if (event.verb == Verb::kWeather) {
    field.weather = Weather::kNone;
    field.weather_turns = 0;
    field.weather_keeper = weather_source_ = MonId::kNone;
    if (!id.Is(EffectKind::kWeather) || !rules_->Implements(id)) return;
    begin([&](Turn& turn, Battler& source) {
      const Turn::Acting cause(turn, event.from);
      turn.SetWeather(id.as<Weather>(), source);
    });
    TellDuration(id, 0, state_.at(seat), field.weather_turns);
    if (field.weather_turns == rules_->Duration(id))
      weather_source_ = state_.at(seat).id;
  } else if (id.Is(EffectKind::kTerrain)) {
    field.terrain = Terrain::kNone;
    field.terrain_turns = 0;
    terrain_source_ = MonId::kNone;
    if (ends) return;
    begin([&](Turn& turn, Battler& source) {
      turn.SetTerrain(id.as<Terrain>(), source);
    });
    TellDuration(id, 0, state_.at(seat), field.terrain_turns);
    if (field.terrain_turns == rules_->Duration(id))
      terrain_source_ = state_.at(seat).id;
  } else if (id.Is(EffectKind::kFieldCondition) && rules_->Implements(id) &&
             id != FieldCondition::kEchoedVoice) {
    field.conditions.Remove(id.as<FieldCondition>());
    if (!ends)
      field.conditions.Add(id.as<FieldCondition>(), rules_->Duration(id));
  }
}

void Tracker::ChangeSide(const PublicEvent& event) {
  const bool swaps = event.verb == Verb::kSwapSideConditions;
  if (!swaps && (!event.condition.Is(EffectKind::kSideCondition) ||
                 !rules_->Implements(event.condition))) {
    return;
  }
  const int n = std::max<int>(0, event.subject.side);
  const auto id = event.condition.as<SideCondition>();
  const Battler& source = SourceOf(event);
  Rehearse([&](Turn& turn) {
    if (swaps) {
      turn.SwapCourts();
    } else if (event.verb == Verb::kSideEnd) {
      turn.Remove(n, id);
    } else {
      turn.Add(n, id, turn.state().at(source.seat));
    }
    for (int side = 0; side < 2; ++side)
      state_.sides[side].conditions = turn.state().sides[side].conditions;
  });
  use_.had_effect = true;
  if (swaps) {
    told_.SwapCourts();
    return std::swap(side_sources_[0], side_sources_[1]);
  }
  if (!kHazards.Has(id))
    TellDuration(id, n, source, state_.sides[n].conditions[id]);
  side_sources_[n][id] = state_.sides[n].conditions[id] == rules_->Duration(id)
                             ? source.id
                             : MonId::kNone;
}

void Tracker::Activate(const PublicEvent& event, Battler& mon) {
  using enum Volatile;
  const Effect effect = event.effect, named = event.extras[0];
  if (effect == Move::kSkillSwap || effect == Ability::kWanderingSpirit)
    return SwapAbilities(event, mon);
  if (effect.Is(EffectKind::kAbility)) return ActivateAbility(event, mon);
  Battler* user = Seated(use_.user);
  Battler* of = Seated(event.of);
  const int slot =
      named.Is(EffectKind::kMove) ? mon.SlotOf(named.as<Move>()) : -1;
  if (effect == Item::kLeppaBerry && slot >= 0) {
    const int restored = mon.ability == Ability::kRipen ? 20 : 10;
    MoveSlot& move = mon.moves[slot];
    move.pp = std::min<int>(move.max_pp, move.pp + restored);
  } else if (effect.Is(EffectKind::kItem)) {
    Reveal(mon, effect);
    use_.failed |= effect == Item::kSafetyGoggles;
  } else if (event.Has(Tag::kBroken) || effect == Move::kFeint) {
    Side& side = state_.sides[mon.side()];
    mon.volatiles.set().ForEach([&](Volatile id) {
      if (id == kStall || (*rules_)[id].traits.Has(Trait::kProtects))
        mon.volatiles.Remove(id);
    });
    side.conditions.set.ForEach([&](SideCondition id) {
      if ((*rules_)[id].traits.Has(Trait::kProtects))
        side.conditions.Remove(id);
    });
  } else if ((*rules_)[event.condition].traits.Has(Trait::kProtects) ||
             event.condition == kMaxGuard) {
    use_.blocked = true;
  } else if (event.condition == Terrain::kPsychic) {
    use_.failed = true;
  } else if (event.condition == kSubstitute) {
    use_.had_effect |= dex()[use_.move].category != Category::kStatus;
    stint(mon).substitute_hit = true;
  } else if (event.condition == kConfusion) {
    FinishMove();
    stint(mon).attempts_confused += stint(mon).attempts_confused < 4;
  } else if (event.condition == kTrapped) {
    const bool bites = user == &mon && use_.target >= 0;
    AddVolatile(mon, kTrapped, bites ? &state_.at(use_.target) : user);
  } else if (Binds(dex(), effect)) {
    AddVolatile(mon, kPartiallyTrapped, of);
  } else if (effect == Move::kLockOn || effect == Move::kMindReader) {
    AddVolatile(mon, kLockOn, of);
  } else if (effect == Move::kTrick && of != nullptr) {
    use_.target = static_cast<int8_t>(of->seat);
    for (Battler* trader : {&mon, of}) {
      stint(*trader).traded = trader->item;
      SetItem(*trader, Item::kNone);
    }
  } else if (effect == Move::kBide) {
    FinishMove();
    TakeTurn(mon);
  } else if (effect == Move::kCharge) {
    AddVolatile(mon, kCharge);
  } else if (effect == Move::kSnatch) {
    mon.volatiles.Remove(kSnatch);
  } else if (effect == Move::kGravity) {
    Ground(mon);
    if (mon.Has(kFly) || mon.Has(kBounce) || mon.Has(kSkyDrop))
      StopCharging(mon);
  } else if (effect == Move::kPoltergeist) {
    if (named.Is(EffectKind::kItem)) RevealItem(mon, named.as<Item>());
  } else if (effect == Move::kMimic && named.Is(EffectKind::kMove) &&
             use_.move != Move::kSketch) {
    Mimic(mon, named.as<Move>());
  } else if ((effect == Move::kSketch || effect == Move::kMimic) &&
             named.Is(EffectKind::kMove) && mon.Knows(Move::kSketch) &&
             !mon.transformed()) {
    const uint8_t pp = dex()[named.as<Move>()].pp;
    mon.moves[mon.SlotOf(Move::kSketch)] = {named.as<Move>(), pp, pp};
    if (generation() == 3 || generation() == 4)
      state_.older.sketched.Add(mon.id);
  } else if (slot >= 0 && effect != Move::kMatBlock) {
    // Spite and its kin.
    SpendPp(mon, named.as<Move>(), effect == Move::kGrudge ? 255 : event.value);
  } else if (of != nullptr && of->on_field() &&
             (effect == Move::kPowerSplit || effect == Move::kGuardSplit ||
              effect == Move::kSpeedSwap)) {
    Rehearse([&](Turn& turn) {
      ActiveMove move(dex(), effect.as<Move>());
      State& copy = turn.state();
      turn.RunOwn<pokeround::Apply>(copy.at(mon.seat), copy.at(of->seat), move);
      mon = copy.at(mon.seat);
      *of = copy.at(of->seat);
    });
    stint(mon).foreign_stats = stint(*of).foreign_stats = true;
  }
}

}  // namespace pokeround::follow::internal
