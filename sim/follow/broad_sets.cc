#include "sim/follow/broad_sets.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "sim/follow/training.h"

namespace pokeround::follow::internal {
namespace {

std::vector<Training> Spreads(const Dex& dex, const Record& known,
                              bool physical) {
  using enum Stat;
  const Stat attack = physical ? kAtk : kSpa, idle = physical ? kSpa : kAtk;
  const Stat plans[][3] = {{attack, kSpe, kSpe},  {attack, kSpe, attack},
                           {kHp, attack, attack}, {kHp, kDef, kDef},
                           {kHp, kSpd, kSpd},     {kHp, kSpe, kSpe},
                           {idle, kSpe, kSpe},    {kHp, idle, idle}};
  std::vector<Training> spreads;
  for (const auto& [first, second, raised] : plans) {
    Training training = {.level = known.shown.training.level};
    training.evs[first] = training.evs[second] =
        dex.game == Game::kChampions ? 32 : 252;
    const Stat lowered = first == idle || second == idle ? attack : idle;
    training.nature = NatureThat(dex, raised, lowered);
    spreads.push_back(training);
  }
  spreads.push_back(EvenTraining(dex, known.shown.training.level));
  for (Training& training : spreads)
    MatchMaxHp(dex, known.shown.species, known.max_hp, training);
  return spreads;
}

}  // namespace

PokemonSet WithFacts(PokemonSet set, const Record& known) {
  const PokemonSet& shown = known.shown;
  set.training.level = shown.training.level;
  set.gender = shown.gender;
  set.blank_gender = false;
  if (known.nature != Nature::kNone) set.training.nature = known.nature;
  if (shown.ability != Ability::kNone) set.ability = shown.ability;
  if (known.item_shown) set.item = shown.item;
  if (shown.tera_type != Type::kNone) set.tera_type = shown.tera_type;
  set.gigantamax |= shown.gigantamax;
  if (known.on_sheet) set.moves = shown.moves;
  for (const Move move : shown.moves) {
    if (move == Move::kNone || std::ranges::count(set.moves, move) != 0)
      continue;
    auto place = std::ranges::find(set.moves, Move::kNone);
    for (int i = kMaxMoves - 1; place == set.moves.end(); --i) {
      if (std::ranges::count(shown.moves, set.moves[i]) == 0)
        place = set.moves.begin() + i;
    }
    *place = move;
  }
  return set;
}

std::vector<Priors::Entry> BroadSets(const Rules& rules, const Record& known,
                                     std::span<const Priors::Entry> priors) {
  using enum Item;
  const Dex& dex = rules.dex();
  const SpeciesData& species = dex[known.shown.species];
  const bool physical =
      species.base_stats[Stat::kAtk] >= species.base_stats[Stat::kSpa];
  PokemonSet set = {.species = known.shown.species};
  if (!priors.empty()) {
    set.moves = std::ranges::max(priors, {}, &Priors::Entry::weight).set.moves;
  } else {
    int count = 0;
    for (const Type type : {species.types[0], species.types[1]}) {
      set.moves[count] = pokeround::internal::PlainAttack(
          dex, type, physical ? Category::kPhysical : Category::kSpecial);
      count += set.moves[count] != Move::kNone;
    }
    if (count == 0) set.moves[0] = Move::kProtect;
  }
  // Once a forme that needs an item has shown, that is what it holds.
  const Item required = dex[known.forme].required_item;
  std::vector<Item> items = {kNone,        kLeftovers,     kChoiceBand,
                             kChoiceSpecs, kChoiceScarf,   kAssaultVest,
                             kLifeOrb,     kHeavyDutyBoots};
  if (species.can_evolve) items.push_back(kEviolite);
  std::erase_if(
      items, [&](Item item) { return item != kNone && !dex[item].standard; });
  if (known.item_shown || required != kNone) items = {required};

  std::vector<Priors::Entry> sets;
  const std::vector<Training> spreads = Spreads(dex, known, physical);
  for (const Ability ability : species.abilities) {
    if (ability == Ability::kNone && !sets.empty()) continue;
    set.ability = ability;
    for (const Item item : items) {
      set.item = item;
      for (const Training& training : spreads) {
        set.training = training;
        sets.push_back({WithFacts(set, known)});
      }
    }
    if (known.shown.ability != Ability::kNone) break;
  }
  return sets;
}

}  // namespace pokeround::follow::internal
