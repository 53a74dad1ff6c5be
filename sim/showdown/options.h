// The JSON that follows ">start" and ">player".

#ifndef POKEROUND_SIM_SHOWDOWN_OPTIONS_H_
#define POKEROUND_SIM_SHOWDOWN_OPTIONS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "sim/showdown/setup.h"

namespace pokeround::showdown::internal {

struct StartOptions {
  Format format;
  std::optional<uint64_t> seed;
  std::array<std::string, 2> players;  // Their JSON, if they come with it.
};

absl::StatusOr<StartOptions> ReadStartOptions(std::string_view json,
                                              std::string_view plugins);
absl::StatusOr<Player> ReadPlayerOptions(const Dex& dex, const Format& format,
                                         std::string_view json);

// Such as "1,2,3,4", which ReadStartOptions reads back.
std::string SeedText(uint64_t seed);

}  // namespace pokeround::showdown::internal

#endif  // POKEROUND_SIM_SHOWDOWN_OPTIONS_H_
