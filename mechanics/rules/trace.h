// The working of a calculation, step by step.

#ifndef POKEROUND_MECHANICS_RULES_TRACE_H_
#define POKEROUND_MECHANICS_RULES_TRACE_H_

#include <cstdint>

#include "mechanics/rules/effect.h"

namespace pokeround {

enum class Step : uint8_t {
  kLink,      // A modifier joins the chain of the next step below.
  kPreScale,  // A modifier applies at once, outside the chain.
  kStage,     // modifier: the stage.
  kSpeed,
  kParalysis,
  kStartingPower,
  kPower,
  kTeraFloor,
  kAttack,
  kDefense,
  kBaseDamage,  // modifier: the level.
  kSpread,
  kParentalBond,
  kWeather,
  kCritical,
  kRoll,  // modifier: the percentage.
  kSameType,
  kType,  // modifier: the power of two.
  kBurn,
  kFinal,
  kProtection,
  kMinimum,
  kWrap,
  kDirect,  // Damage that skips the formula.
  kShrink,  // Before Gen 3 a stat is cut to fit a byte. modifier: the Stat.
  kCap,
  kPlusTwo,  // Only before Gen 5.
  kWeight,   // before: the species' own. after: at present. modifier: the seat.
  kScreens,  // And Flash Fire, in Gens 3 and 4.
};

struct TraceLine {
  Step step;
  Effect source;
  int modifier;  // In 4096ths, unless the step says otherwise.
  int64_t before;
  int64_t after;
  int per = 0;  // If not 0, the step is `modifier / per`, rounded down.
};

class Trace {
 public:
  virtual ~Trace() = default;
  virtual void Note(const TraceLine& line) = 0;
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_TRACE_H_
