// The parts from which an effect is defined:
//
//   rules.Define(Item::kScopeLens,
//                On(kUser, [](CriticalStage& e) { ++e.stage; }));

#ifndef POKEROUND_MECHANICS_RULES_DEFINITION_H_
#define POKEROUND_MECHANICS_RULES_DEFINITION_H_

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "mechanics/dex/dex.h"
#include "mechanics/rules/effect.h"
#include "mechanics/rules/hook.h"
#include "mechanics/rules/ranks.h"
#include "mechanics/state/pokemon.h"

namespace pokeround {

struct Handler {
  void operator()(HookEvent& event, Battler& self) const {
    call(closure.data(), event, self);
  }

  void (*call)(const void* closure, HookEvent& event, Battler& self) = nullptr;
  alignas(8) std::array<unsigned char, 16> closure = {};
  Effect effect;
  Hook hook = Hook::kCount;
  Scope scope = kTarget;
  int8_t rank = 0;
};

// A handler, a trait or a duration, and the games that it holds in.
class Part {
 public:
  explicit Part(const Handler& handler) : handler_(handler) {}
  explicit Part(Trait trait) : traits_{trait} {}
  explicit Part(int turns) : turns_(turns) {}

  // Its place among the handlers of its hook; see ranks.h.
  template <typename Rank>
  Part At(Rank rank) const {
    Part part = *this;
    part.handler_.rank = static_cast<int8_t>(rank);
    return part;
  }
  // Champions counts as Gen 9.
  Part Since(int generation) const { return Within(-1 << generation); }
  Part Until(int generation) const { return Within(~(-2 << generation)); }
  Part InChampions() const { return Since(Regulation::kMB); }
  Part OutsideChampions() const { return Before(Regulation::kMB); }
  // The other games come before every regulation.
  Part Since(Regulation first) const {
    return Within(-1 << BitOf(Game::kChampions, first));
  }
  Part Before(Regulation end) const {
    return Within(~(-1 << BitOf(Game::kChampions, end)));
  }

 private:
  friend class RulesBuilder;

  static constexpr int BitOf(Game game, Regulation regulation) {
    return static_cast<int>(game) + static_cast<int>(regulation);
  }

  Part Within(int games) const {
    Part part = *this;
    part.games_ &= games;
    return part;
  }

  Handler handler_;
  TraitSet traits_;
  int turns_ = -1;
  int games_ = -1;
};

namespace internal {
template <typename Method>
struct Signature;
template <typename Lambda, typename Event, typename... Self>
struct Signature<void (Lambda::*)(Event&, Self...) const> {
  using EventType = Event;
  static constexpr bool kTakesSelf = sizeof...(Self) != 0;
};
}  // namespace internal

// A handler. The type of its first parameter picks the hook; an optional second
// gets the holder. It may capture 16 bytes by value.
template <typename Lambda>
Part On(Scope scope, const Lambda& lambda) {
  using Signature = internal::Signature<decltype(&Lambda::operator())>;
  using Event = typename Signature::EventType;
  Handler handler;
  static_assert(std::is_trivially_copyable_v<Lambda> &&
                sizeof(Lambda) <= sizeof(handler.closure));
  if constexpr (!std::is_empty_v<Lambda>)
    std::memcpy(handler.closure.data(), &lambda, sizeof(Lambda));
  handler.hook = Event::kHook;
  handler.scope = scope;
  handler.call = [](const void* closure, HookEvent& event, Battler& self) {
    const Lambda& body = *static_cast<const Lambda*>(closure);
    if constexpr (!Signature::kTakesSelf) {
      body(static_cast<Event&>(event));
    } else if constexpr (Event::kIsQuery) {
      body(static_cast<Event&>(event), static_cast<const Battler&>(self));
    } else {
      body(static_cast<Event&>(event), self);
    }
  };
  return Part(handler);
}

// For an event about the holder, and for a move's own handlers.
template <typename Lambda>
Part On(const Lambda& lambda) {
  return On(kTarget, lambda);
}

// A condition ends after this many ends of turn, at the given point of the
// last.
inline Part Lasts(int turns,
                  EndOfTurnOrder when = EndOfTurnOrder::kOtherTimers) {
  return Part(turns).At(when);
}

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_DEFINITION_H_
