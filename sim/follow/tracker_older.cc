// What Gens 1 to 5 keep without a line, or tell in lines of their own.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "mechanics/rules/turn.h"
#include "sim/engine/stepper.h"
#include "sim/follow/rehearsal.h"
#include "sim/follow/tracker.h"

namespace pokeround::follow::internal {
namespace {

using pokeround::internal::SeatMark;
using pokeround::internal::Stepper;

// Lets the engine work on a copy of the state, and gives that.
template <typename Act>
State After(const Rules& rules, State state, Act act) {
  PlainDice luck;
  Dice dice(luck);
  Stepper stepper(rules, state, dice);
  act(stepper, state);
  return state;
}

}  // namespace

// Screens, Mist and the sports are told as a Pokémon's own. False for the rest.
bool Tracker::ChangeOwnSurroundings(Effect condition, Battler& mon,
                                    bool starts) {
  if (generation() <= 2 && condition.Is(EffectKind::kSideCondition) &&
      rules_->Implements(condition)) {
    const auto id = condition.as<SideCondition>();
    Court& court = state_.sides[mon.side()].conditions;
    if (kHazards.Has(id)) return false;
    starts ? court.Add(id, 0) : court.Remove(id);
    return true;
  }
  const bool mud = condition == FieldCondition::kMudSport;
  if (generation() > 5 || !starts ||
      (!mud && condition != FieldCondition::kWaterSport))
    return false;
  state_.field.conditions.Add(condition.as<FieldCondition>(), 0);
  state_.older.marks[mon.seat].Add(mud ? SeatMark::kMudSport
                                       : SeatMark::kWaterSport);
  return true;
}

void Tracker::LeaveOlderSeat(Battler& mon) {
  const State after =
      After(*rules_, state_, [&](Stepper& stepper, State& copy) {
        stepper.VacateSeat(copy.at(mon.seat), mon.exit == Exit::kBatonPass);
      });
  state_.older = after.older;
  state_.field.conditions = after.field.conditions;
  state_.sides[mon.side()].conditions = after.sides[mon.side()].conditions;
  if (generation() == 5) record(mon).attempts_asleep = 0;
  if (generation() > 2) return;
  Battler& foe = state_.at(mon.seat ^ 2);
  foe.last_move = Move::kNone;
  if (generation() == 1) foe.volatiles.Remove(Volatile::kPartiallyTrapped);
}

// Before Gen 4 a faint costs the others of a single battle their moves.
void Tracker::CutTurnShort() {
  if (generation() == 1) {
    state_.queue = {};
  } else if (generation() <= 3 && state_.slots() == 1) {
    for (const int seat : {0, 2}) {
      if (Action* pending = state_.queue.Find(ActionKind::kMove, seat))
        state_.queue.Take(pending);
    }
  }
}

void Tracker::NoteGameBoyMove(Battler& user, bool chosen) {
  if (generation() == 1 && chosen && user.Knows(use_.move))
    user.run.cursor = user.SlotOf(use_.move);
  const State after =
      After(*rules_, state_, [&](Stepper& stepper, State& copy) {
        Battler& twin = copy.at(user.seat);
        generation() == 1
            ? stepper.RecordUseInGen1(twin, ActiveMove(dex(), use_.move))
            : stepper.ForgetCaller(twin);
      });
  state_.older = after.older;
  user.last_move = after.at(user.seat).last_move;
  // A mimicked move shares the PP of its slot.
  const int cursor = user.run.cursor;
  if (generation() == 1 && !user.transformed() &&
      user.own_moves[cursor].id != Move::kNone)
    user.own_moves[cursor].pp = user.moves[cursor].pp;
}

void Tracker::NoteOlderDamage(const PublicEvent& event, Battler& mon,
                              int damage) {
  const Battler* user = Seated(use_.user);
  if (generation() <= 2 && event.from == Status::kPoison &&
      mon.status == Status::kToxic) {
    mon.status_count += mon.status_count < UINT8_MAX;
  } else if (generation() == 1 &&
             (event.from.none() || event.from == Volatile::kConfusion)) {
    const bool drains = event.from.none() && dex()[use_.move].drain;
    if (use_.move != Move::kSubstitute || !event.from.none())
      state_.older.last_damage = drains ? std::max(1, damage / 2) : damage;
  } else if (generation() >= 3 && event.from.none() && user != nullptr &&
             user != &mon) {
    state_.older =
        After(*rules_, state_, [&](Stepper& stepper, State& copy) {
          stepper.NoteBlow(copy.at(user->seat), copy.at(mon.seat), use_.move);
        }).older;
  }
}

// Gen 1 works a stat out anew when its stage changes, and cuts its foe's again.
void Tracker::RecalculateInGen1(Battler& mon, Stat stat, int change) {
  const Battler* user = Seated(use_.user);
  // Special has two lines.
  if (user == nullptr || stat == Stat::kSpd) return;
  Boosts boosts;
  boosts[stat] = static_cast<int8_t>(change);
  const State after =
      After(*rules_, state_, [&](Stepper& stepper, State& copy) {
        AfterBoost event(stepper.turn(), copy.at(mon.seat),
                         &copy.at(user->seat), use_.move, boosts);
        stepper.turn().Send(event, copy.at(mon.seat));
      });
  for (const int seat : {0, 2}) state_.at(seat).counts = after.at(seat).counts;
}

// What a status has cut or counted outlives it.
void Tracker::EndGameBoyStatus(Battler& mon) {
  mon.counts = After(*rules_, state_,
                     [&](Stepper& stepper, State& copy) {
                       stepper.turn().Cure(copy.at(mon.seat));
                     })
                   .at(mon.seat)
                   .counts;
}

void Tracker::HazeInGen1() {
  Battler* user = Seated(use_.user);
  if (user == nullptr) return;
  const State after =
      After(*rules_, state_, [&](Stepper& stepper, State& copy) {
        ActiveMove haze(dex(), Move::kHaze);
        stepper.turn().RunOwn<pokeround::Apply>(copy.at(user->seat),
                                                copy.at(user->seat), haze);
      });
  for (const int seat : {0, 2}) {
    Battler& mon = state_.at(seat);
    SetStatus(mon, after.at(seat).status);
    mon.counts = after.at(seat).counts;
  }
}

// Before Gen 5 its damage is settled when it is used.
int Tracker::FutureDamage(const Battler& user, int seat, Move id) const {
  std::optional<int> damage;
  After(*rules_, state_, [&](Stepper& stepper, State& copy) {
    ActiveMove move(dex(), id);
    move.type = Type::kTypeless;
    stepper.turn().SetMove(&move, &copy.at(user.seat));
    if (copy.at(seat).on_field())
      damage = stepper.turn().RollDamage(copy.at(user.seat), copy.at(seat),
                                         move, UINT16_MAX);
  });
  return damage.value_or(0);
}

// No line tells of Rage's lock or of binding, nor when the binding ends.
void Tracker::LeaveGen1Effects(Battler& user, const Use& use) {
  using enum Volatile;
  if (use.move == Move::kRage) user.volatiles.Add(kRage);
  Battler& foe = state_.at(user.seat ^ 2);
  if (dex()[use.move].volatile_status != kPartiallyTrapped || !foe.on_field())
    return;
  user.volatiles.Add(kLockedMove);
  user.volatiles.move(kLockedMove) = use.move;
  user.run.damage = state_.older.last_damage;
  foe.volatiles.Add(kPartiallyTrapped);
  foe.volatiles.source(kPartiallyTrapped) = user.id;
  // It lasts two turns at least, and more often than not a third.
  const bool goes_on = ++stint(user).bindings % 3 != 0;
  user.volatiles.turns(kLockedMove) = foe.volatiles.turns(kPartiallyTrapped) =
      1 + goes_on;
}

}  // namespace pokeround::follow::internal
