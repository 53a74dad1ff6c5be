#include "sim/follow/journal.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/reader.h"
#include "sim/agents/pool.h"
#include "sim/choice_text.h"
#include "sim/follow/line_reader.h"
#include "util/error.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::follow::internal {
namespace {

bool IsSwitch(const PublicEvent& event) {
  return event.verb == Verb::kSwitch || event.verb == Verb::kDrag;
}

absl::Status Contradiction(const char* fault) {
  return absl::InvalidArgumentError(fault);
}

}  // namespace

void Journal::Warn(int line, std::string_view text) {
  constexpr int kMostWarnings = 100;
  if (warned_ > kMostWarnings) return;
  warnings_.push_back(absl::StrCat(
      "line ", line, ": ",
      ++warned_ > kMostWarnings ? "further warnings are left out" : text));
}

std::vector<std::string> Journal::TakeWarnings() {
  return std::exchange(warnings_, {});
}

absl::Status Journal::Read(std::string_view line) {
  ++line_;
  const bool skipped = (skipped_ & 1) != 0;
  skipped_ >>= 1;
  line = absl::StripAsciiWhitespace(line);
  // The others name a room or a stream's message, or are plain text.
  if (skipped || !line.starts_with('|')) return absl::OkStatus();
  const auto sizes = names_.sizes();
  const absl::Status status = ReadFields(line.substr(1));
  if (status.ok()) return status;
  names_.Truncate(sizes);
  if (absl::IsNotFound(status)) {
    Warn(line_, status.message());
    return absl::OkStatus();
  }
  return Located(absl::StrCat("line ", line_),
                 absl::Status(status.code(), absl::StrCat(status.message(),
                                                          ": ", Quote(line))));
}

absl::Status Journal::ReadFields(std::string_view line) {
  const std::string_view kind = line.substr(0, line.find('|'));
  const std::string_view rest =
      line.substr(std::min(line.size(), kind.size() + 1));
  if (kind == "request") return ReadRequestLine(rest);
  if (done_) {
    awaits_requests_ &= !kind.empty() && kind != "move" && kind != "switch";
    return absl::OkStatus();
  }
  if (kind == "sentchoice") return ReadChoice(rest);
  if (kind == "split") {
    // Once there were four: a spectator's, each player's, and one with all.
    constexpr int kKept[] = {0b0010, 0b0100, 0b0001, 0b1000, 0b1000};
    skipped_ = rest.empty() ? 0b1111 ^ kKept[static_cast<int>(options_.viewer)]
               : Sees(options_.viewer, rest == "p2") ? 0b10
                                                     : 0b01;
    return absl::OkStatus();
  }
  PublicEvent event = {.line = line_};
  if (kind == "win" || kind == "tie") {
    const std::string name = AsName(rest.substr(0, 200));
    const auto& players = header_.players;
    if (kind == "win" && name != players[0] && name != players[1])
      return absl::InvalidArgumentError("no player has that name");
    // Both can have one name, as where a bot plays itself.
    const bool second =
        name == players[1] &&
        (name != players[0] ||
         (started() && tracker().state().sides[0].standing == 0));
    event.verb = Verb::kOver;
    event.value = static_cast<int>(kind == "tie" ? Winner::kTie
                                   : second      ? Winner::kP2
                                                 : Winner::kP1);
    return Add(event);
  }
  if (kind == "showteam") {
    POKEROUND_RETURN_IF_ERROR(ReadSheet(rest, event));
    const absl::Status status = Add(event);
    if (!status.ok()) history_.sheets.pop_back();
    return status;
  }
  const absl::StatusOr<bool> matters =
      ReadLine(kind, rest.substr(0, kMaxLineBytes), names_, event);
  if (absl::IsNotFound(matters.status())) {
    POKEROUND_ASSIGN_OR_RETURN(const bool in_header, header_.Read(kind, rest));
    if (in_header) return absl::OkStatus();
    return absl::NotFoundError(
        absl::StrCat(matters.status().message(), " is skipped"));
  }
  if (matters.ok() && !*matters) return absl::OkStatus();
  if (line.size() > kMaxLineBytes)
    return absl::InvalidArgumentError("it is longer than 64 KiB");
  POKEROUND_RETURN_IF_ERROR(matters.status());
  return Add(event);
}

absl::Status Journal::ReadSheet(std::string_view rest, PublicEvent& event) {
  constexpr size_t kMostSheets = 8;
  if (!rest.starts_with("p1|") && !rest.starts_with("p2|"))
    return absl::InvalidArgumentError("expected p1 or p2");
  if (rest.size() > kMaxLineBytes || history_.sheets.size() == kMostSheets)
    return absl::InvalidArgumentError("that is too much for team sheets");
  POKEROUND_ASSIGN_OR_RETURN(const Format format, options_.format.has_value()
                                                      ? *options_.format
                                                      : header_.ToFormat());
  const absl::StatusOr<NamedTeam> sheet =
      ReadTeam(DexOf(format.rules), rest.substr(3));
  if (!sheet.ok()) return absl::InvalidArgumentError(sheet.status().message());
  event.verb = Verb::kShowTeam;
  event.subject.side = static_cast<int8_t>(rest[1] - '1');
  event.value = static_cast<int>(history_.sheets.size());
  history_.sheets.push_back(sheet->team);
  return absl::OkStatus();
}

// What the player has sent tells what no line does: the move behind a Max Move,
// and the target of one that charges.
absl::Status Journal::ReadChoice(std::string_view text) {
  if (!started() || has_requests_[0] == has_requests_[1])
    return absl::OkStatus();
  const int side = has_requests_[1];
  const auto [paused, decides] = Paused();
  State state = paused.Trimmed({});
  if (!decides || state.phase != Phase::kMoves) return absl::OkStatus();
  paused.WorkOutLimits(history_, state);
  const absl::StatusOr<Choice> choice =
      ParseChoice(paused.rules(), state, side, text.substr(0, kMaxLineBytes));
  if (!choice.ok() ||
      std::ranges::any_of(choice->slots, [](const Option& option) {
        return option.kind == Option::Kind::kMove &&
               (option.index >= kMaxMoves ||
                std::abs(option.target) > kMaxSlots);
      })) {
    return absl::NotFoundError(
        absl::StrCat("the choice ", Quote(text), " is skipped"));
  }
  return Add({.line = line_,
              .verb = Verb::kChoice,
              .subject = {.side = static_cast<int8_t>(side)},
              .options = choice->slots});
}

absl::Status Journal::ReadRequestLine(std::string_view json) {
  if (json.empty() || json == "null") return absl::OkStatus();
  if (done_ && (requests_lead_.value_or(false) || !awaits_requests_))
    return absl::OkStatus();
  if (json.size() > kMaxLineBytes)
    return absl::InvalidArgumentError("it is longer than 64 KiB");
  if (history_.requests.size() == kMaxRequests)
    return absl::InvalidArgumentError("a battle has at most 10,000 requests");
  POKEROUND_ASSIGN_OR_RETURN(const Request request, ReadRequest(json, names_));
  if (!Sees(options_.viewer, request.side)) return absl::OkStatus();
  const bool under_way =
      started() && tracker().state().phase != Phase::kTeamPreview;
  const bool preview = request.phase == Phase::kTeamPreview;
  const bool leads = requests_lead_.value_or(!under_way && !preview);
  const PublicEvent event = {
      .line = line_,
      .value = static_cast<int>(history_.requests.size()),
      .verb = Verb::kRequest};
  history_.requests.push_back(request);
  if (leads && !request.update && !preview) {
    ReleaseRequest();
    held_request_ = event;
    held_since_ = history_.events.size();
  } else if (const absl::Status status = Add(event); !status.ok()) {
    history_.requests.pop_back();
    return status;
  }
  if (!preview) requests_lead_ = leads;
  return absl::OkStatus();
}

// The log has come to the decision that the held request is for.
void Journal::ReleaseRequest() {
  const std::optional<PublicEvent> event = std::exchange(held_request_, {});
  if (!event.has_value() || history_.events.size() == held_since_) return;
  if (const absl::Status status = Add(*event); !status.ok())
    Warn(event->line,
         absl::StrCat("the request is skipped: ", status.message()));
}

// Applies one event, and lets it correct who came in under an Illusion.
Objection Journal::Step(Reading& reading, size_t index, int depth) {
  constexpr int kMostIllusions = 2;
  constexpr size_t kEventsPerCheckpoint = 32;
  const auto apply = [&](size_t at) {
    const PublicEvent& event = history_.events[at];
    if (!IsSwitch(event) || event.subject.slot < 0) {
      const Objection objection = reading.tracker.Apply(event, history_);
      if (event.verb == Verb::kSwap && event.subject.side >= 0 && !objection) {
        std::swap(reading.checkpoints[kMaxSlots * event.subject.side],
                  reading.checkpoints[kMaxSlots * event.subject.side + 1]);
      }
      return objection;
    }
    const Objection objection = reading.tracker.Apply(event, history_);
    if (!objection) reading.checkpoints[event.subject.seat()] = reading.recent;
    return objection;
  };
  if (IsSwitch(history_.events[index]) ||
      index - reading.recent.event >= kEventsPerCheckpoint) {
    reading.recent.before = reading.tracker;
    reading.recent.event = index;
  }
  const Objection objection = apply(index);
  if (!objection) return objection;
  reading.tracker = reading.recent.before;
  for (size_t at = reading.recent.event; at < index; ++at)
    reading.tracker.Apply(history_.events[at], history_);
  if (objection.seat < 0 || depth == kMostIllusions ||
      !reading.checkpoints[objection.seat].has_value())
    return objection;

  const Reading unchanged = reading;
  const size_t first = reading.checkpoints[objection.seat]->event;
  Unmasked& truly = history_.events[first].truly;
  const Unmasked former = std::exchange(truly, objection.truly);
  // Each switch is corrected twice at most: in secret, and then in public.
  bool fits = former.details.species == Species::kNone ||
              (former.secret && !truly.secret);
  reading.recent = *reading.checkpoints[objection.seat];
  reading.tracker = reading.recent.before;
  for (size_t at = index; at-- > first;) {
    // Undoes the swaps that are about to be repeated.
    const PublicEvent& event = history_.events[at];
    if (event.verb != Verb::kSwap) continue;
    std::swap(reading.checkpoints[kMaxSlots * event.subject.side],
              reading.checkpoints[kMaxSlots * event.subject.side + 1]);
  }
  for (size_t at = first; at <= index && fits; ++at)
    fits = !Step(reading, at, depth + 1);
  if (fits) {
    ++revision_;
    return {};
  }
  truly = former;
  reading = unchanged;
  return objection;
}

absl::Status Journal::Reread(const Format& format, const Premises& premises) {
  Reading reading = {Tracker(StandardRules(format.rules), format, premises)};
  for (size_t i = 0; i < history_.events.size(); ++i) {
    const Objection objection = Step(reading, i);
    if (!objection) continue;
    if (history_.events[i].line == line_) return Contradiction(objection.fault);
    return absl::InvalidArgumentError(absl::StrCat("it does not fit line ",
                                                   history_.events[i].line,
                                                   " (", objection.fault, ")"));
  }
  reading_ = reading;
  format_ = format;
  premises_ = premises;
  ++revision_;
  return absl::OkStatus();
}

// Leaves out a member that team preview does not show, as files with made-up
// names have. Most of them must be there.
absl::Status Journal::TakeTeam(const Dex& dex, int side, const Team& team,
                               Premises& premises) {
  std::vector<Species> previewed;
  for (const PublicEvent& event : history_.events) {
    if (event.verb == Verb::kPoke && event.subject.side == side)
      previewed.push_back(dex[event.details.species].base_species);
  }
  std::vector<std::string_view> strays;
  for (int i = 0; i < team.size; ++i) {
    const Species species = team.members[i].species;
    if (previewed.empty() ||
        std::ranges::count(previewed, dex[species].base_species) != 0) {
      premises[side][i] = {team.members[i], 0, Certainty::kGiven};
    } else {
      strays.push_back(NameOf(species));
    }
  }
  if (strays.empty()) return absl::OkStatus();
  const std::string fault =
      absl::StrCat("team preview does not show the ",
                   absl::StrJoin(strays, ", "), " of the team for p", side + 1);
  if (2 * std::ssize(strays) > team.size)
    return absl::InvalidArgumentError(fault);
  Warn(line_, fault);
  return absl::OkStatus();
}

// The log wins over a team that the caller gave, but not in silence.
void Journal::WarnOfMisfits(int side) {
  for (int i = 0; i < kMaxTeamSize; ++i) {
    const Record& known = tracker().record(MakeMonId(side, i));
    if (!known.misfit || std::exchange(doubted_[side][i], true)) continue;
    Warn(line_, absl::StrCat("the set for p", side + 1, "'s ",
                             NameOf(known.shown.species),
                             " does not fit: ", Reason(known.misfit)));
  }
}

// Takes the teams from the options, or from each side's first request.
absl::Status Journal::Begin() {
  constexpr size_t kUsualEvents = 512;
  history_.events.reserve(kUsualEvents);
  Header header = header_;
  std::array<int, 2> previewed = {};
  for (const PublicEvent& event : history_.events) {
    if (event.verb == Verb::kPoke) ++previewed[event.subject.side];
    if (event.verb == Verb::kTeamPreview) header.bring = event.value;
  }
  header.previewed = previewed[0] + previewed[1] != 0;
  if (std::max(previewed[0], previewed[1]) > kMaxTeamSize)
    return BeginWithoutPreview();
  POKEROUND_ASSIGN_OR_RETURN(const Format format, options_.format.has_value()
                                                      ? *options_.format
                                                      : header.ToFormat());
  const Rules& rules = StandardRules(format.rules);
  Premises premises;
  for (int side = 0; side < 2; ++side) {
    if (!options_.teams[side].has_value()) continue;
    const Team& team = *options_.teams[side];
    POKEROUND_RETURN_IF_ERROR(CheckTeam(rules, format.slots, team));
    POKEROUND_RETURN_IF_ERROR(TakeTeam(rules.dex(), side, team, premises));
  }
  const Tracker blank(rules, format, {});
  std::array<bool, 2> has_requests = {};
  for (const Request& request : history_.requests) {
    if (!std::exchange(has_requests[request.side], true) &&
        !options_.teams[request.side].has_value()) {
      premises[request.side] = blank.PremisesFrom(request);
    }
  }
  POKEROUND_RETURN_IF_ERROR(Reread(format, premises));
  has_requests_ = has_requests;
  return absl::OkStatus();
}

absl::Status Journal::BeginWithoutPreview() {
  std::vector<PublicEvent> all = history_.events;
  std::erase_if(history_.events, [](const PublicEvent& event) {
    return event.verb == Verb::kPoke;
  });
  if (const absl::Status status = Begin(); !status.ok()) {
    history_.events = std::move(all);
    return status;
  }
  Warn(line_, "a team has more than six, so only those that come in count");
  oversized_ = true;
  return absl::OkStatus();
}

absl::Status Journal::Add(const PublicEvent& event) {
  constexpr size_t kMostBeforeTheStart = 200;
  if (history_.events.size() >=
      (started() ? kMaxEvents : kMostBeforeTheStart)) {
    return absl::InvalidArgumentError(started()
                                          ? "a battle has at most 200,000 lines"
                                          : "the battle has still not begun");
  }
  if (!started() && event.verb == Verb::kPause) return absl::OkStatus();
  history_.events.push_back(event);
  const int side =
      event.verb == Verb::kRequest ? history_.requests[event.value].side : -1;
  absl::Status status;
  if (!started()) {
    if (event.verb > Verb::kTeamSize && event.verb != Verb::kRequest &&
        event.verb != Verb::kShowTeam) {
      status = Begin();
    }
  } else if (side >= 0 && !has_requests_[side] &&
             !options_.teams[side].has_value()) {
    Premises premises = premises_;
    premises[side] = tracker().PremisesFrom(history_.requests[event.value]);
    status = Reread(format_, premises);
  } else if (const Objection objection =
                 Step(*reading_, history_.events.size() - 1)) {
    status = Contradiction(objection.fault);
    if (objection.fault == Objection::kSeventhPokemon && oversized_) {
      Warn(line_, "a team's seventh Pokémon comes in, so the rest is not read");
      history_.events.pop_back();
      done_ = true;
      return absl::OkStatus();
    }
  }
  if (!status.ok()) {
    history_.events.pop_back();
    return status;
  }
  if (side >= 0 && started()) has_requests_[side] = true;
  for (int n = 0; n < 2 && started(); ++n) {
    if (options_.teams[n].has_value()) WarnOfMisfits(n);
  }
  if (event.verb == Verb::kTurn) {
    ReleaseRequest();
    done_ = awaits_requests_ = event.value == options_.last_turn;
  }
  return status;
}

bool Journal::HoldsRequestForSwitch() const {
  return held_request_.has_value() && history_.events.size() > held_since_ &&
         history_.requests[held_request_->value].phase == Phase::kSwitches;
}

bool Journal::AtRequestedSwitch() const {
  if (!started() || !HoldsRequestForSwitch()) return false;
  Tracker paused = tracker();
  return paused.Pause() && paused.state().phase == Phase::kSwitches;
}

bool Journal::Finish(Tracker& tracker) const {
  // A request for a switch has no line to wait for.
  if (HoldsRequestForSwitch()) {
    Tracker told = tracker;
    if (!told.Apply(*held_request_, history_)) tracker = told;
  }
  return tracker.Pause();
}

std::pair<Tracker, bool> Journal::Paused() const {
  Tracker paused = tracker();
  const bool decides = Finish(paused);
  return {paused, decides};
}

}  // namespace pokeround::follow::internal
