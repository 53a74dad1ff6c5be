// A battle as one player knows it, and the sets that its foes may have.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/python/battles.h"
#include "sim/agents/rich_observation.h"
#include "sim/play/board.h"

namespace pokeround::python {
namespace {

CandidateSets Candidates(std::string_view name,
                         const std::vector<Team>& teams) {
  const Format format = Check(FindFormat(name));
  CandidateSets sets(StandardRules(format.rules));
  for (const Team& team : teams) {
    const Team levelled = AtFormatLevel(format, team);
    for (int i = 0; i < team.size; ++i) Check(sets.Add(levelled.members[i]));
  }
  return sets;
}

// The GIL guards them.
RichObserver& ObserverFor(const Format& format) {
  static auto& observers =
      *new std::map<std::pair<const Rules*, int>, RichObserver>;
  const Rules& rules = StandardRules(format.rules);
  return observers.try_emplace({&rules, format.slots}, rules, format.slots)
      .first->second;
}

// A format's name and plugins are pointers, so they go by its name.
nb::bytes Frozen(PlayerView seen) {
  seen.format.name = {};
  seen.format.rules.plugins = nullptr;
  return Freeze(seen);
}

PlayerView Thawed(std::string_view format, const nb::bytes& bytes) {
  const Format named = Check(FindFormat(format));
  auto seen = Thaw<PlayerView>(bytes);
  seen.format.name = named.name;
  seen.format.rules.plugins = named.rules.plugins;
  return seen;
}

}  // namespace

void DefineView(nb::module_& module) {
  const nb::class_<CandidateSets> opaque(module, "CandidateSets");
  module.def("candidates", Candidates)
      .def("thaw_view", Thawed)
      .def("compact_actions",
           [](std::string_view name) {
             return CompactActions(Check(FindFormat(name)));
           })
      .def("rich_layout", [](std::string_view name) {
        nb::list layout;
        for (const ObservedField& field :
             ObserverFor(Check(FindFormat(name))).layout())
          layout.append(nb::make_tuple(field.name, field.start, field.length));
        return layout;
      });
  nb::class_<PlayerView>(module, "View")
      .def("observation",
           [](const PlayerView& seen) {
             return nb::bytes(&seen.observation, sizeof(Observation));
           })
      .def("format", [](const PlayerView& seen) { return seen.format.name; })
      .def("text",
           [](const PlayerView& seen) {
             return BoardText(internal::BoardOf(seen));
           })
      .def("legal_choices",
           [](const PlayerView& seen) {
             return LegalChoices(StandardRules(seen.format.rules),
                                 seen.view.state, seen.view.side);
           })
      .def("legal_actions", &PlayerView::Actions)
      .def("choice",
           [](const PlayerView& seen, const std::vector<int>& actions) {
             return Check(seen.ChoiceFor(actions));
           })
      .def("same",
           [](const PlayerView& a, const PlayerView& b) { return a == b; })
      .def("rich_observation",
           [](const PlayerView& seen) {
             RichObserver& observer = ObserverFor(seen.format);
             std::vector<float> numbers(observer.size());
             observer.Observe(seen.view, seen.last_turn, seen.this_turn,
                              numbers);
             return nb::bytes(numbers.data(), numbers.size() * sizeof(float));
           })
      .def("frozen", Frozen)
      .def("sample", [](const PlayerView& seen, const CandidateSets& sets,
                        uint64_t seed) {
        return NarratedBattle{Check(SampleBattle(seen, sets, seed))};
      });
}

}  // namespace pokeround::python
