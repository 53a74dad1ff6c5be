#include "mechanics/formats/format.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "mechanics/formats/catalog.h"
#include "mechanics/formats/listing.h"
#include "mechanics/formats/rule_table.h"
#include "mechanics/plugins/registry.h"
#include "util/edit_distance.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround {
namespace {

using internal::CatalogEntry;
using internal::RuleTable;

constexpr size_t kLongerThanAnyName = 80;
constexpr size_t kMostRuleBytes = 4000;
// A client chooses the names, and each is kept for good.
constexpr size_t kMostCustomNames = 4096;

// Each stands for the newest format of its kind.
constexpr std::string_view kShortNames[][2] = {
    {"vgc", "gen9championsvgc2026regmc"},
    {"championsvgc", "gen9championsvgc2026regmc"},
    {"gen9vgc", "gen9vgc2025regi"},
    {"gen8vgc", "gen8vgc2022"},
    {"gen7vgc", "gen7vgc2019"},
    {"bss", "gen9championsbssregmc"},
};

constexpr std::string_view kRegulationNames[] = {"M-B", "M-C"};

bool AllowsThePast(const RuleTable& table) {
  bool allows = false;
  for (const RuleTable::Entry& entry : table.entries()) {
    const std::string id =
        internal::IsListing(entry.rule) ? ToId(entry.rule) : "";
    if (absl::StripPrefix(id, "tag") == "past") allows = entry.rule[0] == '+';
  }
  return allows;
}

// A clause that does nothing in the game stays off, so that formats share
// rules.
RuleSet RuleSetOf(const RuleTable& table) {
  const std::string_view edition = table.format().edition;
  const Game game = internal::GameOfEdition(edition);
  const bool national_dex = game != Game::kGen7 && AllowsThePast(table);
  return {
      .game = game,
      .sleep_clause = table.Has("sleepclausemod"),
      .dynamax_clause = game == Game::kGen8 && table.Has("dynamaxclause"),
      .terastal_clause = game == Game::kGen9 && table.Has("terastalclause"),
      .regulation = internal::RegulationOfEdition(edition),
      .endless_battle_clause = table.Has("endlessbattleclause"),
      .illusion_level_mod = table.Has("illusionlevelmod"),
      .level_clause = game == Game::kChampions && table.Has("levelclausemod"),
      .overflow_stat_mod = table.Has("overflowstatmod"),
      .national_dex = national_dex,
      .mega_rayquaza_clause =
          (game == Game::kGen6 || game == Game::kGen7 || national_dex) &&
          table.Has("megarayquazaclause"),
      .freeze_clause = table.Has("freezeclausemod")};
}

Format FormatOf(const RuleTable& table) {
  const CatalogEntry& entry = table.format();
  Format format = {
      .name = entry.id,
      .rules = RuleSetOf(table),
      .slots = entry.slots,
      .level = table.Number("defaultlevel",
                            std::min(100, table.Number("maxlevel", 100))),
      .team_preview = table.Has("teampreview"),
      .open_sheets = table.Has("forceopenteamsheets"),
      .random_teams = !entry.dealer.empty(),
      .rule_table = &table};
  if (table.Has("pickedteamsize"))
    format.bring = table.Number("pickedteamsize", 2 + format.slots);
  for (const auto& [rule, level_rule] :
       {std::pair("adjustlevel", LevelRule::kSet),
        std::pair("adjustleveldown", LevelRule::kLower)}) {
    if (!table.Has(rule)) continue;
    format.level = table.Number(rule, format.level);
    format.level_rule = level_rule;
  }
  return format;
}

absl::Status CheckSense(const Format& format) {
  if (format.bring < format.slots || format.bring > kMaxTeamSize) {
    return absl::InvalidArgumentError(
        absl::StrCat("Picked Team Size must be from ", format.slots, " to 6"));
  }
  if (format.open_sheets && !format.team_preview)
    return absl::InvalidArgumentError(
        "Force Open Team Sheets needs Team Preview");
  return absl::OkStatus();
}

// Formats point at these.
class Archive {
 public:
  static Archive& Get() {
    static absl::NoDestructor<Archive> archive;
    return *archive;
  }

  Format Listed(const CatalogEntry& entry) {
    const std::scoped_lock lock(mutex_);
    const auto [table, is_new] = listed_.try_emplace(&entry, entry);
    Format format = FormatOf(table->second);
    if (entry.plain) format.rule_table = nullptr;
    return format;
  }

  absl::StatusOr<Format> Custom(const CatalogEntry& entry,
                                std::span<const std::string_view> rules) {
    const std::string key =
        absl::StrCat(entry.id, ",", absl::StrJoin(rules, ","));
    const std::scoped_lock lock(mutex_);
    if (!custom_.contains(key)) {
      POKEROUND_RETURN_IF_ERROR(CheckRoom(custom_.size()));
      RuleTable table(entry);
      POKEROUND_RETURN_IF_ERROR(table.Add(rules));
      POKEROUND_RETURN_IF_ERROR(CheckSense(FormatOf(table)));
      custom_.emplace(key, std::move(table));
    }
    return FormatOf(custom_.at(key));
  }

  absl::StatusOr<std::string_view> Name(std::string name) {
    const std::scoped_lock lock(mutex_);
    if (!names_.contains(name))
      POKEROUND_RETURN_IF_ERROR(CheckRoom(names_.size()));
    return *names_.insert(std::move(name)).first;
  }

 private:
  static absl::Status CheckRoom(size_t taken) {
    if (taken < kMostCustomNames) return absl::OkStatus();
    return absl::ResourceExhaustedError(
        absl::StrCat("a process can play ", kMostCustomNames,
                     " formats with rules or plugins of their own"));
  }

  std::mutex mutex_;
  std::map<const CatalogEntry*, RuleTable> listed_;
  std::map<std::string, RuleTable> custom_;
  std::set<std::string> names_;
};

const CatalogEntry* EntryNamed(std::string_view id) {
  const bool series = absl::ConsumeSuffix(&id, "bo3");
  for (const auto& [brief, full] : kShortNames) {
    if (id == brief) id = full;
  }
  // Without a generation, as in "ou", it is the newest. A best-of-three that
  // has no rules of its own is its single game.
  for (const std::string_view suffix : {series ? "bo3" : "", ""}) {
    for (const std::string_view prefix : {"", "gen9"}) {
      if (const CatalogEntry* entry =
              internal::FindCatalogFormat(absl::StrCat(prefix, id, suffix)))
        return entry;
    }
  }
  return nullptr;
}

std::string_view Nearest(std::string_view id) {
  const auto distance = [id](const CatalogEntry& format) {
    // A part of a name counts as two slips, however much is missing.
    const bool is_part = format.id.find(id) != std::string_view::npos;
    return std::min<size_t>(EditDistance(id, format.id),
                            is_part ? 2 : SIZE_MAX);
  };
  return std::ranges::min_element(internal::CatalogFormats(), {}, distance)->id;
}

struct Additions {
  void Read(std::string_view list) {
    for (std::string_view name :
         absl::StrSplit(list, absl::ByAnyChar(",@"), absl::SkipWhitespace())) {
      name = absl::StripAsciiWhitespace(name);
      const bool is_rule =
          RuleTable::IsRule(name) &&
          !(absl::ascii_isalpha(name[0]) && internal::IsRegistered(name));
      std::vector<std::string_view>& kind = is_rule ? rules : plugins;
      std::erase_if(kind, [&](std::string_view other) {
        return is_rule && other == name;
      });
      kind.push_back(name);
    }
  }

  std::vector<std::string_view> rules, plugins;
};

absl::Status ApplyPlugins(RuleSet& rules,
                          std::span<const std::string_view> plugins) {
  rules.plugins = nullptr;
  if (plugins.empty()) return absl::OkStatus();
  POKEROUND_ASSIGN_OR_RETURN(rules.plugins,
                             internal::AmendByName(DexOf(rules), plugins));
  return absl::OkStatus();
}

}  // namespace

std::span<const Format> AllFormats() {
  static const absl::NoDestructor<std::vector<Format>> formats([] {
    std::vector<Format> all;
    for (const CatalogEntry& entry : internal::CatalogFormats())
      all.push_back(Archive::Get().Listed(entry));
    return all;
  }());
  return *formats;
}

absl::StatusOr<Format> FindFormat(std::string_view name) {
  if (const size_t mark = name.find(kPluginMark); mark != name.npos) {
    POKEROUND_ASSIGN_OR_RETURN(const Format base,
                               FindFormat(name.substr(0, mark)));
    return WithPlugins(base, name.substr(mark));
  }
  if (const std::optional<Format> format = internal::FindListedFormat(name))
    return *format;
  const std::string id = ToId(name.substr(0, kLongerThanAnyName));
  if (id.empty()) {
    return absl::InvalidArgumentError(
        "a format is needed, such as \"gen9doubles\" or \"gen9ou\"");
  }
  for (const std::string_view kind :
       {"triples", "rotation", "multi", "freeforall"}) {
    if (id.find(kind) == id.npos) continue;
    return absl::UnimplementedError(absl::StrCat(
        Quote(name),
        ": only singles and doubles for two players are played, not ", kind));
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown format ", Quote(name), "; did you mean \"", Nearest(id), "\"?"));
}

absl::StatusOr<Format> WithPlugins(Format format, std::string_view names) {
  const std::string_view base =
      format.name.substr(0, format.name.find(kPluginMark));
  Additions added;
  added.Read(format.name.substr(base.size()));
  const std::vector<std::string_view> earlier_rules = added.rules;
  if (names.size() > kMostRuleBytes) {
    return absl::ResourceExhaustedError(
        absl::StrCat("a format's rules and plugins are limited to ",
                     kMostRuleBytes, " bytes"));
  }
  added.Read(names);
  if (added.rules.empty() && added.plugins.empty()) return format;
  if (added.rules != earlier_rules) {
    const CatalogEntry* entry = internal::FindCatalogFormat(base);
    if (entry == nullptr)
      return absl::InvalidArgumentError(
          absl::StrCat(base, " takes none of Showdown's rules"));
    const bool research = format.rules.research;
    POKEROUND_ASSIGN_OR_RETURN(format,
                               Archive::Get().Custom(*entry, added.rules));
    format.rules.research = research;
  }
  POKEROUND_RETURN_IF_ERROR(ApplyPlugins(format.rules, added.plugins));
  std::vector<std::string> parts;
  for (const std::string_view rule : added.rules) parts.push_back(AsName(rule));
  if (const internal::Amendments* plugins = format.rules.plugins)
    parts.insert(parts.end(), plugins->names.begin(), plugins->names.end());
  POKEROUND_ASSIGN_OR_RETURN(
      format.name, Archive::Get().Name(absl::StrCat(
                       base, kPluginMark, absl::StrJoin(parts, ","))));
  return format;
}

Team AtFormatLevel(const Format& format, Team team) {
  for (PokemonSet& set : std::span(team.members).first(team.size)) {
    uint8_t& level = set.training.level;
    if (format.level_rule == LevelRule::kSet ||
        (format.level_rule == LevelRule::kLower && level > format.level)) {
      level = format.level;
    }
  }
  return team;
}

namespace internal {

std::optional<Format> FindListedFormat(std::string_view name) {
  const CatalogEntry* entry =
      EntryNamed(ToId(name.substr(0, kLongerThanAnyName)));
  if (entry == nullptr) return std::nullopt;
  return Archive::Get().Listed(*entry);
}

absl::StatusOr<Format> WithRuleSet(Format format, RuleSet rules) {
  if (rules.plugins != nullptr && !rules.plugins->names.empty()) {
    const std::vector<std::string_view> plugins(rules.plugins->names.begin(),
                                                rules.plugins->names.end());
    POKEROUND_RETURN_IF_ERROR(ApplyPlugins(rules, plugins));
  }
  format.rules = rules;
  return format;
}

RuleSet AsFirstReleased(const Format& format) {
  RuleSet rules = format.rules;
  if (format.name.find("regmc") == format.name.npos)
    rules.regulation = Regulation::kMB;
  rules.endless_battle_clause = rules.illusion_level_mod = false;
  return rules;
}

std::string_view RegulationName(Regulation regulation) {
  return kRegulationNames[static_cast<int>(regulation)];
}

absl::StatusOr<Regulation> FindRegulation(std::string_view name) {
  const std::string id = ToId(name);
  if (id == "ma") return Regulation::kMB;
  for (int i = 0; i < std::ssize(kRegulationNames); ++i) {
    if (id == ToId(kRegulationNames[i])) return static_cast<Regulation>(i);
  }
  return absl::InvalidArgumentError(
      absl::StrCat("expected M-A, ", absl::StrJoin(kRegulationNames, " or "),
                   ", not ", Quote(name)));
}

}  // namespace internal
}  // namespace pokeround
