// How far the search's strategy can be exploited in small endgames. Each is
// also solved by going through every choice and outcome, with nothing left out.
//
//   endgames COUNT SEED

#include <algorithm>
#include <iostream>
#include <optional>
#include <unordered_map>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "sim/choice_text.h"
#include "sim/deal/dealer.h"
#include "sim/outcomes/outcomes.h"
#include "sim/search/matrix_game.h"
#include "sim/search/result.h"
#include "sim/search/solver.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

constexpr size_t kMostPositions = 3000;
constexpr double kMostExploitable = 0.02;

std::vector<Choice> ChoicesOf(const Rules& rules, const State& state,
                              int side) {
  std::vector<Choice> choices;
  OptionList firsts = OptionsFor(rules, state, side, 0),
             seconds = OptionsFor(rules, state, side, 1);
  if (firsts.empty()) return {Choice()};
  if (seconds.empty()) seconds.push_back({});
  for (const Option& first : firsts) {
    for (const Option& second : seconds) {
      if (OptionsFit(state, side, {{first, second}}))
        choices.push_back({{first, second}});
    }
  }
  return choices;
}

struct Table {
  std::vector<Choice> rows, columns;
  std::vector<double> payoffs;
};

class BruteForce {
 public:
  explicit BruteForce(const Rules& rules) : rules_(rules) {}

  bool too_large() const { return begun_ > kMostPositions; }

  Table TableOf(const State& state) {
    Table table = {ChoicesOf(rules_, state, 0), ChoicesOf(rules_, state, 1)};
    for (const Choice& row : table.rows) {
      for (const Choice& column : table.columns) {
        double& payoff = table.payoffs.emplace_back();
        if (too_large()) continue;
        const auto outcomes = EnumerateOutcomes(
            rules_, state, {row, column}, {.max_outcomes = kMostPositions});
        if (outcomes->unexplored() > 0) begun_ += kMostPositions;
        outcomes->ForEach([&](const State& next, double probability) {
          payoff += probability * ValueOf(next);
        });
      }
    }
    return table;
  }

 private:
  double ValueOf(const State& state) {
    constexpr int kLastTurn = 40;
    if (state.phase == Phase::kOver) return internal::ResultOf(state);
    if (state.turn > kLastTurn) begun_ += kMostPositions;
    const uint64_t hash = HashOf(state);
    if (values_.contains(hash) || ++begun_ > kMostPositions)
      return values_[hash];
    const Table table = TableOf(state);
    return values_[hash] =
               internal::SolveMatrixGame(table.payoffs,
                                         static_cast<int>(table.columns.size()))
                   .value;
  }

  const Rules& rules_;
  std::unordered_map<uint64_t, double> values_;
  size_t begun_ = 0;
};

// One or two against one, of Random Battle's sets, with up to a third of their
// HP, and one PP of each move.
absl::StatusOr<State> DrawEndgame(const Format& format, Dice& dice) {
  const Rules& rules = StandardRules(format.rules);
  POKEROUND_ASSIGN_OR_RETURN(const Dealer dealer, Dealer::Of(format));
  std::array teams = {dealer.Deal(dice), dealer.Deal(dice)};
  const int larger = dice.Below(2);
  teams[larger].size = std::max(format.slots, 1 + dice.Below(2));
  teams[1 - larger].size = format.slots;
  POKEROUND_ASSIGN_OR_RETURN(
      State state,
      NewBattle(rules, format.slots, kMaxTeamSize, teams[0], teams[1]));
  POKEROUND_RETURN_IF_ERROR(Advance(
      rules, state,
      {DefaultChoice(rules, state, 0), DefaultChoice(rules, state, 1)}, dice));
  for (Side& side : state.sides) {
    if (format.slots == 2 || dice.Below(3) != 0)
      side.flags.Add(SideFlag::kUsedTera);
    for (int i = 0; i < side.size; ++i) {
      side.at(i).hp = 1 + dice.Below(side.at(i).max_hp / 3 + 1);
      for (MoveSlot& move : side.at(i).moves)
        move.pp = std::min<int>(move.pp, 1);
    }
  }
  if (format.slots == 2) {
    Battler& fallen = state.sides[1 - larger].active[1];
    fallen.hp = 0;
    fallen.marks.Add(Mark::kFainted);
    fallen.flags = {};
    fallen.volatiles = {};
    state.sides[1 - larger].standing = 1;
  }
  PrepareDecision(rules, state);
  return state;
}

// What the first player's shares are sure of.
double Guarantee(const Table& table, const std::vector<double>& shares) {
  double least = 1;
  for (size_t column = 0; column < table.columns.size(); ++column) {
    double sum = 0;
    for (size_t row = 0; row < shares.size(); ++row)
      sum += shares[row] * table.payoffs[row * table.columns.size() + column];
    least = std::min(least, sum);
  }
  return least;
}

absl::Status Run(int count, uint64_t seed) {
  double worst = 0, sum = 0, worst_value = 0;
  int mixed = 0, exact = 0;
  Dice dice(seed);
  for (int found = 0; found < count;) {
    POKEROUND_ASSIGN_OR_RETURN(
        const Format format,
        FindFormat(found % 5 == 4 ? "gen9randomdoublesbattle"
                                  : "gen9randombattle"));
    const Rules& rules = StandardRules(format.rules);
    POKEROUND_ASSIGN_OR_RETURN(const State state, DrawEndgame(format, dice));
    // Where one side is sure to win, there is nothing to exploit.
    Solver solver(rules);
    POKEROUND_ASSIGN_OR_RETURN(const Strategy rough,
                               solver.Solve(state, 0, {.playouts = 200}));
    if (rough.value < 0.1 || rough.value > 0.9) continue;
    BruteForce brute_force(rules);
    const Table table = brute_force.TableOf(state);
    if (brute_force.too_large()) continue;
    const double value =
        internal::SolveMatrixGame(table.payoffs,
                                  static_cast<int>(table.columns.size()))
            .value;
    if (value < 0.02 || value > 0.98) continue;
    ++found;

    POKEROUND_ASSIGN_OR_RETURN(const Strategy strategy, solver.Solve(state, 0));
    std::vector<double> shares(table.rows.size());
    double best_pure = 0;
    for (size_t row = 0; row < shares.size(); ++row) {
      shares[row] = 1;
      best_pure = std::max(best_pure, Guarantee(table, shares));
      shares[row] = 0;
    }
    for (const RatedChoice& rated : strategy.choices)
      shares[std::ranges::find(table.rows, rated.choice) - table.rows.begin()] =
          rated.probability;
    const double exploitable = value - Guarantee(table, shares);
    worst = std::max(worst, exploitable);
    sum += exploitable;
    worst_value = std::max(worst_value, std::abs(strategy.value - value));
    mixed += value - best_pure > kMostExploitable;
    exact += strategy.exact;
  }
  absl::PrintF(
      "%d endgames, %d of them needing a mix, and %d solved exactly\n"
      "exploitable by %.2f points at most, and %.2f on average; the value is "
      "off by %.2f at most\n",
      count, mixed, exact, 100 * worst, 100 * sum / count, 100 * worst_value);
  return worst < kMostExploitable ? absl::OkStatus()
                                  : absl::AbortedError("that is too much");
}

}  // namespace
}  // namespace pokeround

int main(int argc, char** argv) {
  int count = 0;
  uint64_t seed = 0;
  const absl::Status status =
      argc == 3 && absl::SimpleAtoi(argv[1], &count) && count > 0 &&
              absl::SimpleAtoi(argv[2], &seed)
          ? pokeround::Run(count, seed)
          : absl::InvalidArgumentError("usage: endgames COUNT SEED");
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
