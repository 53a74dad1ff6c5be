#include "mechanics/dex/dex.h"

#include <cstdlib>
#include <span>

namespace pokeround {
namespace {

template <typename Id, typename Data>
struct Row {
  Id id;
  Data data;
};

// The attacking types that a type does not take neutrally, padded with kNone.
struct TypeData {
  Type weak_to[kCountOf<Type>], resists[kCountOf<Type>],
      immune_to[kCountOf<Type>];
};

// The entries in which a game differs from its base. Gen 9 has all of them.
struct Changes {
  Game game;
  int generation;
  std::span<const Row<Species, SpeciesData>> species;
  std::span<const Row<Move, MoveData>> moves;
  std::span<const Row<Ability, AbilityData>> abilities;
  std::span<const Row<Item, ItemData>> items;
  std::span<const Row<Nature, NatureData>> natures;
  std::span<const Row<Type, TypeData>> types;
};

// tables.inc asserts that the data files agree.
constexpr Game BaseOf(Game game) {
  return game == Game::kChampions
             ? Game::kGen9
             : static_cast<Game>(static_cast<int>(game) + 1);
}

#include "mechanics/dex/tables.inc"

constexpr void SetMatchups(Dex& dex, Type defender, const TypeData& data) {
  for (auto& attack : dex.matchups.values) attack[defender] = Matchup::kNeutral;
  for (Type attack : data.weak_to)
    dex.matchups[attack][defender] = Matchup::kWeak;
  for (Type attack : data.resists)
    dex.matchups[attack][defender] = Matchup::kResists;
  for (Type attack : data.immune_to)
    dex.matchups[attack][defender] = Matchup::kImmune;
  dex.matchups[Type::kNone][defender] = Matchup::kNeutral;
}

constexpr void Apply(const Changes& changes, Dex& dex) {
  dex.game = changes.game;
  dex.generation = changes.generation;
  for (const auto& row : changes.species) dex.species[row.id] = row.data;
  for (const auto& row : changes.moves) dex.moves[row.id] = row.data;
  for (const auto& row : changes.abilities) dex.abilities[row.id] = row.data;
  for (const auto& row : changes.items) dex.items[row.id] = row.data;
  for (const auto& row : changes.natures) dex.natures[row.id] = row.data;
  for (const auto& row : changes.types) SetMatchups(dex, row.id, row.data);
}

consteval Dex Changed(Dex dex, const Changes& changes) {
  Apply(changes, dex);
  return dex;
}

constexpr Dex kGen9Dex = Changed({}, kGen9Changes);
constexpr Dex kChampionsDex = Changed(kGen9Dex, kChampionsChanges);
constexpr Dex kGen8Dex = Changed(kGen9Dex, kGen8Changes);
constexpr Dex kGen7Dex = Changed(kGen8Dex, kGen7Changes);

// Games that are not played are built on first use, to keep binaries small.
template <const Changes& kChanges>
const Dex& OnFirstUse() {
  static const Dex* const built = [] {
    auto* dex = new Dex(DexOf(BaseOf(kChanges.game)));
    Apply(kChanges, *dex);
    return dex;
  }();
  return *built;
}

}  // namespace

const Dex& DexOf(Game game) {
  switch (game) {
    case Game::kGen1:
      return OnFirstUse<kGen1Changes>();
    case Game::kGen2:
      return OnFirstUse<kGen2Changes>();
    case Game::kGen3:
      return OnFirstUse<kGen3Changes>();
    case Game::kGen4:
      return OnFirstUse<kGen4Changes>();
    case Game::kGen5:
      return OnFirstUse<kGen5Changes>();
    case Game::kGen6:
      return OnFirstUse<kGen6Changes>();
    case Game::kGen7:
      return kGen7Dex;
    case Game::kGen8:
      return kGen8Dex;
    case Game::kGen9:
      return kGen9Dex;
    case Game::kChampions:
      return kChampionsDex;
  }
  std::abort();
}

const Dex& DexOf(Game game, Regulation regulation) {
  if (game != Game::kChampions || regulation == Regulation::kMB)
    return DexOf(game);
  static const Dex* const regulation_mc = [] {
    auto* dex = new Dex(kChampionsDex);
    Apply(kChampionsregmcChanges, *dex);
    dex->regulation = Regulation::kMC;
    return dex;
  }();
  return *regulation_mc;
}

}  // namespace pokeround
