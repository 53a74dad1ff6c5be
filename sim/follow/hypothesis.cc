#include "sim/follow/hypothesis.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace pokeround::follow::internal {

const Battler* Hypothesis::Self() const {
  for (const Battler& mon : state().sides[SideOf(id_)].active) {
    if (mon.id == id_ && mon.on_field() && !tracker_.MayBeIllusion(mon))
      return &mon;
  }
  return nullptr;
}

bool Hypothesis::IsGiven(const Battler& mon) const {
  if (!mon.on_field()) return false;
  const Dex& dex = tracker_.rules().dex();
  const Record& known = tracker_.record(mon.id);
  return known.certainty == Certainty::kGiven &&
         !tracker_.stint(mon.seat).foreign_stats &&
         (known.fitted_to == Species::kNone ||
          dex[known.fitted_to].base_stats == dex[mon.species].base_stats);
}

void Hypothesis::Reject(Misfit::Kind kind, Effect effect) {
  if (!misfit_) misfit_ = {kind, effect, state().turn};
}

void Hypothesis::Bound(Stat stat, bool too_low, bool too_high) {
  bounds_.tested.Add(stat);
  if (too_low) bounds_.too_low.Add(stat);
  if (too_high) bounds_.too_high.Add(stat);
}

double Hypothesis::Observe(const PublicEvent& event, const History& history,
                           Misfit& misfit) {
  if (state().phase != Phase::kOver) Before(event);
  // What the follower has accepted, a candidate can only contradict.
  if (tracker_.Apply(event, history))
    Reject(Misfit::Kind::kShown, event.effect);
  if (state().phase != Phase::kOver) After(event);
  misfit = tracker_.TakeMisfit(id_);
  if (!misfit) misfit = misfit_;
  misfit_ = {};
  // What an Illusion may have done counts once a hit has shown that it is none.
  const bool out = std::ranges::any_of(
      state().sides[SideOf(id_)].active,
      [&](const Battler& mon) { return mon.id == id_ && mon.on_field(); });
  if (!deferred_) deferred_ = misfit;
  misfit = out && Self() == nullptr ? Misfit()
           : out || misfit          ? deferred_
                                    : Misfit();
  if (!out || misfit) deferred_ = {};
  return std::exchange(likelihood_, 1);
}

void Hypothesis::Before(const PublicEvent& event) {
  using enum Verb;
  const Verb verb = event.verb;
  const bool enters = verb == kSwitch || verb == kDrag;
  if (scene_ == Scene::kArriving && !enters) {
    start_ = state();
    scene_ = Scene::kArrived;
  }
  if (verb == kPause || verb == kMove || verb == kCant || verb == kTurn ||
      verb == kUpkeep ||
      (enters && (scene_ == Scene::kMove || scene_ == Scene::kPause))) {
    EndScene(event);
    if (verb == kMove || verb == kPause) {
      tracker_.Apply({.verb = kPause}, {});
      start_ = state();
      scene_ = verb == kMove ? Scene::kMove : Scene::kPause;
    }
  }
  if (verb == kTurn) SettleDebts();
  if (enters) {
    const Pokemon& self = std::as_const(tracker_).member(id_);
    benched_ = {self.hp, self.max_hp, self.status};
    if (!tracker_.record(id_).entered || tracker_.HasDouble(id_)) benched_ = {};
  }
  WeighOrder(event);
  WeighEffectOrder(event);
  if (event.subject.slot < 0 || event.subject.slot >= state().slots()) return;
  WeighStages(event);

  // A line of its own has named what leaves it 1 HP.
  endures_ |= event.effect == Item::kFocusSash ||
              event.effect == Item::kFocusBand ||
              event.effect == Ability::kSturdy || event.effect == Move::kEndure;
  if (verb == kDamage || verb == kHeal || verb == kSetHp || enters) {
    const HpRange before = hp_;
    const bool own = state().at(event.subject.seat()).id == id_;
    if (verb == kDamage && event.from.none()) WeighHit(event);
    if (verb == kDamage && own) NoteHurt(event);
    if (own && hp_.least == before.least && hp_.most == before.most) hp_ = {};
  }
}

void Hypothesis::After(const PublicEvent& event) {
  last_verb_ = event.verb;
  if (event.verb == Verb::kSwitch && event.subject.slot >= 0 &&
      state().queue.empty())
    arrivals_ |= 1 << event.subject.seat();
  if (event.verb == Verb::kTurn) {
    actors_.clear();
    in_order_ = true;
    speeds_ = Speeds(state());
    arrivals_ = 0;
  } else if ((event.verb == Verb::kSwitch || event.verb == Verb::kDrag) &&
             event.subject.slot >= 0 &&
             state().at(event.subject.seat()).id == id_) {
    // Regenerator and Natural Cure show when it comes back.
    const Battler& self = state().at(event.subject.seat());
    if (benched_.hp != 0 && benched_.scale == self.max_hp &&
        (std::abs(benched_.hp - self.hp) > self.max_hp / 30 + 2 ||
         benched_.status != self.status)) {
      Reject(Misfit::Kind::kReturn, {});
    }
    // Only replacements wait for each other before their entry effects.
    scene_ = state().queue.empty() ? Scene::kArriving : Scene::kArrived;
    start_ = state();
    hurts_ = 0;
    hp_ = {};
  }
}

}  // namespace pokeround::follow::internal
