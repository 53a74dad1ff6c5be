// The steps that only Gens 1 and 2 have. Gen 1 keeps one selected move for each
// side, and many of its glitches come from using that when it is stale.

#include <algorithm>
#include <utility>

#include "mechanics/damage/older.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {
namespace {

constexpr int kPpRange = 64;

bool IsAnyOf(Move move, std::initializer_list<Move> moves) {
  return std::ranges::count(moves, move) != 0;
}

// Its move goes on without being selected anew.
bool Committed(const Battler& mon) {
  return mon.volatiles.set().HasAny({Volatile::kBide, Volatile::kLockedMove,
                                     Volatile::kMustRecharge, Volatile::kRage,
                                     Volatile::kTwoTurnMove});
}

void AddPp(MoveSlot& slot, int amount) {
  if (slot.id != Move::kNone)
    slot.pp = (slot.pp + kPpRange + amount) % kPpRange;
}

// A mimicked move shares the PP of its slot.
void AddPpAtCursor(Battler& mon, int amount) {
  const int cursor = mon.run.cursor;
  AddPp(mon.moves[cursor], amount);
  if (!mon.transformed() && mon.own_moves[cursor].id != Move::kNone)
    mon.own_moves[cursor].pp = mon.moves[cursor].pp;
}

template <typename Test>
bool EachThatStands(const Side& side, Test test) {
  for (int i = 0; i < side.size; ++i) {
    if (!side.at(i).fainted() && !test(side.at(i))) return false;
  }
  return true;
}

bool OnlyTransforms(const Pokemon& mon) {
  return mon.moves[0].id == Move::kTransform && mon.move_count() == 1;
}

}  // namespace

void Engine::Select(const Battler& mon, Move move) {
  state_.older.moves[mon.seat] = move;
  auto& marks = state_.older.marks[mon.seat];
  marks.Remove(SeatMark::kNoSelection);
  marks.Set(SeatMark::kSelectedCounter, move == Move::kCounter);
}

// Gives the move that it is going to try. `move` is what its option names.
Move Engine::SelectInGen1(Battler& mon, int slot, Move move) {
  OlderMemory& older = state_.older;
  auto& marks = older.marks[mon.seat];
  if (Committed(mon) || mon.status == Status::kSleep ||
      mon.status == Status::kFreeze) {
    // A written position names no selection, and means its lock's.
    if (older.moves[mon.seat] == Move::kNone && Committed(mon) &&
        !marks.Has(SeatMark::kNoSelection)) {
      older.moves[mon.seat] = move;
    }
    marks.Set(SeatMark::kSelectedCounter,
              mon.moves[mon.run.cursor].id == Move::kCounter);
  } else if (mon.Has(Volatile::kPartiallyTrapped)) {
    Select(mon, Move::kNone);
    marks.Add(SeatMark::kNoSelection);
  } else {
    if (move != Move::kStruggle || mon.moves[slot].id == move)
      mon.run.cursor = slot;
    Select(mon, move);
  }
  return older.moves[mon.seat];
}

void Engine::PayAtCursor(Battler& user, ActiveMove& move) {
  if (move.id == Move::kNone) {
    // It has thawed before its side ever selected a move.
    move.type = Type::kTypeless;
    move.category = Category::kSpecial;
    move.power = 102;
    move.accuracy = 32;
  }
  if (move.id == Move::kStruggle) return;
  const bool committed = Committed(user);
  if (committed) move.origin = Volatile::kLockedMove;
  if (user.Has(Volatile::kTwoTurnMove) || (!committed && !move.Has(kCharges)))
    AddPpAtCursor(user, -1);
}

void Engine::RecordUseInGen1(Battler& user, const ActiveMove& move) {
  if (move.origin.Is(EffectKind::kMove)) {
    Select(user, move.id);
    // A charging move pays on its second turn, so its caller's PP comes back.
    if (move.Has(kCharges)) AddPpAtCursor(user, 1);
    if (user.transformed()) AddPp(user.own_moves[user.run.cursor], 1);
  }
  state_.older.marks[user.seat].Set(
      SeatMark::kCounterable, move.power > 0 && (move.type == Type::kNormal ||
                                                 move.type == Type::kFighting));
  if (!move.Has(kCharges) || user.Has(Volatile::kTwoTurnMove))
    user.last_move = move.id;
}

void Engine::ForgetDamage(const ActiveMove& move) {
  using enum Move;
  const bool kept = move.id == kCounter ||
                    (move.is_status() && !move.boosts.any() &&
                     move.status != Status::kSleep &&
                     !IsAnyOf(move.id, {kDisable, kMetronome, kMirrorMove,
                                        kRoar, kWhirlwind}));
  if (!kept) state_.older.last_damage = 0;
}

void Engine::ForgetCaller(Battler& user) {
  using enum Move;
  if (IsAnyOf(user.last_move, {kMetronome, kMimic, kMirrorMove, kSketch,
                               kSleepTalk, kTransform})) {
    user.last_move = kNone;
  }
  state_.older.moves[user.seat] = user.last_move;
}

bool Engine::ConnectsOnGameBoy(Battler& user, Battler& target,
                               ActiveMove& move) {
  if (move.accuracy == 0) return true;
  int accuracy = GameBoyAccuracy(move);
  // In Gen 1 the stages are applied again to what they left the turn before.
  const bool running =
      generation_ == 1 &&
      (user.Has(Volatile::kRage) || (user.Has(Volatile::kLockedMove) &&
                                     move.volatile_status == Volatile::kNone));
  if (running) accuracy = user.run.accuracy != 0 ? user.run.accuracy : 255;
  accuracy = GameBoyHitChance(*this, user, target, move, accuracy);
  if (running) user.run.accuracy = accuracy;
  if (generation_ == 1 && &target == &user) ++accuracy;
  if (Hears(Hook::kSureHit, user, target)) {
    SureHit event(*this, user, target, move);
    if (Send(event, &user, target).certain) return true;
  }
  if (dice_->Chance(DrawKind::kAccuracy, move.id, accuracy, 256)) return true;
  if (generation_ == 1) state_.older.last_damage = 0;
  return false;
}

bool Engine::AddedEffectComesUp(const ActiveMove& move, int percent,
                                bool confuses) {
  if (generation_ > 2)
    return dice_->Chance(DrawKind::kSecondary, move.id, percent, 100);
  const auto chance = generation_ == 2
                          ? percent * 255 / 100
                          : RoundUp(int64_t{percent} * 256, 100) - confuses;
  return dice_->Chance(DrawKind::kSecondary, move.id, static_cast<int>(chance),
                       256);
}

// Even those on the user need a target that stands and has no substitute.
void Engine::ApplyGameBoySecondaries(Battler& user, const Victim& victim,
                                     ActiveMove& move) {
  Battler& target = *victim.mon;
  if (victim.fate != Victim::kStruck || !target.has_hp()) return;
  const Secondary& effect = move.secondaries[0];
  const bool by_type =
      effect.status == Status::kBurn || effect.status == Status::kFreeze ||
      (effect.status == Status::kParalysis && generation_ == 1);
  const bool unmoved =
      generation_ == 2 && effect.volatile_status == Volatile::kFlinch &&
      (target.status == Status::kSleep || target.status == Status::kFreeze);
  if (effect.chance != 0 && !unmoved &&
      !(by_type && HasType(target, move.type)) &&
      AddedEffectComesUp(move, effect.chance,
                         effect.volatile_status == Volatile::kConfusion)) {
    ApplySecondary(user, target, move, effect);
  }
  if (move.kings_rock != 0) ApplyKingsRock(user, victim, move);
}

void Engine::RunOwnResidual(Battler& mon, bool on_entry) {
  if (!Hears(Hook::kOwnResidual, mon)) return;
  OwnResidual event(*this);
  event.on_entry = on_entry;
  Send(event, mon);
}

void Engine::ArriveOnGameBoy(Battler& mon, bool dragged) {
  Battler& foe = AtLocation(mon, 1);
  mon.last_move = foe.last_move = Move::kNone;
  // A binding move that Metronome has called is not started again.
  if (generation_ == 1 && foe.Has(Volatile::kLockedMove) &&
      dex_[foe.volatiles.move(Volatile::kLockedMove)].volatile_status !=
          Volatile::kNone &&
      foe.moves[foe.run.cursor].id == Move::kMetronome) {
    Select(foe, Move::kMetronome);
    ReplaceMove(foe, Move::kMetronome);
  }
  if (!dragged && !side(mon).Is(SideFlag::kFaintedThisTurn))
    RunOwnResidual(mon, /*on_entry=*/true);
}

// Ice never thaws by itself, Struggle cannot touch a Ghost, and Transform can
// bring fresh PP for ever.
bool Engine::NobodyCanWin() const {
  for (int n = 0; n < 2; ++n) {
    const Side& foes = state_.sides[1 - n];
    const auto is_ghost = [&](const Pokemon& mon) {
      const Battler* out = Find(mon.id);
      return std::ranges::count(
                 out != nullptr ? out->types : dex_[mon.species].types,
                 Type::kGhost) != 0;
    };
    const auto is_stuck = [&](const Pokemon& mon) {
      return mon.status == Status::kFreeze ||
             (OnlyTransforms(mon) && EachThatStands(foes, OnlyTransforms)) ||
             (std::ranges::none_of(mon.moves, &MoveSlot::pp) &&
              EachThatStands(foes, is_ghost));
    };
    if (!EachThatStands(state_.sides[n], is_stuck)) return false;
  }
  return true;
}

}  // namespace pokeround::internal
