#include "mechanics/formulas/query.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "mechanics/formulas/hits.h"
#include "mechanics/formulas/minecraft.h"
#include "mechanics/formulas/pokemon.h"
#include "mechanics/formulas/steps.h"
#include "mechanics/formulas/warframe.h"

namespace pokeround::formulas {
namespace {

using Query = v1::FormulaQuery;
using Result = v1::FormulaResult;

static_assert(static_cast<int>(DamageSource::kKillCommand) ==
              Query::Minecraft::Source_MAX);

// What one hit deals: a Pokémon's equally likely rolls, or else `spread`.
struct Hit {
  std::vector<int64_t> rolls;
  HitDamage spread;
};

template <typename Message>
BaseInputs InputsOf(const Message& query) {
  return {query.level(), query.attack(), query.power(), query.defense()};
}

// Runs `formula` on each roll, and explains the last.
template <typename Message, typename Formula>
absl::StatusOr<Hit> RollAll(const Message& query, Formula formula,
                            Result& result, Explanation* explanation) {
  const int first = query.has_roll() ? query.roll() : kLowestRoll;
  const int last = query.has_roll() ? query.roll() : kHighestRoll;
  Hit hit;
  for (int roll = first; roll <= last; ++roll) {
    const Factors factors = {
        query.same_type(),
        query.has_effectiveness() ? query.effectiveness() : 1, roll};
    const absl::StatusOr<int64_t> damage =
        formula(InputsOf(query), factors, roll == last ? explanation : nullptr);
    if (!damage.ok()) return damage.status();
    hit.rolls.push_back(*damage);
    result.add_rolls(*damage);
  }
  return hit;
}

absl::StatusOr<Hit> Run(const Query::Simple& query, Result& result,
                        Explanation* explanation) {
  return RollAll(query, SimpleDamage, result, explanation);
}

absl::StatusOr<Hit> Run(const Query::BaseTerm& query, Result& result,
                        Explanation* explanation) {
  const absl::StatusOr<int64_t> base = BaseTerm(InputsOf(query), explanation);
  if (!base.ok()) return base.status();
  return Hit{.rolls = {*base}};
}

absl::StatusOr<Hit> Run(const Query::Gen3& query, Result& result,
                        Explanation* explanation) {
  const auto formula = [&](const BaseInputs& inputs, const Factors& factors,
                           Explanation* steps) {
    return Gen3Damage(inputs, factors,
                      query.has_modifier() ? query.modifier() : 1, steps);
  };
  return RollAll(query, formula, result, explanation);
}

absl::StatusOr<Hit> Run(const Query::Minecraft& query, Result& result,
                        Explanation* explanation) {
  if (!Query::Minecraft::Source_IsValid(query.source())) {
    return absl::InvalidArgumentError(
        absl::StrCat("source: there is no source number ", query.source()));
  }
  const Defences defences = {
      .armour = query.armour(),
      .toughness = query.toughness(),
      .protection = query.protection(),
      .blast_protection = query.blast_protection(),
      .fire_protection = query.fire_protection(),
      .projectile_protection = query.projectile_protection(),
      .feather_falling = query.feather_falling(),
      .resistance = query.resistance(),
  };
  const absl::StatusOr<ArmourResult> armour = DamageThroughArmour(
      query.damage(), static_cast<DamageSource>(query.source()), defences,
      explanation);
  if (!armour.ok()) return armour.status();
  Result::Minecraft& details = *result.mutable_minecraft();
  details.set_points(armour->points);
  details.set_protection_factor(armour->protection_factor);
  details.set_reduction(armour->reduction);
  return Hit{.spread = {.least = armour->taken}};
}

absl::StatusOr<Hit> Run(const Query::Warframe& query, Result& result,
                        Explanation* explanation) {
  if (!query.has_base_multiplier())
    return absl::InvalidArgumentError("base_multiplier: must be given");
  if (absl::Status status =
          internal::CheckBounds({{"samples", query.samples(), 0, 1e6}});
      !status.ok()) {
    return status;
  }
  const Weapon weapon = {
      .damage = query.has_damage() ? query.damage() : 1,
      .base_chance = query.base_chance(),
      .chance_bonuses = {query.chance_bonuses().begin(),
                         query.chance_bonuses().end()},
      .flat_chance = query.flat_chance(),
      .base_multiplier = query.base_multiplier(),
      .multiplier_bonuses = {query.multiplier_bonuses().begin(),
                             query.multiplier_bonuses().end()},
      .pellets = query.has_pellets() ? query.pellets() : 1,
  };
  const absl::StatusOr<CriticalHits> hits =
      CriticalHits::Of(weapon, explanation);
  if (!hits.ok()) return hits.status();
  Result::Warframe& details = *result.mutable_warframe();
  details.set_chance(hits->chance());
  details.set_multiplier(hits->multiplier());
  for (const Tier& tier : hits->Tiers()) {
    Result::Warframe::Tier& out = *details.add_tiers();
    out.set_tier(tier.number);
    out.set_probability(tier.probability);
    out.set_multiplier(tier.multiplier);
    out.set_colour(ColourOf(tier.number, query.orange_tier()));
  }
  std::mt19937_64 random(query.seed());
  for (int i = 0; i < query.samples(); ++i)
    details.add_samples(hits->SampleShot(random));
  return Hit{.spread = hits->ShotDamage()};
}

absl::StatusOr<Hit> Run(const Query& query, Result& result,
                        Explanation* explanation) {
  const auto run = [&](std::string_view field,
                       const auto& formula) -> absl::StatusOr<Hit> {
    absl::StatusOr<Hit> hit = Run(formula, result, explanation);
    if (hit.ok()) return hit;
    return absl::InvalidArgumentError(
        absl::StrCat(field, ".", hit.status().message()));
  };
  switch (query.formula_case()) {
    case Query::kSimple:
      return run("simple", query.simple());
    case Query::kBaseTerm:
      return run("base_term", query.base_term());
    case Query::kGen3:
      return run("gen3", query.gen3());
    case Query::kMinecraft:
      return run("minecraft", query.minecraft());
    case Query::kWarframe:
      return run("warframe", query.warframe());
    case Query::FORMULA_NOT_SET:
      break;
  }
  return absl::InvalidArgumentError(
      "formula: give one of simple, base_term, gen3, minecraft and warframe");
}

// Amounts must come in rising order.
void AddOutcome(double damage, double probability, Result& result) {
  if (result.outcomes().empty()) result.set_min_damage(damage);
  if (result.outcomes().empty() || damage != result.max_damage())
    result.add_outcomes()->set_damage(damage);
  Result::Outcome& outcome = *result.mutable_outcomes()->rbegin();
  outcome.set_probability(outcome.probability() + probability);
  result.set_max_damage(damage);
  result.set_mean_damage(result.mean_damage() + damage * probability);
}

void AddOutcomes(const Hit& hit, Result& result) {
  for (int64_t roll : hit.rolls) {
    AddOutcome(static_cast<double>(roll),
               1 / static_cast<double>(hit.rolls.size()), result);
  }
  if (!hit.rolls.empty()) return;
  for (size_t i = 0; i < hit.spread.odds.size(); ++i) {
    AddOutcome(hit.spread.least + static_cast<double>(i) * hit.spread.step,
               hit.spread.odds[i], result);
  }
}

void AddCounts(const std::vector<HitCount>& counts, Result::HitsToZero& out) {
  out.set_never(counts.empty());
  double cumulative = 0;
  for (const auto& [hits, probability] : counts) {
    cumulative = hits == counts.back().hits
                     ? 1
                     : std::min(1.0, cumulative + probability);
    Result::HitsToZero::Count& count = *out.add_counts();
    count.set_hits(hits);
    count.set_probability(probability);
    count.set_cumulative(cumulative);
    out.set_mean(out.mean() + static_cast<double>(hits) * probability);
  }
}

// A long list is thinned to the counts at which a further 5% is reached.
void DescribeCounts(const Result::HitsToZero& hits, std::string& text) {
  constexpr int kMostLines = 20;
  if (hits.never()) {
    text += "Hits to 0 HP: never\n";
    return;
  }
  if (hits.counts_size() == 1) {
    absl::StrAppend(&text, "Hits to 0 HP: ", hits.counts(0).hits(), "\n");
    return;
  }
  absl::StrAppendFormat(&text, "Hits to 0 HP: %.6g on average\n", hits.mean());
  int reached = 0;
  for (const Result::HitsToZero::Count& count : hits.counts()) {
    const int before = std::exchange(
        reached, static_cast<int>(count.cumulative() * kMostLines + 1e-3));
    if (hits.counts_size() > kMostLines && reached == before) continue;
    absl::StrAppendFormat(&text, "  %d: %.6g%% (%.6g%% by then)\n",
                          count.hits(), 100 * count.probability(),
                          100 * count.cumulative());
  }
}

void DescribeTiers(const Result::Warframe& warframe, std::string& text) {
  for (const Result::Warframe::Tier& tier : warframe.tiers()) {
    absl::StrAppendFormat(&text, "Tier %d (%s): %.10g%% of hits, × %.10g\n",
                          tier.tier(), tier.colour(), 100 * tier.probability(),
                          tier.multiplier());
  }
  if (warframe.samples().empty()) return;
  const auto append = [](std::string* out, double damage) {
    absl::StrAppendFormat(out, "%.10g", damage);
  };
  absl::StrAppend(&text,
                  "Samples: ", absl::StrJoin(warframe.samples(), ", ", append),
                  "\n");
}

}  // namespace

absl::StatusOr<Result> Evaluate(const Query& query) {
  Result result;
  Explanation explanation;
  const absl::StatusOr<Hit> hit =
      Run(query, result, query.explain() ? &explanation : nullptr);
  if (!hit.ok()) return hit.status();
  AddOutcomes(*hit, result);
  if (query.has_hp()) {
    const absl::StatusOr<std::vector<HitCount>> counts =
        hit->rolls.empty() ? HitsToZero(query.hp(), hit->spread)
                           : HitsToZeroByRolls(query.hp(), hit->rolls);
    if (!counts.ok()) return counts.status();
    AddCounts(*counts, *result.mutable_hits_to_zero());
  }
  result.mutable_explanation()->Add(explanation.begin(), explanation.end());
  return result;
}

std::string Describe(const Result& result) {
  std::string text;
  for (const std::string& line : result.explanation())
    absl::StrAppend(&text, line, "\n");
  if (!text.empty()) text += "\n";
  absl::StrAppendFormat(&text, "Damage: %.12g", result.min_damage());
  if (result.outcomes_size() > 1) {
    absl::StrAppendFormat(&text, " to %.12g, %.10g on average",
                          result.max_damage(), result.mean_damage());
  }
  if (result.has_minecraft()) {
    absl::StrAppendFormat(&text, " (%.10g%% stopped)",
                          100 * result.minecraft().reduction());
  }
  text += "\n";
  if (result.rolls_size() > 1) {
    absl::StrAppend(&text, "Rolls: ", absl::StrJoin(result.rolls(), ", "),
                    "\n");
  }
  DescribeTiers(result.warframe(), text);
  if (result.has_hits_to_zero()) DescribeCounts(result.hits_to_zero(), text);
  return text;
}

}  // namespace pokeround::formulas
