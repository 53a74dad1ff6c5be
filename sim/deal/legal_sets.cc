#include "sim/deal/legal_sets.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "mechanics/dex/names.h"
#include "mechanics/legality/history.h"

namespace pokeround::internal {
namespace {

template <typename T>
const T& OneOf(const std::vector<T>& list, Dice& dice) {
  return list[dice.Below(static_cast<int>(list.size()))];
}

// Two stats in full, and the rest in a third.
PerStat<uint8_t> DrawEvs(const Dex& dex, int budget, Dice& dice) {
  const int most = dex.game == Game::kChampions ? 32 : 252;
  PerStat<uint8_t> evs;
  if (dex.generation < 3) return {{252, 252, 252, 252, 252, 252}};
  for (int stats = 0; stats < 3 && budget > 0;) {
    uint8_t& ev = evs.values[dice.Below(6)];
    if (ev != 0) continue;
    budget -= ev = std::min(most, budget);
    ++stats;
  }
  return evs;
}

}  // namespace

LegalSets::LegalSets(const Format& format)
    : validator_(Validator::Of(format)), level_(format.level) {
  const Rules& rules = StandardRules(format.rules);
  const Dex& dex = rules.dex();
  for (int i = 1; i < kCountOf<Item>; ++i) {
    const auto item = static_cast<Item>(i);
    const bool acts = rules[item].handler_count != 0 ||
                      !rules[item].traits.empty() ||
                      dex[item].z_type != Type::kNone;
    if (acts && dex[item].exists && dex[item].users[0] == Species::kNone &&
        !validator_.bans().Of(item).refused())
      items_.push_back(item);
  }
  if (items_.empty()) items_.push_back(Item::kNone);
  for (int i = 1; i < kCountOf<Species>; ++i)
    AddRepertoire(rules, static_cast<Species>(i));
}

void LegalSets::AddRepertoire(const Rules& rules, Species species) {
  const Dex& dex = rules.dex();
  const Bans& bans = validator_.bans();
  const SpeciesData &data = dex[species], &base = dex[data.base_species];
  const bool only_looks_different =
      data.base_species != species && data.types == base.types &&
      data.base_stats == base.base_stats && data.abilities == base.abilities;
  if (!data.exists || data.battle_only_from != Species::kNone ||
      only_looks_different || IdOf(species).ends_with("gmax") ||
      bans.Of(species, species, false).refused()) {
    return;
  }
  const auto unfit = [&](auto id) {
    return static_cast<int>(id) == 0 || !dex[id].exists ||
           !rules.Implements(id) || bans.Of(id).refused();
  };
  Repertoire repertoire = {
      species,
      {data.abilities.begin(), data.abilities.end()},
      MovePool(validator_.ApplicantFor(
          {.species = species,
           .training = {.level = static_cast<uint8_t>(level_)}},
          false))};
  for (int i = 1; i < kCountOf<Item>; ++i) {
    if (std::ranges::count(dex[static_cast<Item>(i)].users, species) != 0)
      repertoire.own_items.push_back(static_cast<Item>(i));
  }
  std::erase_if(repertoire.abilities, unfit);
  if (dex.generation < 3) repertoire.abilities = {Ability::kNone};
  std::erase_if(repertoire.moves, unfit);
  std::erase_if(repertoire.own_items, unfit);
  if (!repertoire.abilities.empty() && !repertoire.moves.empty() &&
      (data.required_item == Item::kNone || !unfit(data.required_item)))
    repertoires_.push_back(std::move(repertoire));
}

PokemonSet LegalSets::DrawSet(Dice& dice) const {
  const Dex& dex = validator_.dex();
  const Limits& limits = validator_.limits();
  const Repertoire& repertoire = OneOf(repertoires_, dice);
  const SpeciesData& data = dex[repertoire.species];
  const bool holds_its_own =
      !repertoire.own_items.empty() && dice.Below(2) == 0;
  PokemonSet set = {
      .species = repertoire.species,
      .ability = OneOf(repertoire.abilities, dice),
      .item = data.required_item != Item::kNone
                  ? data.required_item
                  : OneOf(holds_its_own ? repertoire.own_items : items_, dice),
      .training = {.level = static_cast<uint8_t>(level_),
                   .nature = static_cast<Nature>(
                       1 + dice.Below(kCountOf<Nature> - 1)),
                   .evs = DrawEvs(dex,
                                  limits.most_evs.value_or(
                                      dex.game == Game::kChampions ? 66 : 512),
                                  dice)},
      .gender = data.fixed_gender ? data.gender : Gender::kMale,
      .tera_type = data.required_tera_type != Type::kNone
                       ? data.required_tera_type
                   : limits.terastal
                       ? static_cast<Type>(
                             1 + dice.Below(static_cast<int>(Type::kWater)))
                       : data.types[0],
      .blank_gender = !data.fixed_gender};
  const int count = std::min({kMaxMoves, limits.most_moves,
                              static_cast<int>(repertoire.moves.size())});
  for (int i = 0; i < count;) {
    const Move move = OneOf(repertoire.moves, dice);
    if (std::ranges::count(set.moves, move) == 0) set.moves[i++] = move;
  }
  return set;
}

std::optional<Team> LegalSets::TryToDeal(Dice& dice) const {
  constexpr int kTeamsToTry = 50, kSetsToTry = 2000;
  const int size = std::min(kMaxTeamSize, validator_.limits().most_team_size);
  std::vector<TeamProblem> problems;
  for (int attempt = 0; attempt < kTeamsToTry && !repertoires_.empty();
       ++attempt) {
    NamedTeam named;
    std::array<Entrant, kMaxTeamSize> entrants;
    int& place = named.team.size;
    for (int tries = 0; tries < kSetsToTry; ++tries) {
      problems.clear();
      named.team.members[place] = DrawSet(dice);
      entrants[place] = validator_.CheckSet(named, place, problems);
      if (problems.empty())
        validator_.CheckClauses(std::span(entrants).first(place + 1), problems);
      if (problems.empty() && ++place == size) return named.team;
    }
  }
  return std::nullopt;
}

}  // namespace pokeround::internal
