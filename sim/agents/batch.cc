#include "sim/agents/batch.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sim/agents/pool.h"
#include "sim/agents/preview.h"
#include "sim/agents/view.h"
#include "sim/choice_text.h"
#include "util/status_macros.h"
#include "util/threads.h"

namespace pokeround {
namespace {

constexpr int kMostBattles = 1 << 20;
// The battles that are worth starting a thread for.
constexpr int kStepGrain = 64;
constexpr int kSampleGrain = 1024;

void ListPicks(const State& state, int side, const Choice& picks, int slot,
               OptionList& options) {
  options.clear();
  if (picks.team_size + slot >= internal::PicksNeeded(state, side)) return;
  for (uint8_t i = 0; i < state.sides[side].size; ++i) {
    if (!internal::IsPicked(picks, i))
      options.push_back({Option::Kind::kSwitch, i});
  }
}

}  // namespace

absl::StatusOr<Batch> Batch::Create(const Rules& rules, const Format& format,
                                    std::vector<Team> pool,
                                    const BatchOptions& options) {
  if (options.size < 1 || options.size > kMostBattles) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a batch has 1 to ", kMostBattles, " battles, not ", options.size));
  }
  if (options.threads < 0)
    return absl::InvalidArgumentError("threads cannot be negative");
  if (pool.empty()) return absl::InvalidArgumentError("a team is needed");
  POKEROUND_RETURN_IF_ERROR(CheckPool(rules, format.slots, pool));
  POKEROUND_RETURN_IF_ERROR(
      NewBattle(rules, format.slots, format.bring, pool[0], pool[0]).status());
  return Batch(rules, format, std::move(pool), options);
}

Batch::Batch(const Rules& rules, const Format& format, std::vector<Team> pool,
             const BatchOptions& options)
    : rules_(&rules),
      format_(format),
      pool_(std::move(pool)),
      options_(options),
      games_(size()),
      menus_(size()),
      observations_(size_t{2} * size()),
      masks_(size_t{2} * size() * slots() * kActions),
      rewards_(size_t{2} * size()),
      dones_(size()),
      teams_(size_t{2} * size()) {
  options_.threads = ThreadCount(options.threads, size());
  Reset(options.seed);
}

template <typename Visit>
void Batch::ForEachGame(int grain, const Visit& visit) {
  std::atomic<int> next = 0;
  OnThreads(ThreadCount(options_.threads, size() / grain), [&](int) {
    for (int first; (first = next.fetch_add(grain)) < size();) {
      for (int i = first; i < std::min(first + grain, size()); ++i) visit(i);
    }
  });
}

void Batch::Reset(uint64_t seed) {
  std::ranges::fill(rewards_, 0.0F);
  std::ranges::fill(dones_, 0);
  ForEachGame(kStepGrain, [&](int index) {
    games_[index].dice = Dice(seed, uint64_t{2} * index);
    menus_[index].dice = Dice(seed, uint64_t{2} * index + 1);
    OptionTable options;
    Begin(index, options);
    Publish(index, options);
  });
}

void Batch::Begin(int index, OptionTable& options) {
  Game& game = games_[index];
  int32_t* teams = &teams_[size_t{2} * index];
  for (int side = 0; side < 2; ++side)
    teams[side] = game.dice.Below(static_cast<int>(pool_.size()));
  game.picks = {};
  // Create has checked the teams.
  game.state =
      *StartWatchedBattle(*rules_, format_, pool_[teams[0]], pool_[teams[1]],
                          options_.sheets, game.dice, game.knowledge);
  if (!format_.team_preview) ListAllOptions(*rules_, game.state, options);
}

absl::Status Batch::Step(std::span<const int32_t> actions) {
  const size_t width = size_t{2} * slots();
  if (actions.size() != width * size()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a step takes ", width * size(), " actions, not ", actions.size()));
  }
  const int32_t* action = actions.data();
  for (int index = 0; index < size(); ++index) {
    for (int seat = 0; seat < kSeats; seat += 3 - slots(), ++action) {
      const bool in_range = *action >= 0 && *action < kActions;
      if (in_range && menus_[index].Has(seat, *action)) continue;
      return absl::InvalidArgumentError(absl::StrCat(
          "battle ", index, ", p", seat / 2 + 1, ", slot ", seat % 2 + 1,
          ": the mask does not allow action ", *action,
          in_range ? " (" + OptionText(OptionOf(*action)) + ")" : ""));
    }
  }
  ForEachGame(kStepGrain,
              [&](int index) { StepOne(index, &actions[width * index]); });
  return absl::OkStatus();
}

// True once both orders are complete.
bool Batch::Pick(Game& game, const int32_t* actions) const {
  bool complete = true;
  for (int side = 0; side < 2; ++side) {
    Choice& picks = game.picks[side];
    for (int slot = 0; slot < slots(); ++slot) {
      int position = actions[side * slots() + slot] - 1;
      if (position < 0) continue;
      for (int other = 0; internal::IsPicked(picks, position);)
        position = other++;
      picks.team[picks.team_size++] = position;
    }
    complete &= picks.team_size == internal::PicksNeeded(game.state, side);
  }
  for (int side = 0; side < 2 && complete; ++side)
    internal::CompleteOrder(game.state, side, game.picks[side]);
  return complete;
}

// Masks cannot say that two actions exclude each other, so the second gives
// way.
Choice Batch::Decode(int index, int side, const int32_t* actions) const {
  const State& state = games_[index].state;
  Choice choice;
  for (int slot = 0; slot < slots(); ++slot)
    choice.slots[slot] = OptionOf(actions[side * slots() + slot]);
  if (OptionsFit(state, side, choice) || !MustChoose(state, side))
    return choice;
  Option plain = choice.slots[1];
  plain.gimmick = Gimmick::kNone;
  for (const int slot : {1, 0}) {
    const auto fits = [&](int action) {
      if (!menus_[index].Has(2 * side + slot, action)) return false;
      Choice changed = choice;
      changed.slots[slot] = OptionOf(action);
      if (!OptionsFit(state, side, changed)) return false;
      choice = changed;
      return true;
    };
    if (slot == 1 && fits(ActionOf(plain))) break;
    for (int action = 0; action < kActions; ++action) {
      if (fits(action)) return choice;
    }
  }
  return choice;
}

void Batch::StepOne(int index, const int32_t* actions) {
  Game& game = games_[index];
  State& state = game.state;
  float* rewards = &rewards_[size_t{2} * index];
  rewards[0] = rewards[1] = 0;
  if (state.phase == Phase::kOver) return;
  dones_[index] = 0;

  OptionTable options;
  Choices choices;
  bool ready = true;
  if (state.phase == Phase::kTeamPreview) {
    ready = Pick(game, actions);
    choices = game.picks;
  } else {
    for (int side = 0; side < 2; ++side) {
      choices[side] = Decode(index, side, actions);
      if (MayHaveHiddenLimits(state, side) &&
          !CheckChoice(*rules_, state, side, choices[side]).ok()) {
        game.knowledge.ShowLimits(side);
        ready = false;
      }
    }
  }
  if (ready) {
    Witness witness(*rules_, game.knowledge);
    AdvanceUnchecked(*rules_, state, choices, game.dice, &witness, &options);
  } else {
    ListAllOptions(*rules_, state, options);
  }
  if (state.phase == Phase::kOver) {
    dones_[index] = 1;
    if (state.winner != Winner::kTie) {
      rewards[0] = state.winner == Winner::kP1 ? 1 : -1;
      rewards[1] = -rewards[0];
    }
    if (options_.auto_reset) Begin(index, options);
  }
  Publish(index, options);
}

// `options` are the true ones, unless it is team preview.
void Batch::Publish(int index, OptionTable& options) {
  const Game& game = games_[index];
  Observation* both = &observations_[size_t{2} * index];
  Observe(rules_->dex(), game.state, game.knowledge, both);
  uint8_t* mask = &masks_[size_t{2} * index * slots() * kActions];
  for (int side = 0; side < 2; ++side) {
    OptionList* own = &options[size_t{2} * side];
    if (game.state.phase == Phase::kTeamPreview) {
      const Choice& picks = game.picks[side];
      for (int slot = 0; slot < slots(); ++slot)
        ListPicks(game.state, side, picks, slot, own[slot]);
      for (int i = 0; i < picks.team_size; ++i)
        *both[side].party[picks.team[i]].picked = static_cast<int16_t>(i + 1);
    } else if (MayHaveHiddenLimits(game.state, side)) {
      const View view = ViewOf(*rules_, game.state, game.knowledge, side);
      for (int slot = 0; slot < slots(); ++slot)
        own[slot] = OptionsFor(*rules_, view, slot);
    }
    for (int slot = 0; slot < slots(); ++slot, mask += kActions) {
      if (own[slot].empty()) own[slot].push_back({});
      std::memset(mask, 0, kActions);
      unsigned __int128 bits = 0;
      for (const Option& option : own[slot]) {
        const int action = ActionOf(option);
        mask[action] = 1;
        bits |= static_cast<unsigned __int128>(1) << action;
      }
      menus_[index].bits[2 * side + slot] = {static_cast<uint64_t>(bits),
                                             static_cast<uint64_t>(bits >> 64)};
    }
  }
}

void Batch::SampleActions(std::span<int32_t> actions) {
  ForEachGame(kSampleGrain, [&](int index) {
    Menu& menu = menus_[index];
    int32_t* action = &actions[size_t{2} * index * slots()];
    for (int seat = 0; seat < kSeats; seat += 3 - slots()) {
      const auto [low, high] = menu.bits[seat];
      const int below = std::popcount(low);
      int skip = menu.dice.Below(below + std::popcount(high));
      const bool is_high = skip >= below;
      uint64_t word = is_high ? high : low;
      for (skip -= is_high ? below : 0; skip > 0; --skip) word &= word - 1;
      *action++ = 64 * is_high + std::countr_zero(word);
    }
  });
}

}  // namespace pokeround
