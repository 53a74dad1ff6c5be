#include "sim/search/chance.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "sim/outcomes/outcomes.h"

namespace pokeround::internal {
namespace {

constexpr int kHpBands = 4;
constexpr size_t kMostGroups = 48;

// Full HP and none have bands of their own.
int BandOf(int hp, int max_hp) {
  return hp == 0 ? 0 : 1 + kHpBands * hp / max_hp;
}

class Hasher {
 public:
  template <typename T>
  void Add(const T& value) {
    for (size_t done = 0; done < sizeof(T); done += 8) {
      uint64_t word = 0;
      std::memcpy(&word, reinterpret_cast<const char*>(&value) + done,
                  std::min<size_t>(8, sizeof(T) - done));
      key_ = std::rotl((key_ ^ word) * 0x9e3779b97f4a7c15, 31);
    }
  }
  uint64_t key() const { return key_; }

 private:
  uint64_t key_ = 1;
};

// Splits a term by the bands of each Pokémon from `index` on.
void Split(const Term& term, int index, double probability, State& state,
           std::vector<OutcomeGroup>& groups) {
  if (groups.size() > kMostGroups) return;
  for (; index < kMembersOfBothTeams; ++index) {
    Side& side = state.sides[index / kMaxTeamSize];
    if (index % kMaxTeamSize >= side.size) continue;
    Pokemon& mon = side.at(index % kMaxTeamSize);
    const HpDistribution spread = term.HpOf(mon);
    if (spread.certain()) continue;
    std::array<double, kHpBands + 2> chances = {}, sums = {};
    spread.ForEach([&](int hp, double chance) {
      chances[BandOf(hp, mon.max_hp)] += chance;
      sums[BandOf(hp, mon.max_hp)] += chance * hp;
    });
    for (size_t band = 0; band < chances.size(); ++band) {
      if (chances[band] == 0) continue;
      mon.hp = static_cast<uint16_t>(std::lround(sums[band] / chances[band]));
      Split(term, index + 1, probability * chances[band], state, groups);
    }
    return;
  }
  const uint64_t key = OutcomeKey(state);
  const auto known = std::ranges::find(groups, key, &OutcomeGroup::key);
  if (known == groups.end()) return groups.push_back({key, probability, state});
  if (probability > known->probability) known->state = state;
  known->probability += probability;
}

}  // namespace

uint64_t OutcomeKey(const State& state) {
  Hasher hasher;
  hasher.Add(std::array<int16_t, 4>{static_cast<int16_t>(state.phase),
                                    static_cast<int16_t>(state.queue.size()),
                                    static_cast<int16_t>(state.field.weather),
                                    static_cast<int16_t>(state.field.terrain)});
  hasher.Add(state.field.conditions.set);
  for (const Side& side : state.sides) {
    hasher.Add(side.conditions.numbers);
    for (int i = 0; i < side.size; ++i) {
      const Pokemon& mon = side.at(i);
      hasher.Add(uint64_t{static_cast<uint8_t>(mon.id)} << 56 |
                 uint64_t{static_cast<uint8_t>(mon.status)} << 48 |
                 uint64_t{static_cast<uint16_t>(mon.species)} << 32 |
                 uint64_t{static_cast<uint16_t>(mon.item)} << 16 |
                 BandOf(mon.hp, mon.max_hp));
      if (i >= side.slots || !mon.has_hp()) continue;
      hasher.Add(side.active[i].boosts);
      hasher.Add(side.active[i].volatiles.set());
      hasher.Add(side.active[i].exit);
    }
  }
  return hasher.key();
}

std::vector<OutcomeGroup> GroupedOutcomes(const Rules& rules,
                                          const State& state,
                                          const Choices& choices) {
  // By count and not by the clock, so that a search repeats.
  int checks_left = 6;
  const absl::StatusOr<Outcomes> outcomes = EnumerateOutcomes(
      rules, state, choices, {.keep_going = [&] { return --checks_left > 0; }});
  std::vector<OutcomeGroup> groups;
  if (!outcomes.ok() || outcomes->unexplored() > 0) return groups;
  outcomes->ForEachTerm([&](const Term& term) {
    State member = term.state;
    Split(term, 0, term.probability, member, groups);
  });
  if (groups.size() > kMostGroups) groups.clear();
  return groups;
}

}  // namespace pokeround::internal
