#include "tests/referee/facts.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"

namespace pokeround::referee {
namespace {

std::string MemberName(MonId id) {
  return absl::StrCat("p", SideOf(id) + 1, ".", MemberOf(id) + 1);
}

class Fact {
 public:
  void Add(std::string_view value, double weight) {
    if (weight != 0)
      values_.push_back(absl::StrFormat("\"%s\":%.17g", value, weight));
  }
  std::string Named(std::string_view name) const {
    return absl::StrCat("\"", name, "\":{", absl::StrJoin(values_, ","), "}");
  }

 private:
  std::vector<std::string> values_;
};

}  // namespace

std::string FactsJson(const Summary& summary) {
  Fact fainted;
  for (const Summary::Group& group : summary.Fainted()) {
    std::vector<std::string> names;
    for (const MonId id : group.members) names.push_back(MemberName(id));
    fainted.Add(absl::StrJoin(names, ","), group.weight);
  }
  std::vector<std::string> facts = {fainted.Named("fainted")};
  for (const Summary::Member& member : summary.Members()) {
    Fact hp, status;
    for (size_t i = 0; i < member.hp.size(); ++i)
      hp.Add(absl::StrCat(i), member.hp[i]);
    status.Add("fnt", member.hp[0]);
    for (int i = 0; i < kCountOf<Status>; ++i) {
      const auto id = static_cast<Status>(i);
      status.Add(IdOf(id), member.status[id]);
    }
    facts.push_back(hp.Named(MemberName(member.id) + ".hp"));
    facts.push_back(status.Named(MemberName(member.id) + ".status"));
  }
  return absl::StrCat("{", absl::StrJoin(facts, ","), "}");
}

}  // namespace pokeround::referee
