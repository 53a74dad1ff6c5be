#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/hidden_power.h"
#include "sim/model/bind.h"

namespace pokeround::internal {
namespace {

// Their battle formes end when they leave the field. All others' last.
constexpr Species kChangeBack[] = {
    Species::kAegislash, Species::kCastform,   Species::kCherrim,
    Species::kCramorant, Species::kDarmanitan, Species::kMeloetta,
    Species::kMinior,    Species::kMorpeko,    Species::kWishiwashi};

Species BroughtAs(const Dex& dex, Species species) {
  const Species from = dex[species].battle_only_from;
  return from == Species::kNone ? species : from;
}

Species LastingForme(const Dex& dex, Species species) {
  return std::ranges::count(kChangeBack, dex[species].base_species) > 0
             ? BroughtAs(dex, species)
             : species;
}

template <typename T>
void BindSpread(Binding spread, PerStat<T>& values, const PerStat<T>& usual) {
  for (int i = 0; i <= static_cast<int>(Stat::kSpe); ++i) {
    const auto stat = static_cast<Stat>(i);
    spread.Bind(IdOf(stat), values[stat], usual[stat]);
  }
}

void BindBoosts(Binding stages, Boosts& boosts) {
  for (int i = static_cast<int>(Stat::kAtk); i < kCountOf<Stat>; ++i) {
    const auto stat = static_cast<Stat>(i);
    stages.Bind(IdOf(stat), boosts[stat]);
  }
}

// One number for each of `count` moves.
void BindPerMove(Binding& message, std::string_view field, int count,
                 MoveSlots& slots, uint8_t MoveSlot::* number,
                 const std::vector<uint8_t>& usual) {
  std::vector<uint8_t> numbers;
  for (int i = 0; i < count; ++i) numbers.push_back(slots[i].*number);
  message.BindList(field, numbers, kMaxMoves, usual);
  if (std::ssize(numbers) != count) {
    message.Refuse(field, absl::StrCat("expected one number for each move, so ",
                                       count, ", not ", numbers.size()));
    return;
  }
  for (int i = 0; i < count; ++i) slots[i].*number = numbers[i];
}

struct MoveFields {
  std::string_view moves, pp, max_pp;
};

void BindMoves(Binding& message, MoveFields fields, const Dex& dex,
               MoveSlots& slots) {
  std::vector<Move> moves;
  for (const MoveSlot& slot : slots) moves.push_back(slot.id);
  while (!moves.empty() && moves.back() == Move::kNone) moves.pop_back();
  message.BindList(fields.moves, moves, kMaxMoves);
  const int count = static_cast<int>(moves.size());
  std::vector<uint8_t> usual;
  for (int i = 0; i < count; ++i) {
    slots[i].id = moves[i];
    usual.push_back(moves[i] == Move::kNone ? 0 : MaxPp(dex, moves[i]));
  }
  BindPerMove(message, fields.max_pp, count, slots, &MoveSlot::max_pp, usual);
  for (int i = 0; i < count; ++i) usual[i] = slots[i].max_pp;
  BindPerMove(message, fields.pp, count, slots, &MoveSlot::pp, usual);
}

// A bit for each move slot, as a list of slot numbers.
void BindSlotBits(Binding& message, std::string_view field, uint8_t& bits) {
  std::vector<int> slots;
  for (int i = 0; i < kMaxMoves; ++i) {
    if (bits >> i & 1) slots.push_back(i + 1);
  }
  message.BindList(field, slots, kMaxMoves);
  for (const int slot : slots) {
    if (slot >= 1 && slot <= kMaxMoves) {
      bits |= 1 << (slot - 1);
    } else {
      message.Refuse(field, absl::StrCat("slots are 1 to 4, not ", slot));
    }
  }
}

// What the team builder decided, and the stats and moves. `lasting` is the
// forme that its HP stat comes from.
void BindBuild(Binding& message, const Scene& scene, Species lasting,
               bool dynamaxed, Pokemon& pokemon) {
  const Dex& dex = scene.dex();
  const SpeciesData& data = dex[lasting];
  const PokemonSet usual;
  Training& training = pokemon.training;
  message.Bind("level", training.level, scene.format.level);
  message.Bind("nature", training.nature, usual.training.nature);
  BindSpread(message.Child("evs"), training.evs, usual.training.evs);
  BindSpread(message.Child("ivs"), training.ivs, usual.training.ivs);
  message.Bind("ability", pokemon.ability, dex[pokemon.species].abilities[0]);
  message.Bind("item", pokemon.item, data.required_item);
  message.Bind("gender", pokemon.gender,
               data.fixed_gender ? data.gender : Gender::kMale);
  message.Bind("happiness", pokemon.happiness, usual.happiness);
  message.Bind("tera_type", pokemon.tera_type,
               data.required_tera_type != Type::kNone ? data.required_tera_type
                                                      : data.types[0]);
  message.Bind("hidden_power_type", pokemon.hidden_power_type,
               HiddenPowerType(dex, training.ivs));
  message.Bind("dynamax_level", pokemon.dynamax_level, usual.dynamax_level);
  message.BindFlag("gigantamax", pokemon.marks, Mark::kGigantamaxFactor);
  message.BindFlag("terastallized", pokemon.marks, Mark::kTerastallized);
  BindMoves(message, {"moves", "pp", "max_pp"}, dex, pokemon.moves);

  PerStat<uint16_t> stats = RawStats(dex, pokemon.species, training);
  stats[Stat::kHp] = RawStats(dex, lasting, training)[Stat::kHp];
  // A player sees the HP stat as `max_hp`.
  if (message.Given("max_hp") && !dynamaxed)
    message.Bind("max_hp", stats[Stat::kHp], stats[Stat::kHp]);
  BindSpread(message.Child("stats"), pokemon.stats, stats);
}

void BindHealth(Binding& message, const Scene& scene, bool dynamaxed,
                Pokemon& pokemon) {
  int max_hp = pokemon.stats[Stat::kHp];
  if (dynamaxed && scene.dex()[pokemon.species].fixed_max_hp == 0)
    max_hp = max_hp * (30 + pokemon.dynamax_level) / 20;
  message.Bind("max_hp", pokemon.max_hp, max_hp);

  int hp = pokemon.max_hp;
  if (const std::optional<double> percent = message.ReadReal("hp_percent")) {
    if (message.Given("hp")) {
      message.Refuse("hp_percent", "give either it or `hp`");
    } else if (*percent >= 0 && *percent <= 100) {
      hp = std::max<int>(*percent > 0, std::lround(hp * *percent / 100));
    } else {
      message.Refuse("hp_percent",
                     absl::StrCat("expected 0 to 100, not ", *percent));
    }
  }
  message.Bind("hp", pokemon.hp, hp);

  message.Bind("status", pokemon.status);
  const bool counts_down = pokemon.status == Status::kSleep ||
                           (pokemon.status == Status::kFreeze &&
                            scene.rules.game() == Game::kChampions);
  message.Bind("status_count", pokemon.status_count, counts_down ? 3 : 0);
}

void BindHistory(Binding history, const Scene& scene, Species lasting,
                 Ability own_ability, Pokemon& pokemon) {
  const Dex& dex = scene.dex();
  history.BindFlag("knocked_off", scene.state.older.knocked_off, pokemon.id);
  if (dex.generation == 3 || dex.generation == 4) {
    history.BindFlag("sketched", scene.state.older.sketched, pokemon.id);
  } else if (history.Given("sketched")) {
    history.Refuse("sketched", "only Gens 3 and 4 have this");
  }
  history.Bind("set_species", pokemon.set_species, BroughtAs(dex, lasting));
  history.Bind("set_ability", pokemon.set_ability,
               pokemon.set_species == lasting
                   ? own_ability
                   : dex[pokemon.set_species].abilities[0]);
  history.Bind("last_item", pokemon.last_item);
  uint8_t times_hit = pokemon.times_hit, sleep_memory = pokemon.sleep_memory;
  history.Bind("times_hit", times_hit);
  history.Bind("sleep_memory", sleep_memory);
  if (times_hit > 6)
    history.Refuse("times_hit",
                   absl::StrCat("expected 0 to 6, not ", times_hit));
  if (sleep_memory > 7)
    history.Refuse("sleep_memory",
                   absl::StrCat("expected 0 to 7, not ", sleep_memory));
  pokemon.times_hit = times_hit;
  pokemon.sleep_memory = sleep_memory;
  history.Bind("plugin_memory", pokemon.plugin_memory);
  history.BindFlag("fainted", pokemon.marks, Mark::kFainted, pokemon.hp == 0);
  history.BindFlag("slept_by_foe", pokemon.marks, Mark::kSleptByFoe,
                   pokemon.status == Status::kSleep);
  constexpr std::pair<std::string_view, Mark> kMarks[] = {
      {"ate_berry", Mark::kAteBerry},
      {"reverts_on_faint", Mark::kRevertsOnFaint},
      {"used_battle_bond", Mark::kUsedBattleBond},
      {"used_dauntless_shield", Mark::kUsedDauntlessShield},
      {"used_intrepid_sword", Mark::kUsedIntrepidSword},
      {"used_supersweet_syrup", Mark::kUsedSupersweetSyrup},
      {"brought_berry", Mark::kBroughtBerry},
      {"brought_regrowth", Mark::kBroughtRegrowth},
      {"gained_item", Mark::kGainedItem},
      {"stale", Mark::kStale},
      {"stale_by_foe", Mark::kStaleByFoe},
      {"entrained", Mark::kEntrained}};
  static_assert(std::size(kMarks) + 4 == kCountOf<Mark>, "Bind every Mark.");
  for (const auto& [field, mark] : kMarks)
    history.BindFlag(field, pokemon.marks, mark);
}

void BindTypes(Binding& message, const Dex& dex, Battler& battler) {
  const auto list = [](const std::array<Type, 2>& types) {
    std::vector<Type> list = {types[0]};
    if (types[1] != Type::kNone) list.push_back(types[1]);
    return list;
  };
  std::vector<Type> types = list(battler.types);
  message.BindList("types", types, 2, list(dex[battler.species].types));
  std::ranges::copy(types, battler.types.begin());
}

void BindLastMove(Binding& stint, const Dex& dex, Battler& battler) {
  stint.Bind("last_move", battler.last_move);
  stint.Bind("last_max_base", battler.last_max_base);
  stint.Bind("last_move_type", battler.last_move_type,
             dex[battler.last_move].type);
  stint.Bind("last_target", battler.last_target);
  stint.Bind("moves_tried", battler.moves_tried,
             battler.last_move != Move::kNone);
  BindSlotBits(stint, "used_slots", battler.used_slots);
  stint.Bind("result_this_turn", battler.result_this_turn);
  stint.Bind("result_last_turn", battler.result_last_turn);
}

void BindHitsTaken(Binding& stint, const Scene& scene, Battler& battler) {
  stint.Bind("last_attacker", battler.last_attacker);
  if (battler.last_attacker != MonId::kNone) {
    SeatName seat = {battler.last_attacker_seat};
    stint.Bind("last_attacker_seat", seat, {scene.Opposite(battler.seat).seat});
    battler.last_attacker_seat = seat.seat;
  } else if (stint.Given("last_attacker_seat")) {
    stint.Refuse("last_attacker_seat", "needs a `last_attacker`");
  }
  std::vector<MonId> attackers;
  battler.damaged_by.ForEach([&](MonId id) { attackers.push_back(id); });
  stint.BindList("damaged_by", attackers, 2 * kMaxTeamSize);
  for (const MonId id : attackers) battler.damaged_by.Add(id);
  stint.Bind("hp_when_hurt", battler.hp_when_hurt);
  stint.Bind("foe_damage", battler.foe_damage);
}

void BindFlags(Binding& stint, const Scene& scene, Battler& battler) {
  stint.BindFlag(
      "on_field", battler.flags, Flag::kOnField,
      scene.state.phase != Phase::kTeamPreview && !battler.fainted());
  stint.BindFlag("settled", battler.flags, Flag::kSettled, battler.on_field());
  stint.BindFlag("stats_altered", battler.flags, Flag::kStatsAltered,
                 battler.species != battler.base_species);
  constexpr std::pair<std::string_view, Flag> kFlags[] = {
      {"arriving", Flag::kArriving},
      {"newly_switched", Flag::kNewlySwitched},
      {"transformed", Flag::kTransformed},
      {"ability_ending", Flag::kAbilityEnding},
      {"being_recalled", Flag::kBeingRecalled},
      {"being_dragged", Flag::kBeingDragged},
      {"pursuit_done", Flag::kPursuitDone},
      {"used_item_this_turn", Flag::kUsedItemThisTurn},
      {"stats_raised_this_turn", Flag::kStatsRaisedThisTurn},
      {"stats_lowered_this_turn", Flag::kStatsLoweredThisTurn},
      {"hit_by_foe_this_turn", Flag::kHitByFoeThisTurn},
      {"last_move_was_z", Flag::kLastMoveWasZ},
      {"trapped", Flag::kTrapped}};
  static_assert(std::size(kFlags) + 3 == kCountOf<Flag>, "Bind every Flag.");
  for (const auto& [field, flag] : kFlags)
    stint.BindFlag(field, battler.flags, flag);
}

void BindDerived(Binding& stint, const Scene& scene, Battler& battler) {
  stint.Bind("speed", battler.speed,
             scene.derived != nullptr
                 ? scene.derived->at(battler.seat).speed
                 : static_cast<int16_t>(battler.stats[Stat::kSpe]));
  stint.Bind("locked_move", battler.locked_move);
  BindSlotBits(stint, "disabled_slots", battler.disabled_slots);
  BindSlotBits(stint, "max_disabled_slots", battler.max_disabled_slots);
  BindSlotBits(stint, "imprisoned_slots", battler.imprisoned_slots);
}

// Looks ahead, as the HP stat is needed before the volatiles are bound.
bool ListsDynamax(Binding& message) {
  if (!message.reading()) return false;
  for (int i = message.Count("volatiles", 0, kCapacityOf<Volatile>); i-- > 0;) {
    Volatile id = Volatile::kNone;
    message.Entry("volatiles", i).Bind("name", id);
    if (id == Volatile::kDynamax) return true;
  }
  return false;
}

}  // namespace

void BindBenched(Binding& message, const Scene& scene, Pokemon& pokemon) {
  message.Bind("species", pokemon.species);
  BindBuild(message, scene, pokemon.species, /*dynamaxed=*/false, pokemon);
  BindHealth(message, scene, /*dynamaxed=*/false, pokemon);
  BindHistory(message.Child("history"), scene, pokemon.species, pokemon.ability,
              pokemon);
  for (const std::string_view field :
       {"boosts", "volatiles", "types", "stint"}) {
    if (message.Given(field))
      message.Refuse(field, "only an active Pokémon can have this");
  }
}

void BindActive(Binding& message, const Scene& scene, Battler& battler) {
  const Dex& dex = scene.dex();
  Binding stint = message.Child("stint");
  message.Bind("species", battler.species);
  stint.Bind("base_species", battler.base_species,
             LastingForme(dex, battler.species));
  BindBuild(message, scene, battler.base_species, ListsDynamax(message),
            battler);
  stint.Bind("base_ability", battler.base_ability, battler.ability);
  BindMoves(stint, {"own_moves", "own_pp", "own_max_pp"}, dex,
            battler.own_moves);
  BindBoosts(message.Child("boosts"), battler.boosts);
  BindTypes(message, dex, battler);
  stint.Bind("added_type", battler.added_type);
  stint.Bind("weight", battler.weight, dex[battler.species].weight);
  BindLastMove(stint, dex, battler);
  BindVolatiles(message, scene, battler);
  BindHealth(message, scene, battler.dynamaxed(), battler);
  BindHistory(message.Child("history"), scene, battler.base_species,
              battler.base_ability, battler);

  BindHitsTaken(stint, scene, battler);
  BindFlags(stint, scene, battler);
  stint.Bind("ability_memory", battler.ability_memory);
  stint.Bind("item_memory", battler.item_memory);
  stint.Bind("plugin_memory", battler.stint_memory);
  stint.Bind("seniority", battler.seniority,
             battler.side() * scene.state.slots() + battler.position());
  stint.Bind("illusion", battler.illusion);
  stint.Bind("model", battler.model);
  stint.Bind("exit", battler.exit);
  BindDerived(stint, scene, battler);
}

}  // namespace pokeround::internal
