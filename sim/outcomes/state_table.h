// A set of states that are much alike, each with a probability.

#ifndef POKEROUND_SIM_OUTCOMES_STATE_TABLE_H_
#define POKEROUND_SIM_OUTCOMES_STATE_TABLE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "mechanics/state/state.h"

namespace pokeround::internal {

// How a state differs from another: for each pair of bytes that does, its index
// in the high half of a word and its value in the low half.
using Patch = std::span<const uint32_t>;
using PatchBuffer = std::array<uint32_t, sizeof(State) / 2 + 1>;
Patch Diff(const State& base, const State& state, PatchBuffer& buffer);

// Keeps each state as a patch to the first that it was given.
class StateTable {
 public:
  using Id = uint32_t;

  StateTable() = default;
  StateTable(const StateTable&) = delete;
  StateTable& operator=(const StateTable&) = delete;

  // Adds to the probability of `state`. False if the state is new and the table
  // already holds `max_size`.
  bool Add(const State& state, double probability, size_t max_size) {
    return Put(state, probability, max_size).has_value();
  }
  // Likewise without a limit.
  Id Add(const State& state, double probability) {
    return *Put(state, probability, SIZE_MAX);
  }
  void Clear();
  // Frees what only Add needs.
  void Seal() { index_ = Index(); }

  size_t size() const { return size_; }
  // The most that it takes until it has grown by another few states.
  size_t bytes() const;

  double probability(Id id) const {
    double probability;
    std::memcpy(&probability, At(id), sizeof(probability));
    return probability;
  }
  void Unpack(Id id, State& state) const;
  // Turns `state`, which is the unpacked `from`, into `to`.
  void Repack(Id from, Id to, State& state) const;

  // In the order in which they came.
  template <typename Visit>
  void ForEachId(Visit visit) const {
    for (size_t n = 0; n < blocks_.size(); ++n) {
      const Id first = n << kBlockBits;
      for (Id id = first; id < first + blocks_[n].size();
           id += kHeaderWords + PatchOf(id).size()) {
        visit(id);
      }
    }
  }
  // Likeliest first, to within a fifth, in linear time.
  std::vector<Id> RoughlySorted() const;

 private:
  // An entry is its probability, its patch's length and its patch.
  static constexpr int kHeaderWords = 3;
  static constexpr int kBlockBits = 14;
  static constexpr size_t kBlockWords = size_t{1} << kBlockBits;

  struct Key {
    uint32_t hash;
    Id id;
  };
  struct Query {
    uint32_t hash;
    Patch patch;
    const StateTable* table;
  };
  struct Hash {
    using is_transparent = void;
    size_t operator()(const auto& key) const {
      const uint64_t spread = key.hash * uint64_t{0x9e3779b97f4a7c15};
      return spread ^ spread >> 32;
    }
  };
  struct Equal {
    using is_transparent = void;
    bool operator()(Key a, Key b) const { return a.id == b.id; }
    bool operator()(Key key, const Query& query) const;
  };
  using Index = absl::flat_hash_set<Key, Hash, Equal>;

  const uint32_t* At(Id id) const {
    return &blocks_[id >> kBlockBits][id & (kBlockWords - 1)];
  }
  Patch PatchOf(Id id) const { return {At(id) + kHeaderWords, At(id)[2]}; }
  std::optional<Id> Put(const State& state, double probability,
                        size_t max_size);
  void SetProbability(Id id, double probability);
  Id Append(Patch patch);

  State base_;
  std::vector<std::vector<uint32_t>> blocks_;
  Index index_;
  size_t size_ = 0;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_OUTCOMES_STATE_TABLE_H_
