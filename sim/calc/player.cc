#include "sim/calc/player.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/hash/hash.h"
#include "absl/status/status.h"
#include "mechanics/rules/queries.h"
#include "mechanics/rules/turn.h"
#include "sim/battle.h"
#include "sim/calc/plain_luck.h"
#include "sim/calc/rehearsal.h"
#include "sim/outcomes/outcomes.h"
#include "util/status_macros.h"

namespace pokeround::calc::internal {
namespace {

// About 40 MB of states in each of a few lists, and some seconds.
constexpr size_t kMaxBranches = 20000, kMaxOutcomesInATurn = 5000000;
// One to recharge, one to charge, one to strike.
constexpr int kMaxTurnsOfOneUse = 3;

absl::Status TooMany() {
  return absl::ResourceExhaustedError(
      "the attacks have too many outcomes; try fewer turns or risks");
}

absl::Status CheckPhase(const State& state, int target) {
  if (state.phase != Phase::kSwitches || state.at(target).hp == 0)
    return absl::OkStatus();
  return absl::FailedPreconditionError("the attacks lead to a switch");
}

// Adds up the chances of equal states.
class Merger {
 public:
  void Add(const State& state, double chance) {
    const size_t hash = absl::HashOf(
        std::string_view(reinterpret_cast<const char*>(&state), sizeof(state)));
    // States whose hashes collide just stay apart.
    const auto [place, is_new] = places_.try_emplace(hash, branches_.size());
    if (!is_new && branches_[place->second].state == state) {
      branches_[place->second].chance += chance;
    } else {
      branches_.push_back({state, chance});
    }
  }
  size_t size() const { return branches_.size(); }
  std::vector<Branch> Take() && { return std::move(branches_); }

 private:
  absl::flat_hash_map<size_t, size_t> places_;
  std::vector<Branch> branches_;
};

// Lets it choose `move`, and returns that move's slot.
uint8_t Teach(const Dex& dex, Battler& mon, Move move) {
  const int slot = mon.Knows(move) ? mon.SlotOf(move)
                                   : std::min(mon.move_count(), kMaxMoves - 1);
  const uint8_t pp = MaxPp(dex, move);
  mon.moves[slot] = {move, pp, pp};
  mon.disabled_slots = mon.max_disabled_slots = mon.imprisoned_slots = 0;
  return slot;
}

Option OptionFor(const Rules& rules, const State& state, const Battler& mon,
                 Option wanted) {
  if (mon.locked_move != Move::kNone) return {Option::Kind::kMove};
  if (state.slots() == 1) return {wanted.kind, wanted.index, 0, wanted.gimmick};
  Option found = wanted;
  // The move may take no target, or only another.
  for (const Option& option :
       OptionsFor(rules, state, mon.side(), mon.position())) {
    if (option == wanted) return option;
    if (option.kind == wanted.kind && option.index == wanted.index &&
        option.gimmick == wanted.gimmick) {
      found = option;
    }
  }
  return found;
}

}  // namespace

Player::Player(const Rules& base, std::span<const MoveUse> uses, int target,
               Risks risks)
    : target_(target), risks_(risks), rules_(MakeRules(base, uses)) {}

Rules Player::MakeRules(const Rules& base, std::span<const MoveUse> uses) {
  RulesBuilder rules(base);
  const auto use_of = [this](const Battler& mon) {
    return mon.seat < kSeats ? playing_[mon.seat] : nullptr;
  };
  const auto decide = [this, use_of](BeforeMove& e) {
    if (use_of(e.user) == nullptr) {
      e.Stop();
    } else if (!risks_.misses) {
      e.Settle();
    }
  };
  const auto spare = [this](TakeDamage& e) {
    e.FailIf(e.target.seat != target_ && !ever_attack_.Has(e.target.seat));
  };
  const auto shape = [use_of](ModifyMove& e) {
    const MoveUse* use = use_of(e.user);
    if (use == nullptr) return;
    if (use->critical) e.move.flags |= kAlwaysCritical;
    if (e.move.Has(kFutureMove)) e.move.Drop(kIgnoresImmunity);
    if (use->hits != 0 && e.move.multi_hit())
      e.move.min_hits = e.move.max_hits = use->hits;
  };
  const auto empower = [use_of](Power& e) {
    const MoveUse* use = use_of(e.user);
    if (use != nullptr && use->power != 0) e.value = use->power;
  };
  rules.Define(Rule::kHouseRule, On(decide).At(BeforeMoveOrder::kRecharge),
               On(spare).At(DamageOrder::kAbsorb), On(shape).At(Order::kLast),
               On(empower).At(static_cast<int>(PowerOrder::kTechnician) - 1));
  counts_hits_ = base.settings().plugin_handlers;
  for (const MoveUse& use : uses) {
    ever_attack_.Add(use.user & 3);
    counts_hits_ |= use.move == Move::kRageFist ||
                    (static_cast<int>(use.move) < kCapacityOf<Move> &&
                     base.dex()[use.move].Has(kCallsMove));
    keeps_bench_[use.user >> 1 & 1] |= use.move == Move::kBeatUp;
    if (std::ranges::count(UnconditionalMoves(), use.move) > 0)
      rules.Remove(use.move, Hook::kTry);
  }
  return rules.Build();
}

State Player::Start(const State& start) const {
  State state = start;
  for (int n = 0; n < 2; ++n) {
    Side& side = state.sides[n];
    if (keeps_bench_[n]) continue;
    side.standing -= side.reserves();
    side.size = side.slots;
    side.bench = {};
    for (Battler& mon : side.active) mon.illusion = MonId::kNone;
  }
  return state;
}

State Player::Forgetting(State state) const {
  for (int seat = 0; seat < kSeats && !counts_hits_; ++seat)
    state.at(seat).times_hit = 0;
  return state;
}

Player::Seats Player::UsersOf(std::span<const MoveUse> turn) {
  Seats users;
  for (const MoveUse& use : turn) users.Add(use.user);
  return users;
}

bool Player::Done(const State& state, std::span<const MoveUse> turn,
                  Seats waiting) const {
  if (state.phase == Phase::kOver || state.at(target_).hp == 0) return true;
  return std::ranges::none_of(turn, [&](const MoveUse& use) {
    const Battler& user = state.at(use.user);
    return user.hp != 0 &&
           (waiting.Has(use.user) || user.Has(Volatile::kTwoTurnMove));
  });
}

Choices Player::Choose(State& state, std::span<const MoveUse> turn,
                       Seats& waiting) {
  // No two have the same priority, so that idlers never draw for a tie.
  constexpr Move kIdleMoves[kSeats] = {Move::kQuickAttack, Move::kExtremeSpeed,
                                       Move::kFakeOut, Move::kAvalanche};
  Choices choices;
  for (int seat = 0; seat < kSeats; ++seat) {
    Battler& mon = state.at(seat);
    playing_[seat] = nullptr;
    if (!mon.on_field()) continue;
    const auto use = std::ranges::find(turn, seat, &MoveUse::user);
    Option option = {Option::Kind::kMove};
    if (use != turn.end() && mon.Has(Volatile::kTwoTurnMove)) {
      playing_[seat] = &*use;
    } else if (waiting.Has(seat) && !mon.Has(Volatile::kMustRecharge)) {
      waiting.Remove(seat);
      playing_[seat] = &*use;
      option = Arm(state, mon, *use);
    } else {
      // The target attacks, as Sucker Punch and Payback see it.
      const Move idle = seat == target_ ? Move::kTackle
                                        : kIdleMoves[(seat - target_ + 3) % 4];
      option.index = Teach(rules_.dex(), mon, idle);
      option.target = 1;
    }
    choices[seat >> 1].slots[seat & 1] = OptionFor(rules_, state, mon, option);
  }
  return choices;
}

Option Player::Arm(State& state, Battler& mon, const MoveUse& use) const {
  using enum Volatile;
  mon.volatiles.Remove(kChoiceLock);
  if (mon.ability == Ability::kGorillaTactics) mon.ability_memory = 0;
  if (mon.locked_move != use.move) {
    for (const Volatile lock : {kLockedMove, kRollout, kUproar})
      mon.volatiles.Remove(lock);
    mon.locked_move = Move::kNone;
  }
  const bool z =
      use.z_move && !state.sides[mon.side()].Is(SideFlag::kUsedZMove);
  return {Option::Kind::kMove, Teach(rules_.dex(), mon, use.move),
          static_cast<int8_t>(mon.LocationOf(state.at(use.target))),
          z ? Gimmick::kZMove : Gimmick::kNone};
}

absl::StatusOr<std::vector<Branch>> Player::Play(
    const std::vector<Branch>& branches, std::span<const MoveUse> turn) {
  OutcomeOptions options = {.max_outcomes = kMaxBranches};
  if (!risks_.misses) options.AlwaysHit();
  if (!risks_.critical_hits) options.NoCriticalHits();
  if (!risks_.added_effects) options.NoAddedEffects();
  struct Pending {
    Branch branch;
    Seats waiting;
    int turns;
  };
  std::vector<Pending> pending;
  Merger done;
  absl::Status status;
  const auto sort = [&](const State& state, double chance, Seats waiting,
                        int turns) {
    status.Update(CheckPhase(state, target_));
    if (turns == kMaxTurnsOfOneUse || Done(state, turn, waiting)) {
      done.Add(Forgetting(state), chance);
    } else {
      pending.push_back({{state, chance}, waiting, turns});
    }
  };
  size_t seen = 0;
  for (const Branch& branch : branches) {
    sort(branch.state, branch.chance, UsersOf(turn), 0);
    while (!pending.empty() && status.ok()) {
      Pending next = pending.back();
      pending.pop_back();
      const Choices choices = Choose(next.branch.state, turn, next.waiting);
      POKEROUND_ASSIGN_OR_RETURN(
          const Outcomes outcomes,
          EnumerateOutcomes(rules_, next.branch.state, choices, options));
      seen += outcomes.size();
      if (outcomes.unexplored() > 0 || seen > kMaxOutcomesInATurn ||
          done.size() + pending.size() > kMaxBranches) {
        return TooMany();
      }
      outcomes.ForEach([&](const State& state, double chance) {
        sort(state, next.branch.chance * chance, next.waiting, next.turns + 1);
      });
    }
    POKEROUND_RETURN_IF_ERROR(status);
  }
  fan_out_ = seen / std::max<size_t>(1, branches.size());
  return std::move(done).Take();
}

absl::Status Player::Play(State& state, std::span<const MoveUse> turn,
                          bool highest, EventSink& sink) {
  Seats waiting = UsersOf(turn);
  PlainLuck luck(highest);
  Dice dice(luck);
  for (int i = 0; i < kMaxTurnsOfOneUse && !Done(state, turn, waiting); ++i) {
    const Choices choices = Choose(state, turn, waiting);
    POKEROUND_RETURN_IF_ERROR(Advance(rules_, state, choices, dice, &sink));
    POKEROUND_RETURN_IF_ERROR(CheckPhase(state, target_));
  }
  return absl::OkStatus();
}

}  // namespace pokeround::calc::internal
