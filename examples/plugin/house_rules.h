#ifndef POKEROUND_EXAMPLES_PLUGIN_HOUSE_RULES_H_
#define POKEROUND_EXAMPLES_PLUGIN_HOUSE_RULES_H_

#include "absl/status/status.h"

namespace house_rules {

// Lets a format's name ask for "Spite Stone" and "Inverse Battle".
absl::Status Register();

}  // namespace house_rules

#endif  // POKEROUND_EXAMPLES_PLUGIN_HOUSE_RULES_H_
