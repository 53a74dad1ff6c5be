#include "sim/model/choice_proto.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/battle.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

using Slots = v1::SlotChoice;

constexpr bool Same(Gimmick ours, Slots::Gimmick theirs) {
  return static_cast<int>(ours) == theirs;
}
static_assert(Same(Gimmick::kNone, Slots::NO_GIMMICK) &&
              Same(Gimmick::kMega, Slots::MEGA) &&
              Same(Gimmick::kUltraBurst, Slots::ULTRA_BURST) &&
              Same(Gimmick::kZMove, Slots::Z_MOVE) &&
              Same(Gimmick::kDynamax, Slots::DYNAMAX) &&
              Same(Gimmick::kTera, Slots::TERASTALLIZE));

absl::Status CheckRange(std::string_view path, int value, int min, int max) {
  if (value >= min && value <= max) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(path, ": expected ", min, " to ", max, ", not ", value));
}

absl::StatusOr<Option> OptionFromProto(const v1::SlotChoice& message,
                                       const std::string& path) {
  if (message.has_move()) {
    POKEROUND_RETURN_IF_ERROR(
        CheckRange(path + ".move", message.move(), 1, kMaxMoves));
    POKEROUND_RETURN_IF_ERROR(
        CheckRange(path + ".target", message.target(), -kMaxSlots, kMaxSlots));
    POKEROUND_RETURN_IF_ERROR(CheckRange(path + ".gimmick", message.gimmick(),
                                         0, Slots::Gimmick_MAX));
    return Option{.kind = Option::Kind::kMove,
                  .index = static_cast<uint8_t>(message.move() - 1),
                  .target = static_cast<int8_t>(message.target()),
                  .gimmick = static_cast<Gimmick>(message.gimmick())};
  }
  if (message.target() != 0 || message.gimmick() != Slots::NO_GIMMICK) {
    return absl::InvalidArgumentError(
        path + ": only a move has a target or a gimmick");
  }
  if (!message.has_switch_to()) return Option{};
  POKEROUND_RETURN_IF_ERROR(
      CheckRange(path + ".switch_to", message.switch_to(), 1, kMaxTeamSize));
  return Option{.kind = Option::Kind::kSwitch,
                .index = static_cast<uint8_t>(message.switch_to() - 1)};
}

}  // namespace

v1::Choice ChoiceToProto(const State& state, int side, const Choice& choice) {
  v1::Choice message;
  for (int i = 0; i < std::min<int>(choice.team_size, kMaxTeamSize); ++i)
    message.add_team(choice.team[i] + 1);
  if (state.phase == Phase::kTeamPreview || !MustChoose(state, side))
    return message;
  for (int slot = 0; slot < state.slots(); ++slot) {
    const Option& option = choice.slots[slot];
    v1::SlotChoice& entry = *message.add_slots();
    if (option.kind == Option::Kind::kMove) entry.set_move(option.index + 1);
    if (option.kind == Option::Kind::kSwitch)
      entry.set_switch_to(option.index + 1);
    entry.set_target(option.target);
    entry.set_gimmick(static_cast<Slots::Gimmick>(option.gimmick));
  }
  return message;
}

absl::StatusOr<Choice> ChoiceFromProto(const v1::Choice& message) {
  if (message.slots_size() > kMaxSlots)
    return absl::InvalidArgumentError("slots: a side has two at most");
  if (message.team_size() > kMaxTeamSize)
    return absl::InvalidArgumentError("team: a side has six members at most");
  Choice choice;
  for (int i = 0; i < message.slots_size(); ++i) {
    POKEROUND_ASSIGN_OR_RETURN(
        choice.slots[i],
        OptionFromProto(message.slots(i), absl::StrCat("slots[", i, "]")));
  }
  for (const int place : message.team()) {
    POKEROUND_RETURN_IF_ERROR(CheckRange(
        absl::StrCat("team[", choice.team_size, "]"), place, 1, kMaxTeamSize));
    choice.team[choice.team_size++] = place - 1;
  }
  return choice;
}

}  // namespace pokeround
