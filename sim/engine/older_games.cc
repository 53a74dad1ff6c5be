// Where the course of Gens 1 to 5 differs: what a seat remembers, switching,
// and the end of a turn.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "mechanics/damage/speed.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {
namespace {

constexpr std::pair<SeatMark, FieldCondition> kSports[] = {
    {SeatMark::kMudSport, FieldCondition::kMudSport},
    {SeatMark::kWaterSport, FieldCondition::kWaterSport}};

// An empty place has no HP.
bool AnyoneHolds(const State& state, Item item) {
  const auto holds = [item](const Pokemon& mon) {
    return mon.item == item && mon.has_hp();
  };
  return std::ranges::any_of(state.sides, [&](const Side& side) {
    return std::ranges::any_of(side.active, holds) ||
           std::ranges::any_of(side.bench, holds);
  });
}

}  // namespace

// Each effect sees the whole queue. Of those who go last, the slower goes
// first, Trick Room or not, and an item's holder after Stall's.
void Engine::SetOlderBrackets() {
  for (Action& action : state_.queue) {
    Battler& mon = *seats_[action.seat];
    if (action.kind != ActionKind::kMove || !Hears(Hook::kBracket, mon))
      continue;
    Bracket bracket(*this, dex_[action.move]);
    const int value = Send(bracket, mon).value;
    action.flags.Set(ActionFlag::kQuick, value > 0);
    action.flags.Set(ActionFlag::kSlow, value < 0);
    if (value >= 0) continue;
    action.speed =
        static_cast<int16_t>((value + 1) * kMaxSpeed - FinalSpeed(*this, mon));
  }
}

// In singles, before Gen 4, a faint ends the turn's moves. In Gen 1 it ends the
// turn.
void Engine::CutTurnShort() {
  if (generation_ == 1) {
    state_.queue = {};
  } else if (!doubles()) {
    ForEachActive([&](Battler& mon) {
      generation_ == 2 ? void(CancelMove(mon)) : CancelActions(mon);
    });
  }
}

void Engine::BeginOlderTurn() {
  OlderMemory& older = state_.older;
  for (int seat = 0; seat < kSeats && generation_ >= 3; ++seat) {
    older.marks[seat].RemoveAll({SeatMark::kBeatUp, SeatMark::kFollowMe});
    if (!older.blows[seat].empty()) older.blows[seat].ForgetThoseWhoLeft();
  }
  if (generation_ == 1 && NobodyCanWin()) return Finish(Winner::kTie);
  if (generation_ != 2 && generation_ != 3) return;
  const Acting acting(*this, Item::kQuickClaw);
  const bool work = AnyoneHolds(state_, Item::kQuickClaw) &&
                    Chance(QuickClawOddsIn(generation_).num,
                           QuickClawOddsIn(generation_).den);
  if (std::exchange(state_.field.quick_claws, work) != work)
    due_ |= kSpeeds | kEverySeat;
}

// For a Pokémon that switches out or faints.
void Engine::VacateSeat(Battler& mon, bool passing) {
  OlderMemory& older = state_.older;
  auto& marks = older.marks[mon.seat];
  marks.RemoveAll({SeatMark::kBeatUp, SeatMark::kBrokenSubstitute});
  if (generation_ >= 2) older.moves[mon.seat] = Move::kNone;  // Or its blows.
  for (int seat = 0; seat < kSeats && generation_ >= 3; ++seat)
    older.blows[seat].NoteLeaving(mon.seat);
  if (passing && generation_ <= 4) return;
  for (const auto& [mark, sport] : kSports) {
    if (!marks.Has(mark)) continue;
    marks.Remove(mark);
    if (std::ranges::none_of(older.marks,
                             [mark](auto other) { return other.Has(mark); })) {
      Remove(sport);
    }
  }
  if (generation_ > 2) return;
  // These games have them for one Pokémon alone.
  Remove(mon.side(), SideCondition::kMist);
  if (generation_ > 1) return;
  Remove(mon.side(), SideCondition::kReflect);
  Remove(mon.side(), SideCondition::kLightScreen);
}

// A switch before Gen 6. The newcomer takes over more than it does later.
void Engine::SwitchInOlderGame(Battler& mon, Pokemon& benched, Exit exit,
                               bool dragged) {
  const bool passing = exit == Exit::kBatonPass && mon.on_field();
  const Move last_move =
      generation_ == 4 && mon.on_field() && exit > Exit::kForced ? mon.last_move
                                                                 : Move::kNone;
  const uint8_t toxic =
      mon.status == Status::kToxic ? mon.status_count + 1 : mon.counts.toxic;
  VacateSeat(mon, passing);
  if (generation_ <= 4) benched.last_item = std::exchange(mon.last_item, {});
  for (Battler* held : passing&& generation_ <= 4 ? Actives() : Battlers()) {
    MonId& trapper = held->volatiles.source(Volatile::kTrapped);
    if (trapper == mon.id) trapper = benched.id;
  }
  if (passing) {
    PassOn(mon, benched, exit);
  } else {
    Propose<Departure>(mon, nullptr);
    Exchange(mon, benched);
  }
  mon.last_move = last_move;
  if (generation_ == 2 && passing) mon.counts.toxic = toxic;
  Enter(mon, &benched, dragged);
}

// Before Gen 5 each comes in by itself, and all hazards strike before it can
// faint.
void Engine::ArriveAlone(Battler& mon, bool dragged) {
  mon.flags.Remove(Flag::kArriving);
  Mention(AsideKind::kArriving, nullptr, nullptr, {}, 1 << mon.seat);
  if (AnyoneHears(Hook::kSwitchIn) && mon.on_field()) {
    Listeners listeners;
    Gather(Hook::kSwitchIn, nullptr, mon, listeners);
    if (listeners.size() > 1) Sort(listeners, false);
    for (const Listener& listener : listeners) {
      const bool held = listener.effect.kind() >= EffectKind::kAbility;
      if (!StillHolds(listener) || !Works(listener) ||
          (held && !listener.self->has_hp())) {
        continue;
      }
      Mention(AsideKind::kEntryEffect, listener.self, nullptr, listener.effect,
              listener.handler->rank);
      SwitchIn event(*this);
      Call(listener, event);
      Sent(event);
    }
  }
  if (generation_ <= 2) ArriveOnGameBoy(mon, dragged);
  if (generation_ == 4 && mon.has_hp()) {
    for (const Battler* foe : FoesOf(mon))
      state_.older.marks[foe->seat].Remove(SeatMark::kBrokenSubstitute);
  }
  Mention(AsideKind::kArrived, nullptr);
}

// Puts Speed ahead of the ranks that each Pokémon goes through by itself.
void Engine::GroupByPokemon(Listeners& listeners) {
  constexpr int kRankShift = 48, kKindShift = 24;
  constexpr int kFirst = static_cast<int>(Gen4EndOfTurnOrder::kIngrain),
                kLast = static_cast<int>(Gen4EndOfTurnOrder::kOrbs);
  for (Listener& listener : listeners) {
    const int rank = static_cast<int>(listener.key >> kRankShift) - 128;
    if (rank < kFirst || rank > kLast) continue;
    const uint64_t step = rank - kFirst;
    listener.key = ((listener.key - (step << kRankShift)) &
                    ~(uint64_t{0xff} << kKindShift)) |
                   step << kKindShift;
  }
}

// Before Gen 5 an ally's Pressure counts too.
void Engine::PayForOlderPressure(Battler& user, const Battlers& targets,
                                 const ActiveMove& move, Move paid) {
  const Battlers pressing = move.Has(kAlwaysPressured)            ? FoesOf(user)
                            : move.target == MoveTarget::kFoeSide ? Battlers()
                                                                  : targets;
  int extra = std::ranges::count_if(pressing, [&](const Battler* mon) {
    return mon != &user && !mon->fainted() && Has(*mon, Trait::kPressure);
  });
  // A move on the whole field also pays for a foe that has fainted.
  for (const Battler& foe : state_.sides[1 - user.side()].active) {
    extra += move.target == MoveTarget::kAll && foe.fainted() &&
             rules_[foe.ability].traits.Has(Trait::kPressure);
  }
  if (extra == 0) return;
  if (move.origin.none() ||
      (generation_ == 3 && move.origin == Volatile::kPursuit)) {
    SpendPp(user, paid, extra);
  } else if (generation_ == 4 && move.origin.Is(EffectKind::kMove)) {
    SpendPp(user, move.origin.as<Move>(), extra);
  }
}

void Engine::NoteBlow(const Battler& user, const Battler& target, Move move) {
  if (&user == &target || !target.on_field() || user.seat >= kSeats ||
      generation_ < 3)
    return;
  // These are about to give their slot to another move.
  const bool replaced = move == Move::kMimic || move == Move::kSketch;
  const int slot = replaced ? -1 : user.SlotOf(move);
  state_.older.blows[target.seat].Add(user.seat,
                                      slot >= 0 ? slot : Blows::kNotItsOwn);
}

void Engine::ApplyKingsRock(Battler& user, const Victim& victim,
                            const ActiveMove& move) {
  Battler& target = *victim.mon;
  if (victim.fate != Victim::kStruck || !target.has_hp() ||
      Keeps(target, Trait::kBlocksAddedEffects)) {
    return;
  }
  if (AddedEffectComesUp(move, move.kings_rock))
    Add(target, Volatile::kFlinch, &user);
}

}  // namespace pokeround::internal
