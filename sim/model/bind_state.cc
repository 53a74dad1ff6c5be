#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/model/bind.h"

namespace pokeround::internal {
namespace {

constexpr std::string_view kSideFields[] = {"p1", "p2"};

Binding PartyEntry(Binding& message, const Side& side, int position) {
  return position < side.slots ? message.Entry("active", position)
                               : message.Entry("bench", position - side.slots);
}

// Who is where. It comes first, as defaults name Pokémon of either side.
// Returns false if there is no party to go on with.
bool BindRoster(Binding message, const Scene& scene, int index) {
  Side& side = scene.state.sides[index];
  const int slots = scene.format.slots;
  const int active = message.Count("active", slots, kMaxTeamSize);
  if (active != slots) {
    message.Refuse("active",
                   absl::StrCat(scene.format.name, " has ", slots,
                                " Pokémon out on each side, not ", active));
    return false;
  }
  side.slots = slots;
  side.size =
      slots + message.Count("bench", side.size - slots, kMaxTeamSize - slots);
  for (int position = 0; position < side.size; ++position) {
    Binding entry = PartyEntry(message, side, position);
    int member = MemberOf(side.at(position).id) + 1;
    entry.Bind("member", member, position + 1);
    if (member < 1 || member > kMaxTeamSize) {
      entry.Refuse("member", absl::StrCat("expected 1 to 6, not ", member));
      return false;
    }
    side.at(position).id = MakeMonId(index, member - 1);
    if (position < slots) side.active[position].seat = 2 * index + position;
  }
  return true;
}

void BindParty(Binding message, const Scene& scene, Side& side) {
  for (int position = 0; position < side.size; ++position) {
    Binding entry = PartyEntry(message, side, position);
    if (position < side.slots) {
      BindActive(entry, scene, side.active[position]);
    } else {
      BindBenched(entry, scene, side.at(position));
    }
  }
}

template <typename Test>
int CountMembers(const Side& side, Test test) {
  int count = 0;
  for (int i = 0; i < side.size; ++i) count += test(side.at(i));
  return count;
}

void BindSideRecord(Binding& message, const Dex& dex, Side& side) {
  const int fainted =
      CountMembers(side, [](const Pokemon& one) { return one.fainted(); });
  side.standing = side.size - fainted;
  message.Bind("total_fainted", side.total_fainted, fainted);

  const auto bind_spent = [&](std::string_view field, SideFlag flag,
                              auto test) {
    message.BindFlag(field, side.flags, flag, CountMembers(side, test) > 0);
  };
  bind_spent("used_mega", SideFlag::kUsedMega,
             [&dex](const Pokemon& one) { return dex[one.species].is_mega; });
  bind_spent("used_ultra_burst", SideFlag::kUsedUltraBurst,
             [](const Pokemon& one) {
               return one.species == Species::kNecrozmaUltra;
             });
  bind_spent("used_tera", SideFlag::kUsedTera,
             [](const Pokemon& one) { return one.Is(Mark::kTerastallized); });
  message.BindFlag("used_dynamax", side.flags, SideFlag::kUsedDynamax,
                   std::ranges::any_of(side.active, &Battler::dynamaxed));
  message.BindFlag("used_z_move", side.flags, SideFlag::kUsedZMove);
  message.BindFlag("fainted_this_turn", side.flags, SideFlag::kFaintedThisTurn);
  message.BindFlag("fainted_last_turn", side.flags, SideFlag::kFaintedLastTurn);
  static_assert(kCountOf<SideFlag> == 7, "Bind every SideFlag.");

  std::vector<Type> spent;
  side.stellar_spent.ForEach([&spent](Type type) { spent.push_back(type); });
  message.BindList("stellar_spent", spent, kCountOf<Type>);
  for (const Type type : spent) side.stellar_spent.Add(type);
  message.Bind("plugin_memory", side.plugin_memory);
}

void BindAction(Binding message, const Scene& scene, Action& action) {
  message.Bind("kind", action.kind);
  SeatName seat = {action.seat};
  message.Bind("seat", seat, {0});
  action.seat = seat.seat;
  message.Bind("move", action.move);
  message.Bind("target", action.target);
  message.Bind("other", action.other);
  message.Bind("priority", action.priority, scene.dex()[action.move].priority);
  message.Bind("speed", action.speed, scene.state.at(action.seat).speed);
  message.Bind("cue", action.cue);
  message.Bind("exit", action.exit);
  constexpr std::pair<std::string_view, ActionFlag> kFlags[] = {
      {"z_move", ActionFlag::kZMove},
      {"max_move", ActionFlag::kMaxMove},
      {"prankster", ActionFlag::kPrankster},
      {"quick", ActionFlag::kQuick},
      {"slow", ActionFlag::kSlow},
      {"promoted", ActionFlag::kPromoted},
      {"quashed", ActionFlag::kQuashed},
      {"ignores_ability", ActionFlag::kIgnoresAbility}};
  static_assert(std::size(kFlags) == kCountOf<ActionFlag>);
  for (const auto& [field, flag] : kFlags)
    message.BindFlag(field, action.flags, flag);
}

void BindQueue(Binding& message, const Scene& scene) {
  Queue& queue = scene.state.queue;
  const int size = message.Count("queue", queue.size(), Queue::kCapacity);
  while (queue.size() < size) queue.Append({});
  for (int i = 0; Action& action : queue)
    BindAction(message.Entry("queue", i++), scene, action);
}

// For a message that gives no phase.
void InferPhase(State& state) {
  if (state.winner != Winner::kNone) {
    state.phase = Phase::kOver;
    return;
  }
  bool any_exit = false;
  for (int seat = 0; seat < kSeats; ++seat)
    any_exit |= state.at(seat).exit != Exit::kNone;
  if (any_exit) {
    state.phase = Phase::kSwitches;
    return;
  }
  for (Side& side : state.sides) {
    for (Battler& battler : side.active) {
      if (!battler.fainted() || side.reserves() == 0) continue;
      battler.exit = Exit::kForced;
      state.phase = Phase::kSwitches;
    }
  }
}

}  // namespace

void BindState(Binding& message, const Scene& scene) {
  State& state = scene.state;
  if (message.reading()) state.phase = Phase::kMoves;
  message.BindAlways("phase", state.phase);
  message.Bind("winner", state.winner);
  message.Bind("turn", state.turn, state.phase != Phase::kTeamPreview);
  message.Bind("bring", state.bring, scene.format.bring);
  for (int i = 0; i < 2; ++i) {
    if (!BindRoster(message.Child(kSideFields[i]), scene, i)) return;
  }
  for (int i = 0; i < 2; ++i)
    BindParty(message.Child(kSideFields[i]), scene, state.sides[i]);
  for (int i = 0; i < 2; ++i) {
    Binding side = message.Child(kSideFields[i]);
    BindSideConditions(side, scene, i);
    BindSideRecord(side, scene.dex(), state.sides[i]);
  }
  Binding field = message.Child("field");
  BindField(field, scene);
  BindQueue(message, scene);
  if (message.reading() && !message.Given("phase")) InferPhase(state);
}

}  // namespace pokeround::internal
