// The lines that the protocol has for particular effects.

#ifndef POKEROUND_SIM_SHOWDOWN_PHRASES_H_
#define POKEROUND_SIM_SHOWDOWN_PHRASES_H_

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "mechanics/rules/effect.h"

namespace pokeround::showdown::internal {

inline bool IsOneOf(Effect effect, std::initializer_list<Effect> effects) {
  return std::ranges::count(effects, effect) != 0;
}

// Each comment says which effect a phrase is looked up by.
enum class Occasion : uint8_t {
  kStart,  // The condition.
  kEnd,    // The condition.
  kEntry,  // The ability or item that comes in.
  kActs,   // The cause, as for all that follow.
  kCant,
  kImmune,
  kBlocked,
  kRefused,  // It wards off a status move.
  kWarded,   // It wards off Yawn, confusion or the like.
  kHit,
  kApplied,
  kFailed,
  kStopped,  // The move itself stops early.
  kSetBoosts,
  kItemTaken,
  kItemGained,
  kForme,
};

// A phrase is any number of lines, with "\n" between them. The line "[still]"
// marks the current move as not animated. These stand for parts of the event:
//   $s its subject      $o the other Pokémon   $p the subject's side
//   $e its effect       $c its cause           $C the cause with its kind
//   $v its value        $u the last to move    $m the move that that one used
//   $h who has the cause as its ability, the subject first; $H, its foes first
std::optional<std::string_view> PhraseFor(Occasion occasion, Effect effect,
                                          int generation);

}  // namespace pokeround::showdown::internal

#endif  // POKEROUND_SIM_SHOWDOWN_PHRASES_H_
