// A complete, immutable set of rules, and the builder that plugins use too.

#ifndef POKEROUND_MECHANICS_RULES_RULES_H_
#define POKEROUND_MECHANICS_RULES_RULES_H_

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

#include "mechanics/dex/dex.h"
#include "mechanics/rules/definition.h"
#include "mechanics/rules/effect.h"
#include "mechanics/rules/handler_index.h"
#include "mechanics/rules/hook.h"
#include "mechanics/rules/move_plan.h"
#include "mechanics/state/volatiles.h"

namespace pokeround {

// A battle that is still going after this turn is a tie.
inline constexpr int kTurnLimit = 1000;

// The rules that are not effects.
struct Settings {
  bool dynamax = false;
  bool terastal = false;
  bool battle_royal = false;     // Its spread and screen values.
  int min_speed_chain = 0;       // In 4096ths.
  bool wraps_at_32_bits = true;  // In the products of the damage formula.
  bool idle_steps_wrap = true;   // A step that does not apply still multiplies.
  bool power_wraps = false;      // At 16 bits, as do attack and defence.
  bool dynamax_hp_halves = false;  // Rounded down, whatever the Dynamax Level.
  // Some handlers are not built in, so searches may forget no part of a state.
  bool plugin_handlers = false;
  bool endless_battle_clause = false;
  bool illusion_level_mod = false;  // An Illusion shows its model's level.
  // Before Gen 5: each modifier applies by itself, in the cartridge's order.
  bool cartridge_order = false;
};

// The hooks that some effects listen to, by the scope that they listen with.
struct Listening {
  Listening& operator|=(const Listening& other) {
    as_user |= other.as_user;
    as_target |= other.as_target;
    from_afar |= other.from_afar;
    traits |= other.traits;
    return *this;
  }

  HookSet as_user, as_target, from_afar;
  TraitSet traits;
};

// All that the rules say about one effect.
struct Definition : Listening {
  HookSet hooks;  // Of all its handlers, those of events sent to it alone too.
  uint16_t first_handler = 0;
  uint8_t handler_count = 0;
  uint8_t turns = 0;
  int8_t timer_rank = 0;
  bool defined = false;
};

// False for an entry of the dex that its game does not have.
bool Exists(const Dex& dex, Effect effect);

class Rules {
 public:
  const Dex& dex() const { return *dex_; }
  Game game() const { return dex_->game; }
  int generation() const { return generation_; }
  // Whether these are the rules of that regulation or of a later one.
  bool Since(Regulation first) const { return dex_->regulation >= first; }
  const Settings& settings() const { return settings_; }

  // Whether the effect is defined, or marked as needing no definition.
  bool Implements(Effect effect) const;
  // The usual turns of a condition; 0 if it has no limit.
  int Duration(Effect effect) const { return (*this)[effect].turns; }

  const Definition& operator[](Effect effect) const {
    return definitions_[effect.index()];
  }
  std::span<const Handler> HandlersOf(const Definition& definition) const {
    return {handlers_.data() + definition.first_handler,
            definition.handler_count};
  }
  const VolatileSet& VolatilesThatHear(Hook hook) const {
    return volatiles_by_hook_[hook];
  }
  const VolatileSet& timed_volatiles() const { return timed_volatiles_; }
  const EnumSet<Rule>& rules_with_handlers() const {
    return rules_with_handlers_;
  }
  const internal::HandlerIndex& index() const { return index_; }
  const EnumSet<Rule>& RulesThatHear(Hook hook) const {
    return rules_by_hook_[hook];
  }
  const internal::MovePlan* plans() const { return plans_.data(); }  // By Move.
  // Whether every handler is one of ours. Those ask Position about HP, and the
  // engine knows what their answers depend on.
  bool all_built_in() const { return all_built_in_; }
  // What Metronome can call, by move number.
  std::span<const Move> metronome_moves() const { return metronome_moves_; }

 private:
  friend class RulesBuilder;

  const Dex* dex_ = nullptr;
  int generation_ = 0;
  Settings settings_;
  std::vector<Definition> definitions_;
  std::vector<Handler> handlers_;
  EnumArray<Hook, VolatileSet> volatiles_by_hook_;
  VolatileSet timed_volatiles_;
  std::vector<Move> metronome_moves_;
  EnumArray<Hook, EnumSet<Rule>> rules_by_hook_;
  EnumSet<Rule> rules_with_handlers_;
  internal::HandlerIndex index_;
  std::vector<internal::MovePlan> plans_;
  bool all_built_in_ = true;
  std::shared_ptr<const Dex> own_dex_;
};

class RulesBuilder;

namespace internal {
// For our own definitions: see Rules::all_built_in.
void VouchForHandlers(RulesBuilder& rules);
}  // namespace internal

class RulesBuilder {
 public:
  // Rules with no effects. `dex` must outlive them.
  explicit RulesBuilder(const Dex& dex);
  // Likewise, but they keep `dex` alive.
  explicit RulesBuilder(std::shared_ptr<const Dex> dex);
  // A copy of `base`, for a plugin to change.
  explicit RulesBuilder(const Rules& base);

  const Dex& dex() const { return rules_.dex(); }
  int generation() const { return rules_.generation(); }
  Settings& settings() { return rules_.settings_; }

  // Adds handlers, traits or a duration to one effect, or to several. With no
  // parts, it marks an effect that is pure data or does nothing in battle.
  template <typename... Parts>
  RulesBuilder& Define(Effect effect, const Parts&... parts) {
    return Add({effect}, {Part(parts)...});
  }
  template <typename... Parts>
  RulesBuilder& Define(std::initializer_list<Effect> effects,
                       const Parts&... parts) {
    return Add(effects, {Part(parts)...});
  }

  // Likewise, but in place of its handlers of the hooks that these have.
  template <typename... Parts>
  RulesBuilder& Redefine(Effect effect, const Parts&... parts) {
    return Replace({effect}, {Part(parts)...});
  }
  template <typename... Parts>
  RulesBuilder& Redefine(std::initializer_list<Effect> effects,
                         const Parts&... parts) {
    return Replace(effects, {Part(parts)...});
  }
  // Forgets all about an effect, so that it is refused until defined again.
  RulesBuilder& Remove(Effect effect);
  // Forgets its handlers of one hook.
  RulesBuilder& Remove(Effect effect, Hook hook);
  RulesBuilder& Remove(Effect effect, Trait trait);
  // Moves its timer, and its handlers of the end of the turn, to another rank.
  RulesBuilder& Reschedule(Effect effect, int rank);
  // Moves its handlers of one hook to another rank.
  RulesBuilder& Reorder(Effect effect, Hook hook, int rank);

  Rules Build() const;

 private:
  friend void internal::VouchForHandlers(RulesBuilder& rules);

  void Vouch() { rules_.all_built_in_ = true; }
  RulesBuilder& Replace(std::initializer_list<Effect> effects,
                        std::initializer_list<Part> parts);
  RulesBuilder& Add(std::initializer_list<Effect> effects,
                    std::initializer_list<Part> parts);

  Rules rules_;  // Its handlers are in any order, and its masks unset.
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_RULES_H_
