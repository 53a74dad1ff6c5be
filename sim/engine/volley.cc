// The steps of a move that concern its targets: the gates that each must pass,
// the stages of each hit, and what follows the last. They are written once, and
// compiled for one target and for several.

#include <algorithm>
#include <cstdint>

#include "mechanics/damage/matchup.h"
#include "mechanics/rules/queries.h"
#include "sim/engine/engine.h"
#include "sim/engine/track.h"
#include "sim/engine/victims.h"

namespace pokeround::internal {

template <Track kOfGame, typename Victims>
class Engine::Volley {
 public:
  using enum MoveStep;
  static constexpr Track kTrack = kOfGame;

  Volley(Engine& engine, Battler& user, const Victims& victims,
         ActiveMove& move, Plan plan)
      : engine_(engine),
        user_(user),
        move_(move),
        victims_(victims),
        plan_(plan) {
    // These listen in the midst of a step.
    if (engine.AnyoneHears(Hook::kStruck) ||
        engine.AnyoneHears(Hook::kDamageRolled) ||
        engine.AnyoneHears(Hook::kSureHit) ||
        engine.Mentions(AsideKind::kApplied)) {
      plan_ |= kOpenToEdits<kTrack>;
    }
  }

  Plan plan() const { return plan_; }
  [[gnu::always_inline]] void AssumeTrack() const {
    if constexpr (kTrack == Track::kGens3And4) {
      // The future moves of earlier games land on this track too.
      const int generation = engine_.generation_;
      __builtin_assume(generation <= 4);
    } else {
      engine_.AssumeTrack<kTrack>();
    }
  }
  const Victims& victims() const { return victims_; }

  // Says whether the move has worked.
  [[gnu::always_inline]] bool Fire() {
    if (!RunPhase<MovePhase::kGates>(*this)) return worked_early_;
    const bool worked = HitRepeatedly();
    if (worked) RunPhase<MovePhase::kAfterHits>(*this);
    if (Victims::kSeveral && move_.spread) {
      engine_.MentionTargets(AsideKind::kSpread, user_,
                             Select([&](const Victim&) { return worked; }));
    }
    return worked;
  }

  // One hit on each victim. False if it failed on them all.
  [[gnu::always_inline]] bool Hit() {
    for (Victim& victim : victims_) victim = {victim.mon};
    return RunPhase<MovePhase::kStages>(*this) &&
           std::ranges::any_of(victims_, [](const Victim& victim) {
             return victim.fate != Victim::kFailed;
           });
  }

  // Gates.

  POKEROUND_STEP Do(At<kRequirement>) {
    return Prepared(AskMove<Try>(first()));
  }
  POKEROUND_STEP Do(At<kOwnPreparation>) {
    return Prepared(AskMove<PrepareHit>(first()));
  }
  POKEROUND_STEP Do(At<kPreparation>) {
    if (!Prepared(Ask<PrepareHit>(first()))) return false;
    if (engine_.Mentions(AsideKind::kPrepared) && !move_.aims_at_field())
      engine_.Mention(AsideKind::kPrepared, &user_, &first());
    return true;
  }

  POKEROUND_STEP Do(At<kField>) {
    if (!move_.aims_at_field()) return true;
    worked_early_ = engine_.TakeEffectOnField(user_, first(), move_);
    return false;
  }

  POKEROUND_STEP Do(At<kReach>) {
    return Admit(
        [&](Battler& target) { return engine_.InReach(user_, target, move_); });
  }

  POKEROUND_STEP Do(At<kProtection>) {
    if (!engine_.AnyoneHears(Hook::kTryHit)) return true;
    const Outcomes outcomes =
        AskEach<TryHit>([](const Victim&) { return true; });
    int index = 0;
    return Sift([&](Battler&) { return outcomes[index++]; });
  }

  POKEROUND_STEP Do(At<kTypeImmunity>) {
    return Admit([&](Battler& target) {
      return !engine_.Immune(target, ImmuneToMove(engine_, target, move_));
    });
  }

  POKEROUND_STEP Do(At<kMoveImmunity>) {
    return Admit([&](Battler& target) {
      return !engine_.Immune(target, engine_.Exempt(user_, target, move_));
    });
  }

  POKEROUND_STEP Do(At<kAccuracy>) {
    return Admit([&](Battler& target) {
      if (kTrack >= Track::kGen2
              ? engine_.ConnectsOnGameBoy(user_, target, move_)
              : engine_.Connects(user_, target, move_, /*first_hit=*/true)) {
        return true;
      }
      engine_.Report(EventKind::kMiss, &user_, {}, 0, &target);
      Ask<Missed>(target);
      return false;
    });
  }

  POKEROUND_STEP Do(At<kBreakProtection>) {
    if (!move_.Has(kBreaksProtect)) return true;
    for (const Victim& victim : victims_) engine_.BreakProtection(*victim.mon);
    return true;
  }

  POKEROUND_STEP Do(At<kNoteAttempt>) {
    engine_.NoteBlow(user_, first(), move_.id);
    return true;
  }

  POKEROUND_STEP Do(At<kBeforeHits>) {
    AskMove<BeforeHits>(first());
    return true;
  }

  // Stages.

  POKEROUND_STEP Do(At<kCheckHit>) {
    if (AskMove<CheckHit>(first()) == Outcome::kDone) return true;
    for (Victim& victim : victims_) victim.fate = Victim::kFailed;
    return false;
  }

  POKEROUND_STEP Do(At<kSubstitute>) {
    if (!engine_.AnyoneHears(Hook::kIntercept) || move_.aims_at_field())
      return true;
    for (Victim& victim : victims_) {
      const Outcome outcome = Ask<Intercept>(*victim.mon);
      if (outcome == Outcome::kBlocked)
        victim = {victim.mon, 0, Victim::kSubstitute};
      if (outcome == Outcome::kSilent) victim.fate = Victim::kSpared;
    }
    return true;
  }

  POKEROUND_STEP Do(At<kRoll>) {
    if (move_.aims_at_field()) return true;
    for (Victim& victim : victims_) {
      if (victim.fate != Victim::kStruck) continue;
      engine_.latest_target_ = victim.mon;
      // A hit can make its target immune to the next.
      if (move_.hit != 1 && ImmuneToMove(engine_, *victim.mon, move_)) {
        victim.fate = Victim::kFailed;
      } else if (!move_.is_status()) {
        victim.damage = engine_.RollAgainstHp(user_, *victim.mon, move_);
      }
    }
    return true;
  }

  POKEROUND_STEP Do(At<kDamage>) {
    for (Victim& victim : victims_) {
      if (!victim.damaged()) continue;
      victim.damage =
          engine_.TakeHit(*victim.mon, victim.damage, &user_, &move_);
      move_.on(*victim.mon).damage = victim.damage;
      if (move_.drain) engine_.Drain(user_, *victim.mon, move_, victim.damage);
    }
    return true;
  }

  POKEROUND_STEP Do(At<kNoteDamage>) {
    const Victim& victim = *victims_.begin();
    if (victim.damaged()) {
      engine_.state_.older.last_damage =
          move_.drain ? (victim.damage > 0) * std::max(1, victim.damage / 2)
                      : victim.damage;
    }
    return true;
  }

  POKEROUND_STEP Do(At<kPrimaryEffects>) {
    const bool may_leave = !user_.Has(Volatile::kCommanded);
    bool did_anything = false;
    for (Victim& victim : victims_) {
      if (!victim.reached()) continue;
      const Outcome outcome =
          engine_.ApplyPrimaryEffects(user_, victim, move_, may_leave);
      if (victim.damage >= 0 || outcome == Outcome::kNone ||
          outcome == Outcome::kDone) {
        did_anything = true;
      } else {
        victim.fate =
            outcome == Outcome::kBlocked ? Victim::kSpared : Victim::kFailed;
      }
    }
    if (move_.Has(kSwitchesUser) && did_anything && may_leave)
      engine_.LeaveAfter(user_, move_.id);
    return true;
  }

  POKEROUND_STEP Do(At<kSelfEffects>) {
    if (!move_.Has(kHasSelfEffect)) return true;
    return OnEachReached([&](const Victim& victim) {
      engine_.ApplySelfEffects(user_, *victim.mon, move_);
    });
  }

  POKEROUND_STEP Do(At<kSecondaries>) {
    if (move_.secondaries[0].chance == 0) return true;
    return OnEachReached([&](const Victim& victim) {
      engine_.ApplySecondaries(user_, victim, move_);
    });
  }

  POKEROUND_STEP Do(At<kLastHitsSecondaries>) {
    if (hits_ + 1 >= planned_)
      engine_.ApplyGameBoySecondaries(user_, *victims_.begin(), move_);
    return true;
  }

  POKEROUND_STEP Do(At<kKingsRock>) {
    if (move_.kings_rock == 0) return true;
    return OnEachReached([&](const Victim& victim) {
      engine_.ApplyKingsRock(user_, victim, move_);
    });
  }

  POKEROUND_STEP Do(At<kPhazingAtOnce>) {
    Do(At<kPhazing>());
    if (first().Is(Flag::kBeingDragged)) engine_.DragIn(first());
    return true;
  }

  POKEROUND_STEP Do(At<kPhazing>) {
    if (!move_.Has(kForcesSwitch)) return true;
    for (Victim& victim : victims_) {
      if (victim.fate == Victim::kStruck &&
          !engine_.Phaze(user_, *victim.mon) && move_.is_status()) {
        victim.fate = Victim::kFailed;
      }
    }
    return true;
  }

  POKEROUND_STEP Do(At<kAnswers>) {
    users_hp_ = engine_.HpAgainstHalf(user_);
    if (engine_.AnyoneHears(Hook::kDamagingHit))
      AskEach<DamagingHit>(
          [](const Victim& victim) { return victim.damaged(); });
    return true;
  }

  POKEROUND_STEP Do(At<kAfterHit>) {
    for (const Victim& victim : victims_) {
      if (victim.damaged()) AskMove<AfterHit>(*victim.mon);
    }
    return true;
  }
  POKEROUND_STEP Do(At<kAfterHitIfStanding>) {
    return !user_.has_hp() || Do(At<kAfterHit>());
  }

  POKEROUND_STEP Do(At<kUsersHalfHp>) {
    if (engine_.AnyoneHears(Hook::kHalfHp) && user_.has_hp())
      engine_.CheckHalfHp(user_, users_hp_);
    return true;
  }

  // After the last hit.

  POKEROUND_STEP Do(At<kFaints>) {
    engine_.ResolveFaints(!user_.has_hp());
    return true;
  }

  POKEROUND_STEP Do(At<kHitCount>) {
    if (move_.multi_hit() && !split())
      engine_.Report(EventKind::kHitCount, &first(), {}, hits_);
    return true;
  }

  POKEROUND_STEP Do(At<kRecoil>) {
    engine_.PayRecoil(user_, move_, move_.total_damage);
    return true;
  }

  POKEROUND_STEP Do(At<kRecords>) {
    for (const Victim& victim : victims_) {
      if (!split() || &victim != victims_.begin())
        move_.hit_seats |= 1 << victim.mon->seat;
      if (WasHit(victim) && victim.damage >= 0 && victim.mon != &user_)
        RecordHits(user_, *victim.mon, victim.damage, split() ? 1 : hits_);
    }
    engine_.RunUpdate();
    return true;
  }

  POKEROUND_STEP Do(At<kNoteBlow>) {
    for (const Victim& victim : victims_) {
      if (WasHit(victim)) engine_.NoteBlow(user_, *victim.mon, move_.id);
    }
    return true;
  }

  POKEROUND_STEP Do(At<kSheerForce>) {
    return !engine_.ForcesSheerly(user_, move_);
  }

  POKEROUND_STEP Do(At<kAfterHits>) {
    if (engine_.AnyoneHears(Hook::kAfterHits))
      AskEach<AfterHits>([&](const Victim& victim) { return WasHit(victim); });
    return true;
  }

  POKEROUND_STEP Do(At<kTargetsHalfHp>) {
    if (!engine_.AnyoneHears(Hook::kHalfHp)) return true;
    for (const Victim& victim : victims_) {
      if ((move_.hit_seats >> victim.mon->seat & 1) == 0) continue;
      engine_.CheckHalfHpAfterHits(
          *victim.mon, victims_.size() == 1 ? move_.total_damage
                                            : std::max(0, victim.damage));
    }
    return true;
  }

 private:
  Battler& first() const { return *victims_.begin()->mon; }
  // Dragon Darts gives each of two targets one hit.
  bool split() const { return Victims::kSeveral && split_; }
  bool WasHit(const Victim& victim) const {
    return victim.fate == Victim::kStruck || split();
  }
  template <typename Test>
  Battlers Select(Test test) const {
    Battlers selected;
    for (const Victim& victim : victims_) {
      if (test(victim)) selected.push_back(victim.mon);
    }
    return selected;
  }

  template <typename E>
  Outcome Ask(Battler& target) {
    return engine_.RunAndReplan<kTrack, E>(user_, target, move_, plan_);
  }
  template <typename E>
  Outcome AskMove(Battler& target) {
    return engine_.RunOwn<E>(user_, target, move_);
  }
  template <typename E, typename Test>
  Outcomes AskEach(Test test) {
    if constexpr (Victims::kSeveral) {
      plan_ |= kOpenToEdits<kTrack>;
      return engine_.RunOnEach<E>(user_, Select(test), move_);
    } else {
      return {test(*victims_.begin()) ? Ask<E>(first()) : Outcome::kDone};
    }
  }

  // A move that is blocked here has done all that it had to.
  bool Prepared(Outcome outcome) {
    if (outcome == Outcome::kDone) return true;
    if (outcome == Outcome::kFailed) engine_.Report(EventKind::kFail, &user_);
    worked_early_ = outcome == Outcome::kBlocked && !move_.aims_at_field();
    return false;
  }

  // Keeps the targets that `gate` lets through. False if none is left.
  template <typename Gate>
  bool Sift(Gate gate) {
    const bool any = victims_.KeepIf([&](const Victim& victim) {
      const Outcome outcome = gate(*victim.mon);
      failed_ |= outcome == Outcome::kFailed || outcome == Outcome::kSilent;
      return outcome == Outcome::kDone;
    });
    if (any) return true;
    // Being blocked is no failure, as Stomping Tantrum sees it.
    if (!failed_ && user_.on_field()) user_.result_this_turn = Outcome::kSilent;
    if (move_.spread) engine_.Mention(AsideKind::kSpread, &user_);
    return false;
  }
  template <typename Test>
  bool Admit(Test test) {
    return Sift([&](Battler& target) {
      return test(target) ? Outcome::kDone : Outcome::kFailed;
    });
  }

  // What these call on does not move Dancer's aim.
  template <typename Act>
  bool OnEachReached(Act act) {
    Battler* const aim = engine_.latest_target_;
    for (const Victim& victim : victims_) {
      if (victim.reached()) act(victim);
    }
    engine_.latest_target_ = aim;
    return true;
  }

  bool AnyoneStands() const {
    return std::ranges::any_of(
        victims_, [](const Victim& victim) { return victim.mon->has_hp(); });
  }

  bool HitsAgain() {
    if (kTrack == Track::kGen1 && engine_.state_.older.marks[first().seat].Has(
                                      SeatMark::kBrokenSubstitute)) {
      return false;
    }
    return (user_.has_hp() || victims_.size() > 1) && AnyoneStands() &&
           engine_.StaysAwakeFor(user_, move_) &&
           (!move_.Has(kAccuracyEachHit) ||
            engine_.Connects(user_, first(), move_, /*first_hit=*/false));
  }

  [[gnu::always_inline]] bool HitRepeatedly() {
    const int planned = move_.multi_hit() ? engine_.CountHits(user_, move_) : 1;
    if constexpr (kTrack >= Track::kGen2) planned_ = planned;
    split_ = move_.Has(kSmartTarget) && victims_.size() > 1;
    if (!split()) move_.Drop(kSmartTarget);
    move_.total_damage = 0;
    for (bool more = AnyoneStands(); more;
         more = ++hits_ < planned && HitsAgain()) {
      move_.hit = hits_ + 1;
      if (planned > 1 && victims_.size() == 1 &&
          !engine_.PassCheckpoint(first(), move_)) {
        return false;
      }
      Victim& next = victims_.begin()[split() ? hits_ : 0];
      engine_.Mention(AsideKind::kHit, &user_, next.mon, {}, move_.hit);
      if (split()) {
        if (!engine_.HitOneOn<kTrack>(user_, next, move_) && hits_ == 0) break;
        move_.total_damage += std::max(0, next.damage);
      } else {
        if (!Hit()) break;
        for (const Victim& victim : victims_)
          move_.total_damage += std::max(0, victim.damage);
      }
      engine_.RunUpdate();
    }
    if (hits_ == 0 && engine_.move_ == &move_)
      engine_.Report(EventKind::kFail, &user_);
    return hits_ != 0;
  }

  Engine& engine_;
  Battler& user_;
  ActiveMove& move_;
  Victims victims_;
  Plan plan_;
  int hits_ = 0, planned_ = 1;
  int users_hp_ = 0;  // Before its targets have answered.
  bool worked_early_ = false;
  bool failed_ = false;  // On some target, at a gate.
  bool split_ = false;
};

template <Track kTrack>
bool Engine::FireAtOne(Battler& user, Battler& target, ActiveMove& move,
                       Plan plan) {
  return Volley<kTrack, OneVictim>(*this, user, OneVictim(target), move, plan)
      .Fire();
}

template bool Engine::FireAtOne<Track::kSinceGen5>(Battler&, Battler&,
                                                   ActiveMove&, Plan);
template bool Engine::FireAtOne<Track::kGens3And4>(Battler&, Battler&,
                                                   ActiveMove&, Plan);
template bool Engine::FireAtOne<Track::kGen2>(Battler&, Battler&, ActiveMove&,
                                              Plan);
template bool Engine::FireAtOne<Track::kGen1>(Battler&, Battler&, ActiveMove&,
                                              Plan);

template <Track kTrack>
bool Engine::FireAtSeveral(Battler& user, const Battlers& targets,
                           ActiveMove& move, Plan plan) {
  move.spread = !move.Has(kSmartTarget);
  if (kTrack == Track::kGens3And4 && generation_ == 3) {
    int reached = 0;
    for (Battler* target : targets)
      reached |= FireAtOne<kTrack>(user, *target, move, plan) << target->seat;
    Mention(AsideKind::kSpread, &user, &user, {}, reached);
    return reached != 0;
  }
  return Volley<kTrack, SeveralVictims>(*this, user, SeveralVictims(targets),
                                        move, plan)
      .Fire();
}

template bool Engine::FireAtSeveral<Track::kSinceGen5>(Battler&,
                                                       const Battlers&,
                                                       ActiveMove&, Plan);
template bool Engine::FireAtSeveral<Track::kGens3And4>(Battler&,
                                                       const Battlers&,
                                                       ActiveMove&, Plan);

template <Track kTrack>
bool Engine::HitOneOn(Battler& user, Victim& victim, ActiveMove& move) {
  Volley<kTrack, OneVictim> volley(
      *this, user, OneVictim(*victim.mon), move,
      PlanOf(move.id).steps | kOpenToEdits<kTrack>);
  const bool worked = volley.Hit();
  victim = *volley.victims().begin();
  return worked;
}

bool Engine::HitOne(Battler& user, Victim& victim, ActiveMove& move) {
  return OnTrack(
      [&]<Track kTrack>() { return HitOneOn<kTrack>(user, victim, move); });
}

bool Engine::TakeEffectOnField(Battler& user, Battler& target,
                               ActiveMove& move) {
  latest_target_ = &target;
  if (move.target != MoveTarget::kAll &&
      Run<TryHitSide>(user, target, move) != Outcome::kDone) {
    return false;
  }
  Mention(AsideKind::kHit, &user, &target, {}, 1);
  Victim victim = {&target};
  if (HitOne(user, victim, move) && victim.fate == Victim::kStruck) return true;
  if (victim.fate == Victim::kSpared) user.result_this_turn = Outcome::kSilent;
  Report(EventKind::kFail, &user);
  return false;
}

void Engine::LandMove(Battler& user, Battler& target, ActiveMove& move) {
  const Acting acting(*this, move.id);
  SetMove(&move, &user);
  if (generation_ >= 5) {
    constexpr Track kTrack = Track::kSinceGen5;
    FireAtOne<kTrack>(user, target, move,
                      PlanOf(move.id).steps | kOpenToEdits<kTrack>);
  } else {
    // Showdown lands it in Gen 4's order, in the games before that too.
    constexpr Track kTrack = Track::kGens3And4;
    constexpr Plan kPlan = kSteps<kTrack>.PlacesOf(orders::kGen4);
    FireAtOne<kTrack>(user, target, move, kPlan);
  }
  ClearMove(false);
  CheckWinner(nullptr);
}

void Engine::Unleash(Battler& user, Battler& target, ActiveMove& move) {
  const Acting acting(*this, move.id);
  SetMove(&move, &user);
  Victim victim = {&target};
  if (generation_ == 2 || generation_ == 3) {
    OnTrack([&]<Track kTrack>() {
      FireAtOne<kTrack>(user, target, move,
                        PlanOf(move.id).steps | kOpenToEdits<kTrack>);
    });
  } else if (Run<PrepareHit>(user, target, move) == Outcome::kDone) {
    HitOne(user, victim, move);
  }
  called_move_ = move;
  SetMove(&called_move_, &user);
}

}  // namespace pokeround::internal
