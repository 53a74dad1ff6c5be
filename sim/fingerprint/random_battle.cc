#include "sim/fingerprint/random_battle.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "mechanics/effects/standard_rules.h"
#include "sim/battle.h"
#include "util/status_macros.h"

namespace pokeround::internal {
namespace {

constexpr int kNewerFormats = 8, kOlderFormats = 10;

template <typename List>
auto Pick(const List& list, Dice& dice) {
  return list[dice.Below(static_cast<int>(list.size()))];
}

bool Percent(int chance, Dice& dice) { return dice.Below(100) < chance; }

Species BroughtAs(const Dex& dex, Species forme) {
  const Species from = dex[forme].battle_only_from;
  return from == Species::kNone ? forme : from;
}

// What the teams of one game are drawn from.
struct Catalogue {
  explicit Catalogue(const Dex& dex) {
    for (int i = 1; i < kCountOf<Species>; ++i) {
      const auto forme = static_cast<Species>(i);
      if (!dex[forme].standard || !dex[BroughtAs(dex, forme)].standard)
        continue;
      formes.push_back(forme);
      for (const Ability ability : dex[forme].abilities) {
        if (dex[ability].standard) holders[ability].push_back(forme);
      }
    }
    for (const auto& [ability, unused] : holders) abilities.push_back(ability);
    for (int i = 1; i < kCountOf<Move>; ++i) {
      const auto move = static_cast<Move>(i);
      if (!dex[move].standard || dex[move].Has(kZMove | kMaxMove) ||
          move == Move::kStruggle) {
        continue;
      }
      moves.push_back(move);
      if (dex[move].category != Category::kStatus) attacks.push_back(move);
      moves_by_type[dex[move].type].push_back(move);
    }
    for (int i = 1; i < kCountOf<Item>; ++i) {
      const auto item = static_cast<Item>(i);
      if (!dex[item].standard) continue;
      items.push_back(item);
      if (dex[item].users[0] == Species::kNone) common_items.push_back(item);
    }
  }

  std::vector<Species> formes;
  std::vector<Ability> abilities;
  std::map<Ability, std::vector<Species>> holders;
  std::vector<Move> moves, attacks;
  EnumArray<Type, std::vector<Move>> moves_by_type;
  std::vector<Item> items, common_items;
};

const Catalogue& CatalogueOf(Game game) {
  static const auto* const kCatalogues = [] {
    auto* all = new std::map<Game, Catalogue>;
    for (int i = static_cast<int>(Game::kGen1);
         i <= static_cast<int>(Game::kChampions); ++i)
      all->try_emplace(static_cast<Game>(i), DexOf(static_cast<Game>(i)));
    return all;
  }();
  return kCatalogues->at(game);
}

// Sets the ability and the item, and returns the forme that they suit.
Species PickForme(const Dex& dex, PokemonSet& set, Dice& dice) {
  const Catalogue& all = CatalogueOf(dex.game);
  if (all.items.empty()) return Pick(all.formes, dice);
  if (!all.abilities.empty() && Percent(70, dice)) {
    set.ability = Pick(all.abilities, dice);
    set.item = Pick(all.common_items, dice);
    return Pick(all.holders.at(set.ability), dice);
  }
  set.item = Pick(all.items, dice);
  std::vector<Species> users;
  for (const Species user : dex[set.item].users) {
    if (dex[user].standard) users.push_back(user);
  }
  return Pick(users.empty() ? all.formes : users, dice);
}

void PickMoves(const Dex& dex, Species forme, PokemonSet& set, Dice& dice) {
  const Catalogue& all = CatalogueOf(dex.game);
  int count = 0;
  const auto teach = [&](Move move) {
    if (dex[move].standard && std::ranges::count(set.moves, move) == 0)
      set.moves[count++] = move;
  };
  const ItemData& item = dex[set.item];
  teach(dex[forme].required_move);
  teach(item.z_type == Type::kNone
            ? item.z_move_from
            : Pick(all.moves_by_type[item.z_type], dice));
  teach(Pick(all.attacks, dice));
  const int wanted = Percent(95, dice) ? kMaxMoves : 1;
  while (count < wanted) teach(Pick(all.moves, dice));
}

Training PickTraining(Game game, Dice& dice) {
  const bool champions = game == Game::kChampions;
  Training training = {.level = 50};
  if (!champions && Percent(20, dice)) training.level = 1 + dice.Below(100);
  training.nature = static_cast<Nature>(1 + dice.Below(kCountOf<Nature> - 1));
  for (int i = 0; i < 2; ++i)
    training.evs.values[dice.Below(6)] = champions ? 32 : 252;
  if (!champions) training.ivs.values[dice.Below(6)] = dice.Below(32);
  return training;
}

PokemonSet WideSet(const Dex& dex, Dice& dice) {
  PokemonSet set;
  const Species forme = PickForme(dex, set, dice);
  set.species = BroughtAs(dex, forme);
  const SpeciesData& data = dex[set.species];
  if (dex[dex[forme].required_item].standard)
    set.item = dex[forme].required_item;
  if (set.ability == Ability::kNone ||
      std::ranges::count(data.abilities, set.ability) == 0) {
    set.ability = Pick(data.abilities, dice);
    if (!dex[set.ability].standard) set.ability = data.abilities[0];
  }
  PickMoves(dex, forme, set, dice);
  set.training = PickTraining(dex.game, dice);
  set.gender = data.fixed_gender   ? data.gender
               : Percent(50, dice) ? Gender::kMale
                                   : Gender::kFemale;
  set.happiness = dice.Below(256);
  set.tera_type = data.required_tera_type;
  if (set.tera_type == Type::kNone) {
    set.tera_type =
        static_cast<Type>(1 + dice.Below(static_cast<int>(Type::kWater)));
  }
  set.gigantamax = data.gmax_move != Move::kNone && Percent(70, dice);
  return set;
}

}  // namespace

std::span<const Format> PlainFormats(Era era) {
  return era == Era::kOlder ? AllFormats().subspan(kNewerFormats, kOlderFormats)
                            : AllFormats().first(kNewerFormats);
}

Team WideTeam(Game game, Dice& dice) {
  Team team = {.size = kMaxTeamSize};
  for (PokemonSet& set : team.members) set = WideSet(DexOf(game), dice);
  return team;
}

absl::StatusOr<RandomBattle> RandomBattle::Start(uint64_t seed, uint64_t number,
                                                 Era era) {
  Dice dice(seed, number);
  Format format = PlainFormats(era)[number % PlainFormats(era).size()];
  if (Percent(20, dice))
    format.bring = format.slots + dice.Below(kMaxTeamSize - format.slots);
  format.rules.sleep_clause = Percent(10, dice);
  format.rules.research =
      Percent(10, dice) && HasResearchRules(format.rules.game);
  if (era == Era::kOlder) format.rules.freeze_clause = Percent(10, dice);
  const Rules& rules = StandardRules(format.rules);
  const Team p1 = WideTeam(rules.game(), dice);
  const Team p2 = WideTeam(rules.game(), dice);
  POKEROUND_ASSIGN_OR_RETURN(
      const State state, NewBattle(rules, format.slots, format.bring, p1, p2));
  // A state's message names a format, and has its own field for `bring`.
  format.bring = kMaxTeamSize;
  return RandomBattle{format, &rules, state, dice};
}

Choices RandomBattle::PickChoices() {
  return {RandomChoice(*rules, state, 0, dice),
          RandomChoice(*rules, state, 1, dice)};
}

absl::Status RandomBattle::Step(EventSink* sink) {
  return Advance(*rules, state, PickChoices(), dice, sink);
}

}  // namespace pokeround::internal
