#include "mechanics/legality/breeding.h"

#include <algorithm>
#include <span>
#include <string_view>

#include "mechanics/state/small_list.h"
#include "mechanics/teams/team.h"

namespace pokeround::internal {
namespace {

enum class Access { kNone, kBred, kTaught };

class Nursery {
 public:
  Nursery(const Edition& edition, const Dex& dex, int generation)
      : edition_(edition), dex_(dex), generation_(generation) {}

  bool FindsAFather(Species child, std::span<const Move> moves,
                    int further_eggs) const {
    const std::string_view groups = edition_[child].egg_groups;
    // Smeargle can know anything.
    if (HasWord(groups, "field") && dex_[Species::kSmeargle].standard)
      return true;
    for (int i = 1; i < kCountOf<Species>; ++i) {
      const auto father = static_cast<Species>(i);
      if (!CanFather(father, groups)) continue;
      SmallList<Move, kMaxMoves> bred;
      const bool knows_all = std::ranges::all_of(moves, [&](Move move) {
        const Access access = AccessOf(father, move);
        if (access == Access::kBred) bred.push_back(move);
        return access != Access::kNone;
      });
      if (!knows_all) continue;
      // One egg move always has a father, or it would not be listed.
      if (bred.size() <= 1 || generation_ >= 6) return true;
      if (further_eggs > 0 &&
          FindsAFather(father, {bred.begin(), bred.end()}, further_eggs - 1))
        return true;
    }
    return false;
  }

 private:
  bool CanFather(Species father, std::string_view groups) const {
    const SpeciesData& data = dex_[father];
    if (!data.standard || edition_[father].generation > generation_ ||
        (data.fixed_gender && data.gender != Gender::kMale)) {
      return false;
    }
    const auto own = WordsOf(edition_[father].egg_groups);
    return std::any_of(own.begin(), own.end(), [&](std::string_view group) {
      return HasWord(groups, group);
    });
  }

  Access AccessOf(Species father, Move move) const {
    // No move comes into Gen 9 from an earlier game.
    const int first = generation_ == 9 ? 9 : 1;
    Access access = Access::kNone;
    for (const Stage& stage : edition_[father].line) {
      const MoveSources* sources = edition_.SourcesOf(stage.species, move);
      for (int generation = first;
           sources != nullptr && generation <= generation_; ++generation) {
        if (sources->level[generation] != 0) return Access::kTaught;
        if ((sources->egg >> generation & 1) != 0) access = Access::kBred;
      }
    }
    return access;
  }

  const Edition& edition_;
  const Dex& dex_;
  int generation_;
};

}  // namespace

bool HasAFather(const Edition& edition, const Dex& dex, Species child,
                int generation, std::span<const Move> moves) {
  return Nursery(edition, dex, generation).FindsAFather(child, moves, 1);
}

}  // namespace pokeround::internal
