#include "sim/model/spelling.h"

#include <iterator>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "util/text.h"

namespace pokeround::internal {

std::string Spelling<MonId>::Write(MonId id) {
  if (id == MonId::kNone) return "";
  return absl::StrCat("p", SideOf(id) + 1, ".", MemberOf(id) + 1);
}

absl::StatusOr<MonId> Spelling<MonId>::Read(std::string_view text) {
  if (text.empty()) return MonId::kNone;
  for (int side = 0; side < 2; ++side) {
    for (int member = 0; member < kMaxTeamSize; ++member) {
      const MonId id = MakeMonId(side, member);
      if (absl::EqualsIgnoreCase(text, Write(id))) return id;
    }
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "expected a side and a member, such as \"p2.1\", not ", Quote(text)));
}

std::string Spelling<SeatName>::Write(SeatName name) {
  return absl::StrCat("p", name.seat / 2 + 1, name.seat % 2 == 0 ? "a" : "b");
}

absl::StatusOr<SeatName> Spelling<SeatName>::Read(std::string_view text) {
  for (int seat = 0; seat < kSeats; ++seat) {
    if (absl::EqualsIgnoreCase(text, Write({seat}))) return SeatName{seat};
  }
  return absl::InvalidArgumentError(
      absl::StrCat("expected p1a, p1b, p2a or p2b, not ", Quote(text)));
}

EnumNames<Phase> NamesOf(Phase) {
  using enum Phase;
  static constexpr std::pair<Phase, std::string_view> kNames[] = {
      {kTeamPreview, "TEAM_PREVIEW"},
      {kMoves, "MOVES"},
      {kSwitches, "SWITCHES"},
      {kOver, "OVER"}};
  return kNames;
}

EnumNames<Winner> NamesOf(Winner) {
  using enum Winner;
  static constexpr std::pair<Winner, std::string_view> kNames[] = {
      {kNone, "UNDECIDED"}, {kP1, "P1"}, {kP2, "P2"}, {kTie, "TIE"}};
  return kNames;
}

EnumNames<Exit> NamesOf(Exit) {
  using enum Exit;
  static constexpr std::pair<Exit, std::string_view> kNames[] = {
      {kNone, "STAYS"},         {kForced, "FORCED"},
      {kOwnMove, "OWN_MOVE"},   {kBatonPass, "BATON_PASS"},
      {kShedTail, "SHED_TAIL"}, {kRevival, "REVIVAL"}};
  return kNames;
}

EnumNames<Outcome> NamesOf(Outcome) {
  using enum Outcome;
  static constexpr std::pair<Outcome, std::string_view> kNames[] = {
      {kNone, "NOT_TRIED"},
      {kBlocked, "BLOCKED"},
      {kSilent, "SILENT"},
      {kFailed, "FAILED"},
      {kDone, "DONE"}};
  return kNames;
}

EnumNames<ActionKind> NamesOf(ActionKind) {
  using enum ActionKind;
  static constexpr std::pair<ActionKind, std::string_view> kNames[] = {
      {kNone, "KIND_UNSPECIFIED"},
      {kReplace, "REPLACE"},
      {kPrepareMove, "PREPARE_MOVE"},
      {kRevive, "REVIVE"},
      {kItemCheck, "ITEM_CHECK"},
      {kArrive, "ARRIVE"},
      {kSwitch, "SWITCH"},
      {kMegaEvolve, "MEGA_EVOLVE"},
      {kDynamax, "DYNAMAX"},
      {kTerastallize, "TERASTALLIZE"},
      {kFocusMove, "FOCUS_MOVE"},
      {kMove, "MOVE"},
      {kEndOfTurn, "END_OF_TURN"}};
  static_assert(std::size(kNames) == kCountOf<ActionKind>);
  return kNames;
}

EnumNames<Cue> NamesOf(Cue) {
  using enum Cue;
  static constexpr std::pair<Cue, std::string_view> kNames[] = {
      {kNone, "NO_CUE"},
      {kRound, "ROUND"},
      {kFirePledge, "FIRE_PLEDGE"},
      {kGrassPledge, "GRASS_PLEDGE"},
      {kWaterPledge, "WATER_PLEDGE"}};
  return kNames;
}

}  // namespace pokeround::internal
