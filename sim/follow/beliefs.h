// What each Pokémon of a followed battle may be running, and whole battles
// drawn from that. docs/follow.md is the manual.

#ifndef POKEROUND_SIM_FOLLOW_BELIEFS_H_
#define POKEROUND_SIM_FOLLOW_BELIEFS_H_

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/dice.h"
#include "sim/follow/follower.h"
#include "sim/follow/priors.h"
#include "sim/play/battle.h"

namespace pokeround::follow {

struct Candidate {
  PokemonSet set;
  double probability = 0;
  bool broad = false;  // Made up, since no prior fits.
  // If the log has ruled it out: when, and why.
  int turn = 0;
  std::string reason;
};

// Of one Pokémon whose set is not known.
struct Belief {
  Species species = Species::kNone;
  // Its priors in their order, those from usage, and then any broad ones.
  std::vector<Candidate> candidates;
};

// Belongs to one Follower, which each call takes and catches up with.
class Beliefs {
 public:
  // Null stands for no priors.
  explicit Beliefs(std::shared_ptr<const Priors> priors);
  Beliefs(Beliefs&&) noexcept;
  Beliefs& operator=(Beliefs&&) noexcept;
  ~Beliefs();

  // The calls below do this as needed; a bot can do it while it waits.
  absl::Status Update(const Follower& follower);

  // For those of `side` that have been previewed or seen, in that order.
  absl::StatusOr<std::vector<Belief>> About(const Follower& follower, int side);

  // A state to play on at the latest decision, which keeps all that the log has
  // shown.
  absl::StatusOr<State> SampleWorld(const Follower& follower, Dice& dice);
  // The same, with what its players know.
  absl::StatusOr<Battle> SampleBattle(const Follower& follower, uint64_t seed);
  // One draw of a side's whole team.
  absl::StatusOr<Team> SampleTeam(const Follower& follower, int side,
                                  Dice& dice);
  // One draw of the sets, at the decisions that DecisionsIn has placed.
  absl::StatusOr<std::vector<absl::StatusOr<State>>> SampleHindsight(
      const Follower& follower, std::span<const size_t> events, Dice& dice);

 private:
  struct Suspect;
  struct Teams;

  Teams DrawTeams(const Follower& follower, Dice& dice) const;
  absl::Status Update(const Follower& follower, int side);

  std::shared_ptr<const Priors> priors_;
  std::vector<Suspect> suspects_;  // By side, and then by member.
};

}  // namespace pokeround::follow

#endif  // POKEROUND_SIM_FOLLOW_BELIEFS_H_
