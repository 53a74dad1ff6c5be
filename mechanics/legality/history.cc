#include "mechanics/legality/history.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"
#include "mechanics/legality/breeding.h"
#include "mechanics/state/small_list.h"

namespace pokeround::internal {
namespace {

using Cause = TeamProblem::Cause;
using Kind = Origin::Kind;
constexpr int kDepths = 3;

constexpr Generations From(int first, int last = kGenerations - 1) {
  return static_cast<Generations>((2 << last) - (1 << first));
}

// The ways to one move, each by the depth of the stage that has it.
struct Ways {
  Move move = Move::kNone;
  std::array<Generations, kDepths> taught = {};
  std::array<Generations, kDepths> egg = {};
  // A level-up move that it is too young for, but that both parents can know.
  std::array<Generations, kDepths> inherited = {};
  bool dream_world = false, virtual_console = false, lets_go = false;
  bool from_an_event = false;
  int least_level = 0;  // Of those that are above its own.
  bool listed = false;  // If only in a generation that does not count.
};

bool HasMotherWith(const Applicant& applicant, Species species, Move move) {
  const SpeciesData& data = applicant.dex[species];
  if (!data.fixed_gender || data.gender == Gender::kFemale) return true;
  const Edition& edition = applicant.edition;
  return std::ranges::any_of(
      edition[edition[species].mother].line, [&](const Stage& stage) {
        return edition.SourcesOf(stage.species, move) != nullptr;
      });
}

const MoveSources* SourcesAt(const Applicant& applicant, const Stage& stage,
                             Move move) {
  const Edition& edition = applicant.edition;
  const MoveSources* sketch = edition.SourcesOf(stage.species, Move::kSketch);
  // Gen 8 has no Smeargle, and Gen 9 had none at first.
  const bool sketches_all =
      applicant.sketches_new_moves || edition.id() == "gen9";
  if (sketch != nullptr &&
      !applicant.dex[move].Has(kNoSketch | kZMove | kMaxMove) &&
      (sketches_all || edition[move].generation <= 7)) {
    return sketch;
  }
  return edition.SourcesOf(stage.species, move);
}

void AddWays(const Applicant& applicant, const Stage& stage,
             const MoveSources& sources, Ways& ways) {
  const SpeciesFacts& own = applicant.edition[applicant.set.species];
  const int depth = std::min(stage.depth, kDepths - 1);
  if (stage.eggs_only) {
    ways.taught[0] |= sources.egg & From(9);
    return;
  }
  ways.listed = true;
  // Pokémon HOME lets it recall a move that it would learn in Gen 9 anyway.
  const bool recalls = sources.level[9] != 0;
  Generations counted = From(recalls ? 1 : applicant.first_generation);
  if (applicant.has_hidden_ability() && applicant.checks_ability &&
      !applicant.has_ability_patch())
    counted &= From(own.no_hidden_in_gen5 ? 6 : 5);
  // What evolves only in Alola has been evolved since Gen 7.
  const bool left_behind = own.evolves_in_alola && depth > 0;
  if (left_behind) counted &= From(0, 7);
  for (int generation = 1; generation < kGenerations; ++generation) {
    const int level = sources.level[generation];
    if (level == 0 || (counted >> generation & 1) == 0) continue;
    // The glitch lets an egg of Gen 3 learn all that it would by level.
    const bool glitched = applicant.pomeg_glitch && generation == 3 &&
                          applicant.set.training.level >= 5 &&
                          applicant.edition[stage.species].hatches;
    if (level <= applicant.set.training.level || glitched) {
      ways.taught[depth] |= 1 << generation;
      continue;
    }
    if (ways.least_level == 0 || level < ways.least_level)
      ways.least_level = level;
    if (applicant.edition[stage.species].hatches &&
        HasMotherWith(applicant, stage.species, ways.move))
      ways.inherited[depth] |= 1 << generation;
  }
  // From Gen 8 on, egg moves also pass between grown Pokémon.
  ways.taught[0] |= sources.egg & (left_behind ? From(9) : counted & From(8));
  ways.egg[depth] |= sources.egg & counted & From(0, 7);
  ways.dream_world |= sources.dream_world && (counted >> 5 & 1) != 0;
  ways.virtual_console |=
      sources.virtual_console && applicant.first_generation < 7;
  ways.lets_go |=
      sources.lets_go && applicant.first_generation < 8 && !left_behind;
  ways.from_an_event |= sources.events != 0;
}

Ways WaysTo(const Applicant& applicant, Move move) {
  Ways ways = {move};
  for (const Stage& stage : applicant.edition[applicant.set.species].line) {
    if (const MoveSources* sources = SourcesAt(applicant, stage, move))
      AddWays(applicant, stage, *sources, ways);
  }
  return ways;
}

Origin GoOrigin(const Applicant& applicant) {
  const auto& limits =
      applicant.edition[applicant.set.species].go[applicant.shiny];
  return {Kind::kGo,
          kDepths - 1,
          {.generation = limits ? 8 : 0,
           .level = limits ? limits->level : 0,
           .shine = Gift::Shine::kMay}};
}

class Historian {
 public:
  explicit Historian(const Applicant& applicant)
      : applicant_(applicant),
        edition_(applicant.edition),
        facts_(edition_[applicant.set.species]) {
    for (const Move move : applicant.set.moves) {
      if (move != Move::kNone && applicant.checks_moves)
        ways_.push_back(WaysTo(applicant, move));
    }
    if (!applicant.checks_origin) return;
    only_from_ = facts_.only_from;
    int depth = 0;
    for (Species stage = applicant.set.species;
         stage != Species::kNone && evolves_at_ == 0;
         stage = edition_[stage].pre_evolution, ++depth) {
      if (edition_[stage].evolves_at <= applicant.set.training.level) continue;
      evolves_at_ = edition_[stage].evolves_at;
      too_young_depth_ = depth;
    }
  }

  std::optional<TeamProblem> Check() const {
    const int all = (1 << ways_.size()) - 1;
    if (!AnyOrigin([&](const Origin& origin) {
          return Fits(origin) && Leads(origin, all);
        }))
      return Explain(all);
    const bool go_only =
        std::ranges::count(kOnlyFromGo, applicant_.set.species) != 0;
    const Origin go = GoOrigin(applicant_);
    if (!go_only || !applicant_.checks_origin || !facts_.go[0] || Fits(go))
      return std::nullopt;
    return TeamProblem{.cause = Cause::kEvent,
                       .text = "comes only from Pokémon GO, so it must " +
                               Words(UnmetDemand(applicant_, go), go)};
  }

 private:
  static constexpr Species kOnlyFromGo[] = {
      Species::kMeltan, Species::kMelmetal, Species::kGimmighoulRoaming};

  bool Fits(const Origin& origin) const {
    return UnmetDemand(applicant_, origin) == Demand::kNone;
  }

  // The likeliest first.
  template <typename Test>
  bool AnyOrigin(Test test) const {
    const bool gigantamax_gift = applicant_.set.species == Species::kMelmetal &&
                                 applicant_.set.gigantamax &&
                                 !facts_.events.empty();
    if (gigantamax_gift) return AnyEvent(Species::kMelmetal, 0, test);
    const bool common = only_from_ == Species::kNone && evolves_at_ == 0;
    if (common && AnyCommonOrigin(test)) return true;
    for (const Stage& stage : facts_.line) {
      if (stage.eggs_only ||
          (evolves_at_ != 0 && stage.depth > too_young_depth_))
        continue;
      // Showdown asks which stage an event gave only if a move comes from it.
      if (AnyEvent(stage.species, common ? stage.depth : kDepths - 1, test))
        return true;
    }
    if (evolves_at_ == 0 && AnyEvent(only_from_, kDepths - 1, test))
      return true;
    return (!common && test(GoOrigin(applicant_))) || AnyTransfer(test);
  }

  template <typename Test>
  bool AnyCommonOrigin(Test test) const {
    const bool born_hidden = applicant_.has_hidden_ability() &&
                             !applicant_.has_ability_patch() &&
                             applicant_.checks_ability;
    const int earliest =
        std::max(born_hidden                  ? 5
                 : edition_.generation() >= 3 ? 3
                                              : 1,
                 edition_.generation() < 8 ? applicant_.first_generation : 1);
    for (const Kind kind : {Kind::kWild, Kind::kEgg}) {
      for (const Stage& stage : facts_.line) {
        if (stage.eggs_only) continue;
        const int first =
            std::max(earliest, edition_[stage.species].generation);
        for (int generation = first;
             generation <=
             (kind == Kind::kWild ? first : edition_.generation());
             ++generation) {
          const int level = kind == Kind::kEgg && generation == 3 ? 5 : 1;
          if (test(Origin{kind,
                          stage.depth,
                          {generation, level, Gift::Shine::kMay},
                          stage.species}))
            return true;
        }
      }
    }
    return facts_.line.empty() &&
           test(Origin{
               Kind::kWild, 0, {edition_.generation(), 1, Gift::Shine::kMay}});
  }

  template <typename Test>
  bool AnyEvent(Species giver, int depth, Test test) const {
    const std::vector<Gift>& events = edition_[giver].events;
    for (int i = 0; i < std::ssize(events); ++i) {
      if (test(Origin{Kind::kEvent, depth, events[i], giver, i})) return true;
    }
    return false;
  }

  template <typename Test>
  bool AnyTransfer(Test test) const {
    const auto needed = [&](bool Ways::* way) {
      return std::ranges::any_of(ways_, way);
    };
    const Species species = applicant_.set.species;
    const bool mew = species == Species::kMew,
               celebi = species == Species::kCelebi;
    const Gift::Shine shine = mew ? Gift::Shine::kNever : Gift::Shine::kMay;
    if (needed(&Ways::lets_go) &&
        test(Origin{
            Kind::kLetsGo,
            kDepths - 1,
            {.generation = 8, .shine = shine, .perfect_ivs = mew ? 3 : 0}}))
      return true;
    if (evolves_at_ != 0) return false;
    const bool has_hidden = facts_.abilities[2] != Ability::kNone;
    if (needed(&Ways::dream_world) &&
        test(Origin{
            Kind::kDreamWorld,
            kDepths - 1,
            {.generation = 5,
             .level = 10,
             .hidden_ability = has_hidden && !facts_.no_hidden_in_gen5}}))
      return true;
    const bool old_enough =
        needed(&Ways::virtual_console) ||
        (only_from_ != Species::kNone && facts_.generation <= 2 &&
         (applicant_.first_generation <= 2 || edition_.generation() >= 8));
    int depth = 0;
    for (const Stage& stage : facts_.line) {
      if (edition_[stage.species].generation <= 2) depth = stage.depth;
    }
    return old_enough && test(Origin{Kind::kVirtualConsole,
                                     depth,
                                     {.generation = 7,
                                      .level = mew      ? 5
                                               : celebi ? 30
                                                        : 3,
                                      .shine = shine,
                                      .hidden_ability = has_hidden,
                                      .perfect_ivs = mew || celebi ? 5 : 3}});
  }

  bool ComesWith(const Origin& origin, const Ways& ways) const {
    const int depth = std::min(origin.depth, kDepths - 1);
    switch (origin.kind) {
      case Kind::kWild:
        return false;
      case Kind::kEgg:
        return ((ways.egg[depth] | ways.inherited[depth]) >>
                    origin.gift.generation &
                1) != 0;
      case Kind::kEvent: {
        const MoveSources* sources =
            ways.from_an_event ? edition_.SourcesOf(origin.giver, ways.move)
                               : nullptr;
        return sources != nullptr &&
               (sources->events >> origin.event & 1) != 0 &&
               (origin.gift.generation >= applicant_.first_generation ||
                sources->level[9] != 0);
      }
      case Kind::kDreamWorld:
        return ways.dream_world;
      case Kind::kVirtualConsole:
        return ways.virtual_console;
      case Kind::kLetsGo:
      case Kind::kGo:
        return ways.lets_go;
    }
    return false;
  }

  // Whether it can learn the moves in `wanted`, a bit for each, after that
  // start.
  bool Leads(const Origin& origin, int wanted) const {
    int given = 0;
    for (int i = 0; i < ways_.size(); ++i)
      given |= ComesWith(origin, ways_[i]) << i;
    given &= wanted;
    // The fewer moves it has to come with, the less that demands.
    for (int kept = 0;; kept = (kept - given) & given) {
      if (CanBeTaught(origin, wanted & ~kept) && CanComeWith(origin, kept))
        return true;
      if (kept == given) return false;
    }
  }

  // It evolves in some generations, and learns each move while at a stage that
  // can.
  bool CanBeTaught(const Origin& origin, int wanted) const {
    const int start = origin.gift.generation, now = edition_.generation();
    for (int first = start; first <= (origin.depth >= 2 ? now : start);
         ++first) {
      for (int second = first; second <= (origin.depth >= 1 ? now : start);
           ++second) {
        bool all = true;
        for (int i = 0; i < ways_.size() && all; ++i) {
          const auto& taught = ways_[i].taught;
          all = (wanted >> i & 1) == 0 || (taught[0] & From(second)) != 0 ||
                (origin.depth >= 1 && (taught[1] & From(first, second)) != 0) ||
                (origin.depth >= 2 && (taught[2] & From(start, first)) != 0);
        }
        if (all) return true;
      }
    }
    return false;
  }

  bool CanComeWith(const Origin& origin, int kept) const {
    if (origin.kind == Kind::kDreamWorld)
      return std::popcount(static_cast<unsigned>(kept)) <= 1;
    if (origin.kind != Kind::kEgg) return true;
    const int generation = origin.gift.generation;
    const SpeciesData& hatchling = applicant_.dex[origin.giver];
    const bool always_female =
        hatchling.fixed_gender && hatchling.gender == Gender::kFemale;
    SmallList<Move, kMaxMoves> from_father;
    bool any_inherited = false;
    for (int i = 0; i < ways_.size(); ++i) {
      if ((kept >> i & 1) == 0) continue;
      const bool is_egg_move =
          (ways_[i].egg[std::min(origin.depth, kDepths - 1)] >> generation &
           1) != 0;
      // Mothers pass on egg moves since Gen 6.
      if (is_egg_move ? generation < 6 : always_female)
        from_father.push_back(ways_[i].move);
      any_inherited |= !is_egg_move && always_female;
    }
    return (from_father.size() <= 1 && !any_inherited) ||
           HasAFather(edition_, applicant_.dex, origin.giver, generation,
                      {from_father.begin(), from_father.end()});
  }

  std::string Names(int moves) const {
    std::vector<std::string_view> names;
    for (int i = 0; i < ways_.size(); ++i) {
      if ((moves >> i & 1) != 0) names.push_back(NameOf(ways_[i].move));
    }
    return absl::StrJoin(names, " and ");
  }

  // What the origin that comes nearest to the set demands of it.
  std::string NearestDemand(int moves) const {
    std::pair<Demand, Origin> nearest = {Demand::kNone, {}};
    AnyOrigin([&](const Origin& origin) {
      const Demand demand = UnmetDemand(applicant_, origin);
      const bool nearer = demand > nearest.first ||
                          (demand == nearest.first &&
                           origin.gift.level < nearest.second.gift.level);
      if (demand > Demand::kGeneration && nearer && Leads(origin, moves))
        nearest = {demand, origin};
      return false;
    });
    return Words(nearest.first, nearest.second);
  }

  // By the fewest moves that are too many.
  TeamProblem Explain(int all) const {
    int fewest = all;
    for (int moves = 0; moves < all; ++moves) {
      if (std::popcount(static_cast<unsigned>(moves)) <
              std::popcount(static_cast<unsigned>(fewest)) &&
          !AnyOrigin([&](const Origin& origin) {
            return Fits(origin) && Leads(origin, moves);
          })) {
        fewest = moves;
      }
    }
    const std::string demand = NearestDemand(fewest);
    const auto problem = [](Cause cause, const auto&... words) {
      return TeamProblem{.cause = cause, .text = absl::StrCat(words...)};
    };
    const int level = applicant_.set.training.level;
    if (fewest == 0 && evolves_at_ != 0)
      return problem(Cause::kLevel, "must be at least level ", evolves_at_,
                     " to have evolved");
    if (fewest == 0) {
      return problem(Cause::kEvent, "comes only from events, and ",
                     demand.empty() ? "this format allows none of them"
                                    : "for that it must " + demand);
    }
    const Ways* sole =
        std::has_single_bit(static_cast<unsigned>(fewest))
            ? &ways_[std::countr_zero(static_cast<unsigned>(fewest))]
            : nullptr;
    if (sole != nullptr && sole->least_level > level)
      return problem(Cause::kMove, "learns ", Names(fewest), " at level ",
                     sole->least_level, ", and is level ", level);
    if (!demand.empty())
      return problem(Cause::kEvent, "must ", demand, " to know ",
                     Names(fewest));
    if (sole == nullptr)
      return problem(Cause::kMove, "cannot know ", Names(fewest), " together");
    return problem(Cause::kMove, "cannot learn ", Names(fewest),
                   !sole->listed ? ""
                   : evolves_at_ != 0
                       ? " at its level"
                       : " in the games that this format allows");
  }

  const Applicant& applicant_;
  const Edition& edition_;
  const SpeciesFacts& facts_;
  SmallList<Ways, kMaxMoves> ways_;
  Species only_from_ = Species::kNone;
  // If it is below the level at which one of its stages evolves.
  int evolves_at_ = 0, too_young_depth_ = 0;
};

}  // namespace

std::optional<TeamProblem> CheckHistory(const Applicant& applicant) {
  return Historian(applicant).Check();
}

bool CouldBeFromGo(const Applicant& applicant) {
  return UnmetDemand(applicant, GoOrigin(applicant)) == Demand::kNone;
}

std::vector<Move> MovePool(const Applicant& applicant) {
  std::vector<Move> pool;
  const auto any = [](const auto& by_depth) {
    return std::ranges::any_of(by_depth,
                               [](Generations some) { return some != 0; });
  };
  std::vector<Move> listed;
  for (const Stage& stage : applicant.edition[applicant.set.species].line) {
    for (const MoveSources& sources : applicant.edition.Learnset(stage.species))
      listed.push_back(sources.move);
  }
  std::ranges::sort(listed);
  const bool sketches = std::ranges::binary_search(listed, Move::kSketch);
  for (int i = 1; i < kCountOf<Move>; ++i) {
    const auto move = static_cast<Move>(i);
    if (!sketches && !std::ranges::binary_search(listed, move)) continue;
    const Ways ways = WaysTo(applicant, move);
    if (any(ways.taught) || any(ways.egg)) pool.push_back(move);
  }
  return pool;
}

}  // namespace pokeround::internal
