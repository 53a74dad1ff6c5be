#include "sim/agents/batch.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sim/agents/game.h"
#include "sim/agents/memory.h"
#include "sim/agents/pool.h"
#include "sim/agents/preview.h"
#include "sim/agents/view.h"
#include "sim/choice_text.h"
#include "sim/genders.h"
#include "sim/start.h"
#include "util/status_macros.h"
#include "util/threads.h"

namespace pokeround {
namespace {

using internal::ActionSet;

constexpr int kMostBattles = 1 << 20;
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

absl::Status CheckOptions(const BatchOptions& options) {
  if (options.size < 1 || options.size > kMostBattles) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a batch has 1 to ", kMostBattles, " battles, not ", options.size));
  }
  if (options.threads < 0)
    return absl::InvalidArgumentError("threads cannot be negative");
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Batch> Batch::Create(const Rules& rules, const Format& format,
                                    std::vector<Team> pool,
                                    const BatchOptions& options) {
  POKEROUND_RETURN_IF_ERROR(CheckOptions(options));
  if (pool.empty()) return absl::InvalidArgumentError("a team is needed");
  POKEROUND_RETURN_IF_ERROR(CheckPool(rules, format.slots, pool));
  std::vector<Mirror> mirrors(pool.size());
  for (size_t i = 0; i < pool.size(); ++i) {
    const Team team = AtFormatLevel(format, pool[i]);
    mirrors[i].blank_genders = internal::BlankGenders(team);
    POKEROUND_ASSIGN_OR_RETURN(
        mirrors[i].state,
        NewBattle(rules, format.slots, format.bring, team, team));
  }
  return Batch(rules, format, std::move(mirrors), std::nullopt, options);
}

absl::StatusOr<Batch> Batch::Dealing(const Format& format,
                                     const BatchOptions& options) {
  POKEROUND_RETURN_IF_ERROR(CheckOptions(options));
  POKEROUND_ASSIGN_OR_RETURN(const Dealer dealer, Dealer::Of(format));
  return Batch(StandardRules(format.rules), format, {}, dealer, options);
}

Batch::Batch(const Rules& rules, const Format& format,
             std::vector<Mirror> mirrors, std::optional<Dealer> dealer,
             const BatchOptions& options)
    : rules_(&rules),
      format_(format),
      mirrors_(std::move(mirrors)),
      dealer_(dealer),
      options_(options),
      games_(internal::OnHugePages<Game>(size())),
      menus_(size()),
      observations_(internal::OnHugePages<Observation>(size_t{2} * size())),
      masks_(internal::OnHugePages<uint8_t>(size_t{2} * size() * slots() *
                                            kActions)),
      rewards_(size_t{2} * size()),
      dones_(size()),
      teams_(size_t{2} * size()) {
  options_.threads = ThreadCount(options.threads, size());
  if (format.open_sheets) options_.sheets = Sheets::kOpen;
  Reset(options.seed);
}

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
      const int count = std::max(grain / 8, (size() - next) / (2 * threads));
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
  ForEachGame(kStepGrain, [&](int index) {
    games_[index].dice = Dice(seed, uint64_t{2} * index);
    menus_[index].dice = Dice(seed, uint64_t{2} * index + 1);
    Begin(index);
    Publish(index, nullptr);
  });
}

State Batch::DrawTeams(Dice& dice, int32_t* places) const {
  if (dealer_) {
    places[0] = places[1] = -1;
    const Team first = dealer_->Deal(dice), second = dealer_->Deal(dice);
    return *internal::BeforeLeads(*rules_, format_, first, second, dice);
  }
  for (int side = 0; side < 2; ++side)
    places[side] = dice.Below(static_cast<int>(mirrors_.size()));
  State state = mirrors_[places[0]].state;
  state.sides[1] = mirrors_[places[1]].state.sides[1];
  const internal::GenderDraw genders(dice);
  for (int side = 0; side < 2; ++side)
    genders.Fill(side, mirrors_[places[side]].blank_genders, state);
  return state;
}

// As StartWatchedBattle, with the teams checked and their stats worked out.
void Batch::Begin(int index) {
  Game& game = games_[index];
  State& state = game.state;
  state = DrawTeams(game.dice, &teams_[size_t{2} * index]);
  game.running.reset();
  game.picks = {};
  game.knowledge =
      Glance(*rules_, state, format_.team_preview, options_.sheets);
  if (format_.team_preview) return;
  internal::Lookahead nothing;
  game.Play(
      *rules_,
      {DefaultChoice(*rules_, state, 0), DefaultChoice(*rules_, state, 1)},
      nothing);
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

void Batch::StepOne(int index, const int32_t* actions) {
  Game& game = games_[index];
  State& state = game.state;
  float* rewards = &rewards_[size_t{2} * index];
  rewards[0] = rewards[1] = 0;
  if (state.phase == Phase::kOver) return;
  dones_[index] = 0;
  const size_t next = index + 1;
  internal::Lookahead ahead(observations_.data() + 2 * next,
                            masks_.data() + 2 * next * slots() * kActions,
                            &game + 1);

  ahead.FetchSome();
  Choices choices;
  bool ready = true;
  if (state.phase == Phase::kTeamPreview) {
    ready = Pick(game, actions);
    choices = game.picks;
  } else {
    for (int side = 0; side < 2; ++side) {
      Choice& choice = choices[side];
      for (int slot = 0; slot < slots(); ++slot)
        choice.slots[slot] = kOptions[*actions++];
      if (!OptionsFit(state, side, choice) && MustChoose(state, side))
        Reconcile(state, side, menus_[index].offered, choice);
      if (!MayHaveHiddenLimits(state, side)) continue;
      for (int slot = 0; slot < slots(); ++slot) {
        if (game.legal[2 * side + slot].Has(ActionOf(choice.slots[slot])))
          continue;
        game.knowledge.ShowLimits(side);
        ready = false;
      }
    }
  }
  // A switch that is still queued at a step's end is made in a later step.
  bool routine =
      ready && state.phase != Phase::kTeamPreview &&
      std::ranges::count(state.queue, ActionKind::kSwitch, &Action::kind) == 0;
  if (ready) game.Play(*rules_, choices, ahead);
  routine = routine && game.running->routine();
  ahead.FetchSome();
  if (state.phase == Phase::kOver) {
    dones_[index] = 1;
    if (state.winner != Winner::kTie) {
      rewards[0] = state.winner == Winner::kP1 ? 1 : -1;
      rewards[1] = -rewards[0];
    }
    if (options_.auto_reset) Begin(index);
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
    if (game.state.phase == Phase::kTeamPreview) {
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
