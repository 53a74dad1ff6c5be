// One battle, a player's view of it, and what can be asked of it.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <tuple>
#include <vector>

#include "bindings/python/bridge.h"
#include "bindings/python/history.h"
#include "bindings/python/messages.h"
#include "sim/agents/observation.h"
#include "sim/agents/preview.h"
#include "sim/agents/search.h"
#include "sim/agents/view.h"
#include "sim/choice_text.h"
#include "sim/narrator.h"
#include "sim/outcomes/outcomes.h"
#include "sim/rollout/rollout.h"
#include "sim/showdown/replay.h"
#include "util/text.h"

namespace pokeround::python {
namespace {

struct Battle : Scenario {
  // The same battle in a position whose history is not known.
  Battle At(const State& other) const {
    return {{format, other},
            Knowledge(other, format.team_preview, sheets),
            sheets,
            seed,
            steps + 1};
  }

  Knowledge knowledge;
  Sheets sheets = Sheets::kClosed;
  uint64_t seed = 0;
  uint64_t steps = 0;  // Step `n` plays with Dice(seed, n).
  bool keeps_log = false;
  std::string log;
  History history;
};

struct PlayerView {
  Format format;
  View view;
  Observation observation;
};

Sheets SheetsOf(bool open) { return open ? Sheets::kOpen : Sheets::kClosed; }

Battle Begin(const showdown::Setup& setup, bool open_sheets, bool keeps_log) {
  Battle battle = {{setup.format}, {}, SheetsOf(open_sheets),
                   setup.seed,     1,  keeps_log};
  Dice dice(setup.seed);
  Narrator narrator;
  battle.state = Check(StartWatchedBattle(
      battle.rules(), battle.format, setup.players[0].team.team,
      setup.players[1].team.team, battle.sheets, dice, battle.knowledge,
      keeps_log ? &narrator : nullptr));
  battle.log = narrator.TakeText();
  return battle;
}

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

Battle Start(std::string_view format, const Entrant& p1, const Entrant& p2,
             uint64_t seed, bool open_sheets, bool keeps_log) {
  const showdown::Setup setup = {
      Check(FindFormat(format)), {PlayerOf(p1), PlayerOf(p2)}, seed};
  Battle battle = Begin(setup, open_sheets, keeps_log);
  if (!keeps_log) return battle;
  showdown::Match match = Check(showdown::Match::Start(battle.rules(), setup));
  if (open_sheets) Check(match.ShowTeams());
  battle.history = History(std::move(match));
  return battle;
}

Battle Load(const nb::bytes& bytes, bool binary, uint64_t seed,
            bool open_sheets, bool keeps_log) {
  const Scenario scenario = Check(ParseState(Text(bytes), binary));
  const Sheets sheets = SheetsOf(open_sheets);
  return {
      scenario, Knowledge(scenario.state, scenario.format.team_preview, sheets),
      sheets,   seed,
      1,        keeps_log};
}

void Step(Battle& battle, std::string_view p1, std::string_view p2) {
  const Rules& rules = battle.rules();
  if (battle.state.phase == Phase::kOver) throw Error("the battle is over");
  const Choices choices = Check(ParseChoices(rules, battle.state, p1, p2));
  Dice dice(battle.seed, battle.steps);
  Narrator narrator;
  Witness witness(rules, battle.knowledge,
                  battle.keeps_log ? &narrator : nullptr);
  Check(Advance(rules, battle.state, choices, dice, &witness));
  ++battle.steps;
  battle.log += narrator.TakeText();
  battle.history.Note(choices, battle.seed);
}

// Plays it once more, for the English log and for what the players know.
Battle LoadReplay(const nb::bytes& bytes) {
  showdown::Match match = Check(showdown::PlayReplayBytes(Text(bytes)));
  Battle battle = Begin(match.setup(), match.open_sheets(), true);
  for (const showdown::Match::Step& step : match.steps()) {
    battle.seed = step.seed;
    Step(battle, step.choices[0], step.choices[1]);
  }
  battle.state = match.state();
  battle.history = History(std::move(match));
  return battle;
}

std::string Request(const Battle& battle, int side) {
  if (battle.state.phase == Phase::kOver) return "null";
  return battle.history.known()
             ? showdown::RequestOf(battle.rules(), battle.state, side,
                                   battle.history.setup().players)
             : showdown::RequestOf(battle.rules(), battle.state, side);
}

void AddOrders(const State& state, int side, Choice picks,
               std::vector<std::string>& texts) {
  if (picks.team_size == internal::PicksNeeded(state, side)) {
    internal::CompleteOrder(state, side, picks);
    return texts.push_back(ChoiceText(state, side, picks));
  }
  for (int position = 0; position < state.sides[side].size; ++position) {
    if (internal::IsPicked(picks, position)) continue;
    Choice longer = picks;
    longer.team[longer.team_size++] = position;
    AddOrders(state, side, longer, texts);
  }
}

std::vector<std::string> LegalChoices(const Rules& rules, const State& state,
                                      int side) {
  std::vector<std::string> texts;
  if (state.phase == Phase::kTeamPreview) {
    AddOrders(state, side, {}, texts);
    return texts;
  }
  OptionList seconds = OptionsFor(rules, state, side, 1);
  if (seconds.empty()) seconds.push_back({});
  for (const Option& first : OptionsFor(rules, state, side, 0)) {
    for (const Option& second : seconds) {
      const Choice choice = {{first, second}};
      if (OptionsFit(state, side, choice))
        texts.push_back(ChoiceText(state, side, choice));
    }
  }
  return texts;
}

std::vector<std::vector<int>> LegalActions(const Rules& rules,
                                           const State& state, int side) {
  std::vector<std::vector<int>> actions(state.slots());
  for (int slot = 0; slot < state.slots(); ++slot) {
    if (state.phase == Phase::kTeamPreview) {
      for (int i = 1; i <= state.sides[side].size; ++i)
        actions[slot].push_back(i);
      continue;
    }
    for (const Option& option : OptionsFor(rules, state, side, slot))
      actions[slot].push_back(ActionOf(option));
    if (actions[slot].empty()) actions[slot].push_back(0);
  }
  return actions;
}

Policy PolicyNamed(std::string_view name) {
  if (name == "random") return PlayRandom;
  if (name == "greedy") return PlayGreedy;
  if (name == "quick") return PlayQuick;
  throw Error("a policy is \"random\", \"greedy\" or \"quick\", not " +
              Quote(name));
}

std::string Choose(const Battle& battle, int side, std::string_view name,
                   uint64_t seed) {
  const Policy policy = PolicyNamed(name);
  if (!MustChoose(battle.state, side)) return "";
  OptionTable table;
  ListAllOptions(battle.rules(), battle.state, table);
  Dice dice(seed, ~(2 * battle.steps + side));
  return ChoiceText(battle.state, side,
                    policy({battle.rules(), battle.state, table}, side, dice));
}

// Long work takes its battle by value: another thread may step the original.
auto Advise(Battle battle, int side, int64_t playouts, double seconds,
            int threads, uint64_t seed, const nb::object& policy,
            int playout_turns, const nb::object& evaluation) {
  Excursion excursion;
  SearchOptions options = {playouts, seconds, threads, seed};
  options.playout_turns = playout_turns;
  options.keep_going = [&] { return excursion.Poll([] {}); };
  if (nb::isinstance<nb::str>(policy)) {
    options.policy = PolicyNamed(nb::cast<std::string_view>(policy));
  } else {
    options.policy = [&](const Decision& at, int chooser, Dice& dice) {
      Choice choice;
      const bool answered = excursion.InPython([&] {
        const auto text =
            nb::cast<std::string>(policy(battle.At(at.state), chooser));
        choice = Check(ParseChoice(at.rules, at.state, chooser, text));
        Check(CheckChoice(at.rules, at.state, chooser, choice));
      });
      return answered ? choice : PlayRandom(at, chooser, dice);
    };
  }
  if (!evaluation.is_none()) {
    options.evaluation = [&](const Rules&, const State& state) {
      double value = 0.5;
      excursion.InPython(
          [&] { value = nb::cast<double>(evaluation(battle.At(state))); });
      return value;
    };
  }
  std::vector<std::tuple<std::string, double, int64_t>> ranking;
  for (const Advice& advice : excursion.Run([&] {
         return Search(battle.rules(), battle.state, side, options);
       })) {
    ranking.emplace_back(ChoiceText(battle.state, side, advice.choice),
                         advice.win_rate, advice.playouts);
  }
  return ranking;
}

auto ListOutcomes(Battle battle, std::string_view p1, std::string_view p2,
                  size_t limit, double seconds, bool coarse, bool misses,
                  bool critical_hits, bool added_effects) {
  const Choices choices =
      Check(ParseChoices(battle.rules(), battle.state, p1, p2));
  OutcomeOptions options = {
      .max_time = std::chrono::nanoseconds(static_cast<int64_t>(seconds * 1e9)),
      .max_outcomes = limit,
      .coarse = coarse};
  if (!misses) options.AlwaysHit();
  if (!critical_hits) options.NoCriticalHits();
  if (!added_effects) options.NoAddedEffects();
  const Outcomes outcomes = Excursion().Run([&] {
    return EnumerateOutcomes(battle.rules(), battle.state, choices, options);
  });
  nb::list listed;
  outcomes.ForLikeliest(outcomes.size(), [&](const State& state, double odds) {
    listed.append(nb::make_tuple(odds, battle.At(state)));
  });
  return std::pair(listed, outcomes.unexplored());
}

PlayerView ViewFor(const Battle& battle, int side) {
  Observation both[2];
  Observe(battle.rules().dex(), battle.state, battle.knowledge, both);
  return {battle.format,
          ViewOf(battle.rules(), battle.state, battle.knowledge, side),
          both[side]};
}

Battle Sample(const PlayerView& seen, const std::vector<Team>& teams,
              uint64_t seed) {
  std::vector<PokemonSet> sets;
  for (const Team& team : teams) {
    const Team levelled = AtFormatLevel(seen.format, team);
    sets.insert(sets.end(), levelled.members.begin(),
                levelled.members.begin() + team.size);
  }
  Dice dice(seed);
  const Battle blank = {{seen.format}, {}, Sheets::kClosed, seed};
  return blank.At(Check(
      SampleWorld(StandardRules(seen.format.rules), seen.view, sets, dice)));
}

void DefineView(nb::module_& module) {
  nb::class_<PlayerView>(module, "View")
      .def("observation",
           [](const PlayerView& seen) {
             return nb::bytes(&seen.observation, sizeof(Observation));
           })
      .def("format", [](const PlayerView& seen) { return seen.format.name; })
      .def("legal_choices",
           [](const PlayerView& seen) {
             return LegalChoices(StandardRules(seen.format.rules),
                                 seen.view.state, seen.view.side);
           })
      .def("same", [](const PlayerView& a,
                      const PlayerView& b) { return a.view == b.view; })
      .def("sample", Sample);
}

}  // namespace

void DefineBattles(nb::module_& module) {
  DefineView(module);
  module.def("start", Start).def("load", Load).def("load_replay", LoadReplay);
  nb::class_<Battle>(module, "Battle")
      .def_rw("seed", &Battle::seed)
      .def_rw("steps", &Battle::steps)
      .def_rw("log", &Battle::log)
      .def_rw("keeps_log", &Battle::keeps_log)
      .def("open_sheets",
           [](const Battle& b) { return b.sheets == Sheets::kOpen; })
      .def("knowledge", [](const Battle& b) { return Freeze(b.knowledge); })
      .def("set_knowledge",
           [](Battle& b, const nb::bytes& bytes) {
             b.knowledge = Thaw<Knowledge>(bytes);
           })
      .def("format", [](const Battle& b) { return b.format.name; })
      .def("turn", [](const Battle& b) { return b.state.turn; })
      .def("phase",
           [](const Battle& b) { return static_cast<int>(b.state.phase); })
      .def("winner",
           [](const Battle& b) { return static_cast<int>(b.state.winner); })
      .def("material",
           [](const Battle& b) { return WeighMaterial(b.rules(), b.state); })
      .def("copy", [](const Battle& b) { return b; })
      .def("same",
           [](const Battle& a, const Battle& b) {
             return a.format.name == b.format.name &&
                    a.format.rules == b.format.rules && a.state == b.state;
           })
      .def("hash",
           [](const Battle& b) {
             return std::hash<std::string_view>()(
                 {reinterpret_cast<const char*>(&b.state), sizeof(State)});
           })
      .def(
          "message",
          [](const Battle& b, bool brief) {
            return Bytes(StateBytes(b, brief ? Detail::kBrief : Detail::kFull));
          })
      .def("scenario", [](const Battle& b) -> Scenario { return b; })
      .def("must_choose",
           [](const Battle& b, int side) { return MustChoose(b.state, side); })
      .def("legal_choices",
           [](const Battle& b, int side) {
             return LegalChoices(b.rules(), b.state, side);
           })
      .def("legal_actions",
           [](const Battle& b, int side) {
             return LegalActions(b.rules(), b.state, side);
           })
      .def("step", Step)
      .def("request", Request)
      .def("showdown_log",
           [](Battle& b, std::string_view viewer) {
             return b.history.Told().log().Text(
                 Check(showdown::FindViewer(viewer)));
           })
      .def("save_replay",
           [](Battle& b, const nb::bytes& path) {
             Check(showdown::WriteReplayFile(std::string(Text(path)),
                                             b.history.Told()));
           })
      .def("history",
           [](Battle& b) {
             return Bytes(b.history.known()
                              ? showdown::ReplayBytes(b.history.Told())
                              : "");
           })
      .def("set_history",
           [](Battle& b, const nb::bytes& bytes) {
             b.history = History(Check(showdown::PlayReplayBytes(Text(bytes))));
           })
      .def("choose", Choose)
      .def("view", ViewFor)
      .def("outcomes", ListOutcomes)
      .def("advise", Advise, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
           nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def("rollout", [](Battle b, int64_t battles, uint64_t seed,
                         int threads) {
        Excursion excursion;
        const RolloutOptions options = {battles, seed, threads, [&](int64_t) {
                                          return excursion.Poll([] {});
                                        }};
        const Tally tally =
            excursion.Run([&] { return RollOut(b.rules(), b.state, options); });
        return std::tuple(tally.wins[0], tally.wins[1], tally.ties,
                          tally.turns);
      });
}

}  // namespace pokeround::python
