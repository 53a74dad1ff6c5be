#include "sim/outcomes/state_table.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <string_view>
#include <vector>

#include "absl/hash/hash.h"

namespace pokeround::internal {
namespace {

template <typename Word>
Word WordAt(const State& state, size_t index) {
  Word word;
  std::memcpy(&word,
              reinterpret_cast<const char*>(&state) + index * sizeof(Word),
              sizeof(Word));
  return word;
}

void SetPair(State& state, size_t index, uint16_t value) {
  std::memcpy(reinterpret_cast<char*>(&state) + 2 * index, &value, 2);
}

void Apply(Patch patch, State& state) {
  for (const uint32_t change : patch) SetPair(state, change >> 16, change);
}

}  // namespace

Patch Diff(const State& base, const State& state, PatchBuffer& buffer) {
  static_assert(sizeof(State) % 8 == 0);
  constexpr size_t kWords = sizeof(State) / 8, kStride = 4;
  size_t size = 0;
  const auto change = [&](size_t word) {
    return WordAt<uint64_t>(base, word) ^ WordAt<uint64_t>(state, word);
  };
  const auto scan = [&](size_t word) {
    if (change(word) == 0) return;
    for (size_t pair = 4 * word; pair < 4 * word + 4; ++pair) {
      const uint16_t value = WordAt<uint16_t>(state, pair);
      buffer[size] = pair << 16 | value;
      size += value != WordAt<uint16_t>(base, pair);
    }
  };
  size_t word = 0;
  for (; word + kStride <= kWords; word += kStride) {
    uint64_t any = 0;
    for (size_t i = 0; i < kStride; ++i) any |= change(word + i);
    if (any == 0) continue;
    for (size_t i = 0; i < kStride; ++i) scan(word + i);
  }
  for (; word < kWords; ++word) scan(word);
  return {buffer.data(), size};
}

bool StateTable::Equal::operator()(Key key, const Query& query) const {
  return key.hash == query.hash &&
         std::ranges::equal(query.table->PatchOf(key.id), query.patch);
}

std::optional<StateTable::Id> StateTable::Put(const State& state,
                                              double probability,
                                              size_t max_size) {
  if (size_ == 0) base_ = state;
  PatchBuffer buffer;
  const Patch patch = Diff(base_, state, buffer);
  const Query query = {
      static_cast<uint32_t>(absl::HashOf(std::string_view(
          reinterpret_cast<const char*>(patch.data()), patch.size_bytes()))),
      patch, this};
  if (size_ >= max_size && !index_.contains(query)) return std::nullopt;
  const Id id = index_
                    .lazy_emplace(query,
                                  [&](const Index::constructor& construct) {
                                    construct(Key{query.hash, Append(patch)});
                                  })
                    ->id;
  SetProbability(id, this->probability(id) + probability);
  return id;
}

StateTable::Id StateTable::Append(Patch patch) {
  if (blocks_.empty() ||
      blocks_.back().size() + kHeaderWords + patch.size() > kBlockWords) {
    blocks_.emplace_back();
    // Most tables stay small, so the first block grows by itself.
    if (blocks_.size() > 1) blocks_.back().reserve(kBlockWords);
  }
  std::vector<uint32_t>& block = blocks_.back();
  const Id id = (blocks_.size() - 1) << kBlockBits | block.size();
  block.insert(block.end(), {0, 0, static_cast<uint32_t>(patch.size())});
  block.insert(block.end(), patch.begin(), patch.end());
  ++size_;
  return id;
}

void StateTable::SetProbability(Id id, double probability) {
  std::memcpy(&blocks_[id >> kBlockBits][id & (kBlockWords - 1)], &probability,
              sizeof(probability));
}

void StateTable::Clear() {
  blocks_.clear();
  Seal();
  size_ = 0;
}

size_t StateTable::bytes() const {
  // While the index doubles, it holds its old slots and its new ones.
  const size_t slots =
      index_.capacity() * (5 * size_ > 4 * index_.capacity() ? 3 : 1);
  const size_t words = blocks_.size() > 1 ? blocks_.size() * kBlockWords
                       : blocks_.empty()  ? 0
                                          : 3 * blocks_[0].capacity();
  return sizeof(*this) + words * sizeof(uint32_t) + slots * (sizeof(Key) + 1) +
         size_ * sizeof(Id);
}

void StateTable::Unpack(Id id, State& state) const {
  state = base_;
  Apply(PatchOf(id), state);
}

void StateTable::Repack(Id from, Id to, State& state) const {
  for (const uint32_t change : PatchOf(from))
    SetPair(state, change >> 16, WordAt<uint16_t>(base_, change >> 16));
  Apply(PatchOf(to), state);
}

std::vector<StateTable::Id> StateTable::RoughlySorted() const {
  // A rank is a quarter of a halving: the exponent and two more bits.
  constexpr int64_t kRanks = 256;
  const auto rank = [&](Id id) {
    const int64_t below_one =
        std::bit_cast<int64_t>(1.0) - std::bit_cast<int64_t>(probability(id));
    return std::clamp<int64_t>(below_one >> 50, 0, kRanks - 1);
  };
  std::array<uint32_t, kRanks> places = {};
  ForEachId([&](Id id) { ++places[rank(id)]; });
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  std::vector<Id> ids(size_);
  ForEachId([&](Id id) { ids[places[rank(id)]++] = id; });
  return ids;
}

}  // namespace pokeround::internal
