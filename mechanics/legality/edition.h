// What can be had in a game at one time, from the records of data/*.txt. A file
// lists its differences from its base:
//
//   edition|ID|BASE
//   species|ID|TRAITS|GENERATION|ABILITIES|FORME WITH THE LAST ABILITY|LINE|
//       PRE-EVOLUTION|LEVEL OF EVOLVING|MOTHER|EGG GROUPS|COLOUR|
//       WHOSE EVENTS ALONE GIVE IT|GO'S LEAST LEVEL AND IV|THE SAME IF SHINY
//   learns|SPECIES|MOVE:SOURCES ..., or after "+" only those that change
//   events|SPECIES|GENERATION,LEVEL,SHINE,GENDER,NATURE,HIDDEN,PERFECT IVS,IVS
//   ... tier|SPECIES|TAGS     move|ID|TAGS|GENERATION     item|ID|TAGS
//   ability|ID|TAGS filter|RULE|SPECIES|MOVES|ITEMS that it refuses
//   group|NAME|MOVES|ITEMS|ABILITIES, as tools/dex/rules.mjs defines them
//
// tools/dex/legality.mjs explains LINE and SOURCES.

#ifndef POKEROUND_MECHANICS_LEGALITY_EDITION_H_
#define POKEROUND_MECHANICS_LEGALITY_EDITION_H_

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "mechanics/dex/dex.h"
#include "util/records.h"

namespace pokeround::internal {

inline constexpr int kGenerations = 10;  // With an unused 0.
using Generations = uint16_t;            // A bit for each.

// All the ways in which one species gets one move.
struct MoveSources {
  Move move = Move::kNone;
  // By generation: the level from which it can be taught, or 0.
  std::array<uint8_t, kGenerations> level = {};
  Generations egg = 0;
  bool dream_world = false, virtual_console = false, lets_go = false;
  uint64_t events = 0;  // A bit for each of the species' events.
};

struct Gift {
  enum class Shine : uint8_t { kNever, kMay, kAlways };

  int generation = 0;  // 0: it cannot leave Japan's games.
  int level = 1;
  Shine shine = Shine::kNever;
  Gender gender = Gender::kNone;  // kNone: any.
  Nature nature = Nature::kNone;
  bool hidden_ability = false;
  int perfect_ivs = 0;
  PerStat<int8_t> ivs = {{-1, -1, -1, -1, -1, -1}};  // Negative: any.
};

// A species whose moves another can have.
struct Stage {
  Species species;
  int depth;       // How many evolutions back.
  bool eggs_only;  // It only passes on its egg moves, as of Gen 9.
};

struct GoLimits {
  int level, iv;
};

struct SpeciesFacts {
  // First, second, hidden, and one that only an event or a forme has.
  std::array<Ability, 4> abilities = {};
  Species special_forme = Species::kNone;
  std::vector<Stage> line;  // Itself first.
  Species pre_evolution = Species::kNone;
  Species mother = Species::kNone;     // Of a species that is always male.
  Species only_from = Species::kNone;  // It comes only from that one's events.
  int generation = 0;                  // 0 for one of a later game.
  int evolves_at = 0;
  std::string_view tags, egg_groups, colour;
  std::array<std::optional<GoLimits>, 2> go;  // Plain, and shiny.
  std::vector<Gift> events;
  bool perfect_ivs = false;  // It has three since Gen 6.
  bool hatches = false, evolves_in_alola = false, gmax_unreleased = false;
  bool hidden_unreleased = false, hidden_from_past = false,
       no_hidden_in_gen5 = false;
};

struct MoveFacts {
  std::string_view tags;
  int generation = 0;
};

class Edition {
 public:
  // Read on first use, and kept for good. Safe to call from any thread.
  static const Edition& Named(std::string_view id);

  std::string_view id() const { return id_; }
  int generation() const { return generation_; }

  const SpeciesFacts& operator[](Species id) const { return species_[id]; }
  const MoveFacts& operator[](Move id) const { return moves_[id]; }
  std::string_view TagsOf(Species id) const { return species_[id].tags; }
  std::string_view TagsOf(Move id) const { return moves_[id].tags; }
  std::string_view TagsOf(Item id) const { return item_tags_[id]; }
  std::string_view TagsOf(Ability id) const { return ability_tags_[id]; }
  // By rule.
  const std::map<std::string_view, Fields>& filters() const { return filters_; }
  const Fields& Group(std::string_view name) const { return groups_.at(name); }

  // Its own alone, in order of move.
  std::span<const MoveSources> Learnset(Species id) const;
  // Null if it has none.
  const MoveSources* SourcesOf(Species id, Move move) const;

 private:
  // Most are never asked for, so each is parsed when it is.
  struct LazyLearnset {
    std::vector<std::string_view> texts;
    std::once_flag parsed;
    std::vector<MoveSources> moves;
  };

  explicit Edition(std::string_view id);
  void Read(std::string_view id);
  void Take(const Fields& record);

  std::string_view id_;
  int generation_;
  EnumArray<Species, SpeciesFacts> species_;
  mutable EnumArray<Species, LazyLearnset> learnsets_;
  EnumArray<Move, MoveFacts> moves_;
  EnumArray<Item, std::string_view> item_tags_;
  EnumArray<Ability, std::string_view> ability_tags_;
  std::map<std::string_view, Fields> filters_, groups_;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_LEGALITY_EDITION_H_
