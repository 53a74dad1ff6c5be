// A team against a field, as tables.

#ifndef POKEROUND_CLI_FIELD_REPORT_H_
#define POKEROUND_CLI_FIELD_REPORT_H_

#include <string>

namespace pokeround::v1 {
class TiersResult;
class VersusResult;
}  // namespace pokeround::v1

namespace pokeround::cli {

// For each pair, our attacks beside theirs.
std::string VersusTable(const v1::VersusResult& result, bool colour);
// For each pair, the fewest uses that each needs.
std::string VersusOverview(const v1::VersusResult& result, bool colour);
std::string VersusCsv(const v1::VersusResult& result);

std::string TiersTable(const v1::TiersResult& result, bool colour);
std::string TiersCsv(const v1::TiersResult& result);

}  // namespace pokeround::cli

#endif  // POKEROUND_CLI_FIELD_REPORT_H_
