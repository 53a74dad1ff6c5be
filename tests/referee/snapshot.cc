#include "tests/referee/snapshot.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"
#include "sim/battle.h"
#include "sim/choice_text.h"

namespace pokeround::referee {
namespace {

constexpr VolatileSet kComparedVolatiles = [] {
  using enum Volatile;
  return VolatileSet{
      kAquaRing,  kAttract,          kConfusion,  kCurse,       kDisable,
      kDynamax,   kEmbargo,          kEncore,     kFocusEnergy, kGastroAcid,
      kHealBlock, kImprison,         kIngrain,    kLeechSeed,   kMagnetRise,
      kNightmare, kPartiallyTrapped, kPerishSong, kSaltCure,    kSubstitute,
      kTaunt,     kTelekinesis,      kTorment,    kYawn};
}();
constexpr EnumSet<FieldCondition> kIgnoredFieldConditions = {
    FieldCondition::kEchoedVoice, FieldCondition::kFairyLock,
    FieldCondition::kIonDeluge};
constexpr EnumSet<SideCondition> kIgnoredSideConditions = {
    SideCondition::kCraftyShield, SideCondition::kMatBlock,
    SideCondition::kQuickGuard, SideCondition::kWideGuard};

using Parts = std::vector<std::string>;

std::string Quoted(std::string_view id) { return absl::StrCat("\"", id, "\""); }

template <typename Value>
std::string Member(std::string_view key, const Value& value) {
  return absl::StrCat("\"", key, "\":", value);
}

std::string List(const Parts& items) {
  return absl::StrCat("[", absl::StrJoin(items, ","), "]");
}

// Sorts before quoting, as a quote would sort after a space.
std::string Names(Parts names) {
  std::ranges::sort(names);
  for (std::string& name : names) name = Quoted(name);
  return List(names);
}

std::string Object(Parts members) {
  std::ranges::sort(members);
  return absl::StrCat("{", absl::StrJoin(members, ","), "}");
}

void AddActiveMembers(const Battler& battler, Parts& members) {
  Parts boosts;
  for (int i = static_cast<int>(Stat::kAtk); i < kCountOf<Stat>; ++i) {
    const auto stat = static_cast<Stat>(i);
    if (const int stage = battler.boosts[stat]; stage != 0)
      boosts.push_back(Member(IdOf(stat), stage));
  }
  Parts volatiles;
  (battler.volatiles.set() & kComparedVolatiles).ForEach([&](Volatile id) {
    volatiles.emplace_back(IdOf(id));
  });
  members.push_back(Member("boosts", Object(boosts)));
  members.push_back(Member("volatiles", Names(volatiles)));
  members.push_back(
      Member("tera", battler.Is(Mark::kTerastallized) ? "true" : "false"));
}

std::string PokemonAt(const Side& side, int position, bool says_no_ability) {
  const Pokemon& pokemon = side.at(position);
  Parts members = {Member("member", MemberOf(pokemon.id) + 1),
                   Member("hp", pokemon.hp)};
  if (pokemon.hp == 0) return Object(members);
  Parts pp;
  for (int i = 0; i < pokemon.move_count(); ++i)
    pp.push_back(absl::StrCat(pokemon.moves[i].pp));
  members.insert(
      members.end(),
      {Member("species", Quoted(IdOf(pokemon.species))),
       Member("max_hp", pokemon.max_hp),
       Member("status", Quoted(IdOf(pokemon.status))),
       Member("ability",
              Quoted(says_no_ability && pokemon.ability == Ability::kNone
                         ? "noability"
                         : IdOf(pokemon.ability))),
       Member("item", Quoted(IdOf(pokemon.item))), Member("pp", List(pp))});
  if (position < side.slots && side.active[position].on_field())
    AddActiveMembers(side.active[position], members);
  return Object(members);
}

std::string OptionsOf(const Rules& rules, const State& state, int side) {
  if (state.phase == Phase::kTeamPreview || !MustChoose(state, side))
    return "[]";
  Parts slots;
  for (int slot = 0; slot < state.slots(); ++slot) {
    Parts options;
    for (const Option& option : OptionsFor(rules, state, side, slot))
      options.push_back(OptionText(option));
    slots.push_back(Names(options));
  }
  return List(slots);
}

std::string SideAt(const Rules& rules, const State& state, int index,
                   bool says_no_ability) {
  const Side& side = state.sides[index];
  Parts party;
  for (int i = 0; i < side.size; ++i)
    party.push_back(PokemonAt(side, i, says_no_ability));
  Parts conditions;
  side.conditions.set.ForEach([&](SideCondition id) {
    // Showdown keeps one without a timer on the Pokémon, and so uncompared.
    if (!kIgnoredSideConditions.Has(id) && side.conditions[id] != 0)
      conditions.push_back(Member(IdOf(id), side.conditions[id]));
  });
  return Object({Member("party", List(party)),
                 Member("conditions", Object(conditions)),
                 Member("options", OptionsOf(rules, state, index))});
}

std::string FieldOf(const Field& field) {
  Parts members;
  if (field.weather != Weather::kNone)
    members.push_back(Member(IdOf(field.weather), field.weather_turns));
  if (field.terrain != Terrain::kNone)
    members.push_back(Member(IdOf(field.terrain), field.terrain_turns));
  field.conditions.set.ForEach([&](FieldCondition id) {
    if (!kIgnoredFieldConditions.Has(id) && field.conditions[id] != 0)
      members.push_back(Member(IdOf(id), field.conditions[id]));
  });
  return Object(members);
}

}  // namespace

std::string Snapshot(const Rules& rules, const State& state,
                     std::array<bool, 2> says_no_ability) {
  if (state.phase == Phase::kOver) {
    return Object(
        {Member("winner", Quoted(state.winner == Winner::kP1   ? "p1"
                                 : state.winner == Winner::kP2 ? "p2"
                                                               : "tie"))});
  }
  return Object(
      {Member("turn", state.turn), Member("field", FieldOf(state.field)),
       Member("sides", List({SideAt(rules, state, 0, says_no_ability[0]),
                             SideAt(rules, state, 1, says_no_ability[1])}))});
}

}  // namespace pokeround::referee
