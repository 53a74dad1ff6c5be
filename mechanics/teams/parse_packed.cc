// The packed format: sets joined by "]", each of them
//   nickname|species|item|ability|moves|nature|EVs|gender|IVs|shiny|level|rest
// where the rest is happiness,Hidden Power,ball,Gigantamax,Dynamax level,Tera.

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "mechanics/teams/parsers.h"

namespace pokeround::internal {
namespace {

constexpr size_t kListSize = 6;

absl::StatusOr<SetDraft> ParseSet(std::span<const std::string_view> fields,
                                  const std::string& place) {
  const auto written = [&](std::string_view text) {
    return Written{std::string(absl::StripAsciiWhitespace(text)), place};
  };
  bool too_long = false;
  const auto list = [&](std::string_view text) {
    std::vector<std::string_view> entries =
        absl::StrSplit(text, absl::MaxSplits(',', kListSize));
    too_long |= entries.size() > kListSize;
    entries.resize(kListSize);
    return entries;
  };
  const auto moves = list(fields[4]), evs = list(fields[6]),
             ivs = list(fields[8]), rest = list(fields[11]);
  if (too_long) return ErrorAt(place, "a list has more than six entries");

  const bool nicknamed = !fields[1].empty();
  SetDraft set = {
      .nickname = written(nicknamed ? fields[0] : ""),
      .species = written(fields[nicknamed ? 1 : 0]),
      .item = written(fields[2]),
      .ability = written(fields[3]),
      .nature = written(fields[5]),
      .gender = written(fields[7]),
      .level = written(fields[10]),
      .happiness = written(rest[0]),
      .tera_type = written(rest[5]),
      .hidden_power_type = written(rest[1]),
      .dynamax_level = written(rest[4]),
      .gigantamax = written(rest[3].empty() ? "" : "Yes"),
      .shiny = written(fields[9].empty() ? "" : "Yes"),
      .ball = written(rest[2]),
  };
  for (size_t i = 0; i < kListSize; ++i) {
    set.moves.push_back(written(moves[i]));
    set.evs.values[i] = written(evs[i]);
    set.ivs.values[i] = written(ivs[i]);
  }
  return set;
}

}  // namespace

absl::StatusOr<TeamDraft> ParsePacked(const Line& line) {
  const auto bars = std::ranges::count(line.text, '|');
  if (bars == 0 || bars % kBarsPerSet != 0 ||
      bars > kBarsPerSet * kMaxTeamSize) {
    return ErrorAt(line.place(), "a packed team has ", kBarsPerSet,
                   " bars for each of up to six Pokémon, and this has ", bars,
                   "; is it whole and on one line?");
  }
  std::vector<std::string_view> fields = absl::StrSplit(line.text, '|');
  TeamDraft team;
  for (size_t first = 0; first + 1 < fields.size(); first += kBarsPerSet) {
    // Only the first "]" of a set's last field ends it: a nickname may hold
    // more.
    std::string_view& last = fields[first + kBarsPerSet];
    const std::pair<std::string_view, std::string_view> halves =
        absl::StrSplit(last, absl::MaxSplits(']', 1));
    last = halves.first;
    absl::StatusOr<SetDraft> set = ParseSet(
        std::span(fields).subspan(first, kBarsPerSet + 1),
        absl::StrCat(line.place(), ", Pokémon ", team.sets.size() + 1));
    if (!set.ok()) return set.status();
    team.sets.push_back(*std::move(set));
    last = halves.second;
  }
  if (!fields.back().empty()) {
    return ErrorAt(line.place(),
                   "the packed team stops in the middle of a Pokémon");
  }
  return team;
}

}  // namespace pokeround::internal
