#include "mechanics/state/pokemon.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace pokeround {
namespace {

void SetStats(const Dex& dex, Pokemon& pokemon) {
  const uint16_t hp = pokemon.stats[Stat::kHp];
  pokemon.stats = RawStats(dex, pokemon.species, pokemon.training);
  pokemon.stats[Stat::kHp] = hp;
}

}  // namespace

Pokemon MakePokemon(const Dex& dex, const PokemonSet& set, MonId id) {
  Pokemon pokemon;
  pokemon.id = id;
  pokemon.species = pokemon.set_species = set.species;
  pokemon.ability = pokemon.set_ability = set.ability;
  pokemon.item = set.item;
  pokemon.training = set.training;
  pokemon.stats = RawStats(dex, set.species, set.training);
  pokemon.hp = pokemon.max_hp = pokemon.stats[Stat::kHp];
  for (int i = 0; i < kMaxMoves && set.moves[i] != Move::kNone; ++i) {
    const uint8_t pp = MaxPp(dex, set.moves[i]);
    pokemon.moves[i] = {set.moves[i], pp, pp};
  }
  pokemon.gender = set.gender;
  pokemon.happiness = set.happiness;
  pokemon.tera_type =
      set.tera_type == Type::kNone ? dex[set.species].types[0] : set.tera_type;
  pokemon.hidden_power_type = set.hidden_power_type;
  pokemon.dynamax_level = set.dynamax_level;
  pokemon.marks.Set(Mark::kGigantamaxFactor, set.gigantamax);
  return pokemon;
}

// Whole copies come first and single fields after them, so that no wide load
// waits for a narrow store.
void Seat(const Dex& dex, const Pokemon& pokemon, int seat, Battler& battler) {
  const uint8_t seniority = battler.seniority;
  const Species species = pokemon.species;
  const Ability ability = pokemon.ability;
  const auto speed = static_cast<int16_t>(pokemon.stats[Stat::kSpe]);
  static_cast<Pokemon&>(battler) = pokemon;  // It may be the battler itself.
  // All that a Battler adds starts as 0.
  std::memset(reinterpret_cast<char*>(&battler) + sizeof(Pokemon), 0,
              sizeof(Battler) - sizeof(Pokemon));
  battler.seat = seat;
  battler.seniority = seniority;
  battler.base_species = species;
  battler.base_ability = ability;
  battler.types = dex[species].types;
  battler.weight = dex[species].weight;
  battler.speed = speed;
}

void Unseat(const Dex& dex, const Battler& battler, Pokemon& pokemon) {
  pokemon = battler;  // NOLINT(cppcoreguidelines-slicing)
  pokemon.species = battler.base_species;
  pokemon.ability = battler.base_ability;
  if (battler.Is(Flag::kStatsAltered)) SetStats(dex, pokemon);
  const auto own = std::bit_cast<std::array<uint64_t, 2>>(battler.own_moves);
  if ((own[0] | own[1]) == 0 && !battler.transformed()) [[likely]]
    return;
  for (int i = 0; i < kMaxMoves; ++i) {
    if (battler.transformed() || battler.own_moves[i].id != Move::kNone)
      pokemon.moves[i] = battler.own_moves[i];
  }
}

Pokemon Unseat(const Dex& dex, const Battler& battler) {
  Pokemon pokemon;
  Unseat(dex, battler, pokemon);
  return pokemon;
}

void TakeShape(const Dex& dex, Species species, Battler& battler) {
  battler.species = species;
  battler.types = dex[species].types;
  battler.added_type = Type::kNone;
  battler.weight = dex[species].weight;
  battler.flags.Add(Flag::kStatsAltered);
  SetStats(dex, battler);
  battler.speed = static_cast<int16_t>(battler.stats[Stat::kSpe]);
}

}  // namespace pokeround
