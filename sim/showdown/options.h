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
  std::optional<std::string> rated;
  std::array<std::string, 2> players;  // Their JSON, if they come with it.
};

absl::StatusOr<StartOptions> ReadStartOptions(std::string_view json,
                                              std::string_view plugins);

struct PlayerOptions {
  Player player;                 // With an empty team if it brings none.
  std::optional<uint64_t> seed;  // For the team that it is dealt.
};

absl::StatusOr<PlayerOptions> ReadPlayerOptions(const Dex& dex,
                                                const Format& format,
                                                std::string_view json);

// In any of Showdown's spellings, or as one whole number.
absl::StatusOr<uint64_t> ReadSeed(std::string_view text);
// Such as "1,2,3,4", which ReadSeed reads back.
std::string SeedText(uint64_t seed);

}  // namespace pokeround::showdown::internal

#endif  // POKEROUND_SIM_SHOWDOWN_OPTIONS_H_
