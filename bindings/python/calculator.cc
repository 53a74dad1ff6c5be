// The calculator: a query's bytes in, and its result's out.

#include <string>
#include <string_view>

#include "bindings/python/bridge.h"
#include "bindings/python/messages.h"

namespace pokeround::python {
namespace {

// `report` gets the share of the work or the time that is done.
template <typename Work>
nb::bytes Watched(const nb::callable& report, Work work) {
  WithoutGil without_gil;
  const calc::Progress progress = [&](double share) {
    return without_gil.Poll([&] { report(share); });
  };
  return Bytes(without_gil.Run([&] { return work(progress); }));
}

}  // namespace

void DefineCalculator(nb::module_& module) {
  const nb::class_<Scenario> scenario(module, "Scenario");
  module
      .def("answer",
           [](std::string_view kind, const nb::bytes& query,
              const nb::callable& report) {
             const std::string_view bytes = Text(query);
             return Watched(report, [&](const calc::Progress& progress) {
               return Answer(kind, bytes, progress);
             });
           })
      .def("damage_in",
           [](const Scenario& battle, const nb::bytes& query,
              const nb::callable& report) {
             const std::string_view bytes = Text(query);
             return Watched(report, [&](const calc::Progress& progress) {
               return AnswerIn(battle, bytes, progress);
             });
           })
      .def("read_pokemon", [](std::string_view format, std::string_view text) {
        return Bytes(Check(PokemonBytes(format, text)));
      });
}

}  // namespace pokeround::python
