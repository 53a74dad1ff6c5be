#include "mechanics/legality/edition.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "mechanics/formats/catalog.h"

namespace pokeround::internal {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kTables[] = {
#include "mechanics/legality/tables.inc"
};

template <typename Id>
Id IdIn(std::string_view field) {
  return FindName<Id>(field).value_or(Id::kNone);
}

// It follows the line of the notice.
Fields HeadOf(std::string_view table) {
  table.remove_prefix(table.find('\n') + 1);
  return FieldsOf(table.substr(0, table.find('\n')), '|');
}

std::vector<Stage> LineIn(std::string_view field) {
  std::vector<Stage> line;
  int depth = 0;
  for (std::string_view word : WordsOf(field)) {
    const bool eggs_only = absl::ConsumePrefix(&word, "~");
    depth += !eggs_only && !absl::ConsumePrefix(&word, "=");
    line.push_back({IdIn<Species>(word), depth, eggs_only});
  }
  return line;
}

std::optional<GoLimits> GoLimitsIn(std::string_view field) {
  if (field.empty()) return std::nullopt;
  const Fields parts = FieldsOf(field, ',');
  return GoLimits{NumberIn(parts[0]), NumberIn(parts[1])};
}

void ReadSpecies(const Fields& record, SpeciesFacts& facts) {
  const auto has = [&](std::string_view trait) {
    return HasWord(record[2], trait);
  };
  facts.perfect_ivs = has("perfectivs");
  facts.hatches = has("hatches");
  facts.evolves_in_alola = has("evolvesinalola");
  facts.gmax_unreleased = has("gmaxunreleased");
  facts.hidden_unreleased = has("hiddenunreleased");
  facts.hidden_from_past = has("hiddenfrompast");
  facts.no_hidden_in_gen5 = has("nohiddeningen5");
  facts.generation = NumberIn(record[3]);
  const Fields abilities = FieldsOf(record[4], ',');
  for (size_t i = 0; i < facts.abilities.size(); ++i)
    facts.abilities[i] = IdIn<Ability>(abilities[i]);
  facts.special_forme = IdIn<Species>(record[5]);
  facts.line = LineIn(record[6]);
  facts.pre_evolution = IdIn<Species>(record[7]);
  facts.evolves_at = NumberIn(record[8]);
  facts.mother = IdIn<Species>(record[9]);
  facts.egg_groups = record[10];
  facts.colour = record[11];
  facts.only_from = IdIn<Species>(record[12]);
  facts.go = {GoLimitsIn(record[13]), GoLimitsIn(record[14])};
}

Gift GiftIn(std::string_view text) {
  const Fields parts = FieldsOf(text, ',');
  Gift gift = {.generation = NumberIn(parts[0]),
               .level = NumberIn(parts[1]),
               .shine = parts[2].empty()    ? Gift::Shine::kNever
                        : parts[2] == "may" ? Gift::Shine::kMay
                                            : Gift::Shine::kAlways,
               .gender = IdIn<Gender>(parts[3]),
               .nature = IdIn<Nature>(parts[4]),
               .hidden_ability = !parts[5].empty(),
               .perfect_ivs = NumberIn(parts[6])};
  const Fields ivs = FieldsOf(parts[7], '/');
  for (int i = 0; i < 6; ++i)
    gift.ivs.values[i] = static_cast<int8_t>(NumberIn(ivs[i], -1));
  return gift;
}

MoveSources SourcesIn(Move move, std::string_view text, int last_generation) {
  MoveSources sources = {move};
  for (const std::string_view source : WordsOf(text, ',')) {
    const int generation = source[0] - '0';
    if (absl::ascii_isdigit(source.back()) &&
        source.find_first_of("LS") == source.npos) {
      for (const char digit : source)
        sources.level[digit - '0'] = digit - '0' <= last_generation;
    } else if (generation > last_generation) {
      continue;
    } else if (source[1] == 'L') {
      sources.level[generation] = NumberIn(source.substr(2));
    } else if (source[1] == 'S') {
      sources.events |= uint64_t{1} << NumberIn(source.substr(2));
    } else if (source[1] == 'E') {
      sources.egg |= 1 << generation;
    } else {
      (source[1] == 'D'  ? sources.dream_world
       : generation == 7 ? sources.virtual_console
                         : sources.lets_go) = true;
    }
  }
  return sources;
}

}  // namespace

const Edition& Edition::Named(std::string_view id) {
  static absl::NoDestructor<std::mutex> mutex;
  static absl::NoDestructor<
      std::map<std::string_view, std::unique_ptr<Edition>>>
      editions;
  const std::scoped_lock lock(*mutex);
  std::unique_ptr<Edition>& edition = (*editions)[id];
  if (edition == nullptr) edition.reset(new Edition(id));
  return *edition;
}

Edition::Edition(std::string_view id)
    : id_(id), generation_(DexOf(GameOfEdition(id)).generation) {
  Read(id);
}

void Edition::Read(std::string_view id) {
  const std::string_view table = *std::ranges::find(
      kTables, id, [](std::string_view text) { return HeadOf(text)[1]; });
  if (const std::string_view base = HeadOf(table)[2]; !base.empty()) Read(base);
  ForEachRecord(table, [&](const Fields& record) { Take(record); });
}

void Edition::Take(const Fields& record) {
  const std::string_view kind = record[0], id = record[1];
  if (kind == "species") {
    ReadSpecies(record, species_[IdIn<Species>(id)]);
  } else if (kind == "tier") {
    species_[IdIn<Species>(id)].tags = record[2];
  } else if (kind == "learns") {
    std::vector<std::string_view>& texts = learnsets_[IdIn<Species>(id)].texts;
    if (!record[2].starts_with('+')) texts.clear();
    texts.push_back(absl::StripPrefix(record[2], "+"));
  } else if (kind == "events") {
    std::vector<Gift>& events = species_[IdIn<Species>(id)].events;
    events.clear();
    for (const std::string_view event : WordsOf(record[2]))
      events.push_back(GiftIn(event));
  } else if (kind == "move") {
    moves_[IdIn<Move>(id)] = {record[2], NumberIn(record[3])};
  } else if (kind == "item") {
    item_tags_[IdIn<Item>(id)] = record[2];
  } else if (kind == "ability") {
    ability_tags_[IdIn<Ability>(id)] = record[2];
  } else if (kind == "filter") {
    filters_[id] = record;
  } else if (kind == "group") {
    groups_[id] = record;
  }
}

std::span<const MoveSources> Edition::Learnset(Species id) const {
  LazyLearnset& learnset = learnsets_[id];
  std::call_once(learnset.parsed, [&] {
    std::map<Move, std::string_view> latest;
    for (const std::string_view text : learnset.texts) {
      for (const std::string_view entry : WordsOf(text)) {
        const size_t colon = entry.find(':');
        latest[IdIn<Move>(entry.substr(0, colon))] = entry.substr(colon + 1);
      }
    }
    learnset.moves.clear();
    for (const auto& [move, text] : latest) {
      if (!text.empty())
        learnset.moves.push_back(SourcesIn(move, text, generation_));
    }
  });
  return learnset.moves;
}

const MoveSources* Edition::SourcesOf(Species id, Move move) const {
  const std::span<const MoveSources> moves = Learnset(id);
  const auto found =
      std::ranges::lower_bound(moves, move, {}, &MoveSources::move);
  return found != moves.end() && found->move == move ? &*found : nullptr;
}

}  // namespace pokeround::internal
