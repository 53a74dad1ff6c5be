// The handlers of a set of rules, laid out for the turn loop: whether an effect
// has a handler of a hook, and which, is one load.

#ifndef POKEROUND_MECHANICS_RULES_HANDLER_INDEX_H_
#define POKEROUND_MECHANICS_RULES_HANDLER_INDEX_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "mechanics/rules/definition.h"
#include "mechanics/rules/effect.h"
#include "mechanics/rules/hook.h"

namespace pokeround::internal {

// The ways to listen to a hook. The first two are also those Scopes.
enum Way : uint8_t { kAsTarget = kTarget, kAsUser = kUser, kFromAfar = 1 << 2 };

struct IndexedHandler : Handler {
  uint8_t ways = 0;   // 0 if its hook is only ever sent to one effect.
  bool last = false;  // Of its effect's handlers of this hook.
};

// One effect, in two cache lines.
struct alignas(64) IndexedEffect {
  struct Interest {
    Hook hook;
    uint8_t ways;
  };

  bool Handles(Hook hook) const { return places[hook] != 0; }

  TraitSet traits;
  // What it listens to. Most effects need no more entries, and a loop of fixed
  // length is never mispredicted. An unused entry has no ways.
  std::array<Interest, 4> interests = {};
  uint16_t first_handler = 0;
  uint8_t handler_count = 0;
  bool crowded = false;  // Its interests did not fit.
  // Where its handlers of a hook begin among all of its own, from 1.
  EnumArray<Hook, uint8_t> places;
};

struct HandlerIndex {
  HandlerIndex() = default;
  // The traits are left for the caller to fill in.
  explicit HandlerIndex(std::span<const Handler> all);

  std::vector<IndexedEffect> effects;  // By Effect::index().
  std::vector<IndexedHandler> handlers;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_RULES_HANDLER_INDEX_H_
