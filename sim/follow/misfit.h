// Why a log rules a set out.

#ifndef POKEROUND_SIM_FOLLOW_MISFIT_H_
#define POKEROUND_SIM_FOLLOW_MISFIT_H_

#include <cstdint>
#include <string>

#include "mechanics/rules/effect.h"

namespace pokeround::follow::internal {

// The first thing in the log that a premise does not account for.
struct Misfit {
  enum class Kind : uint8_t {
    kNone,
    kShown,  // effect: its species, ability, item or move, as the log has it.
    kTeraType,
    kNature,
    kMaxHp,
    kBarred,    // effect: what would have barred its move.
    kDuration,  // effect: what lasted longer or shorter.
    kSilence,   // effect: what would have shown.
    kUnhurt,    // effect: what would have hurt it.
    kReturn,    // Its HP or its status as it came back in.
    kDealt,     // effect: its move.
    kTaken,     // effect: the move that hit it.
    kBestStat,  // effect: the ability that raised another.
    kStages,    // effect: its move.
    kOrder,     // effect: the other's move or ability.
  };
  explicit operator bool() const { return kind != Kind::kNone; }

  Kind kind = Kind::kNone;
  Effect effect;
  uint16_t turn = 0;
};

// Such as "Leftovers would have shown"; empty for none.
std::string Reason(const Misfit& misfit);

}  // namespace pokeround::follow::internal

#endif  // POKEROUND_SIM_FOLLOW_MISFIT_H_
