#include "tests/random_edit.h"

#include <cstdint>
#include <iterator>
#include <utility>

namespace pokeround::test {
namespace {

// A place in a state, and values to put there.
struct Editor {
  template <typename Enum>
  Enum Any(int count = kCountOf<Enum>) {
    return static_cast<Enum>(dice.Below(count));
  }
  template <typename Enum>
  Enum Some() {
    return static_cast<Enum>(1 + dice.Below(kCountOf<Enum> - 1));
  }
  // Mostly small, as most counters are.
  int Number() {
    constexpr int kLimits[] = {2, 4, 4, 8, 64, 256, 10000, 65536};
    const int limit = kLimits[dice.Below(std::size(kLimits))];
    return dice.Below(4) == 0 ? limit - 1 : dice.Below(limit);
  }
  uint8_t Byte() { return static_cast<uint8_t>(Number()); }
  int8_t Location() { return static_cast<int8_t>(dice.Below(5) - 2); }
  MonId AnyMember() {
    return MakeMonId(dice.Below(2), dice.Below(kMaxTeamSize));
  }
  Move AnyMove() {
    return dice.Below(2) == 0 ? Any<Move>()
                              : battler.moves[dice.Below(kMaxMoves)].id;
  }
  Exit AnyExit() { return Any<Exit>(static_cast<int>(Exit::kRevival) + 1); }
  template <typename Enum, typename Word>
  void Toggle(EnumSet<Enum, Word>& set) {
    const Enum member = Any<Enum>();
    set.Set(member, !set.Has(member));
  }

  State& state;
  Side& side;
  Battler& battler;
  Pokemon& member;
  Dice& dice;
};

void AddVolatile(Editor& e) {
  const auto id = e.Some<Volatile>();
  Volatiles& volatiles = e.battler.volatiles;
  volatiles.Add(id);
  if (payload::kTurns.Has(id)) volatiles.turns(id) = e.Byte();
  if (payload::kCounts.Has(id)) volatiles.count(id) = e.Byte();
  if (payload::kAmounts.Has(id)) volatiles.amount(id) = e.Number();
  if (payload::kMoves.Has(id)) volatiles.move(id) = e.AnyMove();
  if (payload::kSources.Has(id)) volatiles.source(id) = e.AnyMember();
}

void AddSideCondition(Editor& e) {
  const auto id = e.Some<SideCondition>();
  Court& court = e.side.conditions;
  if (kHazards.Has(id) && !court.Has(id)) {
    int laid = 0;
    while (court.hazards[laid] != SideCondition::kNone) ++laid;
    court.hazards[laid] = id;
  }
  court.Add(id, e.Byte());
}

void AddSlotCondition(Editor& e) {
  const auto id = e.Some<SlotCondition>();
  Slot& slot = e.side.slot[e.battler.position()];
  slot.conditions.Add(id, e.Byte());
  if (id == SlotCondition::kWish) slot.wish_hp = e.Number();
  if (id == SlotCondition::kFutureMove) {
    slot.future_move = Move::kFutureSight;
    slot.future_user = e.AnyMember();
  }
}

void AddAction(Editor& e) {
  Queue& queue = e.state.queue;
  if (queue.full()) return;
  Action action = {.move = e.AnyMove(),
                   .speed = static_cast<int16_t>(e.Number()),
                   .kind = e.Some<ActionKind>(),
                   .seat = e.battler.seat,
                   .priority = static_cast<int8_t>(e.Byte()),
                   .target = e.Location(),
                   .other = e.AnyMember(),
                   .cue = e.Any<Cue>(static_cast<int>(Cue::kWaterPledge) + 1),
                   .exit = e.AnyExit()};
  if (e.dice.Below(2) == 0) e.Toggle(action.flags);
  queue.Insert(queue.begin() + e.dice.Below(queue.size() + 1), action);
}

void DropAction(Editor& e) {
  Queue& queue = e.state.queue;
  if (!queue.empty()) queue.Take(queue.begin() + e.dice.Below(queue.size()));
}

void SetStat(Editor& e) {
  e.member.stats[e.Any<Stat>(6)] = e.Number();
  e.member.max_hp = e.member.stats[Stat::kHp];
  if (!e.member.fainted()) e.member.hp = e.member.max_hp;
}

MoveSlot AnySlot(Editor& e) {
  const uint8_t pp = e.Byte();
  return {e.Any<Move>(), pp, pp};
}

constexpr void (*kEdits[])(Editor&) = {
    AddVolatile,
    AddVolatile,
    AddVolatile,
    AddVolatile,
    AddSideCondition,
    AddSlotCondition,
    AddAction,
    AddAction,
    DropAction,
    SetStat,
    [](Editor& e) { e.member.species = e.Any<Species>(); },
    [](Editor& e) { e.member.set_species = e.Any<Species>(); },
    [](Editor& e) { e.member.ability = e.Any<Ability>(); },
    [](Editor& e) { e.member.item = e.Any<Item>(); },
    [](Editor& e) { e.member.last_item = e.Any<Item>(); },
    [](Editor& e) { e.member.hp = e.Number(); },
    [](Editor& e) { e.member.training.level = e.Byte(); },
    [](Editor& e) { e.member.tera_type = e.Any<Type>(); },
    [](Editor& e) { e.member.hidden_power_type = e.Any<Type>(); },
    [](Editor& e) { e.member.moves[e.dice.Below(kMaxMoves)] = AnySlot(e); },
    [](Editor& e) { e.member.moves = {}; },
    [](Editor& e) { e.Toggle(e.member.marks); },
    [](Editor& e) {
      e.member.status = e.Any<Status>();
      e.member.status_count = e.Byte();
    },
    [](Editor& e) { e.Toggle(e.battler.flags); },
    [](Editor& e) { e.battler.volatiles.Remove(e.Some<Volatile>()); },
    [](Editor& e) { e.battler.volatiles = {}; },
    [](Editor& e) { e.battler.ability_memory = e.Number(); },
    [](Editor& e) { e.battler.ability_memory = e.dice.Below(INT32_MAX) * 2U; },
    [](Editor& e) { e.battler.item_memory = e.Number(); },
    [](Editor& e) { e.battler.base_species = e.Any<Species>(); },
    [](Editor& e) { e.battler.base_ability = e.Any<Ability>(); },
    [](Editor& e) {
      e.battler.own_moves[e.dice.Below(kMaxMoves)] = AnySlot(e);
    },
    [](Editor& e) { e.battler.weight = e.Number(); },
    [](Editor& e) { e.battler.speed = static_cast<int16_t>(e.Number()); },
    [](Editor& e) { e.battler.types = {e.Any<Type>(), e.Any<Type>()}; },
    [](Editor& e) { e.battler.added_type = e.Any<Type>(); },
    [](Editor& e) { e.battler.last_move = e.AnyMove(); },
    [](Editor& e) { e.battler.last_max_base = e.AnyMove(); },
    [](Editor& e) { e.battler.last_move_type = e.Any<Type>(); },
    [](Editor& e) { e.battler.locked_move = e.AnyMove(); },
    [](Editor& e) { e.battler.last_target = e.Location(); },
    [](Editor& e) { e.battler.foe_damage = e.Number(); },
    [](Editor& e) { e.battler.hp_when_hurt = e.Number(); },
    [](Editor& e) { e.battler.last_attacker = e.AnyMember(); },
    [](Editor& e) { e.battler.illusion = e.AnyMember(); },
    [](Editor& e) { e.battler.seniority = e.Byte(); },
    [](Editor& e) { e.battler.exit = e.AnyExit(); },
    [](Editor& e) { e.Toggle(e.side.flags); },
    [](Editor& e) { e.side.total_fainted = e.Byte(); },
    [](Editor& e) { e.state.field.last_move = e.AnyMove(); },
    [](Editor& e) {
      e.state.field.conditions.Add(e.Some<FieldCondition>(), e.Byte());
    },
    [](Editor& e) {
      e.state.field.weather = e.Any<Weather>();
      e.state.field.weather_turns = e.Byte();
    },
    [](Editor& e) {
      e.state.field.terrain = e.Any<Terrain>();
      e.state.field.terrain_turns = e.Byte();
    },
    [](Editor& e) { e.state.turn = e.Number(); },
    [](Editor& e) { e.state.bring = e.Byte(); },
};

}  // namespace

void EditAtRandom(State& state, Dice& dice) {
  Side& side = state.sides[dice.Below(2)];
  Battler& battler = side.active[dice.Below(side.slots)];
  Pokemon& other = side.at(dice.Below(side.size));
  Editor editor = {state, side, battler, dice.Below(4) == 0 ? other : battler,
                   dice};
  kEdits[dice.Below(std::size(kEdits))](editor);
}

}  // namespace pokeround::test
