// Lines about stages, statuses and all other conditions.

#include <cstdlib>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "mechanics/rules/effect_names.h"
#include "sim/public_holdings.h"
#include "sim/showdown/log.h"

namespace pokeround::showdown {

using internal::IsOneOf;

namespace {

MonId AllyOf(const State& state, const Battler& mon) {
  return state.at(mon.seat ^ 1).id;
}

// A plugin's condition has no phrase, but clients can still show its name.
bool FromPlugin(Volatile id) {
  return static_cast<int>(id) >= kCountOf<Volatile>;
}

}  // namespace

void Log::Boost(Moment at) {
  const auto stat = static_cast<Stat>(at.detail);
  if (IsOneOf(at.cause, {Move::kBellyDrum, Ability::kAngerPoint})) {
    at.value = at.battler().boosts.atk;
    return Say(at, "-setboost|$s|atk|$v|[from] $C");
  }
  if (pokeround::internal::ChangesOwnStages(at.mon(), at.cause) &&
      !JustSaid(at)) {
    at.effect = at.cause == Ability::kAsOneGlastrier   ? Ability::kChillingNeigh
                : at.cause == Ability::kAsOneSpectrier ? Ability::kGrimNeigh
                                                       : at.cause;
    Say(at, "-ability|$s|$e|boost");
  }
  const std::string_view kind = at.value > 0 ? "-boost" : "-unboost";
  at.value = std::abs(at.value);
  Say(at, absl::StrCat(kind, "|$s|", IdOf(stat), "|$v"),
      at.cause.Is(EffectKind::kItem) ||
              (at.cause == Volatile::kRage && generation() == 1)
          ? "|[from] $C"
      : at.cause == Rule::kZPower ? "|[zeffect]"
                                  : "");
}

void Log::SetBoosts(Moment at) {
  // The line of its own herb follows the herb's.
  if (at.cause == Item::kWhiteHerb && at.mon().item == Item::kWhiteHerb &&
      use_.move != Move::kFling)
    return;
  at.other = AllyOf(*at.state, at.battler());
  if (Say(at, Occasion::kSetBoosts, at.cause)) return;
  ForEachStage([&](Stat stat) {
    at.value = at.battler().boosts[stat];
    Say(at, absl::StrCat("-setboost|$s|", IdOf(stat), "|$v|[silent]"));
  });
}

void Log::KeepStage(const Moment& at) {
  // An added effect is warded off in silence.
  const bool added = arrival_ == MonId::kNone && at.move != nullptr &&
                     rules_->dex()[use_.move].secondaries[0].chance != 0;
  if (at.cause == Ability::kFlowerVeil || at.cause == SideCondition::kMist) {
    Say(at, added                              ? ""
            : at.cause == SideCondition::kMist ? "-activate|$s|move: Mist"
                                               : "-block|$s|$C|[of] $h");
  } else if (!added) {
    const auto stat = static_cast<Stat>(at.value);
    const std::string_view name =
        stat == Stat::kAccuracy ? IdOf(stat) : NameOf(stat);
    Say(at,
        stat == Stat::kHp ? "-fail|$s|unboost"
                          : absl::StrCat("-fail|$s|unboost|", name),
        "|[from] $C|[of] $s");
  }
  use_.explained |= rules_->dex()[use_.move].boosts.any() &&
                    rules_->dex()[use_.move].volatile_status == Volatile::kNone;
}

void Log::StageAtLimit(const Moment& at) {
  if (at.cause.Is(EffectKind::kMove)) {
    const MoveData& move = rules_->dex()[at.cause.as<Move>()];
    if (move.category != Category::kStatus || generation() == 1) return;
    use_.explained |=
        move.boosts.any() && move.volatile_status == Volatile::kNone;
  } else if (at.cause == at.mon().ability) {
    return;
  }
  const auto stat = static_cast<Stat>(at.value);
  Say(at, absl::StrCat(at.battler().boosts[stat] > 0 ? "-boost" : "-unboost",
                       "|$s|", IdOf(stat), "|0"));
}

void Log::Unaffected(const Moment& at) {
  if (at.effect.none()) return Say(at, "-immune|$s");
  const Status status = at.mon().status;
  const std::string_view why = status == Status::kNone ? "-immune|$s"
                               : at.effect == status   ? "-fail|$s|$e"
                               : generation() == 1     ? "-fail|$s"
                                                       : "-fail|$o\n[still]";
  if (at.cause == Ability::kSynchronize) return Say(at, why);
  if (!at.cause.Is(EffectKind::kMove) ||
      (rules_->dex()[at.cause.as<Move>()].status == Status::kNone &&
       at.cause != Move::kPsychoShift)) {
    return;
  }
  use_.explained = true;
  Say(at, why);
}

void Log::Refuse(const Moment& at) {
  if (at.effect.none() || at.effect.Is(EffectKind::kItem)) {
    return Say(at, at.cause == Volatile::kDynamax ? "-block|$s|Dynamax"
                   : at.cause == Volatile::kIngrain
                       ? "-activate|$s|move: Ingrain"
                       : "-activate|$s|$C");
  }
  if (at.effect.Is(EffectKind::kAbility)) {
    use_.explained = true;
    return Say(at, "-block|$s|item: Ability Shield");
  }
  if (at.effect.Is(EffectKind::kWeather)) {
    if (at.move == nullptr || at.effect != at.move->weather) return;
    use_.explained = true;
    return Say(
        at, absl::StrCat("-fail|$s|$m|[from] ", IdOf(at.state->field.weather)));
  }
  // An added effect is warded off in silence.
  if (at.move == nullptr || !at.move->is_status() || at.other != use_.user)
    return;
  // Rest goes on to fail in the usual way, and most wards keep quiet about it.
  if (at.move->id == Move::kRest &&
      !IsOneOf(at.cause, {Ability::kSweetVeil, Volatile::kUproar})) {
    if (at.cause == Terrain::kElectric) Say(at, Occasion::kRefused, at.cause);
    return;
  }
  use_.explained = true;
  Say(at,
      at.effect.Is(EffectKind::kStatus) ? Occasion::kRefused
                                        : Occasion::kWarded,
      at.cause);
}

void Log::Start(const Moment& at) {
  switch (at.effect.kind()) {
    case EffectKind::kStatus:
      return StartStatus(at);
    case EffectKind::kVolatile:
      return StartVolatile(at);
    case EffectKind::kSlotCondition:
      if (at.effect == SlotCondition::kWish) slot(at).wisher = at.other;
      if (at.effect == SlotCondition::kHealReplacement)
        slot(at).heals_by = use_.move;
      if (at.effect == SlotCondition::kFutureMove)
        Say(at, use_.move == Move::kDoomDesire || generation() <= 4
                    ? "-start|$o|$m"
                    : "-start|$o|move: $m");
      return;
    case EffectKind::kSideCondition:
      if (at.cause == Ability::kToxicDebris) Say(at, "-activate|$o|$C");
      Say(at, Occasion::kStart, at.effect);
      return;
    default:
      Say(at, PhraseFor(Occasion::kStart, at.effect).value_or(""),
          at.cause.Is(EffectKind::kAbility) ? "|[from] $C|[of] $o" : "");
      if (at.cause == Ability::kOrichalcumPulse)
        Say(at, "-activate|$o|$c|[source]");
  }
}

void Log::StartStatus(const Moment& at) {
  std::string_view tags;
  // Toxic wears down to plain poison.
  if (generation() <= 2 && at.cause == Status::kToxic) tags = "|[silent]";
  if (at.cause.Is(EffectKind::kAbility) &&
      (at.cause != Ability::kSynchronize || generation() <= 4))
    tags = "|[from] $C|[of] $o";
  if (at.cause.Is(EffectKind::kItem) ||
      (at.cause.Is(EffectKind::kMove) && at.effect == Status::kSleep))
    tags = "|[from] $C";
  Say(at, "-status|$s|$e", tags);
}

void Log::StartVolatile(Moment at) {
  const Battler& mon = at.battler();
  const auto id = at.effect.as<Volatile>();
  const bool by_ability = at.cause.Is(EffectKind::kAbility);
  switch (id) {
    using enum Volatile;
    case kDynamax:
      Say(at, "-start|$s|Dynamax|",
          mon.Is(Mark::kGigantamaxFactor) ? "Gmax" : "");
      if (mon.base_species != Species::kShedinja)
        SayHealth(at, Fill(at, "-heal|$s"), "|[silent]");
      return;
    case kProtosynthesis:
    case kQuarkDrive:
      Say(at, absl::StrCat("-activate|$s|ability: ", NameOf(mon.ability)),
          by_ability ? "" : "|[fromitem]");
      return Say(at, absl::StrCat(
                         "-start|$s|", IdOf(id),
                         IdOf(static_cast<Stat>(mon.volatiles.count(id) % 8))));
    case kDisable:
      at.effect = mon.volatiles.move(kDisable);
      return Say(at, "-start|$s|Disable|$e",
                 by_ability ? "|[from] $C|[of] $o" : "");
    case kAttract:
    case kConfusion:
      if (generation() <= 2 &&
          (at.cause == kLockedMove ||
           (at.subject == use_.user &&
            rules_->dex()[use_.move].self_volatile == kLockedMove)))
        return Say(at, "-start|$s|$e|[silent]");
      if (at.cause == kLockedMove) return Say(at, "-start|$s|$e|[fatigue]");
      if (by_ability || at.cause == Item::kDestinyKnot)
        return Say(at, "-start|$s|$e|[from] $C|[of] $o");
      break;
    case kCharge:
      if (by_ability) return Say(at, "-start|$s|$e|$m|[from] $C");
      break;
    case kSubstitute:
      if (at.cause == Move::kShedTail) return Say(at, "-start|$s|$e|[from] $C");
      break;
    case kPerishSong:
      if (!by_ability) Say(at, "-start|$s|perish3|[silent]");
      return;
    case kPartiallyTrapped:
      memory(at.subject).bound_by = use_.move;
      break;
    case kCommanding:
      at.other = AllyOf(*at.state, mon);
      break;
    case kFocusEnergy:
      if (at.cause != Move::kFocusEnergy && at.cause != Item::kLansatBerry)
        return Say(at, "-start|$s|move: $e",
                   at.cause == Rule::kZPower ? "|[zeffect]" : "|[silent]");
      break;
    case kMustRecharge:
      // Gen 1 spares it after a knock-out.
      if (generation() == 1 && at.state->at(mon.seat ^ 2).hp == 0) return;
      break;
    case kSkyDrop:
      use_.explained = true;
      break;
    default:
      break;
  }
  if (!Say(at, Occasion::kStart, id) && FromPlugin(id)) Say(at, "-start|$s|$e");
}

void Log::End(const Moment& at) {
  switch (at.effect.kind()) {
    case EffectKind::kStatus:
      return EndStatus(at);
    case EffectKind::kVolatile:
      return EndVolatile(at);
    case EffectKind::kSlotCondition:
      return EndSlotCondition(at);
    case EffectKind::kWeather:
      return Say(at, "-weather|none");
    default:
      if (at.cause == SideCondition::kToxicSpikes) {
        Moment absorbed = at;
        absorbed.other = arrival_;
        return Say(absorbed, "-sideend|$p|move: $e|[of] $o");
      }
      Say(at, Occasion::kEnd, at.effect);
  }
}

void Log::EndStatus(const Moment& at) {
  if (at.cause.Is(EffectKind::kSlotCondition)) return;
  // "-cureteam" has told of these.
  if ((at.cause == Move::kAromatherapy && generation() <= 4) ||
      (at.cause == Move::kHealBell && generation() == 2)) {
    return;
  }
  if (at.cause == Move::kHealBell && generation() <= 4)
    return Say(at, "-curestatus|$s|$e|[silent]");
  if (at.cause == Ability::kNaturalCure)
    return Say(at, "-curestatus|$s|$e|[from] $C|[silent]");
  if (at.cause.Is(EffectKind::kAbility)) Say(at, "-activate|$h|$C");
  Say(at, "-curestatus|$s|$e|[msg]");
}

void Log::EndVolatile(Moment at) {
  const auto id = at.effect.as<Volatile>();
  if (memory(at.subject).fainted) return;
  if (IsOneOf(at.cause, {Ability::kOblivious, Ability::kOwnTempo}))
    Say(at, "-activate|$s|$C");
  if (id == Volatile::kDynamax) {
    Say(at, "-end|$s|Dynamax");
    if (at.battler().base_species != Species::kShedinja)
      SayHealth(at, Fill(at, "-heal|$s"), "|[silent]");
  } else if (id == Volatile::kPartiallyTrapped) {
    if (generation() == 1) return;
    at.effect = memory(at.subject).bound_by;
    Say(at, "-end|$s|$e|[partiallytrapped]",
        at.cause == id || at.cause == Volatile::kSubstitute ? "|[silent]" : "");
  } else if (id == Volatile::kProtosynthesis || id == Volatile::kQuarkDrive) {
    Say(at, "-end|$s|$c",
        at.battler().Is(Flag::kBeingRecalled) ? "|[silent]" : "");
  } else if (!Say(at, Occasion::kEnd, id) && FromPlugin(id)) {
    Say(at, "-end|$s|$e");
  }
}

void Log::EndSlotCondition(Moment at) {
  const Battler& mon = at.battler();
  if (at.effect == SlotCondition::kFutureMove) {
    const Slot& waiting = at.state->sides[mon.side()].slot[mon.position()];
    if (!mon.on_field() || waiting.future_user == mon.id) return;
    use_ = {.user = waiting.future_user,
            .target = mon.id,
            .move = waiting.future_move};
    Say(at, "-end|$s|move: $m");
  } else if (at.cause == at.effect) {
    const bool by_z = at.effect == SlotCondition::kHealReplacement;
    if (by_z) at.effect = slot(at).heals_by;
    SayHealth(
        at, Fill(at, "-heal|$s"),
        Fill(at, by_z ? "|[from] move: $e|[zeffect]" : "|[from] move: $e"));
  }
}

void Log::Tick(Moment at) {
  if (at.effect.Is(EffectKind::kWeather) && at.state->field.weather_turns != 1)
    Say(at, PhraseFor(Occasion::kStart, at.effect).value_or(""), "|[upkeep]");
  if (at.effect == Volatile::kYawn &&
      at.battler().volatiles.turns(Volatile::kYawn) == 1)
    Say(at, "-end|$s|move: Yawn|[silent]");
  if (at.effect == Volatile::kPerishSong) {
    at.value = at.battler().volatiles.turns(Volatile::kPerishSong) - 1;
    Say(at, "-start|$s|perish$v");
  }
  if (at.effect == Volatile::kUproar &&
      at.battler().volatiles.turns(Volatile::kUproar) > 1)
    Say(at, "-start|$s|Uproar|[upkeep]");
}

}  // namespace pokeround::showdown
