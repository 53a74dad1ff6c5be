#include "tests/referee/facts.h"

#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"

namespace pokeround::referee {
namespace {

constexpr int kFaintedStatus = -1;

std::string MemberName(int index) {
  const auto id = static_cast<MonId>(index);
  return absl::StrCat("p", SideOf(id) + 1, ".", MemberOf(id) + 1);
}

std::string HpName(int hp) { return absl::StrCat(hp); }

std::string StatusName(int status) {
  return std::string(
      status == kFaintedStatus ? "fnt" : IdOf(static_cast<Status>(status)));
}

std::string MemberNames(int bits) {
  std::vector<std::string> names;
  for (int id = 0; bits >> id != 0; ++id) {
    if (bits >> id & 1) names.push_back(MemberName(id));
  }
  return absl::StrJoin(names, ",");
}

std::string Fact(const std::string& name, const std::map<int, double>& tally,
                 std::string (*value_name)(int)) {
  std::vector<std::string> values;
  for (const auto& [value, weight] : tally)
    values.push_back(
        absl::StrFormat("\"%s\":%.17g", value_name(value), weight));
  return absl::StrCat("\"", name, "\":{", absl::StrJoin(values, ","), "}");
}

}  // namespace

void Facts::Add(const State& state, double weight) {
  int fainted = 0;
  for (const Side& side : state.sides) {
    for (int i = 0; i < side.size; ++i) {
      const Pokemon& pokemon = side.at(i);
      const int id = static_cast<int>(pokemon.id);
      hp_[id][pokemon.hp] += weight;
      status_[id][pokemon.hp == 0 ? kFaintedStatus
                                  : static_cast<int>(pokemon.status)] += weight;
      if (pokemon.hp == 0) fainted |= 1 << id;
    }
  }
  fainted_[fainted] += weight;
}

std::string Facts::ToJson() const {
  std::vector<std::string> facts = {Fact("fainted", fainted_, MemberNames)};
  for (int id = 0; id < kIds; ++id) {
    if (hp_[id].empty()) continue;
    facts.push_back(Fact(MemberName(id) + ".hp", hp_[id], HpName));
    facts.push_back(Fact(MemberName(id) + ".status", status_[id], StatusName));
  }
  return absl::StrCat("{", absl::StrJoin(facts, ","), "}");
}

}  // namespace pokeround::referee
