#include "sim/calc/explain.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "mechanics/damage/speed.h"
#include "mechanics/rules/effect_names.h"
#include "mechanics/rules/modifier.h"
#include "sim/calc/words.h"

namespace pokeround::calc {
namespace {

constexpr std::string_view kDown = "down", kHalfDown = "half down",
                           kHalfUp = "half up";

std::string_view LabelOf(Step step) {
  constexpr std::pair<Step, std::string_view> kLabels[] = {
      {Step::kSpeed, "Speed"},
      {Step::kParalysis, "Paralysis"},
      {Step::kStartingPower, "Starting power"},
      {Step::kPower, "Power"},
      {Step::kTeraFloor, "Tera power floor"},
      {Step::kAttack, "Attack"},
      {Step::kDefense, "Defence"},
      {Step::kBaseDamage, "Base damage"},
      {Step::kScreens, "Screens"},
      {Step::kSpread, "Spread"},
      {Step::kParentalBond, "Parental Bond"},
      {Step::kWeather, "Weather"},
      {Step::kCritical, "Critical hit"},
      {Step::kRoll, "Roll"},
      {Step::kSameType, "Same-type bonus"},
      {Step::kType, "Type"},
      {Step::kBurn, "Burn"},
      {Step::kFinal, "Final chain"},
      {Step::kProtection, "Through protection"},
      {Step::kMinimum, "At least 1"},
      {Step::kWrap, "16-bit wrap"},
      {Step::kCap, "Limit"},
      {Step::kPlusTwo, "Plus 2"}};
  for (const auto& [known, label] : kLabels) {
    if (known == step) return label;
  }
  return "";
}

// Up to four decimals, and an ellipsis if there are more.
std::string Decimal(int64_t num, int64_t den) {
  if (num % den == 0) return absl::StrCat(num / den);
  const int64_t rest = num % den * 10000;
  std::string text = absl::StrFormat("%d.%04d", num / den, rest / den);
  if (rest % den != 0) return text + "…";
  text.erase(text.find_last_not_of('0') + 1);
  return text;
}

// The row of a line, but for its values and its text.
Working Heading(const TraceLine& line) {
  Working row = {.step = std::string(LabelOf(line.step))};
  if (row.step.empty() || line.per != 0) row.source = line.source;
  if (!row.source.none()) row.step = NameOf(row.source);
  const auto factor = [&](int modifier, int per, std::string_view rounding) {
    row.modifier = modifier;
    row.per = per;
    row.rounding = rounding;
    return row;
  };
  if (line.per != 0) return factor(line.modifier, line.per, kDown);
  switch (line.step) {
    case Step::kLink:
      return factor(line.modifier, kOne, kHalfUp);
    case Step::kRoll:
      return factor(line.modifier, 100, kDown);
    case Step::kType:
      return factor(1 << std::max(0, line.modifier),
                    1 << std::max(0, -line.modifier), kDown);
    case Step::kCritical:  // No modifier, but a fraction of its own.
      return line.modifier == kDouble ? factor(2, 1, kDown)
                                      : factor(3, 2, kHalfDown);
    case Step::kParalysis:
      return factor(line.modifier, kOne, kDown);
    case Step::kCap:
    case Step::kPlusTwo:
      return row;
    default:
      return line.modifier == kOne ? row
                                   : factor(line.modifier, kOne, kHalfDown);
  }
}

std::string FactorText(const Working& row) {
  return row.per == 1 ? absl::StrCat("× ", row.modifier)
                      : absl::StrCat("× ", row.modifier, "/", row.per);
}

// "118 × 3072/4096 = 88.5 → 88 (half down)"
std::string Arithmetic(const Working& row, int64_t before, int64_t after) {
  if (row.per == 0) {
    return before == after ? absl::StrCat(after)
                           : absl::StrCat(before, " → ", after);
  }
  const int64_t product = before * row.modifier;
  std::string text = absl::StrCat(before, " ", FactorText(row), " = ",
                                  Decimal(product, row.per));
  if (product == after * row.per) return text;
  const bool rounded = std::abs(product - after * row.per) < row.per;
  return absl::StrCat(text, " → ", after, " (",
                      rounded ? row.rounding : "out of range", ")");
}

class Explainer {
 public:
  explicit Explainer(bool game_boy) : game_boy_(game_boy) {}

  // The next line begins with the raw value of this stat.
  void Expect(Stat stat) { next_stat_ = stat; }

  void Add(const TraceLine& line) {
    if (next_stat_ != Stat::kHp) {
      Plain(absl::StrCat("Raw ", NameOf(std::exchange(next_stat_, Stat::kHp))),
            line.before, absl::StrCat(line.before));
    }
    switch (line.step) {
      case Step::kLink:
        links_.push_back(line);
        return;
      case Step::kStage:
        return AddStage(line);
      case Step::kStartingPower:
        return Plain("Starting power", line.after, absl::StrCat(line.after));
      case Step::kShrink:
        return AddShrink(line);
      case Step::kBaseDamage:
        return AddBaseDamage(line);
      case Step::kPower:
      case Step::kTeraFloor:
        power_ = line.after;
        break;
      case Step::kAttack:
        attack_ = line.after;
        break;
      case Step::kDefense:
        defense_ = line.after;
        break;
      default:
        break;
    }
    if (line.step != Step::kPreScale) FlushLinks();
    AddRow(line);
  }

  // Each roll has the same steps, but that only some may end in a minimum or a
  // wrap.
  void AddRolls(std::span<const std::vector<TraceLine>> rolls) {
    std::vector<int64_t> values(rolls.size());
    std::vector<size_t> done(rolls.size());
    const auto next = [&](size_t roll) {
      return done[roll] < rolls[roll].size() ? &rolls[roll][done[roll]]
                                             : nullptr;
    };
    for (size_t first = 0; first < rolls.size();) {
      const TraceLine* line = next(first);
      if (line == nullptr) {
        ++first;
        continue;
      }
      for (size_t roll = 0; roll < rolls.size(); ++roll) {
        if (next(roll) == nullptr || next(roll)->step != line->step) continue;
        values[roll] = next(roll)->after;
        ++done[roll];
      }
      if (line->step == Step::kFinal) FlushLinks();
      AddRollRow(*line, values);
    }
  }

  // Each weight that the starting power comes from, in kilograms.
  void AddWeights(std::span<const TraceLine> lines) {
    int64_t weight = 0;
    for (const TraceLine& line : lines) {
      if (line.step == Step::kWeight) {
        Plain(absl::StrCat("Weight of ", kSeatNames[line.modifier & 3]),
              weight = line.after,
              absl::StrCat(line.before == line.after
                               ? ""
                               : Decimal(line.before, 10) + " → ",
                           Decimal(line.after, 10), " kg"));
      } else if (line.step == Step::kPreScale && weight != 0) {
        const int common = std::gcd(line.modifier, kOne);
        Working row = {.step = std::string(NameOf(line.source)),
                       .source = line.source,
                       .modifier = line.modifier / common,
                       .per = kOne / common,
                       .rounding = kDown,
                       .values = {line.after}};
        row.text =
            absl::StrCat(Decimal(line.before, 10), " ", FactorText(row), " → ",
                         Decimal(std::max<int64_t>(1, line.after), 10), " kg");
        rows_.push_back(std::move(row));
      }
    }
  }

  std::vector<Working> Finish() && { return std::move(rows_); }

 private:
  void Plain(std::string step, int64_t value, std::string text) {
    rows_.push_back(
        {.step = std::move(step), .values = {value}, .text = std::move(text)});
  }

  void AddRow(const TraceLine& line, Working row) {
    row.values = {line.after};
    row.text = Arithmetic(row, line.before, line.after);
    if (line.step == Step::kLink) row.text = "chain " + row.text;
    rows_.push_back(std::move(row));
  }
  void AddRow(const TraceLine& line) { AddRow(line, Heading(line)); }

  void FlushLinks() {
    for (const TraceLine& link : std::exchange(links_, {})) AddRow(link);
  }

  void AddStage(const TraceLine& line) {
    const int stage = line.modifier;
    if (stage == 0) return;
    const bool hundredths = game_boy_ && stage < 0;
    AddRow(line, {.step = absl::StrFormat("Stage %+d", stage),
                  .modifier =
                      hundredths ? AtStage(100, stage) : 2 + std::max(0, stage),
                  .per = hundredths ? 100 : 2 - std::min(0, stage),
                  .rounding = kDown});
  }

  void AddShrink(const TraceLine& line) {
    const auto stat = static_cast<Stat>(line.modifier);
    const bool attacks = stat == Stat::kAtk || stat == Stat::kSpa;
    (attacks ? attack_ : defense_) = line.after;
    AddRow(line, {.step = attacks ? "Attack in a byte" : "Defence in a byte",
                  .modifier = 1,
                  .per = 4,
                  .rounding = kDown});
  }

  void AddBaseDamage(const TraceLine& line) {
    const int level_term = 2 * line.modifier / 5 + 2;
    const int64_t quotient =
        level_term * power_ * attack_ / std::max<int64_t>(1, defense_);
    std::string text = absl::StrFormat(
        "%d (level %d) × %d × %d / %d → %d; / 50 → %d", level_term,
        line.modifier, power_, attack_, defense_, quotient, quotient / 50);
    if (line.per == 0) absl::StrAppend(&text, "; + 2 = ", quotient / 50 + 2);
    if (line.per == 0 && line.after != quotient / 50 + 2)
      absl::StrAppend(&text, " → ", line.after, " (out of range)");
    Plain("Base damage", line.after, std::move(text));
  }

  void AddRollRow(const TraceLine& line, const std::vector<int64_t>& values) {
    Working row = Heading(line);
    const bool idle = row.per == 0 && values == last_values_;
    last_values_ = row.values = values;
    if (idle) return;
    if (line.step == Step::kRoll) {
      row.text = absl::StrFormat("× %d/%d to %d/%d (down): ", row.modifier,
                                 row.per, row.per, row.per);
    } else if (row.per != 0) {
      row.text = absl::StrCat(FactorText(row), " (", row.rounding, "): ");
    }
    absl::StrAppend(&row.text, absl::StrJoin(values, ", "));
    rows_.push_back(std::move(row));
  }

  const bool game_boy_;
  Stat next_stat_ = Stat::kHp;
  int64_t power_ = 0, attack_ = 0, defense_ = 0;
  std::vector<TraceLine> links_;  // They wait for the step that applies them.
  std::vector<int64_t> last_values_;
  std::vector<Working> rows_;
};

}  // namespace

std::vector<Working> ExplainHit(int generation, const ActiveMove& move,
                                const HitDamage& hit) {
  if (hit.before_roll.empty()) {
    return {{.step = "Fixed damage",
             .source = move.id,
             .values = {hit.rolls.front()},
             .text = absl::StrCat(hit.rolls.front())}};
  }
  Explainer explainer(generation <= 2);
  explainer.AddWeights(hit.before_power);
  Step begun = Step::kPower;  // The number that the lines lead up to.
  Step last = Step::kStartingPower;
  for (const TraceLine& line : hit.before_roll) {
    if (begun == Step::kPower && line.step != Step::kTeraFloor &&
        (last == Step::kPower || last == Step::kTeraFloor)) {
      begun = Step::kAttack;
      explainer.Expect(AttackStatOf(move));
    } else if (begun == Step::kAttack && last == Step::kAttack) {
      begun = Step::kDefense;
      explainer.Expect(DefenseStatOf(move));
    }
    explainer.Add(line);
    last = line.step;
  }
  explainer.AddRolls(hit.after_roll);
  return std::move(explainer).Finish();
}

std::vector<Working> ExplainSpeed(int generation,
                                  std::span<const TraceLine> lines) {
  Explainer explainer(generation <= 2);
  explainer.Expect(Stat::kSpe);
  for (const TraceLine& line : lines) {
    if (line.step != Step::kSpeed || line.modifier != kOne) explainer.Add(line);
  }
  return std::move(explainer).Finish();
}

std::vector<Working> ExplainOrder(Game game, bool trick_room, int speed) {
  const int key = TurnOrderKey(game, speed, trick_room);
  std::vector<Working> rows;
  int value = speed;
  if (trick_room) {
    value = key < 0 ? key : kMaxSpeed - speed;  // Champions only negates it.
    rows.push_back(
        {.step = "Trick Room",
         .source = FieldCondition::kTrickRoom,
         .values = {value},
         .text = absl::StrCat(value + speed, " − ", speed, " = ", value)});
  }
  if (value != key) {
    rows.push_back(
        {.step = "13-bit wrap",
         .values = {key},
         .text = absl::StrCat(value, " − ", value - key, " = ", key)});
  }
  return rows;
}

}  // namespace pokeround::calc
