#include "sim/battle.h"

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/rules/staleness.h"
#include "sim/engine/options.h"
#include "sim/engine/stepper.h"
#include "util/error.h"

namespace pokeround {
namespace {

using internal::Stepper;

absl::Status CheckSet(const Rules& rules, const PokemonSet& set) {
  const Dex& dex = rules.dex();
  const auto check = [&](auto id) {
    if (static_cast<int>(id) != 0 && NameOf(id).empty())
      return absl::InvalidArgumentError("it has an id that is out of range");
    if (static_cast<int>(id) == 0 || (dex[id].exists && rules.Implements(id)))
      return absl::OkStatus();
    return absl::UnimplementedError(absl::StrCat(
        NameOf(id), dex[id].exists ? " is not implemented in these rules"
                                   : " does not exist in this game"));
  };
  if (set.species == Species::kNone)
    return absl::InvalidArgumentError("it has no species");
  if (set.moves[0] == Move::kNone)
    return absl::InvalidArgumentError("it has no move");
  if (set.training.level == 0)
    return absl::InvalidArgumentError("its level is 0");
  absl::Status status = check(set.species);
  status.Update(check(set.ability));
  status.Update(check(set.item));
  for (Move move : set.moves) status.Update(check(move));
  return status;
}

absl::Status CheckTeamOrder(const State& state, const Side& side,
                            const Choice& choice) {
  const int wanted = std::min(side.size, state.bring);
  if (choice.team_size != wanted) {
    return absl::InvalidArgumentError(absl::StrCat(
        "team preview needs ", wanted, " Pokémon, not ", choice.team_size));
  }
  for (int i = 0; i < wanted; ++i) {
    const int member = choice.team[i];
    if (member >= side.size) {
      return absl::InvalidArgumentError(
          absl::StrCat("the team has no Pokémon ", member + 1));
    }
    if (std::count(choice.team.begin(), choice.team.begin() + i, member) != 0) {
      return absl::InvalidArgumentError(
          absl::StrCat("Pokémon ", member + 1, " is picked twice"));
    }
  }
  if (choice.slots != Choice().slots) {
    return absl::InvalidArgumentError(
        "team preview takes no moves or switches");
  }
  return absl::OkStatus();
}

std::string WhyNotSwitch(const State& state, const Battler& mon, int position) {
  const Side& side = state.sides[mon.side()];
  if (position >= side.size)
    return absl::StrCat("the party has no Pokémon ", position + 1);
  if (state.phase == Phase::kSwitches && mon.exit == Exit::kNone)
    return "it is not being replaced, and must pass";
  if (state.phase == Phase::kMoves && mon.Is(Flag::kTrapped))
    return "it is trapped";
  const Pokemon& other = side.at(position);
  if (mon.exit == Exit::kRevival)
    return absl::StrCat(NameOf(other.species), " has not fainted");
  if (other.fainted())
    return absl::StrCat(NameOf(other.species), " has fainted");
  return position < side.slots
             ? absl::StrCat(NameOf(other.species), " is already out")
             : "a switch takes no target or transformation";
}

std::string WhyNotMove(const Position& battle, const Battler& mon,
                       const Option& option, const OptionList& options) {
  if (battle.state().phase == Phase::kSwitches)
    return "only switches are asked for now";
  if (mon.locked_move != Move::kNone)
    return "it has no choice this turn, and takes a plain move 1";
  if (internal::MustStruggle(battle, mon))
    return "it has to Struggle, which is a plain move 1";
  if (option.index >= mon.move_count())
    return absl::StrCat("it has no move ", option.index + 1);
  const MoveSlot& slot = mon.moves[option.index];
  if (slot.pp == 0) return absl::StrCat(NameOf(slot.id), " has no PP left");
  const auto offered = [&](const Option& other) {
    return other.kind == option.kind && other.index == option.index &&
           other.gimmick == option.gimmick;
  };
  if (std::ranges::any_of(options, offered)) {
    return absl::StrCat(NameOf(slot.id), option.target == 0
                                             ? " needs a target"
                                             : " cannot take that target");
  }
  if (option.gimmick == Gimmick::kNone)
    return absl::StrCat(NameOf(slot.id), " is disabled");
  return absl::StrCat("it cannot use ", NameOf(slot.id),
                      " with that transformation or power");
}

absl::Status CheckSlots(const Position& battle, int side,
                        const Choice& choice) {
  const State& state = battle.state();
  if (choice.team_size != 0)
    return absl::InvalidArgumentError("team preview is over");
  if (state.slots() == 1 && choice.slots[1] != Option())
    return absl::InvalidArgumentError("a single battle has one slot");
  for (int i = 0; i < state.slots(); ++i) {
    const Battler& mon = state.sides[side].active[i];
    const Option& option = choice.slots[i];
    if (internal::Menu(battle, mon).Has(option)) continue;
    OptionList options;
    internal::ListOptions(battle, mon, options);
    std::string why = "it cannot pass";
    if (options.size() == 1 && options[0] == Option()) {
      why = "it must pass";
    } else if (option.kind == Option::Kind::kSwitch) {
      why = WhyNotSwitch(state, mon, option.index);
    } else if (option.kind == Option::Kind::kMove) {
      why = WhyNotMove(battle, mon, option, options);
    }
    return absl::InvalidArgumentError(
        absl::StrCat("slot ", i + 1, " (", NameOf(mon.species), "): ", why));
  }
  const char* conflict = internal::ConflictOf(state, side, choice);
  return conflict == nullptr ? absl::OkStatus()
                             : absl::InvalidArgumentError(conflict);
}

absl::Status Check(const Position& battle, int side, const Choice& choice) {
  const State& state = battle.state();
  if (state.phase == Phase::kOver)
    return absl::FailedPreconditionError("the battle is over");
  absl::Status status;
  if (state.phase == Phase::kTeamPreview) {
    status = CheckTeamOrder(state, state.sides[side], choice);
  } else if (MustChoose(state, side)) {
    status = CheckSlots(battle, side, choice);
  } else if (choice != Choice()) {
    status = absl::InvalidArgumentError("it has nothing to choose now");
  }
  return status.ok() ? status : Located(side == 0 ? "p1" : "p2", status);
}

// The likeliest result of every draw.
class Typical final : public DiceOverride {
 public:
  int Decide(const Draw& draw) override {
    int best = 0;
    for (int i = 1; i < draw.count; ++i)
      best = draw.Weight(i) > draw.Weight(best) ? i : best;
    return best;
  }
};

}  // namespace

absl::StatusOr<State> NewBattle(const Rules& rules, int slots, int bring,
                                const Team& p1, const Team& p2) {
  if (slots == 2 && rules.generation() < 3) {
    return absl::InvalidArgumentError(
        absl::StrCat(NameOf(rules.game()), " has no double battles"));
  }
  if (slots < 1 || slots > kMaxSlots) {
    return absl::InvalidArgumentError(
        absl::StrCat("a side has 1 or 2 Pokémon out, not ", slots));
  }
  if (bring < slots || bring > kMaxTeamSize) {
    return absl::InvalidArgumentError(
        absl::StrCat("a side brings ", slots, " to 6 Pokémon, not ", bring));
  }
  State state;
  state.bring = bring;
  for (int n = 0; n < 2; ++n) {
    const Team& team = n == 0 ? p1 : p2;
    if (team.size < slots || team.size > kMaxTeamSize) {
      return Located(n == 0 ? "p1" : "p2",
                     absl::InvalidArgumentError(
                         absl::StrCat("the team has ", team.size,
                                      " Pokémon, and needs ", slots, " to 6")));
    }
    Side& side = state.sides[n];
    side.slots = slots;
    side.size = side.standing = team.size;
    for (int i = 0; i < team.size; ++i) {
      if (const absl::Status status = CheckSet(rules, team.members[i]);
          !status.ok()) {
        return Located(n == 0 ? "p1" : "p2",
                       Located(absl::StrCat("Pokémon ", i + 1), status), ", ");
      }
      Pokemon member =
          MakePokemon(rules.dex(), team.members[i], MakeMonId(n, i));
      internal::NoteWhatItBrought(rules, member);
      if (i < slots) {
        Seat(rules.dex(), member, 2 * n + i, side.active[i]);
      } else {
        side.at(i) = member;
      }
    }
  }
  return state;
}

absl::Status internal::CheckTeam(const Rules& rules, int slots,
                                 const Team& team) {
  return WithoutOuterPlace(
      NewBattle(rules, slots, kMaxTeamSize, team, team).status());
}

void PrepareDecision(const Rules& rules, State& state) {
  Dice dice;
  Stepper(rules, state, dice).PrepareDecision();
}

ActiveMove ResolveMove(const Rules& rules, State& state, int user_seat,
                       int target_seat, Move move, Gimmick gimmick) {
  Typical typical;
  Dice dice(typical);
  return Stepper(rules, state, dice)
      .Resolve(state.at(user_seat), state.at(target_seat), move, gimmick);
}

bool MustChoose(const State& state, int side) {
  return internal::SideMustChoose(state, side);
}

OptionList OptionsFor(const Rules& rules, const State& state, int side,
                      int slot) {
  OptionList options;
  if (state.phase != Phase::kTeamPreview && slot < state.slots() &&
      MustChoose(state, side)) {
    internal::ListOptions(Position(rules, state),
                          state.sides[side].active[slot], options);
  }
  return options;
}

absl::Status internal::CheckChoice(const Position& battle, int side,
                                   const Choice& choice) {
  return Check(battle, side, choice);
}

absl::Status CheckChoice(const Rules& rules, const State& state, int side,
                         const Choice& choice) {
  return Check(Position(rules, state), side, choice);
}

absl::Status internal::Advance(Stepper& stepper, const Choices& choices) {
  for (int side = 0; side < 2; ++side) {
    absl::Status status = Check(stepper.position(), side, choices[side]);
    if (!status.ok()) return status;
  }
  stepper.Play(choices);
  return absl::OkStatus();
}

absl::Status Advance(const Rules& rules, State& state, const Choices& choices,
                     Dice& dice, EventSink* sink) {
  Stepper stepper(rules, state, dice, sink);
  return internal::Advance(stepper, choices);
}

void internal::ListAllOptions(const Position& battle, OptionTable& table) {
  const State& state = battle.state();
  for (int seat = 0; seat < kSeats; ++seat) {
    table[seat].clear();
    if (state.phase != Phase::kTeamPreview && (seat & 1) < state.slots() &&
        internal::SideMustChoose(state, seat >> 1)) {
      internal::ListOptions(battle, state.at(seat), table[seat]);
    }
  }
}

void ListAllOptions(const Rules& rules, const State& state,
                    OptionTable& table) {
  internal::ListAllOptions(Position(rules, state), table);
}

bool OptionsFit(const State& state, int side, const Choice& choice) {
  return internal::ConflictOf(state, side, choice) == nullptr;
}

void AdvanceUnchecked(const Rules& rules, State& state, const Choices& choices,
                      Dice& dice, EventSink* sink, OptionTable* next) {
  Stepper stepper(rules, state, dice, sink);
  stepper.Play(choices);
  if (next != nullptr) internal::ListAllOptions(stepper.position(), *next);
}

Choice RandomChoice(const Rules& rules, const State& state, int side,
                    Dice& dice) {
  Choice choice;
  internal::PickAtRandom(Position(rules, state), side, dice, choice);
  return choice;
}

void PlayOut(const Rules& rules, State& state, Dice& dice, int last_turn,
             EventSink* sink) {
  Stepper(rules, state, dice, sink).PlayOut(last_turn);
}

uint64_t HashOf(const State& state) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(&state), sizeof(state)});
}

}  // namespace pokeround
