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
#include "mechanics/teams/reader.h"
#include "util/error.h"
#include "util/json.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::showdown::internal {
namespace {

using pokeround::internal::OrderedJson;

absl::StatusOr<OrderedJson> ReadObject(
    std::string_view json, std::initializer_list<std::string_view> known) {
  if (!json.starts_with('{'))
    return absl::InvalidArgumentError("expected a JSON object, not " +
                                      Quote(json));
  absl::StatusOr<OrderedJson> object =
      pokeround::internal::ParseOrderedJson(json);
  if (!object.ok())
    return pokeround::internal::WithoutOuterPlace(object.status());
  for (const auto& member : object->items()) {
    if (std::ranges::count(known, member.key()) != 0) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "the option ", Quote(member.key()), " is not supported; there are ",
        absl::StrJoin(known, ", ")));
  }
  return object;
}

// A string as it is, and anything else as JSON. Empty if it is absent or null.
std::string TextAt(const OrderedJson& object, const std::string& name) {
  const auto found = object.find(name);
  if (found == object.end() || found->is_null()) return "";
  return found->is_string() ? found->get<std::string>()
                            : pokeround::internal::JsonText(*found);
}

absl::StatusOr<std::optional<uint64_t>> SeedIn(const OrderedJson& object) {
  const std::string text = TextAt(object, "seed");
  if (text.empty()) return std::nullopt;
  return ReadSeed(text);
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
  if (parts.size() != 4 && parts.size() != 1) return std::nullopt;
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
  // There are no lines for "debug" to add.
  POKEROUND_ASSIGN_OR_RETURN(
      const OrderedJson object,
      ReadObject(json, {"formatid", "seed", "p1", "p2", "rated", "debug"}));
  StartOptions options = {
      .players = {TextAt(object, "p1"), TextAt(object, "p2")}};
  POKEROUND_ASSIGN_OR_RETURN(
      options.format,
      FindFormat(absl::StrCat(TextAt(object, "formatid"), plugins)));
  POKEROUND_ASSIGN_OR_RETURN(options.seed, SeedIn(object));
  if (const std::string rated = TextAt(object, "rated");
      !rated.empty() && rated != "false")
    options.rated = rated == "true" || rated == "Rated battle" ? "" : rated;
  return options;
}

absl::StatusOr<PlayerOptions> ReadPlayerOptions(const Dex& dex,
                                                const Format& format,
                                                std::string_view json) {
  POKEROUND_ASSIGN_OR_RETURN(
      const OrderedJson object,
      ReadObject(json.empty() ? "{}" : json,
                 {"name", "avatar", "team", "rating", "seed"}));
  PlayerOptions options = {{.name = TextAt(object, "name"),
                            .avatar = TextAt(object, "avatar"),
                            .rating = TextAt(object, "rating")}};
  if (options.player.rating == "0") options.player.rating.clear();
  POKEROUND_ASSIGN_OR_RETURN(options.seed, SeedIn(object));
  const std::string text = TextAt(object, "team");
  if (text.empty()) return options;
  absl::StatusOr<NamedTeam> team =
      ReadTeam(dex, text, {.default_level = format.level});
  if (!team.ok()) return Located("team", team.status());
  options.player.team = *std::move(team);
  return options;
}

absl::StatusOr<uint64_t> ReadSeed(std::string_view text) {
  if (const std::optional<uint64_t> seed = ParseSeed(text)) return *seed;
  return absl::InvalidArgumentError(
      "a seed is like [1,2,3,4], \"1,2,3,4\", \"gen5,HEX\" or \"sodium,HEX\", "
      "not " +
      Quote(text));
}

std::string SeedText(uint64_t seed) {
  return absl::StrCat(seed >> 48, ",", seed >> 32 & 0xffff, ",",
                      seed >> 16 & 0xffff, ",", seed & 0xffff);
}

}  // namespace pokeround::showdown::internal
