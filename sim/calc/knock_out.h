// The exact odds that a sequence of attacks knocks out its target.
//
// The engine plays real turns, so all that happens between hits and at the end
// of a turn counts. Those who do not attack do nothing, and only the target can
// faint among them.

#ifndef POKEROUND_SIM_CALC_KNOCK_OUT_H_
#define POKEROUND_SIM_CALC_KNOCK_OUT_H_

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/calc/budget.h"
#include "sim/calc/damage.h"

namespace pokeround::calc {
namespace internal {
class AttackTurns;
}  // namespace internal

inline constexpr int kMaxRepeats = 9;
inline constexpr int kMaxUses = 32;

// What the odds count besides rolls, the number of hits, and the chances of
// abilities and items.
struct Risks {
  bool misses = false;  // And all else that can stop a move.
  bool critical_hits = false;
  bool added_effects = false;
};

struct KnockOutOdds {
  // The chance that the target has fainted by the end of each turn of attacks.
  // A turn spent charging or recharging counts with the attack.
  std::vector<double> by_turn;
  std::map<int, double> hp_left;  // After one pass through the attacks.
  // Like `by_turn`: that every attacker has fainted while the target stands.
  std::vector<double> attackers_fainted;
  absl::Status cut_short;  // Why turns after the verdict's are missing, if so.
};

// One way that the turns can go: every roll is the lowest, or the highest.
struct Line {
  std::vector<State> turn_starts;  // For as long as the target stands.
  // What else changed the target's HP, or kept a hit from taking it.
  std::vector<Effect> bystanding;
  // The uses that followed another in their turn, with the moment before each.
  struct Follower {
    int turn, user;
    Cue cue;
    State state;
  };
  std::vector<Follower> followers;
  Effect felled_attacker;
};

// What it points to must outlive the sequence.
struct SequenceOptions {
  const Budget* budget = nullptr;
  // From internal::ScriptedRules, to spare building them.
  const Rules* scripted = nullptr;
  bool enumerates = false;  // Takes no short cut: slow, for tests.
};

// Every game does.
inline bool PlaysTurns(const Rules&) { return true; }

// The turn that a verdict is about, from 1.
int TurnsJudged(std::span<const double> by_turn, bool repeated);

// Prepared once, to be tried on many positions, by one thread at a time.
class Sequence {
 public:
  // `rules` must outlive it. All uses that deal damage need the same target.
  Sequence(const Rules& rules, std::vector<MoveUse> uses, Risks risks = {},
           const SequenceOptions& options = {});
  ~Sequence();

  int target() const { return target_; }

  // `state` is at the start of a turn.
  absl::StatusOr<KnockOutOdds> Odds(const State& state);
  // Goes round until a knock-out is certain or has been possible for three
  // turns, for at most kMaxRepeats turns.
  absl::StatusOr<KnockOutOdds> OddsIfRepeated(const State& state);
  // The same, but once a knock-out is possible it goes on up to turn `turns`.
  absl::StatusOr<KnockOutOdds> OddsIfRepeated(const State& state, int turns);
  // Goes round for `turns` turns.
  absl::StatusOr<Line> Follow(const State& state, int turns, bool highest);

 private:
  absl::Status Check(const State& state) const;
  absl::StatusOr<KnockOutOdds> Run(const State& state, bool repeated,
                                   int turns);

  const Rules& rules_;
  std::vector<std::vector<MoveUse>> turns_;
  Risks risks_;
  int target_ = 2;
  std::unique_ptr<internal::AttackTurns> engine_;  // Null without a use.
};

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_KNOCK_OUT_H_
