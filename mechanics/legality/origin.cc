#include "mechanics/legality/origin.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/hidden_power.h"

namespace pokeround::internal {
namespace {

// Pokémon GO has three IVs from 0 to 15, and HOME makes five odd ones of them.
bool IvsFitGo(const Applicant& applicant, int least) {
  const PerStat<uint8_t>& ivs = applicant.set.training.ivs;
  const auto alike = [&](Stat a, Stat b) {
    return ivs[a] == ivs[b] ||
           (applicant.can_hyper_train() && std::max(ivs[a], ivs[b]) == 31);
  };
  return std::all_of(&ivs[Stat::kHp], &ivs[Stat::kSpe],
                     [&](int iv) { return iv >= least && iv % 2 == 1; }) &&
         alike(Stat::kAtk, Stat::kSpa) && alike(Stat::kDef, Stat::kSpd);
}

Demand OfIvs(const Applicant& applicant, const Gift& gift) {
  const PokemonSet& set = applicant.set;
  PerStat<uint8_t> given;
  bool all_fixed = true;
  for (int i = 0; i < 6; ++i) {
    const int iv = set.training.ivs.values[i], fixed = gift.ivs.values[i];
    if (fixed >= 0 && iv != fixed && !(iv == 31 && applicant.can_hyper_train()))
      return Demand::kIvs;
    all_fixed &= fixed >= 0;
    given.values[i] = fixed;
  }
  if (applicant.perfect_ivs() < gift.perfect_ivs) return Demand::kIvs;
  if (!applicant.Knows(Move::kHiddenPower)) return Demand::kNone;
  // Hyper Training leaves the type as it was.
  using enum Type;
  const Type type = set.hidden_power_type;
  const bool fits = all_fixed ? type == HiddenPowerType(applicant.dex, given)
                    : gift.perfect_ivs >= 5
                        ? type == kDark || type == kDragon ||
                              type == kElectric || type == kIce ||
                              type == kSteel
                        : gift.perfect_ivs < 3 || type != kFighting;
  return fits ? Demand::kNone : Demand::kHiddenPower;
}

Demand OfAbility(const Applicant& applicant, const Origin& origin) {
  if (!applicant.checks_ability ||
      applicant.edition[applicant.set.species].abilities[2] == Ability::kNone)
    return Demand::kNone;
  const bool is_free =
      origin.kind == Origin::Kind::kWild || origin.kind == Origin::Kind::kEgg;
  if (!applicant.has_hidden_ability()) {
    // From Gen 9 on, an Ability Patch works both ways.
    return origin.gift.hidden_ability && applicant.edition.generation() <= 8
               ? Demand::kHiddenAbility
               : Demand::kNone;
  }
  const bool has_it =
      is_free ? origin.gift.generation >= 5 : origin.gift.hidden_ability;
  return has_it || applicant.has_ability_patch() ? Demand::kNone
                                                 : Demand::kPlainAbility;
}

}  // namespace

bool Applicant::Knows(Move move) const {
  return std::ranges::count(set.moves, move) != 0;
}

int Applicant::perfect_ivs() const {
  return static_cast<int>(std::ranges::count(set.training.ivs.values, 31));
}

Demand UnmetDemand(const Applicant& applicant, const Origin& origin) {
  const Gift& gift = origin.gift;
  const PokemonSet& set = applicant.set;
  const int generation = applicant.edition.generation();
  // From Gen 8 on, an older Pokémon may play if it forgets its older moves.
  const int earliest = generation < 8 ? applicant.first_generation : 1;
  if (gift.generation < earliest || gift.generation > generation)
    return Demand::kGeneration;
  if (set.training.level < gift.level) return Demand::kLevel;
  if (gift.shine == Gift::Shine::kAlways && !applicant.shiny)
    return Demand::kShiny;
  if (gift.shine == Gift::Shine::kNever && applicant.shiny)
    return Demand::kNotShiny;
  if (gift.gender != Gender::kNone && !set.blank_gender &&
      set.gender != Gender::kNone && set.gender != gift.gender)
    return Demand::kGender;
  const bool has_mints = generation >= 8;
  if (gift.nature != Nature::kNone && gift.nature != set.training.nature &&
      !has_mints)
    return Demand::kNature;
  if (origin.kind == Origin::Kind::kGo) {
    const auto& limits = applicant.edition[set.species].go[applicant.shiny];
    return limits && IvsFitGo(applicant, limits->iv) ? Demand::kNone
                                                     : Demand::kIvs;
  }
  const Demand ivs = OfIvs(applicant, gift);
  return ivs != Demand::kNone ? ivs : OfAbility(applicant, origin);
}

std::string Words(Demand demand, const Origin& origin) {
  const Gift& gift = origin.gift;
  switch (demand) {
    case Demand::kNone:
      break;
    case Demand::kGeneration:
      return "come from a game that this format leaves out";
    case Demand::kLevel:
      return absl::StrCat("be at least level ", gift.level);
    case Demand::kShiny:
      return "be shiny";
    case Demand::kNotShiny:
      return "not be shiny";
    case Demand::kGender:
      return "be " + absl::AsciiStrToLower(NameOf(gift.gender));
    case Demand::kNature:
      return absl::StrCat("have a ", NameOf(gift.nature), " nature");
    case Demand::kIvs:
      if (origin.kind == Origin::Kind::kGo)
        return "have IVs that Pokémon GO can give";
      return gift.perfect_ivs != 0
                 ? absl::StrCat("have at least ", gift.perfect_ivs,
                                " IVs of 31")
                 : "have that event's IVs";
    case Demand::kHiddenPower:
      return "have a Hidden Power that those IVs allow";
    case Demand::kHiddenAbility:
      return "have its Hidden Ability";
    case Demand::kPlainAbility:
      return "not have its Hidden Ability";
  }
  return "";
}

}  // namespace pokeround::internal
