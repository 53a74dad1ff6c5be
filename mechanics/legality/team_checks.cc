// The clauses about a team as a whole.

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/legality/validator.h"
#include "util/text.h"

namespace pokeround::internal {
namespace {

using Entrants = std::span<const Entrant>;

// Abilities that Ability Clause counts as one.
Ability KindOf(Ability ability) {
  using enum Ability;
  constexpr Ability kAlike[][2] = {{kAirLock, kCloudNine},
                                   {kArmorTail, kQueenlyMajesty},
                                   {kBattleArmor, kShellArmor},
                                   {kClearBody, kWhiteSmoke},
                                   {kDazzling, kQueenlyMajesty},
                                   {kEmergencyExit, kWimpOut},
                                   {kFilter, kSolidRock},
                                   {kGooey, kTanglingHair},
                                   {kInsomnia, kVitalSpirit},
                                   {kIronBarbs, kRoughSkin},
                                   {kKeenEye, kIlluminate},
                                   {kLibero, kProtean},
                                   {kMinus, kPlus},
                                   {kMoxie, kChillingNeigh},
                                   {kPowerOfAlchemy, kReceiver},
                                   {kPropellerTail, kStalwart},
                                   {kTeravolt, kMoldBreaker},
                                   {kTurboblaze, kMoldBreaker}};
  for (const auto& [one, other] : kAlike) {
    if (ability == one) return other;
  }
  return ability;
}

// A game has one of each item that fuses. kNone for all that need none.
Species FusionOf(Species species) {
  using enum Species;
  switch (species) {
    case kKyuremBlack:
    case kKyuremWhite:
      return kKyurem;
    case kCalyrexIce:
    case kCalyrexShadow:
      return kCalyrex;
    case kNecrozmaDawnWings:
    case kNecrozmaDuskMane:
      return species;
    default:
      return kNone;
  }
}

// The first member whose key more than `most` have. An empty key is no key.
template <typename KeyOf>
const Entrant* OneTooMany(Entrants team, int most, KeyOf key_of) {
  for (size_t i = 0; i < team.size(); ++i) {
    const auto key = key_of(team[i]);
    if (key != decltype(key)() &&
        std::ranges::count(team.first(i + 1), key, key_of) > most)
      return &team[i];
  }
  return nullptr;
}

Species Burst(const Dex& dex, const Entrant& entrant) {
  const bool bursts =
      entrant.set.item == Item::kUltranecroziumZ &&
      dex[entrant.set.species].base_species == Species::kNecrozma;
  return bursts                          ? Species::kNecrozmaUltra
         : dex[entrant.fighting].is_mega ? entrant.fighting
                                         : entrant.set.species;
}

bool ShareAType(const Dex& dex, Entrants team) {
  return team.empty() ||
         std::ranges::any_of(dex[team[0].set.species].types, [&](Type type) {
           const auto has = [&](Species species) {
             return std::ranges::count(dex[species].types, type) != 0;
           };
           return type != Type::kNone &&
                  std::ranges::all_of(team, [&](const Entrant& entrant) {
                    return has(entrant.set.species) && has(Burst(dex, entrant));
                  });
         });
}

// G-Max Gravitas brings Gravity.
bool HasGravitasAndSleep(const Dex& dex, Entrants team) {
  const auto has_gravitas = [](const Entrant& entrant) {
    return entrant.set.species == Species::kOrbeetle && entrant.set.gigantamax;
  };
  const auto may_miss = [&](Move move) {
    return dex[move].status == Status::kSleep && dex[move].accuracy < 100;
  };
  return std::ranges::any_of(team, has_gravitas) &&
         std::ranges::any_of(team, [&](const Entrant& entrant) {
           return std::ranges::any_of(entrant.set.moves, may_miss);
         });
}

}  // namespace

void Validator::CheckClauses(Entrants team,
                             std::vector<TeamProblem>& problems) const {
  const auto limit = [&](std::string_view rule, auto key_of, auto name_of) {
    if (!table_.Has(rule)) return;
    const int most = table_.Number(rule, 1);
    const Entrant* extra = OneTooMany(team, most, key_of);
    if (extra == nullptr) return;
    problems.push_back({static_cast<int>(extra - team.data()),
                        TeamProblem::Cause::kClause,
                        absl::StrCat("The team has more than ",
                                     most == 1 ? "one" : absl::StrCat(most),
                                     " ", name_of(key_of(*extra)), ", which ",
                                     FindCatalogRule(rule)->name, " bans.")});
  };
  const auto name = [](auto id) { return NameOf(id); };
  const auto family = [&](const Entrant& entrant) {
    return dex_[entrant.set.species].base_species;
  };
  limit("speciesclause", family, name);
  limit(
      "itemclause", [](const Entrant& entrant) { return entrant.set.item; },
      name);
  limit(
      "abilityclause",
      [](const Entrant& entrant) { return KindOf(entrant.set.ability); },
      [](Ability kind) {
        return absl::StrCat("with ", NameOf(kind), " or its like");
      });
  limit(
      "nicknameclause",
      [&](const Entrant& entrant) {
        return entrant.nickname == NameOf(family(entrant)) ? std::string_view()
                                                           : entrant.nickname;
      },
      [](std::string_view nickname) { return "called " + Quote(nickname); });
  limit(
      "formeclause",
      [&](const Entrant& entrant) {
        const SpeciesData &own = dex_[entrant.set.species],
                          &base = dex_[own.base_species];
        return own.types == base.types && own.base_stats == base.base_stats
                   ? own.base_species
                   : entrant.set.species;
      },
      name);
  limit(
      "obtainable",
      [](const Entrant& entrant) { return FusionOf(entrant.set.species); },
      [](Species fusion) { return absl::StrCat("fused ", NameOf(fusion)); });

  const auto fault = [&](const auto&... words) {
    problems.push_back({.text = absl::StrCat("The team ", words..., ".")});
  };
  for (const auto& [rule, most] : {std::pair("limitonerestricted", 1),
                                   std::pair("limittworestricted", 2)}) {
    if (!table_.Has(rule)) continue;
    const auto count = std::ranges::count_if(team, [&](const Entrant& entrant) {
      return bans_.IsRestricted(entrant.set.species);
    });
    if (count > most)
      fault("has ", count, " restricted Pokémon, and may have ", most);
  }
  if (table_.Has("sametypeclause") && !ShareAType(dex_, team))
    fault("shares no type, as Same Type Clause demands");
  const auto differ = [&](const Entrant& a, const Entrant& b) {
    return edition_[Burst(dex_, a)].colour != edition_[b.set.species].colour;
  };
  if (table_.Has("samecolorclause") &&
      std::ranges::adjacent_find(team, differ) != team.end())
    fault("shares no colour, as Same Color Clause demands");
  if (HasGravitasAndSleep(dex_, team) && table_.Has("gravitysleepclause"))
    fault(
        "has Gigantamax Orbeetle with a sleep move that can miss, which "
        "Gravity Sleep Clause bans");
  CheckPairings(team, problems);
  for (const Bans::Ruling& combination : bans_.combinations()) {
    if (!combination.across_team) continue;
    if (const auto breach = Breach(combination, team)) fault(*breach);
  }
}

}  // namespace pokeround::internal
