// What Python's VecEnv holds.

#include "sim/agents/batch.h"

#include <pthread.h>

#include <atomic>
#include <deque>
#include <mutex>
#include <shared_mutex>
#include <span>
#include <vector>

#include "bindings/python/battles.h"
#include "nanobind/ndarray.h"
#include "sim/agents/rich_observation.h"
#include "sim/narrator.h"
#include "sim/play/batch_battle.h"
#include "sim/search/policies.h"
#include "util/threads.h"

namespace pokeround::python {
namespace {

template <typename T>
using Array = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

// A fork waits until no batch is in use, since its child would get one that is
// half stepped, and locked by a thread that it does not have.
std::shared_mutex& ForkGate() {
  static auto& gate = *new std::shared_mutex;
  return gate;
}

void GuardForks() {
  pthread_atfork([] { ForkGate().lock(); }, [] { ForkGate().unlock(); },
                 [] { new (&ForkGate()) std::shared_mutex; });
}

// Without the GIL, two Python threads could be inside one batch.
struct SharedBatch {
  template <typename Work>
  auto Use(Work work) {
    const ReleasedGil released;
    const std::shared_lock gate(ForkGate());
    const std::lock_guard lock(mutex);
    return work();
  }

  Batch batch;
  int threads = 0;
  std::mutex mutex;
  std::deque<RichObserver> observers;  // One for each thread.
};

BatchPosition PositionIn(const Format& format, const Battle& battle) {
  if (battle.format().rules != format.rules) {
    throw Error("a position is of " + std::string(battle.format().name) +
                ", whose rules are not those of " + std::string(format.name));
  }
  return {battle.state(), battle.knowledge()};
}

void Create(SharedBatch* self, std::string_view name,
            const std::vector<Team>& pool, bool deals, int size, uint64_t seed,
            int threads, bool open_sheets, bool auto_reset,
            std::string_view opponent, int max_turns,
            const std::vector<BatchPair>& pairs, bool logs,
            const std::vector<NarratedBattle>& positions) {
  const Format format = Check(FindFormat(name));
  BatchOptions options = {size, seed, threads,
                          open_sheets ? Sheets::kOpen : Sheets::kClosed,
                          auto_reset};
  if (!opponent.empty())
    options.opponent = Check(NamedPolicy::Find(opponent)).policy;
  options.max_turns = max_turns;
  options.pairs = pairs;
  for (const Battle& battle : positions)
    options.positions.push_back(PositionIn(format, battle));
  options.keeps_histories = logs;
  new (self)
      SharedBatch{WithoutGil().Run([&] {
                    return deals ? Batch::Dealing(format, options)
                                 : Batch::Create(StandardRules(format.rules),
                                                 format, pool, options);
                  }),
                  threads};
}

// A flat array that keeps its batch alive.
template <typename T, typename Item>
auto ArrayOf(SharedBatch& owner, std::span<const Item> items) {
  return nb::ndarray<nb::numpy, const T>(
      items.data(), {items.size_bytes() / sizeof(T)}, nb::find(&owner));
}

// For the first `players` of each battle.
void ObserveRichly(SharedBatch& self, int players, std::span<float> out) {
  constexpr int kBattlesForAThread = 32;
  const Batch& batch = self.batch;
  const Rules& rules = StandardRules(batch.format().rules);
  const int threads =
      ThreadCount(self.threads, batch.size() / kBattlesForAThread);
  while (std::ssize(self.observers) < threads)
    self.observers.emplace_back(rules, batch.slots());
  const size_t size = self.observers[0].size();
  if (out.size() != size * players * batch.size())
    throw Error("the array must hold each player's observation");
  std::atomic<int> next = 0;
  OnThreads(threads, [&](int number) {
    for (int index; (index = next++) < batch.size();) {
      const Knowledge& known = batch.knowledge(index);
      for (int side = 0; side < players; ++side) {
        self.observers[number].Observe(
            ViewOf(rules, batch.state(index), known, side), known.last_turn(),
            known.this_turn(),
            out.subspan(size * (players * index + side), size));
      }
    }
  });
}

NarratedBattle TakeOut(SharedBatch& self, int index, bool previous) {
  Narrator narrator;
  Battle battle = Check(self.Use(
      [&] { return BattleOf(self.batch, index, previous, &narrator); }));
  const bool keeps_log = battle.has_history();
  return {std::move(battle), narrator.TakeText(), keeps_log};
}

}  // namespace

void DefineBatch(nb::module_& module) {
  GuardForks();
  nb::class_<SharedBatch>(module, "Batch")
      .def("__init__", Create)
      .def("slots", [](SharedBatch& self) { return self.batch.slots(); })
      .def("arrays",
           [](SharedBatch& self) {
             const Batch& batch = self.batch;
             return std::tuple(
                 ArrayOf<int16_t>(self, batch.observations()),
                 ArrayOf<bool>(self, batch.masks()),
                 ArrayOf<float>(self, batch.rewards()),
                 ArrayOf<bool>(self, batch.dones()),
                 ArrayOf<int32_t>(self, batch.teams()),
                 ArrayOf<bool>(self, batch.truncations()),
                 ArrayOf<int16_t>(self, batch.final_observations()),
                 ArrayOf<int32_t>(self, batch.taken()));
           })
      .def("reset",
           [](SharedBatch& self, uint64_t seed) {
             self.Use([&] { self.batch.Reset(seed); });
           })
      .def(
          "restart",
          [](SharedBatch& self, int index, std::optional<uint64_t> seed,
             std::optional<BatchPair> pair, const NarratedBattle* position) {
            BatchRestart restart = {seed, pair};
            if (position != nullptr)
              restart.position = PositionIn(self.batch.format(), *position);
            Check(self.Use([&] { return self.batch.Restart(index, restart); }));
          },
          nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg().none())
      .def("step",
           [](SharedBatch& self, Array<const int32_t> array) {
             // Another thread could change them between the check and the step.
             const std::vector actions(array.data(),
                                       array.data() + array.size());
             Check(self.Use([&] { return self.batch.Step(actions); }));
           })
      .def("sample",
           [](SharedBatch& self, Array<int32_t> out) {
             if (out.size() * kActions != self.batch.masks().size())
               throw Error("the array must hold one action for each slot");
             self.Use(
                 [&] { self.batch.SampleActions({out.data(), out.size()}); });
           })
      .def("observe_richly",
           [](SharedBatch& self, int players, Array<float> out) {
             self.Use([&] {
               ObserveRichly(self, players, {out.data(), out.size()});
             });
           })
      .def("battle", TakeOut)
      .def("save",
           [](SharedBatch& self) {
             return Bytes(self.Use([&] { return self.batch.Save(); }));
           })
      .def("load", [](SharedBatch& self, const nb::bytes& saved) {
        const std::string_view bytes = Text(saved);
        if (!self.Use([&] { return self.batch.Load(bytes); }).ok())
          throw Error("the pickle is from another version of pokeround");
      });
}

}  // namespace pokeround::python
