// What would have shown, had it been so: no Leftovers, no Intimidate, no damage
// from Stealth Rock. The engine plays the scene, and a Witness says what shows.

#include <utility>

#include "sim/agents/knowledge.h"
#include "sim/engine/stepper.h"
#include "sim/follow/hypothesis.h"

namespace pokeround::follow::internal {
namespace {

// Damage that depends on its victim alone.
struct Hurt {
  Effect in_lines, in_engine;
};
const Hurt kHurts[] = {{Move::kStealthRock, SideCondition::kStealthRock},
                       {Move::kSpikes, SideCondition::kSpikes},
                       {Move::kSandstorm, Weather::kSand},
                       {Move::kHail, Weather::kHail},
                       {Status::kBurn, Status::kBurn},
                       {Status::kPoison, Status::kPoison},
                       {Status::kPoison, Status::kToxic}};

int HurtBit(Effect cause) {
  for (int i = 0; const auto& [in_lines, in_engine] : kHurts) {
    if (cause == in_lines || cause == in_engine)
      return 1 << (in_lines == Status::kPoison ? 5 : i);
    ++i;
  }
  return 0;
}

class HurtCounter final : public EventSink {
 public:
  explicit HurtCounter(MonId id) : id_(id) {}
  void OnEvent(const Event& event, const State&) override {
    if (event.kind == EventKind::kDamage && event.subject == id_)
      hurts |= HurtBit(event.cause);
  }
  int hurts = 0;

 private:
  MonId id_;
};

}  // namespace

// With `strong`, hits roll their highest and the candidate has its lowest HP.
Hypothesis::Signs Hypothesis::Rehearse(State state, const Action& action,
                                       bool strong) const {
  const Rules& rules = tracker_.rules();
  for (Side& side : state.sides) {
    for (int i = 0; i < kMaxTeamSize; ++i) {
      Pokemon& mon = side.at(i);
      if (mon.species == Species::kNone) mon.marks.Add(Mark::kFainted);
      if (mon.id != id_ || mon.hp == 0 || mon.full_hp()) continue;
      const int doubt = (mon.max_hp + 99) / 100;
      mon.hp =
          std::clamp(mon.hp + (strong ? -doubt : doubt), 1, mon.max_hp - 1);
    }
  }
  state.queue = {};
  state.queue.Append(action);
  if (action.kind != ActionKind::kEndOfTurn)
    state.queue.Append({.kind = ActionKind::kEndOfTurn});
  Knowledge known;
  for (int seat = 0; seat < kSeats; ++seat) {
    if (state.at(seat).on_field())
      known.Enter(seat, state.at(seat).id, {.species = state.at(seat).species});
  }
  HurtCounter counter(id_);
  Witness witness(rules, known, &counter);
  PlainDice luck;
  luck.roll = strong ? 0 : 15;
  luck.critical = strong && tracker_.use().critical_seats != 0;
  Dice dice(luck);
  pokeround::internal::Stepper stepper(rules, state, dice, &witness);
  if (action.kind == ActionKind::kArrive)
    witness.OnEvent({.kind = EventKind::kSwitch, .subject = id_}, state);
  stepper.RunNextAction();
  const int seat =
      kMaxSlots * SideOf(id_) + (state.sides[SideOf(id_)].active[0].id != id_);
  if (state.at(seat).id != id_) return {};
  return {known.At(seat).item_known, known.AbilityAt(seat) != Ability::kNone,
          counter.hurts};
}

// What shows in both of two rehearsals has to show in the log.
void Hypothesis::Expect(const Signs& first, const Signs& second) {
  const Battler& self = *Self();
  if (first.item && second.item) owed_item_ = self.item;
  if (first.ability && second.ability && !tracker_.record(id_).new_ability &&
      !tracker_.stint(self.seat).ability_replaced) {
    owed_ability_ = self.ability;
  }
}

void Hypothesis::NoteHurt(const PublicEvent& event) {
  hurts_ |= HurtBit(event.from);
}

void Hypothesis::EndScene(const PublicEvent& next) {
  const Scene scene = std::exchange(scene_, Scene::kOther);
  const Battler* self = Self();
  const Record& known = tracker_.record(id_);
  const Tracker::Use& use = tracker_.use();
  const auto rules_out = [&](int expected) {
    for (const auto& [in_lines, in_engine] : kHurts) {
      // On the Game Boy a status hurts after moves and switches instead.
      const bool elsewhere = tracker_.rules().generation() <= 2 &&
                             in_lines.Is(EffectKind::kStatus);
      if (elsewhere || ((expected ^ hurts_) & HurtBit(in_lines)) == 0) continue;
      Reject((expected & HurtBit(in_lines)) != 0 ? Misfit::Kind::kUnhurt
                                                 : Misfit::Kind::kTaken,
             in_lines);
    }
  };
  if (self == nullptr || self->hp == 0 || start_.at(self->seat).id != id_) {
    // Nothing can be expected of it.
  } else if (scene == Scene::kArrived ||
             (scene == Scene::kPause && next.verb == Verb::kUpkeep)) {
    const Action action = {.kind = scene == Scene::kArrived
                                       ? ActionKind::kArrive
                                       : ActionKind::kEndOfTurn,
                           .seat = self->seat};
    // Others act in the same scene, so it has to hold before and after.
    const Signs before = Rehearse(start_, action, /*strong=*/false);
    if (before.item || before.ability || before.hurts != hurts_) {
      const Signs after = Rehearse(state(), action, /*strong=*/false);
      Expect(before, after);
      if (before.hurts == after.hurts) rules_out(before.hurts);
    }
  } else if (scene == Scene::kMove && use.chosen && use.hit_seats != 0 &&
             !self->transformed() && use.base != Move::kNone &&
             use.target >= 0 &&
             !(known.item_settled && known.shown.ability != Ability::kNone)) {
    const Battler* user = nullptr;
    for (int seat = 0; seat < kSeats; ++seat) {
      if (start_.at(seat).id == use.user) user = &start_.at(seat);
    }
    const MoveData& move = tracker_.rules().dex()[use.move];
    const bool attacks = use.user == id_;
    const Battler& other =
        attacks || user == nullptr ? start_.at(use.target) : *user;
    const int victim = attacks ? use.target : self->seat;
    if (user != nullptr && user->on_field() &&
        (use.hit_seats >> victim & 1) != 0 && other.on_field() &&
        tracker_.record(other.id).certainty == Certainty::kGiven &&
        !(attacks && (use.failed || use.blocked)) &&
        (move.target != MoveTarget::kRandomNormal || state().slots() == 1)) {
      Action action = {
          .move = use.base,
          .kind = ActionKind::kMove,
          .seat = user->seat,
          .target = static_cast<int8_t>(user->LocationOf(start_.at(victim)))};
      action.flags.Set(ActionFlag::kZMove, move.Has(kZMove));
      action.flags.Set(ActionFlag::kMaxMove, move.Has(kMaxMove));
      const Signs weak = Rehearse(start_, action, /*strong=*/false);
      if (weak.item || weak.ability)
        Expect(weak, Rehearse(start_, action, /*strong=*/true));
    }
  }
  hurts_ = 0;
  endures_ = own_stages_weighed_ = false;
  ranked_.clear();
}

void Hypothesis::SettleDebts() {
  const Record& known = tracker_.record(id_);
  const Item item = std::exchange(owed_item_, Item::kNone);
  const Ability ability = std::exchange(owed_ability_, Ability::kNone);
  if (item != Item::kNone && !known.item_told)
    Reject(Misfit::Kind::kSilence, item);
  if (ability != Ability::kNone && known.shown.ability == Ability::kNone &&
      !known.new_ability)
    Reject(Misfit::Kind::kSilence, ability);
}

}  // namespace pokeround::follow::internal
