// How a batch is made, and how its battles begin.

#include <algorithm>
#include <cstddef>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sim/agents/batch.h"
#include "sim/agents/game.h"
#include "sim/agents/memory.h"
#include "sim/agents/pool.h"
#include "sim/choice_text.h"
#include "sim/genders.h"
#include "sim/start.h"
#include "util/status_macros.h"
#include "util/threads.h"

namespace pokeround {
namespace {

constexpr int kMostBattles = 1 << 20;

absl::Status CheckPair(const BatchPair& pair, size_t teams) {
  for (const int place : pair) {
    if (place >= 0 && std::cmp_less(place, teams)) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "a pair names place ", place, ", and the pool has ", teams, " teams"));
  }
  return absl::OkStatus();
}

absl::Status CheckPosition(const BatchPosition& position,
                           const Format& format) {
  if (position.state.phase == Phase::kOver)
    return absl::InvalidArgumentError(
        "a battle cannot begin at a position that is over");
  if (position.state.slots() != format.slots)
    return absl::InvalidArgumentError(
        absl::StrCat("a position is not one of ", format.name));
  return absl::OkStatus();
}

absl::Status CheckOptions(const BatchOptions& options, const Format& format,
                          size_t teams) {
  if (options.size < 1 || options.size > kMostBattles) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a batch has 1 to ", kMostBattles, " battles, not ", options.size));
  }
  if (options.threads < 0 || options.max_turns < 0)
    return absl::InvalidArgumentError("threads and turns cannot be negative");
  if (!options.pairs.empty() && !options.positions.empty())
    return absl::InvalidArgumentError(
        "battles begin with pairs or at positions, not both");
  for (const BatchPair& pair : options.pairs)
    POKEROUND_RETURN_IF_ERROR(CheckPair(pair, teams));
  for (const BatchPosition& position : options.positions)
    POKEROUND_RETURN_IF_ERROR(CheckPosition(position, format));
  return absl::OkStatus();
}

template <typename T>
const T* DrawOne(const std::vector<T>& items, Dice& dice) {
  return items.empty() ? nullptr
                       : &items[dice.Below(static_cast<int>(items.size()))];
}

}  // namespace

absl::StatusOr<Batch> Batch::Create(const Rules& rules, const Format& format,
                                    std::vector<Team> pool,
                                    const BatchOptions& options) {
  POKEROUND_RETURN_IF_ERROR(CheckOptions(options, format, pool.size()));
  if (pool.empty() && options.positions.empty())
    return absl::InvalidArgumentError("a team is needed");
  POKEROUND_RETURN_IF_ERROR(CheckPool(rules, format.slots, pool));
  std::vector<Mirror> mirrors(pool.size());
  for (size_t i = 0; i < pool.size(); ++i) {
    const Team& team = mirrors[i].team = AtFormatLevel(format, pool[i]);
    mirrors[i].blank_genders = internal::BlankGenders(team);
    POKEROUND_ASSIGN_OR_RETURN(
        mirrors[i].state,
        NewBattle(rules, format.slots, format.bring, team, team));
  }
  return Batch(rules, format, std::move(mirrors), std::nullopt, options);
}

absl::StatusOr<Batch> Batch::Dealing(const Format& format,
                                     const BatchOptions& options) {
  POKEROUND_RETURN_IF_ERROR(CheckOptions(options, format, 0));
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
      teams_(size_t{2} * size()),
      truncations_(size()),
      final_observations_(size_t{2} * size()),
      taken_(size_t{2} * size() * slots()),
      histories_(options.keeps_histories ? size_t{2} * size() : 0) {
  options_.threads = ThreadCount(options.threads, size());
  if (format.open_sheets) options_.sheets = Sheets::kOpen;
  Reset(options.seed);
}

void Batch::Seed(int index, uint64_t seed) {
  games_[index].dice = Dice(seed, uint64_t{2} * index);
  menus_[index].dice = Dice(seed, uint64_t{2} * index + 1);
}

absl::Status Batch::Restart(int index, const BatchRestart& restart) {
  if (index < 0 || index >= size())
    return absl::InvalidArgumentError(
        absl::StrCat("there is no battle ", index));
  if (restart.pair && restart.position)
    return absl::InvalidArgumentError(
        "a battle begins with a pair or at a position, not both");
  if (restart.pair)
    POKEROUND_RETURN_IF_ERROR(CheckPair(*restart.pair, mirrors_.size()));
  if (restart.position)
    POKEROUND_RETURN_IF_ERROR(CheckPosition(*restart.position, format_));
  if (restart.seed) Seed(index, *restart.seed);
  rewards_[size_t{2} * index] = rewards_[size_t{2} * index + 1] = 0;
  dones_[index] = truncations_[index] = 0;
  Begin(index, restart.pair ? &*restart.pair : nullptr,
        restart.position ? &*restart.position : nullptr);
  Publish(index, nullptr);
  return absl::OkStatus();
}

State Batch::DrawTeams(int index, const BatchPair* pair) {
  Dice& dice = games_[index].dice;
  int32_t* places = &teams_[size_t{2} * index];
  const auto keep = [&](const Team& first, const Team& second) {
    if (histories_.empty()) return;
    internal::BatchHistory& history = histories_[size_t{2} * index];
    history.teams = {first, second};
    history.dice = dice;
  };
  if (dealer_) {
    const Team first = dealer_->Deal(dice), second = dealer_->Deal(dice);
    keep(first, second);
    return *internal::BeforeLeads(*rules_, format_, first, second, dice);
  }
  for (int side = 0; side < 2; ++side)
    places[side] = pair != nullptr
                       ? (*pair)[side]
                       : dice.Below(static_cast<int>(mirrors_.size()));
  keep(mirrors_[places[0]].team, mirrors_[places[1]].team);
  State state = mirrors_[places[0]].state;
  state.sides[1] = mirrors_[places[1]].state.sides[1];
  const internal::GenderDraw genders(dice);
  for (int side = 0; side < 2; ++side)
    genders.Fill(side, mirrors_[places[side]].blank_genders, state);
  return state;
}

// As StartWatchedBattle, with the teams checked and their stats worked out.
void Batch::Begin(int index, const BatchPair* pair,
                  const BatchPosition* position) {
  Game& game = games_[index];
  State& state = game.state;
  if (pair == nullptr && position == nullptr) {
    pair = DrawOne(options_.pairs, game.dice);
    position = DrawOne(options_.positions, game.dice);
  }
  if (!histories_.empty())
    histories_[size_t{2} * index + 1] =
        std::exchange(histories_[size_t{2} * index], internal::BatchHistory());
  teams_[size_t{2} * index] = teams_[size_t{2} * index + 1] = -1;
  state = position != nullptr ? position->state : DrawTeams(index, pair);
  game.running.reset();
  game.picks = {};
  game.last_turn = options_.max_turns == 0
                       ? INT32_MAX
                       : std::max(0, state.turn - 1) +
                             std::min(options_.max_turns, kTurnLimit);
  if (position != nullptr) {
    game.knowledge = position->knowledge;
    for (int seat = 0; seat < kSeats; seat += 3 - slots())
      game.legal[seat] =
          internal::ActionSet(OptionsFor(*rules_, state, seat / 2, seat % 2));
    return;
  }
  game.knowledge =
      Glance(*rules_, state, format_.team_preview, options_.sheets);
  if (format_.team_preview) return;
  internal::Lookahead nothing;
  game.Play(
      *rules_,
      {DefaultChoice(*rules_, state, 0), DefaultChoice(*rules_, state, 1)},
      nothing);
}

}  // namespace pokeround
