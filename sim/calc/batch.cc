// An attack is resolved once, and a defender is seated once for all the attacks
// of one attacker. The masks tell when an effect could act between the two;
// such a hit is played on a copy.

#include "sim/calc/batch.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mechanics/damage/accuracy.h"
#include "mechanics/damage/speed.h"
#include "sim/calc/damage.h"
#include "sim/calc/rehearsal.h"
#include "sim/calc/scene.h"

namespace pokeround::calc {
namespace {

using pokeround::internal::Stepper;
using Roller = void (*)(const Hit&, Rolls&);

constexpr int kUser = 0, kTarget = 2;

// The reactions up to the first roll, which may change the move or the state.
constexpr HookSet kShaping = {Hook::kChooseTarget, Hook::kModifyType,
                              Hook::kModifyMove, Hook::kPrepareHit};
constexpr HookSet kApproaching = {Hook::kTryMove, Hook::kTry, Hook::kReach,
                                  Hook::kTryHit, Hook::kBeforeHits};
constexpr HookSet kStriking = {Hook::kCheckHit, Hook::kIntercept,
                               Hook::kBeforeDamage};
// These change how the attacker's own effects work.
constexpr TraitSet kMeddling = {Trait::kSuppressesWeather,
                                Trait::kSuppressesAbilities,
                                Trait::kSunAndRainProof};

// How a hit has to be worked out. The slower of its two parties decides.
enum class Way : uint8_t {
  kInPlace,  // With the move as it is against anyone.
  kOnACopy,
  kRehearsed,
};

Way WayOf(const Rules& rules, const Battler& defender) {
  Listening own = rules[defender.ability];
  own |= rules[defender.item];
  defender.volatiles.set().ForEach([&](Volatile id) { own |= rules[id]; });
  const HookSet heard = own.as_target | own.from_afar;
  if (heard.HasAny(kStriking)) return Way::kRehearsed;
  return heard.HasAny(kShaping) || own.traits.HasAny(kMeddling) ? Way::kOnACopy
                                                                : Way::kInPlace;
}

MoveUse UseOf(const BatchAttack& attack) {
  return {.move = attack.move,
          .z_move = attack.z_move,
          .critical = attack.critical};
}

void Rehearse(const Rules& rules, const State& state, const MoveUse& use,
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

// A move that draws for itself, as Magnitude does, needs a rehearsal.
class NoDraws final : public DiceOverride {
 public:
  bool TakeDrawn() { return std::exchange(drawn_, false); }
  int Decide(const Draw& draw) override {
    drawn_ |= draw.kind != DrawKind::kTie;
    return 0;
  }

 private:
  bool drawn_ = false;
};

// One attacker, whose moves meet one defender after another.
class Attacker {
 public:
  // Seat 2 of `scene` holds a Pokémon without effects.
  Attacker(const Rules& rules, const State& scene,
           std::span<const BatchAttack> attacks, Roller roll)
      : rules_(rules),
        scene_(scene),
        state_(scene),
        stepper_(rules, state_, dice_),
        roll_(roll) {
    internal::ClearQueueAndSetSpeeds(stepper_.turn());
    unresolved_ = state_;
    for (const BatchAttack& attack : attacks) moves_.push_back(Prepare(attack));
  }

  // Each attack's rolls go `stride` further on.
  void Meet(const Battler& defender, Rolls* out, size_t stride) {
    const Way way = WayOf(rules_, defender);
    if (way != Way::kRehearsed) Seat(defender);
    for (Prepared& attack : moves_) {
      Rolls& rolls = *out;
      out += stride;
      const Way slower = std::max(way, attack.way);
      if (slower == Way::kInPlace) {
        if (Hit(stepper_, attack.move, false, rolls)) continue;
        // What stopped it may have touched either of the two.
        Restore(kUser);
        Seat(defender);
      } else if (slower == Way::kRehearsed || !HitOnACopy(attack, rolls)) {
        State state = scene_;
        Place(defender, kTarget, state);
        Rehearse(rules_, state, attack.use, roll_, rolls);
      }
    }
  }

 private:
  struct Prepared {
    MoveUse use;
    Way way = Way::kRehearsed;
    bool own_conditions = true;
    ActiveMove move;  // Only in place.
  };

  static ActiveMove Resolve(Stepper& stepper, const MoveUse& use) {
    State& state = stepper.turn().state();
    return internal::ResolveUse(stepper, state.at(kUser), state.at(kTarget),
                                use);
  }

  Prepared Prepare(const BatchAttack& attack) {
    Prepared prepared = {UseOf(attack)};
    const MoveData& listed = rules_.dex()[attack.move];
    HookSet own = rules_[attack.move].as_target;
    // Another's handler may read the target wherever no built-in one does.
    if (!rules_.all_built_in() || listed.category == Category::kStatus ||
        listed.Has(kFaintsUser) || own.HasAny(kStriking) ||
        stepper_.position().Hears(Hook::kIntercept, state_.at(kUser),
                                  state_.at(kTarget))) {
      return prepared;
    }
    prepared.own_conditions =
        std::ranges::count(internal::UnconditionalMoves(), attack.move) == 0;
    prepared.move = Resolve(stepper_, prepared.use);
    if (prepared.move.id != attack.move) {
      own |= rules_[prepared.move.id].as_target;
      prepared.own_conditions = true;
    }
    if (!prepared.own_conditions) own.Remove(Hook::kTry);
    // Using any move leaves these, and no damage depends on them.
    Battler& user = state_.at(kUser);
    user.last_move_type = unresolved_.at(kUser).last_move_type;
    if (!unresolved_.at(kUser).Has(Volatile::kChoiceLock))
      stepper_.turn().Erase(user, Volatile::kChoiceLock);
    const bool changed = state_ != unresolved_;  // As by Protean.
    if (changed) {
      state_ = unresolved_;
      for (int seat = 0; seat < kSeats; seat += 3 - state_.slots())
        Restore(seat);
    }
    if (luck_.TakeDrawn() || own.HasAny(kStriking)) return prepared;
    prepared.way = changed || own.HasAny(kShaping | kApproaching)
                       ? Way::kOnACopy
                       : Way::kInPlace;
    return prepared;
  }

  void Restore(int seat) {
    stepper_.Reseat(state_.at(seat) = unresolved_.at(seat));
  }

  void Seat(const Battler& defender) {
    Battler& target = state_.at(kTarget);
    Place(defender, kTarget, state_);
    stepper_.Reseat(target);
    stepper_.turn().SetMove(nullptr, nullptr);
    target.speed =
        static_cast<int16_t>(TurnOrderKey(stepper_.position(), target));
  }

  // False if the move was stopped on its way.
  bool Hit(Stepper& stepper, ActiveMove& move, bool own_conditions,
           Rolls& rolls) const {
    Turn& turn = stepper.turn();
    Battler &user = turn.state().at(kUser), &target = turn.state().at(kTarget);
    turn.SetMove(&move, &user);
    internal::LineUp(user, target, move.priority, turn.state().queue);
    move.on(target) = {};
    rolls = {};
    if (!stepper.Approach(user, target, move, own_conditions)) return false;
    if (const std::optional<int> direct =
            DirectDamage(turn, user, target, move)) {
      rolls.fill(std::max(0, *direct));
    } else if (const int power = StartingPowerOf(turn, user, target, move)) {
      move.on(target).critical = CriticalOdds(turn, user, target, move) == 1;
      roll_(PrepareDamage(turn, user, target, move, power), rolls);
    }
    return true;
  }

  // False if it needs a rehearsal after all.
  bool HitOnACopy(const Prepared& attack, Rolls& rolls) {
    State copy = state_;
    Stepper twin(stepper_.position(), copy, dice_);
    internal::ClearQueueAndSetSpeeds(twin.turn());
    luck_.TakeDrawn();
    ActiveMove move = Resolve(twin, attack.use);
    if (move.is_status()) return false;
    Hit(twin, move, attack.own_conditions, rolls);
    return !luck_.TakeDrawn();
  }

  const Rules& rules_;
  const State& scene_;
  State state_, unresolved_;
  NoDraws luck_;
  Dice dice_{luck_};
  Stepper stepper_;
  const Roller roll_;
  SmallList<Prepared, kMaxMoves> moves_;
};

}  // namespace

absl::Status CalculateBatch(const Rules& rules, const State& scene,
                            std::span<const BatchAttack> attacks,
                            std::span<const Battler> defenders,
                            std::span<Rolls> rolls, Roller roll) {
  if (rules.generation() <= 2) {
    return absl::UnimplementedError(
        "a batch holds 16 rolls, and Gens 1 and 2 have 39");
  }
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

  for (size_t first = 0, end = 0; first < attacks.size(); first = end) {
    while (end < std::min(attacks.size(), first + kMaxMoves) &&
           attacks[end].user == attacks[first].user) {
      ++end;
    }
    Place(*attacks[first].user, kUser, state);
    Attacker attacker(rules, state, attacks.subspan(first, end - first), roll);
    for (size_t i = 0; i < defenders.size(); ++i) {
      attacker.Meet(defenders[i], &rolls[first * defenders.size() + i],
                    defenders.size());
    }
  }
  return absl::OkStatus();
}

}  // namespace pokeround::calc
