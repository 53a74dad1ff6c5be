// Overlays for a front end whose user names files.

#ifndef POKEROUND_MECHANICS_FORMATS_OVERLAY_FILES_H_
#define POKEROUND_MECHANICS_FORMATS_OVERLAY_FILES_H_

#include <span>
#include <string>

#include "absl/status/statusor.h"

namespace pokeround {

// Reads and registers each file. Returns what a format's name needs at its end
// to play with them, such as "@@@buffs"; "" if there are none.
absl::StatusOr<std::string> RegisterOverlayFiles(
    std::span<const std::string> paths);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_FORMATS_OVERLAY_FILES_H_
