// The rolls of an attack's first hit.

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"
#include "mechanics/effects/standard_rules.h"
#include "mechanics/teams/reader.h"
#include "sim/calc/damage.h"
#include "sim/calc/scene.h"
#include "tests/referee/jobs.h"
#include "util/status_macros.h"

namespace pokeround::referee {
namespace {

absl::StatusOr<Battler> ReadFighter(const Dex& dex, const Json& json) {
  POKEROUND_ASSIGN_OR_RETURN(
      const NamedTeam read,
      ReadTeam(dex, json["set"].text,
               {.keep_battle_formes = true, .full_game_boy_evs = false}));
  Battler mon = calc::MakeFighter(dex, read.team.members[0]);
  POKEROUND_ASSIGN_OR_RETURN(const int hp, json.Integer("hp", 1, 9999));
  mon.hp = std::min<int>(hp, mon.max_hp);
  if (!json["status"].text.empty()) {
    POKEROUND_ASSIGN_OR_RETURN(mon.status, Lookup<Status>(json["status"].text));
  }
  for (const Json& boost : json["boosts"].items) {
    POKEROUND_ASSIGN_OR_RETURN(const Stat stat, Lookup<Stat>(boost.key));
    if (stat == Stat::kHp) return absl::InvalidArgumentError("HP has no stage");
    POKEROUND_ASSIGN_OR_RETURN(mon.boosts[stat],
                               json["boosts"].Integer(boost.key, -6, 6));
  }
  mon.marks.Set(Mark::kTerastallized, json["tera"].is_true);
  if (json["dynamax"].is_true) calc::Dynamax(dex, mon);
  return mon;
}

absl::Status ReadField(const Json& names, Field& field) {
  for (const Json& name : names.items) {
    if (const auto weather = Lookup<Weather>(name.text); weather.ok()) {
      field.weather = *weather;
    } else if (const auto terrain = Lookup<Terrain>(name.text); terrain.ok()) {
      field.terrain = *terrain;
    } else {
      POKEROUND_ASSIGN_OR_RETURN(const FieldCondition condition,
                                 Lookup<FieldCondition>(name.text));
      field.conditions.Add(condition, 0);
    }
  }
  return absl::OkStatus();
}

// Screens, Helping Hand, or the ability of an ally.
absl::Status ReadSide(const Json& names, Side& side) {
  for (const Json& name : names.items) {
    if (const auto screen = Lookup<SideCondition>(name.text); screen.ok()) {
      side.conditions.Add(*screen, 0);
    } else if (name.text == IdOf(Volatile::kHelpingHand)) {
      side.active[0].volatiles.Add(Volatile::kHelpingHand);
      side.active[0].volatiles.count(Volatile::kHelpingHand) = 1;
    } else {
      POKEROUND_ASSIGN_OR_RETURN(side.active[1].ability,
                                 Lookup<Ability>(name.text));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> HitJob(const Json& request) {
  POKEROUND_ASSIGN_OR_RETURN(const Game game,
                             Lookup<Game>(request["rules"].text));
  // The referee's reference for a hit of these games is the Smogon calculator,
  // which rounds as the cartridges do and not as the simulator does.
  const Rules& rules =
      StandardRules({.game = game, .research = game <= Game::kGen4});
  POKEROUND_ASSIGN_OR_RETURN(const int slots,
                             request.Integer("active", 1, kMaxSlots));
  POKEROUND_ASSIGN_OR_RETURN(const Battler user,
                             ReadFighter(rules.dex(), request["attacker"]));
  POKEROUND_ASSIGN_OR_RETURN(const Battler target,
                             ReadFighter(rules.dex(), request["defender"]));
  State state = calc::MakeScene(rules.dex(), slots, user, target);
  POKEROUND_RETURN_IF_ERROR(ReadField(request["field"], state.field));
  POKEROUND_RETURN_IF_ERROR(ReadSide(request["attacker_side"], state.sides[0]));
  POKEROUND_RETURN_IF_ERROR(ReadSide(request["defender_side"], state.sides[1]));

  calc::MoveUse use = {.z_move = request["zmove"].is_true,
                       .critical = request["crit"].is_true};
  POKEROUND_ASSIGN_OR_RETURN(
      use.move, calc::ReadMove(rules.dex(), request["move"].text, state.at(0)));
  POKEROUND_ASSIGN_OR_RETURN(const calc::MoveDamage damage,
                             calc::CalculateDamage(rules, state, use));
  return absl::StrCat(
      "{\"rolls\":[",
      damage.hits.empty() ? "0" : absl::StrJoin(damage.hits[0].rolls, ","),
      "]}");
}

}  // namespace pokeround::referee
