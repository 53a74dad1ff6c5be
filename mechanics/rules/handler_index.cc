#include "mechanics/rules/handler_index.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

namespace pokeround::internal {
namespace {

// These hear every event, whatever scope they were given.
bool BelongsToField(Effect effect) {
  return effect.Is(EffectKind::kRule) || effect.Is(EffectKind::kWeather) ||
         effect.Is(EffectKind::kTerrain) ||
         effect.Is(EffectKind::kFieldCondition);
}

uint8_t WaysOf(const Handler& handler) {
  if (kPrivateHooks.Has(handler.hook)) return 0;
  return (handler.scope & kEither) |
         ((handler.scope & ~kEither) != 0 ? kFromAfar : 0);
}

void NoteInterest(const IndexedHandler& handler, IndexedEffect& effect) {
  if (handler.ways == 0) return;
  for (auto& [hook, ways] : effect.interests) {
    if (ways != 0 && hook != handler.hook) continue;
    hook = handler.hook;
    ways |= handler.ways;
    return;
  }
  effect.crowded = true;
}

}  // namespace

HandlerIndex::HandlerIndex(std::span<const Handler> all) {
  IndexedEffect blank;
  // Different hooks, so that the writes for unused entries do not wait for one
  // another.
  blank.interests = {{{Hook::kStart, 0},
                      {Hook::kRestart, 0},
                      {Hook::kEnd, 0},
                      {Hook::kEat, 0}}};
  effects.assign(Effect::Count(), blank);
  handlers.reserve(all.size());
  for (Handler handler : all) {
    if (BelongsToField(handler.effect)) handler.scope = kAnyone;
    handlers.push_back({handler, WaysOf(handler)});
  }
  const auto group = [](const Handler& handler) {
    return std::pair(handler.effect.index(), handler.hook);
  };
  std::ranges::stable_sort(handlers, {}, group);
  for (size_t i = 0; i < handlers.size(); ++i) {
    IndexedHandler& handler = handlers[i];
    IndexedEffect& effect = effects[handler.effect.index()];
    handler.last =
        i + 1 == handlers.size() || group(handlers[i + 1]) != group(handler);
    if (effect.handler_count++ == 0) effect.first_handler = i;
    if (!effect.Handles(handler.hook))
      effect.places[handler.hook] = effect.handler_count;
    NoteInterest(handler, effect);
  }
}

}  // namespace pokeround::internal
