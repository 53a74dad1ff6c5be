#include "sim/showdown/request.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/rules/gimmicks.h"
#include "mechanics/rules/queries.h"
#include "sim/battle.h"
#include "sim/public_limits.h"
#include "sim/showdown/json.h"

namespace pokeround::showdown {
namespace internal {
namespace {

std::string_view TargetId(MoveTarget target) {
  constexpr std::string_view kIds[] = {"normal",       "self",
                                       "any",          "adjacentFoe",
                                       "adjacentAlly", "adjacentAllyOrSelf",
                                       "allAdjacent",  "allAdjacentFoes",
                                       "allies",       "randomNormal",
                                       "scripted",     "all",
                                       "allySide",     "foeSide",
                                       "allyTeam"};
  return kIds[static_cast<int>(target)];
}

// Whether it would be trapped if its foes had these abilities.
bool TrappedWith(const Position& battle, const Battler& mon,
                 std::array<Ability, kMaxSlots> abilities) {
  State supposed = battle.state();
  for (int i = 0; i < kMaxSlots; ++i)
    supposed.sides[1 - mon.side()].active[i].ability = abilities[i];
  const Position world(battle.rules(), supposed);
  Trap trap(world, supposed.at(mon.seat));
  return world.Send(trap, trap.target).trapped;
}

bool OpenlyTrapped(const Position& battle, const Battler& mon) {
  return mon.Is(Flag::kTrapped) &&
         (mon.locked_move != Move::kNone || TrappedWith(battle, mon, {}));
}

// Whether a foe has, or for all that the player knows has, a trapping ability.
bool MightBeTrapped(const Position& battle, const Battler& mon) {
  if (mon.Is(Flag::kTrapped)) return true;
  for (const Battler* foe : battle.FoesOf(mon)) {
    const Species seen = foe->illusion != MonId::kNone
                             ? MemberIn(battle.state(), foe->illusion).species
                             : foe->species;
    for (const Ability ability : battle.dex()[seen].abilities) {
      if (battle.Handles(ability, Hook::kTrap) &&
          TrappedWith(battle, mon, {ability, ability}))
        return true;
    }
  }
  return false;
}

// Its part of a request for moves.
class Offer {
 public:
  Offer(const Position& battle, const Battler& mon, const Learnt& learnt)
      : battle_(battle),
        dex_(battle.dex()),
        mon_(mon),
        learnt_(learnt),
        doubts_(DoubtsAbout(battle, mon)) {
    // The options are those of the battle as the player believes it to be.
    State believed = battle.state();
    Battler& self = believed.at(mon.seat);
    if (doubts_.maybe_disabled)
      self.imprisoned_slots &= learnt.imprisoned_slots;
    barred_ = self.disabled_slots | self.imprisoned_slots;
    self.flags.Add(Flag::kOnField);
    self.volatiles.Remove(Volatile::kCommanding);
    options_ = OptionsFor(battle.rules(), believed, mon.side(), mon.position());
  }

  std::string Json() const {
    const bool locked = mon_.locked_move != Move::kNone;
    const bool struggles = !locked && MustStruggle();
    JsonObject json;
    json.Raw("moves", JsonList(locked      ? LockedMove()
                               : struggles ? Struggle()
                                           : Moves()));
    const bool cleared_up = learnt_.tried_move && battle_.doubles();
    json.Flag("maybeDisabled", doubts_.maybe_disabled && !cleared_up)
        .Flag("maybeLocked", doubts_.maybe_disabled && !learnt_.tried_move);
    const bool unsure = doubts_.maybe_trapped && !learnt_.trapped;
    json.Flag("trapped", locked || (battle_.CanSwitch(mon_) &&
                                    mon_.Is(Flag::kTrapped) && !unsure))
        .Flag("maybeTrapped", unsure);
    if (!locked && !struggles) AddGimmicks(json);
    return json.Json();
  }

 private:
  bool Offers(Gimmick gimmick, int index = -1) const {
    return std::ranges::any_of(options_, [&](const Option& option) {
      return option.kind == Option::Kind::kMove && option.gimmick == gimmick &&
             (index < 0 || option.index == index);
    });
  }

  bool MaxMoveDisabled(int index) const {
    const MoveSlot& slot = mon_.moves[index];
    return slot.pp == 0 || (dex_[slot.id].category == Category::kStatus &&
                            battle_.Has(mon_, Trait::kBansStatusMoves));
  }

  bool Disabled(int index) const {
    if (mon_.dynamaxed())
      return MaxMoveDisabled(index) ||
             (mon_.max_disabled_slots >> index & 1) != 0;
    return mon_.moves[index].pp == 0 || (barred_ >> index & 1) != 0;
  }

  bool MustStruggle() const {
    for (int i = 0; i < mon_.move_count(); ++i) {
      if (!Disabled(i)) return false;
    }
    return true;
  }

  std::vector<std::string> LockedMove() const {
    if (mon_.Has(Volatile::kMustRecharge))
      return {R"({"move":"Recharge","id":"recharge"})"};
    return {JsonObject()
                .Text("move", NameOf(mon_.locked_move))
                .Text("id", IdOf(mon_.locked_move))
                .Json()};
  }

  static std::vector<std::string> Struggle() {
    return {
        R"({"move":"Struggle","id":"struggle","target":"randomNormal","disabled":false})"};
  }

  std::vector<std::string> Moves() const {
    std::vector<std::string> moves;
    for (int i = 0; i < mon_.move_count(); ++i) {
      const MoveSlot& slot = mon_.moves[i];
      OfferedTarget target(battle_, dex_[slot.id].target);
      moves.push_back(
          JsonObject()
              .Text("move", MoveLabel(mon_, slot.id))
              .Text("id", IdOf(slot.id))
              .Number("pp", slot.pp)
              .Number("maxpp", slot.max_pp)
              .Text("target",
                    TargetId(battle_.SendTo(slot.id, target, mon_).value))
              .Bool("disabled", Disabled(i))
              .Json());
    }
    return moves;
  }

  std::string ZMoves() const {
    std::vector<std::string> moves(mon_.move_count(), "null");
    for (int i = 0; i < mon_.move_count(); ++i) {
      if (!Offers(Gimmick::kZMove, i)) continue;
      const Move move = mon_.moves[i].id;
      moves[i] =
          JsonObject()
              .Text("move", ZMoveLabel(dex_, mon_, move))
              .Text("target", TargetId(dex_[ZMoveOf(dex_, mon_, move)].target))
              .Json();
    }
    return JsonList(moves);
  }

  std::string MaxMoves() const {
    std::vector<std::string> moves;
    for (int i = 0; i < mon_.move_count(); ++i) {
      const Move max = MaxMoveOf(dex_, mon_, dex_[mon_.moves[i].id]);
      moves.push_back(JsonObject()
                          .Text("move", IdOf(max))
                          .Text("target", TargetId(dex_[max].target))
                          .Flag("disabled", MaxMoveDisabled(i))
                          .Json());
    }
    JsonObject json;
    json.Raw("maxMoves", JsonList(moves));
    const Move gmax = dex_[mon_.base_species].gmax_move;
    if (mon_.Is(Mark::kGigantamaxFactor) && gmax != Move::kNone)
      json.Text("gigantamax", NameOf(gmax));
    return json.Json();
  }

  void AddGimmicks(JsonObject& json) const {
    json.Flag("canMegaEvo", Offers(Gimmick::kMega))
        .Flag("canUltraBurst", Offers(Gimmick::kUltraBurst));
    if (Offers(Gimmick::kZMove)) json.Raw("canZMove", ZMoves());
    json.Flag("canDynamax", Offers(Gimmick::kDynamax));
    if (Offers(Gimmick::kDynamax) || mon_.dynamaxed())
      json.Raw("maxMoves", MaxMoves());
    if (Offers(Gimmick::kTera))
      json.Text("canTerastallize", NameOf(mon_.tera_type));
  }

  const Position& battle_;
  const Dex& dex_;
  const Battler& mon_;
  const Learnt learnt_;
  const Doubts doubts_;
  int barred_ = 0;  // A bit for each move.
  OptionList options_;
};

std::string Member(const Rules& rules, const State& state, const Cast& cast,
                   const Pokemon& mon) {
  const Dex& dex = rules.dex();
  const Battler* seated = Seated(state, mon.id);
  const auto raw =
      RawStats(dex,
               seated != nullptr && !seated->transformed() ? mon.species
               : seated != nullptr ? seated->base_species
                                   : mon.species,
               mon.training);
  JsonObject stats;
  for (const Stat stat :
       {Stat::kAtk, Stat::kDef, Stat::kSpa, Stat::kSpd, Stat::kSpe})
    stats.Number(IdOf(stat), raw[stat]);
  std::vector<std::string> moves;
  moves.reserve(kMaxMoves);
  for (int i = 0; i < mon.move_count(); ++i)
    moves.push_back(JsonString(MoveCode(mon, mon.moves[i].id)));
  const auto ability_id = [](Ability ability) {
    return ability == Ability::kNone ? "noability" : IdOf(ability);
  };

  JsonObject json;
  json.Text("ident", cast.PartyIdent(mon.id))
      .Text("details", Details(state, mon.id))
      .Text("condition", ExactHealth(mon))
      .Bool("active", seated != nullptr)
      .Raw("stats", stats.Json())
      .Raw("moves", JsonList(moves))
      .Text("baseAbility",
            ability_id(seated != nullptr ? seated->base_ability : mon.ability))
      .Text("item", IdOf(mon.item))
      .Text("pokeball", "pokeball")
      .Text("ability", ability_id(mon.ability));
  if (rules.generation() >= 9) {
    json.Bool("commanding",
              seated != nullptr && seated->Has(Volatile::kCommanding))
        .Bool(
            "reviving",
            seated != nullptr && seated->on_field() &&
                state.sides[mon.side()].slot[seated->position()].conditions.Has(
                    SlotCondition::kRevivalBlessing));
  }
  if (rules.game() == Game::kGen9)
    json.Text("teraType", NameOf(mon.tera_type))
        .Text("terastallized", NameOf(mon.tera()));
  return json.Json();
}

// Return's and Frustration's; 0 for other moves.
int PowerByHappiness(const Pokemon& mon, Move move) {
  if (move != Move::kReturn && move != Move::kFrustration) return 0;
  return std::max(
      1,
      (move == Move::kReturn ? mon.happiness : 255 - mon.happiness) * 10 / 25);
}

}  // namespace

Doubts DoubtsAbout(const Position& battle, const Battler& mon) {
  if (!pokeround::internal::ChoosesLast(battle.state(), mon) ||
      mon.locked_move != Move::kNone)
    return {};
  return {.maybe_trapped = battle.CanSwitch(mon) &&
                           !OpenlyTrapped(battle, mon) &&
                           MightBeTrapped(battle, mon),
          .maybe_disabled =
              std::ranges::any_of(battle.FoesOf(mon), [](const Battler* foe) {
                return foe->Has(Volatile::kImprison);
              })};
}

std::string MoveLabel(const Pokemon& mon, Move move) {
  if (move == Move::kHiddenPower)
    return absl::StrCat(NameOf(move), " ", NameOf(mon.hidden_power_type));
  const int power = PowerByHappiness(mon, move);
  return power != 0 ? absl::StrCat(NameOf(move), " ", power)
                    : std::string(NameOf(move));
}

std::string MoveCode(const Pokemon& mon, Move move) {
  return ToId(MoveLabel(mon, move)) + (move == Move::kHiddenPower ? "60" : "");
}

std::string ZMoveLabel(const Dex& dex, const Battler& mon, Move move) {
  const Move z = ZMoveOf(dex, mon, move);
  return absl::StrCat(z == move ? "Z-" : "", NameOf(z));
}

std::string Request(const Rules& rules, const State& state, int side,
                    const Cast& cast, const Lessons& lessons) {
  const Side& own = state.sides[side];
  const bool chooses = MustChoose(state, side);
  JsonObject json;
  if (!chooses) {
    json.Bool("wait", true);
  } else if (state.phase == Phase::kTeamPreview) {
    json.Bool("teamPreview", true);
    if (state.bring < kMaxTeamSize)
      json.Number("maxChosenTeamSize", state.bring);
  } else {
    const Position battle(rules, state);
    const bool moves = state.phase == Phase::kMoves;
    std::vector<std::string> slots(own.slots);
    for (int i = 0; i < own.slots; ++i) {
      slots[i] = moves ? Offer(battle, own.active[i], lessons[i]).Json()
                 : own.active[i].exit != Exit::kNone ? "true"
                                                     : "false";
    }
    json.Raw(moves ? "active" : "forceSwitch", JsonList(slots));
  }
  std::vector<std::string> party(own.size);
  for (int i = 0; i < own.size; ++i)
    party[i] = Member(rules, state, cast, own.at(i));
  return json
      .Raw("side", JsonObject()
                       .Text("name", cast.player(side))
                       .Text("id", SideId(side))
                       .Raw("pokemon", JsonList(party))
                       .Json())
      .Flag("noCancel", chooses && !MustChoose(state, 1 - side))
      .Flag("update", lessons != Lessons())
      .Json();
}

}  // namespace internal

std::string RequestOf(const Rules& rules, const State& state, int side,
                      const std::array<Player, 2>& players) {
  return internal::Request(rules, state, side,
                           internal::Cast(rules.dex(), players, state), {});
}

}  // namespace pokeround::showdown
