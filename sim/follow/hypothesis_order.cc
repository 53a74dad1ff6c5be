// The likelihood of the order in which the candidate and a known Pokémon act.

#include <algorithm>
#include <array>
#include <optional>

#include "mechanics/damage/speed.h"
#include "mechanics/rules/queries.h"
#include "sim/engine/stepper.h"
#include "sim/follow/hypothesis.h"

namespace pokeround::follow::internal {
namespace {

// Kinds of action rank above any priority.
constexpr int kSwitchRank = 400, kMegaRank = 300, kDynamaxRank = 200,
              kTeraRank = 100;

bool UpsetsOrder(const PublicEvent& event) {
  using enum Move;
  const Effect effect = event.effect;
  return event.verb == Verb::kSwap || event.verb == Verb::kUpkeep ||
         effect == kSkyDrop || effect == kTrick || effect == kSwitcheroo ||
         effect == kAfterYou || effect == kQuash || effect == kInstruct ||
         effect == kRound || effect == kPursuit || effect == kShellTrap ||
         effect == kFirePledge || effect == kGrassPledge ||
         effect == kWaterPledge || effect == kMagicRoom ||
         effect == Item::kQuickClaw || effect == Item::kCustapBerry ||
         effect == Ability::kQuickDraw;
}

// The first line of an ability whose entry has no place of its own in the
// order.
bool IsUsualEntry(const Rules& rules, const PublicEvent& event) {
  using enum Ability;
  if (event.verb == Verb::kWeather || event.verb == Verb::kFieldStart)
    return event.from.Is(EffectKind::kAbility);
  const Effect named = event.effect;
  return event.verb == Verb::kAbility && event.from.none() &&
         (named == kIntimidate || named == kDownload ||
          named == kIntrepidSword || named == kDauntlessShield ||
          (rules[named].traits.Has(Trait::kAnnounced) &&
           named != kNeutralizingGas && named != kUnnerve &&
           named != kAsOneGlastrier));
}

bool IsResidual(const PublicEvent& event) {
  const Effect from = event.from;
  return (event.verb == Verb::kDamage || event.verb == Verb::kHeal) &&
         (from == Move::kSandstorm || from == Move::kHail ||
          from == Move::kGrassyTerrain || from == Item::kLeftovers ||
          from == Status::kBurn || from == Status::kPoison);
}

}  // namespace

std::array<int, kSeats> Hypothesis::Speeds(const State& state) const {
  std::array<int, kSeats> speeds = {};
  if (Self() == nullptr) return speeds;
  const Position battle(tracker_.rules(), state);
  for (const Battler* mon : battle.OnField())
    speeds[mon->seat] = TurnOrderKey(battle, *mon);
  return speeds;
}

// A place at the head of its bracket would have had a line.
int Hypothesis::RankOf(const Battler& mon, Move move) const {
  State copy = state();
  PlainDice luck;
  Dice dice(luck);
  pokeround::internal::Stepper stepper(tracker_.rules(), copy, dice);
  const Battler& user = copy.at(mon.seat);
  Priority priority(stepper.turn(), stepper.turn().dex()[move]);
  Bracket bracket(stepper.turn(), stepper.turn().dex()[move]);
  stepper.turn().Send(stepper.turn().SendTo(move, priority, user), user);
  stepper.turn().Send(bracket, user);
  return 2 * priority.value - (bracket.value < 0);
}

// Higher goes first. None if the event is no action of its own choice, or if
// its priority may have changed since the turn was sorted.
std::optional<int> Hypothesis::RankOf(const PublicEvent& event,
                                      const Battler& mon) const {
  if (state().queue.Find(ActionKind::kMove, mon.seat) == nullptr)
    return std::nullopt;
  if (event.verb == Verb::kSwitch && mon.exit == Exit::kNone)
    return kSwitchRank;
  if (event.verb == Verb::kDetailsChange &&
      (tracker_.rules().dex()[event.details.species].is_mega ||
       event.details.species == Species::kNecrozmaUltra)) {
    return kMegaRank;
  }
  if (event.verb == Verb::kConditionStart &&
      event.condition == Volatile::kDynamax)
    return kDynamaxRank;
  if (event.verb == Verb::kTerastallize) return kTeraRank;
  if (event.verb != Verb::kMove ||
      !(event.from.none() || event.from == Volatile::kLockedMove) ||
      mon.Has(Volatile::kEncore) || event.effect == Move::kGrassyGlide ||
      (mon.ability == Ability::kGaleWings && !mon.full_hp() &&
       mon.hp_when_hurt != 0) ||
      tracker_.stint(mon.seat).ability_replaced || tracker_.z_power()) {
    return std::nullopt;
  }
  // The move behind a Max Move may have a priority that this cannot see.
  if (mon.dynamaxed() &&
      tracker_.rules()[mon.ability].hooks.Has(Hook::kPriority))
    return std::nullopt;
  return RankOf(mon, event.effect.as<Move>());
}

// `lead` is the first one's, in Speed as the turn's order counts it.
void Hypothesis::WeighLead(int lead, bool self_first, Effect other) {
  const bool needs_more =
      self_first != state().field.conditions.Has(FieldCondition::kTrickRoom);
  Bound(Stat::kSpe, lead < 0 && needs_more, lead < 0 && !needs_more);
  if (lead < 0) Reject(Misfit::Kind::kOrder, other);
}

// One that is still waiting may faint or flinch, and never name its move. But
// none of its moves would have let it wait, were it the faster.
void Hypothesis::WeighWaiting(const Actor& self) {
  for (const Action& action : state().queue) {
    const Battler& other = state().at(action.seat);
    if (action.kind != ActionKind::kMove || action.seat == self.seat ||
        !IsGiven(other) || other.dynamaxed() ||
        other.volatiles.set().HasAny({Volatile::kEncore, Volatile::kTwoTurnMove,
                                      Volatile::kLockedMove}) ||
        tracker_.stint(other.seat).ability_replaced ||
        tracker_.stint(other.seat).carried_until >= state().turn) {
      continue;
    }
    int least = RankOf(other, Move::kStruggle);
    for (int i = 0; i < other.move_count(); ++i)
      least = std::min(least, RankOf(other, other.moves[i].id));
    if (least == self.rank)
      WeighLead(self.speeds[self.seat] - self.speeds[other.seat], true,
                other.species);
  }
}

void Hypothesis::WeighOrder(const PublicEvent& event) {
  in_order_ &= !UpsetsOrder(event);
  const Battler* self = in_order_ ? Self() : nullptr;
  if (self == nullptr || event.subject.slot < 0 ||
      event.subject.slot >= state().slots() || actors_.full()) {
    return;
  }
  const Battler& mon = state().at(event.subject.seat());
  if ((&mon != self && !IsGiven(mon)) || self->Is(Flag::kNewlySwitched) ||
      tracker_.stint(self->seat).foreign_stats) {
    return;
  }
  // Before Gen 5 no line tells when these have worked.
  for (int seat = 0; seat < kSeats && tracker_.rules().generation() < 5;
       ++seat) {
    const Item item = state().at(seat).item;
    if (item == Item::kQuickClaw || item == Item::kCustapBerry) return;
  }
  const std::optional<int> rank = RankOf(event, mon);
  if (!rank.has_value()) return;
  Actor actor = {*rank, mon.seat, &mon == self, event.effect, speeds_};
  // From Gen 8 the moves are sorted anew after each action. Before, only that
  // of a Pokémon which has just Mega Evolved finds a new place.
  if (*rank < kTeraRank && tracker_.rules().generation() >= 8) {
    actor.speeds = Speeds(state());
  } else if (*rank == kMegaRank && tracker_.rules().generation() < 8) {
    in_order_ = false;
  }
  for (const Actor& earlier : actors_) {
    if (earlier.is_self == actor.is_self || earlier.seat == mon.seat ||
        (earlier.rank != *rank && earlier.rank >= kTeraRank)) {
      continue;
    }
    const Effect other = actor.is_self ? earlier.action : actor.action;
    const int lead = earlier.speeds[earlier.seat] - earlier.speeds[mon.seat];
    if (earlier.rank < *rank) Reject(Misfit::Kind::kOrder, other);
    if (earlier.rank != *rank) continue;
    WeighLead(lead, earlier.is_self, other);
    if (lead == 0) likelihood_ /= 2;
  }
  if (actor.is_self && *rank < kTeraRank) WeighWaiting(actor);
  actors_.push_back(actor);
}

// Entry effects of those who come in together, and each effect at the end of a
// turn, go by the Speeds at the start of their scene.
void Hypothesis::WeighEffectOrder(const PublicEvent& event) {
  const Battler* self = Self();
  const bool by_other =
      event.verb == Verb::kWeather || event.verb == Verb::kFieldStart;
  const Ident& who = by_other ? event.of : event.subject;
  // The games before Gen 5 have other orders.
  if (self == nullptr || tracker_.rules().generation() < 5 || who.slot < 0 ||
      who.slot >= state().slots() || ranked_.full())
    return;
  const Battler& mon = state().at(who.seat());
  Effect group;
  if (scene_ == Scene::kArrived && (arrivals_ >> mon.seat & 1) != 0 &&
      mon.ability != Ability::kTrace &&
      !tracker_.stint(mon.seat).ability_replaced &&
      IsUsualEntry(tracker_.rules(), event)) {
    arrivals_ &= ~(1 << mon.seat);
    group = Rule::kHouseRule;
  } else if (scene_ == Scene::kPause && IsResidual(event)) {
    group = event.from;
  }
  if (group.none() || start_.at(mon.seat).id != mon.id ||
      start_.at(self->seat).id != id_ || (&mon != self && !IsGiven(mon)) ||
      tracker_.stint(self->seat).foreign_stats) {
    return;
  }
  for (const auto& [earlier, seat] : ranked_) {
    if (earlier != group || (seat == self->seat) == (&mon == self)) continue;
    // What has happened since may or may not have been counted.
    const auto before = Speeds(start_), now = Speeds(state());
    if (start_.field.conditions.set != state().field.conditions.set) break;
    WeighLead(
        std::max(before[seat] - before[mon.seat], now[seat] - now[mon.seat]),
        seat == self->seat, event.from);
  }
  ranked_.push_back({group, mon.seat});
}

}  // namespace pokeround::follow::internal
