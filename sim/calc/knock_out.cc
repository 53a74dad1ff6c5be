#include "sim/calc/knock_out.h"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "sim/calc/player.h"
#include "util/status_macros.h"

namespace pokeround::calc {
namespace {

using HpOdds = std::map<int, double>;

constexpr size_t kCheapOutcomes = 5000;

bool IsAttack(const Rules& rules, const MoveUse& use) {
  return static_cast<int>(use.move) < kCapacityOf<Move> &&
         rules.dex()[use.move].category != Category::kStatus;
}

// Exactly 1 when nothing else is left, whatever rounding did to the sum.
double ChanceOfFainting(const HpOdds& odds) {
  if (!odds.contains(0)) return 0;
  return odds.size() == 1 ? 1 : std::min(odds.at(0), 1 - 1e-16);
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
                               CalculateDamage(rules, state, use));
    if (damage.drawn || damage.move.is_status()) {
      return absl::UnimplementedError(absl::StrCat(
          "before Gen 7 the odds only add up rolls, so ", NameOf(use.move),
          damage.drawn ? " needs its power given" : " cannot count"));
    }
    AddRolls(rules.generation(), damage, hp, chance, after);
  }
  return after;
}

// Notes what changes the target's HP besides the hits on it.
class HpWatcher final : public EventSink {
 public:
  explicit HpWatcher(MonId target) : target_(target) {}

  void OnEvent(const Event& event, const State& state) override {
    const bool hurt = event.kind == EventKind::kDamage;
    if (event.subject != target_ || (!hurt && event.kind != EventKind::kHeal))
      return;
    if (!event.cause.Is(EffectKind::kMove) && !event.cause.none())
      causes_.push_back(event.cause);
    if (hurt) that_count_ = causes_.size();
  }

  // Healing after the last damage decides nothing.
  std::vector<Effect> Causes() && {
    causes_.resize(that_count_);
    return std::move(causes_);
  }

 private:
  const MonId target_;
  std::vector<Effect> causes_;
  size_t that_count_ = 0;
};

}  // namespace

int TurnsJudged(std::span<const double> by_turn, bool repeated) {
  const int turns = std::ssize(by_turn);
  if (!repeated) return turns;
  return std::min<int>(turns, 1 + std::ranges::count(by_turn, 0.0));
}

Sequence::Sequence(const Rules& rules, std::vector<MoveUse> uses, Risks risks)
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
    player_ = std::make_unique<internal::Player>(rules, uses, target_, risks);
}

Sequence::~Sequence() = default;

absl::Status Sequence::Check(const State& state) const {
  if (turns_.empty()) return absl::InvalidArgumentError("an attack is needed");
  if (state.phase != Phase::kMoves)
    return absl::InvalidArgumentError("the odds need the start of a turn");
  if (!player_ &&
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

absl::StatusOr<KnockOutOdds> Sequence::Run(const State& state, bool repeated) {
  POKEROUND_RETURN_IF_ERROR(Check(state));
  const int pass = std::ssize(turns_);
  std::vector<internal::Branch> branches;
  if (player_) branches.push_back({player_->Start(state), 1});
  HpOdds hp = {{state.at(target_).hp, 1}};
  KnockOutOdds odds;
  for (int turn = 0; turn < std::max(pass, repeated ? kMaxRepeats : 0);
       ++turn) {
    const std::vector<MoveUse>& uses = turns_[turn % pass];
    if (player_) {
      POKEROUND_ASSIGN_OR_RETURN(branches, player_->Play(branches, uses));
      const double fainted = hp.contains(0) ? hp[0] : 0;
      hp.clear();
      if (fainted > 0) hp[0] = fainted;
      for (const internal::Branch& branch : branches)
        hp[branch.state.at(target_).hp] += branch.chance;
      std::erase_if(branches, [&](const internal::Branch& branch) {
        return branch.state.at(target_).hp == 0;
      });
    } else {
      for (const MoveUse& use : uses) {
        POKEROUND_ASSIGN_OR_RETURN(hp, AddRolls(rules_, state, use, hp));
      }
    }
    odds.by_turn.push_back(ChanceOfFainting(hp));
    if (turn == pass - 1) odds.hp_left = hp;
    if (turn < pass - 1 || odds.by_turn.back() == 0) continue;
    // The verdict stands, and further turns are a courtesy.
    const bool costly =
        player_ && branches.size() * player_->fan_out() > kCheapOutcomes;
    if (odds.by_turn.back() == 1 || costly ||
        (turn >= 2 && odds.by_turn[turn - 2] > 0)) {
      break;
    }
  }
  return odds;
}

absl::StatusOr<KnockOutOdds> Sequence::Odds(const State& state) {
  return Run(state, /*repeated=*/false);
}

absl::StatusOr<KnockOutOdds> Sequence::OddsIfRepeated(const State& state) {
  return Run(state, /*repeated=*/true);
}

absl::StatusOr<Line> Sequence::Follow(const State& start, int turns,
                                      bool highest) {
  POKEROUND_RETURN_IF_ERROR(Check(start));
  Line line;
  State state = player_ ? player_->Start(start) : start;
  Battler& target = state.at(target_);
  HpWatcher watcher(target.id);
  for (int turn = 0; turn < turns && target.hp != 0; ++turn) {
    const std::vector<MoveUse>& uses = turns_[turn % turns_.size()];
    line.turn_starts.push_back(state);
    if (player_) {
      POKEROUND_RETURN_IF_ERROR(player_->Play(state, uses, highest, watcher));
      continue;
    }
    HpOdds hp = {{target.hp, 1}};
    for (const MoveUse& use : uses) {
      POKEROUND_ASSIGN_OR_RETURN(hp, AddRolls(rules_, state, use, hp));
    }
    target.hp = highest ? hp.begin()->first : hp.rbegin()->first;
  }
  line.bystanding = std::move(watcher).Causes();
  return line;
}

}  // namespace pokeround::calc
