// The built-in players, by name.

#ifndef POKEROUND_SIM_SEARCH_POLICIES_H_
#define POKEROUND_SIM_SEARCH_POLICIES_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "sim/agents/players.h"

namespace pokeround {

// Draws from the Solver's strategy. Like the other policies it sees all.
Policy SearchPolicy(int64_t playouts);

struct NamedPolicy {
  // "random", "greedy", "quick", "search", or with its play-outs,
  // "search:1000".
  static absl::StatusOr<NamedPolicy> Find(std::string_view name);

  bool searches() const { return name.starts_with("search"); }
  // For RolloutOptions, which plays at random sooner without one.
  Policy unless_random() const { return name == "random" ? nullptr : policy; }

  std::string name;   // A search's has its play-outs.
  std::string words;  // Such as "random choices".
  Policy policy;
};

}  // namespace pokeround

#endif  // POKEROUND_SIM_SEARCH_POLICIES_H_
