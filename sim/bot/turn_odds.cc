#include "sim/bot/turn_odds.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "sim/bot/moments.h"
#include "sim/choice_text.h"
#include "sim/outcomes/report.h"
#include "sim/public_hp.h"
#include "util/json.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

using internal::Moment;

// After U-turn and its like, those come in who did in the log.
Choices Replacements(const Rules& rules, const State& state,
                     std::span<const Moment> later) {
  Choices choices;
  for (int side = 0; side < 2; ++side) {
    if (!MustChoose(state, side)) continue;
    choices[side] = DefaultChoice(rules, state, side);
    for (const Moment& moment : later) {
      if (!moment.replacement()) break;
      if (moment.rows[side] == nullptr) continue;
      const auto shown =
          internal::ChoiceShown(rules, state, *moment.rows[side], {});
      if (!shown) continue;
      choices[side] = *shown;
      break;
    }
  }
  return choices;
}

void Add(const internal::OddsRun& run, TurnOdds& odds) {
  odds.unexplored += run.unexplored;
  for (const Summary::Member& member : run.summary.Members()) {
    const Pokemon& before = run.Before(member.id);
    const auto percent = [&](size_t hp) {
      return std::min(100, HpPercent(hp, before.max_hp));
    };
    auto own = std::ranges::find_if(odds.members, [&](const auto& other) {
      return other.side == before.side() && other.species == before.species;
    });
    if (own == odds.members.end()) {
      own = odds.members.insert(own, {before.side(), before.species,
                                      percent(before.hp), before.status});
    }
    for (size_t hp = 0; hp < member.hp.size(); ++hp)
      own->hp[percent(hp)] += member.hp[hp];
    for (int i = 0; i < kCountOf<Status>; ++i)
      own->status.values[i] += member.status.values[i];
  }
}

bool CanChange(const TurnOdds::Member& member) {
  const auto others = [](std::span<const double> chances, int usual) {
    return std::ranges::count_if(chances, std::identity()) >
           (chances[usual] != 0);
  };
  return others(member.hp, member.hp_before) ||
         others(member.status.values, static_cast<int>(member.status_before));
}

}  // namespace

absl::StatusOr<TurnOdds> OddsOfTurn(
    const follow::Follower& follower,
    std::shared_ptr<const follow::Priors> priors, int turn, uint64_t seed) {
  if (!follower.started())
    return absl::FailedPreconditionError(
        "the log ends before the battle begins");
  std::vector<size_t> events;
  const auto rows = follow::internal::DecisionsIn(follower, events);
  const std::vector<Moment> moments = internal::MomentsOf(rows, events);
  const auto moment = std::ranges::find_if(moments, [&](const Moment& each) {
    return each.turn() == turn && !each.replacement();
  });
  if (moment == moments.end())
    return absl::InvalidArgumentError(
        absl::StrCat("the log has no choices for turn ", turn));

  const Rules& rules = StandardRules(follower.format().rules);
  follow::Beliefs beliefs(
      follow::OrStandIns(std::move(priors), follower.format()));
  Solver solver(rules);
  const OutcomeOptions options = {
      .max_bytes = size_t{16} << 20, .replacements = [&](const State& state) {
        return Replacements(rules, state, {moment + 1, moments.end()});
      }};
  TurnOdds odds;
  int worlds = 0;
  for (int world = 0; world < internal::kWorlds; ++world) {
    Dice dice(seed, world);
    POKEROUND_ASSIGN_OR_RETURN(
        const auto states,
        beliefs.SampleHindsight(follower, {&moment->event, 1}, dice));
    if (!states[0].ok()) continue;
    POKEROUND_ASSIGN_OR_RETURN(
        const internal::Played played,
        internal::PlayedAt(*moment, solver, rules, *states[0], seed));
    if (!played.fits) continue;
    POKEROUND_ASSIGN_OR_RETURN(
        const internal::OddsRun run,
        internal::RunOdds({follower.format(), *states[0]}, played.choices,
                          options));
    odds.choices = played.words;
    Add(run, odds);
    ++worlds;
  }
  if (worlds == 0)
    return absl::FailedPreconditionError(absl::StrCat(
        "the choices of turn ", turn, " fit none of the sets that were drawn"));
  std::erase_if(odds.members, std::not_fn(CanChange));
  odds.unexplored /= worlds;
  for (TurnOdds::Member& member : odds.members) {
    for (double& chance : member.hp) chance /= worlds;
    for (double& chance : member.status.values) chance /= worlds;
  }
  return odds;
}

std::string TurnOddsJson(const TurnOdds& odds) {
  using Json = internal::OrderedJson;
  Json members = Json::array();
  for (const TurnOdds::Member& member : odds.members) {
    Json statuses = Json::object();
    for (int i = 1; i < kCountOf<Status>; ++i) {
      const auto status = static_cast<Status>(i);
      if (member.status[status] != 0 && status != member.status_before)
        statuses[IdOf(status)] = member.status[status];
    }
    members.push_back({{"side", member.side},
                       {"species", NameOf(member.species)},
                       {"hp_before", member.hp_before},
                       {"hp", member.hp},
                       {"statuses", std::move(statuses)}});
  }
  return internal::JsonText({{"choices", odds.choices},
                             {"pokemon", std::move(members)},
                             {"unexplored", odds.unexplored}});
}

}  // namespace pokeround
