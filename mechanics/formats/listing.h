// A rule that bans, allows or restricts something: "-Baton Pass", "+Past",
// "*Mythical", "-Gravity ++ Sing", "-Regenerator > 2".

#ifndef POKEROUND_MECHANICS_FORMATS_LISTING_H_
#define POKEROUND_MECHANICS_FORMATS_LISTING_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace pokeround::internal {

struct Subject {
  // A family is a species with all its formes.
  enum class Kind : uint8_t {
    kForme,
    kFamily,
    kMove,
    kAbility,
    kItem,
    kNature,
    kTag
  };

  friend bool operator==(const Subject&, const Subject&) = default;
  template <typename Id>
  bool Is(Kind wanted, Id value) const {
    return kind == wanted && id == static_cast<int>(value);
  }
  std::string Name() const;

  Kind kind = Kind::kTag;
  int id = 0;
  std::string_view
      tag;  // Of the catalog, "unreleased", or "allmoves" and its like.
};

struct Listing {
  enum class Sign : char { kBan = '-', kAllow = '+', kRestrict = '*' };

  bool is_combination() const { return subjects.size() > 1 || limit > 0; }

  Sign sign = Sign::kBan;
  std::vector<Subject> subjects;
  bool across_team = false;  // Or else on one Pokémon.
  int limit = 0;             // If not 0, how many of the subjects may be had.
};

inline bool IsListing(std::string_view rule) {
  return rule.find_first_of("-+*") == 0;
}

absl::StatusOr<Listing> ParseListing(std::string_view rule);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_FORMATS_LISTING_H_
