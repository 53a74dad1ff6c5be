// Many battles that step together, for training. See docs/agents.md.

#ifndef POKEROUND_SIM_AGENTS_BATCH_H_
#define POKEROUND_SIM_AGENTS_BATCH_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/rules/rules.h"
#include "sim/agents/action_set.h"
#include "sim/agents/crew.h"
#include "sim/agents/knowledge.h"
#include "sim/agents/observation.h"
#include "sim/battle.h"
#include "sim/deal/dealer.h"

namespace pokeround {

namespace internal {
struct BatchGame;
}  // namespace internal

struct BatchOptions {
  int size = 1;
  uint64_t seed = 1;
  int threads = 0;  // 0: one for each core. The results are the same.
  Sheets sheets = Sheets::kClosed;
  // Whether a battle that ends gives way to a new one within the same step.
  bool auto_reset = true;
};

// Every array is allocated once, and indexed by battle, then by player, then
// by slot. One thread at a time may call it.
class Batch {
 public:
  // Each battle draws both its teams from `pool`. `rules` must outlive it.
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

  void Reset(uint64_t seed);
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
  // Each player's place in the pool; -1 for a team that was dealt.
  std::span<const int32_t> teams() const { return teams_; }

  const State& state(int index) const;
  const Knowledge& knowledge(int index) const;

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
  };

  Batch(const Rules& rules, const Format& format, std::vector<Mirror> mirrors,
        std::optional<Dealer> dealer, const BatchOptions& options);

  template <typename Visit>
  void ForEachGame(int grain, const Visit& visit);
  absl::Status CheckActions(std::span<const int32_t> actions) const;
  State DrawTeams(Dice& dice, int32_t* places) const;
  void Begin(int index);
  void StepOne(int index, const int32_t* actions);
  bool Pick(Game& game, const int32_t* actions) const;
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
};

}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_BATCH_H_
