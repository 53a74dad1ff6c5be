// The calculator's results as text for a person.

#ifndef POKEROUND_CLI_CALC_REPORT_H_
#define POKEROUND_CLI_CALC_REPORT_H_

#include <span>
#include <string>

namespace pokeround::v1 {
class DamageResult;
class SpeedResult;
class SpreadResult;
}  // namespace pokeround::v1

namespace pokeround::cli {

std::string DamageReport(const v1::DamageResult& result);
// Its first line and its notes, for a list of many.
std::string BriefDamageReport(const v1::DamageResult& result);
// Of the HP that the target has left.
std::string Histogram(const v1::DamageResult& result);
std::string SpeedReport(const v1::SpeedResult& result, bool explain);
// `labels` names each demand.
std::string SpreadReport(const v1::SpreadResult& result,
                         std::span<const std::string> labels);

bool OnTerminal();

}  // namespace pokeround::cli

#endif  // POKEROUND_CLI_CALC_REPORT_H_
