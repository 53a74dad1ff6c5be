#include "sim/play/formats_report.h"

#include "mechanics/dex/names.h"
#include "mechanics/formats/catalog.h"
#include "proto/report.pb.h"
#include "sim/showdown/clauses.h"

namespace pokeround::internal {

std::vector<std::string> Clauses(const RuleSet& rules) {
  std::vector<std::string> names;
  for (const auto& clause : showdown::internal::kClauses) {
    if (rules.*clause.in_force) names.emplace_back(clause.word);
  }
  return names;
}

v1::FormatsReport FormatsToProto() {
  v1::FormatsReport report;
  for (const Format& format : AllFormats()) {
    v1::FormatsReport::Format& entry = *report.add_formats();
    entry.set_name(format.name);
    entry.set_title(FindCatalogFormat(format.name)->name);
    entry.set_generation(DexOf(format.rules).generation);
    entry.set_game(IdOf(format.rules.game));
    entry.set_slots(format.slots);
    entry.set_bring(format.bring);
    entry.set_level(format.level);
    entry.set_team_preview(format.team_preview);
    entry.set_open_sheets(format.open_sheets);
    entry.set_random_teams(format.random_teams);
    for (const std::string& clause : Clauses(format.rules))
      entry.add_clauses(clause);
  }
  return report;
}

}  // namespace pokeround::internal
