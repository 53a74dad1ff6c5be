#include "sim/follow/ranges.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"
#include "sim/follow/broad_sets.h"
#include "sim/follow/hypothesis.h"
#include "sim/follow/journal.h"
#include "sim/follow/training.h"

namespace pokeround::follow {
namespace {

using internal::Hypothesis;
using internal::Misfit;

struct Rung {
  int value;
  Training training;
};

// Finds each bound by bisection, with the whole log read for each try.
class Prober {
 public:
  Prober(const internal::Journal& journal, MonId id)
      : journal_(journal),
        dex_(journal.tracker().rules().dex()),
        id_(id),
        known_(journal.tracker().record(id)) {}

  std::vector<StatRange> Ranges() const {
    using enum Stat;
    std::vector<StatRange> ranges;
    const auto plain = Probe(Abilities()[0], Item::kNone, {}, /*bulky=*/false);
    for (const Stat stat : {kSpe, kAtk, kSpa, kDef, kSpd}) {
      if (plain.has_value() && !plain->tested.Has(stat)) continue;
      const std::vector<Rung> ladder = Ladder(stat);
      StatRange range = {stat, ladder.front().value, ladder.back().value};
      for (const Item item : Items(stat)) {
        if (auto way = WayWith(stat, item, ladder))
          range.ways.push_back(*std::move(way));
      }
      const auto says_nothing = [&](const StatRange::Way& way) {
        return way.item == Item::kNone && way.least == range.floor &&
               way.most == range.ceiling;
      };
      if (!range.ways.empty() && !says_nothing(range.ways[0]))
        ranges.push_back(std::move(range));
    }
    return ranges;
  }

 private:
  std::vector<Ability> Abilities() const {
    if (known_.shown.ability != Ability::kNone) return {known_.shown.ability};
    const auto& all = dex_[known_.shown.species].abilities;
    std::vector<Ability> abilities(all.begin(), all.end());
    abilities.erase(
        std::remove(abilities.begin() + 1, abilities.end(), Ability::kNone),
        abilities.end());
    return abilities;
  }

  // Those that raise the stat and never show.
  std::vector<Item> Items(Stat stat) const {
    using enum Item;
    std::vector<Item> items = {kNone};
    if (known_.item_shown || dex_[known_.forme].required_item != kNone)
      return items;
    constexpr PerStat<Item> kRaises = {
        {kNone, kChoiceBand, kNone, kChoiceSpecs, kAssaultVest, kChoiceScarf}};
    const bool defends = stat == Stat::kDef || stat == Stat::kSpd;
    const Item other =
        defends && dex_[known_.forme].can_evolve ? kEviolite : kRaises[stat];
    if (other != kNone && dex_[other].standard) items.push_back(other);
    return items;
  }

  // Each value that the stat can have, lowest first, by its cheapest training.
  std::vector<Rung> Ladder(Stat stat) const {
    const Stat other = stat == Stat::kAtk ? Stat::kSpa : Stat::kAtk;
    std::vector<Rung> ladder;
    for (const Nature nature :
         {Nature::kSerious, internal::NatureThat(dex_, stat, other),
          internal::NatureThat(dex_, other, stat)}) {
      for (int effort = 0; effort <= internal::MostEffort(dex_); ++effort) {
        Training training = {.level = known_.shown.training.level,
                             .nature = nature};
        internal::SetEffort(dex_, stat, effort, training);
        ladder.push_back(
            {RawStats(dex_, known_.forme, training)[stat], training});
      }
    }
    std::ranges::stable_sort(ladder, {}, &Rung::value);
    ladder.erase(std::ranges::unique(ladder, {}, &Rung::value).begin(),
                 ladder.end());
    return ladder;
  }

  // None if the log rules out the ability or the item. A share of HP bounds a
  // defence least from below with the most HP, and from above with the fewest.
  std::optional<Hypothesis::Bounds> Probe(Ability ability, Item item,
                                          Training training, bool bulky) const {
    training.level = known_.shown.training.level;
    internal::SetEffort(dex_, Stat::kHp, bulky ? internal::MostEffort(dex_) : 0,
                        training);
    internal::MatchMaxHp(dex_, known_.shown.species, known_.max_hp, training);
    const Item required = dex_[known_.forme].required_item;
    internal::Premises premises = journal_.premises();
    premises[SideOf(id_)][MemberOf(id_)] = {
        internal::WithFacts({.species = known_.shown.species,
                             .ability = ability,
                             .item = required != Item::kNone ? required : item,
                             .training = training},
                            known_),
        known_.name, internal::Certainty::kSupposed};
    Hypothesis hypothesis(journal_.tracker().rules(), journal_.format(),
                          premises, id_);
    hypothesis.KeepHpWide();
    for (const internal::PublicEvent& event : journal_.history().events) {
      Misfit misfit;
      hypothesis.Observe(event, journal_.history(), misfit);
      if ((misfit.kind == Misfit::Kind::kBarred && misfit.effect == item) ||
          (misfit.kind == Misfit::Kind::kSilence && misfit.effect == ability)) {
        return std::nullopt;
      }
    }
    return hypothesis.bounds();
  }

  std::optional<StatRange::Way> WayWith(Stat stat, Item item,
                                        const std::vector<Rung>& ladder) const {
    auto least = ladder.end(), above = ladder.begin();
    for (const Ability ability : Abilities()) {
      const auto too_low = [&](const Rung& rung) {
        const auto bounds = Probe(ability, item, rung.training, /*bulky=*/true);
        return !bounds.has_value() || bounds->too_low.Has(stat);
      };
      const auto low_enough = [&](const Rung& rung) {
        const auto bounds =
            Probe(ability, item, rung.training, /*bulky=*/false);
        return bounds.has_value() && !bounds->too_high.Has(stat);
      };
      if (too_low(ladder.back())) continue;
      const auto first = too_low(ladder.front())
                             ? std::ranges::partition_point(ladder, too_low)
                             : ladder.begin();
      const auto end =
          low_enough(ladder.back())
              ? ladder.end()
              : std::partition_point(first, ladder.end(), low_enough);
      if (first == end) continue;
      least = std::min(least, first);
      above = std::max(above, end);
    }
    if (least == ladder.end()) return std::nullopt;
    const int evs = least->training.evs[stat];
    const bool raised = dex_[least->training.nature].raised == stat;
    return StatRange::Way{
        item, least->value, above[-1].value,
        evs != 0 || raised ? absl::StrCat(evs, raised ? "+" : "") : ""};
  }

  const internal::Journal& journal_;
  const Dex& dex_;
  MonId id_;
  const internal::Record& known_;
};

}  // namespace

std::vector<StatRanges> RangesOf(const Follower& follower, int side) {
  std::vector<StatRanges> all;
  if (!follower.started()) return all;
  const internal::Journal& journal = follower.journal();
  for (const MonId id : journal.tracker().Strangers(side)) {
    const internal::Record& known = journal.tracker().record(id);
    StatRanges& ranges = all.emplace_back(StatRanges{known.shown.species});
    if (known.entered) ranges.stats = Prober(journal, id).Ranges();
  }
  return all;
}

std::string RangeText(const StatRange& range) {
  const auto describe = [&](std::string* out, const StatRange::Way& way) {
    const bool from_floor = way.least == range.floor,
               to_ceiling = way.most == range.ceiling;
    absl::StrAppend(
        out,
        from_floor && to_ceiling ? "any"
        : from_floor             ? absl::StrCat("at most ", way.most)
        : way.least == way.most  ? absl::StrCat(way.least)
        : to_ceiling             ? absl::StrCat("at least ", way.least)
                                 : absl::StrCat(way.least, " to ", way.most),
        way.training.empty() ? "" : absl::StrCat(" (needs ", way.training, ")"),
        way.item == Item::kNone ? "" : " with ", NameOf(way.item));
  };
  return absl::StrCat(
      NameOf(range.stat), " ", absl::StrJoin(range.ways, ", or ", describe),
      range.ways[0].item != Item::kNone ? ", and none fits without" : "");
}

}  // namespace pokeround::follow
