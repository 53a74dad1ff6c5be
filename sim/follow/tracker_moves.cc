// A move from its line to its end: PP, locks, and what it leaves in silence.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "mechanics/rules/gimmicks.h"
#include "mechanics/rules/turn.h"
#include "sim/battle.h"
#include "sim/follow/rehearsal.h"
#include "sim/follow/tracker.h"

namespace pokeround::follow::internal {
namespace {

// Whether a move with this "[from]" is still its user's own choice.
bool IsOwnChoice(const Dex& dex, Move move, Effect from) {
  return from.none() || from == Volatile::kLockedMove || from == move ||
         (from.Is(EffectKind::kMove) && dex[from.as<Move>()].Has(kPledge));
}

void Note(std::array<Move, kMaxMoves>& moves, Move move) {
  for (Move& known : moves) {
    if (known == Move::kNone) known = move;
    if (known == move) return;
  }
}

// The move of a crowned Zacian or Zamazenta is Iron Head in its team.
Move AsInTeam(Move move) {
  return move == Move::kBehemothBlade || move == Move::kBehemothBash
             ? Move::kIronHead
             : move;
}

}  // namespace

Objection Tracker::LearnMove(Battler& mon, Move move) {
  if (move == Move::kStruggle || dex()[move].Has(kZMove | kMaxMove)) return {};
  Record& known = record(mon);
  int index = mon.SlotOf(move);
  if (mon.transformed()) {
    if (index < 0 && mon.move_count() < kMaxMoves)
      mon.moves[mon.move_count()] = {move, 5, 5};
    return {};
  }
  if (index >= 0 && mon.own_moves[index].id != Move::kNone) return {};
  if (index < 0) {
    const MonId holder = IllusionHolder(mon.side(), mon.id);
    if ((known.on_sheet || known.certainty == Certainty::kGiven) &&
        holder != MonId::kNone && mon.illusion == MonId::kNone &&
        member(holder).Knows(move)) {
      return Unmask(mon.seat, holder);
    }
    Doubt(mon, Misfit::Kind::kShown, move);
    // A free slot, or else one whose move has not shown.
    index = mon.move_count();
    for (int i = kMaxMoves - 1; i >= 0 && index == kMaxMoves; --i) {
      if (std::ranges::count(known.shown.moves, mon.moves[i].id) == 0)
        index = i;
    }
    if (index == kMaxMoves) {
      // An Illusion that never broke may have shown one of the others.
      if (known.certainty != Certainty::kSupposed && holder == MonId::kNone &&
          FreePlace(mon.side()) == MonId::kNone &&
          std::ranges::none_of(records_[mon.side()], [&](const Record& other) {
            return dex()[other.shown.species].abilities[0] ==
                   Ability::kIllusion;
          })) {
        return {"that would be its fifth move"};
      }
      for (index = 0; index < kMaxMoves - 1; ++index) {
        if ((mon.used_slots >> index & 1) == 0) break;
      }
      std::ranges::replace(known.shown.moves, mon.moves[index].id, move);
    }
    const auto pp = static_cast<uint8_t>(MaxPp(dex(), move));
    mon.moves[index] = {move, pp, pp};
  }
  const bool crowned = mon.species == Species::kZacianCrowned ||
                       mon.species == Species::kZamazentaCrowned;
  Note(known.shown.moves, crowned ? AsInTeam(move) : move);
  told_.ShowMove(mon.seat, move);
  return {};
}

// No line names the move behind a Z-Move or a Max Move. Of several that fit, it
// is the one chosen, or else the strongest; kNone unless all its moves are
// known.
void Tracker::GuessBase(const Battler& user) {
  const Record& known = record(user.id);
  use_.base = Move::kNone;
  if (known.certainty == Certainty::kUnknown && !known.on_sheet) return;
  const bool max = dex()[use_.move].Has(kMaxMove);
  const Option& chosen = stint(user).chosen;
  State copy = state_;
  copy.at(user.seat).marks.Set(Mark::kGigantamaxFactor,
                               use_.move == dex()[user.set_species].gmax_move);
  for (int i = 0; i < user.move_count(); ++i) {
    const Move move = user.moves[i].id;
    if (user.moves[i].pp == 0 ||
        (!max && ZMoveOf(dex(), user, move) == Move::kNone))
      continue;
    const bool is_chosen =
        chosen.kind == Option::Kind::kMove && chosen.index == i;
    if (is_chosen && !user.Has(Volatile::kEncore)) {
      use_.base = move;
      use_.base_guessed = false;
      return;
    }
    if (ResolveMove(*rules_, copy, user.seat, user.seat, move,
                    max ? Gimmick::kDynamax : Gimmick::kZMove)
            .id != use_.move)
      continue;
    use_.base_guessed = use_.base != Move::kNone;
    if (!use_.base_guessed || dex()[move].power > dex()[use_.base].power)
      use_.base = move;
  }
}

// Between two known sets, the damage can tell which move was behind it.
void Tracker::WeighBase(const Battler& target, const Health& after) {
  Battler* user = Seated(use_.user);
  const auto given = [&](const Battler& mon) {
    return record(mon).certainty == Certainty::kGiven;
  };
  if (user == nullptr || user == &target || !use_.base_guessed ||
      !user->Knows(use_.base) || use_.hit_seats != 0 || !given(*user) ||
      !given(target)) {
    return;
  }
  const HpRange before = HpOf(target), goal = HpOf(target, after);
  const auto fits = [&](Move base) {
    const auto rolls = RollsOf(*rules_, state_,
                               {use_.move, base, user->seat, target.seat,
                                use_.spread, use_.critical_seats != 0});
    return rolls.has_value() && std::ranges::any_of(*rolls, [&](int damage) {
             return std::max(0, before.most - damage) >= goal.least &&
                    before.least - damage <= goal.most;
           });
  };
  if (fits(use_.base)) return;
  for (const MoveSlot& slot : user->moves) {
    if (slot.pp == 0 || !fits(slot.id)) continue;
    const int cost = 1 + PressureOn(*user);
    MoveSlot& guessed = user->moves[user->SlotOf(use_.base)];
    guessed.pp = std::min<int>(guessed.max_pp, guessed.pp + cost);
    use_.base = slot.id;
    if (user->last_max_base != Move::kNone) user->last_max_base = slot.id;
    return SpendPp(*user, slot.id, cost);
  }
}

// A seat, or -1 if its player has not said.
int Tracker::ChosenTarget(const Battler& user) const {
  const Option& chosen = stints_[user.seat].chosen;
  if (chosen.kind != Option::Kind::kMove || chosen.target == 0) return -1;
  const int seat = chosen.target > 0 ? 2 - 2 * user.side() + chosen.target - 1
                                     : 2 * user.side() - chosen.target - 1;
  return chosen.target > 0 && !state_.at(seat).on_field() ? seat ^ 1 : seat;
}

void Tracker::SpendPp(Battler& mon, Move move, int amount) {
  const int index = mon.SlotOf(move);
  if (index < 0) return;
  mon.used_slots |= 1 << index;
  mon.moves[index].pp -= std::min<int>(amount, mon.moves[index].pp);
}

// The extra PP that the move in flight costs.
int Tracker::PressureOn(const Battler& user) const {
  const MoveData& move = dex()[use_.move];
  const auto& foes = state_.sides[1 - user.side()].active;
  int standing = 0, pressing = 0, aimed_at = 0;
  for (const Battler& foe : foes) {
    if (!foe.on_field() || foe.hp == 0) continue;
    ++standing;
    if (!(*rules_)[foe.ability].traits.Has(Trait::kPressure) ||
        !Works(foe, foe.ability)) {
      continue;
    }
    ++pressing;
    aimed_at += foe.seat == use_.target;
  }
  if (move.Has(kAlwaysPressured)) return pressing;
  if (use_.move == Move::kCurse &&
      !Position(*rules_, state_).HasType(user, Type::kGhost))
    return 0;
  switch (move.target) {
    using enum MoveTarget;
    case kAll:
    case kAllAdjacent:
    case kAllAdjacentFoes:
      return pressing;
    case kNormal:
    case kAny:
    case kAdjacentFoe:
    case kRandomNormal:
    case kScripted:
      if (use_.spread ||
          (move.Has(kSmartTarget) && use_.target >> 1 != user.side()))
        return pressing;
      // A move that fails or charges does not name its target.
      return use_.target < 0 ? pressing != 0 && pressing == standing : aimed_at;
    default:
      return 0;
  }
}

// What a Choice item, Gorilla Tactics and a Metronome make of any move.
void Tracker::HoldToMove(Battler& user, Move move) {
  Volatiles& volatiles = user.volatiles;
  if (dex()[user.item].is_choice && !user.Has(Volatile::kChoiceLock) &&
      Works(user, user.item)) {
    volatiles.Add(Volatile::kChoiceLock);
    volatiles.move(Volatile::kChoiceLock) = move;
  }
  if (user.ability == Ability::kGorillaTactics && user.ability_memory == 0 &&
      !use_.z_power && !dex()[move].Has(kMaxMove) && move != Move::kStruggle &&
      Works(user, user.ability)) {
    user.ability_memory = static_cast<uint32_t>(move);
  }
  if (!user.Has(Volatile::kMetronome)) return;
  Rehearse([&](Turn& turn) {
    Battler& copy = turn.state().at(user.seat);
    ActiveMove active(dex(), move);
    TryMove event(turn, copy, copy, active);
    turn.SendTo(Volatile::kMetronome, event, copy);
    volatiles = copy.volatiles;
  });
}

// It has come to its action, whether or not it gets to move.
void Tracker::TakeTurn(Battler& mon) {
  using enum Volatile;
  for (const Volatile expiring : {kGlaiveRush, kGrudge, kRage})
    mon.volatiles.Remove(expiring);
  if (Action* pending = state_.queue.Find(ActionKind::kMove, mon.seat))
    state_.queue.Take(pending);
  mon.moves_tried += mon.moves_tried < 2;
}

Objection Tracker::UseMove(const PublicEvent& event, Battler& user) {
  using enum Volatile;
  const auto move = event.effect.as<Move>();
  const MoveData& data = dex()[move];
  const Effect from = event.from;
  const bool chosen = IsOwnChoice(dex(), move, from);
  const bool snored = use_.user == user.id && use_.move == Move::kNone;
  const bool reflected = from == Ability::kMagicBounce ||
                         from == Move::kMagicCoat || from == Move::kSnatch;
  const Use outer = use_;
  if (reflected) use_.failed = true;
  FinishMove();
  for (int seat = 0; seat < kSeats && chosen && from != move; ++seat) {
    // Had it been leaving, it would have done so by now.
    state_.at(seat).exit = Exit::kNone;
  }
  if (from.kind() >= EffectKind::kAbility) Reveal(user, from);
  const Battler* target = Seated(event.other);
  use_ = {
      .user = user.id,
      .move = move,
      .base = move,
      .target = static_cast<int8_t>(target != nullptr ? target->seat
                                    : chosen          ? ChosenTarget(user)
                                                      : -1),
      .chosen = chosen,
      .spread = event.Has(Tag::kSpread),
      .z_power = std::exchange(z_power_, false) || (!chosen && outer.z_power),
      .danced = from == Ability::kDancer,
      .failed = event.Has(Tag::kNoTarget)};
  if (data.Has(kZMove | kMaxMove)) GuessBase(user);
  if (from == Move::kSleepTalk) {
    if (const Objection objection =
            LearnMove(user, use_.base == Move::kNone ? move : use_.base))
      return objection;
  }
  if (from == Ability::kDancer) user.moves_tried += user.moves_tried < 2;
  if (!chosen) {
    if (from.Is(EffectKind::kMove) && !reflected && user.Knows(from.as<Move>()))
      SpendPp(user, from.as<Move>(), PressureOn(user));
    if (!reflected) HoldToMove(user, move);
    if (generation() == 1) NoteGameBoyMove(user, /*chosen=*/false);
    return {};
  }

  const bool locked =
      from == kLockedMove || user.volatiles.move(kTwoTurnMove) == move ||
      // Gen 2's lines do not say so.
      (generation() == 2 && (user.volatiles.move(kLockedMove) == move ||
                             user.volatiles.move(kRollout) == move)) ||
      (from == move && move != Move::kPursuit && move != Move::kRound &&
       !data.Has(kPledge));
  if (!snored) TakeTurn(user);
  if (move != Move::kDestinyBond) user.volatiles.Remove(kDestinyBond);
  if (user.ability == Ability::kTruant && Works(user, user.ability))
    user.volatiles.Add(kTruant);
  if (!locked) {
    if (const Objection objection = LearnMove(user, move)) return objection;
    if (!user.dynamaxed()) user.volatiles.Remove(kLockedMove);
    const Move held_to = user.Has(kChoiceLock) && !user.dynamaxed()
                             ? user.volatiles.move(kChoiceLock)
                             : move;
    if (held_to != move && move != Move::kStruggle &&
        dex()[user.item].is_choice && Works(user, user.item)) {
      // The lock stops it before it pays.
      if (event.Has(Tag::kStill) && user.Has(kEncore)) return {};
      Doubt(user, Misfit::Kind::kBarred, user.item);
      user.volatiles.Remove(kChoiceLock);
    }
    if (user.item == Item::kAssaultVest && data.category == Category::kStatus &&
        move != Move::kMeFirst && !user.Has(kEncore) &&
        !record(user).item_settled && Works(user, user.item)) {
      Doubt(user, Misfit::Kind::kBarred, user.item);
    }
  }
  // In Gen 1 a move that charges pays on its second turn.
  if (generation() == 1 && data.Has(kCharges) ? locked : !locked)
    SpendPp(user, use_.base, 1 + PressureOn(user));
  HoldToMove(user, move);
  // After Gen 1 the charge that it has spent lasts out the turn.
  locked&& generation() > 1 ? ComeDown(user) : StopCharging(user);
  told_.UseMove(user.seat, move);
  user.last_move = move;
  user.last_move_type = data.type;
  user.last_max_base = data.Has(kMaxMove) ? use_.base : Move::kNone;
  user.flags.Set(Flag::kLastMoveWasZ, use_.z_power);
  if (target != nullptr && state_.slots() > 1)
    user.last_target = static_cast<int8_t>(user.LocationOf(*target));
  if (generation() <= 2) NoteGameBoyMove(user, /*chosen=*/true);
  if (move == dex()[user.set_species].gmax_move)
    user.marks.Add(Mark::kGigantamaxFactor);
  if (use_.z_power && data.z_effect == ZEffect::kHealReplacement)
    slot(user).conditions.Add(SlotCondition::kHealReplacement, 0);
  return {};
}

Objection Tracker::Cant(const PublicEvent& event, Battler& mon) {
  using enum Volatile;
  // The line of Armor Tail and its like names who stops the move in flight.
  if ((event.effect.Is(EffectKind::kAbility) &&
       event.effect != Ability::kTruant) ||
      (mon.id == use_.user && event.extras[0] == use_.move)) {
    if (event.effect.Is(EffectKind::kAbility)) Reveal(mon, event.effect);
    use_.failed = true;
    return {};
  }
  FinishMove();
  TakeTurn(mon);
  mon.result_this_turn = Outcome::kFailed;
  if (event.condition == Status::kSleep) {
    record(mon).attempts_asleep += record(mon).attempts_asleep < 7;
    told_.StayAsleep(mon.seat);
    // Sleep Talk or Snore may follow.
    use_ = {.user = mon.id};
  }
  if (event.effect == Ability::kTruant) Reveal(mon, event.effect);
  if (event.condition == kMustRecharge) {
    mon.volatiles.Remove(kMustRecharge);
    mon.result_this_turn = Outcome::kSilent;
  }
  if (event.condition == kMustRecharge || event.effect == Ability::kTruant) {
    mon.volatiles.Remove(kTruant);
  } else if (mon.ability == Ability::kTruant &&
             !event.condition.Is(EffectKind::kStatus)) {
    mon.volatiles.Add(kTruant);
  }
  if (generation() == 1 &&
      (event.condition == Status::kSleep || event.condition == Status::kFreeze))
    mon.last_move = Move::kNone;
  StopCharging(mon);
  mon.volatiles.Remove(kDestinyBond);
  mon.volatiles.Remove(kBide);
  return event.extras[0].Is(EffectKind::kMove)
             ? LearnMove(mon, event.extras[0].as<Move>())
             : Objection();
}

void Tracker::Charge(const PublicEvent& event, Battler& user) {
  const auto move = event.effect.as<Move>();
  if (event.Has(Tag::kPreMajor) || !dex()[move].Has(kCharges)) return;
  use_.charging = true;
  const Battler* carried = Seated(event.other);
  if (carried != nullptr) stint(*carried).carried_until = state_.turn + 1;
  AddVolatile(user, Volatile::kTwoTurnMove);
  user.volatiles.move(Volatile::kTwoTurnMove) = move;
  // No line names its target, so the first foe may have to stand in.
  const int target = carried != nullptr ? carried->seat : use_.target;
  user.volatiles.count(Volatile::kTwoTurnMove) =
      2 +
      (target >= 0 ? user.LocationOf(state_.at(target)) : state_.slots() > 1);
  const Volatile place = move == Move::kShadowForce ? Volatile::kPhantomForce
                         : event.condition.Is(EffectKind::kVolatile)
                             ? event.condition.as<Volatile>()
                             : Volatile::kNone;
  if (place != Volatile::kNone) AddVolatile(user, place, carried);
}

void Tracker::NoteHit(Battler& mon, int damage) {
  if (use_.move == Move::kNone || mon.id == use_.user) return;
  use_.hit_seats |= 1 << mon.seat;
  stint(mon).hit = true;
  mon.times_hit += mon.times_hit < 6;
  if (damage > 0) mon.damaged_by.Add(use_.user);
  Battler* user = Seated(use_.user);
  if (user == nullptr) return;
  if (mon.item == Item::kStickyBarb && user->item == Item::kNone &&
      record(*user).certainty != Certainty::kUnknown &&
      dex()[use_.move].Has(kContact) && Works(mon, mon.item)) {
    record(mon).item_settled = record(*user).item_settled = true;
    SetItem(mon, Item::kNone);
    SetItem(*user, Item::kStickyBarb);
  }
  if (mon.AlliedTo(*user)) return;
  mon.flags.Add(Flag::kHitByFoeThisTurn);
  mon.foe_damage = damage;
  mon.last_attacker = user->id;
  mon.last_attacker_seat = user->seat;
}

void Tracker::FinishMove() {
  Use use = std::exchange(use_, {});
  if (use.move == Move::kNone || use.delayed) return;
  const MoveData& data = dex()[use.move];
  const bool worked =
      data.category == Category::kStatus || data.Has(kFutureMove)
          ? use.had_effect || !(use.failed || use.blocked)
          : use.hit_seats != 0 || (use.had_effect && !use.blocked);
  Field& field = state_.field;
  field.last_move = data.Has(kMaxMove) ? use.base : use.move;
  field.last_move_was_z = use.z_power;
  field.last_success = worked ? use.move : Move::kNone;
  if (use.move == Move::kEchoedVoice) {
    Rehearse([&](Turn& turn) {
      turn.Add(FieldCondition::kEchoedVoice, turn.state().at(0));
      field = turn.field();
    });
  }
  Battler* user = Seated(use.user);
  if (user == nullptr) return;
  user->result_this_turn = use.charging                 ? Outcome::kSilent
                           : worked                     ? Outcome::kDone
                           : use.blocked && !use.failed ? Outcome::kSilent
                                                        : Outcome::kFailed;
  if (use.move != Move::kCharge &&
      (rules_->generation() <= 8 || data.type == Type::kElectric)) {
    user->volatiles.Remove(Volatile::kCharge);
  }
  if (data.Has(kStalls) && !worked) user->volatiles.Remove(Volatile::kStall);
  if (use.move == Move::kAllySwitch && !worked)
    user->volatiles.Remove(Volatile::kAllySwitch);
  if (use.move == Move::kDestinyBond && !worked)
    user->volatiles.Remove(Volatile::kDestinyBond);
  if (!data.Has(kOneHitKo) && data.accuracy != 0 && !use.blocked &&
      !use.charging)
    user->volatiles.Remove(Volatile::kMicleBerry);
  if (worked && !use.charging) LeaveSilentEffects(*user, use);
  if (user->volatiles.turns(Volatile::kLockedMove) == 1)
    user->volatiles.Remove(Volatile::kLockedMove);
}

// What a move that has worked does without a line.
void Tracker::LeaveSilentEffects(Battler& user, const Use& use) {
  using enum Volatile;
  const MoveData& data = dex()[use.move];
  Volatiles& volatiles = user.volatiles;
  Side& side = state_.sides[user.side()];
  if (data.volatile_status == kDefenseCurl || data.volatile_status == kMinimize)
    volatiles.Add(data.volatile_status);
  if (use.move == Move::kFuryCutter) AddVolatile(user, kFuryCutter);
  if (use.move == Move::kAllySwitch && rules_->generation() >= 9) {
    const int streak = volatiles.count(kAllySwitch);
    volatiles.Remove(kAllySwitch);
    AddVolatile(user, kAllySwitch);
    volatiles.count(kAllySwitch) = std::min(6, streak + 1);
  }
  if (generation() == 1) LeaveGen1Effects(user, use);
  if (data.self_volatile == kLockedMove && data.volatile_status == kNone &&
      !use.danced && !use.fatigued) {
    // The longest that it can last: a line tells if it ends sooner.
    if (!user.Has(kLockedMove)) volatiles.count(kLockedMove) = 3;
    volatiles.Add(kLockedMove);
    volatiles.move(kLockedMove) = use.move;
    if (volatiles.count(kLockedMove) >= 2) volatiles.turns(kLockedMove) = 2;
  }
  if ((use.move == Move::kRollout || use.move == Move::kIceBall) &&
      user.status != Status::kSleep) {
    constexpr int kHits = 5, kHitAndDoubling = 9;
    volatiles.Add(kRollout);
    volatiles.move(kRollout) = use.move;
    if (volatiles.count(kRollout) % 8 < kHits)
      volatiles.count(kRollout) += kHitAndDoubling;
    volatiles.turns(kRollout) = volatiles.count(kRollout) % 8 < kHits ? 2 : 1;
  }
  if (user.tera() == Type::kStellar && use.hit_seats != 0 &&
      user.species != Species::kTerapagosStellar) {
    side.stellar_spent.Add(use.move == Move::kTeraBlast ? Type::kStellar
                                                        : data.type);
  }
  if (data.slot_condition != SlotCondition::kNone && !use.failed &&
      !slot(user).conditions.Has(data.slot_condition)) {
    slot(user).conditions.Add(data.slot_condition,
                              rules_->Duration(data.slot_condition));
    if (data.slot_condition == SlotCondition::kWish && generation() >= 5)
      slot(user).wish_hp = user.max_hp / 2;
  }
  const bool parted = use.move != Move::kPartingShot || use.had_effect;
  if (data.Has(kSwitchesUser) && user.hp != 0 && parted && !use.stays &&
      !user.Has(kCommanded)) {
    user.exit = use.move == Move::kBatonPass         ? Exit::kBatonPass
                : use.move == Move::kShedTail        ? Exit::kShedTail
                : use.move == Move::kRevivalBlessing ? Exit::kRevival
                                                     : Exit::kOwnMove;
  }
}

}  // namespace pokeround::follow::internal
