#include "sim/agents/batch.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sim/agents/game.h"
#include "sim/agents/memory.h"
#include "sim/agents/preview.h"
#include "sim/agents/view.h"
#include "sim/choice_text.h"
#include "util/status_macros.h"
#include "util/threads.h"

namespace pokeround {
namespace {

using internal::ActionSet;

// The battles that are worth waking a thread for.
constexpr int kStepGrain = 64;
constexpr int kSampleGrain = 2048;

constexpr auto kOptions = [] {
  std::array<Option, kActions> options;
  for (int action = 0; action < kActions; ++action)
    options[action] = OptionOf(action);
  return options;
}();

ActionSet PicksLeft(const State& state, int side, const Choice& picks,
                    int slot) {
  ActionSet left;
  if (picks.team_size + slot >= internal::PicksNeeded(state, side)) return left;
  for (uint8_t i = 0; i < state.sides[side].size; ++i) {
    if (!internal::IsPicked(picks, i))
      left.Add(ActionOf({Option::Kind::kSwitch, i}));
  }
  return left;
}

}  // namespace

Batch::Batch(const Batch& other) = default;
Batch::Batch(Batch&& other) noexcept = default;
Batch& Batch::operator=(const Batch& other) = default;
Batch& Batch::operator=(Batch&& other) noexcept = default;
Batch::~Batch() = default;

const State& Batch::state(int index) const { return games_[index].state; }

const Knowledge& Batch::knowledge(int index) const {
  return games_[index].knowledge;
}

template <typename Visit>
void Batch::ForEachGame(int grain, const Visit& visit) {
  const int threads = ThreadCount(options_.threads, size() / grain);
  std::atomic<int> next = 0;
  const auto work = [&] {
    for (;;) {
      // Long runs suit the caches, and short ones let the threads end together.
      const int count =
          std::max(1 + grain / 8, (size() - next) / (2 * threads));
      const int first = next.fetch_add(count);
      if (first >= size()) return;
      const int end = std::min(first + count, size());
      for (int i = first; i < end; ++i) visit(i);
    }
  };
  threads == 1 ? work() : crew_.Run(threads - 1, work);
}

void Batch::Reset(uint64_t seed) {
  std::ranges::fill(rewards_, 0.0F);
  std::ranges::fill(dones_, 0);
  std::ranges::fill(truncations_, 0);
  ForEachGame(kStepGrain, [&](int index) {
    Seed(index, seed);
    Begin(index);
    Publish(index, nullptr);
  });
}

absl::Status Batch::CheckActions(std::span<const int32_t> actions) const {
  const size_t count = size_t{2} * slots() * size();
  if (actions.size() != count) {
    return absl::InvalidArgumentError(
        absl::StrCat("a step takes ", count, " actions, not ", actions.size()));
  }
  const int32_t* action = actions.data();
  for (int index = 0; index < size(); ++index) {
    for (int seat = 0; seat < kSeats; seat += 3 - slots(), ++action) {
      if (menus_[index].offered[seat].Has(*action)) [[likely]]
        continue;
      const bool in_range = *action >= 0 && *action < kActions;
      return absl::InvalidArgumentError(absl::StrCat(
          "battle ", index, ", p", seat / 2 + 1, ", slot ", seat % 2 + 1,
          ": the mask does not allow action ", *action,
          in_range ? " (" + OptionText(OptionOf(*action)) + ")" : ""));
    }
  }
  return absl::OkStatus();
}

absl::Status Batch::Step(std::span<const int32_t> actions) {
  POKEROUND_RETURN_IF_ERROR(CheckActions(actions));
  const size_t width = size_t{2} * slots();
  // An opponent may think for a long time.
  ForEachGame(options_.opponent ? 1 : kStepGrain,
              [&](int index) { StepOne(index, &actions[width * index]); });
  return absl::OkStatus();
}

// True once the players' orders are complete.
bool Batch::Pick(Game& game, int32_t* actions) const {
  const int players = options_.opponent ? 1 : 2;
  bool complete = true;
  for (int side = 0; side < players; ++side) {
    Choice& picks = game.picks[side];
    for (int slot = 0; slot < slots(); ++slot, ++actions) {
      int position = *actions - 1;
      if (position < 0) continue;
      for (int other = 0; internal::IsPicked(picks, position);)
        position = other++;
      picks.team[picks.team_size++] = position;
      *actions = position + 1;
    }
    complete &= picks.team_size == internal::PicksNeeded(game.state, side);
  }
  for (int side = 0; side < players && complete; ++side)
    internal::CompleteOrder(game.state, side, game.picks[side]);
  return complete;
}

// False if a choice is refused for a hidden reason.
bool Batch::Choose(int index, int32_t* actions, Choices& choices) {
  Game& game = games_[index];
  const State& state = game.state;
  bool accepted = true;
  for (int side = 0; side < (options_.opponent ? 1 : 2);
       ++side, actions += slots()) {
    Choice& choice = choices[side];
    for (int slot = 0; slot < slots(); ++slot)
      choice.slots[slot] = kOptions[actions[slot]];
    if (!OptionsFit(state, side, choice) && MustChoose(state, side)) {
      Reconcile(state, side, menus_[index].offered, choice);
      for (int slot = 0; slot < slots(); ++slot)
        actions[slot] = ActionOf(choice.slots[slot]);
    }
    if (!MayHaveHiddenLimits(state, side)) continue;
    for (int slot = 0; slot < slots(); ++slot) {
      if (game.legal[2 * side + slot].Has(actions[slot])) continue;
      game.knowledge.ShowLimits(side);
      accepted = false;
    }
  }
  return accepted;
}

Choice Batch::OpponentsChoice(int index) {
  const State& state = games_[index].state;
  if (!MustChoose(state, 1)) return {};
  OptionTable options;
  ListAllOptions(*rules_, state, options);
  return options_.opponent({*rules_, state, options}, 1, menus_[index].dice);
}

void Batch::Remember(int index, const Choices& choices) {
  if (!histories_.empty())
    histories_[size_t{2} * index].steps.push_back(
        {choices, games_[index].dice});
}

void Batch::End(int index) {
  const Game& game = games_[index];
  const Winner winner = game.state.winner;
  dones_[index] = 1;
  truncations_[index] = winner == Winner::kNone;
  if (winner == Winner::kP1 || winner == Winner::kP2) {
    float* rewards = &rewards_[size_t{2} * index];
    rewards[0] = winner == Winner::kP1 ? 1 : -1;
    rewards[1] = -rewards[0];
  }
  Observe(rules_->dex(), game.state, game.knowledge,
          &final_observations_[size_t{2} * index]);
  if (options_.auto_reset) Begin(index);
}

void Batch::StepOne(int index, const int32_t* actions) {
  Game& game = games_[index];
  const State& state = game.state;
  rewards_[size_t{2} * index] = rewards_[size_t{2} * index + 1] = 0;
  int32_t* taken = &taken_[size_t{2} * slots() * index];
  for (int i = 0; i < 2 * slots(); ++i) taken[i] = actions[i];
  if (game.ended()) return;
  dones_[index] = truncations_[index] = 0;
  const size_t next = index + 1;
  internal::Lookahead ahead(observations_.data() + 2 * next,
                            masks_.data() + 2 * next * slots() * kActions,
                            &game + 1);

  ahead.FetchSome();
  Choices choices;
  const bool preview = state.phase == Phase::kTeamPreview;
  const bool ready =
      preview ? Pick(game, taken) : Choose(index, taken, choices);
  if (preview) choices = game.picks;
  // A switch that is still queued at a step's end is made in a later step.
  bool routine =
      ready && !preview &&
      std::ranges::count(state.queue, ActionKind::kSwitch, &Action::kind) == 0;
  for (bool plays = ready; plays;) {
    if (options_.opponent) choices[1] = OpponentsChoice(index);
    Remember(index, choices);
    game.Play(*rules_, choices, ahead);
    plays = options_.opponent && !game.ended() && !MustChoose(state, 0);
    routine = routine && !plays && game.running->routine();
    if (plays) choices[0] = {};
  }
  ahead.FetchSome();
  if (game.ended()) {
    End(index);
    routine = false;
  }
  Publish(index, routine ? &choices : nullptr);
  ahead.FetchRest();
}

// After a routine step, `played` is its choices.
void Batch::Publish(int index, const Choices* played) {
  const Game& game = games_[index];
  const int slots = this->slots();
  Observation* both = &observations_[size_t{2} * index];
  if (played != nullptr) {
    internal::ObserveAgain(rules_->dex(), game.state, game.knowledge, *played,
                           both);
  } else {
    Observe(rules_->dex(), game.state, game.knowledge, both);
  }
  uint8_t* mask = &masks_[size_t{2} * index * slots * kActions];
  internal::ActionSets& offered = menus_[index].offered;
  const internal::ActionSets before = std::exchange(offered, game.legal);
  for (int side = 0; side < 2; ++side) {
    ActionSet* own = &offered[size_t{2} * side];
    if (game.ended() || (side == 1 && options_.opponent)) {
      std::fill_n(own, slots, ActionSet());
    } else if (game.state.phase == Phase::kTeamPreview) {
      const Choice& picks = game.picks[side];
      for (int slot = 0; slot < slots; ++slot)
        own[slot] = PicksLeft(game.state, side, picks, slot);
      for (int i = 0; i < picks.team_size; ++i)
        *both[side].party[picks.team[i]].picked = static_cast<int16_t>(i + 1);
    } else if (MayHaveHiddenLimits(game.state, side)) {
      const View view = ViewOf(*rules_, game.state, game.knowledge, side);
      for (int slot = 0; slot < slots; ++slot)
        own[slot] = ActionSet(OptionsFor(*rules_, view, slot));
    }
    for (int slot = 0; slot < slots; ++slot, mask += kActions) {
      own[slot].PassIfEmpty();
      own[slot].UpdateMask(before[2 * side + slot], mask);
    }
  }
}

void Batch::SampleActions(std::span<int32_t> actions) {
  const int slots = this->slots();
  ForEachGame(kSampleGrain, [&](int index) {
    Menu& menu = menus_[index];
    int32_t* action = &actions[size_t{2} * index * slots];
    for (int seat = 0; seat < kSeats; seat += 3 - slots)
      *action++ = menu.offered[seat].Pick(menu.dice);
  });
}

}  // namespace pokeround
