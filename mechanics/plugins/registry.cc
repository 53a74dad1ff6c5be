#include "mechanics/plugins/registry.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/added_names.h"
#include "mechanics/dex/names.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround {
namespace {

// A client chooses the list, and each one keeps a copy of the dex.
constexpr size_t kMostLists = 256;

struct Registry {
  std::mutex mutex;
  std::map<std::string, Plugin> plugins;  // By id.
  std::map<std::pair<const Dex*, std::string>, internal::Amendments> amendments;
};

Registry& TheRegistry() {
  static absl::NoDestructor<Registry> registry;
  return *registry;
}

void AppendName(std::string* out, const Plugin& plugin) { *out += plugin.name; }

absl::Status Unknown(const Registry& registry, std::string_view name) {
  std::vector<Plugin> known;
  for (const auto& [id, plugin] : registry.plugins) known.push_back(plugin);
  return absl::InvalidArgumentError(absl::StrCat(
      "no such rule is implemented, and no plugin or overlay named ",
      Quote(name), " is loaded", known.empty() ? "" : "; these are: ",
      absl::StrJoin(known, ", ", AppendName)));
}

}  // namespace

absl::Status RegisterPlugin(Plugin plugin) {
  POKEROUND_RETURN_IF_ERROR(internal::CheckNewName("plugin", plugin.name));
  Registry& registry = TheRegistry();
  const std::scoped_lock lock(registry.mutex);
  const std::string id = ToId(plugin.name);
  const auto [entry, is_new] =
      registry.plugins.try_emplace(id, std::move(plugin));
  if (is_new) return absl::OkStatus();
  return absl::AlreadyExistsError(absl::StrCat(
      "a plugin named \"", entry->second.name, "\" is loaded already"));
}

bool internal::IsRegistered(std::string_view plugin) {
  Registry& registry = TheRegistry();
  const std::scoped_lock lock(registry.mutex);
  return registry.plugins.contains(ToId(plugin));
}

absl::StatusOr<const internal::Amendments*> internal::AmendByName(
    const Dex& base, std::span<const std::string_view> plugins) {
  Registry& registry = TheRegistry();
  std::unique_lock lock(registry.mutex);
  std::vector<Plugin> chosen;
  for (const std::string_view name : plugins) {
    const auto found = registry.plugins.find(ToId(name));
    if (found == registry.plugins.end()) return Unknown(registry, name);
    if (std::ranges::count(chosen, found->second.name, &Plugin::name) == 0)
      chosen.push_back(found->second);
  }
  const std::pair key(&base, absl::StrJoin(chosen, ",", AppendName));
  if (!registry.amendments.contains(key)) {
    if (registry.amendments.size() >= kMostLists) {
      return absl::ResourceExhaustedError(absl::StrCat(
          "a process can play with ", kMostLists, " lists of plugins"));
    }
    lock.unlock();  // A plugin may look up a format.
    POKEROUND_ASSIGN_OR_RETURN(Amendments amendments, Amend(base, chosen));
    for (const Plugin& plugin : chosen) amendments.names.push_back(plugin.name);
    lock.lock();
    registry.amendments.try_emplace(key, std::move(amendments));
  }
  return &registry.amendments.at(key);
}

}  // namespace pokeround
