// A trace as steps for a person to follow.

#ifndef POKEROUND_SIM_CALC_EXPLAIN_H_
#define POKEROUND_SIM_CALC_EXPLAIN_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mechanics/rules/trace.h"
#include "sim/calc/damage.h"

namespace pokeround::calc {

// Keeps every line.
struct Recorder : Trace {
  void Note(const TraceLine& line) override { lines.push_back(line); }
  std::vector<TraceLine> lines;
};

// The fields are those of the message Working.
struct Working {
  std::string step;
  Effect source;
  int modifier = 0, per = 0;
  std::string_view rounding;
  std::vector<int64_t> values;
  std::string text;
};

std::vector<Working> ExplainHit(int generation, const ActiveMove& move,
                                const HitDamage& hit);

// For the trace of FinalSpeed.
std::vector<Working> ExplainSpeed(int generation,
                                  std::span<const TraceLine> lines);

// From a Speed to the number that is compared; no rows if they are the same.
std::vector<Working> ExplainOrder(Game game, bool trick_room, int speed);

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_EXPLAIN_H_
