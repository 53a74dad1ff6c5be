// Lines about the course of a move.

#include <algorithm>
#include <bit>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/damage/matchup.h"
#include "mechanics/damage/older.h"
#include "mechanics/rules/effect_names.h"
#include "mechanics/rules/position.h"
#include "sim/public_holdings.h"
#include "sim/showdown/log.h"

namespace pokeround::showdown {

using internal::IsOneOf;

namespace {

// Empty if the game names none.
std::string OriginTag(int generation, Move move, Effect origin) {
  if (origin == Volatile::kLockedMove) {
    return generation == 1   ? absl::StrCat("[from] ", NameOf(move))
           : generation == 2 ? ""
                             : "[from] lockedmove";
  }
  if (origin.none()) return "";
  if (generation <= 3 || (generation <= 6 && origin == Volatile::kSnatch) ||
      (generation == 4 && origin == Volatile::kPursuit))
    return absl::StrCat("[from] ", internal::Title(origin));
  if (IsOneOf(origin,
              {Volatile::kMagicCoat, Volatile::kSnatch, Volatile::kPursuit}))
    return absl::StrCat("[from] move: ", internal::Title(origin));
  return "[from] " + internal::FullTitle(origin);
}

bool HealsByScript(Effect move) {
  using enum Move;
  return IsOneOf(move, {kFloralHealing, kHealPulse, kMoonlight, kMorningSun,
                        kShoreUp, kSwallow, kSynthesis});
}

}  // namespace

void Log::UseMove(const Moment& at) {
  const auto move = at.effect.as<Move>();
  const MoveData& data = rules_->dex()[move];
  use_ = {.user = at.subject, .target = at.other, .move = move};
  memory(at.subject).last_move = move;
  if (at.cause == Ability::kDancer) Say(at, "-activate|$s|$C");
  if (at.mon().status == Status::kSleep && data.Has(kUsableAsleep) &&
      at.cause.none())
    Say(at, "cant|$s|slp");
  if (move == Move::kStruggle && generation() > 4)
    Say(at, "-activate|$s|move: $e");
  if (move == Move::kChillyReception && at.cause.none())
    Say(at, "-prepare|$s|$e|[premajor]");

  const bool z_power = std::exchange(z_power_, false);
  const bool z_status = z_power && data.category == Category::kStatus;
  lines_.AddMove("move", Ident(at, at.subject),
                 absl::StrCat(z_status ? "Z-" : "", NameOf(move)),
                 at.other == MonId::kNone ? "null" : Ident(at, at.other));
  if (z_status) lines_.Tag(absl::StrCat("[anim]", NameOf(move)));
  if (const std::string tag = OriginTag(generation(), move, at.cause);
      !tag.empty())
    lines_.Tag(tag);
  if (z_power && !z_status) lines_.Tag("[zeffect]");
  if (at.other == MonId::kNone) use_.seats = 0;
}

// Shows the move again, or at last.
void Log::Animate(const Moment& at, MonId target) {
  lines_.AddMove("-anim", Ident(at, at.subject), internal::Title(at.cause),
                 Ident(at, target));
}

void Log::Aim(const Moment& at) {
  use_.seats = at.value;
  use_.last_target = at.other;
  if (at.other == MonId::kNone || at.move->aims_at_field()) return;
  const Battler* first = internal::Seated(*at.state, use_.target);
  if (first == nullptr || (at.value >> first->seat & 1) == 0) {
    use_.target = at.other;
    lines_.Retarget(Ident(at, at.other));
  }
}

void Log::AfterTry(const Moment& at) {
  if (static_cast<Outcome>(at.value) != Outcome::kDone) {
    if (!lines_.MoveIsStill()) Say(at, Occasion::kStopped, at.cause);
  } else if (use_.charging) {
    Animate(at, at.other);
  } else if (at.cause == Move::kMagnitude) {
    // Powers 10, 30 and so on to 110, and then 150.
    Say(at, absl::StrCat("-activate|$s|$C|",
                         std::min(10, 4 + at.move->power / 20)));
  }
}

void Log::Prepared(const Moment& at) {
  const ActiveMove& move = *at.move;
  std::string_view variant;
  if (move.id == Move::kShellSideArm && SideOf(at.other) != SideOf(at.subject))
    variant = NameOf(move.category);
  if ((move.id == Move::kIvyCudgel && move.type != Type::kGrass))
    variant = NameOf(move.type);
  if (move.id == Move::kTeraBlast) variant = NameOf(at.mon().tera());
  if (!variant.empty())
    lines_.Tag(absl::StrCat("[anim] ", NameOf(move.id), " ", variant));
  if (move.Has(kPledge) && move.always_same_type) Say(at, "-combine");
}

void Log::Hit(const Moment& at) {
  if (at.cause != use_.move) return;
  use_.reached = true;
  if (at.cause == Move::kBeatUp && generation() <= 4 && at.move->memory != 0) {
    const Pokemon& member = pokeround::internal::BeatUpMember(
        Position(*rules_, *at.state), at.battler(), *at.move);
    lines_.Add(
        absl::StrCat(Fill(at, "-activate|$s|$C|[of] "), cast_.name(member.id)));
  }
  if (rules_->dex()[use_.move].Has(kSmartTarget)) {
    if (at.value > 1) return Animate(at, at.other);
    lines_.Retarget(Ident(at, at.other));
  }
  if (at.cause == Move::kSkyDrop && at.battler().Has(Volatile::kSkyDrop))
    use_.lands = true;
  if (at.cause == Move::kPoltergeist) {
    Say({.state = at.state,
         .subject = at.other,
         .effect = internal::MemberIn(*at.state, at.other).item,
         .cause = at.cause},
        "-activate|$s|$C|$e");
  }
  Say(at, Occasion::kHit, at.cause);
}

void Log::Applied(const Moment& at) {
  const auto outcome = static_cast<Outcome>(at.value);
  if (outcome == Outcome::kDone) Say(at, Occasion::kApplied, at.cause);
  if (use_.lands) Say(at, "-end|$o|Sky Drop");
  if (outcome == Outcome::kDone || outcome == Outcome::kNone) return;
  if (generation() <= 2) {
    const bool quiet = generation() == 1 &&
                       at.move->volatile_status != Volatile::kNone &&
                       at.cause != Move::kSubstitute;
    if (!std::exchange(use_.explained, true) && !quiet) Say(at, "-fail|$o");
  } else if (at.move->Has(kFaintsUserOnHit) &&
             at.move->slot_condition != SlotCondition::kNone) {
    use_.explained = true;
  } else if (at.cause == Move::kPollenPuff && outcome == Outcome::kFailed) {
    Say(at, "-immune|$o");
    use_.explained = true;
  } else if (HealsByScript(at.cause)) {
    Say(at, "-fail|$o|heal");
    use_.explained = true;
  } else if (at.move->heal &&
             internal::MemberIn(*at.state, at.other).full_hp()) {
    Say(at, "-fail|$o|heal\n[still]");
    use_.explained = true;
  } else if (outcome == Outcome::kBlocked && at.cause != Move::kPollenPuff) {
    Say(at, IsOneOf(at.cause, {Move::kAllySwitch, Move::kTeatime})
                ? "-fail|$s|$C\n[still]"
                : "-fail|$s\n[still]");
    use_.explained = true;
  }
}

void Log::Spread(const Moment& at) {
  // Gen 3 hits its targets one by one, and then sums up.
  if (generation() == 3 && at.other == MonId::kNone) return;
  // A move names its user's ally ahead of the foes.
  std::vector<std::string> slots;
  for (const int side : {SideOf(at.subject), 1 - SideOf(at.subject)}) {
    for (int position = 0; position < kMaxSlots; ++position) {
      if ((at.value >> (2 * side + position) & 1) != 0)
        slots.push_back(
            absl::StrCat(internal::SideId(side), position == 0 ? "a" : "b"));
    }
  }
  lines_.Tag("[spread] " + absl::StrJoin(slots, ","));
}

// Dragon Darts passes over the first of two targets in silence, and then is a
// plain move.
bool Log::DartsSpare() {
  return rules_->dex()[use_.move].Has(kSmartTarget) && use_.seats > 0 &&
         std::popcount(static_cast<unsigned>(use_.seats)) > 1 &&
         !std::exchange(use_.spared_one, true);
}

void Log::Miss(const Moment& at) {
  if (DartsSpare()) return;
  const bool spread = use_.seats > 0 &&
                      std::popcount(static_cast<unsigned>(use_.seats)) > 1 &&
                      !rules_->dex()[use_.move].Has(kSmartTarget);
  if (!spread) lines_.Tag("[miss]");
  Say(at, generation() <= 2 ? "-miss|$s" : "-miss|$s|$o");
}

void Log::Immune(const Moment& at) {
  if (!at.cause.Is(EffectKind::kMove)) {
    // An ability that has just absorbed the move has shown itself enough.
    if (!JustSaid(at) && !Say(at, Occasion::kImmune, at.cause))
      Say(at, "-immune|$s|[from] $C");
    return;
  }
  if (DartsSpare()) return;
  const Position battle(*rules_, *at.state);
  const Battler& mon = at.battler();
  const MoveData& move = rules_->dex()[at.cause.as<Move>()];
  if (pokeround::internal::ShowsLevitation(battle, mon, at.cause.as<Move>()))
    return Say(
        at, absl::StrCat("-immune|$s|[from] ability: ", NameOf(mon.ability)));
  const bool outclassed =
      move.Has(kOneHitKo) && !ImmuneToType(battle, mon, move.type);
  Say(at, "-immune|$s", outclassed ? "|[ohko]" : "");
}

void Log::Cant(const Moment& at) {
  if (IsOneOf(at.cause, {Volatile::kChoiceLock, Ability::kGorillaTactics})) {
    lines_.AddMove("move", Ident(at, at.subject), NameOf(at.effect), "");
    return Say(at, "[still]\n-fail|$s");
  }
  if (!Say(at, Occasion::kCant, at.cause))
    Say(at, at.cause == at.effect ? "cant|$s|nopp|$e" : "cant|$s|$C");
}

void Log::FailSkyDrop(const Moment& at) {
  const Position battle(*rules_, *at.state);
  const Battler* target = battle.OnField(at.other);
  if (target != nullptr && use_.lands && battle.HasType(*target, Type::kFlying))
    return Say(at, "-immune|$o\n-end|$o|Sky Drop");
  const bool heavy = target != nullptr && !use_.lands &&
                     !target->Has(Volatile::kSubstitute) &&
                     target->side() != SideOf(at.subject);
  Say(at, heavy ? "-fail|$o|$C|[heavy]" : "-fail|$s\n[still]");
}

// False if it fails as in later games.
bool Log::FailInOlderGame(const Moment& at) {
  if (generation() > 3 || use_.explained || at.cause != use_.move ||
      IsOneOf(at.cause, {Move::kBatonPass, Move::kSubstitute})) {
    return false;
  }
  if (at.cause == Move::kRest) {
    if (generation() <= 2) Say(at, "-fail|$s");
    return generation() <= 2 || at.mon().status == Status::kSleep;
  }
  if (!use_.reached && (*rules_)[use_.move].hooks.Has(Hook::kTry)) return true;
  if (generation() == 3) return false;
  Say(at, generation() == 1 && at.cause == Move::kCounter ? "-fail|$s"
                                                          : "-fail|$o");
  return true;
}

void Log::Fail(Moment at) {
  at.other = use_.target;
  if (use_.seats == 0 && at.cause == use_.move) {
    lines_.Tag("[notarget]");
    return Say(at, generation() <= 4 ? "-notarget|$s" : "-fail|$s");
  }
  if (FailInOlderGame(at) || use_.explained ||
      Say(at, Occasion::kFailed, at.cause))
    return;
  if (at.cause == Move::kSkyDrop) return FailSkyDrop(at);
  const Battler* user = internal::Seated(*at.state, at.subject);
  if (user != nullptr &&
      IsOneOf(at.cause, {Move::kSubstitute, Move::kShedTail})) {
    if (at.cause == Move::kShedTail &&
        at.state->sides[user->side()].reserves() == 0)
      return Say(at, "-fail|$s");
    return Say(at, "-fail|$s|$C",
               user->Has(Volatile::kSubstitute) ? "" : "|[weak]");
  }
  if (at.cause == Move::kRest && user->status != Status::kSleep &&
      user->ability != Ability::kComatose) {
    if (user->full_hp()) return Say(at, "-fail|$s|heal");
    if (IsOneOf(user->ability, {Ability::kInsomnia, Ability::kVitalSpirit}))
      return Say(at,
                 absl::StrCat("-fail|$s|[from] ",
                              internal::FullTitle(user->ability), "|[of] $s"));
  }
  Say(at, "-fail|$s\n[still]");
}

void Log::Act(Moment at) {
  if (IsOneOf(at.cause, {Move::kTrick, Move::kSwitcheroo}))
    return SwapItems(at);
  if (at.cause == Move::kSpectralThief) {
    Say(at, "[still]\n-clearpositiveboost|$o|$s|$C");
    return Animate(at, at.other);
  }

  if (at.cause == Volatile::kCharge && use_.move != Move::kCharge)
    return Say(at, absl::StrCat("-start|$s|$c|$m|[from] ",
                                internal::FullTitle(at.mon().ability)));
  if (at.cause == Move::kFickleBeam) lines_.Tag("[anim] Fickle Beam All Out");
  if (at.cause == Volatile::kBide && at.value != 0) {
    Say(at, generation() == 1 ? "-end|$s|Bide" : "-end|$s|move: Bide");
    if (generation() <= 4 &&
        at.battler().volatiles.amount(Volatile::kBide) == 0)
      Say(at, "-fail|$s");
    return;
  }
  if (at.cause == Volatile::kAttract)
    at.other = at.battler().volatiles.source(Volatile::kAttract);
  for (const Battler& foe : at.state->sides[1 - SideOf(at.subject)].active) {
    if (at.cause == Ability::kForewarn && foe.Knows(at.effect.as<Move>()))
      at.other = foe.id;
  }
  if (at.cause == Volatile::kSubstitute) {
    use_.target = at.subject;
    if (at.battler().volatiles.amount(Volatile::kSubstitute) == 0) return;
  }
  if (!Say(at, Occasion::kActs, at.cause)) Say(at, "-activate|$s|$C");
  said_by_ = {};  // What it goes on to do is still news.
  for (int seat = 0; seat < kSeats && at.cause == Ability::kNeutralizingGas;
       ++seat) {
    const Battler& mon = at.state->at(seat);
    if (mon.id != at.subject) ShowEntry(*at.state, mon.id, mon.ability);
  }
}

}  // namespace pokeround::showdown
