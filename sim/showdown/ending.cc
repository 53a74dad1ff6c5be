#include "sim/showdown/ending.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/writer.h"
#include "sim/showdown/json.h"
#include "sim/showdown/options.h"

namespace pokeround::showdown::internal {
namespace {

std::string SpreadJson(const PerStat<uint8_t>& spread) {
  JsonObject json;
  for (const Stat stat :
       {Stat::kHp, Stat::kAtk, Stat::kDef, Stat::kSpa, Stat::kSpd, Stat::kSpe})
    json.Number(IdOf(stat), spread[stat]);
  return json.Json();
}

std::string SetJson(const Dex& dex, const PokemonSet& set,
                    std::string_view nickname) {
  std::vector<std::string> moves;
  for (const Move move : set.moves) {
    if (move != Move::kNone) moves.push_back(JsonString(NameOf(move)));
  }
  JsonObject json;
  json.Text("name",
            nickname.empty() ? NameOf(dex[set.species].base_species) : nickname)
      .Text("species", NameOf(set.species))
      .Text("item", NameOf(set.item))
      .Text("ability", NameOf(set.ability))
      .Raw("moves", JsonList(moves))
      .Text("nature", NameOf(set.training.nature))
      .Text("gender", NameOf(set.gender).substr(0, 1))
      .Raw("evs", SpreadJson(set.training.evs))
      .Raw("ivs", SpreadJson(set.training.ivs))
      .Number("level", set.training.level)
      .Number("happiness", set.happiness)
      .Text("hpType", NameOf(set.hidden_power_type))
      .Number("dynamaxLevel", set.dynamax_level)
      .Flag("gigantamax", set.gigantamax);
  if (set.tera_type != Type::kNone)
    json.Text("teraType", NameOf(set.tera_type));
  return json.Json();
}

std::string TeamJson(const Match& match, int side) {
  const NamedTeam& named = match.setup().players[side].team;
  const Team team = AtFormatLevel(match.setup().format, named.team);
  std::vector<std::string> sets(team.size);
  for (int i = 0; i < team.size; ++i)
    sets[i] = SetJson(match.rules().dex(), team.members[i], named.nicknames[i]);
  return JsonList(sets);
}

std::string InputLog(const Match& match) {
  const Setup& setup = match.setup();
  std::vector<std::string> lines = {">start " +
                                    JsonObject()
                                        .Text("formatid", setup.format.name)
                                        .Text("seed", SeedText(setup.seed))
                                        .Json()};
  for (int side = 0; side < 2; ++side) {
    const Player& player = setup.players[side];
    lines.push_back(absl::StrCat(
        ">player ", SideId(side), " ",
        JsonObject()
            .Text("name", PlayerName(side, player))
            .Text("avatar", AsField(player.avatar))
            .Text("team", PackTeam(match.rules().dex(), player.team))
            .Json()));
  }
  if (match.open_sheets()) lines.emplace_back(">show-openteamsheets");
  for (const Match::Step& step : match.steps()) {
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
  for (std::string& line : lines) line = JsonString(line);
  return JsonList(lines);
}

}  // namespace

std::string EndingJson(const Match& match) {
  const State& state = match.state();
  const auto name = [&](int side) {
    return PlayerName(side, match.setup().players[side]);
  };
  return JsonObject()
      .Text("winner", state.winner == Winner::kTie
                          ? ""
                          : name(state.winner == Winner::kP1 ? 0 : 1))
      .Text("seed", SeedText(match.setup().seed))
      .Number("turns", state.turn)
      .Text("p1", name(0))
      .Text("p2", name(1))
      .Raw("p1team", TeamJson(match, 0))
      .Raw("p2team", TeamJson(match, 1))
      .Raw("score", absl::StrCat("[", state.sides[0].standing, ",",
                                 state.sides[1].standing, "]"))
      .Raw("inputLog", InputLog(match))
      .Json();
}

}  // namespace pokeround::showdown::internal
