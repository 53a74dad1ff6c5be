#include "util/error.h"

#include <optional>
#include <ranges>
#include <string>
#include <string_view>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "util/printable.h"

namespace pokeround {
namespace {

constexpr std::string_view kCause = "pokeround/cause";
// Each ends in a line break, which Printable leaves in none of them.
constexpr std::string_view kPlaces = "pokeround/places";
constexpr std::string_view kNeedsAPick = "pokeround/needs_a_pick";

// From a view: GCC built the library, and names Cord's constructor from a
// string otherwise than Clang does.
void SetPayload(absl::Status& error, std::string_view name,
                std::string_view text) {
  error.SetPayload(name, absl::Cord(text));
}

std::string Payload(const absl::Status& error, std::string_view name,
                    std::string_view absent = "") {
  return std::string(error.GetPayload(name).value_or(absl::Cord(absent)));
}

}  // namespace

ErrorDetails DetailsOf(const absl::Status& error) {
  return {absl::StrSplit(Payload(error, kPlaces), '\n', absl::SkipEmpty()),
          Payload(error, kCause, error.message())};
}

absl::Status Located(std::string_view place, const absl::Status& status,
                     std::string_view separator) {
  if (status.ok()) return status;
  const std::string shown = Printable(place);
  absl::Status located(status.code(),
                       absl::StrCat(shown, separator, status.message()));
  status.ForEachPayload([&](std::string_view name, const absl::Cord& payload) {
    located.SetPayload(name, payload);
  });
  SetPayload(located, kCause, Payload(status, kCause, status.message()));
  SetPayload(located, kPlaces,
             absl::StrCat(shown, "\n", Payload(status, kPlaces)));
  return located;
}

size_t internal::SizeOfCause(const absl::Status& error) {
  const std::optional<absl::Cord> cause = error.GetPayload(kCause);
  return cause ? cause->size() : error.message().size();
}

absl::Status internal::Reworded(const absl::Status& error,
                                const ErrorDetails& details) {
  absl::Status reworded(error.code(), details.cause);
  for (const std::string& place : std::views::reverse(details.places))
    reworded = Located(place, reworded);
  return reworded;
}

absl::Status internal::WithoutOuterPlace(const absl::Status& status) {
  if (status.ok()) return status;
  ErrorDetails details = DetailsOf(status);
  if (!details.places.empty()) details.places.erase(details.places.begin());
  return Reworded(status, details);
}

absl::Status internal::Under(std::string_view prefix,
                             const absl::Status& status) {
  if (status.ok() || prefix.empty()) return status;
  if (absl::ConsumeSuffix(&prefix, ": ")) return Located(prefix, status);
  ErrorDetails details = DetailsOf(status);
  (details.places.empty() ? details.cause : details.places[0])
      .insert(0, prefix);
  return Reworded(status, details);
}

absl::Status internal::NeedingAPick(absl::Status error) {
  error.SetPayload(kNeedsAPick, absl::Cord());
  return error;
}

bool internal::NeedsAPick(const absl::Status& error) {
  return error.GetPayload(kNeedsAPick).has_value();
}

}  // namespace pokeround
