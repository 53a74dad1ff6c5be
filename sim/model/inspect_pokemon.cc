#include <cstdint>
#include <string_view>

#include "mechanics/dex/names.h"
#include "sim/model/inspection.h"

namespace pokeround::internal {
namespace {

// Far above any real one. HP may be higher still, to show the largest hits,
// unless Dynamax can double it.
constexpr int kMaxStat = 9999;

void InspectTraining(const Inspector& at, const Pokemon& pokemon) {
  const int max_ev = at.rules().game() == Game::kChampions ? 32 : 255;
  at.Range("level", pokemon.level(), 1, 100);
  const Inspector evs = at.In("evs"), ivs = at.In("ivs"),
                  stats = at.In("stats");
  for (int i = 0; i <= static_cast<int>(Stat::kSpe); ++i) {
    const auto stat = static_cast<Stat>(i);
    const std::string_view name = IdOf(stat);
    evs.Range(name, pokemon.training.evs[stat], 0, max_ev);
    ivs.Range(name, pokemon.training.ivs[stat], 0, 31);
    const bool unbounded = stat == Stat::kHp && !at.rules().settings().dynamax;
    stats.Range(name, pokemon.stats[stat], 1,
                unbounded ? UINT16_MAX : kMaxStat);
  }
  at.Range("dynamax_level", pokemon.dynamax_level, 0, 10);
  at.Need(
      pokemon.tera_type != Type::kNone && pokemon.tera_type != Type::kTypeless,
      "tera_type", "a type is needed");
  at.Need(pokemon.hidden_power_type != Type::kNone, "hidden_power_type",
          "a type is needed");
  at.Need(!pokemon.Is(Mark::kTerastallized) || at.rules().settings().terastal,
          "terastallized", "these rules have no Terastallization");
}

void InspectSlot(const Inspector& at, const MoveSlot& slot,
                 std::string_view moves, std::string_view pp, int index) {
  at.In(moves, index).Playable("", slot.id);
  // Gen 1's PP can wrap around.
  at.In(pp, index).Range("", slot.pp, 0,
                         at.rules().generation() == 1 ? 63 : slot.max_pp);
  if (slot.id == Move::kNone) at.In(pp, index).Blank("", slot);
}

void InspectStatus(const Inspector& at, const Pokemon& pokemon) {
  at.Playable("status", pokemon.status);
  const bool counts_down = pokemon.status == Status::kSleep ||
                           (pokemon.status == Status::kFreeze &&
                            at.rules().game() == Game::kChampions);
  const int generation = at.rules().generation();
  int most = 0;
  if (counts_down) most = generation >= 5 ? 4 : 8;
  if (pokemon.status == Status::kToxic) most = generation >= 3 ? 15 : UINT8_MAX;
  at.Range("status_count", pokemon.status_count, counts_down, most);
}

void InspectPokemon(const Inspector& at, const Pokemon& pokemon) {
  at.Present("species", pokemon.species);
  at.Playable("ability", pokemon.ability);
  at.Playable("item", pokemon.item);
  InspectTraining(at, pokemon);
  for (int i = 0; i < kMaxMoves; ++i) {
    InspectSlot(at, pokemon.moves[i], "moves", "pp", i);
    at.Need(i < pokemon.move_count() || pokemon.moves[i].id == Move::kNone,
            "moves", "a move cannot follow an empty slot");
  }
  at.Range("hp", pokemon.hp, 0, pokemon.max_hp);
  InspectStatus(at, pokemon);

  const Inspector history = at.In("history");
  history.Present("set_species", pokemon.set_species);
  history.Playable("set_ability", pokemon.set_ability);
  history.Playable("last_item", pokemon.last_item);
  history.Range("times_hit", pokemon.times_hit, 0, 6);
  const int generation = at.rules().generation();
  history.Need(pokemon.sleep_memory == 0 || generation == 3 || generation == 5,
               "sleep_memory", "only Gens 3 and 5 have this");
  history.Need(!at.state().older.knocked_off.Has(pokemon.id) ||
                   generation == 3 || generation == 4,
               "knocked_off", "only Gens 3 and 4 have this");
  history.Need(pokemon.fainted() == (pokemon.hp == 0) ||
                   at.state().phase == Phase::kOver,
               "fainted", "a Pokémon has fainted exactly when it has no HP");
}

void InspectShape(const Inspector& at, const Battler& battler) {
  const Inspector boosts = at.In("boosts"), stint = at.In("stint");
  for (int i = static_cast<int>(Stat::kAtk); i < kCountOf<Stat>; ++i) {
    const auto stat = static_cast<Stat>(i);
    boosts.Range(IdOf(stat), battler.boosts[stat], -6, 6);
  }
  at.Need(battler.types[0] != Type::kNone, "types", "a first type is needed");
  stint.Present("base_species", battler.base_species);
  stint.Playable("base_ability", battler.base_ability);
  stint.Need(battler.weight > 0 || at.dex()[battler.species].weight == 0,
             "weight", "it must be above 0");
  for (int i = 0; i < kMaxMoves; ++i) {
    const MoveSlot& own = battler.own_moves[i];
    InspectSlot(stint, own, "own_moves", "own_pp", i);
    // Leaving the field must not open a gap in its moves.
    const MoveSlots& returning =
        battler.transformed() ? battler.own_moves : battler.moves;
    stint.Need(
        own.id == Move::kNone ||
            returning[i - (battler.transformed() && i > 0)].id != Move::kNone,
        "own_moves", "a move cannot follow an empty slot");
  }
}

void InspectMemory(const Inspector& stint, const Battler& battler) {
  const int slots = stint.state().slots();
  stint.Playable("last_move", battler.last_move);
  stint.Playable("last_max_base", battler.last_max_base);
  stint.Playable("locked_move", battler.locked_move);
  stint.Range("last_target", battler.last_target, -slots, slots);
  stint.Range("moves_tried", battler.moves_tried, 0, 2);
  stint.Range("seniority", battler.seniority, 0, kSeats - 1);
  stint.Member("last_attacker", battler.last_attacker);
  stint.Seat("last_attacker_seat", battler.last_attacker_seat);
  if (battler.last_attacker == MonId::kNone)
    stint.Blank("last_attacker_seat", battler.last_attacker_seat);
  battler.damaged_by.ForEach(
      [&](MonId id) { stint.Somebody("damaged_by", id); });
  stint.Member("illusion", battler.illusion);
  stint.Need(battler.illusion == MonId::kNone ||
                 SideOf(battler.illusion) == battler.side(),
             "illusion", "it shows a member of its own party");
  stint.Member("model", battler.model);
  if (stint.rules().generation() == 1) {
    stint.Need(
        battler.run.cursor < kMaxMoves && battler.run.disabled_slot < kMaxMoves,
        "item_memory", "it names a move slot beyond the fourth");
  }
}

}  // namespace

void InspectBenched(const Inspector& at, const Pokemon& pokemon) {
  InspectPokemon(at, pokemon);
  at.Range("max_hp", pokemon.max_hp, pokemon.stats[Stat::kHp],
           pokemon.stats[Stat::kHp]);
}

void InspectActive(const Inspector& at, const Battler& battler) {
  InspectPokemon(at, battler);
  const int hp_stat = battler.stats[Stat::kHp];
  at.Range("max_hp", battler.max_hp, hp_stat,
           battler.dynamaxed() ? 2 * hp_stat : hp_stat);
  InspectShape(at, battler);
  InspectVolatiles(at, battler);
  InspectMemory(at.In("stint"), battler);
}

}  // namespace pokeround::internal
