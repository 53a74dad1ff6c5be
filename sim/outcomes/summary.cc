#include "sim/outcomes/summary.h"

#include <algorithm>
#include <functional>
#include <vector>

namespace pokeround {

template <typename HpOf>
void Summary::Add(const State& state, double weight, HpOf hp_of) {
  int fainted = 0;
  for (const Side& side : state.sides) {
    for (int i = 0; i < side.size; ++i) {
      const Pokemon& pokemon = side.at(i);
      const int index = pokemon.side() * kMaxTeamSize + MemberOf(pokemon.id);
      Member& member = members_[index];
      const HpDistribution hp = hp_of(pokemon);
      if (hp.lowest + hp.chances.size() > member.hp.size()) {
        member.id = pokemon.id;
        member.hp.resize(hp.lowest + hp.chances.size());
      }
      for (size_t n = 0; n < hp.chances.size(); ++n)
        member.hp[hp.lowest + n] += weight * hp.chances[n];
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

void Summary::Add(const State& state, double weight) {
  Add(state, weight,
      [](const Pokemon& mon) { return HpDistribution::Of(mon.hp); });
}

void Summary::Add(const Term& term) {
  Add(term.state, term.probability,
      [&](const Pokemon& mon) { return term.HpOf(mon); });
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
