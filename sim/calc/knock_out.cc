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

double ChanceOfHits(int generation, const MoveDamage& damage, int hits) {
  const int fewest = damage.min_hits, most = std::ssize(damage.hits);
  if (hits < fewest) return 0;
  if (fewest != 2 || most != 5) return 1.0 / (most - fewest + 1);
  if (generation <= 4) return hits < 4 ? 3.0 / 8 : 1.0 / 8;
  return hits < 4 ? 7.0 / 20 : 3.0 / 20;
}

// The HP that one use leaves of `hp`.
void AddRolls(int generation, const MoveDamage& damage, int hp, double chance,
              HpOdds& after) {
  if (damage.hits.empty()) after[hp] += chance;
  HpOdds left = {{hp, chance}};
  for (int hits = 1; hits <= std::ssize(damage.hits); ++hits) {
    const std::vector<int>& rolls = damage.hits[hits - 1].rolls;
    // Gen 1 rolls once, and every hit deals that much.
    const int times = generation == 1 ? hits : 1;
    if (generation == 1) left = {{hp, chance}};
    for (const auto& [before, weight] : std::exchange(left, {})) {
      for (const int roll : rolls)
        left[std::max(0, before - roll * times)] += weight / std::ssize(rolls);
    }
    const double share = ChanceOfHits(generation, damage, hits);
    if (share == 0) continue;
    for (const auto& [rest, weight] : left) after[rest] += weight * share;
  }
}

absl::StatusOr<HpOdds> AddRolls(const Rules& rules, State state,
                                const MoveUse& use, const HpOdds& before) {
  HpOdds after;
  for (const auto& [hp, chance] : before) {
    if (hp == 0) {
      after[0] += chance;
      continue;
    }
    state.at(use.target).hp = hp;
    POKEROUND_ASSIGN_OR_RETURN(const MoveDamage damage,
                               internal::CalculateRolls(rules, state, use));
    if (damage.drawn || damage.move.is_status()) {
      return absl::UnimplementedError(absl::StrCat(
          "before Gen 7 the odds only add up rolls, so ", NameOf(use.move),
          damage.drawn ? " needs its power given" : " cannot count"));
    }
    AddRolls(rules.generation(), damage, hp, chance, after);
  }
  return after;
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
  if (PlaysTurns(rules))
    engine_ = std::make_unique<internal::AttackTurns>(rules, uses, target_,
                                                      risks, options);
}

Sequence::~Sequence() = default;

absl::Status Sequence::Check(const State& state) const {
  if (turns_.empty()) return absl::InvalidArgumentError("an attack is needed");
  if (state.phase != Phase::kMoves)
    return absl::InvalidArgumentError("the odds need the start of a turn");
  if (!engine_ &&
      (risks_.misses || risks_.critical_hits || risks_.added_effects)) {
    return absl::UnimplementedError(
        "misses, critical hits and added effects count from Gen 7 on");
  }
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
  internal::Prospects prospects;
  if (engine_) prospects = engine_->Certain(state);
  HpOdds hp = {{state.at(target_).hp, 1}};
  KnockOutOdds odds;
  const auto play = [&](std::span<const MoveUse> uses) -> absl::Status {
    double lost = 0;
    if (engine_) {
      POKEROUND_ASSIGN_OR_RETURN(prospects,
                                 engine_->Play(std::move(prospects), uses));
      for (const internal::Cluster& cluster : prospects.standing) {
        if (!engine_->AttackersHaveFainted(cluster.state)) continue;
        for (const internal::HpChance& entry : cluster.hps)
          lost += entry.chance;
      }
      odds.by_turn.push_back(
          ChanceOfFainting(prospects.fainted, prospects.standing.empty()));
    } else {
      for (const MoveUse& use : uses) {
        POKEROUND_ASSIGN_OR_RETURN(hp, AddRolls(rules_, state, use, hp));
      }
      odds.by_turn.push_back(
          hp.contains(0) ? ChanceOfFainting(hp[0], hp.size() == 1) : 0);
    }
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
    if (turn == pass) odds.hp_left = engine_ ? TargetsHp(prospects) : hp;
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
  State state = engine_ ? engine_->Start(start) : start;
  Battler& target = state.at(target_);
  internal::LineWatcher watcher(rules_.dex(), target, highest);
  Dice dice(watcher);
  for (int turn = 0; turn < turns && target.hp != 0; ++turn) {
    const std::vector<MoveUse>& uses = turns_[turn % turns_.size()];
    line.turn_starts.push_back(state);
    if (engine_) {
      int made = 0;
      POKEROUND_RETURN_IF_ERROR(engine_->Play(
          state, uses, dice, watcher,
          [&](const Action& action, const State& now) {
            if (made++ > 0)
              line.followers.push_back({turn, action.seat, action.cue, now});
          }));
      continue;
    }
    HpOdds hp = {{target.hp, 1}};
    for (const MoveUse& use : uses) {
      POKEROUND_ASSIGN_OR_RETURN(hp, AddRolls(rules_, state, use, hp));
    }
    target.hp = highest ? hp.begin()->first : hp.rbegin()->first;
  }
  line.felled_attacker = watcher.felled_another();
  line.bystanding = std::move(watcher).Causes();
  return line;
}

}  // namespace pokeround::calc
