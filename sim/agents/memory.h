// Hints for arrays that are larger than the caches. None changes a result.

#ifndef POKEROUND_SIM_AGENTS_MEMORY_H_
#define POKEROUND_SIM_AGENTS_MEMORY_H_

#include <sys/mman.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace pokeround::internal {

// Fetches stretches of memory ahead of their use, a part at a time. Asked
// for all at once, the processor would stand and wait for most of it.
template <size_t... kBytes>
class Stretches {
 public:
  Stretches() : fetched_(kParts) {}  // Nothing is left to fetch.
  template <typename... T>
  explicit Stretches(const T*... starts)
      : starts_{reinterpret_cast<uintptr_t>(starts)...} {}

  void FetchSome() {
    if (fetched_ == kParts) return;
    const uintptr_t* start = starts_.data();
    (Fetch<kBytes>(*start++), ...);
    ++fetched_;
  }
  void FetchRest() {
    while (fetched_ != kParts) FetchSome();
  }

 private:
  static constexpr size_t kLine = 64, kParts = 8;

  template <size_t kLength>
  void Fetch(uintptr_t start) const {
    constexpr size_t kPart = (kLength / kParts + kLine - 1) / kLine * kLine;
    for (size_t at = 0; at < kPart; at += kLine)
      __builtin_prefetch(
          reinterpret_cast<void*>(start + fetched_ * kPart + at));
  }

  std::array<uintptr_t, sizeof...(kBytes)> starts_ = {};
  size_t fetched_ = 0;
};

// Spares a walk of the page tables for every few items, where the system can.
template <typename T>
std::vector<T> OnHugePages(size_t count) {
  std::vector<T> items;
  items.reserve(count);
#ifdef MADV_HUGEPAGE
  constexpr size_t kPage = size_t{2} << 20;
  void* start = items.data();
  size_t bytes = count * sizeof(T);
  if (std::align(kPage, kPage, start, bytes) != nullptr)
    madvise(start, bytes / kPage * kPage, MADV_HUGEPAGE);
#endif
  items.resize(count);
  return items;
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_AGENTS_MEMORY_H_
