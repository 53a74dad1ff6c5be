#include "sim/calc/summary.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "mechanics/rules/effect_names.h"
#include "mechanics/rules/modifier.h"
#include "sim/calc/knock_out.h"
#include "sim/calc/words.h"

namespace pokeround::calc {
namespace {

std::string Tenths(int tenths) {
  return tenths % 10 == 0 ? absl::StrCat(tenths / 10)
                          : absl::StrCat(tenths / 10, ".", tenths % 10);
}

// "A", "A and B", "A, B and C".
std::string Listed(std::vector<std::string> names) {
  if (names.size() < 2) return absl::StrJoin(names, "");
  const std::string last = names.back();
  names.pop_back();
  return absl::StrCat(absl::StrJoin(names, ", "), " and ", last);
}

const TraceLine* LineOf(const HitDamage& hit, Step step) {
  const auto found = std::ranges::find(hit.before_roll, step, &TraceLine::step);
  return found != hit.before_roll.end() ? &*found : nullptr;
}

class Summariser {
 public:
  Summariser(const Rules& rules, const State& state, const MoveUse& use,
             const MoveDamage& damage)
      : rules_(rules),
        state_(state),
        use_(use),
        damage_(damage),
        move_(damage.move),
        user_(state.at(use.user)),
        target_(state.at(use.target)),
        by_formula_(!damage.hits.empty() && damage.hits[0].power != 0) {}

  std::string Run() && {
    const bool own_attack = !move_.Has(kUsesTargetsAttack);
    if (own_attack) SayStage(user_, AttackStatOf(move_));
    SayLevel(user_);
    if (own_attack) SayTraining(user_, AttackStatOf(move_));
    SayPokemon(user_);
    SayMove();
    Say("vs.");
    SayStage(target_, DefenseStatOf(move_));
    SayLevel(target_);
    SayTraining(target_, Stat::kHp);
    SayTraining(target_, DefenseStatOf(move_), "/ ");
    if (!own_attack) SayTraining(target_, Stat::kAtk, "/ ");
    if (!own_attack) SayStage(target_, Stat::kAtk, " Atk");
    SayPokemon(target_);
    SayField();
    if (!damage_.hits.empty() && damage_.hits[0].critical)
      Say("on a critical hit");
    return absl::StrFormat("%s: %d-%d (%s - %s%%)", absl::StrJoin(words_, " "),
                           damage_.least, damage_.most,
                           Tenths(Permille(damage_.least, target_.max_hp)),
                           Tenths(Permille(damage_.most, target_.max_hp)));
  }

 private:
  void Say(std::string_view word) {
    if (!word.empty()) words_.emplace_back(word);
  }

  bool Matters(absl::FunctionRef<void(State&)> remove) const {
    State without = state_;
    remove(without);
    if (without == state_) return false;
    const auto other = internal::CalculateRolls(rules_, without, use_);
    return other.ok() &&
           !std::ranges::equal(other->hits, damage_.hits, {}, &HitDamage::rolls,
                               &HitDamage::rolls);
  }

  bool AbilityMatters(const Battler& mon) const {
    return Matters([&](State& s) {
      s.at(mon.seat).ability = Ability::kNone;
      mon.volatiles.set().ForEach([&](Volatile id) {
        if (IdOf(id) == IdOf(mon.ability)) s.at(mon.seat).volatiles.Remove(id);
      });
    });
  }

  void SayStage(const Battler& mon, Stat stat, std::string_view tail = "") {
    // As players quote it, with what Meteor Beam gains as it charges.
    if (&mon == &user_ && by_formula_ && move_.Has(kCharges)) {
      const TraceLine* stage = LineOf(damage_.hits[0], Step::kStage);
      if (stage != nullptr && stage->modifier != 0)
        Say(absl::StrFormat("%+d", stage->modifier));
    } else if (Matters([&](State& s) { s.at(mon.seat).boosts[stat] = 0; })) {
      Say(absl::StrFormat("%+d%s", mon.boosts[stat], tail));
    }
  }

  void SayLevel(const Battler& mon) {
    const bool usual = user_.level() == target_.level() &&
                       (mon.level() == 50 || mon.level() == 5);
    if (!usual && mon.level() != 100) Say(absl::StrCat("Lvl ", mon.level()));
  }

  void SayTraining(const Battler& mon, Stat stat, std::string_view lead = "") {
    if (stat == Stat::kHp ? damage_.hits.empty() : !by_formula_) return;
    if (mon.stats[stat] !=
        RawStats(rules_.dex(), mon.species, mon.training)[stat]) {
      return Say(absl::StrCat(lead, stat == Stat::kHp ? "maxhp" : IdOf(stat),
                              "=", mon.stats[stat]));
    }
    if (rules_.generation() < 3) return;
    const NatureData& nature = rules_.dex()[mon.training.nature];
    const bool leans = nature.raised != nature.lowered;
    Say(absl::StrCat(lead, mon.training.evs[stat],
                     leans && nature.raised == stat    ? "+ "
                     : leans && nature.lowered == stat ? "- "
                                                       : " ",
                     kShortStats[stat]));
    if (mon.training.ivs[stat] != 31)
      Say(absl::StrCat(mon.training.ivs[stat], " IVs"));
  }

  void SayAbility(const Battler& mon) {
    Say(NameOf(mon.ability));
    if (mon.ability == Ability::kRivalry)
      Say(user_.gender == target_.gender ? "buffed" : "nerfed");
    if (mon.ability == Ability::kSupremeOverlord) {
      Say(absl::StrCat(mon.ability_memory,
                       mon.ability_memory == 1 ? " ally" : " allies",
                       " fainted"));
    }
  }

  void SayPokemon(const Battler& mon) {
    const int seat = mon.seat;
    if (mon.item != kSomeItem &&
        Matters([&](State& s) { s.at(seat).item = Item::kNone; }))
      Say(NameOf(mon.item));
    if (AbilityMatters(mon)) SayAbility(mon);
    if (Matters([&](State& s) { s.at(seat).status = Status::kNone; }))
      Say(AdjectiveOf(mon.status));
    if (mon.dynamaxed() && &mon == &target_) Say("Dynamax");
    if (Matters(
            [&](State& s) { s.at(seat).marks.Remove(Mark::kTerastallized); })) {
      Say(absl::StrCat("Tera ", NameOf(mon.tera_type)));
    }
    Say(NameOf(mon.species));

    std::vector<std::string> aids;
    mon.volatiles.set().ForEach([&](Volatile id) {
      if (id != Volatile::kDynamax && IdOf(id) != IdOf(mon.ability) &&
          Matters([&](State& s) { s.at(seat).volatiles.Remove(id); })) {
        aids.emplace_back(NameOf(id));
      }
    });
    const Battler& ally = state_.at(seat ^ 1);
    if (ally.on_field() && &ally != &user_ && &ally != &target_ &&
        AbilityMatters(ally))
      aids.push_back(absl::StrCat("an ally's ", NameOf(ally.ability)));
    if (!aids.empty()) Say("with " + Listed(aids));
  }

  void SayMove() {
    Say(NameOf(move_.id));
    if (damage_.hits.empty()) return;
    const MoveData& listed = rules_.dex()[move_.id];
    std::vector<std::string> notes;
    const double power = QuotedPower(move_.id, damage_.hits[0]);
    if (power != 0 && (power != listed.power || use_.power != 0))
      notes.push_back(absl::StrFormat("%.4g BP", power));
    if (move_.type != listed.type && move_.type != Type::kTypeless)
      notes.emplace_back(NameOf(move_.type));
    if (!notes.empty()) Say(absl::StrCat("(", absl::StrJoin(notes, " "), ")"));
    const int hits = static_cast<int>(damage_.hits.size());
    if (hits == 1) return;
    Say(damage_.min_hits == hits
            ? absl::StrCat("(", hits, " hits)")
            : absl::StrCat("(", damage_.min_hits, "-", hits, " hits)"));
  }

  void SayField() {
    const Field& field = state_.field;
    std::vector<std::string> names;
    if (Matters([](State& s) { s.field.weather = Weather::kNone; }))
      names.emplace_back(NameOf(field.weather));
    if (Matters([](State& s) { s.field.terrain = Terrain::kNone; }))
      names.emplace_back(NameOf(field.terrain));
    field.conditions.set.ForEach([&](FieldCondition id) {
      if (Matters([&](State& s) { s.field.conditions.Remove(id); }))
        names.emplace_back(NameOf(id));
    });
    if (!names.empty()) Say("in " + Listed(names));

    names.clear();
    const int side = target_.side();
    state_.sides[side].conditions.set.ForEach([&](SideCondition id) {
      if (Matters([&](State& s) { s.sides[side].conditions.Remove(id); }))
        names.emplace_back(NameOf(id));
    });
    if (!names.empty()) Say("through " + Listed(names));
  }

  const Rules& rules_;
  const State& state_;
  const MoveUse& use_;
  const MoveDamage& damage_;
  const ActiveMove& move_;
  const Battler& user_;
  const Battler& target_;
  const bool by_formula_;
  std::vector<std::string> words_;
};

}  // namespace

double QuotedPower(Move move, const HitDamage& hit) {
  const TraceLine* start = LineOf(hit, Step::kStartingPower);
  double power = start != nullptr ? static_cast<double>(start->after) : 0;
  for (const TraceLine& line : hit.before_roll) {
    if (line.step == Step::kPower) break;
    if (line.step == Step::kLink && line.source == move)
      power *= 1.0 * line.modifier / kOne;
  }
  return power;
}

std::string Summary(const Rules& rules, const State& state, const MoveUse& use,
                    const MoveDamage& damage) {
  return Summariser(rules, state, use, damage).Run();
}

std::string PercentText(double chance) {
  if (chance <= 0) return "0%";
  if (chance >= 1) return "100%";
  if (chance < 0.0005) return "<0.1%";
  if (chance >= 0.9995) return ">99.9%";
  return Tenths(static_cast<int>(std::lround(chance * 1000))) + "%";
}

std::string Verdict(std::span<const double> by_turn, bool repeated,
                    std::span<const Effect> after) {
  const int turns = TurnsJudged(by_turn, repeated);
  const double chance = by_turn[turns - 1];
  const std::string span =
      turns == 1 ? "1 turn" : absl::StrCat(turns, " turns");
  const std::string name = !repeated    ? "KO in " + span
                           : turns == 1 ? "OHKO"
                                        : absl::StrCat(turns, "HKO");
  std::string text =
      chance >= 1  ? "guaranteed " + name
      : chance > 0 ? absl::StrCat(PercentText(chance), " chance to ", name)
                   : "no KO in " + span;
  std::vector<std::string> names;
  for (const Effect effect : after) names.emplace_back(NameOf(effect));
  if (!names.empty()) absl::StrAppend(&text, " after ", Listed(names));
  return text;
}

}  // namespace pokeround::calc
