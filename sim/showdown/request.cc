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
#include "mechanics/teams/hidden_power.h"
#include "sim/battle.h"
#include "sim/public_limits.h"
#include "util/json.h"

namespace pokeround::showdown {
namespace internal {
namespace {

using pokeround::internal::OrderedJson;

// Left out unless it is true.
void AddFlag(OrderedJson& json, const char* name, bool value) {
  if (value) json[name] = true;
}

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
  for (const Battler* foe : battle.Foes(mon)) {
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

  OrderedJson Json() const {
    const bool locked = mon_.locked_move != Move::kNone;
    const bool held =
        locked && (battle_.generation() > 2 || mon_.Is(Flag::kTrapped));
    const bool struggles = !locked && MustStruggle();
    OrderedJson json;
    json["moves"] = locked      ? OrderedJson::array({LockedMove()})
                    : struggles ? OrderedJson::array({Struggle()})
                                : Moves();
    const bool cleared_up = learnt_.tried_move && battle_.doubles();
    AddFlag(json, "maybeDisabled", doubts_.maybe_disabled && !cleared_up);
    AddFlag(json, "maybeLocked", doubts_.maybe_disabled && !learnt_.tried_move);
    const bool unsure = doubts_.maybe_trapped && !learnt_.trapped;
    AddFlag(json, "trapped",
            held || (battle_.CanSwitch(mon_) && mon_.Is(Flag::kTrapped) &&
                     !unsure));
    AddFlag(json, "maybeTrapped", unsure);
    if (!locked && !struggles) AddGimmicks(json);
    return json;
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

  OrderedJson LockedMove() const {
    if (mon_.Has(Volatile::kMustRecharge))
      return {{"move", "Recharge"}, {"id", "recharge"}};
    if (battle_.generation() == 1 && !mon_.Is(Flag::kTrapped) &&
        !mon_.Has(Volatile::kBide) && !mon_.Has(Volatile::kLockedMove))
      return {{"move", "Fight"}, {"id", "fight"}};
    return {{"move", NameOf(mon_.locked_move)}, {"id", IdOf(mon_.locked_move)}};
  }

  static OrderedJson Struggle() {
    return {{"move", "Struggle"},
            {"id", "struggle"},
            {"target", "randomNormal"},
            {"disabled", false}};
  }

  OrderedJson Moves() const {
    OrderedJson moves = OrderedJson::array();
    for (int i = 0; i < mon_.move_count(); ++i) {
      const MoveSlot& slot = mon_.moves[i];
      OfferedTarget target(battle_, dex_[slot.id].target);
      moves.push_back(
          {{"move", MoveLabel(dex_, mon_, slot.id)},
           {"id", IdOf(slot.id)},
           {"pp", slot.pp},
           {"maxpp", slot.max_pp},
           {"target", TargetId(battle_.SendTo(slot.id, target, mon_).value)},
           {"disabled", Disabled(i)}});
      if (pokeround::internal::CannotBeAimed(battle_, mon_, i))
        moves.back().erase("target");
    }
    return moves;
  }

  OrderedJson ZMoves() const {
    OrderedJson moves(mon_.move_count(), nullptr);
    for (int i = 0; i < mon_.move_count(); ++i) {
      if (!Offers(Gimmick::kZMove, i)) continue;
      const Move move = mon_.moves[i].id;
      moves[i] = {{"move", ZMoveLabel(dex_, mon_, move)},
                  {"target", TargetId(dex_[ZMoveOf(dex_, mon_, move)].target)}};
    }
    return moves;
  }

  OrderedJson MaxMoves() const {
    OrderedJson json;
    for (int i = 0; i < mon_.move_count(); ++i) {
      const Move max = MaxMoveOf(dex_, mon_, dex_[mon_.moves[i].id]);
      OrderedJson& move = json["maxMoves"][i] = {
          {"move", IdOf(max)}, {"target", TargetId(dex_[max].target)}};
      AddFlag(move, "disabled", MaxMoveDisabled(i));
    }
    const Move gmax = dex_[mon_.base_species].gmax_move;
    if (mon_.Is(Mark::kGigantamaxFactor) && gmax != Move::kNone)
      json["gigantamax"] = NameOf(gmax);
    return json;
  }

  void AddGimmicks(OrderedJson& json) const {
    AddFlag(json, "canMegaEvo", Offers(Gimmick::kMega));
    AddFlag(json, "canUltraBurst", Offers(Gimmick::kUltraBurst));
    if (Offers(Gimmick::kZMove)) json["canZMove"] = ZMoves();
    AddFlag(json, "canDynamax", Offers(Gimmick::kDynamax));
    if (Offers(Gimmick::kDynamax) || mon_.dynamaxed())
      json["maxMoves"] = MaxMoves();
    if (Offers(Gimmick::kTera))
      json["canTerastallize"] = NameOf(mon_.tera_type);
  }

  const Position& battle_;
  const Dex& dex_;
  const Battler& mon_;
  const Learnt learnt_;
  const Doubts doubts_;
  int barred_ = 0;  // A bit for each move.
  OptionList options_;
};

OrderedJson Member(const Rules& rules, const State& state, const Cast& cast,
                   const Pokemon& mon) {
  const Dex& dex = rules.dex();
  const Battler* seated = Seated(state, mon.id);
  const auto raw =
      RawStats(dex,
               seated != nullptr && !seated->transformed() ? mon.species
               : seated != nullptr ? seated->base_species
                                   : mon.species,
               mon.training);
  const auto ability_id = [](Ability ability) {
    return ability == Ability::kNone ? "noability" : IdOf(ability);
  };

  OrderedJson json;
  json["ident"] = cast.PartyIdent(mon.id);
  json["details"] = Details(state, mon.id);
  json["condition"] = ExactHealth(mon);
  json["active"] = seated != nullptr;
  for (const Stat stat :
       {Stat::kAtk, Stat::kDef, Stat::kSpa, Stat::kSpd, Stat::kSpe})
    json["stats"][std::string(IdOf(stat))] = raw[stat];
  OrderedJson& moves = json["moves"] = OrderedJson::array();
  for (int i = 0; i < mon.move_count(); ++i)
    moves.push_back(MoveCode(dex, mon, mon.moves[i].id));
  json["baseAbility"] =
      ability_id(seated != nullptr ? seated->base_ability : mon.ability);
  json["item"] = IdOf(mon.item);
  json["pokeball"] = "pokeball";
  if (rules.generation() >= 7) json["ability"] = ability_id(mon.ability);
  if (rules.generation() >= 9) {
    json["commanding"] =
        seated != nullptr && seated->Has(Volatile::kCommanding);
    json["reviving"] =
        seated != nullptr && seated->on_field() &&
        state.sides[mon.side()].slot[seated->position()].conditions.Has(
            SlotCondition::kRevivalBlessing);
  }
  if (rules.game() == Game::kGen9) {
    json["teraType"] = NameOf(mon.tera_type);
    json["terastallized"] = NameOf(mon.tera());
  }
  return json;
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
              std::ranges::any_of(battle.Foes(mon), [](const Battler* foe) {
                return foe->Has(Volatile::kImprison);
              })};
}

std::string MoveLabel(const Dex& dex, const Pokemon& mon, Move move) {
  if (move == Move::kHiddenPower) {
    return absl::StrCat(
        NameOf(move), " ", NameOf(mon.hidden_power_type),
        dex.generation >= 6
            ? ""
            : absl::StrCat(" ", HiddenPowerStrength(dex, mon.training.ivs)));
  }
  const int power = PowerByHappiness(mon, move);
  return power != 0 ? absl::StrCat(NameOf(move), " ", power)
                    : std::string(NameOf(move));
}

std::string MoveCode(const Dex& dex, const Pokemon& mon, Move move) {
  if (move != Move::kHiddenPower) return ToId(MoveLabel(dex, mon, move));
  return absl::StrCat(IdOf(move), IdOf(mon.hidden_power_type),
                      dex.generation >= 6 ? "60" : "");
}

std::string ZMoveLabel(const Dex& dex, const Battler& mon, Move move) {
  const Move z = ZMoveOf(dex, mon, move);
  return absl::StrCat(z == move ? "Z-" : "", NameOf(z));
}

std::string Request(const Rules& rules, const State& state, int side,
                    const Cast& cast, const Refusals& refusals) {
  const Side& own = state.sides[side];
  const bool chooses = MustChoose(state, side);
  OrderedJson json;
  if (!chooses) {
    json["wait"] = true;
  } else if (state.phase == Phase::kTeamPreview) {
    json["teamPreview"] = true;
    if (state.bring < kMaxTeamSize) json["maxChosenTeamSize"] = state.bring;
  } else {
    const Position battle(rules, state);
    for (int i = 0; i < own.slots; ++i) {
      if (state.phase == Phase::kMoves) {
        json["active"].push_back(
            Offer(battle, own.active[i], refusals[i]).Json());
      } else {
        json["forceSwitch"].push_back(own.active[i].exit != Exit::kNone);
      }
    }
  }
  OrderedJson& party =
      json["side"] = {{"name", cast.player(side)}, {"id", SideId(side)}};
  for (int i = 0; i < own.size; ++i)
    party["pokemon"].push_back(Member(rules, state, cast, own.at(i)));
  AddFlag(json, "noCancel", chooses && !MustChoose(state, 1 - side));
  AddFlag(json, "update", refusals != Refusals());
  return pokeround::internal::JsonText(json);
}

}  // namespace internal

std::string RequestOf(const Rules& rules, const State& state, int side,
                      const std::array<Player, 2>& players) {
  return internal::Request(rules, state, side,
                           internal::Cast(rules.dex(), players, state), {});
}

}  // namespace pokeround::showdown
