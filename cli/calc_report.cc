#include "cli/calc_report.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "proto/damage.pb.h"
#include "sim/calc/summary.h"
#include "sim/calc/words.h"

namespace pokeround::cli {
namespace {

using Steps = google::protobuf::RepeatedPtrField<v1::Working>;

// "35/256 (13.67%)" where it is a number of 16ths, 256ths and so on.
std::string ChanceText(double chance) {
  if (chance <= 0 || chance >= 1) return calc::PercentText(chance);
  const std::string percent = chance > 0.9999
                                  ? calc::PercentText(chance)
                                  : absl::StrFormat("%.4g%%", 100 * chance);
  for (int den = 16; den <= 65536; den *= 16) {
    if (chance * den == std::floor(chance * den))
      return absl::StrFormat("%.0f/%d (%s)", chance * den, den, percent);
  }
  return percent;
}

std::string Table(const Steps& steps) {
  std::string text;
  for (const v1::Working& step : steps)
    absl::StrAppendFormat(&text, "    %-18s %s\n", step.step(), step.text());
  return text;
}

std::string Notes(
    const google::protobuf::RepeatedPtrField<std::string>& notes) {
  std::string text;
  for (const std::string& note : notes)
    absl::StrAppend(&text, "  ", note, "\n");
  return text;
}

std::string HitLines(const v1::DamageResult::MoveDamage& attack) {
  if (!attack.stopped_by().empty())
    return absl::StrCat("  Stopped by ", attack.stopped_by(), "\n");
  std::string text;
  const int hits = attack.hits_size();
  for (int first = 0, end = 1; first < hits; first = end++) {
    const v1::DamageResult::Hit& hit = attack.hits(first);
    while (end < hits &&
           std::ranges::equal(attack.hits(end).rolls(), hit.rolls())) {
      ++end;
    }
    const std::string label = hits == 1 ? "Rolls"
                              : end == first + 1
                                  ? absl::StrCat("Hit ", end)
                                  : absl::StrCat("Hits ", first + 1, "-", end);
    absl::StrAppend(&text, "  ", label, ": ", absl::StrJoin(hit.rolls(), ", "),
                    "\n", Table(hit.steps()));
  }
  return text;
}

std::string SpreadText(const v1::StatSpread& spread) {
  const PerStat<int> values = {{spread.hp(), spread.atk(), spread.def(),
                                spread.spa(), spread.spd(), spread.spe()}};
  std::vector<std::string> parts;
  for (int i = 0; i < std::ssize(values.values); ++i) {
    if (values.values[i] == 0) continue;
    parts.push_back(
        absl::StrCat(values.values[i], " ", calc::kShortStats.values[i]));
  }
  return parts.empty() ? "none" : absl::StrJoin(parts, " / ");
}

std::string TrainingText(const v1::SpreadResult& result,
                         std::span<const std::string> labels) {
  std::string text = absl::StrCat("EVs: ", SpreadText(result.evs()), " (",
                                  result.total(), " in all)\n");
  if (result.nature() != "Serious")
    absl::StrAppend(&text, result.nature(), " Nature\n");
  if (result.ivs().spe() != 31)
    absl::StrAppend(&text, "IVs: ", result.ivs().spe(), " Spe\n");
  absl::StrAppend(&text, "Stats: ", SpreadText(result.stats()), "\n");
  for (int i = 0; i < result.chances_size(); ++i) {
    absl::StrAppend(&text, "  ", labels[i], ": ", ChanceText(result.chances(i)),
                    "\n    ", result.details(i), "\n");
  }
  return text;
}

}  // namespace

std::string DamageReport(const v1::DamageResult& result) {
  std::string text;
  const bool one_line = result.repeated() && !result.attacks().empty();
  for (const v1::DamageResult::MoveDamage& attack : result.attacks()) {
    absl::StrAppend(&text, attack.summary(),
                    one_line ? " -- " + result.verdict() : "", "\n",
                    HitLines(attack));
  }
  if (!one_line) absl::StrAppend(&text, "Together: ", result.verdict(), "\n");
  const int turns = result.knock_out_size();
  for (int turn = 1; turn <= turns; ++turn) {
    const double chance = result.knock_out(turn - 1);
    if (chance == 0 && turn < turns) continue;
    absl::StrAppend(&text, "  Knocked out by turn ", turn, ": ",
                    ChanceText(chance), "\n");
  }
  if (!result.cut_short().empty())
    absl::StrAppend(&text, "  ", result.cut_short(), "\n");
  return text + Notes(result.notes());
}

std::string BriefDamageReport(const v1::DamageResult& result) {
  return absl::StrCat(
      result.attacks().empty() ? "" : result.attacks(0).summary() + " -- ",
      result.verdict(), "\n", Notes(result.notes()));
}

std::string Histogram(const v1::DamageResult& result) {
  constexpr int kRows = 8, kWidth = 32;
  int least = result.max_hp(), most = 0;
  for (const auto& entry : result.hp_left()) {
    if (entry.hp() != 0) least = std::min(least, entry.hp());
    most = std::max(most, entry.hp());
  }
  if (result.hp_left_size() < 2) return "";
  const int step = (most - least) / kRows + 1;
  std::map<int, double> rows;  // By their least HP.
  double tallest = 0;
  for (const auto& entry : result.hp_left()) {
    const int hp = entry.hp();
    double& row = rows[hp == 0 ? 0 : hp - (hp - least) % step];
    tallest = std::max(tallest, row += entry.chance());
  }
  std::string text = absl::StrCat("HP left of ", result.max_hp(), ":\n");
  for (const auto& [hp, chance] : rows) {
    const int top = hp == 0 ? 0 : std::min(most, hp + step - 1);
    absl::StrAppendFormat(
        &text, "  %9s %6s ",
        top == hp ? absl::StrCat(hp) : absl::StrCat(hp, "-", top),
        calc::PercentText(chance));
    for (int i = 0; i < std::ceil(kWidth * chance / tallest); ++i) text += "█";
    text += "\n";
  }
  return text;
}

std::string SpeedReport(const v1::SpeedResult& result, bool explain) {
  std::string text;
  for (const v1::SpeedResult::Mover& mover : result.order()) {
    std::vector<std::string> notes;
    for (const v1::Working& step : mover.steps()) {
      if (step.step() == "Speed") continue;
      if (step.step() == "Trick Room" || step.step() == "13-bit wrap") break;
      notes.push_back(notes.empty() ? "raw " + step.text() : step.step());
    }
    absl::StrAppend(&text, mover.place(), ". ", mover.species(), " (",
                    mover.seat(), "): Speed ", mover.speed());
    if (notes.size() > 1)
      absl::StrAppend(&text, " (", absl::StrJoin(notes, ", "), ")");
    if (mover.key() != mover.speed())
      absl::StrAppend(&text, ", counted as ", mover.key());
    if (mover.priority() != 0) {
      absl::StrAppendFormat(&text, ", %s at priority %+d", mover.move(),
                            mover.priority());
    }
    if (mover.bracket() != 0) {
      absl::StrAppend(&text, mover.bracket() > 0 ? ", first" : ", last",
                      " within its priority");
    }
    if (std::ranges::count(result.order(), mover.place(),
                           &v1::SpeedResult::Mover::place) > 1) {
      text += ", tied";
    }
    absl::StrAppend(&text, "\n", explain ? Table(mover.steps()) : "");
  }
  return text + Notes(result.notes());
}

std::string SpreadReport(const v1::SpreadResult& result,
                         std::span<const std::string> labels) {
  std::string text;
  for (const int demand : result.impossible_alone())
    absl::StrAppend(&text, "Out of reach: ", labels[demand - 1], "\n");
  if (result.possible()) {
    text = TrainingText(result, labels);
  } else if (text.empty() && !result.gave_up()) {
    text = "Each demand can be met, but not all at once.\n";
  }
  if (result.has_nearest())
    absl::StrAppend(&text, "The nearest:\n",
                    TrainingText(result.nearest(), labels),
                    Notes(result.nearest().notes()));
  if (result.gave_up()) {
    text += result.possible()
                ? "The time ran out, so there may be a cheaper spread.\n"
                : "The time ran out before the search was done.\n";
  }
  return text + Notes(result.notes());
}

bool OnTerminal() { return isatty(STDOUT_FILENO) != 0; }

}  // namespace pokeround::cli
