#include "sim/calc/knock_out.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "sim/calc/attack_turns.h"
#include "sim/calc/line_watcher.h"
#include "util/status_macros.h"

namespace pokeround::calc {
namespace {

using HpOdds = std::map<int, double>;

bool IsAttack(const Rules& rules, const MoveUse& use) {
  return static_cast<int>(use.move) < kCapacityOf<Move> &&
         rules.dex()[use.move].category != Category::kStatus;
}

// Exactly 1 when nothing else is left, whatever rounding did to the sum.
double ChanceOfFainting(double sum, bool nothing_else) {
  // Odds such as 35/256 can be exact, and are shown as fractions only if so.
  const double binary = std::ldexp(std::round(std::ldexp(sum, 32)), -32);
  if (std::abs(binary - sum) <= 1e-14 * sum) sum = binary;
  return nothing_else ? 1 : std::min(sum, 1 - 1e-16);
}

HpOdds TargetsHp(const internal::Prospects& prospects) {
  std::vector<double> chances = {prospects.fainted};
  for (const internal::Cluster& cluster : prospects.standing) {
    for (const auto& [hp, chance] : cluster.hps) {
      chances.resize(std::max<size_t>(chances.size(), hp[0] + 1));
      chances[hp[0]] += chance;
    }
  }
  HpOdds odds;
  for (int hp = 0; hp < std::ssize(chances); ++hp) {
    if (chances[hp] != 0) odds.emplace_hint(odds.end(), hp, chances[hp]);
  }
  return odds;
}

}  // namespace

int TurnsJudged(std::span<const double> by_turn, bool repeated) {
  const int turns = std::ssize(by_turn);
  if (!repeated) return turns;
  return std::min<int>(turns, 1 + std::ranges::count(by_turn, 0.0));
}

Sequence::Sequence(const Rules& rules, std::vector<MoveUse> uses, Risks risks,
                   const SequenceOptions& options)
    : rules_(rules), risks_(risks) {
  for (const MoveUse& use : uses) {
    if (turns_.empty() || !use.same_turn) turns_.emplace_back();
    turns_.back().push_back(use);
  }
  if (uses.empty()) return;
  const auto first = std::ranges::find_if(
      uses, [&](const MoveUse& use) { return IsAttack(rules, use); });
  target_ = (first == uses.end() ? uses.front() : *first).target;
  engine_ = std::make_unique<internal::AttackTurns>(rules, uses, target_, risks,
                                                    options);
}

Sequence::~Sequence() = default;

absl::Status Sequence::Check(const State& state) const {
  if (turns_.empty()) return absl::InvalidArgumentError("an attack is needed");
  if (state.phase != Phase::kMoves)
    return absl::InvalidArgumentError("the odds need the start of a turn");
  int z_moves = 0;
  for (const std::vector<MoveUse>& turn : turns_) {
    for (const MoveUse& use : turn) {
      POKEROUND_RETURN_IF_ERROR(CheckUse(rules_, state, use));
      if (IsAttack(rules_, use) && use.target != target_)
        return absl::InvalidArgumentError("the attacks need one target");
      if (std::ranges::count(turn, use.user, &MoveUse::user) > 1)
        return absl::InvalidArgumentError("a Pokémon has one move in a turn");
      if ((z_moves += use.z_move) > 1)
        return absl::InvalidArgumentError("only one move can be a Z-Move");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<KnockOutOdds> Sequence::Run(const State& state, bool repeated,
                                           int turns) {
  constexpr int kTurnsAfterVerdict = 2;
  POKEROUND_RETURN_IF_ERROR(Check(state));
  const int pass = std::ssize(turns_);
  internal::Prospects prospects = engine_->Certain(state);
  KnockOutOdds odds;
  const auto play = [&](std::span<const MoveUse> uses) -> absl::Status {
    double lost = 0;
    POKEROUND_ASSIGN_OR_RETURN(prospects,
                               engine_->Play(std::move(prospects), uses));
    for (const internal::Cluster& cluster : prospects.standing) {
      if (!engine_->AttackersHaveFainted(cluster.state)) continue;
      for (const internal::HpChance& entry : cluster.hps) lost += entry.chance;
    }
    odds.by_turn.push_back(
        ChanceOfFainting(prospects.fainted, prospects.standing.empty()));
    odds.attackers_fainted.push_back(lost);
    return absl::OkStatus();
  };

  int last = std::max({pass, turns, repeated ? kMaxRepeats : 0});
  bool judged = false;
  for (int turn = 1; turn <= last; ++turn) {
    if (const absl::Status played = play(turns_[(turn - 1) % pass]);
        !played.ok()) {
      if (!judged || absl::IsCancelled(played)) return played;
      odds.cut_short = played;
      break;
    }
    if (turn == pass) odds.hp_left = TargetsHp(prospects);
    if (turn < pass || odds.by_turn.back() == 0) continue;
    if (odds.by_turn.back() == 1) break;
    if (!std::exchange(judged, true))
      last = std::min(last, turns != 0 ? turns : turn + kTurnsAfterVerdict);
  }
  return odds;
}

absl::StatusOr<KnockOutOdds> Sequence::Odds(const State& state) {
  return Run(state, /*repeated=*/false, /*turns=*/0);
}

absl::StatusOr<KnockOutOdds> Sequence::OddsIfRepeated(const State& state) {
  return Run(state, /*repeated=*/true, /*turns=*/0);
}

absl::StatusOr<KnockOutOdds> Sequence::OddsIfRepeated(const State& state,
                                                      int turns) {
  return Run(state, /*repeated=*/true, turns);
}

absl::StatusOr<Line> Sequence::Follow(const State& start, int turns,
                                      bool highest) {
  POKEROUND_RETURN_IF_ERROR(Check(start));
  Line line;
  line.turn_starts.reserve(std::clamp(turns, 0, kMaxUses));
  State state = engine_->Start(start);
  Battler& target = state.at(target_);
  internal::LineWatcher watcher(rules_.dex(), target, highest);
  Dice dice(watcher);
  for (int turn = 0; turn < turns && target.hp != 0; ++turn) {
    const std::vector<MoveUse>& uses = turns_[turn % turns_.size()];
    line.turn_starts.push_back(state);
    int made = 0;
    POKEROUND_RETURN_IF_ERROR(engine_->Play(
        state, uses, dice, watcher,
        [&](const Action& action, const State& now) {
          if (made++ > 0)
            line.followers.push_back({turn, action.seat, action.cue, now});
        }));
  }
  line.felled_attacker = watcher.felled_another();
  line.bystanding = std::move(watcher).Causes();
  return line;
}

}  // namespace pokeround::calc
