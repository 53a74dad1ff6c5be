// A battle that is followed from its log.

#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "bindings/python/battles.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/writer.h"
#include "sim/follow/decisions.h"
#include "sim/follow/report.h"
#include "sim/follow/saved_log.h"

namespace pokeround::python {
namespace {

using follow::Priors;

// `own` has the viewer's team, or is empty.
follow::FollowOptions OptionsOf(std::string_view viewer, int last_turn,
                                const std::vector<Team>& own) {
  follow::FollowOptions options = {
      .viewer = Check(showdown::FindViewer(viewer)), .last_turn = last_turn};
  if (!own.empty() && options.viewer <= showdown::Viewer::kP2)
    options.teams[static_cast<int>(options.viewer)] = own[0];
  return options;
}

absl::StatusOr<follow::Follower> Read(std::string_view saved,
                                      const follow::FollowOptions& options) {
  const absl::StatusOr<follow::SavedLog> log = follow::ReadSavedLog(saved);
  return log.ok() ? FollowSavedLog(*log, options) : log.status();
}

// The rows as they lie in memory, the winner, the format and the warnings.
auto Decisions(const nb::bytes& saved) {
  const std::string_view bytes = Text(saved);
  std::vector<follow::LoggedDecision> rows;
  follow::Follower follower = WithoutGil().Run([&] {
    absl::StatusOr<follow::Follower> read = Read(bytes, {});
    if (read.ok()) rows = DecisionsIn(*read);
    return read;
  });
  return std::tuple(nb::bytes(rows.data(), rows.size() * sizeof(rows[0])),
                    static_cast<int>(follower.winner()), follower.format().name,
                    follower.TakeWarnings());
}

auto BeliefsAbout(Followed& followed, int side) {
  using Row = std::tuple<std::string, double, bool, int, std::string>;
  const Dex& dex = DexOf(followed.Started().format().rules);
  std::vector<std::pair<std::string_view, std::vector<Row>>> beliefs;
  for (const follow::Belief& belief :
       Check(followed.beliefs.About(followed.follower, side))) {
    std::vector<Row> rows;
    rows.reserve(belief.candidates.size());
    for (const auto& [set, probability, broad, turn, reason] :
         belief.candidates)
      rows.emplace_back(ExportSet(dex, set), probability, broad, turn, reason);
    beliefs.emplace_back(NameOf(belief.species), std::move(rows));
  }
  return beliefs;
}

void DefinePriors(nb::module_& module) {
  nb::class_<SharedPriors>(module, "Priors")
      .def("add",
           [](SharedPriors& shared, const nb::bytes& file, double weight) {
             return Check(
                 follow::Unshared(shared.priors).AddFile(Text(file), weight));
           })
      .def("sample", [](const SharedPriors& shared, const PlayerView& seen,
                        uint64_t seed) {
        return NarratedBattle{Check(SampleBattle(
            seen, follow::OrDefault(shared.priors, seen.format)->candidates(),
            seed))};
      });
  module.def("priors", [](std::string_view format) {
    return SharedPriors{std::make_shared<Priors>(
        StandardRules(Check(FindFormat(format)).rules))};
  });
}

}  // namespace

void DefineFollower(nb::module_& module) {
  DefinePriors(module);
  module.def("decisions", Decisions)
      .def("open_log",
           [](const nb::bytes& saved, std::string_view viewer, int last_turn,
              const std::vector<Team>& own) {
             return Followed{
                 Check(Read(Text(saved), OptionsOf(viewer, last_turn, own)))};
           })
      .def("follower",
           [](std::string_view viewer) {
             return Followed{follow::Follower(OptionsOf(viewer, 0, {}))};
           })
      .def("follower_of", [](NarratedBattle& battle, int side) {
        return Followed{Check(follow::FollowerOf(battle, side))};
      });
  nb::class_<Followed>(module, "Follower")
      .def("set_priors",
           [](Followed& f, const SharedPriors& shared) {
             f.priors = shared.priors;
             f.beliefs = follow::Beliefs(shared.priors);
           })
      .def("feed",
           [](Followed& f, std::string_view lines) {
             Check(f.follower.Feed(lines));
           })
      .def("chose",
           [](Followed& f, std::string_view choice) {
             Check(f.follower.Chose(choice));
           })
      .def("take_warnings",
           [](Followed& f) { return f.follower.TakeWarnings(); })
      .def("started", [](const Followed& f) { return f.follower.started(); })
      .def("format",
           [](const Followed& f) { return f.Started().format().name; })
      .def("turn", [](const Followed& f) { return f.follower.turn(); })
      .def("winner",
           [](const Followed& f) {
             return static_cast<int>(f.follower.winner());
           })
      .def("player",
           [](const Followed& f) { return f.follower.player().value_or(-1); })
      .def("text", [](const Followed& f) { return BoardText(f.Started()); })
      .def("board",
           [](const Followed& f, bool with_ranges) {
             return BoardJson(f.Started(),
                              with_ranges
                                  ? Check(ReportsOn(f.follower, nullptr))
                                  : follow::Reports());
           })
      .def("view", [](const Followed& f,
                      int side) { return Check(f.follower.ViewFor(side)); })
      .def("update_beliefs",
           [](Followed& f) { Check(f.beliefs.Update(f.follower)); })
      .def("beliefs", BeliefsAbout)
      .def("sample", [](Followed& f, uint64_t seed) {
        return NarratedBattle{Check(f.beliefs.SampleBattle(f.follower, seed))};
      });
}

}  // namespace pokeround::python
