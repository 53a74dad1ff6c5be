#include "mechanics/state/pokemon.h"

#include <algorithm>
#include <cstdint>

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

void Seat(const Dex& dex, const Pokemon& pokemon, int seat, Battler& battler) {
  const Pokemon copy = pokemon;  // It may be the battler itself.
  const uint8_t seniority = battler.seniority;
  battler = Battler();
  static_cast<Pokemon&>(battler) = copy;
  battler.seat = seat;
  battler.seniority = seniority;
  battler.base_species = copy.species;
  battler.base_ability = copy.ability;
  battler.types = dex[copy.species].types;
  battler.weight = dex[copy.species].weight;
  battler.speed = static_cast<int16_t>(copy.stats[Stat::kSpe]);
}

Pokemon Unseat(const Dex& dex, const Battler& battler) {
  Pokemon pokemon = battler;  // NOLINT(cppcoreguidelines-slicing)
  pokemon.species = battler.base_species;
  pokemon.ability = battler.base_ability;
  if (battler.Is(Flag::kStatsAltered)) SetStats(dex, pokemon);
  for (int i = 0; i < kMaxMoves; ++i) {
    if (battler.transformed() || battler.own_moves[i].id != Move::kNone)
      pokemon.moves[i] = battler.own_moves[i];
  }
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
