#include "sim/narrator.h"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/rules/effect_names.h"

namespace pokeround {
namespace {

using absl::StrCat;

// An event and the battle after it, with the phrases that lines are made of.
class Phrases {
 public:
  Phrases(const Event& event, const State& state)
      : event_(event), state_(state) {}

  // The line up to its cause, without a full stop.
  std::string Clause() const;

 private:
  // Null for nobody.
  const Pokemon* Find(MonId id) const {
    if (id == MonId::kNone) return nullptr;
    const Side& side = state_.sides[SideOf(id)];
    const int position = side.PositionOf(id);
    return position < 0 ? nullptr : &side.at(position);
  }
  std::string Player() const { return StrCat("P", SideOf(event_.subject) + 1); }
  std::string Name(MonId id,
                   Species Pokemon::* forme = &Pokemon::species) const {
    const Pokemon* pokemon = Find(id);
    if (pokemon == nullptr) return "a Pokémon";
    return StrCat("P", SideOf(id) + 1, "'s ", NameOf(pokemon->*forme));
  }
  std::string Subject() const { return Name(event_.subject); }
  std::string Brought() const {
    return Name(event_.subject, &Pokemon::set_species);
  }
  std::string_view What() const { return NameOf(event_.effect); }
  std::string Hp() const {
    const Pokemon* pokemon = Find(event_.subject);
    if (pokemon == nullptr) return "";
    return StrCat(" (", pokemon->hp, "/", pokemon->max_hp, ")");
  }

  std::string Switch() const;
  std::string Use() const;
  std::string Boost() const;
  std::string Condition(bool starts) const;
  std::string Types() const;

  const Event& event_;
  const State& state_;
};

std::string_view StatusChange(Status status, bool starts) {
  switch (status) {
    case Status::kBurn:
      return starts ? "is burned" : "is no longer burned";
    case Status::kFreeze:
      return starts ? "is frozen" : "thaws out";
    case Status::kParalysis:
      return starts ? "is paralysed" : "is no longer paralysed";
    case Status::kSleep:
      return starts ? "falls asleep" : "wakes up";
    case Status::kToxic:
      return starts ? "is badly poisoned" : "is no longer poisoned";
    default:
      return starts ? "is poisoned" : "is no longer poisoned";
  }
}

std::string Phrases::Switch() const {
  const Pokemon* left = Find(event_.other);
  const std::string arrival = StrCat(
      Player(),
      event_.kind == EventKind::kDrag ? " is made to send in " : " sends in ",
      What(), Hp());
  return left == nullptr || left->id == event_.subject
             ? arrival
             : StrCat(arrival, " for ", NameOf(left->species));
}

std::string Phrases::Use() const {
  const bool aimed =
      event_.other != MonId::kNone && event_.other != event_.subject;
  return StrCat(Subject(), " uses ", What(),
                aimed ? " on " + Name(event_.other) : "");
}

std::string Phrases::Boost() const {
  const std::string stat = StrCat(
      "The ", NameOf(static_cast<Stat>(event_.detail)), " of ", Subject());
  if (event_.value == 0) return stat + " can go no further";
  return StrCat(stat, event_.value > 0 ? " rises by " : " falls by ",
                std::abs(event_.value));
}

std::string Phrases::Condition(bool starts) const {
  if (event_.effect.Is(EffectKind::kStatus)) {
    return StrCat(Subject(), " ",
                  StatusChange(event_.effect.as<Status>(), starts));
  }
  const std::string change = StrCat(What(), starts ? " begins" : " ends");
  if (event_.effect.Is(EffectKind::kSideCondition))
    return StrCat(change, " on ", Player(), "'s side");
  const bool is_personal = event_.effect.Is(EffectKind::kVolatile) ||
                           event_.effect.Is(EffectKind::kSlotCondition) ||
                           event_.effect.Is(EffectKind::kAbility);
  return is_personal ? StrCat(change, " for ", Subject()) : change;
}

std::string Phrases::Types() const {
  for (const Battler& battler : state_.sides[SideOf(event_.subject)].active) {
    if (battler.id != event_.subject) continue;
    std::string types(NameOf(battler.types[0]));
    for (const Type type : {battler.types[1], battler.added_type}) {
      if (type != Type::kNone) absl::StrAppend(&types, "/", NameOf(type));
    }
    return StrCat(Subject(), " becomes ", types);
  }
  return Subject() + " changes type";
}

std::string Phrases::Clause() const {
  const int value = event_.value;
  switch (event_.kind) {
    case EventKind::kTurn:
      return StrCat("Turn ", value);
    case EventKind::kSwitch:
    case EventKind::kDrag:
      return Switch();
    case EventKind::kSwap:
      return Subject() + " changes places with its ally";
    case EventKind::kMove:
      return Use();
    case EventKind::kCant:
      return event_.effect.none() ? Subject() + " cannot move"
                                  : StrCat(Subject(), " cannot use ", What());
    case EventKind::kCharge:
      return StrCat(Subject(), " gets ready for ", What());
    case EventKind::kFail:
      return "It fails";
    case EventKind::kMiss:
      return StrCat(
          Subject(), " misses",
          event_.other == MonId::kNone ? "" : " " + Name(event_.other));
    case EventKind::kImmune:
      return Subject() + " is not affected";
    case EventKind::kBlocked:
      return Subject() + " is protected";
    case EventKind::kCritical:
      return "It is a critical hit on " + Subject();
    case EventKind::kEffectiveness:
      return value > 0 ? StrCat("It is super effective (x", 1 << value, ") on ",
                                Subject())
                       : StrCat("It is not very effective (x1/", 1 << -value,
                                ") on ", Subject());
    case EventKind::kPower:
      return StrCat("Its power is ", value);
    case EventKind::kHitCount:
      return StrCat("It hits ", value, value == 1 ? " time" : " times");
    case EventKind::kDamage:
      return StrCat(Subject(), " loses ", value, " HP", Hp());
    case EventKind::kHeal:
      return StrCat(Subject(), " regains ", value, " HP", Hp());
    case EventKind::kSetHp:
      return StrCat(Subject(), " now has ", value, " HP");
    case EventKind::kFaint:
      return Subject() + " faints";
    case EventKind::kBoost:
      return Boost();
    case EventKind::kSetBoosts:
      return StrCat("The stat stages of ", Subject(), " are replaced");
    case EventKind::kStart:
    case EventKind::kEnd:
      return Condition(event_.kind == EventKind::kStart);
    case EventKind::kActivate:
      return StrCat(What(), " acts",
                    event_.subject == MonId::kNone ? "" : " for " + Subject());
    case EventKind::kItemGained:
      return StrCat(Subject(), " now holds ", What());
    case EventKind::kItemLost:
      return StrCat(Subject(), " no longer holds ", What());
    case EventKind::kAbility:
      return StrCat(Subject(), " now has ", What());
    case EventKind::kTypes:
      return Types();
    case EventKind::kForme:
      return StrCat(Brought(), " becomes ", What());
    case EventKind::kTransform:
      return StrCat(Brought(), " transforms into ", Name(event_.other));
    case EventKind::kReveal:
      return StrCat("The illusion of ", Subject(), " breaks");
    case EventKind::kZPower:
      return Subject() + " calls on Z-Power";
    case EventKind::kTerastallize:
      return StrCat(Subject(), " Terastallizes into ",
                    NameOf(static_cast<Type>(event_.detail)));
    case EventKind::kEndOfTurn:
      return "The turn ends";
    case EventKind::kOver:
      if (static_cast<Winner>(event_.detail) == Winner::kTie)
        return "The battle is a tie";
      return static_cast<Winner>(event_.detail) == Winner::kP1 ? "P1 wins"
                                                               : "P2 wins";
    case EventKind::kCount:
      break;
  }
  return "";
}

// Whether a line would only show how the engine keeps count, or repeat another.
bool IsBookkeeping(const Event& event) {
  using enum Volatile;
  // clang-format off
  static const Effect kCounters[] = {
      kAllySwitch, kBounce, kChoiceLock, kCounter, kDefenseCurl, kDig, kDive,
      kFlinch, kFling, kFly, kFuryCutter, kGem, kLockedMove, kMeFirst,
      kMetronome, kMinimize, kMirrorCoat, kMustRecharge, kPhantomForce,
      kPursuit, kRollout, kRolloutStorage, kRoost, kSparklingAria, kStall,
      kTruant, kTwoTurnMove, kUnburden, FieldCondition::kEchoedVoice,
      SlotCondition::kHealReplacement, SlotCondition::kRevivalBlessing};
  static const Effect kForOneTurn[] = {
      kBanefulBunker, kBeakBlast, kBurningBulwark, kElectrify, kEndure,
      kFocusPunch, kFollowMe, kHelpingHand, kKingsShield, kMagicCoat, kMaxGuard,
      kObstruct, kPowder, kProtect, kRagePowder, kShellTrap, kSilkTrap, kSnatch,
      kSpikyShield, kSpotlight, SideCondition::kCraftyShield,
      SideCondition::kMatBlock, SideCondition::kQuickGuard,
      SideCondition::kWideGuard, FieldCondition::kIonDeluge};
  // clang-format on
  switch (event.kind) {
    case EventKind::kPower:
    case EventKind::kEndOfTurn:
      return true;
    case EventKind::kEnd:
      if (std::ranges::count(kForOneTurn, event.effect) != 0) return true;
      [[fallthrough]];
    case EventKind::kStart:
      return std::ranges::count(kCounters, event.effect) != 0;
    default:
      return false;
  }
}

}  // namespace

std::string Narrate(const Event& event, const State& state) {
  std::string line = Phrases(event, state).Clause();
  if (event.kind == EventKind::kTurn) return line;
  const std::string_view cause = NameOf(event.cause);
  if (!cause.empty() && cause != NameOf(event.effect))
    absl::StrAppend(&line, " [", cause, "]");
  return line + ".";
}

void Narrator::OnEvent(const Event& event, const State& state) {
  if (IsBookkeeping(event)) return;
  const bool is_heading =
      event.kind == EventKind::kTurn || event.kind == EventKind::kOver;
  absl::StrAppend(&text_, is_heading ? "\n" : "  ", Narrate(event, state),
                  "\n");
}

std::string Narrator::TakeText() { return std::exchange(text_, {}); }

}  // namespace pokeround
