#include "sim/calc/attack_turns.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/hash/hash.h"
#include "absl/status/status.h"
#include "sim/battle.h"
#include "sim/engine/stepper.h"
#include "sim/outcomes/outcomes.h"
#include "util/status_macros.h"

namespace pokeround::calc::internal {
namespace {

// About 40 MB each.
constexpr size_t kMaxClusters = 20000, kMaxHps = 2500000,
                 kMaxBytes = size_t{40} << 20;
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

Seats UsersOf(std::span<const MoveUse> turn) {
  Seats users;
  for (const MoveUse& use : turn) users.Add(use.user);
  return users;
}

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

void MergeEqual(std::vector<HpChance>& hps) {
  if (hps.empty()) return;
  std::ranges::sort(hps, {}, [](const HpChance& entry) {
    return int64_t{entry.hp[1]} << 32 | entry.hp[0];
  });
  size_t last = 0;
  for (size_t i = 1; i < hps.size(); ++i) {
    if (hps[i].hp == hps[last].hp) {
      hps[last].chance += hps[i].chance;
    } else {
      hps[++last] = hps[i];
    }
  }
  hps.resize(last + 1);
}

}  // namespace

// Gathers positions that differ in nothing but the two HP.
class AttackTurns::Merger {
 public:
  struct Entry {
    Cluster cluster;
    Seats waiting;  // Those whose use is still to be made.
  };

  explicit Merger(const AttackTurns& turns) : turns_(turns) {}

  absl::Status Add(State state, std::span<const HpChance> hps, Seats waiting) {
    if (state.at(turns_.seats_[0]).hp == 0) {
      for (const HpChance& entry : hps) fainted_ += entry.chance;
      return absl::OkStatus();
    }
    POKEROUND_RETURN_IF_ERROR(CheckPhase(state, turns_.seats_[0]));
    for (const int seat : turns_.seats_)
      state.at(seat).hp = state.at(seat).hp != 0;
    for (int seat = 0; seat < kSeats && !turns_.counts_hits_; ++seat)
      state.at(seat).times_hit = 0;
    if (turns_.rules_.generation() == 1 && !turns_.counts_hits_)
      state.older.last_damage = 0;
    const size_t hash = absl::HashOf(
        std::string_view(reinterpret_cast<const char*>(&state), sizeof(state)));
    size_t& place = places_.try_emplace(hash, entries_.size()).first->second;
    // States whose hashes collide just stay apart.
    if (place == entries_.size() || entries_[place].waiting != waiting ||
        entries_[place].cluster.state != state) {
      place = entries_.size();
      entries_.push_back({{state}, waiting});
    }
    std::vector<HpChance>& kept = entries_[place].cluster.hps;
    kept.insert(kept.end(), hps.begin(), hps.end());
    if ((hps_ += hps.size()) > 2 * kMaxHps) Tidy();
    return entries_.size() > kMaxClusters || tidy_hps_ > kMaxHps
               ? TooMany()
               : absl::OkStatus();
  }

  double fainted() const { return fainted_; }
  std::vector<Entry> Take() && {
    Tidy();
    return std::move(entries_);
  }

 private:
  void Tidy() {
    hps_ = 0;
    for (Entry& entry : entries_) {
      MergeEqual(entry.cluster.hps);
      hps_ += entry.cluster.hps.size();
    }
    tidy_hps_ = hps_;
  }

  const AttackTurns& turns_;
  absl::flat_hash_map<size_t, size_t> places_;
  std::vector<Entry> entries_;
  size_t hps_ = 0, tidy_hps_ = 0;
  double fainted_ = 0;
};

AttackTurns::AttackTurns(const Rules& base, std::span<const MoveUse> uses,
                         int target, Risks risks,
                         const SequenceOptions& options)
    : options_(options),
      own_rules_(options.scripted != nullptr
                     ? std::nullopt
                     : std::optional(MakeScriptedRules(base))),
      rules_(own_rules_ ? *own_rules_ : *options.scripted),
      script_{.target = target, .misses = risks.misses},
      outcome_options_{.max_outcomes = kMaxClusters,
                       .max_bytes = kMaxBytes,
                       .one_by_one = options.enumerates},
      seats_{target, target ^ 2},
      counts_hits_(base.settings().plugin_handlers) {
  if (!risks.misses) outcome_options_.AlwaysHit();
  if (!risks.critical_hits) outcome_options_.NoCriticalHits();
  if (!risks.added_effects) outcome_options_.NoAddedEffects();
  outcome_options_.keep_going = [this] { return CheckBudget().ok(); };
  if (uses.front().user != target) seats_[1] = uses.front().user;
  for (const MoveUse& use : uses) {
    script_.attackers.Add(use.user & 3);
    counts_hits_ |= use.move == Move::kRageFist ||
                    (base.generation() == 1 &&
                     (use.move == Move::kBide || use.move == Move::kCounter)) ||
                    (static_cast<int>(use.move) < kCapacityOf<Move> &&
                     base.dex()[use.move].Has(kCallsMove));
    keeps_bench_[use.user >> 1 & 1] |= use.move == Move::kBeatUp;
  }
}

State AttackTurns::Start(const State& start) const {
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

Prospects AttackTurns::Certain(const State& state) const {
  const Pair hp = {state.at(seats_[0]).hp, state.at(seats_[1]).hp};
  Prospects prospects;
  prospects.standing.push_back({Start(state), {{hp, 1}}});
  return prospects;
}

bool AttackTurns::AttackersHaveFainted(const State& state) const {
  bool all = true;
  script_.attackers.ForEach([&](int seat) { all &= state.at(seat).hp == 0; });
  return all;
}

absl::Status AttackTurns::CheckBudget() const {
  return options_.budget != nullptr ? options_.budget->Check()
                                    : absl::OkStatus();
}

bool AttackTurns::Done(const State& state, std::span<const MoveUse> turn,
                       Seats waiting) const {
  if (state.phase == Phase::kOver || state.at(script_.target).hp == 0)
    return true;
  return std::ranges::none_of(turn, [&](const MoveUse& use) {
    const Battler& user = state.at(use.user);
    return user.hp != 0 &&
           (waiting.Has(use.user) || user.Has(Volatile::kTwoTurnMove));
  });
}

absl::StatusOr<Choices> AttackTurns::Choose(State& state,
                                            std::span<const MoveUse> turn,
                                            Seats& waiting) {
  // No two have the same priority, so that idlers never draw for a tie.
  constexpr Move kIdleMoves[kSeats] = {Move::kQuickAttack, Move::kExtremeSpeed,
                                       Move::kFakeOut, Move::kAvalanche};
  const int target = script_.target;
  Choices choices;
  for (int seat = 0; seat < kSeats; ++seat) {
    Battler& mon = state.at(seat);
    script_.playing[seat] = nullptr;
    if (!mon.on_field()) continue;
    const auto use = std::ranges::find(turn, seat, &MoveUse::user);
    Option option = {Option::Kind::kMove};
    if (use != turn.end() && mon.Has(Volatile::kTwoTurnMove)) {
      script_.playing[seat] = &*use;
    } else if (waiting.Has(seat) && !mon.Has(Volatile::kMustRecharge)) {
      waiting.Remove(seat);
      script_.playing[seat] = &*use;
      option = Arm(state, mon, *use);
    } else {
      // The target attacks, as Sucker Punch and Payback see it.
      const Move idle =
          seat == target ? Move::kTackle : kIdleMoves[(seat - target + 3) % 4];
      option.index = Teach(rules_.dex(), mon, idle);
      option.target = 1;
    }
    choices[seat >> 1].slots[seat & 1] = OptionFor(rules_, state, mon, option);
  }
  for (int side = 0; side < 2; ++side)
    POKEROUND_RETURN_IF_ERROR(CheckChoice(rules_, state, side, choices[side]));
  return choices;
}

Option AttackTurns::Arm(State& state, Battler& mon, const MoveUse& use) const {
  using enum Volatile;
  mon.volatiles.Remove(kChoiceLock);
  if (mon.ability == Ability::kGorillaTactics) mon.ability_memory = 0;
  if (mon.locked_move != use.move) {
    for (const Volatile lock : {kLockedMove, kRollout, kUproar})
      mon.volatiles.Remove(lock);
    mon.locked_move = Move::kNone;
  }
  // In Gen 1 one that is asleep or frozen cannot select it.
  if (rules_.generation() == 1) state.older.moves[mon.seat] = use.move;
  // Asleep it would hit only once, and nothing would wake it.
  if (!script_.misses && mon.status == Status::kSleep &&
      rules_.dex()[use.move].max_hits != 0) {
    mon.status = Status::kNone;
    mon.status_count = 0;
  }
  const bool z =
      use.z_move && !state.sides[mon.side()].Is(SideFlag::kUsedZMove);
  return {Option::Kind::kMove, Teach(rules_.dex(), mon, use.move),
          static_cast<int8_t>(mon.LocationOf(state.at(use.target))),
          z ? Gimmick::kZMove : Gimmick::kNone};
}

std::optional<HpWalkOptions> AttackTurns::WalkOptions(
    const State& state) const {
  if (options_.enumerates || rules_.settings().plugin_handlers ||
      rules_.generation() == 1)
    return std::nullopt;
  const auto reads = [&](Effect effect) {
    return rules_[effect].traits.Has(Trait::kReadsHp);
  };
  HpWalkOptions walk = {.seats = seats_, .fixed = outcome_options_.fixed};
  for (int seat = 0; seat < kSeats; ++seat) {
    if (reads(state.at(seat).ability) || reads(state.at(seat).item))
      walk.reads_hp = walk.reads_damage = true;
    const MoveUse* use = script_.playing[seat];
    if (use == nullptr) continue;
    const MoveData& move = rules_.dex()[use->move];
    // Between hits the enumerator merges, and a walk does not.
    if (move.Has(kCallsMove) || move.max_hits != 0) return std::nullopt;
    walk.reads_damage |= move.recoil || move.drain;
    walk.reads_hp |= reads(use->move) || move.category == Category::kStatus ||
                     move.Has(kOneHitKo) ||
                     rules_[use->move].hooks.Has(Hook::kFixedDamage);
  }
  return walk;
}

absl::Status AttackTurns::PlayBattleTurn(Cluster from,
                                         std::span<const MoveUse> turn,
                                         Seats waiting, Merger& merger) {
  POKEROUND_RETURN_IF_ERROR(CheckBudget());
  POKEROUND_ASSIGN_OR_RETURN(const Choices choices,
                             Choose(from.state, turn, waiting));
  const std::optional<HpWalkOptions> walk = WalkOptions(from.state);
  if (const auto ends =
          walk ? WalkHp(rules_, from, choices, *walk) : std::nullopt) {
    for (const Cluster& end : *ends)
      POKEROUND_RETURN_IF_ERROR(merger.Add(end.state, end.hps, waiting));
    return absl::OkStatus();
  }
  // The positions are in the order of the user's HP.
  for (auto first = from.hps.begin(), end = first; first != from.hps.end();
       first = end) {
    while (end != from.hps.end() && end->hp[1] == first->hp[1]) ++end;
    POKEROUND_RETURN_IF_ERROR(
        Enumerate(from.state, {first, end}, choices, waiting, merger));
  }
  return absl::OkStatus();
}

// `starts` differ in the target's HP alone, and are in its order.
absl::Status AttackTurns::Enumerate(State& state,
                                    std::span<const HpChance> starts,
                                    const Choices& choices, Seats waiting,
                                    Merger& merger) {
  for (const int who : {0, 1}) state.at(seats_[who]).hp = starts[0].hp[who];
  const int lowest = starts[0].hp[0];
  std::vector<double> chances(starts.back().hp[0] - lowest + 1);
  double chance = 0;
  for (const HpChance& start : starts) {
    chances[start.hp[0] - lowest] += start.chance;
    chance += start.chance;
  }
  pokeround::internal::StartingHp start;
  if (starts.size() > 1) start = {state.at(seats_[0]).id, {lowest, chances}};
  const std::optional<Outcomes> outcomes = pokeround::internal::EnumerateFrom(
      rules_, state, start, choices, outcome_options_);
  absl::Status status = CheckBudget();
  if (!outcomes) {
    for (size_t i = 0; i < starts.size() && status.ok(); ++i)
      status = Enumerate(state, starts.subspan(i, 1), choices, waiting, merger);
    return status;
  }
  if (outcomes->unexplored() > 0) status.Update(TooMany());
  outcomes->ForEachTerm([&](const Term& term) {
    State end = term.state;
    if (status.ok())
      status =
          AddTerm(term, end, 0, chance * term.probability, waiting, merger);
  });
  return status;
}

// From `seat` on, others than the two go through the HP that they can have.
absl::Status AttackTurns::AddTerm(const Term& term, State& state, int seat,
                                  double chance, Seats waiting,
                                  Merger& merger) const {
  absl::Status status;
  for (; seat < kSeats; ++seat) {
    Battler& mon = state.at(seat);
    if (std::ranges::count(seats_, seat) != 0 || mon.id == MonId::kNone ||
        term.HpOf(mon).certain()) {
      continue;
    }
    term.HpOf(mon).ForEach([&](int hp, double share) {
      mon.hp = hp;
      status.Update(
          AddTerm(term, state, seat + 1, chance * share, waiting, merger));
    });
    return status;
  }
  std::vector<HpChance> ends;
  term.HpOf(state.at(seats_[1])).ForEach([&](int users, double users_share) {
    term.HpOf(state.at(seats_[0])).ForEach([&](int targets, double share) {
      ends.push_back({{targets, users}, chance * users_share * share});
    });
  });
  return merger.Add(state, ends, waiting);
}

absl::StatusOr<Prospects> AttackTurns::Play(Prospects before,
                                            std::span<const MoveUse> turn) {
  const Following following(script_);
  Prospects after = {.fainted = before.fainted};
  std::vector<Merger::Entry> pending;
  for (Cluster& cluster : before.standing)
    pending.push_back({std::move(cluster), UsersOf(turn)});
  for (int turns = 0; !pending.empty(); ++turns) {
    Merger merger(*this);
    for (auto& [cluster, waiting] : pending) {
      if (turns == kMaxTurnsOfOneUse || Done(cluster.state, turn, waiting)) {
        after.standing.push_back(std::move(cluster));
      } else {
        POKEROUND_RETURN_IF_ERROR(
            PlayBattleTurn(std::move(cluster), turn, waiting, merger));
      }
    }
    after.fainted += merger.fainted();
    pending = std::move(merger).Take();
  }
  if (after.standing.size() > kMaxClusters) return TooMany();
  return after;
}

absl::Status AttackTurns::Play(
    State& state, std::span<const MoveUse> turn, Dice& dice, EventSink& sink,
    absl::FunctionRef<void(const Action&, const State&)> before_use) {
  const Following following(script_);
  Seats waiting = UsersOf(turn);
  for (int i = 0; i < kMaxTurnsOfOneUse && !Done(state, turn, waiting); ++i) {
    const Seats waited = waiting;
    POKEROUND_ASSIGN_OR_RETURN(const Choices choices,
                               Choose(state, turn, waiting));
    pokeround::internal::Stepper stepper(rules_, state, dice, &sink);
    for (bool more = stepper.Submit(choices); more;
         more = stepper.RunNextAction()) {
      if (state.queue.next_kind() != ActionKind::kMove) continue;
      const Action& action = *state.queue.begin();
      if (waited.Has(action.seat) && !waiting.Has(action.seat))
        before_use(action, state);
    }
    POKEROUND_RETURN_IF_ERROR(CheckPhase(state, script_.target));
  }
  return absl::OkStatus();
}

}  // namespace pokeround::calc::internal
