// Rewrites the weights in tables of sets. The limits turn some sets away more
// often than others, so those are tried more often, until each is dealt as
// often as it was counted.
//
//   fit FILE...

#include <algorithm>
#include <cmath>
#include <iostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "sim/deal/set_table.h"
#include "util/file.h"
#include "util/status_macros.h"

namespace pokeround::internal {
namespace {

constexpr int kRounds = 8;
constexpr int kTeamsInARound = 1'000'000;
constexpr double kUsualWeight = 100;  // Of a set that was counted once.

void Fit(SetTable& table) {
  const std::span<const SetTable::Entry> entries = table.entries();
  double counted = 0;
  std::vector<int> weights;
  for (const SetTable::Entry& entry : entries) {
    counted += entry.count;
    weights.push_back(static_cast<int>(entry.count * kUsualWeight));
  }
  Dice dice(1);
  for (int round = 0; round < kRounds; ++round) {
    table.Reweigh(weights);
    std::vector<int> dealt(entries.size());
    for (int team = 0; team < kTeamsInARound; ++team) {
      for (const int place : table.Draw(dice)) ++dealt[place];
    }
    for (size_t i = 0; i < entries.size(); ++i) {
      const double wanted =
          entries[i].count / counted * kMaxTeamSize * kTeamsInARound;
      // Bounded steps keep a rare set from swinging with its luck.
      const double step = std::clamp(wanted / std::max(dealt[i], 1), 0.5, 3.0);
      weights[i] =
          std::max(1, static_cast<int>(std::lround(weights[i] * step)));
    }
  }
  table.Reweigh(weights);
}

std::string WithWeights(std::string_view records, const SetTable& table) {
  std::vector<std::string> lines = absl::StrSplit(records, '\n');
  auto entry = table.entries().begin();
  for (std::string& line : lines) {
    if (!line.starts_with("species|")) continue;
    const size_t start = line.rfind('|') + 1;
    std::vector<std::string> sets = absl::StrSplit(line.substr(start), ' ');
    for (std::string& set : sets)
      set = absl::StrCat(set.substr(0, set.rfind(',') + 1), entry++->weight);
    line = line.substr(0, start) + absl::StrJoin(sets, " ");
  }
  return absl::StrJoin(lines, "\n");
}

absl::Status FitFile(const std::string& path) {
  POKEROUND_ASSIGN_OR_RETURN(const std::string records,
                             ReadFile(path, size_t{16} << 20));
  SetTable table(records);
  Fit(table);
  return WriteFile(path, WithWeights(records, table));
}

}  // namespace
}  // namespace pokeround::internal

int main(int argc, char** argv) {
  for (const char* path : std::span(argv + 1, argv + argc)) {
    if (const absl::Status status = pokeround::internal::FitFile(path);
        !status.ok()) {
      std::cerr << status.message() << "\n";
      return 1;
    }
  }
}
