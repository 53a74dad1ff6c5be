// What a battle tells a player or a spectator, as plain data: one line of
// Showdown's protocol, or one request.

#ifndef POKEROUND_SIM_FOLLOW_PUBLIC_EVENT_H_
#define POKEROUND_SIM_FOLLOW_PUBLIC_EVENT_H_

#include <array>
#include <cstdint>
#include <vector>

#include "mechanics/rules/effect.h"
#include "mechanics/state/state.h"
#include "mechanics/teams/team.h"
#include "sim/choice.h"

namespace pokeround::follow::internal {

// Each is named after its line; line_reader.cc says which fields it fills.
// clang-format off
enum class Verb : uint8_t {
  // The course of a battle.
  kPoke, kTeamSize, kTeamPreview, kStart, kTurn, kPause, kUpkeep, kOver,
  kRequest, kChoice, kShowTeam,
  // A Pokémon's place, shape and health.
  kSwitch, kDrag, kReplace, kSwap, kFaint, kDetailsChange, kFormeChange,
  kTransform, kMega, kPrimal, kBurst, kZPower, kTerastallize, kTypeChange,
  kTypeAdd, kDamage, kHeal, kSetHp, kStatus, kCureStatus, kCureTeam,
  // Moves.
  kMove, kAnim, kCant, kPrepare, kFail, kBlock, kMiss, kImmune, kCrit,
  kEffectiveness, kActivate,
  // Stages.
  kBoost, kUnboost, kSetBoost, kSwapBoost, kCopyBoost, kInvertBoost,
  kClearBoost, kClearAllBoost, kClearPositiveBoost, kClearNegativeBoost,
  // Conditions.
  kConditionStart, kConditionEnd, kMustRecharge, kWeather, kFieldStart,
  kFieldEnd, kSideStart, kSideEnd, kSwapSideConditions,
  // Items and abilities.
  kItem, kEndItem, kAbility, kEndAbility,
};

enum class Tag : uint8_t {
  kStill, kSilent, kEat, kWeaken, kUpkeep, kFatigue, kZEffect, kFromItem,
  kSpread, kNoTarget, kPreMajor, kBroken, kStealEat, kGigantamax,
};
// clang-format on

// A nickname's number on its side, from 1.
using Name = uint8_t;

// "p1a: Name", "p1: Name" or "p1".
struct Ident {
  explicit operator bool() const { return side >= 0; }
  int seat() const { return kMaxSlots * side + slot; }

  int8_t side = -1;
  int8_t slot = -1;
  Name name = 0;
};

struct Details {
  Species species = Species::kNone;
  uint8_t level = 100;
  Gender gender = Gender::kNone;
  Type tera = Type::kNone;
  bool veiled = false;     // "Urshifu-*": any forme of the species.
  bool nicknamed = false;  // Then no other of its side has the name.
};

// Exact HP, or a share of 100 or of 48. "0 fnt" has no `scale`.
struct Health {
  uint16_t hp = 0, scale = 0;
  Status status = Status::kNone;
  char colour = 0;  // 'g', 'y' or 'r', where the share leaves it open.
};

// Who is behind an Illusion.
struct Unmasked {
  Details details;  // Without a species: nobody is.
  Name name = 0;
  bool secret = false;  // Its foes are still fooled.
};

struct PublicEvent {
  bool Has(Tag tag) const { return tags.Has(tag); }

  int line = 0;
  int value = 0;  // For a request or a sheet, its place in the History.
  Verb verb = Verb::kPause;
  Ident subject, other, of;
  Effect effect, from;
  Effect condition;              // The one that goes by the name of `effect`.
  std::array<Effect, 2> extras;  // Further names, in their order.
  EnumSet<Tag, uint16_t> tags;
  EnumSet<Stat, uint8_t> stats;
  std::array<Type, 2> types = {};
  std::array<Option, kMaxSlots> options;  // Of a choice.
  Health health;
  Details details;
  // Of a switch. Later lines may write this.
  Unmasked truly;
};

struct Request {
  struct Member {
    Name name = 0;
    Details details;
    Health health;
    PerStat<uint16_t> stats;  // Without HP.
    std::array<Move, kMaxMoves> moves = {};
    Ability base_ability = Ability::kNone, ability = Ability::kNone;
    Item item = Item::kNone;
    Type tera_type = Type::kNone, hidden_power_type = Type::kNone;
    uint8_t happiness = 255;
    bool reviving = false;
  };
  struct Active {
    MoveSlots moves;  // Empty while it is locked, or has to Struggle.
    Move locked_move = Move::kNone;
    uint8_t disabled_slots = 0;
    bool struggles = false, trapped = false, leaves = false;
    bool gigantamax = false;
    bool only_fights = false;  // Gen 1: it is asleep, frozen or bound.
  };

  int side = 0;
  Phase phase = Phase::kMoves;
  bool waits = false;
  bool update = false;  // It corrects the one before.
  int size = 0;
  std::array<Member, kMaxTeamSize> party;
  std::array<Active, kMaxSlots> active;
};

// All that a battle has told so far.
struct History {
  std::vector<PublicEvent> events;
  std::vector<Request> requests;
  std::vector<Team> sheets;
};

}  // namespace pokeround::follow::internal

#endif  // POKEROUND_SIM_FOLLOW_PUBLIC_EVENT_H_
