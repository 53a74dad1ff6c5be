// One Pokémon in a battle: what it always has, and what it has on the field.

#ifndef POKEROUND_MECHANICS_STATE_POKEMON_H_
#define POKEROUND_MECHANICS_STATE_POKEMON_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "mechanics/dex/dex.h"
#include "mechanics/state/enum_set.h"
#include "mechanics/state/older_memory.h"
#include "mechanics/state/volatiles.h"
#include "mechanics/teams/team.h"

namespace pokeround {

// Visits the seven stats that have stages.
template <typename Visit>
constexpr void ForEachStage(Visit visit) {
  using enum Stat;
  for (const Stat stat : {kAtk, kDef, kSpa, kSpd, kSpe, kAccuracy, kEvasion})
    visit(stat);
}

// The stages above 0 alone.
constexpr Boosts Raised(Boosts boosts) {
  ForEachStage(
      [&](Stat stat) { boosts[stat] = std::max<int8_t>(0, boosts[stat]); });
  return boosts;
}

struct MoveSlot {
  Move id = Move::kNone;
  uint8_t pp = 0;
  uint8_t max_pp = 0;
};
using MoveSlots = std::array<MoveSlot, kMaxMoves>;

// Facts that outlast a switch.
enum class Mark : uint8_t {
  kFainted,  // Comes a moment after 0 HP: fainting is queued.
  kTerastallized,
  kGigantamaxFactor,
  kAteBerry,
  kSleptByFoe,
  kRevertsOnFaint,  // To the forme that the team brought.
  kUsedBattleBond,
  kUsedDauntlessShield,
  kUsedIntrepidSword,
  kUsedSupersweetSyrup,
  // Only the Endless Battle Clause keeps these.
  kBroughtBerry,     // One that restores HP or PP.
  kBroughtRegrowth,  // Harvest, Pickup or Recycle.
  kGainedItem,       // The one that it holds.
  kStale,            // It ate such a berry that it had gained.
  kStaleByFoe,       // A foe healed it, or had a hand in its Leppa Berry.
  kEntrained,        // By a foe, since it came in.
  kCount,
};

struct Pokemon {
  bool Is(Mark mark) const { return marks.Has(mark); }
  bool fainted() const { return Is(Mark::kFainted); }
  int side() const { return SideOf(id); }
  int level() const { return training.level; }
  bool poisoned() const {
    return status == Status::kPoison || status == Status::kToxic;
  }
  bool has_hp() const { return hp != 0; }
  // Effects that ask Position for these, and for `hp`, get odds much sooner.
  bool HpAtMost(int num, int den) const { return hp * den <= max_hp * num; }
  bool full_hp() const { return hp >= max_hp; }
  // A part of its HP without Dynamax, but at least 1.
  int Part(int den) const { return std::max(1, stats[Stat::kHp] / den); }
  // The Tera type if it has Terastallized, else kNone.
  Type tera() const {
    return Is(Mark::kTerastallized) ? tera_type : Type::kNone;
  }
  int move_count() const {
    int count = 0;
    while (count < kMaxMoves && moves[count].id != Move::kNone) ++count;
    return count;
  }
  // -1 if it does not know the move.
  int SlotOf(Move move) const {
    for (int i = 0; i < kMaxMoves && move != Move::kNone; ++i) {
      if (moves[i].id == move) return i;
    }
    return -1;
  }
  bool Knows(Move move) const { return SlotOf(move) >= 0; }
  int PpOf(Move move) const { return Knows(move) ? moves[SlotOf(move)].pp : 0; }

  uint16_t hp = 0;
  uint16_t max_hp = 0;  // With Dynamax; stats[kHp] is without.
  Species species = Species::kNone;
  Ability ability = Ability::kNone;
  Item item = Item::kNone;
  EnumSet<Mark, uint16_t> marks;
  MonId id = MonId::kNone;
  Status status = Status::kNone;
  // Asleep, or frozen in Champions: move attempts until it ends. Badly
  // poisoned: sixteenths lost last turn.
  uint8_t status_count = 0;
  uint8_t times_hit : 4 = 0;  // Rage Fist's count, up to 6.
  // For when it comes in asleep. Gen 5: the count that it started with. Gen 3:
  // the attempts that it gets back.
  uint8_t sleep_memory : 4 = 0;
  PerStat<uint16_t> stats;
  MoveSlots moves;
  Item last_item = Item::kNone;  // What it used up.
  Species set_species = Species::kNone;
  Ability set_ability = Ability::kNone;
  Training training;
  Gender gender = Gender::kNone;
  uint8_t happiness = 0;
  Type tera_type = Type::kNone;
  Type hidden_power_type = Type::kNone;
  uint8_t dynamax_level = 0;
  uint8_t plugin_memory = 0;  // For plugins; built-in rules leave it alone.
};

// How a step ended. Of several results, the greatest stands.
enum class Outcome : uint8_t {
  kNone,     // Nothing was tried.
  kBlocked,  // It did nothing, yet did not fail: Protect took it.
  kSilent,   // It stopped early, as a move does that has to charge.
  kFailed,
  kDone,
};

// Facts that end when a Pokémon leaves the field.
enum class Flag : uint8_t {
  kOnField,        // Off before the battle starts, and once it has fainted.
  kArriving,       // Its entry effects have yet to run.
  kNewlySwitched,  // It came in during this turn.
  kSettled,        // It has been out at the start of a turn.
  kTransformed,
  kAbilityEnding,
  kStatsAltered,  // They have to be worked out anew when it leaves.
  kBeingRecalled,
  kBeingDragged,
  kPursuitDone,  // Effects that catch a leaving Pokémon have had their turn.
  kUsedItemThisTurn,
  kStatsRaisedThisTurn,
  kStatsLoweredThisTurn,
  kHitByFoeThisTurn,
  kLastMoveWasZ,
  kTrapped,  // Worked out for each decision.
  kCount,
};

// Why a Pokémon has to be replaced.
enum class Exit : uint8_t {
  kNone,
  kForced,
  kOwnMove,
  kBatonPass,
  kShedTail,
  kRevival
};

// A Pokémon in an active slot. Its species, ability, stats and moves are those
// of the moment; it gets its own back when it leaves.
struct Battler : Pokemon {
  using Pokemon::Is;
  bool Is(Flag flag) const { return flags.Has(flag); }
  bool Has(Volatile condition) const { return volatiles.Has(condition); }
  bool on_field() const { return Is(Flag::kOnField); }
  bool transformed() const { return Is(Flag::kTransformed); }
  bool dynamaxed() const { return Has(Volatile::kDynamax); }
  int position() const { return seat & 1; }
  bool AlliedTo(const Pokemon& other) const { return side() == other.side(); }
  // Showdown's way to name a place: 1 and 2 for foes, -1 and -2 for its side.
  int LocationOf(const Battler& other) const {
    return AlliedTo(other) ? -other.position() - 1 : other.position() + 1;
  }
  // An amount of its HP as it would be without Dynamax.
  int Undynamaxed(int amount) const {
    return dynamaxed() ? (amount * stats[Stat::kHp] + max_hp - 1) / max_hp
                       : amount;
  }
  // The move that a Max Move was made from, or else the last move itself.
  Move last_base_move() const {
    return last_max_base != Move::kNone ? last_max_base : last_move;
  }

  EnumSet<Flag, uint16_t> flags;
  Volatiles volatiles;
  // What the ability and the item remember; 0 when they are new.
  union {
    uint32_t ability_memory = 0;
    internal::GameBoyCounts counts;
  };
  union {
    uint32_t item_memory = 0;
    internal::Gen1Run run;
  };

  Species base_species = Species::kNone;
  Ability base_ability = Ability::kNone;
  MoveSlots own_moves;  // What Mimic or Transform set aside, slot by slot.
  uint16_t weight = 0;  // Tenths of a kilogram.
  int16_t speed = 0;    // The turn-order key, as of its last refresh.

  Move last_move = Move::kNone;
  Move last_max_base = Move::kNone;
  uint16_t hp_when_hurt = 0;  // After its latest damage this turn, or 0.
  uint16_t foe_damage = 0;    // Of the last hit by a foe this turn.
  EnumSet<MonId, uint16_t> damaged_by;  // This turn.
  Move locked_move = Move::kNone;       // Worked out for each decision.

  Boosts boosts;
  std::array<Type, 2> types = {};
  Type added_type = Type::kNone;

  uint8_t seat = 0;         // Twice its side, plus its position.
  uint8_t seniority = 0;    // 0 to 3: the order in which abilities took hold.
  uint8_t moves_tried = 0;  // Since it came in, up to 2.
  uint8_t used_slots = 0;   // A bit for each move used since then.
  // Bits by move slot, worked out for each decision.
  uint8_t disabled_slots = 0;
  uint8_t max_disabled_slots = 0;  // These count against a Dynamaxed one too.
  uint8_t imprisoned_slots = 0;
  int8_t last_target = 0;  // A location.
  Type last_move_type = Type::kNone;
  Outcome result_this_turn = Outcome::kNone;
  Outcome result_last_turn = Outcome::kNone;
  MonId last_attacker = MonId::kNone;  // The last foe that hit it...
  uint8_t last_attacker_seat = 0;      // ...and where that foe stood.
  MonId illusion = MonId::kNone;
  Exit exit = Exit::kNone;
  MonId model =
      MonId::kNone;           // Before Gen 5: whose Hidden Power it has copied.
  uint16_t stint_memory = 0;  // For plugins; 0 whenever it comes in.
};

// A Pokémon at full health, as its set describes it.
Pokemon MakePokemon(const Dex& dex, const PokemonSet& set, MonId id);

// Sends `pokemon` to `seat` with a clean slate. It is not on the field yet.
void Seat(const Dex& dex, const Pokemon& pokemon, int seat, Battler& battler);

// What `battler` is once it has left: its own forme, ability, stats and moves.
Pokemon Unseat(const Dex& dex, const Battler& battler);
// Likewise, in place.
void Unseat(const Dex& dex, const Battler& battler, Pokemon& pokemon);

// Gives it the types, weight and stats (HP aside) of `species`.
void TakeShape(const Dex& dex, Species species, Battler& battler);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_STATE_POKEMON_H_
