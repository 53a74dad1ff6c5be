#include "mechanics/formats/listing.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "mechanics/formats/catalog.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::internal {
namespace {

using Kind = Subject::Kind;

template <typename Id>
std::optional<Subject> Entry(Kind kind, std::string_view name) {
  const std::optional<Id> id = FindName<Id>(name);
  if (!id) return std::nullopt;
  return Subject{kind, static_cast<int>(*id)};
}

// A species' plain name stands for all its formes, and "Name-Base" for one.
std::optional<Subject> Pokemon(std::string_view name) {
  const std::string id = ToId(name);
  const std::optional<Species> species = FindName<Species>(id);
  if (!species)
    return Entry<Species>(Kind::kForme, absl::StripSuffix(id, "base"));
  const bool whole = IdOf(*species) == id &&
                     DexOf(Game::kGen9)[*species].base_species == *species;
  return Subject{whole ? Kind::kFamily : Kind::kForme,
                 static_cast<int>(*species)};
}

std::optional<Subject> Tag(std::string_view name) {
  const std::string id = ToId(name);
  if (const CatalogTag* tag = FindCatalogTag(id))
    return Subject{.tag = tag->id};
  for (const std::string_view tag :
       {"allpokemon", "allmoves", "allitems", "allabilities", "unreleased"}) {
    if (id == tag) return Subject{.tag = tag};
  }
  return std::nullopt;
}

struct Shelf {
  std::string_view prefix;
  std::optional<Subject> (*find)(std::string_view name);
  bool needs_prefix = false;
};

constexpr Shelf kShelves[] = {
    {"pokemon:", Pokemon},
    {"move:",
     [](std::string_view name) { return Entry<Move>(Kind::kMove, name); }},
    {"ability:",
     [](std::string_view name) {
       return Entry<Ability>(Kind::kAbility, name);
     }},
    {"item:",
     [](std::string_view name) { return Entry<Item>(Kind::kItem, name); }},
    {"nature:",
     [](std::string_view name) { return Entry<Nature>(Kind::kNature, name); }},
    {"tag:", Tag},
    {"forme:",
     [](std::string_view name) { return Entry<Species>(Kind::kForme, name); },
     true},
    {"family:",
     [](std::string_view name) { return Entry<Species>(Kind::kFamily, name); },
     true},
};

absl::StatusOr<Subject> ParseSubject(std::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  const auto* named = std::ranges::find_if(kShelves, [&](const Shelf& shelf) {
    return absl::StartsWithIgnoreCase(text, shelf.prefix);
  });
  const bool prefixed = named != std::end(kShelves);
  if (prefixed) text.remove_prefix(named->prefix.size());
  std::vector<std::pair<std::string_view, Subject>> found;
  for (const Shelf& shelf : kShelves) {
    if (prefixed ? &shelf != named : shelf.needs_prefix) continue;
    if (const std::optional<Subject> subject = shelf.find(text))
      found.emplace_back(shelf.prefix, *subject);
  }
  // A full name comes before another's nickname.
  const auto is_nickname = [&](const auto& entry) {
    return ToId(entry.second.Name()) != ToId(text);
  };
  if (!std::ranges::all_of(found, is_nickname))
    std::erase_if(found, is_nickname);
  if (found.size() == 1) return found[0].second;
  return absl::InvalidArgumentError(
      found.empty()
          ? absl::StrCat(
                Quote(text),
                " is no species, move, ability, item, nature, tier or tag")
          : absl::StrCat(Quote(text), " is ambiguous; put \"", found[0].first,
                         "\" or \"", found[1].first, "\" before it"));
}

}  // namespace

std::string Subject::Name() const {
  switch (kind) {
    case Kind::kForme:
    case Kind::kFamily:
      return std::string(NameOf(static_cast<Species>(id)));
    case Kind::kMove:
      return std::string(NameOf(static_cast<Move>(id)));
    case Kind::kAbility:
      return std::string(id == 0 ? "No Ability"
                                 : NameOf(static_cast<Ability>(id)));
    case Kind::kItem:
      return std::string(id == 0 ? "No Item" : NameOf(static_cast<Item>(id)));
    case Kind::kNature:
      return std::string(NameOf(static_cast<Nature>(id)));
    case Kind::kTag:
      break;
  }
  const CatalogTag* known = FindCatalogTag(tag);
  return std::string(known != nullptr ? known->name : tag);
}

absl::StatusOr<Listing> ParseListing(std::string_view rule) {
  Listing listing = {static_cast<Listing::Sign>(rule[0])};
  rule.remove_prefix(1);
  if (rule.find_first_of("<=") != rule.npos)
    return absl::UnimplementedError(
        "bans by a number, such as BST, are not implemented");
  if (const size_t sign = rule.rfind('>'); sign != rule.npos) {
    if (!absl::SimpleAtoi(rule.substr(sign + 1), &listing.limit) ||
        listing.limit < 0)
      return absl::InvalidArgumentError("a whole number must follow \">\"");
    rule = rule.substr(0, sign);
  }
  listing.across_team = absl::StrContains(rule, "++");
  for (const std::string_view text :
       absl::StrSplit(rule, listing.across_team ? "++" : "+")) {
    POKEROUND_ASSIGN_OR_RETURN(listing.subjects.emplace_back(),
                               ParseSubject(text));
  }
  listing.across_team |= listing.subjects.size() == 1;
  return listing;
}

}  // namespace pokeround::internal
