// Lines about a Pokémon itself: its place, HP, forme, ability and item.

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mechanics/rules/effect_names.h"
#include "mechanics/rules/position.h"
#include "mechanics/rules/ranks.h"
#include "sim/public_holdings.h"
#include "sim/showdown/log.h"

namespace pokeround::showdown {
namespace {

SwitchInOrder EntryRank(Effect effect) {
  if (effect == Ability::kNeutralizingGas)
    return SwitchInOrder::kNeutralizingGas;
  return internal::IsOneOf(effect, {Ability::kUnnerve, Ability::kAsOneGlastrier,
                                    Ability::kAsOneSpectrier})
             ? SwitchInOrder::kUnnerve
             : SwitchInOrder::kUsual;
}

std::string_view TypeName(Type type) {
  return type == Type::kTypeless ? "???" : NameOf(type);
}

}  // namespace

using internal::IsOneOf;

void Log::Switch(const Moment& at, std::string_view kind) {
  if (!std::exchange(started_, true)) {
    for (int n = 0; n < 2; ++n)
      lines_.Add(absl::StrCat("teamsize|", internal::SideId(n), "|",
                              at.state->sides[n].size));
    lines_.Add("start");
  }
  Memory& known = memory(at.subject);
  known = {.ability = at.mon().ability, .shown_as_hero = known.shown_as_hero};
  std::string tags;
  if (at.other != MonId::kNone) {
    const Memory& left = memory(at.other);
    known.bound_by = left.bound_by;
    if (left.leaves_by != Move::kNone && kind == "switch")
      tags = absl::StrCat("|[from] ", NameOf(left.leaves_by));
  }
  SayHealth(
      at,
      absl::StrCat(kind, "|", Ident(at, at.subject), "|",
                   internal::ShownDetails(*rules_, *at.state, at.subject)),
      tags);
}

// Pressure and its like do nothing on entry but show themselves, so the engine
// has no handler for them. They are put among the handlers here.
void Log::ListEntries(const Moment& at) {
  for (int seat = 0; seat < kSeats; ++seat) {
    if ((at.value >> seat & 1) == 0) continue;
    const Battler& mon = at.state->at(seat);
    for (const Effect effect : {Effect(mon.ability), Effect(mon.item)}) {
      if ((*rules_)[effect].traits.Has(Trait::kAnnounced))
        entries_.push_back(
            {static_cast<int>(EntryRank(effect)), mon.speed, mon.id, effect});
    }
  }
  std::ranges::stable_sort(entries_, {}, [](const Entry& entry) {
    return std::pair(entry.rank, -entry.speed);
  });
}

// All of them, unless a handler is next.
void Log::ShowEntriesBefore(const Moment& at) {
  arrival_ = at.subject;
  while (!entries_.empty()) {
    const Entry entry = entries_.front();
    if (at.subject != MonId::kNone &&
        std::tuple(entry.rank, -entry.speed, entry.effect.kind()) >
            std::tuple(at.value, -at.battler().speed, at.effect.kind())) {
      return;
    }
    entries_.erase(entries_.begin());
    ShowEntry(*at.state, entry.mon, entry.effect);
  }
}

void Log::ShowEntry(const State& state, MonId id, Effect effect) {
  if (!(*rules_)[effect].traits.Has(Trait::kAnnounced)) return;
  const Position battle(*rules_, state);
  const Battler* mon = battle.OnField(id);
  if (mon == nullptr ||
      !pokeround::internal::IsAnnouncedNow(battle, *mon, effect) ||
      (effect == Ability::kZeroToHero &&
       std::exchange(memory(id).shown_as_hero, true))) {
    return;
  }
  const int fallen = std::min<int>(5, battle.side(*mon).total_fainted);
  Say({.state = &state, .subject = id, .effect = effect, .value = fallen},
      PhraseFor(Occasion::kEntry, effect)
          .value_or(effect.Is(EffectKind::kItem) ? "-item|$s|$e"
                                                 : "-ability|$s|$e"));
}

void Log::Faint(const Moment& at) {
  Memory& known = memory(at.subject);
  known.fainted = true;
  known.reverts =
      at.mon().Is(Mark::kRevertsOnFaint) && !at.battler().transformed();

  Say(at, "faint|$s");
}

void Log::Revert(const Moment& at) {
  if (at.subject == use_.target && use_.knocks_out) Say(at, "-ohko");
  if (!memory(at.subject).reverts) return;
  lines_.Add(absl::StrCat("detailschange|", Ident(at, at.subject), "|",
                          internal::Details(*at.state, at.subject),
                          "|[silent]"));
}

void Log::Damage(const Moment& at) {
  std::string tags = "|[from] $C";
  const bool by_other = at.other != MonId::kNone && at.other != at.subject;
  if (at.cause.Is(EffectKind::kMove)) {
    const auto move = at.cause.as<Move>();
    use_.knocks_out = rules_->dex()[move].Has(kOneHitKo);
    const bool splash = move == Move::kFlameBurst && at.subject != use_.target;
    const bool backfires = at.other == at.subject && generation() > 4 &&
                           rules_->dex()[move].Has(kCrashes | kCostsHalfHp);
    tags = splash || backfires
               ? absl::StrCat("|[from] ", IdOf(move), splash ? "|[of] $o" : "")
               : "";
  } else if (at.cause == Rule::kRecoil) {
    if (use_.move == Move::kStruggle && generation() > 3)
      tags = "|[from] recoil";
  } else if (at.cause == Volatile::kPartiallyTrapped) {
    tags = absl::StrCat("|[from] move: ", NameOf(memory(at.subject).bound_by),
                        "|[partiallytrapped]");
  } else if (at.cause == Volatile::kPowder) {
    tags = "|[silent]";
  } else if (at.cause.Is(EffectKind::kStatus)) {
    if (at.cause == Status::kToxic) tags = "|[from] psn";
    // It follows a move there, and names that move's target.
    const Battler& foe = at.state->at(2 - 2 * SideOf(at.subject));
    if (generation() <= 2 && at.cause != Status::kToxic &&
        at.battler().moves_tried != 0 &&
        (use_.user != at.subject || use_.target != at.subject)) {
      return SayHealth(
          at, Fill(at, "-damage|$s"),
          absl::StrCat(Fill(at, tags), "|[of] ", Ident(at, foe.id)));
    }
  } else if (at.cause == Ability::kDisguise) {
    tags = absl::StrCat("|[from] pokemon: ", NameOf(at.mon().species));
  } else if (at.cause.none()) {
    tags = "";
  } else if (by_other ||
             (at.other != MonId::kNone && at.cause.Is(EffectKind::kAbility))) {
    tags += "|[of] $o";
  }
  SayHealth(at, Fill(at, "-damage|$s"), Fill(at, tags));
  if (generation() <= 3 && std::exchange(use_.knocks_out, false) &&
      at.mon().hp == 0)
    Say(at, "-ohko");
}

void Log::Heal(const Moment& at) {
  const Effect cause = at.cause;
  if (cause == Ability::kRegenerator) {
    // It is a secret, but for Champions.
    if (rules_->game() == Game::kChampions &&
        at.mon().hp != memory(at.subject).hp)
      SayHealth(at, Fill(at, "-heal|$s"), Fill(at, "|[from] $C|[silent]"));
    return;
  }
  // These have their line when they end or start.
  if (IsOneOf(cause,
              {Volatile::kDynamax, SlotCondition::kHealingWish,
               SlotCondition::kLunarDance, SlotCondition::kHealReplacement})) {
    return;
  }
  if (cause == Move::kPainSplit) {
    return SayHealth(at, Fill(at, "-sethp|$s"),
                     at.subject == use_.user
                         ? "|[from] move: Pain Split"
                         : "|[from] move: Pain Split|[silent]");
  }
  std::string tags = Fill(at, "|[from] $C");
  MonId source = at.other;
  if (cause == Item::kShellBell) source = use_.last_target;
  if (cause == Item::kEnigmaBerry) source = use_.user;
  if (IsOneOf(cause, {Volatile::kLeechSeed, Move::kRest})) {
    tags = "|[silent]";
  } else if (cause == Rule::kZPower) {
    tags = "|[zeffect]";
  } else if (cause == SlotCondition::kWish) {
    const MonId wisher = slot(at).wisher;
    tags = "|[from] move: Wish|[wisher] " +
           cast_.name(wisher != MonId::kNone ? wisher : at.subject);
  } else if (cause.none() || cause.Is(EffectKind::kMove)) {
    if (cause != Move::kRevivalBlessing) tags = "";
  } else if (source != MonId::kNone && source != at.subject) {
    tags = absl::StrCat(cause == Rule::kDrain ? "|[from] drain" : tags,
                        "|[of] ", Ident(at, source));
  }
  SayHealth(at, Fill(at, "-heal|$s"), tags);
}

void Log::ChangeForme(const Moment& at) {
  const Dex& dex = rules_->dex();
  const Battler& mon = at.battler();
  if (at.detail == 0) {
    if (!Say(at, Occasion::kForme, at.cause))
      Say(at, "-formechange|$s|$e|",
          at.cause.Is(EffectKind::kAbility) &&
                  rules_->game() != Game::kChampions
              ? "|[from] $C"
              : "");
    return;
  }
  // Clients know that Terastallizing fixes Morpeko's forme.
  if (at.cause == Species::kMorpeko || at.cause == Species::kMorpekoHangry)
    return;
  if (IsOneOf(at.cause, {Ability::kBattleBond, Ability::kPowerConstruct,
                         Ability::kTeraShift}) ||
      at.effect == Species::kEiscue) {
    Say(at, "-activate|$s|$C");
  }
  Memory& known = memory(at.subject);
  known.reshaped_by = at.cause;
  lines_.Add(
      absl::StrCat("detailschange|", Ident(at, at.subject), "|",
                   internal::ShownDetails(*rules_, *at.state, at.subject)));
  if (mon.max_hp != known.max_hp)
    SayHealth(at, Fill(at, "-heal|$s"), "|[silent]");
  const SpeciesData& forme = dex[mon.species];
  const std::string_view seen =
      NameOf(mon.illusion != MonId::kNone
                 ? internal::MemberIn(*at.state, mon.illusion).species
                 : forme.base_species);
  if (forme.is_primal) {
    Say(at, "-primal|$s|$c");
  } else if (forme.is_mega || at.cause.Is(EffectKind::kItem)) {
    Say(at, absl::StrCat(
                mon.species == Species::kNecrozmaUltra ? "-burst" : "-mega",
                "|$s|", seen, "|",
                forme.required_move == Move::kNone ? NameOf(mon.item) : ""));
  }
}

void Log::ChangeAbility(const Moment& at) {
  Memory& known = memory(at.subject);
  const std::string_view old =
      NameOf(std::exchange(known.ability, at.effect.as<Ability>()));
  Moment told = at;
  if (std::exchange(known.reshaped_by, {}) == at.cause) {
    // Its new shape says it all.
  } else if (IsOneOf(at.cause, {Move::kSkillSwap, Ability::kWanderingSpirit})) {
    // One line tells of both, and keeps a swap between allies secret.
    told.other = use_.target;
    if (at.subject == use_.user) {
      Say(told,
          SideOf(told.other) == SideOf(at.subject)
              ? "-activate|$s|Skill Swap|||[of] $o"
              : absl::StrCat("-activate|$s|Skill Swap|$e|", old, "|[of] $o"));
    }
  } else if (IsOneOf(at.cause, {Ability::kMummy, Ability::kLingeringAroma})) {
    Say(at, absl::StrCat("-activate|$H|$C|$s|[ability] ", old));
  } else {
    const bool copied = !IsOneOf(
        at.cause, {Move::kDoodle, Move::kSimpleBeam, Move::kWorrySeed});
    if (const Battler* model =
            pokeround::internal::ModelOfAbility(*at.state, at.battler()))
      told.other = model->id;
    Say(told, absl::StrCat("-ability|$s|$e|", old, "|[from] $C"),
        copied && told.other != MonId::kNone ? "|[of] $o" : "");
  }
  if (at.effect != Ability::kZeroToHero)
    ShowEntry(*at.state, at.subject, at.effect);
}

void Log::ChangeTypes(const Moment& at) {
  const Battler& mon = at.battler();
  if (at.cause == Move::kReflectType) {
    Moment copied = at;
    copied.other = use_.target;
    return Say(copied, "-start|$s|typechange|[from] $C|[of] $o");
  }
  const std::string types = absl::StrCat(TypeName(mon.types[0]),
                                         mon.types[1] == Type::kNone ? "" : "/",
                                         TypeName(mon.types[1]));
  if (mon.added_type != Type::kNone)
    return Say(at, absl::StrCat("-start|$s|typeadd|", TypeName(mon.added_type),
                                "|[from] $C"));
  if (generation() == 1) {
    Moment copied = at;
    copied.other = use_.target;
    return Say(copied, absl::StrCat("-start|$s|typechange|", types,
                                    "|[from] $C|[of] $o"));
  }
  const bool credited = at.cause.Is(EffectKind::kAbility) ||
                        IsOneOf(at.cause, {Move::kBurnUp, Move::kDoubleShock});
  Say(at, "-start|$s|typechange|" + types, credited ? "|[from] $C" : "");
}

void Log::UseItem(const Moment& at) {
  const auto item = at.effect.as<Item>();
  memory(at.subject).using_item = item;
  if (at.value != 0) {
    Say(at, "-enditem|$s|$e|[eat]");
    if (item == Item::kCustapBerry) Say(at, "-activate|$s|item: $e|[consumed]");
    if (at.cause == item && (*rules_)[item].hooks.Has(Hook::kFinalDamage))
      Say(at, "-enditem|$s|$e|[weaken]");
    return;
  }
  Say(at, "-enditem|$s|$e",
      rules_->dex()[item].is_gem ? "|[from] gem"
      : item == Item::kRedCard   ? "|[of] $u"
                                 : "");
  if (item == Item::kWhiteHerb) Say(at, Occasion::kSetBoosts, item);
}

void Log::LoseItem(const Moment& at) {
  if (at.effect == std::exchange(memory(at.subject).using_item, Item::kNone))
    return;
  robbed_ = at.subject;
  if (!Say(at, Occasion::kItemTaken, at.cause))
    Say(at, "-enditem|$s|$e|[from] $C");
}

void Log::GainItem(const Moment& at) {
  Moment told = at;
  told.other = std::exchange(robbed_, MonId::kNone);
  const auto phrase = PhraseFor(Occasion::kItemGained, at.cause);
  // A theft that fails puts the item back.
  if (!phrase || told.other != at.subject)
    Say(told, phrase.value_or("-item|$s|$e|[from] $C"));
}

// The effect is the user's item, and the value its target's.
void Log::SwapItems(const Moment& at) {
  Say(at, "-activate|$s|move: Trick|[of] $o");
  const auto hand = [&](MonId to, Item gained, Item lost) {
    const bool gains = gained != Item::kNone;
    Say({.state = at.state,
         .subject = to,
         .effect = gains ? gained : lost,
         .cause = at.cause},
        gains ? "-item|$s|$e|[from] $C" : "-enditem|$s|$e|[silent]|[from] $C");
  };
  hand(at.other, at.effect.as<Item>(), static_cast<Item>(at.value));
  hand(at.subject, static_cast<Item>(at.value), at.effect.as<Item>());
}

}  // namespace pokeround::showdown
