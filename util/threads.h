// Work that is shared out among threads which live for one call.

#ifndef POKEROUND_UTIL_THREADS_H_
#define POKEROUND_UTIL_THREADS_H_

#include <algorithm>
#include <cstdint>
#include <system_error>
#include <thread>
#include <vector>

#include "absl/cleanup/cleanup.h"

namespace pokeround {

// `wanted`, or one for each core if that is 0; but no more than there are jobs.
inline int ThreadCount(int wanted, int64_t jobs) {
  const int64_t count =
      wanted > 0 ? int64_t{wanted} : std::thread::hardware_concurrency();
  return static_cast<int>(std::max<int64_t>(1, std::min(count, jobs)));
}

// Calls `work` with each number below `count`, at the same time as far as the
// system grants threads. Number 0 runs on the caller's.
template <typename Work>
void OnThreads(int count, const Work& work) {
  // Emscripten's library has no std::jthread.
  std::vector<std::thread> threads;
  const absl::Cleanup join = [&] {
    for (std::thread& thread : threads) thread.join();
  };
  int started = 1;
  try {
    for (; started < count; ++started) threads.emplace_back(work, started);
  } catch (const std::system_error&) {
    // The caller's thread does the rest.
  }
  work(0);
  for (; started < count; ++started) work(started);
}

}  // namespace pokeround

#endif  // POKEROUND_UTIL_THREADS_H_
