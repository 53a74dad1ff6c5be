// Shows that a change meant only to be faster or tidier plays the same.

#include "sim/fingerprint/fingerprint.h"

#include <cinttypes>
#include <cstdint>
#include <cstdio>

int main() {
  constexpr uint64_t kExpected = 0xa0fc567896e3e543;
  const absl::StatusOr<uint64_t> actual =
      pokeround::internal::TakeFingerprint();
  if (!actual.ok()) {
    std::puts(actual.status().ToString().c_str());
    return 1;
  }
  std::printf("The fingerprint is 0x%016" PRIx64 ".\n", *actual);
  if (*actual == kExpected) return 0;
  std::puts(
      "Battles play differently. If that is meant, make it kExpected in "
      "tests/fingerprint_test.cc.");
  return 1;
}
