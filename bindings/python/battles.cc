// One battle, and what can be asked of it.

#include "bindings/python/battles.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "bindings/python/messages.h"
#include "sim/agents/search.h"
#include "sim/choice_text.h"
#include "sim/narrator.h"
#include "sim/outcomes/outcomes.h"
#include "sim/play/board.h"
#include "sim/rollout/rollout.h"
#include "sim/search/policies.h"
#include "sim/showdown/replay.h"

namespace pokeround::python {
namespace {

Sheets SheetsOf(bool open) { return open ? Sheets::kOpen : Sheets::kClosed; }

// A name, a team and its nicknames.
using Entrant = std::tuple<std::string, Team, std::vector<std::string>>;

showdown::Player PlayerOf(const Entrant& entrant) {
  const auto& [name, team, nicknames] = entrant;
  showdown::Player player = {.name = name, .team = {.team = team}};
  std::copy_n(nicknames.begin(),
              std::min<size_t>(nicknames.size(), kMaxTeamSize),
              player.team.nicknames.begin());
  return player;
}

NarratedBattle Start(std::string_view format, const Entrant& p1,
                     const Entrant& p2, uint64_t seed, bool open_sheets,
                     bool keeps_log) {
  Narrator narrator;
  return {
      Check(Battle::Start(
          {Check(FindFormat(format)), {PlayerOf(p1), PlayerOf(p2)}, seed},
          {SheetsOf(open_sheets), keeps_log}, keeps_log ? &narrator : nullptr)),
      narrator.TakeText(), keeps_log};
}

NarratedBattle Load(const nb::bytes& bytes, bool binary, uint64_t seed,
                    bool open_sheets, bool keeps_log) {
  return {Battle(Check(ParseState(Text(bytes), binary)), SheetsOf(open_sheets),
                 seed),
          "", keeps_log};
}

NarratedBattle LoadReplay(const nb::bytes& bytes) {
  Narrator narrator;
  return {Check(Battle::Resume(Check(showdown::PlayReplayBytes(Text(bytes))),
                               &narrator)),
          narrator.TakeText(), true};
}

void Step(NarratedBattle& battle, std::string_view p1, std::string_view p2) {
  if (battle.state().phase == Phase::kOver) throw Error("the battle is over");
  Narrator narrator;
  Check(battle.Step(Check(ParseChoices(battle.rules(), battle.state(), p1, p2)),
                    battle.keeps_log ? &narrator : nullptr));
  battle.log += narrator.TakeText();
}

void Edit(NarratedBattle& battle, const nb::bytes& message) {
  const Scenario scenario = Check(ParseState(Text(message), /*binary=*/true));
  const bool same_game =
      scenario.format.rules.game == battle.format().rules.game;
  Battle edited(scenario,
                same_game ? battle.knowledge() : Knowledge(battle.sheets()),
                battle.seed());
  edited.Reseed(battle.seed(), battle.next_step());
  static_cast<Battle&>(battle) = edited;
}

Policy PolicyNamed(std::string_view name) {
  return Check(NamedPolicy::Find(name)).policy;
}

std::string Choose(const NarratedBattle& battle, int side,
                   std::string_view name, uint64_t seed) {
  const Policy policy = PolicyNamed(name);
  if (!MustChoose(battle.state(), side)) return "";
  OptionTable table;
  ListAllOptions(battle.rules(), battle.state(), table);
  Dice dice(seed, ~(2 * battle.next_step() + side));
  return ChoiceText(
      battle.state(), side,
      policy({battle.rules(), battle.state(), table}, side, dice));
}

// Long work takes its battle by value: another thread may step the original.
auto Advise(NarratedBattle battle, int side, int64_t playouts, double seconds,
            int threads, uint64_t seed, const nb::object& policy,
            int playout_turns, const nb::object& evaluation) {
  WithoutGil without_gil;
  SearchOptions options = {playouts, seconds, threads, seed};
  options.playout_turns = playout_turns;
  options.keep_going = [&] { return without_gil.Poll([] {}); };
  if (nb::isinstance<nb::str>(policy)) {
    options.policy = PolicyNamed(nb::cast<std::string_view>(policy));
  } else {
    options.policy = [&](const Decision& at, int chooser, Dice& dice) {
      Choice choice;
      const bool answered = without_gil.InPython([&] {
        const auto text = nb::cast<std::string>(
            policy(NarratedBattle{battle.At(at.state)}, chooser));
        choice = Check(ParseChoice(at.rules, at.state, chooser, text));
        Check(CheckChoice(at.rules, at.state, chooser, choice));
      });
      return answered ? choice : PlayRandom(at, chooser, dice);
    };
  }
  if (!evaluation.is_none()) {
    options.evaluation = [&](const Rules&, const State& state) {
      double value = 0.5;
      without_gil.InPython([&] {
        value = nb::cast<double>(evaluation(NarratedBattle{battle.At(state)}));
      });
      return value;
    };
  }
  std::vector<std::tuple<std::string, double, int64_t>> ranking;
  for (const Advice& advice : without_gil.Run([&] {
         return Search(battle.rules(), battle.state(), side, options);
       })) {
    ranking.emplace_back(ChoiceText(battle.state(), side, advice.choice),
                         advice.win_rate, advice.playouts);
  }
  return ranking;
}

auto ListOutcomes(NarratedBattle battle, std::string_view p1,
                  std::string_view p2, size_t limit, double seconds,
                  bool coarse, bool misses, bool critical_hits,
                  bool added_effects, size_t bytes) {
  using Clock = std::chrono::steady_clock;
  // Each is a battle with its Python objects.
  constexpr size_t kBytesEach = sizeof(NarratedBattle) + 512;
  const Clock::time_point start = Clock::now();
  const Choices choices =
      Check(ParseChoices(battle.rules(), battle.state(), p1, p2));
  const std::chrono::nanoseconds time(static_cast<int64_t>(seconds * 1e9));
  // The search has half of each budget, and the list the rest.
  OutcomeOptions options = {
      .max_time = time - time / 2,
      .max_outcomes = std::min(limit, bytes / 2 / kBytesEach),
      .max_bytes = bytes / 2,
      .coarse = coarse};
  if (!misses) options.AlwaysHit();
  if (!critical_hits) options.NoCriticalHits();
  if (!added_effects) options.NoAddedEffects();
  const Outcomes outcomes = WithoutGil().Run([&] {
    return EnumerateOutcomes(battle.rules(), battle.state(), choices, options);
  });
  nb::list listed;
  double unexplored = outcomes.unexplored();
  outcomes.ForLikeliest(
      options.max_outcomes, [&](const State& state, double odds) {
        if (listed.size() != 0 && Clock::now() - start > time) {
          unexplored += odds;
        } else {
          listed.append(nb::make_tuple(odds, NarratedBattle{battle.At(state)}));
        }
      });
  return std::pair(listed, unexplored);
}

}  // namespace

void DefineBattles(nb::module_& module) {
  DefineView(module);
  DefineFollower(module);
  DefineSearch(module);
  module.def("start", Start).def("load", Load).def("load_replay", LoadReplay);
  nb::class_<NarratedBattle>(module, "Battle")
      .def_prop_rw("seed", &Battle::seed,
                   [](NarratedBattle& b, uint64_t seed) {
                     b.Reseed(seed, b.next_step());
                   })
      .def_prop_rw(
          "steps", &Battle::next_step,
          [](NarratedBattle& b, uint64_t step) { b.Reseed(b.seed(), step); })
      .def_rw("log", &NarratedBattle::log)
      .def_rw("keeps_log", &NarratedBattle::keeps_log)
      .def("open_sheets",
           [](const NarratedBattle& b) { return b.sheets() == Sheets::kOpen; })
      .def("knowledge",
           [](const NarratedBattle& b) { return Freeze(b.knowledge()); })
      .def("set_knowledge",
           [](NarratedBattle& b, const nb::bytes& bytes) {
             // Another version's is of no use, but the position still is.
             if (IsOfThisVersion<Knowledge>(bytes))
               b.Restore(Thaw<Knowledge>(bytes));
           })
      .def("know",
           [](NarratedBattle& b, int side, const nb::bytes& roster) {
             static_cast<Battle&>(b) =
                 Check(WithRosterBytes(b, side, Text(roster)));
           })
      .def("edit", Edit)
      .def("text",
           [](const NarratedBattle& b) {
             return BoardText(internal::BoardOf(b.scenario()));
           })
      .def("format", [](const NarratedBattle& b) { return b.format().name; })
      .def("turn", [](const NarratedBattle& b) { return b.state().turn; })
      .def("phase",
           [](const NarratedBattle& b) {
             return static_cast<int>(b.state().phase);
           })
      .def("winner",
           [](const NarratedBattle& b) {
             return static_cast<int>(b.state().winner);
           })
      .def("material",
           [](const NarratedBattle& b) {
             return WeighMaterial(b.rules(), b.state());
           })
      .def("copy", [](const NarratedBattle& b) { return b; })
      .def("same",
           [](const NarratedBattle& a, const NarratedBattle& b) {
             return a.format().name == b.format().name &&
                    a.format().rules == b.format().rules &&
                    a.state() == b.state();
           })
      .def("hash", [](const NarratedBattle& b) { return HashOf(b.state()); })
      .def("message",
           [](const NarratedBattle& b, bool brief) {
             return Bytes(StateBytes(b.scenario(),
                                     brief ? Detail::kBrief : Detail::kFull));
           })
      .def("scenario", [](const NarratedBattle& b) { return b.scenario(); })
      .def("must_choose", [](const NarratedBattle& b,
                             int side) { return MustChoose(b.state(), side); })
      .def("legal_choices",
           [](const NarratedBattle& b, int side) {
             return LegalChoices(b.rules(), b.state(), side);
           })
      .def("legal_actions",
           [](const NarratedBattle& b, int side) {
             return LegalActions(b.rules(), b.state(), side);
           })
      .def("step", Step)
      .def("request", &Battle::Request)
      .def("showdown_log",
           [](NarratedBattle& b, std::string_view viewer) {
             return Check(b.History())
                 ->log()
                 .Text(Check(showdown::FindViewer(viewer)));
           })
      .def("save_replay",
           [](NarratedBattle& b, const nb::bytes& path) {
             Check(showdown::WriteReplayFile(std::string(Text(path)),
                                             *Check(b.History())));
           })
      .def("history",
           [](NarratedBattle& b) {
             return Bytes(b.has_history()
                              ? showdown::ReplayBytes(*Check(b.History()))
                              : "");
           })
      .def("set_history",
           [](NarratedBattle& b, const nb::bytes& bytes) {
             b.Restore(Check(showdown::PlayReplayBytes(Text(bytes))));
           })
      .def("choose", Choose)
      .def("view", &Battle::ViewFor)
      .def("outcomes", ListOutcomes)
      .def("advise", Advise, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
           nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def("rollout", [](NarratedBattle b, int64_t battles, uint64_t seed,
                         int threads, std::string_view policy) {
        WithoutGil without_gil;
        const RolloutOptions options = {
            battles, seed, threads,
            [&](int64_t) { return without_gil.Poll([] {}); },
            Check(NamedPolicy::Find(policy)).unless_random()};
        const Tally tally = without_gil.Run(
            [&] { return RollOut(b.rules(), b.state(), options); });
        return std::tuple(tally.wins[0], tally.wins[1], tally.ties,
                          tally.turns);
      });
}

}  // namespace pokeround::python
