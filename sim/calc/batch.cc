// An attack is resolved once, and the defenders pass through its target's seat.
// The masks tell when an effect could act between the two; such a hit gets a
// rehearsal of its own.

#include "sim/calc/batch.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "absl/strings/str_cat.h"
#include "mechanics/damage/accuracy.h"
#include "mechanics/damage/speed.h"
#include "mechanics/early/early.h"
#include "sim/calc/damage.h"
#include "sim/calc/plain_luck.h"
#include "sim/calc/rehearsal.h"
#include "sim/calc/scene.h"

namespace pokeround::calc {
namespace {

using Roller = void (*)(const Hit&, Rolls&);

constexpr int kUser = 0, kTarget = 2;

// The reactions up to the first roll, which may change the move or the state.
constexpr HookSet kShaping = {Hook::kChooseTarget, Hook::kModifyType,
                              Hook::kModifyMove, Hook::kPrepareHit};
constexpr HookSet kApproaching = {
    Hook::kTryMove,    Hook::kTry,      Hook::kReach,     Hook::kTryHit,
    Hook::kBeforeHits, Hook::kCheckHit, Hook::kIntercept, Hook::kBeforeDamage};
// These change how the attacker's own effects work.
constexpr TraitSet kMeddling = {Trait::kSuppressesWeather,
                                Trait::kSuppressesAbilities,
                                Trait::kSunAndRainProof};

bool Meddles(const Rules& rules, const Battler& defender) {
  Listening own = rules[defender.ability];
  own |= rules[defender.item];
  defender.volatiles.set().ForEach([&](Volatile id) { own |= rules[id]; });
  return own.traits.HasAny(kMeddling) ||
         (own.as_target | own.from_afar)
             .HasAny(kShaping | HookSet{Hook::kIntercept});
}

void RehearseOne(const Rules& rules, const State& state, const MoveUse& use,
                 Roller roll, Rolls& rolls) {
  internal::Rehearsal rehearsal(rules, state, use);
  rolls = {};
  if (!rehearsal.Reach()) return;
  const internal::Rehearsal::Sighting sighting = rehearsal.Strike();
  if (sighting.hit) {
    roll(*sighting.hit, rolls);
  } else {
    rolls.fill(std::max(0, sighting.direct.value_or(0)));
  }
}

// One attack, with its target's seat open.
class Gallery {
 public:
  // Seat 2 of `scene` holds a Pokémon without effects.
  Gallery(const Rules& rules, const State& scene, const MoveUse& use)
      : resolved_(rules, scene, use),
        state_(resolved_.state()),
        engine_(rules, state_, dice_, nullptr),
        move_(resolved_.move()),
        user_(state_.at(kUser)),
        target_(state_.at(kTarget)) {
    engine_.SetMove(&move_, &user_);
    HookSet own = rules[use.move].as_target | rules[move_.id].as_target;
    if (std::ranges::count(internal::UnconditionalMoves(), move_.id) > 0)
      own.Remove(Hook::kTry);
    // A plugin's handler may read the target wherever no built-in one does.
    plain_ = !rules.settings().plugin_handlers && !move_.is_status() &&
             !move_.Has(kFaintsUser) && !own.HasAny(kShaping | kApproaching) &&
             !engine_.Hears(Hook::kIntercept, user_, target_);
  }

  // False if this hit needs a rehearsal.
  bool Shoot(const Battler& defender, Roller roll, Rolls& rolls) {
    if (!plain_ || Meddles(engine_.rules(), defender)) return false;
    Place(defender, kTarget, state_);
    engine_.Reseat(target_);
    target_.speed = static_cast<int16_t>(TurnOrderKey(engine_, target_));
    internal::LineUp(user_, target_, move_.priority, state_.queue);
    move_.on(target_) = {};
    rolls = {};
    if (!engine_.Approach(user_, target_, move_, /*own_conditions=*/false)) {
      // What stopped it may have touched its user.
      user_ = resolved_.state().at(kUser);
      engine_.Reseat(user_);
    } else if (const std::optional<int> direct =
                   DirectDamage(engine_, user_, target_, move_)) {
      rolls.fill(std::max(0, *direct));
    } else if (const int power =
                   StartingPowerOf(engine_, user_, target_, move_)) {
      move_.on(target_).critical =
          CriticalOdds(engine_, user_, target_, move_) == 1;
      roll(PrepareDamage(engine_, user_, target_, move_, power), rolls);
    }
    return true;
  }

 private:
  const internal::Rehearsal resolved_;
  State state_;
  internal::PlainLuck luck_;
  Dice dice_{luck_};
  pokeround::internal::Engine engine_;
  ActiveMove move_;
  Battler& user_;
  Battler& target_;
  bool plain_ = false;
};

MoveUse UseOf(const BatchAttack& attack) {
  return {.move = attack.move,
          .z_move = attack.z_move,
          .critical = attack.critical};
}

}  // namespace

absl::Status CalculateBatch(const Rules& rules, const State& scene,
                            std::span<const BatchAttack> attacks,
                            std::span<const Battler> defenders,
                            std::span<Rolls> rolls, Roller roll) {
  if (rules.generation() <= kLastEarlyGeneration)
    return absl::UnimplementedError("batches begin with Gen 5");
  if (rolls.size() != attacks.size() * defenders.size()) {
    return absl::InvalidArgumentError(
        "rolls: one entry is needed for each attack on each defender");
  }
  for (size_t i = 0; i < defenders.size(); ++i) {
    const absl::Status status =
        defenders[i].on_field() && defenders[i].hp != 0
            ? internal::CheckFighter(rules, defenders[i])
            : absl::InvalidArgumentError("it is not standing on the field");
    if (status.ok()) continue;
    return absl::Status(status.code(),
                        absl::StrCat("defenders[", i, "]: ", status.message()));
  }
  const Battler dummy =
      MakeFighter(rules.dex(), {.species = Species::kChansey});
  State state = scene;
  Place(dummy, kTarget, state);
  for (size_t i = 0; i < attacks.size(); ++i) {
    Place(attacks[i].user != nullptr ? *attacks[i].user : Battler(), kUser,
          state);
    const absl::Status status = CheckUse(rules, state, UseOf(attacks[i]));
    if (status.ok()) continue;
    return absl::Status(status.code(),
                        absl::StrCat("attacks[", i, "]: ", status.message()));
  }

  Rolls* out = rolls.data();
  for (const BatchAttack& attack : attacks) {
    Place(*attack.user, kUser, state);
    Place(dummy, kTarget, state);
    const MoveUse use = UseOf(attack);
    Gallery gallery(rules, state, use);
    for (const Battler& defender : defenders) {
      Rolls& result = *out++;
      if (gallery.Shoot(defender, roll, result)) continue;
      Place(defender, kTarget, state);
      RehearseOne(rules, state, use, roll, result);
    }
  }
  return absl::OkStatus();
}

}  // namespace pokeround::calc
