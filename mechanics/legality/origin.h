// Where a Pokémon can have come from, and what that fixes about it.

#ifndef POKEROUND_MECHANICS_LEGALITY_ORIGIN_H_
#define POKEROUND_MECHANICS_LEGALITY_ORIGIN_H_

#include <cstdint>
#include <string>

#include "mechanics/legality/edition.h"
#include "mechanics/teams/team.h"

namespace pokeround::internal {

// A set in the forme that it has outside battle, and the game that it is for.
struct Applicant {
  bool has_hidden_ability() const {
    return set.ability != Ability::kNone &&
           set.ability == edition[set.species].abilities[2];
  }
  bool can_hyper_train() const {
    return edition.generation() >= 7 &&
           set.training.level >= (edition.generation() < 9 ? 100 : 50);
  }
  bool has_ability_patch() const {
    return edition.generation() >= 8 && edition.id() != "gen8dlc1";
  }
  bool Knows(Move move) const;
  int perfect_ivs() const;

  const Edition& edition;
  const Dex& dex;
  PokemonSet set;
  bool shiny = false;
  int first_generation = 1;  // The earliest that its moves may come from.
  // What the format asks for.
  bool checks_ability = true, checks_moves = true, checks_origin = true;
  bool sketches_new_moves = false, pomeg_glitch = false;
};

struct Origin {
  enum class Kind : uint8_t {
    kWild,
    kEgg,
    kEvent,
    kDreamWorld,
    kVirtualConsole,
    kLetsGo,
    kGo
  };

  Kind kind = Kind::kWild;
  int depth =
      0;      // It can have had the moves of this many stages before its own.
  Gift gift;  // All but kWild and kEgg fix something.
  Species giver = Species::kNone;  // For an event, whose...
  int event = 0;                   // ...and which.
};

// What the applicant has to be to come from there, if it is not.
enum class Demand : uint8_t {
  kNone,
  kGeneration,
  kLevel,
  kShiny,
  kNotShiny,
  kGender,
  kNature,
  kIvs,
  kHiddenPower,
  kHiddenAbility,
  kPlainAbility,
};

Demand UnmetDemand(const Applicant& applicant, const Origin& origin);

// Such as "be at least level 70".
std::string Words(Demand demand, const Origin& origin);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_LEGALITY_ORIGIN_H_
