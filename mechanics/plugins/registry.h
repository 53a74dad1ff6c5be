// The plugins that a format's name can ask for, as "gen9ou@@@Inverse Battle"
// does. All that takes a format then plays with them, and states remember them.

#ifndef POKEROUND_MECHANICS_PLUGINS_REGISTRY_H_
#define POKEROUND_MECHANICS_PLUGINS_REGISTRY_H_

#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/plugins/plugin.h"

namespace pokeround {

// For the rest of the process; a name is given once. Safe to call from any
// thread.
absl::Status RegisterPlugin(Plugin plugin);

namespace internal {

bool IsRegistered(std::string_view plugin);

// What the registered `plugins` do to `base`, each applied where it is first
// named. `base` and the result last for good.
absl::StatusOr<const Amendments*> AmendByName(
    const Dex& base, std::span<const std::string_view> plugins);

}  // namespace internal
}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_PLUGINS_REGISTRY_H_
