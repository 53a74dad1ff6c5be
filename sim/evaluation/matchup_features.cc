// FeatureReader::ReadMatchups: each Pokémon against each foe, one on one.

#include <algorithm>
#include <array>

#include "sim/evaluation/features.h"

namespace pokeround::internal {
namespace {

// A lane for each Pokémon of one side.
using Lanes = float __attribute__((vector_size(32)));
// By foe.
using Table = std::array<Lanes, kMaxTeamSize>;

// Damage as a share of the HP that its target has left.
struct Tables {
  Table deals = {}, takes = {}, deals_first = {}, takes_first = {};
  Table deals_of_whole = {}, takes_of_whole = {}, outspeeds = {};
};

// Macros, since a function that passes such vectors depends on the target.
#define POKEROUND_MIN(a, b) __builtin_elementwise_min(a, Lanes{} + (b))
#define POKEROUND_MAX(a, b) __builtin_elementwise_max(a, Lanes{} + (b))
#define POKEROUND_UNIT(a) POKEROUND_MIN(POKEROUND_MAX(a, 0), 1)
// Goes from 0 to 1 as the rolls do that reach `needed`.
#define POKEROUND_REACHES(share, needed) \
  POKEROUND_UNIT(((share) / (needed) - 0.92F) * 6.25F)

// One side against one foe.
struct Fight {
  [[gnu::always_inline]] Fight(const Tables& tables, int foe) {
    const Lanes &dealt = tables.deals[foe], &taken = tables.takes[foe];
    outspeeds = tables.outspeeds[foe];
    deals = POKEROUND_MIN(dealt, 1), takes = POKEROUND_MIN(taken, 1);
    knocks_out = POKEROUND_REACHES(dealt, 1),
    falls = POKEROUND_REACHES(taken, 1);
    const Lanes strikes = POKEROUND_REACHES(tables.deals_first[foe], 1);
    const Lanes struck = POKEROUND_REACHES(tables.takes_first[foe], 1);
    knocks_out_first = POKEROUND_MAX(knocks_out * outspeeds * (1 - struck),
                                     strikes * (1 - struck * (1 - outspeeds)));
    falls_first = POKEROUND_MAX(falls * (1 - outspeeds) * (1 - strikes),
                                struck * (1 - strikes * outspeeds));
    using Counts = int __attribute__((vector_size(32)));
    const auto hits = [](const Lanes& share, Lanes& out) {
      const Lanes needed = 1 / POKEROUND_MAX(share, 0.125F) + 0.999F;
      out = __builtin_convertvector(__builtin_convertvector(needed, Counts),
                                    Lanes);
    };
    hits(dealt, needs);
    hits(taken, lasts);
    lead = lasts - needs + outspeeds;
    beats = POKEROUND_MAX(POKEROUND_UNIT(lead) * (1 - falls_first),
                          knocks_out_first);
  }

  Lanes outspeeds, deals, takes, knocks_out, falls, knocks_out_first,
      falls_first;
  Lanes needs, lasts;  // Hits to knock out, and to be knocked out.
  Lanes lead;          // Above 0 if it lands its last hit first.
  Lanes beats;
};

// `own` and `foes` are 1 for each that stands.
[[gnu::always_inline]] inline void Summarize(const Tables& tables,
                                             const Lanes& own,
                                             const Lanes& foes, int slots,
                                             MonFeatures* mons) {
#define POKEROUND_LANES(name) Lanes name = {};
  struct {
    POKEROUND_MATCHUP_FEATURES(POKEROUND_LANES)
  } all;
#undef POKEROUND_LANES
  const auto write = [&](const Lanes& shares, auto field) {
    using Counts = int __attribute__((vector_size(32)));
    const Counts counts = __builtin_convertvector(
        POKEROUND_UNIT(shares) * own * kWhole + 0.5F, Counts);
    for (int i = 0; i < kMaxTeamSize; ++i) field(mons[i]) = counts[i];
  };
  all.least_dealt += 1, all.sweeps += 1;
  float count = 0;
  for (int foe = 0; foe < kMaxTeamSize; ++foe) {
    if (foes[foe] == 0) continue;
    ++count;
    const Fight fight(tables, foe);
    all.deals += fight.deals, all.takes += fight.takes;
    all.outspeeds += fight.outspeeds;
    all.knocks_out += fight.knocks_out, all.falls += fight.falls;
    all.knocks_out_first += fight.knocks_out_first;
    all.falls_first += fight.falls_first;
    all.knocks_out_in_two += POKEROUND_REACHES(tables.deals[foe], 0.5F);
    all.falls_in_two += POKEROUND_REACHES(tables.takes[foe], 0.5F);
    all.walls += POKEROUND_UNIT(2 - 5 * tables.takes_of_whole[foe]);
    all.walled += POKEROUND_UNIT(2 - 5 * tables.deals_of_whole[foe]);
    all.beats += fight.beats;
    all.beats_on_entry += POKEROUND_UNIT(fight.lead - 1);
    all.loses_on_entry += POKEROUND_UNIT(-fight.lead);
    all.hp_after_wins +=
        fight.beats *
        POKEROUND_UNIT(1 - (fight.needs - fight.outspeeds) * fight.takes);
    all.dealt_in_losses +=
        (1 - fight.beats) *
        POKEROUND_UNIT((fight.lasts - 1 + fight.outspeeds) * fight.deals);
    all.deals_of_whole += POKEROUND_MIN(tables.deals_of_whole[foe], 1);
    all.takes_of_whole += POKEROUND_MIN(tables.takes_of_whole[foe], 1);
    float answers = 0;
    for (int i = 0; i < kMaxTeamSize; ++i) answers += fight.beats[i] * own[i];
    all.only_answer += fight.beats / std::max(1.0F, answers * answers);
    all.wins += fight.beats / kMaxTeamSize;
    all.unanswered += 1 - fight.beats;
    all.least_dealt = POKEROUND_MIN(all.least_dealt, fight.deals);
    all.most_taken = POKEROUND_MAX(all.most_taken, fight.takes);
    all.sweeps = POKEROUND_MIN(all.sweeps, fight.knocks_out_first);
    if (foe >= slots) continue;
#define POKEROUND_WRITE(name) \
  write(fight.name,           \
        [&](MonFeatures& mon) -> uint8_t& { return mon.facing[foe].name; });
    POKEROUND_FACING_FEATURES(POKEROUND_WRITE)
#undef POKEROUND_WRITE
  }
  // These are no means, so they make up for the division below.
  count = std::max(count, 1.0F);
  all.only_answer *= count / 2;
  all.unanswered = POKEROUND_UNIT(1 - all.unanswered / 2) * count;
  all.wins *= count, all.least_dealt *= count, all.most_taken *= count;
  all.sweeps *= count;
#define POKEROUND_WRITE(name)   \
  write(all.name * (1 / count), \
        [](MonFeatures& mon) -> uint8_t& { return mon.all.name; });
  POKEROUND_MATCHUP_FEATURES(POKEROUND_WRITE)
#undef POKEROUND_WRITE
}

#if defined(__x86_64__)
[[gnu::target("avx2")]] void SummarizeWithAvx2(const Tables& tables,
                                               const Lanes& own,
                                               const Lanes& foes, int slots,
                                               MonFeatures* mons) {
  Summarize(tables, own, foes, slots, mons);
}
#endif

}  // namespace

void FeatureReader::ReadMatchups() {
  std::array<Tables, 2> tables;
  std::array<Lanes, 2> standing = {};
  const int slots = state_->slots();
  for (int side = 0; side < 2; ++side) {
    Tables &own = tables[side], &other = tables[1 - side];
    for (int foe = 0; foe < kMaxTeamSize; ++foe) {
      const Member& target = members_[kMaxTeamSize * (1 - side) + foe];
      if (target.hp == 0) continue;
      standing[1 - side][foe] = 1;
      const float per_hp = 1 / target.hp, per_max_hp = 1 / target.max_hp;
      for (int i = 0; i < kMaxTeamSize; ++i) {
        const Member& user = members_[kMaxTeamSize * side + i];
        if (user.hp == 0) continue;
        const Duel duel = duels_.Of(user.fighter, target.fighter);
        float best = duel.best, best_first = duel.best_first;
        if (user.usable != (1 << kMaxMoves) - 1) {
          best = Hardest(duel, user, target);
          if (best != best_first) best_first = 0;
        }
        own.deals[foe][i] = other.takes[i][foe] = best * per_hp;
        own.deals_first[foe][i] = other.takes_first[i][foe] =
            best_first * per_hp;
        own.deals_of_whole[foe][i] = other.takes_of_whole[i][foe] =
            best * per_max_hp;
        const int lead = user.profile.order - target.profile.order;
        own.outspeeds[foe][i] =
            static_cast<float>((lead > 0) + (lead >= 0)) / 2;
      }
    }
  }
  for (int side = 0; side < 2; ++side) {
    MonFeatures* mons = &features_.mons[size_t{kMaxTeamSize} * side];
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) {
      SummarizeWithAvx2(tables[side], standing[side], standing[1 - side], slots,
                        mons);
      continue;
    }
#endif
    Summarize(tables[side], standing[side], standing[1 - side], slots, mons);
  }
}

}  // namespace pokeround::internal
