#include "sim/model/event_proto.h"

#include <iterator>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "mechanics/rules/effect_names.h"
#include "sim/model/spelling.h"
#include "sim/narrator.h"

namespace pokeround {
namespace {

using internal::Spelling;

v1::Event::Kind KindToProto(EventKind kind) {
  using enum EventKind;
  using Out = v1::Event;
  constexpr std::pair<EventKind, Out::Kind> kKinds[] = {
      {kTurn, Out::TURN},
      {kSwitch, Out::SWITCH},
      {kDrag, Out::DRAG},
      {kSwap, Out::SWAP},
      {kMove, Out::MOVE},
      {kCant, Out::CANT},
      {kCharge, Out::CHARGE},
      {kFail, Out::FAIL},
      {kMiss, Out::MISS},
      {kImmune, Out::IMMUNE},
      {kBlocked, Out::BLOCKED},
      {kCritical, Out::CRITICAL},
      {kEffectiveness, Out::EFFECTIVENESS},
      {kPower, Out::POWER},
      {kHitCount, Out::HIT_COUNT},
      {kDamage, Out::DAMAGE},
      {kHeal, Out::HEAL},
      {kSetHp, Out::SET_HP},
      {kFaint, Out::FAINT},
      {kBoost, Out::BOOST},
      {kSetBoosts, Out::SET_BOOSTS},
      {kStart, Out::START},
      {kEnd, Out::END},
      {kActivate, Out::ACTIVATE},
      {kItemGained, Out::ITEM_GAINED},
      {kItemLost, Out::ITEM_LOST},
      {kAbility, Out::ABILITY},
      {kTypes, Out::TYPES},
      {kForme, Out::FORME},
      {kTransform, Out::TRANSFORM},
      {kReveal, Out::REVEAL},
      {kZPower, Out::Z_POWER},
      {kTerastallize, Out::TERASTALLIZE},
      {kEndOfTurn, Out::END_OF_TURN},
      {kOver, Out::OVER}};
  static_assert(std::size(kKinds) == kCountOf<EventKind>);
  for (const auto& [ours, theirs] : kKinds) {
    if (ours == kind) return theirs;
  }
  return Out::KIND_UNSPECIFIED;
}

std::string DetailOf(const Event& event) {
  switch (event.kind) {
    case EventKind::kBoost:
      return std::string(IdOf(static_cast<Stat>(event.detail)));
    case EventKind::kForme:
      return event.detail != 0 ? "lasting" : "";
    case EventKind::kTerastallize:
      return std::string(NameOf(static_cast<Type>(event.detail)));
    case EventKind::kOver:
      return absl::AsciiStrToLower(
          Spelling<Winner>::Write(static_cast<Winner>(event.detail)));
    default:
      return "";
  }
}

}  // namespace

v1::Event EventToProto(const Event& event, const State& state) {
  v1::Event message;
  message.set_kind(KindToProto(event.kind));
  if (event.subject != MonId::kNone) {
    message.set_subject(Spelling<MonId>::Write(event.subject));
    const Side& side = state.sides[SideOf(event.subject)];
    if (const int position = side.PositionOf(event.subject); position >= 0)
      message.set_hp(side.at(position).hp);
  }
  if (event.other != MonId::kNone)
    message.set_other(Spelling<MonId>::Write(event.other));
  if (!event.effect.none()) {
    message.set_effect(NameOf(event.effect));
    message.set_effect_kind(NameOf(event.effect.kind()));
  }
  if (!event.cause.none()) {
    message.set_cause(NameOf(event.cause));
    message.set_cause_kind(NameOf(event.cause.kind()));
  }
  if (event.value != 0) message.set_value(event.value);
  if (const std::string detail = DetailOf(event); !detail.empty())
    message.set_detail(detail);
  message.set_text(Narrate(event, state));
  return message;
}

}  // namespace pokeround
