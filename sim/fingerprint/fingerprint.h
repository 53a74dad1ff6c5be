// One hash over the states of many seeded battles. Two builds that give the
// same one play the same. See docs/testing.md.

#ifndef POKEROUND_SIM_FINGERPRINT_FINGERPRINT_H_
#define POKEROUND_SIM_FINGERPRINT_FINGERPRINT_H_

#include <cstdint>

#include "absl/status/statusor.h"

namespace pokeround::internal {

absl::StatusOr<uint64_t> TakeFingerprint();

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_FINGERPRINT_FINGERPRINT_H_
