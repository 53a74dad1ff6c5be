#include "mechanics/teams/usage.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/draft.h"
#include "nlohmann/json.hpp"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::internal {
namespace {

using Json = nlohmann::json;
using Shares = std::vector<Share>;

constexpr size_t kMostShares = 64, kMostSpecies = 5000;

constexpr std::pair<std::string_view, Shares Usage::*> kLists[] = {
    {"Abilities", &Usage::abilities},
    {"Items", &Usage::items},
    {"Moves", &Usage::moves},
    {"Spreads", &Usage::spreads},
    {"Tera Types", &Usage::tera_types}};

Shares* ListNamed(std::string_view title, Usage& usage) {
  for (const auto& [name, list] : kLists) {
    if (name == title) return &(usage.*list);
  }
  return nullptr;
}

void KeepCommonest(Shares& shares) {
  std::ranges::stable_sort(shares, std::greater(), &Share::share);
  if (shares.size() > kMostShares) shares.resize(kMostShares);
}

bool ReadAmount(std::string_view text, double& amount) {
  return absl::SimpleAtod(text, &amount) && std::isfinite(amount) &&
         amount >= 0;
}

// From each species' weight, where a report gives no share.
void EstimateShares(std::vector<Usage>& report) {
  double total = 0;
  for (const Usage& usage : report) total += usage.share;
  for (Usage& usage : report)
    usage.share =
        total > 0 ? std::min(1.0, kMaxTeamSize * usage.share / total) : 0;
}

// Rules of dashes part it into boxes. A species' name has a box of its own, and
// the next begins with "Raw count".
absl::StatusOr<std::vector<Usage>> ReadText(std::string_view text) {
  std::vector<Usage> report;
  std::string_view previous;
  Shares* list = nullptr;
  bool box_begins = true;
  int number = 0;
  for (std::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    const auto refuse = [&](std::string_view expected) {
      return ErrorAt(absl::StrCat("line ", number), "expected ", expected,
                     ", not ", Quote(line));
    };
    line = absl::StripAsciiWhitespace(line);
    if (line.starts_with("+--")) box_begins = true;
    if (!absl::ConsumePrefix(&line, "|")) continue;
    line = absl::StripAsciiWhitespace(absl::StripSuffix(line, "|"));
    if (line.empty()) continue;
    double amount = 0;
    if (std::exchange(box_begins, false))
      list = report.empty() ? nullptr : ListNamed(line, report.back());
    else if (list != nullptr) {
      const size_t space = line.rfind(' ');
      std::string_view percent = line.substr(space + 1);
      if (space == line.npos || !absl::ConsumeSuffix(&percent, "%") ||
          !ReadAmount(percent, amount))
        return refuse("a name and a percentage");
      const std::string_view name =
          absl::StripAsciiWhitespace(line.substr(0, space));
      if (name != "Other") list->push_back({std::string(name), amount / 100});
    }
    std::string_view figure = line;
    if (absl::ConsumePrefix(&figure, "Raw count:")) {
      if (!ReadAmount(figure, amount)) return refuse("a count");
      if (report.size() == kMostSpecies) return refuse("fewer species");
      list = nullptr;
      report.push_back({.species = std::string(previous), .share = amount});
    } else if (absl::ConsumePrefix(&figure, "Avg. weight:") &&
               !report.empty() && ReadAmount(figure, amount)) {
      report.back().share *= amount;
    }
    previous = line;
  }
  for (Usage& usage : report) {
    for (const auto& [name, member] : kLists) KeepCommonest(usage.*member);
  }
  EstimateShares(report);
  return report;
}

// The figures are weights, and each set has one ability.
Usage FromJson(std::string species, const Json& entry, bool& has_share) {
  Usage usage = {.species = std::move(species)};
  for (const auto& [title, list] : kLists) {
    const auto found = entry.find(title);
    if (found == entry.end() || !found->is_object()) continue;
    for (const auto& [name, weight] : found->items()) {
      if (weight.is_number())
        (usage.*list).push_back({name, weight.get<double>()});
    }
  }
  for (const Share& ability : usage.abilities) usage.share += ability.share;
  for (const auto& [title, list] : kLists) {
    KeepCommonest(usage.*list);
    (usage.*list).shrink_to_fit();
    for (Share& part : usage.*list)
      part.share /= usage.share > 0 ? usage.share : 1;
  }
  const auto share = entry.find("usage");
  has_share = share != entry.end() && share->is_number();
  if (has_share) usage.share = share->get<double>();
  return usage;
}

// Each species is dropped from the tree once it is read, so memory stays small.
absl::StatusOr<std::vector<Usage>> ReadJson(std::string_view text) {
  constexpr int kSpeciesDepth = 2, kDeepest = 8;
  std::vector<Usage> report;
  std::string section, species;
  bool has_shares = false;
  struct OverLimit {};
  const auto keep = [&](int depth, Json::parse_event_t event, Json& value) {
    if (depth > kDeepest || report.size() > kMostSpecies) throw OverLimit();
    if (event == Json::parse_event_t::key && depth <= kSpeciesDepth)
      (depth == kSpeciesDepth ? species : section) = value.get<std::string>();
    if (event != Json::parse_event_t::object_end || depth != kSpeciesDepth)
      return true;
    if (section == "data")
      report.push_back(FromJson(species, value, has_shares));
    return false;
  };
  try {
    const Json rest = Json::parse(text, keep);
  } catch (const Json::parse_error& error) {
    return ErrorAt(absl::StrCat("byte ", error.byte),
                   "the JSON is broken or cut off");
  } catch (const Json::out_of_range&) {
    return ErrorAt(Quote(species), "a number is out of range");
  } catch (const OverLimit&) {
    return absl::ResourceExhaustedError(
        "the report nests too deeply, or has too many species");
  }
  if (!has_shares) EstimateShares(report);
  std::ranges::stable_sort(report, std::greater(), &Usage::share);
  return report;
}

bool IsJson(std::string_view text) {
  return absl::StripLeadingAsciiWhitespace(text).starts_with('{');
}

bool IsNothing(const Share& share) {
  return share.name.empty() || ToId(share.name) == "nothing";
}

}  // namespace

bool IsUsageReport(std::string_view text) {
  return absl::StrContains(text, IsJson(text) ? "\"Spreads\"" : "Raw count:");
}

absl::StatusOr<std::vector<Usage>> ReadUsageReport(std::string_view text) {
  POKEROUND_ASSIGN_OR_RETURN(
      std::vector<Usage> report,
      IsJson(text) ? ReadJson(text) : ReadText(TidySpaces(text)));
  if (report.empty())
    return absl::InvalidArgumentError("the usage report has no Pokémon");
  return report;
}

absl::StatusOr<PokemonSet> LikeliestSet(const Dex& dex, const Usage& usage,
                                        int level) {
  const std::string place = AsName(usage.species);
  if (usage.spreads.empty() || usage.moves.empty())
    return ErrorAt(place, "its spreads or moves are missing");
  const auto commonest = [&](const Shares& shares) {
    return Written{shares.empty() || IsNothing(shares[0]) ? "" : shares[0].name,
                   place};
  };
  SetDraft set = {.species = {usage.species, place},
                  .item = commonest(usage.items),
                  .ability = commonest(usage.abilities),
                  .tera_type = commonest(usage.tera_types),
                  .moves_imply_training = true};
  const std::vector<std::string> parts =
      absl::StrSplit(usage.spreads[0].name, absl::ByAnyChar(":/"));
  if (parts.size() != 1 + std::size(kSixStats))
    return ErrorAt(place, "expected a nature and six EVs, not ",
                   Quote(usage.spreads[0].name));
  set.nature = {parts[0], place};
  for (size_t i = 1; i < parts.size(); ++i)
    set.evs.values[i - 1] = {parts[i], place};
  for (const Share& move : usage.moves) {
    if (!IsNothing(move) && set.moves.size() < kMaxMoves)
      set.moves.push_back({move.name, place});
  }
  POKEROUND_ASSIGN_OR_RETURN(
      const NamedTeam team,
      Resolve(dex, {.sets = {set}}, {.default_level = level}));
  return team.team.members[0];
}

}  // namespace pokeround::internal
