#include "sim/showdown/match.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/genders.h"
#include "sim/showdown/choices.h"
#include "util/error.h"
#include "util/status_macros.h"

namespace pokeround::showdown {
namespace {

constexpr int kLongestMessage = 1000;

// FNV-1a. Replays store it, so it must never change.
uint32_t CheckOf(const State& state) {
  uint32_t digest = 2166136261;
  const auto add = [&](uint32_t number) {
    digest = (digest ^ number) * 16777619;
  };
  add(state.turn);
  for (const Side& side : state.sides) {
    for (int i = 0; i < side.size; ++i) add(side.at(i).hp);
  }
  return digest;
}

absl::Status CannotUndo() {
  return absl::InvalidArgumentError(
      "Can't undo: that would give away whether the Pokémon is trapped or a "
      "move is disabled");
}

}  // namespace

Match::Match(const Rules& rules, Setup setup, const State& state)
    : rules_(&rules),
      setup_(std::move(setup)),
      state_(state),
      cast_(rules.dex(), setup_.players, state),
      log_(rules, setup_, state),
      seed_(setup_.seed) {}

absl::StatusOr<Match> Match::Start(const Rules& rules, Setup setup) {
  const Format format = setup.format;
  const pokeround::internal::GenderDraw genders(Dice{setup.seed});
  for (int side = 0; side < 2; ++side)
    genders.Fill(side, setup.players[side].team.team);
  POKEROUND_ASSIGN_OR_RETURN(
      const State state,
      NewBattle(rules, format.slots, format.bring,
                AtFormatLevel(format, setup.players[0].team.team),
                AtFormatLevel(format, setup.players[1].team.team)));
  Match match(rules, std::move(setup), state);
  if (format.open_sheets) POKEROUND_RETURN_IF_ERROR(match.ShowTeams());
  if (!format.team_preview)
    POKEROUND_RETURN_IF_ERROR(match.RunStep(
        {DefaultChoice(rules, state, 0), DefaultChoice(rules, state, 1)}, 0));
  return match;
}

std::string Match::Request(int side) const {
  return over() ? ""
                : internal::Request(*rules_, state_, side, cast_,
                                    seats_[side].refusals);
}

absl::Status Match::RunStep(const Choices& choices, uint64_t number) {
  for (int side = 0; side < 2; ++side)
    POKEROUND_RETURN_IF_ERROR(
        CheckChoice(*rules_, state_, side, choices[side]));
  Dice dice(seed_, number);
  log_.BeginStep(state_);
  AdvanceUnchecked(*rules_, state_, choices, dice, &log_, nullptr);
  seats_ = {};
  return absl::OkStatus();
}

absl::Status Match::Play(const Choices& choices) {
  Step step = {
      {ChoiceText(state_, 0, choices[0]), ChoiceText(state_, 1, choices[1])},
      seed_,
      0};
  POKEROUND_RETURN_IF_ERROR(RunStep(choices, steps_.size() + 1));
  step.check = CheckOf(state_);
  steps_.push_back(std::move(step));
  return absl::OkStatus();
}

// Whether the choice ran into something that the request had kept open.
bool Match::Learn(int side, const Choice& refused) {
  if (state_.phase != Phase::kMoves) return false;
  const Position battle(*rules_, state_);
  internal::Refusals& refusals = seats_[side].refusals;
  const internal::Refusals before = refusals;
  for (int i = 0; i < state_.slots(); ++i) {
    const Battler& mon = state_.sides[side].active[i];
    const Option& option = refused.slots[i];
    const internal::Doubts doubts = internal::DoubtsAbout(battle, mon);
    if (option.kind == Option::Kind::kSwitch && doubts.maybe_trapped &&
        mon.Is(Flag::kTrapped))
      refusals[i].trapped = true;
    if (option.kind == Option::Kind::kMove && doubts.maybe_disabled &&
        !mon.dynamaxed() && (mon.imprisoned_slots >> option.index & 1) != 0) {
      refusals[i].tried_move = true;
      refusals[i].imprisoned_slots |=
          battle.doubles() ? mon.imprisoned_slots : 1 << option.index;
    }
  }
  return refusals != before;
}

absl::Status Match::CheckMayChoose(int side) const {
  if (over())
    return absl::InvalidArgumentError("Can't do anything: The game is over");
  if (!MustChoose(state_, side))
    return absl::InvalidArgumentError("Can't do anything: It's not your turn");
  return seats_[side].final ? CannotUndo() : absl::OkStatus();
}

absl::Status Match::TestFight(int side) {
  POKEROUND_RETURN_IF_ERROR(CheckMayChoose(side));
  Seat& seat = seats_[side];
  seat.choice.reset();
  for (int i = 0; i < state_.slots() && state_.phase == Phase::kMoves; ++i) {
    const Battler& mon = state_.sides[side].active[i];
    if (seat.refusals[i].tried_move ||
        !internal::DoubtsAbout(Position(*rules_, state_), mon).maybe_disabled)
      continue;
    seat.refusals[i].tried_move = true;
    seat.refusals[i].imprisoned_slots = mon.imprisoned_slots;
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      "Can't move: its Fight button is known to be safe");
}

absl::Status Match::Choose(int side, std::string_view text) {
  POKEROUND_RETURN_IF_ERROR(CheckMayChoose(side));
  Seat& seat = seats_[side];
  seat.choice.reset();
  POKEROUND_ASSIGN_OR_RETURN(
      const Choice choice,
      internal::ReadChoice(*rules_, state_, side, cast_, text));
  if (const absl::Status allowed = CheckChoice(*rules_, state_, side, choice);
      !allowed.ok()) {
    const absl::Status why = pokeround::internal::WithoutOuterPlace(allowed);
    return Learn(side, choice) ? absl::UnavailableError(why.message()) : why;
  }
  seat.choice = choice;
  for (int i = 0; i < state_.slots() && state_.phase == Phase::kMoves; ++i) {
    const auto doubts = internal::DoubtsAbout(Position(*rules_, state_),
                                              state_.sides[side].active[i]);
    seat.final |= choice.slots[i].kind == Option::Kind::kSwitch
                      ? doubts.maybe_trapped
                      : doubts.maybe_disabled && state_.slots() == 1;
  }
  const std::optional<Choice>& other = seats_[1 - side].choice;
  if (!other && MustChoose(state_, 1 - side)) return absl::OkStatus();
  return Play({seats_[0].choice.value_or(Choice()),
               seats_[1].choice.value_or(Choice())});
}

absl::Status Match::Undo(int side) {
  Seat& seat = seats_[side];
  if (seat.final) return CannotUndo();
  const Choice taken_back =
      std::exchange(seat.choice, std::nullopt).value_or(Choice());
  for (int i = 0; i < state_.slots(); ++i) {
    const Battler& mon = state_.sides[side].active[i];
    if (taken_back.slots[i].kind == Option::Kind::kMove &&
        internal::DoubtsAbout(Position(*rules_, state_), mon).maybe_disabled) {
      seat.refusals[i].tried_move = true;
      seat.refusals[i].imprisoned_slots = mon.imprisoned_slots;
    }
  }
  return absl::OkStatus();
}

absl::Status Match::ShowTeams() {
  if (!steps_.empty() || over())
    return absl::FailedPreconditionError(
        "team sheets are shown before the first choices");
  if (!std::exchange(open_sheets_, true)) log_.ShowTeams(setup_);
  return absl::OkStatus();
}

void Match::End(Winner winner) {
  if (over() || winner == Winner::kNone) return;
  ended_early_ = true;
  seats_ = {};
  state_.queue = {};
  state_.phase = Phase::kOver;
  state_.winner = winner;
  log_.OnEvent(
      {.kind = EventKind::kOver, .detail = static_cast<uint8_t>(winner)},
      state_);
}

void Match::BreakTie() {
  if (over()) return;
  std::array<std::tuple<int, double, int>, 2> left = {};
  for (int n = 0; n < 2; ++n) {
    auto& [standing, shares, hp] = left[n];
    for (int i = 0; i < state_.sides[n].size; ++i) {
      const Pokemon& mon = state_.sides[n].at(i);
      standing += !mon.fainted();
      shares += static_cast<double>(mon.hp) / mon.max_hp;
      hp += mon.hp;
    }
  }
  Announce("Time's up! Going to tiebreaker...");
  const auto tell = [&](auto figure) {
    log_.Add(absl::StrCat("-message|", cast_.player(0), ": ", figure(left[0]),
                          "; ", cast_.player(1), ": ", figure(left[1])));
  };
  tell([](const auto& side) {
    return absl::StrCat(std::get<0>(side), " Pokemon left");
  });
  if (std::get<0>(left[0]) == std::get<0>(left[1])) {
    tell([](const auto& side) {
      return absl::StrCat(std::lround(std::get<1>(side) * 100 / kMaxTeamSize),
                          "% total HP left");
    });
    if (std::get<1>(left[0]) == std::get<1>(left[1]))
      tell([](const auto& side) {
        return absl::StrCat(std::get<2>(side), " total HP left");
      });
  }
  End(left[0] == left[1]  ? Winner::kTie
      : left[0] > left[1] ? Winner::kP1
                          : Winner::kP2);
}

void Match::Rename(int side, std::string_view name, std::string_view avatar) {
  Player& player = setup_.players[side];
  if ((name.empty() || name == player.name) &&
      (avatar.empty() || avatar == player.avatar))
    return;
  if (!name.empty()) player.name = name;
  if (!avatar.empty()) player.avatar = avatar;
  cast_.Rename(side, player);
  log_.Rename(side, player);
}

void Match::Announce(std::string_view message) {
  log_.Add("message|" + internal::AsField(message, kLongestMessage));
}

void Match::Chat(std::string_view user, std::string_view message) {
  const std::string text = internal::AsField(message, kLongestMessage);
  // A client runs "/raw" and its like, and shows "//" as one slash.
  log_.Add(absl::StrCat("chat|", internal::AsField(user),
                        text.starts_with('/') ? "|/" : "|", text));
}

}  // namespace pokeround::showdown
