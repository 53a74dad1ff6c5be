#include "sim/calc/scripted_rules.h"

#include <map>
#include <mutex>
#include <utility>

#include "absl/base/no_destructor.h"
#include "mechanics/rules/queries.h"
#include "mechanics/rules/turn.h"
#include "sim/calc/rehearsal.h"

namespace pokeround::calc::internal {
namespace {

thread_local const Script* script = nullptr;

const MoveUse* UseOf(const Battler& mon) {
  return mon.seat < kSeats ? script->playing[mon.seat] : nullptr;
}

bool IsBystander(const Battler& mon) {
  return mon.seat != script->target && !script->attackers.Has(mon.seat);
}

}  // namespace

Following::Following(const Script& next)
    : outer_(std::exchange(script, &next)) {}

Following::~Following() { script = outer_; }

Rules MakeScriptedRules(const Rules& base) {
  const auto decide = [](BeforeMove& e) {
    if (e.user.Has(Volatile::kMustRecharge)) return;  // Gen 1 ends it later.
    if (UseOf(e.user) == nullptr) {
      e.Stop();
    } else if (!script->misses) {
      e.Settle();
    }
  };
  const auto spare = [](TakeDamage& e) { e.FailIf(IsBystander(e.target)); };
  // Rolls that are all alike are one outcome.
  const auto flatten = [](FinalDamage& e) {
    if (IsBystander(e.target)) e.chain = 0;
  };
  const auto shape = [](ModifyMove& e) {
    const MoveUse* use = UseOf(e.user);
    if (use == nullptr) return;
    Shape(*use, e.move);
    e.move.Drop(kSmartTarget);  // Both of Dragon Darts' hits, as in the rolls.
  };
  const auto empower = [](Power& e) {
    const MoveUse* use = UseOf(e.user);
    if (use != nullptr && use->power != 0) e.value = use->power;
  };
  RulesBuilder rules(base);
  rules.Define(Rule::kHouseRule, On(decide).At(BeforeMoveOrder::kRecharge),
               On(spare).At(DamageOrder::kAbsorb), On(flatten).At(Order::kLast),
               On(shape).At(Order::kLast),
               On(empower).At(static_cast<int>(PowerOrder::kTechnician) - 1));
  for (const Move move : UnconditionalMoves()) rules.Remove(move, Hook::kTry);
  if (base.all_built_in()) pokeround::internal::VouchForHandlers(rules);
  return rules.Build();
}

const Rules& ScriptedRules(const RuleSet& rule_set) {
  static absl::NoDestructor<std::mutex> mutex;
  static absl::NoDestructor<std::map<RuleSet, Rules>> built;
  const std::scoped_lock lock(*mutex);
  auto found = built->find(rule_set);
  if (found == built->end()) {
    found = built->emplace(rule_set, MakeScriptedRules(StandardRules(rule_set)))
                .first;
  }
  return found->second;
}

}  // namespace pokeround::calc::internal
