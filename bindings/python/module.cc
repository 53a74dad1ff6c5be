// pokeround._core: teams, and work on many battles. The Python files beside it
// give these their public form, and check the arguments' types and ranges.

#include <cstdint>
#include <exception>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "bindings/c/pokeround.h"
#include "bindings/python/bridge.h"
#include "mechanics/dex/names.h"
#include "mechanics/legality/validate.h"
#include "mechanics/teams/reader.h"
#include "mechanics/teams/writer.h"
#include "sim/agents/matchups.h"
#include "sim/agents/observation.h"
#include "sim/agents/pool.h"
#include "sim/calc/query.h"
#include "sim/choice_text.h"
#include "sim/deal/dealer.h"
#include "sim/rollout/rollout.h"
#include "sim/search/policies.h"
#include "sim/showdown/stream.h"
#include "util/error.h"
#include "util/file.h"

namespace pokeround::python {
namespace {

// The wins of each side, ties and turns.
using Counts = std::tuple<int64_t, int64_t, int64_t, int64_t>;

Counts CountsOf(const Tally& tally) {
  return {tally.wins[0], tally.wins[1], tally.ties, tally.turns};
}

// The team, its nicknames, and the warnings of reading it.
auto ParseTeam(std::string_view name, const nb::bytes& bytes, bool whole) {
  const Format format = Check(FindFormat(name));
  const NamedTeam read = Check(ReadTeam(DexOf(format.rules), Text(bytes),
                                        {.default_level = format.level}));
  Check(CheckTeam(StandardRules(format.rules), whole ? format.slots : 1,
                  read.team));
  return std::tuple(read.team,
                    std::vector(read.nicknames.begin(), read.nicknames.end()),
                    read.warnings);
}

// One team of a backup as an export, and the warnings of reading it.
auto PickTeam(std::string_view name, const nb::bytes& bytes,
              const std::string& pick) {
  const Format format = Check(FindFormat(name));
  const Dex& dex = DexOf(format.rules);
  const NamedTeam read = Check(ReadTeam(dex, Text(bytes),
                                        {.default_level = format.level,
                                         .keep_battle_formes = true,
                                         .pick = pick}));
  return std::pair(ExportTeam(dex, read), read.warnings);
}

// The problems of a team in any form: each one's Pokémon, cause and text.
auto Validate(std::string_view name, const nb::bytes& bytes) {
  const Format format = Check(FindFormat(name));
  const NamedTeam read = Check(
      ReadTeam(DexOf(format.rules), Text(bytes),
               {.default_level = format.level, .keep_battle_formes = true}));
  std::vector<std::tuple<int, int, std::string>> problems;
  for (const TeamProblem& problem : ValidateTeam(format, read))
    problems.emplace_back(problem.pokemon, static_cast<int>(problem.cause),
                          problem.text);
  return std::pair(problems, read.warnings);
}

Team Deal(std::string_view name, uint64_t seed, int side) {
  return Check(RandomTeam(Check(FindFormat(name)), seed, side));
}

// A side without a team is dealt one for each battle.
Counts Rollout(std::string_view name, const Team* p1, const Team* p2,
               int64_t battles, uint64_t seed, int threads,
               std::string_view policy) {
  const Format format = Check(FindFormat(name));
  WithoutGil without_gil;
  const RolloutOptions options = {
      battles, seed, threads, [&](int64_t) { return without_gil.Poll([] {}); },
      Check(NamedPolicy::Find(policy)).unless_random()};
  return CountsOf(
      without_gil.Run([&] { return RollOutDealing(format, p1, p2, options); }));
}

std::vector<Counts> Play(std::string_view name, const std::vector<Team>& teams,
                         const std::vector<std::pair<int, int>>& places,
                         int64_t battles, uint64_t seed, int threads,
                         std::string_view policy, const nb::callable& report) {
  const Format format = Check(FindFormat(name));
  std::vector<TeamPair> pairs;
  for (const auto& [p1, p2] : places) pairs.push_back({p1, p2});
  WithoutGil without_gil;
  const RolloutOptions options = {
      battles, seed, threads,
      [&](int64_t ended) { return without_gil.Poll([&] { report(ended); }); },
      Check(NamedPolicy::Find(policy)).unless_random()};
  std::vector<Counts> counts;
  for (const Tally& tally : without_gil.Run([&] {
         return PlayPairs(StandardRules(format.rules), format, teams, pairs,
                          options);
       }))
    counts.push_back(CountsOf(tally));
  return counts;
}

MatchupTable Tabulate(const std::vector<std::string>& names,
                      const std::vector<Counts>& counts,
                      std::string_view policy) {
  if (counts.size() != names.size() * (names.size() - 1) / 2)
    throw Error("each pair of teams needs a result");
  std::vector<Tally> tallies;
  for (const auto& [p1, p2, ties, turns] : counts)
    tallies.push_back({{p1, p2}, ties, turns});
  MatchupTable table(names, tallies);
  table.play = Check(NamedPolicy::Find(policy)).words;
  return table;
}

template <Named T>
std::vector<std::string_view> AllNames() {
  std::vector<std::string_view> names(kCountOf<T>);
  for (int i = 0; i < kCountOf<T>; ++i) names[i] = NameOf(static_cast<T>(i));
  return names;
}

void DefineTables(nb::module_& module) {
  nb::dict names;
  names["species"] = AllNames<Species>();
  names["move"] = AllNames<Move>();
  names["ability"] = AllNames<Ability>();
  names["item"] = AllNames<Item>();
  names["type"] = AllNames<Type>();
  names["status"] = AllNames<Status>();
  names["volatile"] = AllNames<Volatile>();
  names["slot_condition"] = AllNames<SlotCondition>();
  names["side_condition"] = AllNames<SideCondition>();
  names["field_condition"] = AllNames<FieldCondition>();
  names["weather"] = AllNames<Weather>();
  names["terrain"] = AllNames<Terrain>();
  module.attr("NAMES") = names;
  nb::list layout, actions, formats;
  for (const ObservedField& field : ObservationLayout())
    layout.append(nb::make_tuple(field.name, field.start, field.length));
  for (int action = 0; action < kActions; ++action)
    actions.append(OptionText(OptionOf(action)));
  for (const Format& format : AllFormats()) formats.append(format.name);
  module.attr("LAYOUT") = layout;
  module.attr("ACTIONS") = actions;
  module.attr("FORMATS") = formats;
}

void DefineError(nb::module_& module) {
  const nb::exception<Error> type(module, "Error", PyExc_ValueError);
  // The latest translator is asked first.
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* type) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Error& error) {
          const auto text = [](std::string_view bytes) {
            return Bytes(bytes).attr("decode")("utf-8", "replace");
          };
          const ErrorDetails details = DetailsOf(error.status);
          nb::list places;
          for (const std::string& place : details.places)
            places.append(text(place));
          const nb::object raised = nb::handle(static_cast<PyObject*>(type))(
              text(std::string(error.status.message()) +
                   (internal::NeedsAPick(error.status)
                        ? "; pokeround.pick_team does that"
                        : "")));
          raised.attr("_details") =
              nb::make_tuple(nb::tuple(places), text(details.cause));
          PyErr_SetObject(static_cast<PyObject*>(type), raised.ptr());
        }
      },
      type.ptr());
}

void Define(nb::module_& module) {
  // Objects that a program still holds at its exit are no fault of ours.
  nb::set_leak_warnings(false);
  DefineError(module);
  nb::class_<Team>(module, "Team")
      .def("__getstate__", Freeze<Team>)
      .def("__setstate__", [](Team* self, const nb::bytes& bytes) {
        new (self) Team(Thaw<Team>(bytes));
      });
  nb::class_<MatchupTable>(module, "Table")
      .def_ro("rates", &MatchupTable::rates)
      .def("csv", &MatchupTable::Csv)
      .def("svg", &MatchupTable::Svg);
  module.def("parse_team", ParseTeam)
      .def("slots",
           [](std::string_view name) {
             return Check(calc::FindCalculatorFormat(name)).slots;
           })
      .def("pick_team", PickTeam)
      .def("validate", Validate)
      .def("deal", Deal)
      .def("export_team",
           [](std::string_view name, const Team& team) {
             return ExportTeam(DexOf(Check(FindFormat(name)).rules), {team});
           })
      .def("rollout", Rollout, nb::arg(), nb::arg().none(), nb::arg().none(),
           nb::arg(), nb::arg(), nb::arg(), nb::arg())
      .def("interval",
           [](int64_t successes, int64_t trials) {
             const Interval interval = ConfidenceInterval(successes, trials);
             return std::pair(interval.low, interval.high);
           })
      .def("play_pairs", Play)
      .def("tabulate", Tabulate)
      .def("write_file", [](const nb::bytes& path, std::string_view text) {
        Check(WriteFile(std::string(Text(path)), text));
      });
  nb::class_<showdown::Stream>(module, "Stream")
      .def("__init__",
           [](showdown::Stream* self, uint64_t seed) {
             new (self) showdown::Stream({.seed = seed});
           })
      .def("write", [](showdown::Stream& stream, std::string_view text) {
        Check(stream.Write(text));
        return std::pair(stream.TakeMessages(), stream.TakeWarnings());
      });
  DefineTables(module);
  DefineCalculator(module);
  DefineBattles(module);
  DefineBatch(module);
}

}  // namespace
}  // namespace pokeround::python

NB_MODULE(_core, module) {
  module.attr("__version__") = POKEROUND_VERSION_TEXT;
  pokeround::python::Define(module);
}
