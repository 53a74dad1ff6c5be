#include "mechanics/rules/rules.h"

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <utility>
#include <vector>

#include "mechanics/rules/move_order.h"

namespace pokeround {
namespace {

void NoteScope(const Handler& handler, Definition& definition) {
  definition.hooks.Add(handler.hook);
  if (kPrivateHooks.Has(handler.hook)) return;
  if (handler.scope & kUser) definition.as_user.Add(handler.hook);
  if (handler.scope & kTarget) definition.as_target.Add(handler.hook);
  if (handler.scope & ~kEither) definition.from_afar.Add(handler.hook);
}

std::vector<Move> MetronomeMoves(const Rules& rules) {
  const Dex& dex = rules.dex();
  std::vector<Move> moves;
  for (int i = 1; i < kCapacityOf<Move>; ++i) {
    const auto move = static_cast<Move>(i);
    const MoveData& data = dex[move];
    if ((data.standard || data.unobtainable) && data.Has(kMetronomeCallable) &&
        rules.Implements(move)) {
      moves.push_back(move);
    }
  }
  std::ranges::stable_sort(moves, {},
                           [&](Move move) { return dex[move].number; });
  return moves;
}

}  // namespace

bool Exists(const Dex& dex, Effect effect) {
  switch (effect.kind()) {
    case EffectKind::kSpecies:
      return dex[effect.as<Species>()].exists;
    case EffectKind::kMove:
      return dex[effect.as<Move>()].exists;
    case EffectKind::kAbility:
      return dex[effect.as<Ability>()].exists;
    case EffectKind::kItem:
      return dex[effect.as<Item>()].exists;
    default:
      return true;
  }
}

bool Rules::Implements(Effect effect) const {
  return effect.as<int>() == 0 || effect.Is(EffectKind::kSpecies) ||
         (*this)[effect].defined;
}

RulesBuilder::RulesBuilder(const Dex& dex) {
  rules_.dex_ = &dex;
  rules_.generation_ = dex.generation;
  rules_.definitions_.resize(Effect::Count());
}

RulesBuilder::RulesBuilder(std::shared_ptr<const Dex> dex)
    : RulesBuilder(*dex) {
  rules_.own_dex_ = std::move(dex);
}

RulesBuilder::RulesBuilder(const Rules& base) : RulesBuilder(base.dex()) {
  rules_.own_dex_ = base.own_dex_;
  rules_.settings_ = base.settings_;
  rules_.handlers_ = base.handlers_;
  rules_.all_built_in_ = base.all_built_in_;
  for (int i = 0; i < Effect::Count(); ++i) {
    const Definition& from = base.definitions_[i];
    Definition& to = rules_.definitions_[i];
    to.traits = from.traits;
    to.turns = from.turns;
    to.timer_rank = from.timer_rank;
    to.defined = from.defined;
  }
}

RulesBuilder& RulesBuilder::Add(std::initializer_list<Effect> effects,
                                std::initializer_list<Part> parts) {
  for (Effect effect : effects) {
    Definition& definition = rules_.definitions_[effect.index()];
    definition.defined = true;
    for (const Part& part : parts) {
      if ((part.games_ >> Part::BitOf(dex().game, dex().regulation) & 1) == 0)
        continue;
      definition.traits |= part.traits_;
      if (part.turns_ >= 0) {
        definition.turns = part.turns_;
        definition.timer_rank = part.handler_.rank;
      }
      if (part.handler_.call != nullptr) {
        rules_.handlers_.push_back(part.handler_);
        rules_.handlers_.back().effect = effect;
        rules_.all_built_in_ = false;
      }
    }
  }
  return *this;
}

RulesBuilder& RulesBuilder::Replace(std::initializer_list<Effect> effects,
                                    std::initializer_list<Part> parts) {
  for (const Effect effect : effects) {
    for (const Part& part : parts) Remove(effect, part.handler_.hook);
  }
  return Add(effects, parts);
}

RulesBuilder& RulesBuilder::Remove(Effect effect) {
  rules_.definitions_[effect.index()] = {};
  std::erase_if(rules_.handlers_, [&](const Handler& handler) {
    return handler.effect == effect;
  });
  return *this;
}

RulesBuilder& RulesBuilder::Remove(Effect effect, Hook hook) {
  std::erase_if(rules_.handlers_, [&](const Handler& handler) {
    return handler.effect == effect && handler.hook == hook;
  });
  return *this;
}

RulesBuilder& RulesBuilder::Remove(Effect effect, Trait trait) {
  rules_.definitions_[effect.index()].traits.Remove(trait);
  return *this;
}

RulesBuilder& RulesBuilder::Reschedule(Effect effect, int rank) {
  rules_.definitions_[effect.index()].timer_rank = static_cast<int8_t>(rank);
  return Reorder(effect, Hook::kEndOfTurn, rank);
}

RulesBuilder& RulesBuilder::Reorder(Effect effect, Hook hook, int rank) {
  for (Handler& handler : rules_.handlers_) {
    if (handler.effect == effect && handler.hook == hook)
      handler.rank = static_cast<int8_t>(rank);
  }
  return *this;
}

void internal::VouchForHandlers(RulesBuilder& rules) { rules.Vouch(); }

Rules RulesBuilder::Build() const {
  Rules rules = rules_;
  std::ranges::stable_sort(rules.handlers_, {}, [](const Handler& handler) {
    return handler.effect.index();
  });
  for (size_t i = 0; i < rules.handlers_.size(); ++i) {
    const Handler& handler = rules.handlers_[i];
    Definition& definition = rules.definitions_[handler.effect.index()];
    if (definition.handler_count++ == 0) definition.first_handler = i;
    NoteScope(handler, definition);
    if (handler.effect.Is(EffectKind::kVolatile))
      rules.volatiles_by_hook_[handler.hook].Add(handler.effect.as<Volatile>());
    if (handler.effect.Is(EffectKind::kRule)) {
      rules.rules_with_handlers_.Add(handler.effect.as<Rule>());
      rules.rules_by_hook_[handler.hook].Add(handler.effect.as<Rule>());
    }
  }
  for (int i = 1; i < kCapacityOf<Volatile>; ++i) {
    const auto id = static_cast<Volatile>(i);
    // In Gen 1, Bide and Disable count their holder's moves instead.
    rules.timed_volatiles_.Set(
        id, rules.Duration(id) != 0 ||
                (payload::kTurns.Has(id) && generation() > 1));
  }
  rules.index_ = internal::HandlerIndex(rules.handlers_);
  for (int i = 0; i < Effect::Count(); ++i)
    rules.index_.effects[i].traits = rules.definitions_[i].traits;
  const internal::MovePlanner planner(dex());
  rules.plans_.reserve(kCapacityOf<Move>);
  for (int i = 0; i < kCapacityOf<Move>; ++i) {
    const auto move = static_cast<Move>(i);
    rules.plans_.push_back(planner.PlanOf(dex()[move], rules[move].hooks));
  }
  rules.metronome_moves_ = MetronomeMoves(rules);
  return rules;
}

}  // namespace pokeround
