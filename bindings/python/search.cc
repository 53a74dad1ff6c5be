// The equilibrium search, and the bot and the review that stand on it.

#include <cmath>
#include <memory>
#include <mutex>
#include <tuple>
#include <vector>

#include "bindings/python/battles.h"
#include "nanobind/ndarray.h"
#include "sim/bot/bot.h"
#include "sim/bot/review.h"
#include "sim/choice_text.h"

namespace pokeround::python {
namespace {

using Numbers = nb::ndarray<const float, nb::c_contig, nb::device::cpu>;
// Play-outs, seconds, threads and the seed.
using Budget = std::tuple<int64_t, double, int, uint64_t>;

SolveOptions OptionsOf(const Budget& budget) {
  return std::make_from_tuple<SolveOptions>(budget);
}

// Python's functions, where there are any. They return checked arrays.
class Delegate final : public Evaluator {
 public:
  Delegate(std::unique_ptr<Evaluator> built_in, const Battle& root,
           nb::handle evaluation, nb::handle priors, WithoutGil& without_gil)
      : built_in_(std::move(built_in)),
        root_(root),
        evaluation_(evaluation),
        priors_(priors),
        without_gil_(without_gil) {}

  void Evaluate(std::span<const State* const> states,
                std::span<float> values) override {
    const bool answered = !evaluation_.is_none() && without_gil_.InPython([&] {
      nb::list battles;
      for (const State* state : states)
        battles.append(NarratedBattle{root_.At(*state)});
      std::copy_n(nb::cast<Numbers>(evaluation_(battles)).data(), values.size(),
                  values.begin());
    });
    if (!answered) built_in_->Evaluate(states, values);
  }

  void Weigh(std::span<OptionPriors> positions) override {
    built_in_->Weigh(positions);
    if (priors_.is_none()) return;
    without_gil_.InPython([&] {
      nb::list battles;
      for (const OptionPriors& position : positions)
        battles.append(NarratedBattle{root_.At(*position.state)});
      const auto array = nb::cast<Numbers>(priors_(battles));
      const float* weights = array.data();
      for (auto& [state, options, scores, habits] : positions) {
        for (int seat = 0; seat < kSeats;
             seat += 3 - state->slots(), weights += kActions) {
          for (int i = 0; i < options[seat].size(); ++i)
            scores[seat][i] =
                std::log(weights[ActionOf(options[seat][i])] + 1e-9F);
        }
      }
    });
  }

 private:
  std::unique_ptr<Evaluator> built_in_;
  const Battle& root_;
  nb::handle evaluation_, priors_;
  WithoutGil& without_gil_;
};

// All that a search takes but for its position.
struct Job {
  // `root` is one of the worlds, with what its players know.
  auto Run(
      const Battle& root, int side,
      absl::FunctionRef<absl::StatusOr<Strategy>(Solver&, const SolveOptions&)>
          solve) const {
    WithoutGil without_gil;
    SolveOptions with = options;
    with.progress = [&](double share) {
      return without_gil.Poll([&] { report(share); });
    };
    Solver solver(root.rules(), [&](const Rules& rules) {
      return std::make_unique<Delegate>(
          hand_made ? HandMadeEvaluator(rules) : LearnedEvaluator(rules), root,
          evaluation, priors, without_gil);
    });
    const Strategy strategy =
        without_gil.Run([&] { return solve(solver, with); });
    const auto rows = [&](const std::vector<RatedChoice>& choices,
                          int chooser) {
      nb::list listed;
      const bool numbered = chooser == side || strategy.worlds == 1;
      for (const RatedChoice& rated : choices) {
        listed.append(nb::make_tuple(
            numbered
                ? std::optional(ChoiceText(root.state(), chooser, rated.choice))
                : std::nullopt,
            rated.words, rated.probability, rated.win_rate, rated.playouts));
      }
      return listed;
    };
    return nb::make_tuple(rows(strategy.choices, side),
                          rows(strategy.answers, 1 - side), strategy.value,
                          strategy.exact, strategy.playouts, strategy.worlds);
  }

  SolveOptions options;
  bool hand_made;
  nb::object evaluation, priors, report;
};

// Long work takes what it searches by value: another thread may change the
// original.

auto SolveBattle(const Job& job, NarratedBattle battle, int side) {
  return job.Run(battle, side,
                 [&](Solver& solver, const SolveOptions& options) {
                   return solver.Solve(battle.state(), side, options);
                 });
}

auto SolveView(const Job& job, PlayerView seen, const CandidateSets& sets) {
  const Battle root = Check(SampleBattle(seen, sets, job.options.seed));
  return job.Run(
      root, seen.view.side, [&](Solver& solver, const SolveOptions& options) {
        return solver.Solve(
            [&](Dice& dice) {
              return SampleWorld(root.rules(), seen.view, sets, dice);
            },
            seen.view.side, options);
      });
}

// A copy, since another thread may feed the follower once the GIL is released.
follow::Follower Snapshot(const Followed& followed) {
  return followed.Started();
}

auto SolveFollower(const Job& job, const Followed& followed, int side) {
  const follow::Follower follower = Snapshot(followed);
  follow::Beliefs beliefs(
      follow::OrStandIns(followed.priors, follower.format()));
  if (!Check(beliefs.About(follower, side)).empty())
    throw Error(
        "the log does not have that player's own sets: give the follower its "
        "team");
  const Battle root = Check(beliefs.SampleBattle(follower, job.options.seed));
  return job.Run(root, side, [&](Solver& solver, const SolveOptions& options) {
    State unused;
    return SolveFollowed(solver, follower, beliefs, side, options, unused);
  });
}

auto ReviewOf(const Followed& followed, const Budget& budget,
              const nb::callable& report) {
  const follow::Follower follower = Snapshot(followed);
  const auto priors = followed.priors;
  WithoutGil without_gil;
  SolveOptions options = OptionsOf(budget);
  options.progress = [&](double share) {
    return without_gil.Poll([&] { report(share); });
  };
  const Review review =
      without_gil.Run([&] { return ReviewBattle(follower, priors, options); });
  return std::tuple(ReviewJson(review), ReviewText(review), ReviewSvg(review),
                    review.warnings);
}

struct SharedBot {
  Bot bot;
  std::mutex mutex;
};

void CreateBot(SharedBot* self, const Budget& budget,
               const SharedPriors* shared, std::optional<double> naivety) {
  BotOptions options = {.search = OptionsOf(budget), .naivety = naivety};
  if (shared != nullptr) {
    options.priors = [priors = std::shared_ptr<const follow::Priors>(
                          shared->priors)](const Format&) { return priors; };
  }
  new (self) SharedBot{Bot(options)};
}

auto Hear(SharedBot& self, const std::string& lines) {
  const ReleasedGil released;
  const std::lock_guard lock(self.mutex);
  std::vector<std::tuple<std::string, std::optional<double>, double>> answers;
  for (auto& [choice, value, naivety] : self.bot.Hear(lines))
    answers.emplace_back(choice, value, naivety);
  return std::pair(answers, self.bot.TakeWarnings());
}

}  // namespace

void DefineSearch(nb::module_& module) {
  nb::class_<Job>(module, "Search")
      .def(
          "__init__",
          [](Job* self, const Budget& budget, int worlds, int batch,
             double naivety, bool hand_made, nb::object evaluation,
             nb::object priors, nb::object report) {
            new (self) Job{OptionsOf(budget), hand_made, std::move(evaluation),
                           std::move(priors), std::move(report)};
            self->options.worlds = worlds;
            self->options.batch = batch;
            self->options.naivety = naivety;
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
          nb::arg().none(), nb::arg().none(), nb::arg())
      .def("battle", SolveBattle)
      .def("view", SolveView)
      .def("view",
           [](const Job& job, const PlayerView& seen,
              const SharedPriors& shared) {
             const auto priors = follow::OrStandIns(shared.priors, seen.format);
             return SolveView(job, seen, priors->candidates());
           })
      .def("follower", SolveFollower);
  nb::class_<SharedBot>(module, "Bot")
      .def("__init__", CreateBot, nb::arg(), nb::arg().none(), nb::arg().none())
      .def("hear", Hear);
  module.def("review", ReviewOf);
}

}  // namespace pokeround::python
