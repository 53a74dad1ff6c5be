#include "tests/referee/replay.h"

#include <array>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/effects/standard_rules.h"
#include "mechanics/teams/reader.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "util/status_macros.h"

namespace pokeround::referee {
namespace {

absl::StatusOr<Luck> ReadLuck(const Json& json) {
  constexpr std::pair<std::string_view, DrawKind> kKinds[] = {
      {"accuracy", DrawKind::kAccuracy}, {"crit", DrawKind::kCritical},
      {"roll", DrawKind::kRoll},         {"secondary", DrawKind::kSecondary},
      {"hits", DrawKind::kHits},         {"other", DrawKind::kOther}};
  Luck luck;
  for (const auto& [name, kind] : kKinds) {
    POKEROUND_ASSIGN_OR_RETURN(const int number,
                               json.Integer(name, 0, Luck::kRange - 1));
    luck.Set(kind, number);
  }
  POKEROUND_ASSIGN_OR_RETURN(const int tie, json.Integer("tie", 0, 1));
  luck.ReverseTies(tie == 1);
  return luck;
}

absl::Status CheckPair(const Json& list, std::string_view name) {
  if (list.items.size() == 2) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(name, ": expected a list of two"));
}

}  // namespace

absl::StatusOr<Format> ReadFormat(const Json& request) {
  POKEROUND_ASSIGN_OR_RETURN(const Game game,
                             Lookup<Game>(request["rules"].text));
  POKEROUND_ASSIGN_OR_RETURN(const int slots,
                             request.Integer("active", 1, kMaxSlots));
  POKEROUND_ASSIGN_OR_RETURN(const int bring,
                             request.Integer("bring", slots, kMaxTeamSize));
  return Format{
      .rules = {.game = game, .sleep_clause = request["sleep_clause"].is_true},
      .slots = slots,
      .bring = bring};
}

absl::StatusOr<Team> ReadPaste(const Format& format, const Json& paste) {
  POKEROUND_ASSIGN_OR_RETURN(
      const NamedTeam read,
      ReadTeam(DexOf(format.rules), paste.text,
               {.keep_battle_formes = true, .full_game_boy_evs = false}));
  return read.team;
}

absl::StatusOr<Replay> Replay::Start(const Json& request) {
  POKEROUND_ASSIGN_OR_RETURN(const Format format, ReadFormat(request));
  const Rules& rules = StandardRules(format.rules);
  POKEROUND_RETURN_IF_ERROR(CheckPair(request["teams"], "teams"));
  std::array<Team, 2> teams;
  for (int side = 0; side < 2; ++side) {
    POKEROUND_ASSIGN_OR_RETURN(teams[side],
                               ReadPaste(format, request["teams"].items[side]));
  }
  POKEROUND_ASSIGN_OR_RETURN(
      const State state,
      NewBattle(rules, format.slots, format.bring, teams[0], teams[1]));
  const auto says = [&](int side) {
    return request["teams"].items[side].text.find("Ability: No Ability") !=
           std::string::npos;
  };
  return Replay{&rules, state, {says(0), says(1)}};
}

absl::StatusOr<Replay> Replay::AfterSteps(const Json& request) {
  POKEROUND_ASSIGN_OR_RETURN(Replay replay, Start(request));
  for (const Json& step : request["steps"].items)
    POKEROUND_RETURN_IF_ERROR(replay.Play(step));
  return replay;
}

absl::StatusOr<Choices> Replay::ReadChoices(const Json& choices) const {
  POKEROUND_RETURN_IF_ERROR(CheckPair(choices, "choices"));
  return ParseChoices(*rules, state, choices.items[0].text,
                      choices.items[1].text);
}

absl::Status Replay::Play(const Json& step) {
  const Json& choices = step["choices"];
  POKEROUND_RETURN_IF_ERROR(CheckPair(choices, "choices"));
  POKEROUND_ASSIGN_OR_RETURN(const Luck luck, ReadLuck(step["luck"]));
  return Play(choices.items[0].text, choices.items[1].text, luck);
}

absl::Status Replay::Play(std::string_view p1, std::string_view p2, Luck luck) {
  POKEROUND_ASSIGN_OR_RETURN(const Choices choices,
                             ParseChoices(*rules, state, p1, p2));
  Dice dice(luck);
  return Advance(*rules, state, choices, dice);
}

}  // namespace pokeround::referee
