// Journal::World: the log read again with whole sets, and its secrets drawn.

#include <algorithm>
#include <cstddef>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/agents/secrets.h"
#include "sim/follow/journal.h"
#include "sim/model/invariants.h"
#include "util/status_macros.h"

namespace pokeround::follow::internal {
namespace {

// Draws each secret within what the log allows.
void DrawWhatTheLogLimits(const Tracker& tracker, const State& tracked,
                          State& state, Dice& dice) {
  using enum Volatile;
  for (Side& side : state.sides) {
    for (int i = 0; i < side.size; ++i) {
      Pokemon& mon = side.at(i);
      const Record& known = tracker.record(mon.id);
      if (mon.status == Status::kSleep && known.rested) {
        const int count = tracker.rules().generation() == 1 ? 2 : 3;
        mon.status_count = std::max(1, count - known.attempts_asleep);
        if (mon.sleep_memory != 0) mon.sleep_memory = count;
      }
      // Unless it has healed unseen.
      const HpRange range = tracker.HpOf(mon);
      if (known.entered && range.least <= mon.hp && mon.hp <= range.most)
        mon.hp = range.least + dice.Below(range.most - range.least + 1);
    }
    for (int i = 0; i < side.slots; ++i) {
      Battler& mon = side.active[i];
      const Tracker::Stint& stint = tracker.stint(mon.seat);
      const Volatiles& longest = tracked.at(mon.seat).volatiles;
      Volatiles& drawn = mon.volatiles;
      if (mon.Has(kConfusion)) {
        const int least = std::max(1, 2 - stint.attempts_confused);
        drawn.count(kConfusion) =
            least + dice.Below(6 - stint.attempts_confused - least);
      }
      if (mon.Has(kSubstitute)) {
        const int whole = std::max(1, longest.amount(kSubstitute));
        drawn.amount(kSubstitute) =
            stint.substitute_hit ? 1 + dice.Below(whole) : whole;
      }
      if (mon.Has(kPartiallyTrapped))
        drawn.CopyPayload(longest, kPartiallyTrapped);
      if (mon.Has(kLockedMove)) {
        drawn.CopyPayload(longest, kLockedMove);
        if (drawn.count(kLockedMove) >= 2)
          drawn.count(kLockedMove) -= dice.Below(2);
      }
    }
  }
}

}  // namespace

absl::StatusOr<State> Journal::World(const Premises& premises,
                                     std::array<int, 2> brought,
                                     Dice& dice) const {
  const auto& events = history_.events;
  size_t end = events.size();
  const bool decides = Paused().second;
  while (!decides && end > 0 && events[end - 1].verb != Verb::kTurn) --end;
  if (end == 0) {
    return absl::FailedPreconditionError(
        "the log ends before there is anything to decide");
  }
  while (!decides && end < events.size() && events[end].verb == Verb::kRequest)
    ++end;
  Tracker tracker(StandardRules(format_.rules), format_, premises);
  size_t read = 0;
  POKEROUND_RETURN_IF_ERROR(ReadUpTo(end, read, tracker));
  if (decides) {
    Finish(tracker);
  } else {
    tracker.Pause();
  }
  return WorldOf(tracker, brought, dice);
}

std::vector<absl::StatusOr<State>> Journal::Worlds(
    const Premises& premises, std::array<int, 2> brought,
    std::span<const size_t> events, Dice& dice) const {
  Tracker tracker(StandardRules(format_.rules), format_, premises);
  std::vector<absl::StatusOr<State>> worlds;
  absl::Status status;
  for (size_t read = 0; const size_t end : events) {
    if (status.ok()) status = ReadUpTo(end, read, tracker);
    Tracker paused = tracker;
    if (status.ok()) paused.Pause();
    worlds.push_back(status.ok() ? WorldOf(paused, brought, dice) : status);
  }
  return worlds;
}

absl::Status Journal::ReadUpTo(size_t end, size_t& read,
                               Tracker& tracker) const {
  for (; read < end; ++read) {
    const PublicEvent& event = history_.events[read];
    if (const Objection objection = tracker.Apply(event, history_)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "line ", event.line, ": with these sets, ", objection.fault));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<State> Journal::WorldOf(const Tracker& tracker,
                                       std::array<int, 2> brought,
                                       Dice& dice) const {
  const Rules& rules = tracker.rules();
  const State tracked = tracker.Trimmed(brought);
  State state = tracked;
  for (int n = 0; n < 2; ++n) {
    Side& side = state.sides[n];
    for (int i = 0; i < side.size; ++i) {
      const Record& known = tracker.record(side.at(i).id);
      if (known.certainty == Certainty::kUnknown) {
        return absl::FailedPreconditionError(
            absl::StrCat("the team of p", n + 1, " is not known"));
      }
      pokeround::internal::DrawStatusCount(rules.dex(), side.at(i),
                                           known.attempts_asleep, dice);
    }
  }
  DrawWhatTheLogLimits(tracker, tracked, state, dice);
  pokeround::internal::DrawFieldSecrets(rules.dex(), state, dice);
  pokeround::internal::DrawPendingMoves(rules.dex(), state, dice);
  tracker.WorkOutLimits(history_, state);
  // Lines can each fit and still leave something out, such as a replacement.
  if (const absl::Status sound = CheckInvariants(rules, state); !sound.ok()) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the log leads to an impossible position: ", sound.message()));
  }
  return state;
}

}  // namespace pokeround::follow::internal
