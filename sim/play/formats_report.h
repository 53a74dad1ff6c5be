// The formats as front ends list them.

#ifndef POKEROUND_SIM_PLAY_FORMATS_REPORT_H_
#define POKEROUND_SIM_PLAY_FORMATS_REPORT_H_

#include <string>
#include <vector>

#include "mechanics/formats/format.h"

namespace pokeround::v1 {
class FormatsReport;
}  // namespace pokeround::v1

namespace pokeround::internal {

// The names of the clauses in `rules`.
std::vector<std::string> Clauses(const RuleSet& rules);

v1::FormatsReport FormatsToProto();

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_PLAY_FORMATS_REPORT_H_
