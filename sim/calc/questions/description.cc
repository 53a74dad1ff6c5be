#include "sim/calc/questions/description.h"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"
#include "mechanics/rules/gimmicks.h"
#include "mechanics/teams/draft.h"
#include "mechanics/teams/reader.h"
#include "sim/calc/formes.h"
#include "sim/calc/position.h"
#include "sim/calc/query.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround::calc::internal {
namespace {

using pokeround::internal::FindName;
using pokeround::internal::kSixStats;

bool CanHave(const SpeciesData& species, Ability ability) {
  return std::ranges::count(species.abilities, ability) > 0;
}

Species BroughtAs(const Dex& dex, Species species) {
  while (dex[species].battle_only_from != Species::kNone)
    species = dex[species].battle_only_from;
  return species;
}

v1::Pokemon FromSet(const Format& format, PokemonSet set) {
  const Dex& dex = DexOf(format.rules);
  // Pastes give a Mega the ability that it starts with, and Zacian-Crowned the
  // moves.
  PokemonSet brought = set;
  brought.species = BroughtAs(dex, set.species);
  if (brought.species != set.species) {
    if (CanHave(dex[brought.species], set.ability)) {
      if (!CanHave(dex[set.species], set.ability))
        set.ability = dex[set.species].abilities[0];
    } else {
      brought.ability = dex[brought.species].abilities[0];
    }
    if (FightingForme(StandardRules(format.rules), brought) == set.species)
      set = brought;
  }
  v1::Pokemon pokemon;
  pokemon.set_species(NameOf(set.species));
  pokemon.set_ability(NameOf(set.ability));
  pokemon.set_item(NameOf(set.item));
  for (const Move move : set.moves) {
    if (move != Move::kNone) pokemon.add_moves(NameOf(move));
  }
  pokemon.set_level(set.training.level);
  pokemon.set_nature(NameOf(set.training.nature));
  for (const Stat stat : kSixStats) {
    SetByStat(*pokemon.mutable_evs(), stat, set.training.evs[stat]);
    SetByStat(*pokemon.mutable_ivs(), stat, set.training.ivs[stat]);
  }
  pokemon.set_gender(NameOf(set.gender).substr(0, 1));
  pokemon.set_happiness(set.happiness);
  pokemon.set_tera_type(NameOf(set.tera_type));
  pokemon.set_hidden_power_type(NameOf(set.hidden_power_type));
  pokemon.set_dynamax_level(set.dynamax_level);
  pokemon.set_gigantamax(set.gigantamax);
  return pokemon;
}

// Puts the member that the words name underneath them.
absl::Status BaseOnTeam(const Format& format, const Team& team,
                        Description& description) {
  const Dex& dex = DexOf(format.rules);
  const std::span members = std::span(team.members).first(team.size);
  v1::Pokemon changes = description.pokemon;
  const Species wanted =
      FindName<Species>(changes.species()).value_or(members[0].species);
  const auto likeness = [&](const PokemonSet& set) {
    return (set.species == wanted) +
           (BroughtAs(dex, set.species) == BroughtAs(dex, wanted)) +
           (dex[set.species].base_species == wanted);
  };
  const auto member = std::ranges::max_element(members, {}, likeness);
  if (likeness(*member) == 0)
    return Invalid("the team has no ", NameOf(wanted));
  for (const PokemonSet& set : members) {
    if (&set != &*member) description.party.push_back(set);
  }
  PokemonSet set = *member;
  // "Urshifu" means the team's own, but "Mega Charizard Y" and "Charizard"
  // differ.
  if (BroughtAs(dex, set.species) == BroughtAs(dex, wanted) &&
      set.species != wanted) {
    set.species = wanted;
    if (!CanHave(dex[wanted], set.ability))
      set.ability = dex[wanted].abilities[0];
  }
  description.pokemon = FromSet(format, set);
  changes.clear_species();
  if (description.raised != Stat::kHp || description.lowered != Stat::kHp) {
    const NatureData& own = dex[set.training.nature];
    if ((description.raised != Stat::kHp && description.raised != own.raised) ||
        (description.lowered != Stat::kHp &&
         description.lowered != own.lowered)) {
      description.pokemon.clear_nature();
    }
  }
  description.pokemon.MergeFrom(changes);
  return absl::OkStatus();
}

// An ability that works for others is an ally's, unless the species has it.
absl::Status GiveAbilities(const Format& format, Species species,
                           Description& description) {
  using enum Ability;
  const Rules& rules = StandardRules(format.rules);
  const Naming naming = std::exchange(
      description.naming,
      description.pokemon.has_ability() ? Naming::kInSet : Naming::kUnnamed);
  for (const Ability ability : std::exchange(description.abilities, {})) {
    const bool own = CanHave(rules.dex()[species], ability);
    const bool only_for_allies =
        ability == kFriendGuard || ability == kBattery || ability == kPowerSpot;
    const bool radiates = rules[ability].from_afar.HasAny(
        {Hook::kPower, Hook::kAttack, Hook::kDefense, Hook::kFinalDamage});
    if (only_for_allies ? !own || naming == Naming::kActing
                        : !own && radiates && format.slots == 2) {
      if (std::exchange(description.ally_ability, ability) != kNone)
        return Invalid("an ally has one ability");
    } else if (description.naming > Naming::kInSet) {
      return Invalid("\"", NameOf(ability),
                     "\" is the second name of its kind");
    } else {
      description.pokemon.set_ability(NameOf(ability));
      description.naming = naming;
    }
  }
  if (description.ally_ability == kNone || format.slots == 2)
    return absl::OkStatus();
  return Invalid(
      NameOf(description.ally_ability),
      " is an ally's here, which needs a doubles format, such as gen9vgc");
}

absl::Status TakeMegaForme(const Dex& dex, Species species,
                           Description& description) {
  v1::Pokemon& pokemon = description.pokemon;
  const Species mega =
      MegaFormeFor(dex, pokemon)
          .value_or(FindName<Species>(absl::StrCat(IdOf(species), "mega"))
                        .value_or(Species::kNone));
  if (mega == Species::kNone) {
    return Invalid(
        "\"Mega\" needs a species that has one Mega forme, or its Mega Stone; "
        "or name the forme");
  }
  pokemon.set_species(NameOf(mega));
  if (description.naming <= Naming::kInSet) pokemon.clear_ability();
  return absl::OkStatus();
}

absl::Status SettleForme(const Format& format, bool from_set,
                         Description& description) {
  const Dex& dex = DexOf(format.rules);
  v1::Pokemon& pokemon = description.pokemon;
  Species species = *FindName<Species>(pokemon.species());
  if (description.mega && !dex[species].is_mega)
    return TakeMegaForme(dex, species, description);
  const Species forced =
      dex[FindName<Item>(pokemon.item()).value_or(Item::kNone)].forced_forme;
  if (!from_set && forced != Species::kNone &&
      dex[forced].base_species == species &&
      dex[forced].battle_only_from == Species::kNone) {
    pokemon.set_species(NameOf(species = forced));
  }
  const Type required = dex[species].required_tera_type;
  if (!description.hides_ability && (IdOf(species).ends_with("tera") ||
                                     species == Species::kTerapagosStellar))
    pokemon.set_terastallized(true);
  if (!pokemon.terastallized()) return absl::OkStatus();
  if (required == Type::kNone && !pokemon.has_tera_type())
    return Invalid("\"Tera\" needs a type after it, or a set that has one");
  if (required != Type::kNone &&
      FindName<Type>(pokemon.tera_type()).value_or(required) != required)
    return Invalid(NameOf(species), " only Terastallizes into ",
                   NameOf(required));
  return absl::OkStatus();
}

}  // namespace

bool Description::has_hazards() const {
  return std::ranges::any_of(side.conditions(), &v1::Condition::has_layers);
}

bool Description::goes_beyond_pokemon() const {
  return side.ByteSizeLong() != 0 || field.ByteSizeLong() != 0 || stage != 0 ||
         naming > Naming::kNamed || ally_ability != Ability::kNone ||
         boosted != Stat::kHp || same_gender || critical || intimidated ||
         !after.empty();
}

void SetByStat(google::protobuf::Message& spread, Stat stat, int value) {
  spread.GetReflection()->SetInt32(
      &spread, spread.GetDescriptor()->FindFieldByName(IdOf(stat)), value);
}

bool HasStat(const google::protobuf::Message& spread, Stat stat) {
  return spread.GetReflection()->HasField(
      spread, spread.GetDescriptor()->FindFieldByName(IdOf(stat)));
}

Boosts StageChangeOf(const MoveData& move) {
  const Secondary& added = move.secondaries[0];
  const bool certain = added.chance == 100;
  for (const Boosts change :
       {move.boosts, move.self_chance == 0 ? move.self_boosts : Boosts(),
        move.final_self_boosts, certain ? added.self_boosts : Boosts(),
        certain ? added.boosts : Boosts()}) {
    if (change.any()) return change;
  }
  return {};
}

std::optional<Species> MegaFormeFor(const Dex& dex,
                                    const v1::Pokemon& pokemon) {
  Battler mon;
  mon.base_species =
      FindName<Species>(pokemon.species()).value_or(Species::kNone);
  mon.item = FindName<Item>(pokemon.item()).value_or(Item::kNone);
  for (int i = 0; i < std::min(kMaxMoves, pokemon.moves_size()); ++i)
    mon.moves[i].id = FindName<Move>(pokemon.moves(i)).value_or(Move::kNone);
  const Species mega = MegaFormeOf(dex, mon);
  return mega != Species::kNone && !dex[mon.base_species].is_mega
             ? std::optional(mega)
             : std::nullopt;
}

absl::Status Settle(const Format& format, const Team* team,
                    Description& description) {
  v1::Pokemon& pokemon = description.pokemon;
  if (team != nullptr) {
    POKEROUND_RETURN_IF_ERROR(BaseOnTeam(format, *team, description));
  } else if (!pokemon.has_species()) {
    return Invalid("a species is needed");
  } else if (DexOf(format.rules).generation < 3) {
    // These games put no limit on the total, so players fill every stat.
    const v1::StatSpread given = pokemon.evs();
    for (const Stat stat : kSixStats)
      SetByStat(*pokemon.mutable_evs(), stat, 252);
    pokemon.mutable_evs()->MergeFrom(given);
  }
  POKEROUND_RETURN_IF_ERROR(GiveAbilities(
      format, *FindName<Species>(pokemon.species()), description));
  return SettleForme(format, team != nullptr, description);
}

absl::StatusOr<Description> ReadDescription(
    const Format& format, std::string_view text, const Team* team,
    std::vector<std::string>& warnings) {
  const auto has = [text](std::string_view marks) {
    return text.find_first_of(marks) != text.npos;
  };
  absl::StatusOr<Description> description =
      ReadWords(format, has("\n|") ? "" : text);
  Team pasted;
  if (has("\n|") || (!description.ok() && has("@") && has("("))) {
    v1::TeamFile file;
    file.set_content(text);
    POKEROUND_ASSIGN_OR_RETURN(
        pasted, ReadTeamIn(format, file, kForPositions, warnings));
    description = Description();
    team = &pasted;
  }
  POKEROUND_RETURN_IF_ERROR(description.status());
  POKEROUND_RETURN_IF_ERROR(Settle(format, team, *description));
  return description;
}

absl::StatusOr<Description> ReadConditions(
    const Format& format,
    const google::protobuf::RepeatedPtrField<std::string>& texts) {
  POKEROUND_ASSIGN_OR_RETURN(
      Description read,
      Under("field: ", ReadWords(format, absl::StrJoin(texts, " & "))));
  Description rest = read;
  rest.side.clear_conditions();
  rest.field.Clear();
  if (read.pokemon.ByteSizeLong() == 0 && read.moves.empty() &&
      read.abilities.empty() && !read.mega && read.raised == read.lowered &&
      !rest.goes_beyond_pokemon()) {
    return read;
  }
  return Invalid(
      "field: expected weather, terrain, or conditions of the field or a side");
}

absl::StatusOr<Team> ReadTeamIn(const Format& format, const v1::TeamFile& file,
                                TeamOptions options,
                                std::vector<std::string>& warnings) {
  options.default_level = format.level;
  options.pick = file.pick();
  const std::string place =
      file.name().empty() ? "" : Printable(file.name()) + ": ";
  POKEROUND_ASSIGN_OR_RETURN(
      const NamedTeam read,
      Under(place, ReadTeam(DexOf(format.rules), file.content(), options)));
  for (const std::string& warning : read.warnings)
    warnings.push_back(place + warning);
  return AtFormatLevel(format, read.team);
}

absl::StatusOr<Format> ReadFormat(std::string_view name, bool research) {
  const std::string whole = absl::StrCat(
      name.empty() || name.starts_with(kPluginMark) ? "gen9" : "", name);
  POKEROUND_ASSIGN_OR_RETURN(Format format,
                             Under("format: ", FindCalculatorFormat(whole)));
  format.rules.research = research;
  if (research && !HasResearchRules(format.rules.game))
    return Invalid(std::string("research: ") + kNoResearchRules);
  return format;
}

}  // namespace pokeround::calc::internal
