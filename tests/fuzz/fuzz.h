// What the fuzzers share. Each defines libFuzzer's entry point through FUZZ.

#ifndef POKEROUND_TESTS_FUZZ_FUZZ_H_
#define POKEROUND_TESTS_FUZZ_FUZZ_H_

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <source_location>
#include <string_view>

#include "absl/status/status.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

#define FUZZ(function)                                           \
  int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) { \
    function({reinterpret_cast<const char*>(data), size});       \
    return 0;                                                    \
  }

namespace pokeround::fuzz {

// Ends the program, which makes the input a finding.
inline void Require(bool holds, std::string_view what,
                    std::source_location at = std::source_location::current()) {
  if (holds) return;
  std::fprintf(stderr, "%s:%u: %.*s\n", at.file_name(), at.line(),
               static_cast<int>(what.size()), what.data());
  std::abort();
}

inline void Require(const absl::Status& status,
                    std::source_location at = std::source_location::current()) {
  Require(status.ok(), status.message(), at);
}

// A slow check takes one input in `count`, by a seed that is the input's own,
// so that a finding repeats. A replay gives every check to every input.
inline bool replaying = false;
inline bool OneIn(uint64_t count, uint64_t seed) {
  return replaying || seed % count == 0;
}

// Whether the input was accepted. A refusal has to say why, in short, and in
// UTF-8 that is safe to print.
bool Accepted(const absl::Status& status);

}  // namespace pokeround::fuzz

#endif  // POKEROUND_TESTS_FUZZ_FUZZ_H_
