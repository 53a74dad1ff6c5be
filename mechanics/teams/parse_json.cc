// Showdown's JSON, an array of sets, and the JSON form of pokeround.v1.Team.

#include <algorithm>
#include <map>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/parsers.h"
#include "util/json.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::internal {
namespace {

using Value = OrderedJson;

// A parsed value takes many times the size of its text.
constexpr size_t kMaxJsonBytes = size_t{256} << 10;

struct Key {
  std::string_view id;
  Written SetDraft::* field;
};

constexpr Key kKeys[] = {
    {"name", &SetDraft::nickname},
    {"nickname", &SetDraft::nickname},
    {"species", &SetDraft::species},
    {"item", &SetDraft::item},
    {"ability", &SetDraft::ability},
    {"nature", &SetDraft::nature},
    {"gender", &SetDraft::gender},
    {"level", &SetDraft::level},
    {"happiness", &SetDraft::happiness},
    {"teratype", &SetDraft::tera_type},
    {"hptype", &SetDraft::hidden_power_type},
    {"hiddenpowertype", &SetDraft::hidden_power_type},
    {"dynamaxlevel", &SetDraft::dynamax_level},
    {"gigantamax", &SetDraft::gigantamax},
    {"shiny", &SetDraft::shiny},
    {"pokeball", &SetDraft::ball},
};

// Less those that are null.
std::map<std::string_view, const Value*> MembersOf(const Value& object) {
  std::map<std::string_view, const Value*> members;
  for (auto member = object.begin();
       object.is_object() && member != object.end(); ++member) {
    if (!member->is_null()) members[member.key()] = &*member;
  }
  return members;
}

std::string TextOf(const Value& value) {
  if (value.is_number()) return absl::StrFormat("%.15g", value.get<double>());
  if (value.is_boolean()) return value.dump();
  return value.is_string() ? value.get<std::string>() : "";
}

absl::Status ReadScalar(const Value& value, const std::string& place,
                        Written& field) {
  if (value.is_structured())
    return ErrorAt(place, "expected a name or a number");
  field = {std::string(absl::StripAsciiWhitespace(TextOf(value))), place};
  return absl::OkStatus();
}

absl::Status ReadSpread(const Value& value, const std::string& place,
                        PerStat<Written>& spread) {
  if (!value.is_object())
    return ErrorAt(place, R"(expected an object such as {"atk": 4})");
  for (const auto& [key, number] : MembersOf(value)) {
    const absl::StatusOr<Stat> stat = Lookup<Stat>(key);
    if (!stat.ok() || *stat > Stat::kSpe) {
      return ErrorAt(place, Quote(key),
                     " is none of hp, atk, def, spa, spd and spe");
    }
    if (absl::Status status = ReadScalar(
            *number, absl::StrCat(place, ".", IdOf(*stat)), spread[*stat]);
        !status.ok()) {
      return status;
    }
  }
  return absl::OkStatus();
}

absl::Status ReadMoves(const Value& value, const std::string& place,
                       std::vector<Written>& moves) {
  if (!value.is_array()) return ErrorAt(place, "expected an array of names");
  absl::Status status;
  for (const Value& move : value) {
    const std::string move_place = absl::StrCat(place, "[", moves.size(), "]");
    status.Update(ReadScalar(move, move_place, moves.emplace_back()));
  }
  return status;
}

absl::Status AddSet(const Value& value, const std::string& place,
                    TeamDraft& team) {
  if (!value.is_object())
    return ErrorAt(place, R"(expected an object with "species" and "moves")");
  SetDraft& set = team.sets.emplace_back();
  set.species.place = place;
  absl::Status status;
  for (const auto& [name, member] : MembersOf(value)) {
    const std::string id = ToId(name);
    const Key* key = std::ranges::find(kKeys, id, &Key::id);
    if (id == "evs" || id == "ivs") {
      status.Update(ReadSpread(*member, absl::StrCat(place, ".", id),
                               id == "evs" ? set.evs : set.ivs));
    } else if (id == "moves") {
      status.Update(
          ReadMoves(*member, absl::StrCat(place, ".moves"), set.moves));
    } else if (key == std::end(kKeys)) {
      team.warnings.push_back(
          absl::StrCat(place, ": skipped the unknown field ", Quote(name)));
    } else {
      status.Update(
          ReadScalar(*member, absl::StrCat(place, ".", id), set.*key->field));
    }
  }
  if (set.species.text.empty() && !set.nickname.text.empty())
    set.species = set.nickname;
  if (set.nickname.text == set.species.text) set.nickname = {};
  return status;
}

absl::Status AddSets(const Value& value, std::string_view place,
                     TeamDraft& team) {
  if (!value.is_array()) return ErrorAt(place, "expected an array of sets");
  for (const Value& set : value) {
    if (team.sets.size() > kMaxTeamSize) break;  // Enough for the refusal.
    if (absl::Status status =
            AddSet(set, absl::StrCat(place, "[", team.sets.size(), "]"), team);
        !status.ok()) {
      return status;
    }
  }
  return absl::OkStatus();
}

absl::Status AddTeam(const Value& root, TeamDraft& team) {
  if (root.is_array()) return AddSets(root, "team", team);
  auto members = MembersOf(root);
  // A TeamReport, whose other fields follow from its team.
  if (members.contains("team") && members.contains("stats") &&
      members["team"]->contains("members")) {
    members = MembersOf(*members["team"]);
  }
  for (std::string_view key : {"members", "team", "pokemon", "sets"}) {
    if (!members.contains(key)) continue;
    for (const auto& [other, value] : members) {
      if (other == "name") {
        team.name = TextOf(*value);
      } else if (other != key) {
        team.warnings.push_back(
            absl::StrCat("team: skipped the unknown field ", Quote(other)));
      }
    }
    return AddSets(*members[key], key, team);
  }
  return AddSet(root, "set", team);
}

}  // namespace

absl::StatusOr<TeamDraft> ParseJson(std::string_view text) {
  if (text.size() > kMaxJsonBytes) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "the JSON team is over the limit of ", kMaxJsonBytes, " bytes"));
  }
  POKEROUND_ASSIGN_OR_RETURN(const Value root, ParseOrderedJson(text));
  TeamDraft team;
  if (absl::Status status = AddTeam(root, team); !status.ok()) return status;
  return team;
}

}  // namespace pokeround::internal
