// What a name is, in figures and in lines to read.

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/draft.h"
#include "sim/calc/answers.h"
#include "sim/calc/questions/description.h"
#include "sim/calc/questions/questions.h"
#include "sim/calc/questions/words.h"
#include "sim/calc/words.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::calc {
namespace internal {
namespace {

using Entry = v1::DexResult::Entry;
using Names = std::vector<std::string>;
using pokeround::internal::FindName;
using pokeround::internal::kSixStats;

template <typename List>
void AddFact(std::string_view label, const List& parts, Entry& entry) {
  if (!parts.empty())
    entry.add_facts(absl::StrCat(label, ": ", absl::StrJoin(parts, ", ")));
}

template <typename Test>
Names SpeciesThat(const Dex& dex, Test test) {
  Names names;
  for (int i = 1; i < kCapacityOf<Species>; ++i) {
    const auto id = static_cast<Species>(i);
    if (dex[id].standard && test(id, dex[id])) names.emplace_back(NameOf(id));
  }
  return names;
}

std::string BoostsText(Boosts boosts) {
  Names parts;
  ForEachStage([&](Stat stat) {
    if (boosts[stat] != 0)
      parts.push_back(absl::StrFormat("%+d %s", boosts[stat], NameOf(stat)));
  });
  return absl::StrJoin(parts, " and ");
}

void AddMatchups(const Dex& dex, const SpeciesData& data, Entry& entry) {
  std::map<double, Names, std::greater<>> by_factor;
  for (int i = 1; i < kCountOf<Type>; ++i) {
    double factor = 1;
    for (const Type type : data.types) {
      const Matchup matchup = dex.matchups[static_cast<Type>(i)][type];
      factor *= matchup == Matchup::kImmune
                    ? 0
                    : std::ldexp(1, static_cast<int>(matchup));
    }
    if (factor != 1)
      by_factor[factor].emplace_back(NameOf(static_cast<Type>(i)));
  }
  for (const auto& [factor, types] : by_factor)
    AddFact(absl::StrCat("Takes ×", factor), types, entry);
}

void Describe(const Format& format, Species id, Entry& entry) {
  const Dex& dex = DexOf(format.rules);
  const SpeciesData& data = dex[id];
  for (const Type type : data.types) {
    if (type != Type::kNone) entry.add_types(NameOf(type));
  }
  for (const Ability ability : data.abilities) {
    if (ability != Ability::kNone && dex.generation >= 3)
      entry.add_abilities(NameOf(ability));
  }
  WriteStats(data.base_stats, *entry.mutable_base_stats());
  entry.set_weight(data.weight / 10.0);
  Names stats;
  for (const Stat stat : kSixStats)
    stats.push_back(
        absl::StrCat(data.base_stats[stat], " ", kShortStats[stat]));
  const auto speed = [&](Nature nature, int evs, uint8_t iv) {
    Training training = {.level = static_cast<uint8_t>(format.level),
                         .nature = nature};
    training.evs[Stat::kSpe] = evs;
    training.ivs[Stat::kSpe] = iv;
    return RawStats(dex, id, training)[Stat::kSpe];
  };
  const int most = EvLimitsOf(dex).each;
  AddFact("Type", entry.types(), entry);
  entry.add_facts("Base stats: " + absl::StrJoin(stats, " / "));
  AddFact("Abilities", entry.abilities(), entry);
  entry.add_facts(absl::StrFormat(
      "Speed at level %d: %d least, %d untrained, %d trained, %d most",
      format.level, speed(Nature::kBrave, 0, 0), speed(Nature::kSerious, 0, 31),
      speed(Nature::kSerious, most, 31), speed(Nature::kJolly, most, 31)));
  entry.add_facts(absl::StrCat("Weight: ", entry.weight(), " kg"));
  AddMatchups(dex, data, entry);
  if (data.required_item != Item::kNone)
    entry.add_facts(absl::StrCat("Holds: ", NameOf(data.required_item)));
  AddFact("Other formes",
          SpeciesThat(dex,
                      [&](Species other, const SpeciesData& forme) {
                        return other != id &&
                               forme.base_species == data.base_species;
                      }),
          entry);
}

// The parts of a battle that an effect's handlers bear on.
void AddBearing(const Rules& rules, Effect effect, Entry& entry) {
  using enum Hook;
  constexpr std::pair<HookSet, std::string_view> kParts[] = {
      {{kStartingPower, kPower, kAttack, kDefense, kWeatherDamage, kFinalDamage,
        kFixedDamage, kTakeDamage},
       "damage"},
      {{kModifyType, kEffectiveness, kTotalEffectiveness, kIgnoreImmunity},
       "types"},
      {{kTry, kTryMove, kTryHit, kMayAffect, kRedirect},
       "whether a move connects"},
      {{kAccuracy, kSureHit}, "accuracy"},
      {{kCriticalStage, kMayCrit}, "critical hits"},
      {{kSpeed, kPriority, kBracket}, "the order of moves"},
      {{kWeight}, "weight"},
      {{kSwitchIn, kEntering}, "entry"},
      {{kDamagingHit, kAfterHit, kAfterHits, kAfterAttack, kKnockOut},
       "what follows a hit"},
      {{kChangeBoost, kTryBoost, kAfterEachBoost, kAfterBoost}, "stat stages"},
      {{kTryStatus, kAfterStatus}, "status"},
      {{kEndOfTurn, kWeatherTick}, "the end of a turn"},
      {{kTrap, kSwitchOut, kDragOut}, "switching"}};
  // Some work through a condition of their own name, as Flash Fire does.
  const Volatile own =
      entry.kind() == "move"
          ? Volatile::kNone
          : FindName<Volatile>(entry.name()).value_or(Volatile::kNone);
  Names parts;
  for (const auto& [hooks, name] : kParts) {
    if ((rules[effect].hooks | rules[own].hooks).HasAny(hooks))
      parts.emplace_back(name);
  }
  AddFact("Has rules of its own for", parts, entry);
}

std::string_view TargetText(MoveTarget target) {
  using enum MoveTarget;
  switch (target) {
    case kSelf:
      return "its user";
    case kAdjacentAlly:
      return "an ally";
    case kAdjacentAllyOrSelf:
      return "its user or an ally";
    case kAllAdjacent:
      return "all others";
    case kAllAdjacentFoes:
      return "both foes";
    case kAllies:
    case kAllySide:
    case kAllyTeam:
      return "its own side";
    case kFoeSide:
      return "the foes' side";
    case kAll:
      return "the field";
    case kRandomNormal:
      return "a foe at random";
    case kScripted:
      return "whoever hit its user";
    default:
      return "one Pokémon";
  }
}

Names EffectsOf(const MoveData& data) {
  Names effects;
  const auto add = [&](int chance, std::string_view what,
                       std::string_view whom) {
    if (!what.empty())
      effects.push_back(absl::StrCat(
          chance % 100 == 0 ? "" : absl::StrCat(chance, "% "), what, whom));
  };
  for (const std::string_view name :
       {NameOf(data.status), NameOf(data.volatile_status),
        NameOf(data.side_condition), NameOf(data.field_condition),
        NameOf(data.weather), NameOf(data.terrain)}) {
    add(0, name, "");
  }
  add(0, BoostsText(data.boosts), "");
  add(data.self_chance, BoostsText(data.self_boosts), " for its user");
  add(0, BoostsText(data.final_self_boosts), " for its user");
  for (const Secondary& secondary : data.secondaries) {
    add(secondary.chance, NameOf(secondary.status), "");
    add(secondary.chance, NameOf(secondary.volatile_status), "");
    add(secondary.chance, BoostsText(secondary.boosts), "");
    add(secondary.chance, BoostsText(secondary.self_boosts), " for its user");
  }
  for (const auto& [share, what] :
       {std::pair(data.drain, "drains "), std::pair(data.recoil, "recoil of "),
        std::pair(data.heal, "heals ")}) {
    if (share) effects.push_back(absl::StrCat(what, share.num, "/", share.den));
  }
  if (data.critical_stage != 0) effects.emplace_back("more critical hits");
  return effects;
}

void Describe(const Format& format, Move id, Entry& entry) {
  const Dex& dex = DexOf(format.rules);
  const MoveData& data = dex[id];
  entry.add_types(NameOf(data.type));
  entry.set_category(NameOf(data.category));
  entry.set_power(data.power);
  entry.set_accuracy(data.accuracy);
  entry.set_pp(MaxPp(dex, id));
  entry.set_priority(data.priority);
  entry.add_facts(
      absl::StrCat("Type: ", NameOf(data.type), ", ", NameOf(data.category)));
  if (data.power != 0)
    entry.add_facts(absl::StrCat("Base power: ", data.power));
  if (data.max_hits != 0)
    entry.add_facts(absl::StrCat("Hits: ",
                                 data.min_hits == data.max_hits
                                     ? ""
                                     : absl::StrCat(data.min_hits, " to "),
                                 data.max_hits));
  entry.add_facts(data.accuracy == 0
                      ? "Accuracy: it never misses"
                      : absl::StrCat("Accuracy: ", data.accuracy, "%"));
  entry.add_facts(absl::StrCat("PP: ", entry.pp()));
  if (data.priority != 0)
    entry.add_facts(absl::StrFormat("Priority: %+d", data.priority));
  entry.add_facts(absl::StrCat("Aims at: ", TargetText(data.target)));
  AddFact("Effects", EffectsOf(data), entry);
  constexpr std::pair<uint64_t, std::string_view> kFlags[] = {
      {kContact, "contact"},
      {kSound, "sound"},
      {kPunch, "punch"},
      {kBite, "bite"},
      {kBullet, "bullet"},
      {kPulse, "pulse"},
      {kPowder, "powder"},
      {kSlicing, "slicing"},
      {kWind, "wind"},
      {kDance, "dance"},
      {kCharges, "charges first"},
      {kRecharges, "recharges"},
      {kAlwaysCritical, "always critical"},
      {kBypassesSubstitute, "bypasses Substitute"},
      {kBreaksProtect, "breaks Protect"},
      {kIgnoresAbility, "ignores abilities"},
      {kSwitchesUser, "switches its user out"},
      {kForcesSwitch, "forces a switch"},
      {kOneHitKo, "one-hit KO"}};
  Names flags;
  for (const auto& [flag, name] : kFlags) {
    if (data.Has(flag)) flags.emplace_back(name);
  }
  AddFact("Flags", flags, entry);
  AddBearing(StandardRules(format.rules), id, entry);
}

void Describe(const Format& format, Ability id, Entry& entry) {
  const Dex& dex = DexOf(format.rules);
  AddBearing(StandardRules(format.rules), id, entry);
  if (dex[id].Has(kBreakable))
    entry.add_facts("Ignored by: Mold Breaker and its like");
  AddFact("Species",
          SpeciesThat(dex,
                      [&](Species, const SpeciesData& data) {
                        return std::ranges::count(data.abilities, id) != 0;
                      }),
          entry);
}

void Describe(const Format& format, Item id, Entry& entry) {
  const Dex& dex = DexOf(format.rules);
  const ItemData& data = dex[id];
  AddBearing(StandardRules(format.rules), id, entry);
  for (const auto& mega : data.megas) {
    if (mega.from != Species::kNone) entry.add_mega_evolves(NameOf(mega.from));
  }
  if (data.is_choice) entry.add_facts("Locks its holder into one move");
  if (data.boosts.any())
    entry.add_facts("When used up: " + BoostsText(data.boosts));
  if (data.z_type != Type::kNone)
    entry.add_facts(
        absl::StrCat("Z-Move for: ", NameOf(data.z_type), " moves"));
  if (data.z_move != Move::kNone)
    entry.add_facts(absl::StrCat("Z-Move: ", NameOf(data.z_move), ", from ",
                                 NameOf(data.z_move_from)));
  AddFact("Needed by",
          SpeciesThat(dex,
                      [&](Species, const SpeciesData& species) {
                        return species.required_item == id;
                      }),
          entry);
  if (data.fling_power != 0)
    entry.add_facts(absl::StrCat("Fling's power: ", data.fling_power));
}

template <typename T>
void AddEntry(const Format& format, std::string_view kind, std::optional<T> id,
              v1::DexResult& result) {
  if (!id || *id == T::kNone) return;
  Entry& entry = *result.add_entries();
  entry.set_kind(kind);
  entry.set_name(NameOf(*id));
  entry.set_available(DexOf(format.rules)[*id].standard);
  if (!entry.available())
    entry.add_facts(
        absl::StrCat("It cannot be had in ", NameOf(format.rules.game), "."));
  Describe(format, *id, entry);
}

template <typename T>
void AddEvery(const Format& format, std::string_view kind,
              v1::DexResult& result) {
  for (int i = 1; i < kCapacityOf<T>; ++i) {
    const auto id = static_cast<T>(i);
    if (!DexOf(format.rules)[id].exists) continue;
    AddEntry(format, kind, std::optional(id), result);
    result.mutable_entries()->rbegin()->clear_facts();
  }
}

void AddNatures(const Dex& dex, v1::DexResult& result) {
  for (int i = 1; i < kCountOf<Nature> && dex.generation >= 3; ++i) {
    const auto nature = static_cast<Nature>(i);
    Entry& entry = *result.add_entries();
    entry.set_kind("nature");
    entry.set_name(NameOf(nature));
    entry.set_available(true);
    if (dex[nature].raised == dex[nature].lowered) continue;
    entry.set_raised(IdOf(dex[nature].raised));
    entry.set_lowered(IdOf(dex[nature].lowered));
  }
}

absl::StatusOr<v1::DexResult> ListEvery(const Format& format,
                                        std::string_view kind) {
  v1::DexResult result;
  if (kind == "species") {
    AddEvery<Species>(format, kind, result);
  } else if (kind == "move") {
    AddEvery<Move>(format, kind, result);
  } else if (kind == "ability") {
    AddEvery<Ability>(format, kind, result);
  } else if (kind == "item") {
    AddEvery<Item>(format, kind, result);
  } else if (kind == "nature") {
    AddNatures(DexOf(format.rules), result);
  } else {
    return Invalid(
        "every: expected species, move, ability, item or nature, not ",
        Quote(kind));
  }
  return result;
}

absl::StatusOr<v1::DexResult> Answer(const v1::DexQuestion& question) {
  POKEROUND_ASSIGN_OR_RETURN(const Format format,
                             ReadFormat(question.format(), /*research=*/false));
  if (!question.every().empty()) {
    return question.name().empty() ? ListEvery(format, question.every())
                                   : Invalid("every: it goes without a name");
  }
  POKEROUND_ASSIGN_OR_RETURN(Words words, Words::Split(question.name()));
  const Meanings name = words.Name();
  words.Skip(name.length);
  if (!words.done()) return words.Unknown(/*expects_move=*/false);
  v1::DexResult result;
  AddEntry(format, "species", name.species, result);
  AddEntry(format, "move", name.move, result);
  AddEntry(format, "ability", name.ability, result);
  AddEntry(format, "item", name.item, result);
  if (!result.entries().empty()) return result;
  return absl::InvalidArgumentError(Quote(question.name()) +
                                    " is no species, move, ability or item");
}

}  // namespace
}  // namespace internal

absl::StatusOr<v1::DexResult> Ask(const v1::DexQuestion& question) {
  return internal::Answer(question);
}

}  // namespace pokeround::calc
