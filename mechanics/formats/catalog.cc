#include "mechanics/formats/catalog.h"

#include <algorithm>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "absl/base/no_destructor.h"
#include "mechanics/dex/names.h"
#include "util/records.h"

namespace pokeround::internal {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kTables[] = {
#include "mechanics/formats/tables.inc"
};

constexpr CatalogEntry Plain(std::string_view id, std::string_view edition,
                             int slots) {
  return {.id = id,
          .edition = edition,
          .name = id,
          .rules = id.starts_with("champions") ? "teampreview,adjustlevel=50"
                   : id < "gen5"               ? ""
                                               : "teampreview",
          .slots = slots,
          .plain = true};
}

struct Catalog {
  Catalog() {
    ForEachRecord(kTables[0], [&](const Fields& fields) {
      const std::string_view kind = fields[0], id = fields[1];
      if (kind == "edition") {
        games[id] = FindName<Game>(fields[2]).value_or(Game::kGen9);
      } else if (kind == "tag") {
        tags.push_back({id, fields[2], !fields[3].empty()});
      } else if (kind == "rule") {
        rules.push_back(
            {id, fields[2], fields[3], fields[5], 0, "", !fields[4].empty()});
      } else {
        formats.push_back({id, fields[2], fields[3], fields[6],
                           fields[4] == "doubles" ? 2 : 1, fields[5]});
      }
    });
  }

  std::map<std::string_view, Game> games;
  std::vector<CatalogTag> tags;
  std::vector<CatalogEntry> rules;
  std::vector<CatalogEntry> formats = {
      Plain("gen7singles", "gen7", 1),
      Plain("gen7doubles", "gen7", 2),
      Plain("gen8singles", "gen8", 1),
      Plain("gen8doubles", "gen8", 2),
      Plain("gen9singles", "gen9", 1),
      Plain("gen9doubles", "gen9", 2),
      Plain("championssingles", "championsregmc", 1),
      Plain("championsdoubles", "championsregmc", 2),
      Plain("gen1singles", "gen1", 1),
      Plain("gen2singles", "gen2", 1),
      Plain("gen3singles", "gen3", 1),
      Plain("gen3doubles", "gen3", 2),
      Plain("gen4singles", "gen4", 1),
      Plain("gen4doubles", "gen4", 2),
      Plain("gen5singles", "gen5", 1),
      Plain("gen5doubles", "gen5", 2),
      Plain("gen6singles", "gen6", 1),
      Plain("gen6doubles", "gen6", 2)};
};

const Catalog& TheCatalog() {
  static const absl::NoDestructor<Catalog> catalog;
  return *catalog;
}

template <typename Entry, typename Test>
const Entry* First(const std::vector<Entry>& entries, Test test) {
  const auto found = std::ranges::find_if(entries, test);
  return found == entries.end() ? nullptr : &*found;
}

}  // namespace

std::span<const CatalogEntry> CatalogFormats() { return TheCatalog().formats; }

const CatalogEntry* FindCatalogFormat(std::string_view id) {
  return First(TheCatalog().formats,
               [&](const CatalogEntry& format) { return format.id == id; });
}

const CatalogEntry* FindCatalogRule(std::string_view id,
                                    std::string_view edition) {
  return First(TheCatalog().rules, [&](const CatalogEntry& rule) {
    return rule.id == id && (rule.edition.empty() || rule.edition == edition);
  });
}

const CatalogTag* FindCatalogTag(std::string_view id) {
  return First(TheCatalog().tags,
               [&](const CatalogTag& tag) { return tag.id == id; });
}

Game GameOfEdition(std::string_view edition) {
  return TheCatalog().games.at(edition);
}

Regulation RegulationOfEdition(std::string_view edition) {
  return edition == "championsregmc" ? Regulation::kMC : Regulation::kMB;
}

}  // namespace pokeround::internal
