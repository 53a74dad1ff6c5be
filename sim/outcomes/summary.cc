#include "sim/outcomes/summary.h"

#include <algorithm>
#include <functional>
#include <vector>

namespace pokeround {

void Summary::Add(const State& state, double weight) {
  int fainted = 0;
  for (const Side& side : state.sides) {
    for (int i = 0; i < side.size; ++i) {
      const Pokemon& pokemon = side.at(i);
      const int index = pokemon.side() * kMaxTeamSize + MemberOf(pokemon.id);
      Member& member = members_[index];
      if (pokemon.hp >= member.hp.size()) {
        member.id = pokemon.id;
        member.hp.resize(pokemon.hp + 1);
      }
      member.hp[pokemon.hp] += weight;
      if (pokemon.hp == 0) {
        fainted |= 1 << index;
      } else {
        member.status[pokemon.status] += weight;
      }
    }
  }
  fainted_[fainted] += weight;
  winners_[static_cast<int>(state.winner)] += weight;
}

std::vector<Summary::Member> Summary::Members() const {
  std::vector<Member> members;
  for (const Member& member : members_) {
    if (member.id != MonId::kNone) members.push_back(member);
  }
  return members;
}

std::vector<Summary::Group> Summary::Fainted() const {
  std::vector<Group> groups;
  for (int bits = 0; bits < 1 << kMembers; ++bits) {
    if (fainted_[bits] == 0) continue;
    groups.push_back({{}, fainted_[bits]});
    for (int i = 0; i < kMembers; ++i) {
      if ((bits >> i & 1) != 0) groups.back().members.push_back(members_[i].id);
    }
  }
  std::ranges::stable_sort(groups, std::greater(), &Group::weight);
  return groups;
}

}  // namespace pokeround
