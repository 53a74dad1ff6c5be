// Plugins that are data: changes to the dex as a textproto. docs/plugins.md
// lists what they can change.

#ifndef POKEROUND_MECHANICS_PLUGINS_OVERLAY_H_
#define POKEROUND_MECHANICS_PLUGINS_OVERLAY_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "mechanics/plugins/plugin.h"

namespace pokeround {

// `text` is a pokeround.v1.Dex. Its names and figures are checked when it is
// applied to a game. Errors give the line.
absl::StatusOr<Plugin> ParseOverlay(std::string name, std::string_view text);

// The plugin is named after the file: "buffs" for "rules/buffs.textproto".
// Errors give the path too.
absl::StatusOr<Plugin> ReadOverlayFile(const std::string& path);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_PLUGINS_OVERLAY_H_
