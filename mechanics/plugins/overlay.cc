#include "mechanics/plugins/overlay.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "mechanics/dex/added_names.h"
#include "mechanics/dex/names.h"
#include "mechanics/plugins/figures.h"
#include "mechanics/plugins/overlay_entry.h"
#include "mechanics/plugins/overlay_moves.h"
#include "proto/dex.pb.h"
#include "util/message_file.h"
#include "util/printable.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround {
namespace internal {
namespace {

// The fields that a built-in forme keeps are those that its handlers rely on.
void Change(OverlayEntry& entry, PluginBuilder& plugin, Species id,
            bool is_new) {
  SpeciesData& species = plugin.dex().species[id];
  entry.Read("base_stats", species.base_stats);
  entry.Read("types", species.types);
  entry.Read("weight", species.weight);
  entry.Read("number", species.number);
  entry.Read("abilities", species.abilities);
  entry.Read("fixed_gender", species.fixed_gender);
  entry.Read("gender", species.gender);
  entry.Read("can_evolve", species.can_evolve);
  entry.Read("cannot_dynamax", species.cannot_dynamax);
  entry.Read("special_ability", species.special_ability);
  if (!is_new) return;
  entry.Read("base_species", species.base_species);
  entry.Read("battle_only_from", species.battle_only_from);
  entry.Read("required_item", species.required_item);
  entry.Read("is_mega", species.is_mega);
}

// Flags that keep abilities from copying one another for ever cannot be lost.
void Change(OverlayEntry& entry, PluginBuilder& plugin, Ability id, bool) {
  if (!entry.Given("flags")) return;
  uint8_t& flags = plugin.dex().abilities[id].flags;
  flags = (flags & ~kBreakable) | entry.Flags("flags");
}

void Change(OverlayEntry& entry, PluginBuilder& plugin, Item id, bool is_new) {
  ItemData& item = plugin.dex().items[id];
  entry.Read("natural_gift_type", item.natural_gift_type);
  entry.Read("natural_gift_power", item.natural_gift_power);
  entry.Read("fling_power", item.fling_power);
  entry.Read("fling_status", item.fling_status);
  entry.Read("boosts", item.boosts);
  entry.Read("ignores_klutz", item.ignores_klutz);
  if (is_new || item.megas[0].from != Species::kNone)
    entry.Read("megas", item.megas);
  if (!is_new) return;
  entry.Read("plate_type", item.plate_type);
  entry.Read("is_berry", item.is_berry);
}

void Change(OverlayEntry& entry, PluginBuilder& plugin, Nature id, bool) {
  NatureData& nature = plugin.dex().natures[id];
  entry.Read("raised", nature.raised);
  entry.Read("lowered", nature.lowered);
  entry.Need((nature.raised == Stat::kHp) == (nature.lowered == Stat::kHp),
             "raised", "a nature raises one stat and lowers one, or neither");
}

// A list that is given replaces the old one, and takes its types from the
// lists that are not.
void Change(OverlayEntry& entry, PluginBuilder& plugin, Type defender, bool) {
  constexpr std::pair<std::string_view, Matchup> kLists[] = {
      {"weak_to", Matchup::kWeak},
      {"resists", Matchup::kResists},
      {"immune_to", Matchup::kImmune}};
  auto& chart = plugin.dex().matchups;
  EnumSet<Type> listed;
  for (const auto& [field, matchup] : kLists) {
    if (!entry.Given(field)) continue;
    for (auto& row : chart.values) {
      if (row[defender] == matchup) row[defender] = Matchup::kNeutral;
    }
    std::array<Type, kCountOf<Type>> attacks = {};
    entry.Read(field, attacks);
    for (const Type attack : attacks) {
      if (attack == Type::kNone) continue;
      entry.Need(!listed.Has(attack), field,
                 absl::StrCat(NameOf(attack), " is listed twice"));
      listed.Add(attack);
      chart[attack][defender] = matchup;
    }
  }
}

template <typename Id>
Id Add(PluginBuilder& plugin, std::string_view name) {
  if constexpr (std::is_same_v<Id, Species>) return plugin.AddSpecies(name, {});
  if constexpr (std::is_same_v<Id, Move>) return plugin.AddMove(name, {});
  if constexpr (std::is_same_v<Id, Ability>) return plugin.AddAbility(name);
  if constexpr (std::is_same_v<Id, Item>) return plugin.AddItem(name);
}

// The entries of one kind. All get their ids before any is read, and all are
// read before any is checked, so they can refer to one another in any order.
template <typename Id>
class Section {
 public:
  Section(OverlayEntry& file, std::string_view field, PluginBuilder& plugin)
      : plugin_(plugin) {
    for (OverlayEntry& entry : file.Entries(field)) {
      if (!entry.ok()) return;
      const bool is_new = !entry.Given("id");
      const Id id = is_new ? Introduce(entry) : Identify(entry);
      entry.set_label(NameOf(id));
      entry.Need(std::ranges::count(rows_, id, &Row::id) == 0, "id",
                 "it is listed twice");
      rows_.push_back({std::move(entry), id, is_new});
    }
  }

  void Read() {
    for (auto& [entry, id, is_new] : rows_) {
      if (!entry.ok()) return;
      Change(entry, plugin_, id, is_new);
      entry.RefuseOthers("an overlay cannot change it");
    }
  }

  void Check() const {
    for (const Row& row : rows_) {
      if (!row.entry.ok()) return;
      if (const std::optional<Fault> fault = FindFault(plugin_.dex(), row.id))
        row.entry.Fail(fault->field, fault->why);
    }
  }

 private:
  struct Row {
    OverlayEntry entry;
    Id id;
    bool is_new;
  };

  Id Identify(OverlayEntry& entry) const {
    const absl::StatusOr<Id> found = Lookup<Id>(entry.Text("id"));
    entry.Need(found.ok(), "id", found.status().message());
    const Id id = found.value_or(Id::kNone);
    entry.Need(id != Id::kNone, "id", "one is needed");
    if constexpr (Extensible<Id>) {
      entry.Need(
          plugin_.Has(id), "id",
          absl::StrCat(NameOf(id), " is not in ", NameOf(plugin_.dex().game)));
    }
    const std::string name = entry.Text("name");
    entry.Need(name.empty() || ToId(name) == ToId(NameOf(id)), "name",
               "an entry keeps its name; a new one has a `name` and no `id`");
    return id;
  }

  Id Introduce(OverlayEntry& entry) {
    if constexpr (Extensible<Id>) {
      entry.Need(entry.Given("name"), "id",
                 "one is needed, or a `name` for a new entry");
      const std::string name = entry.Text("name");
      const absl::StatusOr<Id> id = AddName<Id>(name);
      entry.Need(
          !absl::IsAlreadyExists(id.status()) && !(id.ok() && plugin_.Has(*id)),
          "name", Quote(name) + " is taken; to change it, give its `id`");
      entry.Need(id.ok(), "name", id.status().message());
      if (entry.ok()) return Add<Id>(plugin_, name);
    }
    entry.Fail("id", "one is needed: an overlay adds no type or nature");
    return Id::kNone;
  }

  PluginBuilder& plugin_;
  std::vector<Row> rows_;
};

struct Overlay {
  absl::Status ApplyTo(PluginBuilder& plugin) const;

  v1::Dex changes;
  OverlayEntry::Places places;
};

absl::Status Overlay::ApplyTo(PluginBuilder& plugin) const {
  absl::Status error;
  OverlayEntry file(changes, places, error);
  Game game = plugin.dex().game;
  file.Read("game", game);
  file.Need(game == plugin.dex().game, "game",
            absl::StrCat("it is not for ", NameOf(plugin.dex().game)));
  Section<Species> species(file, "species", plugin);
  Section<Move> moves(file, "moves", plugin);
  Section<Ability> abilities(file, "abilities", plugin);
  Section<Item> items(file, "items", plugin);
  Section<Nature> natures(file, "natures", plugin);
  Section<Type> types(file, "types", plugin);
  file.RefuseOthers("an overlay has none: its base is the format's game");
  abilities.Read();
  const auto read_and_check = [](auto&... sections) {
    (sections.Read(), ...);
    (sections.Check(), ...);
  };
  read_and_check(species, moves, items, natures, types);
  return error;
}

// `source` begins each error.
absl::StatusOr<Plugin> Parse(std::string name, std::string_view bytes,
                             std::string source) {
  auto overlay = std::make_shared<Overlay>();
  // This words the errors, and the second pass notes the places.
  if (const absl::Status parsed =
          ParseMessage(bytes, overlay->changes, Encoding::kText);
      !parsed.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(source, parsed.message()));
  }
  POKEROUND_ASSIGN_OR_RETURN(const std::string text, DecodeText(bytes));
  google::protobuf::TextFormat::Parser parser;
  parser.WriteLocationsTo(&overlay->places);
  if (!parser.ParseFromString(TidySpaces(text), &overlay->changes))
    return absl::InvalidArgumentError(source + "it is not a textproto");
  return Plugin{std::move(name),
                [overlay, source = std::move(source)](PluginBuilder& plugin) {
                  if (const absl::Status applied = overlay->ApplyTo(plugin);
                      !applied.ok()) {
                    plugin.Refuse(absl::StrCat(source, applied.message()));
                  }
                }};
}

// The words of a file's name, without its extension.
std::string NameOfFile(const std::string& path) {
  std::string stem = std::filesystem::path(path).stem();
  std::ranges::replace_if(
      stem, [](char c) { return !absl::ascii_isalnum(c); }, '-');
  stem = absl::StrJoin(absl::StrSplit(stem, '-', absl::SkipEmpty()), "-");
  if (stem.empty() || !absl::ascii_isalpha(stem[0])) stem = "overlay" + stem;
  return stem.substr(0, kLongestName);
}

}  // namespace
}  // namespace internal

absl::StatusOr<Plugin> ParseOverlay(std::string name, std::string_view text) {
  return internal::Parse(std::move(name), text, "");
}

absl::StatusOr<Plugin> ReadOverlayFile(const std::string& path) {
  POKEROUND_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path));
  return internal::Parse(internal::NameOfFile(path), text,
                         Printable(path) + ": ");
}

}  // namespace pokeround
