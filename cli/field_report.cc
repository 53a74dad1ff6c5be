#include "cli/field_report.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "proto/question.pb.h"
#include "sim/calc/summary.h"
#include "util/printable.h"
#include "util/text.h"

namespace pokeround::cli {
namespace {

using Row = v1::VersusResult::Row;
// Ours, and then theirs.
using Pair = std::array<std::vector<const Row*>, 2>;

// Blue and orange, which colour-blind eyes tell apart too.
constexpr std::string_view kBold = "1", kDim = "2", kGood = "38;5;33",
                           kBad = "38;5;208", kVeryGood = "1;38;5;33",
                           kVeryBad = "1;38;5;208";

std::string Painted(std::string_view text, std::string_view style,
                    bool colour) {
  return colour && !style.empty()
             ? absl::StrCat("\x1b[", style, "m", text, "\x1b[0m")
             : std::string(text);
}

int Width(std::string_view text) {
  return static_cast<int>(
      std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

std::string Padded(std::string text, int width) {
  return text.append(std::max(0, width - Width(text)), ' ');
}

void EndLine(std::string& text) {
  text.erase(text.find_last_not_of(' ') + 1);
  text += '\n';
}

std::string Label(const v1::Entrant& entrant) {
  if (entrant.usage() > 0)
    return absl::StrFormat("%s (%.0f%%)", entrant.name(),
                           100 * entrant.usage());
  return entrant.teams_size() > 1
             ? absl::StrCat(entrant.name(), " (", entrant.teams_size(),
                            " teams)")
             : entrant.name();
}

// By member, then by opponent.
std::vector<Pair> PairsOf(const v1::VersusResult& result) {
  std::vector<Pair> pairs(static_cast<size_t>(result.team_size()) *
                          result.opponents_size());
  for (const Row& row : result.rows())
    pairs[row.member() * result.opponents_size() + row.opponent()][!row.ours()]
        .push_back(&row);
  return pairs;
}

std::string Cell(const Row& row, bool colour) {
  constexpr int kMoveWidth = 20, kWidth = 48;
  const int uses = row.uses_to_knock_out();
  std::string text = Padded(row.move(), kMoveWidth);
  if (!row.problem().empty()) {
    absl::StrAppend(&text, " ", row.problem());
  } else if (row.max_damage() == 0) {
    text += "    no damage";
  } else {
    absl::StrAppendFormat(
        &text, " %5.1f-%-6s  %s %s", row.min_percent(),
        absl::StrFormat("%.1f%%", row.max_percent()),
        uses == 0   ? ""
        : uses == 1 ? "OHKO"
                    : absl::StrCat(uses, "HKO"),
        uses == 0 || row.chance() == 1 ? "" : calc::PercentText(row.chance()));
  }
  const std::string_view style = uses == 1 ? (row.ours() ? kVeryGood : kVeryBad)
                                 : uses == 2 ? (row.ours() ? kGood : kBad)
                                 : uses == 3 ? ""
                                             : kDim;
  return Painted(Padded(text, row.ours() ? kWidth : 0), style, colour);
}

// The fewest uses, and whether they are certain.
struct Best {
  static constexpr int kNever = 10;
  std::string text() const {
    return uses == kNever ? "-" : absl::StrCat(uses, unsure ? "?" : "");
  }
  friend auto operator<=>(const Best&, const Best&) = default;

  int uses = kNever;
  bool unsure = false;
};

Best BestOf(const std::vector<const Row*>& rows) {
  Best best;
  for (const Row* row : rows) {
    if (row->uses_to_knock_out() != 0)
      best = std::min(best, {row->uses_to_knock_out(), row->chance() < 1});
  }
  return best;
}

}  // namespace

std::string VersusTable(const v1::VersusResult& result, bool colour) {
  constexpr int kColumn = 48;
  std::string text;
  const std::vector<Pair> pairs = PairsOf(result);
  for (size_t i = 0; i < pairs.size(); ++i) {
    const auto& [ours, theirs] = pairs[i];
    const int opponents = result.opponents_size(), place = static_cast<int>(i);
    absl::StrAppend(
        &text,
        Painted(absl::StrCat(
                    Padded(result.team(place / opponents).name(), kColumn - 3),
                    " vs  ", Label(result.opponents(place % opponents))),
                kBold, colour),
        "\n");
    for (size_t line = 0; line < std::max(ours.size(), theirs.size()); ++line) {
      absl::StrAppend(
          &text, "  ",
          line < ours.size() ? Cell(*ours[line], colour) : Padded("", kColumn),
          "  ", line < theirs.size() ? Cell(*theirs[line], colour) : "");
      EndLine(text);
    }
    text += "\n";
  }
  return text;
}

std::string VersusOverview(const v1::VersusResult& result, bool colour) {
  int width = 0;
  for (const v1::Entrant& opponent : result.opponents())
    width = std::max(width, Width(Label(opponent)));
  const auto column = [&](int member) {
    return std::max(8, Width(result.team(member).set().species())) + 2;
  };
  std::string text =
      "Uses of the best attack to knock out: ours : theirs. \"?\" marks a "
      "chance below 100%.\n\n";
  text += Padded("", width + 2);
  for (int member = 0; member < result.team_size(); ++member)
    text += Painted(Padded(result.team(member).set().species(), column(member)),
                    kBold, colour);
  EndLine(text);
  const std::vector<Pair> pairs = PairsOf(result);
  for (int opponent = 0; opponent < result.opponents_size(); ++opponent) {
    text += Padded(Label(result.opponents(opponent)), width + 2);
    for (int member = 0; member < result.team_size(); ++member) {
      const Pair& pair = pairs[member * result.opponents_size() + opponent];
      const Best ours = BestOf(pair[0]), theirs = BestOf(pair[1]);
      const std::string_view style =
          ours.uses < theirs.uses   ? (ours.uses == 1 ? kVeryGood : kGood)
          : ours.uses > theirs.uses ? (theirs.uses == 1 ? kVeryBad : kBad)
                                    : "";
      text += Painted(
          Padded(absl::StrFormat("%-2s : %s", ours.text(), theirs.text()),
                 column(member)),
          style, colour);
    }
    EndLine(text);
  }
  return text;
}

std::string VersusCsv(const v1::VersusResult& result) {
  std::string csv =
      "team,opponent,opponent_teams,opponent_usage,attacker,move,min_damage,"
      "max_damage,min_percent,max_percent,"
      "uses_to_knock_out,chance,verdict,summary\n";
  for (const Row& row : result.rows()) {
    const v1::Entrant& opponent = result.opponents(row.opponent());
    absl::StrAppend(&csv, CsvCell(result.team(row.member()).name()), ",",
                    CsvCell(opponent.name()), ",", opponent.teams_size(), ",",
                    opponent.usage(), ",", row.ours() ? "team" : "opponent",
                    ",", CsvCell(row.move()), ",");
    if (!row.problem().empty()) {
      absl::StrAppend(&csv, ",,,,,,", CsvCell(row.problem()), ",\n");
      continue;
    }
    absl::StrAppendFormat(&csv, "%d,%d,%.1f,%.1f,%d,%.10g,%s,%s\n",
                          row.min_damage(), row.max_damage(), row.min_percent(),
                          row.max_percent(), row.uses_to_knock_out(),
                          row.chance(), CsvCell(row.verdict()),
                          CsvCell(row.summary()));
  }
  return csv;
}

std::string TiersTable(const v1::TiersResult& result, bool colour) {
  const auto name = [](const v1::TiersResult::Tier& tier) {
    return absl::StrCat(
        tier.ours() ? "* " : "  ", Label(tier.entrant()),
        tier.causes().empty() ? "" : " [" + tier.causes() + "]");
  };
  int width = 0;
  for (const v1::TiersResult::Tier& tier : result.tiers())
    width = std::max(width, Width(name(tier)));
  std::string text = "Place  Speed  " + Padded("* is the team's", width);
  const auto right = [&](int column, const std::string& cell) {
    return Padded("", std::max(4, Width(AsName(result.columns(column)))) + 2 -
                          Width(cell)) +
           cell;
  };
  for (int i = 0; i < result.columns_size(); ++i)
    text += right(i, AsName(result.columns(i)));
  EndLine(text);
  for (const v1::TiersResult::Tier& tier : result.tiers()) {
    std::string line = absl::StrFormat("%5d  %5d  %s", tier.place(),
                                       tier.speed(), Padded(name(tier), width));
    for (int i = 0; i < tier.speeds_size(); ++i)
      line +=
          right(i, tier.speeds(i) == 0 ? "-" : absl::StrCat(tier.speeds(i)));
    text += Painted(line, tier.ours() ? kVeryGood : "", colour);
    EndLine(text);
  }
  return text;
}

std::string TiersCsv(const v1::TiersResult& result) {
  std::string csv = "team,pokemon,place,speed,causes";
  for (const std::string& column : result.columns())
    absl::StrAppend(&csv, ",", CsvCell(column));
  for (const v1::TiersResult::Tier& tier : result.tiers()) {
    absl::StrAppend(&csv, "\n", tier.ours() ? "ours," : "theirs,",
                    CsvCell(tier.entrant().name()), ",", tier.place(), ",",
                    tier.speed(), ",", CsvCell(tier.causes()));
    for (const int speed : tier.speeds())
      absl::StrAppend(&csv, ",", speed == 0 ? "" : absl::StrCat(speed));
  }
  return csv + "\n";
}

}  // namespace pokeround::cli
