// What people ask of many states: who faints, and how HP is distributed.

#ifndef POKEROUND_SIM_OUTCOMES_SUMMARY_H_
#define POKEROUND_SIM_OUTCOMES_SUMMARY_H_

#include <array>
#include <vector>

#include "mechanics/state/enum_set.h"
#include "mechanics/state/state.h"
#include "sim/outcomes/term.h"

namespace pokeround {

// Sums of weights, which are probabilities or counts of samples.
class Summary {
 public:
  struct Member {
    MonId id = MonId::kNone;
    std::vector<double> hp;            // By HP, up to the highest that came.
    EnumArray<Status, double> status;  // While it has HP left.
  };
  struct Group {
    std::vector<MonId> members;  // In order.
    double weight;
  };

  void Add(const State& state, double weight);
  void Add(const Term& term);

  // Those that were brought, by side and by place in the team as it was built.
  std::vector<Member> Members() const;
  // Each set of members that are at 0 HP while no other is, heaviest first.
  std::vector<Group> Fainted() const;
  double weight(Winner winner) const {
    return winners_[static_cast<int>(winner)];
  }

 private:
  static constexpr int kMembers = kMembersOfBothTeams;

  template <typename HpOf>
  void Add(const State& state, double weight, HpOf hp_of);

  std::array<Member, kMembers> members_;
  // By a bit for each member.
  std::vector<double> fainted_ = std::vector<double>(1 << kMembers);
  std::array<double, 4> winners_ = {};
};

}  // namespace pokeround

#endif  // POKEROUND_SIM_OUTCOMES_SUMMARY_H_
