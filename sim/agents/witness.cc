// Witness of knowledge.h. It has to learn just what sim/showdown's log says;
// tests/follow_soak.cc holds the two against each other.

#include <algorithm>
#include <utility>

#include "mechanics/rules/position.h"
#include "sim/agents/appearance.h"
#include "sim/agents/knowledge.h"
#include "sim/public_formes.h"
#include "sim/public_holdings.h"

namespace pokeround {
namespace {

using internal::IsOwnMove;
using internal::Member;

const Battler* Seated(const State& state, MonId id) {
  if (id == MonId::kNone) return nullptr;
  const auto& active = state.sides[SideOf(id)].active;
  // Without a branch on the position, which is a toss-up.
  const Battler& mon = active[active[0].id != id];
  return mon.id == id ? &mon : nullptr;
}

bool IsTrade(Effect move) {
  return move == Move::kTrick || move == Move::kSwitcheroo;
}

// These take an item without a word, and name it once it has arrived.
bool TakesUnseen(Effect cause) {
  return cause == Move::kThief || cause == Move::kCovet ||
         cause == Move::kBestow || cause == Move::kNaturalGift ||
         cause == Ability::kMagician || cause == Ability::kPickpocket ||
         cause == Ability::kSymbiosis;
}

// Whether the game says what has refused a change.
bool IsExplained(const Aside& refusal) {
  if (refusal.effect.none() || refusal.effect.kind() >= EffectKind::kAbility)
    return true;
  return refusal.move != nullptr && refusal.move->is_status() &&
         refusal.move->id != Move::kRest &&
         !refusal.effect.Is(EffectKind::kWeather);
}

// Whether the line for an event names the ability or item behind it.
bool NamesCause(const Event& event, Game game) {
  if (event.kind == EventKind::kForme) {
    return event.cause.Is(EffectKind::kItem)
               ? event.effect != Species::kRayquazaMega
               : event.cause != Ability::kGulpMissile &&
                     (game != Game::kChampions ||
                      event.cause == Ability::kForecast);
  }
  return event.cause != Ability::kGorillaTactics &&
         event.kind != EventKind::kItemLost &&
         event.kind != EventKind::kAbility;
}

bool IsSilent(const Event& event, Game game) {
  return (event.cause == Ability::kRegenerator && game != Game::kChampions) ||
         (event.cause == Item::kStickyBarb &&
          event.kind != EventKind::kDamage) ||
         (event.effect.Is(EffectKind::kVolatile) &&
          kUnseenVolatiles.Has(event.effect.as<Volatile>()));
}

}  // namespace

void Witness::OnEvent(const Event& event, const State& state) {
  if (next_ != nullptr) next_->OnEvent(event, state);
  known_.HideLimits();
  if (event.cause.kind() >= EffectKind::kAbility) [[unlikely]] {
    if (IsSilent(event, rules_.game())) return;
    if (event.cause == Ability::kRegenerator &&
        known_.Since(Seated(state, event.subject)->seat).hp_percent == 100) {
      return;
    }
    // A theft that fails puts the item back.
    const bool undone =
        event.kind == EventKind::kItemGained && event.subject == robbed_;
    if (NamesCause(event, rules_.game()) && !undone) NoteCause(event, state);
  }
  switch (event.kind) {
    using enum EventKind;
    case kDamage:
    case kHeal:
    case kSetHp:
      return NoteHealth(event, state);
    case kStart:
      NoteStart(event, state);
      [[fallthrough]];
    case kEnd:
      if (event.effect.Is(EffectKind::kStatus) ||
          event.effect == Volatile::kDynamax)
        NoteHealth(event, state);
      return;
    case kMove:
      if (const Battler* user = Seated(state, event.subject))
        NoteMove(event, *user);
      return;
    case kTurn:
      return known_.BeginTurn();
    case kMiss:
      if (const Battler* user = Seated(state, event.subject))
        known_.Miss(user->seat);
      return;
    case kCritical:
      if (const Battler* target = Seated(state, event.subject))
        known_.TakeCritical(target->seat);
      return;
    case kImmune:
      return NoteImmunity(event, state);
    case kPower:
      if (event.cause != Move::kPoltergeist) return;
      if (const Battler* target = Seated(state, event.subject))
        known_.ShowItem(target->seat, target->item);
      return;
    case kSwap:
      return known_.SwapSeats(SideOf(event.subject));
    case kSwitch:
    case kDrag:
    case kFaint:
    case kReveal:
    case kCant:
    case kActivate:
    case kItemGained:
    case kItemLost:
    case kAbility:
    case kForme:
    case kTransform:
    case kTerastallize:
      if (const Battler* mon = Seated(state, event.subject))
        NoteChange(event, state, *mon);
      return;
    default:
      return;
  }
}

void Witness::OnAside(const Aside& aside, const State& state) {
  using enum AsideKind;
  if (next_ != nullptr && next_->HearsAsides()) next_->OnAside(aside, state);
  if (aside.kind == kArrived) {
    for (int seat = 0; seat < kSeats; ++seat) {
      if ((arriving_ >> seat & 1) != 0) NoteEntry(state, state.at(seat), true);
    }
    arriving_ = 0;
    return;
  }
  const Battler* mon = Seated(state, aside.subject);
  if (mon == nullptr || !kAsides.Has(aside.kind)) return;
  if (aside.kind == kActs && IsTrade(aside.cause)) {
    known_.ShowItem(mon->seat, static_cast<Item>(aside.value));
    return known_.ShowItem(Seated(state, aside.other)->seat,
                           aside.effect.as<Item>());
  }
  if (aside.kind == kRefused && aside.effect.Is(EffectKind::kAbility))
    return known_.ShowItem(mon->seat, mon->item);  // An Ability Shield.
  // An added effect is warded off in silence.
  const bool added = aside.kind == kStageKept && aside.move != nullptr &&
                     aside.move->secondaries[0].chance != 0;
  if (aside.cause.kind() < EffectKind::kAbility || added ||
      (aside.kind == kRefused && !IsExplained(aside))) {
    return;
  }
  NoteCause(
      {.subject = aside.other, .other = aside.subject, .cause = aside.cause},
      state);
  for (int seat = 0; seat < kSeats && aside.cause == Ability::kNeutralizingGas;
       ++seat) {
    if (seat != mon->seat) NoteEntry(state, state.at(seat), false);
  }
}

// `held` is its item or its present ability.
void Witness::Announce(const Battler& mon, Effect held) {
  if (!mon.on_field()) return;
  held == mon.item ? known_.ShowItem(mon.seat, mon.item)
                   : known_.ShowAbility(mon.seat, mon.ability);
}

// An ability or an item shows by causing something.
void Witness::NoteCause(const Event& event, const State& state) {
  if (event.cause == Ability::kIllusion || event.cause == Ability::kImposter)
    return;
  const bool own =
      event.kind == EventKind::kMove ||
      (event.kind == EventKind::kBoost &&
       internal::ChangesOwnStages(Member(state, event.subject), event.cause));
  for (const MonId id : {own ? event.subject : event.other, event.subject}) {
    const Battler* mon = Seated(state, id);
    if (mon != nullptr &&
        (event.cause == mon->item || event.cause == mon->ability))
      return Announce(*mon, event.cause);
  }
  // A third one's, as with Armor Tail or Flower Veil.
  for (int seat = 0; seat < kSeats; ++seat) {
    const Battler& mon = state.at(seat);
    if (mon.on_field() && event.cause == mon.ability)
      return Announce(mon, event.cause);
  }
}

void Witness::NoteEntry(const State& state, const Battler& mon, bool item_too) {
  for (const Effect held :
       {Effect(mon.ability), Effect(item_too ? mon.item : Item::kNone)}) {
    if (rules_[held].traits.Has(Trait::kAnnounced) &&
        internal::IsAnnouncedNow(Position(rules_, state), mon, held)) {
      Announce(mon, held);
    }
  }
}

void Witness::NoteImmunity(const Event& event, const State& state) {
  const Battler* mon = Seated(state, event.subject);
  if (mon != nullptr && event.cause.Is(EffectKind::kMove) &&
      rules_[mon->ability].traits.Has(Trait::kLevitates) &&
      internal::ShowsLevitation(Position(rules_, state), *mon,
                                event.cause.as<Move>())) {
    Announce(*mon, mon->ability);
  }
}

void Witness::NoteAbility(const Event& event, const State& state,
                          const Battler& mon) {
  // A new shape says all that is said.
  if (std::exchange(reshaped_by_, {}) == event.cause) return;
  const bool swaps = event.cause == Move::kSkillSwap ||
                     event.cause == Ability::kWanderingSpirit;
  if (swaps && SideOf(user_) == SideOf(target_)) {
    // Allies swap in secret. Each of the two has an event.
    if (mon.position() != 0) return;
    const Ability given = known_.AbilityAt(mon.seat);
    known_.ReplaceAbility(mon.seat, known_.AbilityAt(mon.seat ^ 1));
    return known_.ReplaceAbility(mon.seat ^ 1, given);
  }
  // The old one is named too, which tells news only if it was its own.
  const bool copies = event.cause == Ability::kTrace ||
                      event.cause == Ability::kReceiver ||
                      event.cause == Ability::kPowerOfAlchemy;
  known_.ShowAbility(mon.seat,
                     copies ? event.cause.as<Ability>() : mon.base_ability);
  known_.ReplaceAbility(mon.seat, mon.ability);
  if (swaps || event.cause == Move::kSimpleBeam ||
      event.cause == Move::kWorrySeed)
    return;
  const Battler* model =
      event.cause == Move::kEntrainment ? Seated(state, user_)
      : event.cause == Move::kDoodle    ? Seated(state, target_)
                                        : internal::ModelOfAbility(state, mon);
  if (model != nullptr && model != &mon && model->ability == mon.ability)
    Announce(*model, model->ability);
}

void Witness::NoteItem(const Event& event, const State& state,
                       const Battler& mon) {
  if (IsTrade(event.cause)) return;  // An aside tells of one that has worked.
  if (event.kind == EventKind::kItemLost) {
    robbed_ = TakesUnseen(event.cause) ? mon.id : MonId::kNone;
    if (robbed_ != MonId::kNone) return;
    if (event.other == MonId::kNone)
      return known_.UseItem(mon.seat, event.effect.as<Item>());
  } else if (const Battler* giver = Seated(state, std::exchange(robbed_, {}))) {
    if (giver == &mon) return;
    known_.ShowItem(giver->seat, Item::kNone);
  }
  known_.ShowItem(mon.seat, mon.item);
}

void Witness::NoteMove(const Event& event, const Battler& user) {
  const auto move = event.effect.as<Move>();
  const bool chosen = event.cause.none() || event.cause == Volatile::kPursuit ||
                      event.cause == move ||
                      (event.cause.Is(EffectKind::kMove) &&
                       rules_.dex()[event.cause.as<Move>()].Has(kPledge));
  user_ = user.id;
  target_ = event.other;
  reshaped_by_ = {};
  if ((chosen || event.cause == Move::kSleepTalk) && IsOwnMove(user, move))
    known_.ShowMove(user.seat, move);
  if (user.status == Status::kSleep && event.cause.none() &&
      rules_.dex()[move].Has(kUsableAsleep))
    known_.StayAsleep(user.seat);
  if (chosen || event.cause == Volatile::kLockedMove)
    known_.UseMove(user.seat, move);
  if (move == Move::kCourtChange) known_.SwapCourts();
}

void Witness::NoteStart(const Event& event, const State& state) {
  int turns = 0;
  if (event.effect.Is(EffectKind::kWeather)) {
    turns = state.field.weather_turns;
  } else if (event.effect.Is(EffectKind::kTerrain)) {
    turns = state.field.terrain_turns;
  } else if (event.effect.Is(EffectKind::kSideCondition) &&
             !kHazards.Has(event.effect.as<SideCondition>())) {
    turns = state.sides[SideOf(event.subject)]
                .conditions[event.effect.as<SideCondition>()];
  } else {
    return;
  }
  const Battler* source = Seated(state, event.other);
  const bool secret = source != nullptr && known_.PlaceAt(source->seat) >= 0 &&
                      !known_.At(source->seat).item_known;
  known_.Prolong(
      event.effect, SideOf(event.subject), SideOf(event.other),
      secret ? std::max(0, turns - rules_.Duration(event.effect)) : 0);
}

void Witness::NoteHealth(const Event& event, const State& state) {
  const Battler* seated = Seated(state, event.subject);
  if (seated != nullptr && seated->on_field()) [[likely]] {
    return known_.ShowHealth(
        seated->seat, HpPercent(rules_.game(), seated->hp, seated->max_hp),
        seated->status);
  }
  const Pokemon& mon = Member(state, event.subject);
  if (event.cause == Move::kRevivalBlessing) {
    known_.Revive(mon.id, HpPercent(rules_.game(), mon.hp, mon.max_hp));
  } else if (event.kind == EventKind::kEnd) {
    known_.CureOnBench(mon.id);
  }
}

void Witness::NoteChange(const Event& event, const State& state,
                         const Battler& mon) {
  using enum EventKind;
  const int seat = mon.seat;
  switch (event.kind) {
    case kSwitch:
    case kDrag:
      arriving_ |= 1 << seat;
      return internal::ShowEntering(rules_, state, mon, known_);
    case kReveal:
      // One that faints in its disguise is never unmasked.
      if (!known_.Since(seat).fainted) {
        Appearance own = internal::AppearanceOf(rules_.game(), mon);
        own.species = internal::AsListed(mon.base_species);
        known_.Unmask(seat, mon.id, own);
      }
      return;
    case kFaint:
      known_.Faint(seat);
      if (mon.Is(Mark::kRevertsOnFaint) && !mon.transformed())
        known_.ChangeForme(seat, rules_.dex(),
                           internal::AsListed(mon.set_species));
      return;
    case kCant:
      if (event.cause == Status::kSleep) known_.StayAsleep(seat);
      // To all eyes, a move that a lock bars is used and fails.
      if (event.cause == Volatile::kChoiceLock ||
          event.cause == Ability::kGorillaTactics)
        known_.UseMove(seat, event.effect.as<Move>());
      if (event.effect.Is(EffectKind::kMove) &&
          !event.cause.Is(EffectKind::kStatus) &&
          event.cause != Volatile::kFlinch &&
          event.cause != Volatile::kAttract &&
          event.cause != Volatile::kThroatChop &&
          event.cause != Ability::kTruant &&
          IsOwnMove(mon, event.effect.as<Move>())) {
        known_.ShowMove(seat, event.effect.as<Move>());
      }
      return;
    case kActivate:
      if (event.effect == mon.item) Announce(mon, mon.item);
      return;
    case kItemLost:
    case kItemGained:
      return NoteItem(event, state, mon);
    case kAbility:
      NoteAbility(event, state, mon);
      return NoteEntry(state, mon, /*item_too=*/false);
    case kTransform:
      if (event.cause == Ability::kImposter)
        known_.ShowAbility(seat, Ability::kImposter);
      reshaped_by_ = event.cause;
      return known_.ReplaceAbility(seat, Ability::kNone);
    case kForme:
      reshaped_by_ = event.cause;
      if (event.detail == 0 || mon.illusion != MonId::kNone) return;
      known_.ChangeForme(seat, rules_.dex(), mon.base_species);
      return NoteHealth(event, state);
    case kTerastallize:
      return known_.Terastallize(seat, mon.tera_type);
    default:
      return;
  }
}

}  // namespace pokeround
