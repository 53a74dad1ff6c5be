#include "sim/follow/report.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/writer.h"
#include "nlohmann/json.hpp"
#include "sim/follow/journal.h"
#include "sim/play/board.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::follow {
namespace {

using pokeround::internal::Board;
using Json = nlohmann::ordered_json;
using Words = std::vector<std::string>;

Board BoardOf(const Follower& follower) {
  const auto [tracker, decides] = follower.journal().Paused();
  Board board = {follower.format().name, tracker.state(), decides};
  for (int n = 0; n < 2; ++n) {
    const Side& side = tracker.state().sides[n];
    Board::Party& party = board.parties[n] = {.player = follower.player_name(n),
                                              .size = tracker.team_size(n)};
    for (int i = 0; i < kMaxTeamSize; ++i) {
      const internal::Record& known = tracker.record(side.at(i).id);
      if (!known.exists()) continue;
      const bool given = known.certainty == internal::Certainty::kGiven;
      Board::Entry& entry =
          party.entries.emplace_back(pokeround::internal::EntryAt(side, i));
      if (i < side.slots && tracker.stint(kMaxSlots * n + i).name == 0)
        entry.slot = -1;
      entry.nickname = AsName(follower.journal().names()(n, known.name));
      entry.lost_item = known.shown.item;
      entry.exact = known.exact || (given && !known.entered);
      entry.item_known = given || known.item_told;
      entry.seen = known.entered;
      entry.veiled = known.veiled && !given;
      if (entry.exact) continue;
      entry.mon.hp = known.hp_percent;
      entry.mon.max_hp = 100;
    }
  }
  return board;
}

std::string SetText(const PokemonSet& set, bool with_moves) {
  Words parts = {
      std::string(set.item == Item::kNone ? "no item" : NameOf(set.item)),
      std::string(NameOf(set.ability))};
  parts.push_back(absl::StrCat(NameOf(set.training.nature), " ",
                               absl::StrJoin(set.training.evs.values, "/")));
  Words moves;
  for (const Move move : set.moves) {
    if (move != Move::kNone) moves.emplace_back(NameOf(move));
  }
  return absl::StrCat(absl::StrJoin(parts, ", "), with_moves ? "; " : "",
                      with_moves ? absl::StrJoin(moves, ", ") : "");
}

// Such as "Leftovers 60%, Life Orb 25%".
template <typename Part>
std::string Shares(const std::vector<Candidate>& candidates, Part part) {
  constexpr size_t kMostShown = 4;
  std::vector<std::pair<std::string_view, double>> shares;
  for (const Candidate& one : candidates) {
    const std::string_view name = NameOf(one.set.*part);
    auto share =
        std::ranges::find(shares, name, &decltype(shares)::value_type::first);
    if (share == shares.end()) share = shares.insert(share, {name, 0});
    share->second += one.probability;
  }
  std::erase_if(shares, [](const auto& share) { return share.second < 0.005; });
  std::ranges::stable_sort(shares, std::greater(),
                           &decltype(shares)::value_type::second);
  const bool more = shares.size() > kMostShown;
  if (more) shares.resize(kMostShown);
  return absl::StrJoin(shares, ", ",
                       [](std::string* out, const auto& share) {
                         absl::StrAppendFormat(
                             out, "%s %.0f%%",
                             share.first.empty() ? "none" : share.first,
                             100 * share.second);
                       }) +
         (more ? ", ..." : "");
}

std::string BeliefText(Belief belief, const StatRanges& ranges, size_t top) {
  auto& candidates = belief.candidates;
  // Of those that are ruled out, the latest are the nearest to the truth.
  std::ranges::stable_sort(candidates, std::greater(),
                           [](const Candidate& one) {
                             return std::pair(one.probability, one.turn);
                           });
  const auto priors = std::ranges::count(candidates, false, &Candidate::broad);
  const auto left = std::ranges::count_if(candidates, [](const Candidate& one) {
    return !one.broad && one.reason.empty();
  });
  std::string text = absl::StrCat(
      "  ", NameOf(belief.species),
      candidates.empty() ? ""
      : priors == 0      ? ": no prior"
                    : absl::StrCat(": ", left, " of ", priors, " sets left"),
      left == 0 && !candidates.empty() ? ", so broad guesses\n" : "\n");
  for (const StatRange& range : ranges.stats)
    absl::StrAppend(&text, "    ", RangeText(range), "\n");
  if (left != 1 && priors != 0) {
    absl::StrAppend(&text, "    Item: ", Shares(candidates, &PokemonSet::item),
                    "\n    Ability: ", Shares(candidates, &PokemonSet::ability),
                    "\n");
  }
  size_t likely = 0, excluded = 0;
  for (const Candidate& one : candidates) {
    if (one.reason.empty() && !one.broad && likely++ < top) {
      absl::StrAppendFormat(&text, "    %5.1f%%  %s\n", 100 * one.probability,
                            SetText(one.set, true));
    } else if (!one.reason.empty() && excluded++ < top) {
      absl::StrAppendFormat(&text, "       out  %s (turn %d: %s)\n",
                            SetText(one.set, false), one.turn, one.reason);
    }
  }
  return text;
}

Json RangeJson(const StatRange& range) {
  Json ways = Json::array();
  for (const auto& [item, least, most, training] : range.ways)
    ways.push_back({{"item", NameOf(item)},
                    {"least", least},
                    {"most", most},
                    {"training", training}});
  return {{"stat", IdOf(range.stat)},
          {"ways", std::move(ways)},
          {"text", RangeText(range)}};
}

Json SideJson(const Follower& follower, const SideReport& report) {
  const Dex& dex = DexOf(follower.format().rules);
  Json all = Json::array();
  for (size_t i = 0; i < report.beliefs.size(); ++i) {
    Json candidates = Json::array(), ranges = Json::array();
    for (const Candidate& one : report.beliefs[i].candidates) {
      candidates.push_back({{"set", ExportSet(dex, one.set)},
                            {"probability", one.probability},
                            {"broad", one.broad},
                            {"turn", one.turn},
                            {"reason", one.reason}});
    }
    for (const StatRange& range : report.ranges[i].stats)
      ranges.push_back(RangeJson(range));
    all.push_back({{"species", NameOf(report.beliefs[i].species)},
                   {"ranges", std::move(ranges)},
                   {"candidates", std::move(candidates)}});
  }
  return all;
}

}  // namespace

absl::StatusOr<Reports> ReportsOn(const Follower& follower, Beliefs* beliefs) {
  if (!follower.started())
    return absl::FailedPreconditionError("the battle has not begun");
  Reports reports;
  for (int side = 0; side < 2; ++side) {
    auto& [about, ranges] = reports[side];
    ranges = RangesOf(follower, side);
    if (beliefs != nullptr) {
      POKEROUND_ASSIGN_OR_RETURN(about, beliefs->About(follower, side));
    } else {
      for (const StatRanges& each : ranges) about.push_back({each.species});
    }
  }
  return reports;
}

std::string BoardText(const Follower& follower, const Reports& reports,
                      size_t top) {
  std::string text = BoardText(BoardOf(follower));
  for (int n = 0; n < 2; ++n) {
    const auto& [beliefs, ranges] = reports[n];
    std::string sets;
    for (size_t i = 0; i < beliefs.size(); ++i) {
      if (!beliefs[i].candidates.empty() || !ranges[i].stats.empty())
        sets += BeliefText(beliefs[i], ranges[i], top);
    }
    if (!sets.empty())
      absl::StrAppend(&text, "\nThe sets of p", n + 1, "\n", sets);
  }
  return text;
}

std::string BoardJson(const Follower& follower, const Reports& reports) {
  Json board = BoardJson(BoardOf(follower));
  for (int n = 0; n < 2; ++n)
    board["sides"][n]["beliefs"] = SideJson(follower, reports[n]);
  return pokeround::internal::JsonText(board);
}

}  // namespace pokeround::follow
