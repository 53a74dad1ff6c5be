#include "sim/calc/questions/staging.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/draft.h"
#include "sim/battle.h"
#include "sim/calc/entry.h"
#include "sim/calc/position.h"
#include "sim/calc/scene.h"
#include "sim/calc/words.h"
#include "util/error.h"
#include "util/status_macros.h"

namespace pokeround::calc::internal {
namespace {

using pokeround::internal::FindName;

v1::Side& SideOf(v1::BattleState& message, int seat) {
  return seat < 2 ? *message.mutable_p1() : *message.mutable_p2();
}

absl::Status AddStage(const Dex& dex, const Role& role, v1::Pokemon& pokemon) {
  if (const int stage = role.description.stage; stage != 0) {
    if (role.staged == Stat::kHp)
      return Invalid("say which stat the stage is of, as in \"+1 Atk\"");
    if (HasStat(pokemon.boosts(), role.staged))
      return Invalid("the stage of ", NameOf(role.staged), " is given twice");
    SetByStat(*pokemon.mutable_boosts(), role.staged, stage);
  }
  if (dex.generation == 1 &&
      pokemon.has_boosts()) {  // It has one Special stat.
    v1::StatStages& stages = *pokemon.mutable_boosts();
    stages.set_spa(stages.has_spa() ? stages.spa() : stages.spd());
    stages.set_spd(stages.spa());
  }
  return absl::OkStatus();
}

// Makes true what an ability waits for, unless the words say otherwise.
void MeetCondition(Ability ability, v1::Pokemon& pokemon) {
  using enum Ability;
  const auto hurt = [&](double percent) {
    if (!pokemon.has_hp() && !pokemon.has_hp_percent())
      pokemon.set_hp_percent(percent);
  };
  const auto afflict = [&](Status status) {
    if (!pokemon.has_status()) pokemon.set_status(IdOf(status));
  };
  switch (ability) {
    case kBlaze:
    case kOvergrow:
    case kSwarm:
    case kTorrent:
      return hurt(32);
    case kDefeatist:
      return hurt(49);
    case kGuts:
    case kFlareBoost:
      return afflict(Status::kBurn);
    case kToxicBoost:
    case kPoisonHeal:
      return afflict(Status::kPoison);
    case kMarvelScale:
    case kQuickFeet:
      return afflict(Status::kParalysis);
    default:
      return;
  }
}

absl::Status MergeField(const v1::Field& from, v1::Field& into) {
  const auto clash = [](const std::string& a, const std::string& b) {
    return a.empty() || b.empty() || a == b
               ? absl::OkStatus()
               : Invalid(a, " and ", b, " exclude each other");
  };
  POKEROUND_RETURN_IF_ERROR(clash(into.weather(), from.weather()));
  POKEROUND_RETURN_IF_ERROR(clash(into.terrain(), from.terrain()));
  v1::Field news = from;
  news.clear_conditions();
  for (const v1::Condition& condition : from.conditions()) {
    if (std::ranges::count(into.conditions(), condition.name(),
                           &v1::Condition::name) == 0)
      *news.add_conditions() = condition;
  }
  into.MergeFrom(news);
  return absl::OkStatus();
}

absl::Status AddRole(const Dex& dex, const Role& role, int seat,
                     v1::BattleState& message) {
  Description description = role.description;
  POKEROUND_RETURN_IF_ERROR(ChooseNature(dex, role.read, description));
  v1::Pokemon& pokemon = description.pokemon;
  POKEROUND_RETURN_IF_ERROR(AddStage(dex, role, pokemon));
  if (description.naming >= Naming::kQuoted)
    MeetCondition(FindName<Ability>(pokemon.ability()).value_or(Ability::kNone),
                  pokemon);
  // Terapagos needs its ability to reach the forme that Terastallizes.
  if (description.hides_ability &&
      !(pokemon.terastallized() &&
        pokemon.species() == NameOf(Species::kTerapagos)))
    pokemon.set_ability("");
  v1::Side& side = SideOf(message, seat);
  *side.add_active() = pokemon;
  side.MergeFrom(description.side);
  return MergeField(description.field, *message.mutable_field());
}

// For Beat Up, which reads only their species.
void AddParty(const Format& format, const Role& role, v1::Side& side) {
  std::vector<PokemonSet> party = role.description.party;
  if (side.active_size() == 2) {
    const Dex& dex = DexOf(format.rules);
    const Species ally = dex[FindName<Species>(side.active(1).species())
                                 .value_or(Species::kNone)]
                             .base_species;
    std::erase_if(party, [&](const PokemonSet& set) {
      return dex[set.species].base_species == ally;
    });
  }
  for (const PokemonSet& set : party) {
    if (side.active_size() + side.bench_size() >= format.bring) break;
    v1::Pokemon& member = side.active_size() < format.slots ? *side.add_active()
                                                            : *side.add_bench();
    member.set_species(NameOf(set.species));
    member.set_ability("");
    member.set_item("");
  }
}

absl::Status AddPartner(const Format& format, const Cast& cast, int lead,
                        v1::BattleState& message) {
  const Role& role = *cast.roles[lead];
  v1::Side& side = SideOf(message, lead);
  const std::optional<Role>& given = cast.roles[lead + 1];
  const Ability ability = role.description.ally_ability;
  if (given && given->description.ally_ability != Ability::kNone)
    return Invalid("give ", NameOf(given->description.ally_ability),
                   " to the Pokémon that has it");
  if (given && ability != Ability::kNone &&
      given->description.naming > Naming::kInSet &&
      side.active(1).ability() != NameOf(ability)) {
    return Invalid("its ally has ", side.active(1).ability(), ", not ",
                   NameOf(ability));
  }
  if (role.needs_party) AddParty(format, role, side);
  if (side.active_size() < format.slots) {
    v1::Pokemon& partner = AddBystander(message, lead / 2);
    // Beat Up passes over one with a status.
    if (role.needs_party) partner.set_status(IdOf(Status::kParalysis));
    if (ability == Ability::kFlowerGift)
      partner.set_species(NameOf(Species::kCherrim));
    if (cast.one_target && ability != Ability::kNone && !role.attacks)
      return Invalid("with one target it has no ally for ", NameOf(ability));
    if (cast.one_target && ability == Ability::kNone) {
      partner.set_hp(0);
      partner.clear_status();
      side.set_total_fainted(side.total_fainted());
    }
  }
  if (ability != Ability::kNone)
    side.mutable_active(1)->set_ability(NameOf(ability));
  return absl::OkStatus();
}

// A path such as "p1.active[0].evs.atk" becomes "attacker: evs.atk".
absl::Status InRolesTerms(const Format& format, const Cast& cast,
                          const absl::Status& error) {
  ErrorDetails details = DetailsOf(error);
  if (details.places.empty()) return error;
  std::string_view path = details.places[0];
  for (int seat = 0; seat < kSeats; ++seat) {
    if (!absl::ConsumePrefix(
            &path, absl::StrCat("p", seat / 2 + 1, ".active[", seat % 2, "].")))
      continue;
    if (path.starts_with("evs")) {
      details.cause +=
          format.rules.game == Game::kChampions
              ? "; Champions has stat points, and the format gen9vgc has EVs"
              : "; a raw stat is written as in \"atk=300\"";
    }
    details.places[0] = std::string(path);
    return Located(cast.roles[seat] ? cast.roles[seat]->name : "its ally",
                   pokeround::internal::Reworded(error, details));
  }
  return error;
}

// Protosynthesis and Quark Drive, on the stat that was given or else the best.
absl::Status SwitchOnParadox(const Rules& rules, const Role& role, State& state,
                             int seat) {
  const Description& description = role.description;
  Battler& mon = state.at(seat);
  const bool sun = mon.ability == Ability::kProtosynthesis;
  if (!sun && mon.ability != Ability::kQuarkDrive) {
    if (description.boosted == Stat::kHp) return absl::OkStatus();
    return Invalid("\"", kShortStats[description.boosted],
                   "\" needs a number before it");
  }
  const Volatile boost =
      sun ? Volatile::kProtosynthesis : Volatile::kQuarkDrive;
  Stat stat = description.boosted;
  if (stat == Stat::kHp && description.naming == Naming::kQuoted)
    stat = role.staged;
  if (stat != Stat::kHp) {
    RaiseStat(mon, boost, stat);
  } else if (description.naming >= Naming::kNamed && !mon.Has(boost)) {
    State boosted = state;
    boosted.at(seat).item = Item::kBoosterEnergy;
    WakeStandingEffects(rules, boosted);
    if (boosted.at(seat).Has(boost))
      RaiseStat(mon, boost, RaisedStat(boosted.at(seat), boost));
  }
  return absl::OkStatus();
}

absl::Status SwitchOnAbility(const Rules& rules, const Role& role, State& state,
                             int seat) {
  using enum Ability;
  const Naming naming = role.description.naming;
  Battler& mon = state.at(seat);
  Battler& foe = state.at(seat < 2 ? 2 : 0);
  if (role.description.hides_ability) mon.ability = mon.base_ability = kNone;
  if (const std::optional<bool> same = role.description.same_gender) {
    if (mon.ability != kRivalry)
      return Invalid("\"buffed\" and \"nerfed\" go with Rivalry");
    mon.gender = Gender::kMale;
    foe.gender = *same ? Gender::kMale : Gender::kFemale;
  }
  POKEROUND_RETURN_IF_ERROR(SwitchOnParadox(rules, role, state, seat));
  if (naming < Naming::kNamed) return absl::OkStatus();
  if (mon.ability == kFlashFire) mon.volatiles.Add(Volatile::kFlashFire);
  if (mon.ability == kUnburden && naming == Naming::kActing)
    mon.item = Item::kNone;
  if (mon.ability == kUnburden && mon.item == Item::kNone)
    mon.volatiles.Add(Volatile::kUnburden);
  if (mon.ability == kSlowStart ||
      (naming == Naming::kActing &&
       !rules[mon.ability].traits.Has(Trait::kStanding)))
    StartAbility(rules, state, seat);
  if (naming < Naming::kQuoted || !role.attacks) return absl::OkStatus();
  if (mon.ability == kStakeout) foe.flags.Remove(Flag::kSettled);
  if (mon.ability == kAnalytic) mon.stats[Stat::kSpe] = 1;
  if (Battler& ally = state.at(seat ^ 1);
      (mon.ability == kPlus || mon.ability == kMinus) && ally.on_field() &&
      ally.ability == kNone)
    ally.ability = kPlus;
  return absl::OkStatus();
}

void Intimidate(const Rules& rules, State& state, int seat) {
  State intimidated = state;
  const int foe = seat < 2 ? 2 : 0;
  intimidated.at(foe).ability = Ability::kIntimidate;
  StartAbility(rules, intimidated, foe);
  state.at(seat) = intimidated.at(seat);
  state.at(foe).boosts = intimidated.at(foe).boosts;  // Mirror Armor.
}

// What the words say has happened since it came in.
absl::Status Relive(const Rules& rules, const Cast& cast, State& state,
                    int seat) {
  const Role& role = *cast.roles[seat];
  const Description& description = role.description;
  const int foe = seat < 2 ? 2 : 0;
  if (seat != cast.spared_hazards &&
      (description.has_hazards() ||
       (seat == 2 && cast.conditions.has_hazards()))) {
    POKEROUND_RETURN_IF_ERROR(TakeHazards(rules, state, seat).status());
    if (state.at(seat).hp == 0) return Invalid("the hazards knock it out");
  }
  // "Garchomp Earthquake vs Incineroar after Intimidate" speaks of the
  // attacker.
  if (description.intimidated)
    Intimidate(rules, state,
               !role.attacks && cast.roles[foe]->attacks ? foe : seat);
  for (const Move move : description.after) {
    const MoveData& data = rules.dex()[move];
    const bool by_foe = data.target != MoveTarget::kSelf &&
                        data.target != MoveTarget::kAdjacentAlly &&
                        data.target != MoveTarget::kAllies &&
                        (data.boosts.any() || data.secondaries[0].boosts.any());
    ChangeStages(rules, state, seat, StageChangeOf(data), by_foe ? foe : seat);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ChooseNature(const Dex& dex, StatSet read,
                          Description& description) {
  using enum Stat;
  v1::Pokemon& pokemon = description.pokemon;
  Stat raised = description.raised, lowered = description.lowered;
  if (raised == kHp && lowered == kHp) return absl::OkStatus();
  if (pokemon.has_nature()) {
    const NatureData& given = dex[*FindName<Nature>(pokemon.nature())];
    if ((raised == kHp || raised == given.raised) &&
        (lowered == kHp || lowered == given.lowered))
      return absl::OkStatus();
    return Invalid("the signs do not fit \"", pokemon.nature(), "\"");
  }
  const PerStat<uint8_t>& base =
      dex[*FindName<Species>(pokemon.species())].base_stats;
  const bool special =
      base[kSpa] > base[kAtk] && !description.trained.Has(kAtk);
  for (const StatSet avoided :
       {read | description.trained, description.trained}) {
    for (const Stat spare :
         {special ? kAtk : kSpa, special ? kSpa : kAtk, kSpe, kSpd, kDef}) {
      if (avoided.Has(spare) || spare == raised || spare == lowered) continue;
      if (raised == kHp) raised = spare;
      if (lowered == kHp) lowered = spare;
    }
  }
  for (int i = 0; i < kCountOf<Nature>; ++i) {
    const NatureData& nature = dex[static_cast<Nature>(i)];
    if (nature.raised != raised || nature.lowered != lowered) continue;
    pokemon.set_nature(NameOf(static_cast<Nature>(i)));
    return absl::OkStatus();
  }
  return Invalid("mark one stat with + and another with -, or name the nature");
}

absl::StatusOr<Scenario> Stage(const Format& format, const Cast& cast) {
  const auto for_each_role = [&](auto act) -> absl::Status {
    for (int seat = 0; seat < kSeats; ++seat) {
      if (cast.roles[seat])
        POKEROUND_RETURN_IF_ERROR(
            Under(absl::StrCat(cast.roles[seat]->name, ": "),
                  act(*cast.roles[seat], seat)));
    }
    return absl::OkStatus();
  };
  const Rules& rules = StandardRules(format.rules);
  v1::BattleState message;
  message.set_format(format.name);
  if (format.rules.research) message.mutable_rules()->set_research(true);
  *message.mutable_field() = cast.conditions.field;
  POKEROUND_RETURN_IF_ERROR(for_each_role([&](const Role& role, int seat) {
    return AddRole(rules.dex(), role, seat, message);
  }));
  message.mutable_p2()->MergeFrom(cast.conditions.side);
  POKEROUND_RETURN_IF_ERROR(for_each_role([&](const Role&, int seat) {
    return seat % 2 == 0 ? AddPartner(format, cast, seat, message)
                         : absl::OkStatus();
  }));
  absl::StatusOr<Scenario> scenario = ReadPosition(message);
  if (!scenario.ok()) return InRolesTerms(format, cast, scenario.status());
  for (int seat = 0; seat < kSeats; ++seat) {
    Battler& mon = scenario->state.at(seat);
    if (!cast.roles[seat] || !cast.roles[seat]->late_stages ||
        !mon.boosts.any())
      continue;
    SideOf(message, seat).mutable_active(seat % 2)->clear_boosts();
    POKEROUND_ASSIGN_OR_RETURN(const Scenario before, ReadPosition(message));
    mon.volatiles = before.state.at(seat).volatiles;
  }

  State& state = scenario->state;
  // With all entry effects to come, none may run twice.
  POKEROUND_RETURN_IF_ERROR(for_each_role([&](Role role, int seat) {
    if (cast.entry)
      role.description.naming =
          std::min(role.description.naming, Naming::kQuoted);
    return SwitchOnAbility(rules, role, state, seat);
  }));
  if (cast.entry)
    POKEROUND_RETURN_IF_ERROR(Under("entry: ", RunEntryEffects(rules, state)));
  for (const int lead : {0, 2}) {
    if (!cast.entry &&
        cast.roles[lead]->description.ally_ability != Ability::kNone)
      StartAbility(rules, state, lead + 1);
  }
  POKEROUND_RETURN_IF_ERROR(for_each_role(
      [&](const Role&, int seat) { return Relive(rules, cast, state, seat); }));
  PrepareDecision(rules, state);
  return scenario;
}

}  // namespace pokeround::calc::internal
