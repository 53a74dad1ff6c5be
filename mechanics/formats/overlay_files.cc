#include "mechanics/formats/overlay_files.h"

#include <span>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "mechanics/formats/format.h"
#include "mechanics/plugins/overlay.h"
#include "mechanics/plugins/registry.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround {

absl::StatusOr<std::string> RegisterOverlayFiles(
    std::span<const std::string> paths) {
  std::string names;
  for (const std::string& path : paths) {
    POKEROUND_ASSIGN_OR_RETURN(Plugin overlay, ReadOverlayFile(path));
    absl::StrAppend(&names, kPluginMark, overlay.name);
    if (const absl::Status added = RegisterPlugin(std::move(overlay));
        !added.ok()) {
      return Located(path, added);
    }
  }
  return names;
}

}  // namespace pokeround
