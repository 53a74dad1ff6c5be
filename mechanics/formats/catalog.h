// The records of data/formats.txt:
//
//   edition|ID|GAME
//   tag|ID|NAME|"species" if it marks only those
//   rule|ID|EDITION, or none for all others|NAME|"value" if it takes one|RULES
//   format|ID|EDITION|NAME|singles or doubles|DEALER|RULES
//
// An edition is a game at one time, as far as legality goes. RULES are written
// as after "@@@".

#ifndef POKEROUND_MECHANICS_FORMATS_CATALOG_H_
#define POKEROUND_MECHANICS_FORMATS_CATALOG_H_

#include <span>
#include <string_view>

#include "mechanics/dex/dex.h"

namespace pokeround::internal {

struct CatalogTag {
  std::string_view id, name;
  bool marks_species = false;
};

// A format, or a rule that formats are made of.
struct CatalogEntry {
  std::string_view id, edition, name, rules;
  int slots = 0;            // 0 for a rule.
  std::string_view dealer;  // The table of its random teams.
  bool takes_value = false;
  bool plain = false;  // One of the games as it is, where every team is legal.
};

// The plain ones first.
std::span<const CatalogEntry> CatalogFormats();

// These give null for an id that is not there.
const CatalogEntry* FindCatalogFormat(std::string_view id);
const CatalogEntry* FindCatalogRule(std::string_view id,
                                    std::string_view edition = "");
const CatalogTag* FindCatalogTag(std::string_view id);

Game GameOfEdition(std::string_view edition);
Regulation RegulationOfEdition(std::string_view edition);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_FORMATS_CATALOG_H_
