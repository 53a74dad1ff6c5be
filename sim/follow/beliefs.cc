#include "sim/follow/beliefs.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/follow/broad_sets.h"
#include "sim/follow/hypothesis.h"
#include "sim/follow/journal.h"
#include "util/status_macros.h"

namespace pokeround::follow {
namespace {

using internal::Certainty;
using internal::Journal;
using internal::Misfit;
using internal::Record;

// Formes that differ in looks alone share their sets.
bool PlaysAlike(const Dex& dex, Species a, Species b) {
  return dex[a].base_stats == dex[b].base_stats &&
         dex[a].types == dex[b].types && dex[a].abilities == dex[b].abilities;
}

struct Trial {
  PokemonSet set;
  double log_weight = 0;
  Misfit misfit;
  std::unique_ptr<internal::Hypothesis> hypothesis;  // Until it is ruled out.
};

// Some sets in one Pokémon's place, each taken through the log.
class Trials {
 public:
  void Start(const Journal& journal, MonId id,
             std::span<const Priors::Entry> sets) {
    const Rules& rules = journal.tracker().rules();
    const Dex& dex = rules.dex();
    const Record& known = journal.tracker().record(id);
    internal::Premises premises = journal.premises();
    trials.clear();
    read_ = 0;
    for (const auto& [set, weight] : sets) {
      Trial& trial = trials.emplace_back(Trial{set, std::log(weight)});
      trial.set.training.level = known.shown.training.level;
      trial.set.gender = known.shown.gender;
      trial.set.blank_gender = false;
      const Species listed =
          internal::AsListed(internal::AsBrought(dex, set.species));
      if (!known.veiled && listed != known.shown.species) {
        if (!PlaysAlike(dex, listed, known.shown.species)) {
          trial.misfit = {Misfit::Kind::kShown, known.shown.species};
          continue;
        }
        trial.set.species = known.shown.species;
      }
      premises[SideOf(id)][MemberOf(id)] = {trial.set, known.name,
                                            Certainty::kSupposed};
      trial.hypothesis = std::make_unique<internal::Hypothesis>(
          rules, journal.format(), premises, id);
    }
  }

  // With `lenient`, a contradiction makes a set unlikely but not impossible.
  void CatchUp(const internal::History& history, bool lenient) {
    constexpr double kLogOfUnlikely = -14;
    for (Trial& trial : trials) {
      for (size_t i = read_; i < history.events.size() && trial.hypothesis;
           ++i) {
        Misfit misfit;
        const double likelihood =
            trial.hypothesis->Observe(history.events[i], history, misfit);
        if (likelihood != 1) trial.log_weight += std::log(likelihood);
        if (!misfit) continue;
        if (lenient) {
          if (misfit.kind != Misfit::Kind::kShown)
            trial.log_weight += kLogOfUnlikely;
          continue;
        }
        trial.misfit = misfit;
        trial.hypothesis.reset();
      }
    }
    read_ = history.events.size();
  }

  bool any_left() const {
    return std::ranges::any_of(
        trials, [](const Trial& trial) { return !trial.misfit; });
  }

  std::vector<double> Probabilities() const {
    double most = -HUGE_VAL, sum = 0;
    for (const Trial& trial : trials) {
      if (!trial.misfit) most = std::max(most, trial.log_weight);
    }
    std::vector<double> shares;
    for (const Trial& trial : trials)
      sum += shares.emplace_back(
          trial.misfit ? 0 : std::exp(trial.log_weight - most));
    for (double& share : shares) share = sum > 0 ? share / sum : 0;
    return shares;
  }

  const PokemonSet& Draw(Dice& dice) const {
    const std::vector<double> shares = Probabilities();
    double rest = pokeround::internal::DrawShare(dice);
    size_t drawn = 0;
    for (size_t i = 0; i < shares.size() && rest >= 0; ++i) {
      if (shares[i] > 0) drawn = i;
      rest -= shares[i];
    }
    return trials[drawn].set;
  }

  std::vector<Trial> trials;

 private:
  size_t read_ = 0;
};

// For a place that neither team preview nor the battle has filled.
PokemonSet DrawStranger(const Priors& priors,
                        const std::array<internal::Premise, kMaxTeamSize>& team,
                        int level, Dice& dice) {
  constexpr int kTriesOfPriors = 100;
  const Dex& dex = priors.rules().dex();
  for (int tries = 0;; ++tries) {
    const PokemonSet* set =
        tries < kTriesOfPriors ? priors.candidates().Draw(dice) : nullptr;
    const Species species =
        set != nullptr ? set->species
                       : static_cast<Species>(dice.Below(kCountOf<Species>));
    const SpeciesData& data = dex[species];
    if (std::ranges::any_of(team, [&](const internal::Premise& other) {
          return dex[other.set.species].base_species == data.base_species;
        })) {
      continue;
    }
    if (set != nullptr) return *set;
    if (!data.standard || data.can_evolve || data.base_species != species)
      continue;
    Record blank = {.shown = {.species = species}};
    blank.shown.training.level = level;
    blank.shown.gender = data.gender;
    const auto sets = internal::BroadSets(priors.rules(), blank, {});
    return sets[dice.Below(static_cast<int>(sets.size()))].set;
  }
}

}  // namespace

struct Beliefs::Suspect {
  // What the trials were made for. They start again when that changes.
  struct Basis {
    friend bool operator==(const Basis&, const Basis&) = default;
    int revision = -1;
    PokemonSet facts;
    int max_hp = 0;
  };

  const Trials& live() const { return broad.trials.empty() ? priors : broad; }

  Basis priors_basis, broad_basis;
  Trials priors, broad;
};

struct Beliefs::Teams {
  internal::Premises premises;
  std::array<int, 2> brought;  // A bit for each member.
};

Beliefs::Beliefs(std::shared_ptr<const Priors> priors)
    : priors_(std::move(priors)), suspects_(2 * kMaxTeamSize) {}
Beliefs::Beliefs(Beliefs&&) noexcept = default;
Beliefs& Beliefs::operator=(Beliefs&&) noexcept = default;
Beliefs::~Beliefs() = default;

absl::Status Beliefs::Update(const Follower& follower, int side) {
  if (!follower.started())
    return absl::FailedPreconditionError(
        "the log ends before the battle begins");
  const Journal& journal = follower.journal();
  const Rules& rules = journal.tracker().rules();
  priors_ = OrDefault(std::move(priors_), follower.format());
  if (priors_->rules().game() != rules.game())
    return absl::InvalidArgumentError("the priors are for another game");
  for (int i = 0; i < kMaxTeamSize; ++i) {
    const MonId id = MakeMonId(side, i);
    const Record& known = journal.tracker().record(id);
    Suspect& suspect = suspects_[kMaxTeamSize * side + i];
    if (!known.exists() || known.certainty == Certainty::kGiven) {
      suspect = {};
      continue;
    }
    const auto sets = priors_->Of(known.shown.species);
    // Usage makes up sets around the facts, so each new one starts them again.
    Suspect::Basis basis = {journal.revision(), {known.shown.species}};
    if (priors_->HasUsage(known.shown.species)) basis.facts = known.shown;
    if (std::exchange(suspect.priors_basis, basis) != basis) {
      std::vector<Priors::Entry> all = priors_->FromUsage(known.shown);
      all.insert(all.begin(), sets.begin(), sets.end());
      suspect.priors.Start(journal, id, all);
    }
    suspect.priors.CatchUp(journal.history(), /*lenient=*/false);
    if (suspect.priors.any_left()) {
      suspect.broad = {};
      suspect.broad_basis = {};
      continue;
    }
    basis = {journal.revision(),
             {known.forme, known.shown.ability, known.shown.item},
             known.max_hp};
    if (std::exchange(suspect.broad_basis, basis) != basis)
      suspect.broad.Start(journal, id, internal::BroadSets(rules, known, sets));
    suspect.broad.CatchUp(journal.history(), /*lenient=*/true);
  }
  return absl::OkStatus();
}

absl::Status Beliefs::Update(const Follower& follower) {
  POKEROUND_RETURN_IF_ERROR(Update(follower, 0));
  return Update(follower, 1);
}

absl::StatusOr<std::vector<Belief>> Beliefs::About(const Follower& follower,
                                                   int side) {
  POKEROUND_RETURN_IF_ERROR(Update(follower, side));
  std::vector<Belief> beliefs;
  const internal::Tracker& tracker = follower.journal().tracker();
  for (const MonId id : tracker.Strangers(side)) {
    const Record& known = tracker.record(id);
    Belief& belief = beliefs.emplace_back(Belief{known.shown.species});
    const Suspect& suspect = suspects_[kMaxTeamSize * side + MemberOf(id)];
    for (const Trials* trials : {&suspect.priors, &suspect.broad}) {
      const bool broad = trials == &suspect.broad;
      const std::vector<double> shares = trials->Probabilities();
      for (size_t n = 0; const Trial& trial : trials->trials) {
        belief.candidates.push_back(
            {broad ? internal::WithFacts(trial.set, known) : trial.set,
             shares[n++], broad, trial.misfit.turn, Reason(trial.misfit)});
      }
    }
  }
  return beliefs;
}

absl::StatusOr<Battle> Beliefs::SampleBattle(const Follower& follower,
                                             uint64_t seed) {
  Dice dice(seed);
  POKEROUND_ASSIGN_OR_RETURN(const State state, SampleWorld(follower, dice));
  return Battle({follower.format(), state},
                follower.journal().tracker().knowledge(), seed);
}

absl::StatusOr<State> Beliefs::SampleWorld(const Follower& follower,
                                           Dice& dice) {
  POKEROUND_RETURN_IF_ERROR(Update(follower));
  const Teams teams = DrawTeams(follower, dice);
  return follower.journal().World(teams.premises, teams.brought, dice);
}

absl::StatusOr<std::vector<absl::StatusOr<State>>> Beliefs::SampleHindsight(
    const Follower& follower, std::span<const size_t> events, Dice& dice) {
  POKEROUND_RETURN_IF_ERROR(Update(follower));
  const Teams teams = DrawTeams(follower, dice);
  return follower.journal().Worlds(teams.premises, teams.brought, events, dice);
}

absl::StatusOr<Team> Beliefs::SampleTeam(const Follower& follower, int side,
                                         Dice& dice) {
  POKEROUND_RETURN_IF_ERROR(Update(follower));
  const Teams teams = DrawTeams(follower, dice);
  Team team;
  for (const internal::Premise& premise : teams.premises[side]) {
    if (premise.certainty != Certainty::kUnknown)
      team.members[team.size++] = premise.set;
  }
  return team;
}

Beliefs::Teams Beliefs::DrawTeams(const Follower& follower, Dice& dice) const {
  const Journal& journal = follower.journal();
  const internal::Tracker& tracker = journal.tracker();
  internal::Premises premises = journal.premises();
  std::array<int, 2> brought = {};
  for (int side = 0; side < 2; ++side) {
    SmallList<int, kMaxTeamSize> unseen;
    int open = tracker.team_size(side), level = journal.format().level;
    for (int i = 0; i < kMaxTeamSize; ++i) {
      const Record& known = tracker.record(MakeMonId(side, i));
      if (!known.exists()) continue;
      level = known.shown.training.level;
      if (known.entered || known.requested) {
        --open;
        brought[side] |= 1 << i;
      } else {
        unseen.push_back(i);
      }
      if (known.certainty == Certainty::kGiven) continue;
      const Trials& trials = suspects_[kMaxTeamSize * side + i].live();
      premises[side][i] = {internal::WithFacts(trials.Draw(dice), known),
                           known.name, Certainty::kSupposed};
    }
    for (int left = unseen.size(); open > 0 && left > 0; --open) {
      std::swap(unseen[dice.Below(left)], unseen[left - 1]);
      brought[side] |= 1 << unseen[--left];
    }
    for (int i = 0; i < kMaxTeamSize && open > 0; ++i) {
      if (premises[side][i].certainty != Certainty::kUnknown) continue;
      premises[side][i] = {DrawStranger(*priors_, premises[side], level, dice),
                           0, Certainty::kSupposed};
      --open;
    }
  }
  return {premises, brought};
}

}  // namespace pokeround::follow
