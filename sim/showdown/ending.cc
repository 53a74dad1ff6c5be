#include "sim/showdown/ending.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/writer.h"
#include "sim/showdown/options.h"
#include "util/json.h"

namespace pokeround::showdown::internal {
namespace {

using pokeround::internal::JsonText;
using pokeround::internal::OrderedJson;

OrderedJson SpreadJson(const PerStat<uint8_t>& spread) {
  OrderedJson json;
  for (const Stat stat :
       {Stat::kHp, Stat::kAtk, Stat::kDef, Stat::kSpa, Stat::kSpd, Stat::kSpe})
    json[std::string(IdOf(stat))] = spread[stat];
  return json;
}

OrderedJson SetJson(const Dex& dex, const PokemonSet& set,
                    std::string_view nickname) {
  OrderedJson json;
  json["name"] =
      nickname.empty() ? NameOf(dex[set.species].base_species) : nickname;
  json["species"] = NameOf(set.species);
  json["item"] = NameOf(set.item);
  json["ability"] = NameOf(set.ability);
  for (const Move move : set.moves) {
    if (move != Move::kNone) json["moves"].push_back(NameOf(move));
  }
  json["nature"] = NameOf(set.training.nature);
  json["gender"] = NameOf(set.gender).substr(0, 1);
  json["evs"] = SpreadJson(set.training.evs);
  json["ivs"] = SpreadJson(set.training.ivs);
  json["level"] = set.training.level;
  json["happiness"] = set.happiness;
  json["hpType"] = NameOf(set.hidden_power_type);
  json["dynamaxLevel"] = set.dynamax_level;
  if (set.gigantamax) json["gigantamax"] = true;
  if (set.tera_type != Type::kNone) json["teraType"] = NameOf(set.tera_type);
  return json;
}

OrderedJson TeamJson(const Match& match, int side) {
  const NamedTeam& named = match.setup().players[side].team;
  const Team team = AtFormatLevel(match.setup().format, named.team);
  OrderedJson sets;
  for (int i = 0; i < team.size; ++i)
    sets.push_back(
        SetJson(match.rules().dex(), team.members[i], named.nicknames[i]));
  return sets;
}

}  // namespace

std::vector<std::string> InputLog(const Match& match) {
  const Setup& setup = match.setup();
  OrderedJson start = {{"formatid", setup.format.name},
                       {"seed", SeedText(setup.seed)}};
  if (setup.rated)
    start["rated"] = setup.rated->empty() ? OrderedJson(true)
                                          : OrderedJson(AsField(*setup.rated));
  std::vector<std::string> lines = {">start " + JsonText(start)};
  for (int side = 0; side < 2; ++side) {
    const Player& player = setup.players[side];
    OrderedJson options = {
        {"name", PlayerName(side, player)},
        {"avatar", AsField(player.avatar)},
        {"team", PackTeam(match.rules().dex(), player.team)}};
    if (!player.rating.empty()) options["rating"] = AsField(player.rating);
    lines.push_back(
        absl::StrCat(">player ", SideId(side), " ", JsonText(options)));
  }
  if (match.open_sheets() && !setup.format.open_sheets)
    lines.emplace_back(">show-openteamsheets");
  uint64_t seed = setup.seed;
  for (const Match::Step& step : match.steps()) {
    if (std::exchange(seed, step.seed) != step.seed)
      lines.push_back(">reseed " + SeedText(seed));
    for (int side = 0; side < 2; ++side) {
      if (!step.choices[side].empty())
        lines.push_back(
            absl::StrCat(">", SideId(side), " ", step.choices[side]));
    }
  }
  if (const Winner winner = match.state().winner; match.ended_early())
    lines.emplace_back(winner == Winner::kTie  ? ">forcetie"
                       : winner == Winner::kP1 ? ">forcewin p1"
                                               : ">forcewin p2");
  return lines;
}

std::string EndingJson(const Match& match) {
  const State& state = match.state();
  const auto name = [&](int side) {
    return PlayerName(side, match.setup().players[side]);
  };
  return JsonText(
      {{"winner", state.winner == Winner::kTie
                      ? ""
                      : name(state.winner == Winner::kP1 ? 0 : 1)},
       {"seed", SeedText(match.setup().seed)},
       {"turns", state.turn},
       {"p1", name(0)},
       {"p2", name(1)},
       {"p1team", TeamJson(match, 0)},
       {"p2team", TeamJson(match, 1)},
       {"score", {state.sides[0].standing, state.sides[1].standing}},
       {"inputLog", InputLog(match)}});
}

}  // namespace pokeround::showdown::internal
