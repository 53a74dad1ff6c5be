#include "sim/model/invariants.h"

#include <algorithm>
#include <string_view>

#include "sim/model/inspection.h"

namespace pokeround {
namespace {

using internal::Inspector;

constexpr std::string_view kSideFields[] = {"p1", "p2"};

// Who is where, on which all the other checks rely.
void InspectRoster(const Inspector& at, const Side& side, int index) {
  at.Range("active", side.slots, 1, kMaxSlots);
  at.Range("active", side.slots, at.state().slots(), at.state().slots());
  at.Range("bench", side.size - side.slots, 0, kMaxTeamSize - side.slots);
  if (!at.ok()) return;
  for (int position = 0; position < side.size; ++position) {
    const MonId id = side.at(position).id;
    const Inspector pokemon = at.InParty(position);
    pokemon.Need(
        SideOf(id) == index && MemberOf(id) >= 0 && MemberOf(id) < kMaxTeamSize,
        "member", "it is not one of this side");
    pokemon.Need(side.PositionOf(id) == position, "member",
                 "another Pokémon has the same number");
    if (position < side.slots) {
      pokemon.Need(side.active[position].seat == kMaxSlots * index + position,
                   "", "it stands in another's seat");
    }
  }
  if (side.slots == 1) at.InParty(1).Blank("", side.active[1]);
  for (int i = side.size - side.slots; i < std::ssize(side.bench); ++i)
    at.In("bench", i).Blank("", side.bench[i]);
}

void InspectSide(const Inspector& at, const Side& side) {
  int standing = 0;
  for (int position = 0; position < side.size; ++position) {
    if (position < side.slots) {
      InspectActive(at.InParty(position), side.active[position]);
    } else {
      InspectBenched(at.InParty(position), side.at(position));
    }
    standing += !side.at(position).fainted();
  }
  at.Need(standing == side.standing, "", "its faints are miscounted");
  at.Need(standing > 0 || at.state().phase == Phase::kOver, "",
          "all its Pokémon have fainted, so the battle needs a `winner`");
  at.Range("total_fainted", side.total_fainted, 0, 100);
  at.Need(!side.stellar_spent.Has(Type::kNone), "stellar_spent",
          "a type is needed");
  at.Blank("", side.reserved);
  InspectSideConditions(at, side);
}

// One that is revived where it fell waits for its own switch.
bool WaitsToReturn(const State& state, const Battler& battler) {
  const Action* action = state.queue.Find(ActionKind::kReplace, battler.seat);
  return action != nullptr && action->other == battler.id;
}

// Whether an active Pokémon fits what the battle waits for.
void InspectPresence(const Inspector& at, const Side& side,
                     const Battler& battler) {
  const Phase phase = at.state().phase;
  const Inspector stint = at.In("stint");
  if (phase == Phase::kOver) return;
  const bool is_out = phase != Phase::kTeamPreview && !battler.fainted();
  stint.Need(battler.on_field() == is_out ||
                 (is_out && WaitsToReturn(at.state(), battler)),
             "on_field",
             "a Pokémon is on the field from team preview until it faints");
  if (phase != Phase::kSwitches) {
    stint.Need(battler.exit == Exit::kNone, "exit",
               "only the phase SWITCHES replaces a Pokémon");
    at.Need(!battler.fainted() || side.reserves() == 0, "hp",
            "a fainted Pokémon has to be replaced first");
  }
  // The damage of a broken disguise is dealt before any decision.
  stint.Need(
      battler.ability != Ability::kDisguise || battler.ability_memory == 0,
      "ability_memory", "Disguise remembers nothing at a decision");
  const bool revives = battler.exit == Exit::kRevival;
  const bool blessed = side.slot[battler.position()].conditions.Has(
      SlotCondition::kRevivalBlessing);
  const bool has_picked =
      at.state().queue.Find(ActionKind::kRevive, battler.seat) != nullptr;
  stint.Need(blessed == (revives || has_picked) &&
                 (!has_picked || battler.exit == Exit::kNone),
             "exit", "REVIVAL and the slot's RevivalBlessing go together");
  if (revives) {
    stint.Need(side.standing < side.size, "exit", "there is nobody to revive");
  } else if (battler.exit != Exit::kNone) {
    stint.Need(side.reserves() > 0, "exit", "there is nobody to replace it");
  }
}

void InspectPreview(const Inspector& at, const Side& side) {
  bool names_somebody = side.conditions.web_weaver != MonId::kNone ||
                        at.state().field.weather_keeper != MonId::kNone;
  for (const Slot& slot : side.slot)
    names_somebody |= slot.future_user != MonId::kNone;
  at.Need(!names_somebody, "",
          "at team preview no condition comes from a Pokémon, which might not "
          "be brought");
  for (int position = 0; position < side.size; ++position) {
    at.InParty(position).Need(!side.at(position).fainted(), "hp",
                              "nobody has fainted at team preview");
  }
  for (int slot = 0; slot < side.slots; ++slot) {
    const Battler& battler = side.active[slot];
    at.InParty(slot).Need(
        battler.volatiles.set().empty() && !battler.boosts.any(), "",
        "nobody has stages or volatile conditions at team preview");
  }
}

// The Pokémon that an action sends in or revives.
void InspectIncoming(const Inspector& at, const Action& action) {
  at.Somebody("other", action.other);
  at.Need(SideOf(action.other) == action.seat / kMaxSlots, "other",
          "it is not one of this side");
  if (!at.ok()) return;
  const Side& side = at.state().sides[SideOf(action.other)];
  const bool fainted = side.at(side.PositionOf(action.other)).fainted();
  if (action.kind != ActionKind::kRevive) {
    const Battler& leaving = at.state().at(action.seat);
    at.Need(leaving.id != action.other || !leaving.on_field(), "other",
            "it cannot replace itself");
    return at.Need(!fainted, "other", "it has fainted");
  }
  at.Need(fainted, "other", "it has not fainted");
  int revivals =
      std::ranges::count(side.active, Exit::kRevival, &Battler::exit);
  for (const Action& other : at.state().queue) {
    revivals += other.kind == action.kind &&
                SideOf(other.other) == SideOf(action.other);
  }
  at.Need(revivals == 1, "kind", "a side has one revival at a time");
}

void InspectAction(const Inspector& at, const Action& action) {
  using enum ActionKind;
  const State& state = at.state();
  const Settings& settings = at.rules().settings();
  at.Need(action.kind != kNone, "kind", "one is needed");
  at.Need(action.kind != kTerastallize || settings.terastal, "kind",
          "these rules have no Terastallization");
  at.Need(settings.dynamax ||
              (action.kind != kDynamax && !action.Is(ActionFlag::kMaxMove)),
          "", "these rules have no Dynamax");
  at.Need(
      !action.Is(ActionFlag::kZMove) || Exists(at.dex(), Move::kBreakneckBlitz),
      "z_move", "these rules have no Z-Moves");
  at.Seat("seat", action.seat);
  at.Range("target", action.target, -state.slots(), state.slots());
  at.Member("other", action.other);
  at.Playable("move", action.move);
  if (action.kind == kReplace || action.kind == kSwitch ||
      action.kind == kRevive) {
    InspectIncoming(at, action);
  }
  const bool in_turn = std::ranges::find(&action, state.queue.end(), kEndOfTurn,
                                         &Action::kind) != state.queue.end();
  if (action.kind == kMove || action.kind == kPrepareMove ||
      action.kind == kFocusMove) {
    at.Present("move", action.move);
    at.Need(in_turn, "kind", "END_OF_TURN has to follow a move");
  }
  if (action.kind == kMegaEvolve || action.kind == kDynamax ||
      action.kind == kTerastallize) {
    at.Need(in_turn, "kind", "END_OF_TURN has to follow it");
  }
}

void InspectPhase(const Inspector& at, const State& state) {
  const bool over = state.phase == Phase::kOver;
  at.Need(over == (state.winner != Winner::kNone), "winner",
          "it is set exactly when the battle is over");
  at.Range("turn", state.turn, state.phase == Phase::kMoves,
           state.phase == Phase::kTeamPreview ? 0 : kTurnLimit + over);
  at.Range("bring", state.bring, state.slots(), kMaxTeamSize);
  at.Need(state.queue.empty() || state.phase == Phase::kSwitches || over,
          "queue", "actions wait only in the phase SWITCHES");
  bool any_exit = false;
  for (int seat = 0; seat < kSeats; ++seat)
    any_exit |= state.at(seat).exit != Exit::kNone;
  at.Need(any_exit || state.phase != Phase::kSwitches, "phase",
          "SWITCHES needs a Pokémon with an `exit`");
  at.Blank("phase", state.reserved);
}

void InspectQueue(const Inspector& at, const Queue& queue) {
  Queue listed;
  for (const Action& action : queue) {
    InspectAction(at.In("queue", listed.size()), action);
    listed.Append(action);
  }
  at.Blank("queue", queue, listed);
  // Replacements join the queue, and effects may add actions of their own.
  constexpr int kRoomForEffects = 2;
  int needed = queue.size() + kRoomForEffects;
  for (int seat = 0; seat < kSeats; ++seat)
    needed += at.state().at(seat).exit != Exit::kNone;
  at.Need(needed <= Queue::kCapacity || at.state().phase == Phase::kOver,
          "queue", "it is longer than that of any turn");
}

}  // namespace

absl::Status CheckInvariants(const Rules& rules, const State& state) {
  absl::Status fault;
  const Inspector root(rules, state, fault);
  for (int i = 0; i < 2; ++i)
    InspectRoster(root.In(kSideFields[i]), state.sides[i], i);
  root.Range("queue", state.queue.size(), 0, Queue::kCapacity);
  if (!fault.ok()) return fault;

  for (int i = 0; i < 2; ++i)
    InspectSide(root.In(kSideFields[i]), state.sides[i]);
  InspectField(root.In("field"), state.field);
  InspectPhase(root, state);
  for (int i = 0; i < 2; ++i) {
    const Inspector at = root.In(kSideFields[i]);
    const Side& side = state.sides[i];
    if (state.phase == Phase::kTeamPreview) InspectPreview(at, side);
    for (int slot = 0; slot < side.slots; ++slot)
      InspectPresence(at.InParty(slot), side, side.active[slot]);
  }
  InspectQueue(root, state.queue);
  return fault;
}

}  // namespace pokeround
