#include "sim/showdown/options.h"

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "google/protobuf/struct.pb.h"
#include "mechanics/teams/reader.h"
#include "util/message_file.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::showdown::internal {
namespace {

using google::protobuf::Struct;
using google::protobuf::Value;

absl::StatusOr<Struct> ReadObject(
    std::string_view json, std::initializer_list<std::string_view> known) {
  Struct object;
  if (!json.starts_with('{'))
    return absl::InvalidArgumentError("expected a JSON object, not " +
                                      Quote(json));
  POKEROUND_RETURN_IF_ERROR(ParseMessage(json, object, Encoding::kJson));
  std::vector<std::string_view> unknown;
  for (const auto& [name, value] : object.fields()) {
    if (std::ranges::count(known, name) == 0) unknown.push_back(name);
  }
  if (unknown.empty()) return object;
  return absl::InvalidArgumentError(absl::StrCat(
      "the option ", Quote(std::ranges::min(unknown)),
      " is not supported; there are ", absl::StrJoin(known, ", ")));
}

// Null if it is absent or null.
const Value* Member(const Struct& object, const std::string& name) {
  const auto found = object.fields().find(name);
  return found == object.fields().end() || found->second.has_null_value()
             ? nullptr
             : &found->second;
}

// A string as it is, and anything else as JSON.
absl::StatusOr<std::string> TextOf(const Value* value) {
  if (value == nullptr) return "";
  if (value->has_string_value()) return value->string_value();
  POKEROUND_ASSIGN_OR_RETURN(const std::string json,
                             PrintMessage(*value, Encoding::kJson));
  return std::string(absl::StripAsciiWhitespace(json));
}

// Up to 64 digits, folded into 64 bits.
std::optional<uint64_t> HexSeed(std::string_view digits) {
  constexpr size_t kWord = 16;
  if (digits.empty() || digits.size() > 4 * kWord ||
      !std::ranges::all_of(digits, absl::ascii_isxdigit))
    return std::nullopt;
  uint64_t seed = 0;
  for (const std::string_view part :
       absl::StrSplit(digits, absl::ByLength(kWord))) {
    uint64_t word = 0;
    if (!absl::SimpleHexAtoi(part, &word)) return std::nullopt;
    seed = seed * 0x9e3779b97f4a7c15 + word;
  }
  return seed;
}

std::optional<uint64_t> ParseSeed(std::string_view text) {
  if (absl::ConsumePrefix(&text, "sodium,") ||
      absl::ConsumePrefix(&text, "gen5,"))
    return HexSeed(text);
  if (absl::ConsumePrefix(&text, "[") && !absl::ConsumeSuffix(&text, "]"))
    return std::nullopt;
  const std::vector<std::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits(',', 3));
  if (parts.size() != 4) return std::nullopt;
  uint64_t seed = 0;
  for (const std::string_view part : parts) {
    // Showdown's own are below 65,536, but it takes larger ones.
    uint64_t number = 0;
    if (!absl::SimpleAtoi(part, &number)) return std::nullopt;
    seed = (seed << 16) + number;
  }
  return seed;
}

}  // namespace

absl::StatusOr<StartOptions> ReadStartOptions(std::string_view json,
                                              std::string_view plugins) {
  POKEROUND_ASSIGN_OR_RETURN(
      const Struct object, ReadObject(json, {"formatid", "seed", "p1", "p2"}));
  StartOptions options;
  POKEROUND_ASSIGN_OR_RETURN(const std::string format,
                             TextOf(Member(object, "formatid")));
  POKEROUND_ASSIGN_OR_RETURN(options.format,
                             FindFormat(absl::StrCat(format, plugins)));
  if (const Value* seed = Member(object, "seed")) {
    POKEROUND_ASSIGN_OR_RETURN(const std::string text, TextOf(seed));
    options.seed = ParseSeed(text);
    if (!options.seed) {
      return absl::InvalidArgumentError(
          "a seed is like [1,2,3,4], \"1,2,3,4\", \"gen5,HEX\" or "
          "\"sodium,HEX\", not " +
          Quote(text));
    }
  }
  for (int side = 0; side < 2; ++side) {
    POKEROUND_ASSIGN_OR_RETURN(options.players[side],
                               TextOf(Member(object, side == 0 ? "p1" : "p2")));
  }
  return options;
}

absl::StatusOr<Player> ReadPlayerOptions(const Dex& dex, const Format& format,
                                         std::string_view json) {
  POKEROUND_ASSIGN_OR_RETURN(const Struct object,
                             ReadObject(json, {"name", "avatar", "team"}));
  Player player;
  POKEROUND_ASSIGN_OR_RETURN(player.name, TextOf(Member(object, "name")));
  POKEROUND_ASSIGN_OR_RETURN(player.avatar, TextOf(Member(object, "avatar")));
  POKEROUND_ASSIGN_OR_RETURN(const std::string text,
                             TextOf(Member(object, "team")));
  if (text.empty())
    return absl::InvalidArgumentError(
        "a team is needed, since pokeround makes no random teams");
  absl::StatusOr<NamedTeam> team =
      ReadTeam(dex, text, {.default_level = format.level});
  if (!team.ok())
    return absl::InvalidArgumentError(
        absl::StrCat("team: ", team.status().message()));
  player.team = *std::move(team);
  return player;
}

std::string SeedText(uint64_t seed) {
  return absl::StrCat(seed >> 48, ",", seed >> 32 & 0xffff, ",",
                      seed >> 16 & 0xffff, ",", seed & 0xffff);
}

}  // namespace pokeround::showdown::internal
