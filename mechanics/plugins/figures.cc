#include "mechanics/plugins/figures.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/state/pokemon.h"

namespace pokeround::internal {
namespace {

// Above this a raising nature overflows 16 bits, and can leave a stat of 0.
constexpr int kMostBaseStat = 248;

// Keeps the first fault.
class Checker {
 public:
  explicit Checker(const Dex& dex) : dex_(dex) {}

  void Need(bool holds, std::string_view field, std::string_view why) {
    if (!holds && !fault_) fault_ = {field, std::string(why)};
  }
  template <typename T>
  void Range(std::string_view field, T value, int least, int most) {
    const int number = static_cast<int>(value);
    if (number >= least && number <= most) return;
    Need(false, field,
         absl::StrCat("expected ", least, " to ", most, ", not ", number));
  }
  void Stages(std::string_view field, const Boosts& boosts) {
    ForEachStage([&](Stat stat) { Range(field, boosts[stat], -12, 12); });
  }
  void Share(std::string_view field, Fraction share) {
    Need(share.num <= share.den, field, "`num` cannot be more than `den`");
  }
  void BattleStat(std::string_view field, Stat stat) {
    Need(stat <= Stat::kSpe, field, "expected atk, def, spa, spd or spe");
  }
  // One that a species can have, or none.
  void PlainType(std::string_view field, Type type) {
    Need(type < Type::kTypeless && type != Type::kStellar, field,
         "expected one of the 18 types");
  }
  // A built-in entry may refer to one of a later game; an added one may not.
  template <typename Id>
  void Known(std::string_view field, Id id, Id built_in) {
    if (id == Id::kNone || id == built_in || dex_[id].exists) return;
    Need(false, field,
         absl::StrCat(NameOf(id), " is not in ", NameOf(dex_.game)));
  }

  std::optional<Fault> fault() && { return std::move(fault_); }

 private:
  const Dex& dex_;
  std::optional<Fault> fault_;
};

bool HasTeamForme(const Dex& dex, Species id) {
  constexpr int kLongestChain = 4;
  for (int i = 0; i < kLongestChain && id != Species::kNone; ++i)
    id = dex[id].battle_only_from;
  return id == Species::kNone;
}

void CheckEffects(Checker& check, const MoveData& move) {
  check.Share("drain", move.drain);
  check.Share("recoil", move.recoil);
  check.Share("heal", move.heal);
  check.Stages("boosts", move.boosts);
  check.Stages("self_boosts", move.self_boosts);
  check.Stages("final_self_boosts", move.final_self_boosts);
  check.Stages("z_boosts", move.z_boosts);
  check.Range("self_chance", move.self_chance, 0, 100);
  for (const Secondary& effect : move.secondaries) {
    const int parts = effect.boosts.any() + effect.self_boosts.any() +
                      (effect.status != Status::kNone) +
                      (effect.volatile_status != Volatile::kNone);
    check.Need(effect.chance <= 100 && (effect.chance > 0 || parts == 0),
               "secondaries", "expected a `chance` from 1 to 100");
    check.Need(parts <= 1, "secondaries", "each has one effect");
    check.Stages("secondaries", effect.boosts);
    check.Stages("secondaries", effect.self_boosts);
  }
}

template <typename Id>
std::optional<std::string> FindFaultAmong(const Dex& dex) {
  for (int i = 1; i < kCapacityOf<Id>; ++i) {
    const auto id = static_cast<Id>(i);
    if constexpr (Extensible<Id>) {
      if (!dex[id].exists) continue;
    }
    if (const std::optional<Fault> fault = FindFault(dex, id))
      return absl::StrCat(NameOf(id), ": ", fault->field, ": ", fault->why);
  }
  return std::nullopt;
}

// `steps` pairs the least power of each step with its result, highest first.
uint8_t StepOf(int power, std::span<const std::pair<int, uint8_t>> steps) {
  for (const auto& [least, result] : steps) {
    if (power >= least) return result;
  }
  return 0;
}

}  // namespace

std::optional<Fault> FindFault(const Dex& dex, Species id) {
  const SpeciesData& species = dex[id];
  const SpeciesData& built_in = DexOf(dex.game, dex.regulation)[id];
  Checker check(dex);
  check.Range("base_stats", species.base_stats[Stat::kHp], 1, UINT8_MAX);
  for (int i = 1; i <= static_cast<int>(Stat::kSpe); ++i) {
    const int stat = species.base_stats.values[i];
    if (stat == 0 || stat != built_in.base_stats.values[i])
      check.Range("base_stats", stat, 1, kMostBaseStat);
  }
  check.Need(species.types[0] != Type::kNone, "types", "one is needed");
  check.Need(species.types[0] != species.types[1], "types",
             "the two must differ");
  for (const Type type : species.types) check.PlainType("types", type);
  check.Range("weight", species.weight,
              !built_in.exists || built_in.weight != 0, 10000);
  for (int i = 0; i < std::ssize(species.abilities); ++i)
    check.Known("abilities", species.abilities[i], built_in.abilities[i]);
  check.Known("special_ability", species.special_ability,
              built_in.special_ability);
  check.Need(species.base_species != Species::kNone, "base_species",
             "one is needed");
  check.Known("base_species", species.base_species, built_in.base_species);
  check.Known("battle_only_from", species.battle_only_from,
              built_in.battle_only_from);
  check.Need(HasTeamForme(dex, id), "battle_only_from",
             "it must lead to a forme that a team can bring");
  check.Known("required_item", species.required_item, built_in.required_item);
  return std::move(check).fault();
}

std::optional<Fault> FindFault(const Dex& dex, Move id) {
  const MoveData& move = dex[id];
  Checker check(dex);
  check.Need(move.type != Type::kNone && move.type < Type::kCount, "type",
             "one is needed");
  check.Range("priority", move.priority, -7, 5);
  check.Range("power", move.power, 0, 999);
  check.Range("accuracy", move.accuracy, 0, 100);
  check.Range("pp", move.pp, 1, 64);
  check.Range("critical_stage", move.critical_stage, 0, 5);
  check.Range("max_hits", move.max_hits, 0, move.Has(kSmartTarget) ? 2 : 10);
  check.Range("min_hits", move.min_hits, move.max_hits != 0, move.max_hits);
  check.BattleStat("attack_stat", move.attack_stat);
  check.BattleStat("defense_stat", move.defense_stat);
  CheckEffects(check, move);
  return std::move(check).fault();
}

std::optional<Fault> FindFault(const Dex& dex, Item id) {
  const ItemData& item = dex[id];
  const ItemData& built_in = DexOf(dex.game, dex.regulation)[id];
  Checker check(dex);
  for (int i = 0; i < std::ssize(item.megas); ++i) {
    const auto [from, to] = item.megas[i];
    check.Known("megas", from, built_in.megas[i].from);
    check.Known("megas", to, built_in.megas[i].to);
    check.Need((from == Species::kNone) == (to == Species::kNone), "megas",
               "each needs `from` and `to`");
    check.Need(
        to == Species::kNone || to == built_in.megas[i].to || dex[to].is_mega,
        "megas", "`to` must be a species with `is_mega`");
  }
  check.PlainType("plate_type", item.plate_type);
  check.PlainType("natural_gift_type", item.natural_gift_type);
  check.Need(
      (item.natural_gift_type == Type::kNone) == (item.natural_gift_power == 0),
      "natural_gift_power", "it goes with `natural_gift_type`");
  check.Stages("boosts", item.boosts);
  return std::move(check).fault();
}

std::optional<Fault> FindFault(const Dex& dex, Nature id) {
  Checker check(dex);
  check.BattleStat("raised", dex[id].raised);
  check.BattleStat("lowered", dex[id].lowered);
  return std::move(check).fault();
}

std::optional<Fault> FindFault(const Dex& dex, Type id) {
  Checker check(dex);
  // The engine decides that by who is on the ground.
  check.Need(id == Type::kFlying ||
                 dex.matchups[Type::kGround][id] != Matchup::kImmune,
             "immune_to", "only Flying can be immune to Ground");
  return std::move(check).fault();
}

std::optional<std::string> FindFault(const Dex& dex) {
  for (const auto find :
       {FindFaultAmong<Species>, FindFaultAmong<Move>, FindFaultAmong<Item>,
        FindFaultAmong<Nature>, FindFaultAmong<Type>}) {
    if (std::optional<std::string> fault = find(dex)) return fault;
  }
  return std::nullopt;
}

MoveData Completed(MoveData move) {
  using Step = std::pair<int, uint8_t>;
  static constexpr Step kZ[] = {{140, 200}, {130, 195}, {120, 190}, {110, 185},
                                {100, 180}, {90, 175},  {80, 160},  {70, 140},
                                {60, 120},  {0, 100}};
  static constexpr Step kMax[] = {{150, 150}, {110, 140}, {75, 130}, {65, 120},
                                  {55, 110},  {45, 100},  {1, 90},   {0, 100}};
  static constexpr Step kWeakMax[] = {{150, 100}, {110, 95}, {75, 90},
                                      {65, 85},   {55, 80},  {45, 75},
                                      {1, 70},    {0, 100}};
  if (move.self_boosts.any() || move.self_volatile != Volatile::kNone)
    move.flags |= kHasSelfEffect;
  if (move.category == Category::kStatus) return move;
  const bool weak = move.type == Type::kFighting || move.type == Type::kPoison;
  if (move.z_power == 0) move.z_power = StepOf(move.power, kZ);
  if (move.max_power == 0)
    move.max_power = StepOf(move.power, weak ? kWeakMax : kMax);
  return move;
}

}  // namespace pokeround::internal
