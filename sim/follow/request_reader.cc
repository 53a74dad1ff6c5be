// ReadRequest of line_reader.h.

#include <algorithm>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "sim/follow/json.h"
#include "sim/follow/line_reader.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::follow::internal {
namespace {

absl::Status Bad(std::string_view field, std::string_view text) {
  return absl::InvalidArgumentError(
      absl::StrCat("the request's ", field, " cannot be ", Quote(text)));
}

// Its id may end in a type or a power: "hiddenpowerfire60", "return102".
absl::StatusOr<Move> ReadMove(std::string_view id, Request::Member& member) {
  const size_t digits = id.find_last_not_of("0123456789") + 1;
  std::string_view name = id.substr(0, digits);
  int power = 0;
  if (absl::ConsumePrefix(&name, "hiddenpower")) {
    if (!name.empty()) member.hidden_power_type = MeaningsOf(name).type;
    return Move::kHiddenPower;
  }
  if ((name == "return" || name == "frustration") &&
      absl::SimpleAtoi(id.substr(digits), &power)) {
    const int liking = (std::clamp(power, 0, 102) * 25 + 9) / 10;
    member.happiness = name == "return" ? liking : 255 - liking;
    id = name;
  }
  const Move move = MoveNamed(id);
  if (move == Move::kNone) return Bad("move", id);
  return move;
}

absl::StatusOr<Ability> ReadAbility(std::string_view id) {
  if (id.empty() || id == "noability") return Ability::kNone;
  const Ability ability = AbilityNamed(id);
  if (ability == Ability::kNone) return Bad("ability", id);
  return ability;
}

absl::Status ReadMember(const Json& json, int side, Nicknames& names,
                        Request::Member& member) {
  const std::string_view ident = TextAt(json, "ident");
  const size_t colon = ident.find(':');
  if (colon == ident.npos) return Bad("ident", ident);
  const std::string_view name =
      absl::StripAsciiWhitespace(ident.substr(colon + 1));
  member.name = names.Number(side, name);
  if (member.name == 0) return Bad("ident", ident);
  const auto details = ReadDetails(TextAt(json, "details"), name);
  if (!details) return Bad("details", TextAt(json, "details"));
  member.details = *details;
  const auto health = ReadHealth(TextAt(json, "condition"));
  if (!health) return Bad("condition", TextAt(json, "condition"));
  member.health = *health;
  for (const Stat stat :
       {Stat::kAtk, Stat::kDef, Stat::kSpa, Stat::kSpd, Stat::kSpe}) {
    member.stats[stat] = NumberAt(At(json, "stats"), IdOf(stat), 1, 9999);
  }
  const Json& moves = ListAt(json, "moves");
  if (moves.empty() || moves.size() > kMaxMoves)
    return absl::InvalidArgumentError("a Pokémon has one to four moves");
  for (size_t i = 0; i < moves.size(); ++i) {
    POKEROUND_ASSIGN_OR_RETURN(member.moves[i],
                               ReadMove(TextOf(moves[i]), member));
  }
  POKEROUND_ASSIGN_OR_RETURN(member.base_ability,
                             ReadAbility(TextAt(json, "baseAbility")));
  POKEROUND_ASSIGN_OR_RETURN(
      member.ability,
      ReadAbility(
          TextAt(json, json.contains("ability") ? "ability" : "baseAbility")));
  const std::string_view item = TextAt(json, "item");
  member.item = ItemNamed(item);
  if (member.item == Item::kNone && !item.empty()) return Bad("item", item);
  member.tera_type = MeaningsOf(TextAt(json, "teraType")).type;
  member.reviving = IsTrue(At(json, "reviving"));
  return absl::OkStatus();
}

absl::Status ReadActive(const Json& json, Request::Member& member,
                        Request::Active& active) {
  active.trapped = IsTrue(At(json, "trapped"));
  active.gigantamax = !TextAt(At(json, "maxMoves"), "gigantamax").empty();
  const Json& moves = ListAt(json, "moves");
  for (size_t i = 0; i < std::min<size_t>(moves.size(), kMaxMoves); ++i) {
    const std::string_view id = TextAt(moves[i], "id");
    active.only_fights = id == "fight";
    if (active.only_fights) break;
    POKEROUND_ASSIGN_OR_RETURN(
        const Move move, ReadMove(id == "recharge" ? "struggle" : id, member));
    if (id == "struggle" && moves.size() == 1) {
      active.struggles = true;
    } else if (!moves[i].contains("pp")) {
      active.locked_move = move;
    } else {
      const int most = NumberAt(moves[i], "maxpp", 1, 255);
      active.moves[i] = {
          move, static_cast<uint8_t>(NumberAt(moves[i], "pp", 0, most)),
          static_cast<uint8_t>(most)};
      active.disabled_slots |= IsTrue(At(moves[i], "disabled")) << i;
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Request> ReadRequest(std::string_view text, Nicknames& names) {
  POKEROUND_ASSIGN_OR_RETURN(const Json json, ParseJson(text));
  Request request;
  const std::string_view side = TextAt(At(json, "side"), "id");
  if (side != "p1" && side != "p2") return Bad("side", side);
  request.side = side == "p2";
  const Json& party = ListAt(At(json, "side"), "pokemon");
  if (party.empty() || party.size() > kMaxTeamSize)
    return absl::InvalidArgumentError("a side has one to six Pokémon");
  for (const Json& member : party) {
    POKEROUND_RETURN_IF_ERROR(
        ReadMember(member, request.side, names, request.party[request.size++]));
  }
  const Json& active = ListAt(json, "active");
  const Json& leaving = ListAt(json, "forceSwitch");
  request.waits = IsTrue(At(json, "wait"));
  request.update = IsTrue(At(json, "update"));
  request.phase = IsTrue(At(json, "teamPreview")) ? Phase::kTeamPreview
                  : active.empty()                ? Phase::kSwitches
                                                  : Phase::kMoves;
  for (size_t i = 0; i < kMaxSlots; ++i) {
    request.active[i].leaves = i < leaving.size() && IsTrue(leaving[i]);
    if (i >= active.size()) continue;
    POKEROUND_RETURN_IF_ERROR(
        ReadActive(active[i], request.party[i], request.active[i]));
  }
  return request;
}

}  // namespace pokeround::follow::internal
