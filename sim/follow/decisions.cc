#include "sim/follow/decisions.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/follow/broad_sets.h"
#include "sim/follow/journal.h"
#include "sim/follow/training.h"

namespace pokeround::follow {
namespace {

using internal::Certainty;
using internal::PublicEvent;
using internal::Tracker;
using internal::Verb;

// A player knew its own team all along, so hindsight stands in for that.
internal::Premises WithHindsight(const internal::Journal& journal) {
  internal::Premises premises = journal.premises();
  const Dex& dex = journal.tracker().rules().dex();
  for (int side = 0; side < 2; ++side) {
    for (const MonId id : journal.tracker().Strangers(side)) {
      const internal::Record& known = journal.tracker().record(id);
      PokemonSet set = {
          .species = known.shown.species,
          .item = dex[known.forme].required_item,
          .training = internal::EvenTraining(dex, known.shown.training.level),
          .tera_type = dex[known.shown.species].types[0]};
      internal::MatchMaxHp(dex, set.species, known.max_hp, set.training);
      premises[side][MemberOf(id)] = {internal::WithFacts(set, known),
                                      known.name, Certainty::kSupposed};
    }
  }
  return premises;
}

class Collector {
 public:
  explicit Collector(const internal::Journal& journal)
      : journal_(journal),
        tracker_(journal.tracker().rules(), journal.format(),
                 WithHindsight(journal)) {}

  std::vector<LoggedDecision> Run(std::vector<size_t>& events) && {
    const internal::History& history = journal_.history();
    for (const PublicEvent& event : history.events) {
      const bool switches =
          event.verb == Verb::kSwitch && event.subject.slot >= 0;
      const bool between =
          event.verb == Verb::kRequest || event.verb == Verb::kChoice;
      if ((turn_begins_ && !between) ||
          (switches && !AwaitsReplacement(event.subject.seat())))
        Ask(turn_begins_);
      events.resize(rows_.size(), &event - history.events.data());
      if (!between) turn_begins_ = event.verb == Verb::kTurn;
      const State before = state();
      if (tracker_.Apply(event, history)) break;
      if (event.subject.slot >= 0 && event.subject.slot < state().slots())
        Note(event, before);
    }
    return std::move(rows_);
  }

 private:
  // A slot's decision whose action the log has yet to show.
  struct Open {
    size_t row;
    int slot;
    Phase phase;
    Side party;  // As it was then.
    Gimmick gimmick = Gimmick::kNone;

    const Battler& mon() const { return party.active[slot]; }
  };

  const State& state() const { return tracker_.state(); }
  bool AwaitsReplacement(int seat) const {
    return open_[seat].has_value() && open_[seat]->phase != Phase::kMoves;
  }

  // Adds a row for each side that chooses here.
  void Ask(bool moves) {
    Tracker paused = tracker_;
    if (!paused.Pause() || (paused.state().phase == Phase::kMoves) != moves)
      return;
    for (int side = 0; side < 2; ++side) {
      std::array<int, 2> brought = {};
      for (int i = 0; i < kMaxTeamSize; ++i)
        brought[side] |= journal_.tracker().record(MakeMonId(side, i)).entered
                         << i;
      const std::optional<PlayerView> seen =
          paused.ViewFor(journal_.history(), side, brought);
      if (!seen.has_value() || !MustChoose(seen->view.state, side)) continue;
      const State& known = seen->view.state;
      LoggedDecision& row =
          rows_.emplace_back(LoggedDecision{seen->observation});
      row.side = static_cast<int16_t>(side);
      row.exact = journal_.tracker().Strangers(side).empty();
      auto actions = seen->Actions();
      actions.resize(kMaxSlots, {ActionOf({})});
      for (int slot = 0; slot < kMaxSlots; ++slot) {
        for (const int action : actions[slot]) row.masks[slot][action] = 1;
        if (actions[slot].size() == 1)
          row.actions[slot] = static_cast<int16_t>(actions[slot][0]);
        if (actions[slot][0] != ActionOf({}) || actions[slot].size() > 1) {
          open_[kMaxSlots * side + slot] = {rows_.size() - 1, slot, known.phase,
                                            known.sides[side]};
        } else if (moves) {
          open_[kMaxSlots * side + slot].reset();
        }
      }
    }
  }

  // Takes the one action of the mask that `fits`, if there is just one.
  template <typename Fits>
  void Close(std::optional<Open>& open, Fits fits) {
    LoggedDecision& row = rows_[open->row];
    int count = 0, found = 0;
    for (int action = 0; action < kActions; ++action) {
      if (row.masks[open->slot][action] == 0 || !fits(OptionOf(action)))
        continue;
      ++count;
      found = action;
    }
    if (count == 1) row.actions[open->slot] = static_cast<int16_t>(found);
    open.reset();
  }

  // The location that the log names, if nothing can have drawn the move there.
  std::optional<int> Aim(const Open& open, const Battler& user) const {
    const int seat = tracker_.use().target;
    if (seat < 0 || swapped_in_ == state().turn) return std::nullopt;
    const Battler& target = state().at(seat);
    const Battler& other = state().at(seat ^ 1);
    const bool draws = target.volatiles.set().HasAny({Volatile::kFollowMe,
                                                      Volatile::kRagePowder,
                                                      Volatile::kSpotlight}) ||
                       target.ability == Ability::kLightningRod ||
                       target.ability == Ability::kStormDrain;
    const bool only_foe = !user.AlliedTo(target) && !other.on_field();
    return draws || only_foe ? std::nullopt
                             : std::optional(open.mon().LocationOf(target));
  }

  void NoteMove(std::optional<Open>& open, const Battler& user) {
    const Tracker::Use& use = tracker_.use();
    if (!use.chosen) return;
    // An Encore of this turn has overruled the choice.
    if (user.Has(Volatile::kEncore) && !open->mon().Has(Volatile::kEncore))
      return open.reset();
    if (use.z_power) open->gimmick = Gimmick::kZMove;
    const std::optional<int> aim = Aim(*open, user);
    Close(open, [&](Option option) {
      return option.kind == Option::Kind::kMove &&
             option.gimmick == open->gimmick &&
             open->mon().moves[option.index].id == use.base &&
             !use.base_guessed &&
             (option.target == 0 ||
              aim.value_or(option.target) == option.target);
    });
  }

  void Note(const PublicEvent& event, const State& before) {
    const int seat = event.subject.seat();
    const Battler& mon = state().at(seat);
    std::optional<Open>& open = open_[seat];
    if (event.verb == Verb::kSwap) {
      swapped_in_ = state().turn;
      return open.swap(open_[seat ^ 1]);
    }
    if (!open.has_value()) return;
    if (event.verb == Verb::kSwitch &&
        (open->phase != Phase::kMoves || before.at(seat).exit == Exit::kNone)) {
      const int position = open->party.PositionOf(mon.id);
      return Close(open, [&](Option option) {
        return option.kind == Option::Kind::kSwitch && option.index == position;
      });
    }
    if (event.verb == Verb::kMega) open->gimmick = Gimmick::kMega;
    if (event.verb == Verb::kBurst) open->gimmick = Gimmick::kUltraBurst;
    if (event.verb == Verb::kTerastallize) open->gimmick = Gimmick::kTera;
    if (event.verb == Verb::kConditionStart &&
        event.condition == Volatile::kDynamax)
      open->gimmick = Gimmick::kDynamax;
    if (open->phase != Phase::kMoves) return;
    if (mon.id != open->mon().id || mon.fainted()) return open.reset();
    if (event.verb == Verb::kMove) NoteMove(open, mon);
  }

  const internal::Journal& journal_;
  Tracker tracker_;
  std::vector<LoggedDecision> rows_;
  std::array<std::optional<Open>, kSeats> open_;  // By seat.
  bool turn_begins_ = false;
  int swapped_in_ = -1;  // The last turn with an Ally Switch.
};

}  // namespace

std::vector<LoggedDecision> DecisionsIn(const Follower& follower) {
  std::vector<size_t> events;
  return internal::DecisionsIn(follower, events);
}

std::vector<LoggedDecision> internal::DecisionsIn(const Follower& follower,
                                                  std::vector<size_t>& events) {
  events.clear();
  if (!follower.started()) return {};
  return Collector(follower.journal()).Run(events);
}

}  // namespace pokeround::follow
