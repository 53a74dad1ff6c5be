// Many battles that step together, for training. See docs/agents.md.

#ifndef POKEROUND_SIM_AGENTS_BATCH_H_
#define POKEROUND_SIM_AGENTS_BATCH_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/rules/rules.h"
#include "sim/agents/action_set.h"
#include "sim/agents/crew.h"
#include "sim/agents/knowledge.h"
#include "sim/agents/observation.h"
#include "sim/agents/players.h"
#include "sim/battle.h"
#include "sim/deal/dealer.h"

namespace pokeround {

namespace internal {
struct BatchGame;

// What it takes to play a battle of a batch again.
struct BatchHistory {
  struct Step {
    Choices choices;
    Dice dice;
  };

  std::array<Team, 2> teams;  // Of size 0 if it began at a position.
  Dice dice;                  // For the leads' entry.
  std::vector<Step> steps;
};
}  // namespace internal

// Two places in a batch's pool.
using BatchPair = std::array<int, 2>;

// Where a battle begins, in place of its beginning.
struct BatchPosition {
  State state;
  Knowledge knowledge;
};

struct BatchOptions {
  int size = 1;
  uint64_t seed = 1;
  int threads = 0;  // 0: one for each core. The results are the same.
  Sheets sheets = Sheets::kClosed;
  // Whether a battle that ends gives way to a new one within the same step.
  bool auto_reset = true;

  // If set, it plays the second side, whose only action is then to pass, and a
  // step goes on until the first has to choose again.
  Policy opponent = nullptr;
  // If not 0, a battle that has had so many turns is cut short.
  int max_turns = 0;
  // If there are any, each battle draws one of these, and not two teams.
  std::vector<BatchPair> pairs = {};
  std::vector<BatchPosition> positions = {};
  bool keeps_histories = false;  // For logs. It changes no battle.
};

// For one battle. What is not set is as for any other.
struct BatchRestart {
  std::optional<uint64_t> seed;
  std::optional<BatchPair> pair;
  std::optional<BatchPosition> position;
};

// Every array is allocated once, and indexed by battle, then by player, then
// by slot. One thread at a time may call it.
class Batch {
 public:
  // Each battle draws both its teams from `pool`, which may be empty if there
  // are positions. `rules` must outlive it.
  static absl::StatusOr<Batch> Create(const Rules& rules, const Format& format,
                                      std::vector<Team> pool,
                                      const BatchOptions& options);

  // Each battle is dealt two new teams, and plays by the format's own rules.
  static absl::StatusOr<Batch> Dealing(const Format& format,
                                       const BatchOptions& options);

  Batch(const Batch& other);
  Batch(Batch&& other) noexcept;
  Batch& operator=(const Batch& other);
  Batch& operator=(Batch&& other) noexcept;
  ~Batch();

  int size() const { return options_.size; }
  int slots() const { return format_.slots; }
  const Format& format() const { return format_; }
  Sheets sheets() const { return options_.sheets; }

  void Reset(uint64_t seed);
  // Begins one battle anew, and leaves the others as they are.
  absl::Status Restart(int index, const BatchRestart& restart = {});
  // An action that its mask forbids is an error, and then nothing changes.
  absl::Status Step(std::span<const int32_t> actions);
  // Picks evenly among each slot's actions. It leaves the battles' luck alone.
  void SampleActions(std::span<int32_t> actions);

  std::span<const Observation> observations() const { return observations_; }
  // kActions bytes for each slot: 1 if the action looks legal.
  std::span<const uint8_t> masks() const { return masks_; }
  // 1 for a win and -1 for a loss, in the step that ends the battle.
  std::span<const float> rewards() const { return rewards_; }
  std::span<const uint8_t> dones() const { return dones_; }
  // 1 where a battle is done because `max_turns` cut it short.
  std::span<const uint8_t> truncations() const { return truncations_; }
  // How each battle last ended, before the next took its place.
  std::span<const Observation> final_observations() const {
    return final_observations_;
  }
  // The last step's actions as they were taken. One that clashed with another
  // has given way.
  std::span<const int32_t> taken() const { return taken_; }
  // Each player's place in the pool; -1 for a team that is not from there.
  std::span<const int32_t> teams() const { return teams_; }

  const State& state(int index) const;
  const Knowledge& knowledge(int index) const;
  // Of the battle that is going on, or of the one before it. Null unless kept.
  const internal::BatchHistory* history(int index, bool previous) const {
    return histories_.empty() ? nullptr
                              : &histories_[size_t{2} * index + previous];
  }

  // All that steps change, for a batch of this build that was made alike.
  std::string Save() const;
  // After an error it has to be Reset.
  absl::Status Load(std::string_view saved);

 private:
  using Game = internal::BatchGame;
  // Apart from the games, so that checks and picks touch little memory.
  struct Menu {
    internal::ActionSets offered;
    Dice dice;
  };

  // A team of the pool against itself, at team preview.
  struct Mirror {
    State state;
    uint8_t blank_genders = 0;
    Team team;
  };

  Batch(const Rules& rules, const Format& format, std::vector<Mirror> mirrors,
        std::optional<Dealer> dealer, const BatchOptions& options);

  template <typename Visit>
  void ForEachGame(int grain, const Visit& visit);
  absl::Status CheckActions(std::span<const int32_t> actions) const;
  template <typename Self, typename Visit>
  static void ForEachPart(Self& batch, Visit visit);
  void Seed(int index, uint64_t seed);
  State DrawTeams(int index, const BatchPair* pair);
  void Begin(int index, const BatchPair* pair = nullptr,
             const BatchPosition* position = nullptr);
  void StepOne(int index, const int32_t* actions);
  bool Pick(Game& game, int32_t* actions) const;
  bool Choose(int index, int32_t* actions, Choices& choices);
  Choice OpponentsChoice(int index);
  void Remember(int index, const Choices& choices);
  void End(int index);
  void Publish(int index, const Choices* played);

  const Rules* rules_;
  Format format_;
  std::vector<Mirror> mirrors_;
  std::optional<Dealer> dealer_;  // In place of a pool.
  BatchOptions options_;
  internal::Crew crew_;
  std::vector<Game> games_;
  std::vector<Menu> menus_;
  std::vector<Observation> observations_;
  std::vector<uint8_t> masks_;
  std::vector<float> rewards_;
  std::vector<uint8_t> dones_;
  std::vector<int32_t> teams_;
  std::vector<uint8_t> truncations_;
  std::vector<Observation> final_observations_;
  std::vector<int32_t> taken_;
  std::vector<internal::BatchHistory> histories_;  // Two for each battle.
};

}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_BATCH_H_
