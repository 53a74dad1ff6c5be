#include "sim/agents/matchups.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "sim/agents/pool.h"
#include "sim/dice.h"
#include "util/printable.h"
#include "util/status_macros.h"
#include "util/threads.h"

namespace pokeround {
namespace {

uint64_t SeedOf(uint64_t seed, const TeamPair& pair) {
  Dice dice(seed, static_cast<uint64_t>(pair.p1) << 32 | pair.p2);
  const uint64_t high = dice.Below(1 << 30);
  return high << 30 | dice.Below(1 << 30);
}

// From orange through white to blue, which colour-blind eyes tell apart too.
std::string Colour(double rate) {
  const double depth = std::abs(2 * rate - 1);
  const auto channel = [&](int losing, int winning) {
    return std::lround(255 + depth * ((rate < 0.5 ? losing : winning) - 255));
  };
  return absl::StrFormat("#%02x%02x%02x", channel(230, 67), channel(120, 147),
                         channel(30, 215));
}

}  // namespace

std::vector<TeamPair> AllPairs(int teams) {
  std::vector<TeamPair> pairs;
  for (int p1 = 0; p1 < teams; ++p1) {
    for (int p2 = p1 + 1; p2 < teams; ++p2) pairs.push_back({p1, p2});
  }
  return pairs;
}

absl::StatusOr<std::vector<Tally>> PlayPairs(const Rules& rules,
                                             const Format& format,
                                             std::span<const Team> teams,
                                             std::span<const TeamPair> pairs,
                                             const RolloutOptions& options) {
  if (options.battles < 1)
    return absl::InvalidArgumentError("each pair needs at least 1 battle");
  if (options.threads < 0)
    return absl::InvalidArgumentError("threads cannot be negative");
  POKEROUND_RETURN_IF_ERROR(CheckPool(rules, format.slots, teams));
  for (const TeamPair& pair : pairs) {
    if (std::min(pair.p1, pair.p2) < 0 ||
        std::max(pair.p1, pair.p2) >= std::ssize(teams)) {
      return absl::InvalidArgumentError("a pair names a team beyond the pool");
    }
  }
  // Few pairs cannot keep all threads busy, so then they share each rollout.
  const int threads = ThreadCount(options.threads, INT32_MAX);
  const bool by_pair = std::ssize(pairs) >= int64_t{8} * threads;
  std::vector<absl::StatusOr<Tally>> results(pairs.size());
  std::atomic<size_t> next = 0;
  std::atomic<int64_t> ended = 0;
  std::atomic<bool> stop = false;
  OnThreads(by_pair ? threads : 1, [&](int number) {
    RolloutOptions each = {options.battles, 0, by_pair ? 1 : threads};
    each.policy = options.policy;
    each.progress = [&](int64_t in_pair) {
      if (number == 0 && options.progress && !options.progress(ended + in_pair))
        stop = true;
      return !stop;
    };
    for (size_t i; !stop && (i = next++) < pairs.size();) {
      each.seed = SeedOf(options.seed, pairs[i]);
      results[i] =
          RollOut(rules, format, teams[pairs[i].p1], teams[pairs[i].p2], each);
      ended += options.battles;
    }
  });
  if (stop) return absl::CancelledError("the run was cancelled");
  std::vector<Tally> tallies;
  for (const absl::StatusOr<Tally>& result : results) {
    POKEROUND_RETURN_IF_ERROR(result.status());
    tallies.push_back(*result);
  }
  return tallies;
}

MatchupTable::MatchupTable(std::vector<std::string> team_names,
                           std::span<const Tally> tallies)
    : names(std::move(team_names)),
      rates(names.size(), std::vector<double>(names.size(), 0.5)) {
  const Tally* tally = tallies.data();
  for (const auto [p1, p2] : AllPairs(size())) {
    rates[p1][p2] = static_cast<double>(2 * tally->wins[0] + tally->ties) /
                    static_cast<double>(2 * tally->battles());
    rates[p2][p1] = 1 - rates[p1][p2];
    ++tally;
  }
}

double MatchupTable::Mean(int team) const {
  return (std::accumulate(rates[team].begin(), rates[team].end(), 0.0) - 0.5) /
         (size() - 1);
}

std::vector<int> MatchupTable::Ranking() const {
  std::vector<std::pair<double, int>> means(size());
  for (int i = 0; i < size(); ++i) means[i] = {-Mean(i), i};
  std::ranges::sort(means);
  std::vector<int> order(size());
  for (int i = 0; i < size(); ++i) order[i] = means[i].second;
  return order;
}

std::string MatchupTable::Csv() const {
  std::string csv = "team";
  for (const std::string& name : names)
    absl::StrAppend(&csv, ",", CsvCell(name));
  csv += ",mean\n";
  for (int row = 0; row < size(); ++row) {
    csv += CsvCell(names[row]);
    for (const double rate : rates[row])
      absl::StrAppendFormat(&csv, ",%.4f", rate);
    absl::StrAppendFormat(&csv, ",%.4f\n", Mean(row));
  }
  return csv;
}

std::string MatchupTable::Svg() const {
  constexpr int kCell = 28, kTitle = 30;
  size_t longest = 0;
  for (const std::string& name : names)
    longest = std::max(longest, name.size());
  const int margin = 16 + 7 * static_cast<int>(std::min<size_t>(longest, 60));
  const int side = margin + kCell * size() + 10;
  std::string svg = absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="11">
<rect width="100%%" height="100%%" fill="white"/>
<text x="8" y="18" font-size="13">Wins of the row against the column, in %%%s</text>
)",
      std::max<int>(side, 300 + 7 * std::ssize(play)), side + kTitle,
      play.empty() ? "" : ", with " + XmlText(play));
  const std::vector<int> order = Ranking();
  for (int row = 0; row < size(); ++row) {
    const std::string name = XmlText(names[order[row]]);
    const int at = margin + kCell * row, y = at + kTitle;
    absl::StrAppendFormat(&svg,
                          R"svg(<text x="%d" y="%d" text-anchor="end">%s</text>
<text transform="translate(%d %d) rotate(-90)">%s</text>
)svg",
                          margin - 6, y + 18, name, at + 18,
                          margin + kTitle - 6, name);
    for (int column = 0; column < size(); ++column) {
      if (column == row) continue;
      const double rate = rates[order[row]][order[column]];
      const int x = margin + kCell * column;
      absl::StrAppendFormat(
          &svg,
          R"(<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/><text x="%d" y="%d" text-anchor="middle">%.0f</text>
)",
          x, y, kCell - 1, kCell - 1, Colour(rate), x + kCell / 2, y + 18,
          100 * rate);
    }
  }
  return svg + "</svg>\n";
}

}  // namespace pokeround
