#include "sim/showdown/replay.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mechanics/teams/team_proto.h"
#include "proto/replay.pb.h"
#include "sim/choice_text.h"
#include "util/message_file.h"
#include "util/printable.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::showdown {
namespace {

constexpr uint32_t kVersion = 2;
// By Winner.
constexpr std::array<std::string_view, 4> kResults = {"", "p1", "p2", "tie"};

absl::StatusOr<RuleSet> RuleSetOf(const v1::Replay& replay,
                                  const Format& format) {
  RuleSet rules = replay.version() == 1 || replay.first_rules()
                      ? pokeround::internal::AsFirstReleased(format)
                      : format.rules;
  rules.research = replay.research();
  if (replay.regulation().empty() || rules.game != Game::kChampions)
    return rules;
  const absl::StatusOr<Regulation> regulation =
      pokeround::internal::FindRegulation(replay.regulation());
  if (!regulation.ok()) return Located("regulation", regulation.status());
  rules.regulation = *regulation;
  return rules;
}

absl::StatusOr<Match> StartOf(const v1::Replay& replay,
                              const RulesFor& rules_for) {
  if (replay.version() == 0)
    return absl::InvalidArgumentError(
        "version: it is missing, so this is not a replay");
  if (replay.version() > kVersion) {
    return absl::InvalidArgumentError(absl::StrCat(
        "version: ", replay.version(),
        " needs a newer pokeround; this one reads up to ", kVersion));
  }
  const absl::StatusOr<Format> format = FindFormat(replay.format());
  POKEROUND_RETURN_IF_ERROR(Located("format", format.status()));
  Setup setup = {.seed = replay.seed()};
  if (replay.has_rated()) setup.rated = replay.rated();
  POKEROUND_ASSIGN_OR_RETURN(const RuleSet rule_set,
                             RuleSetOf(replay, *format));
  POKEROUND_ASSIGN_OR_RETURN(
      setup.format, pokeround::internal::WithRuleSet(*format, rule_set));
  const Rules& rules = rules_for(setup.format);
  for (int side = 0; side < 2; ++side) {
    const v1::Replay::Player& saved = side == 0 ? replay.p1() : replay.p2();
    POKEROUND_ASSIGN_OR_RETURN(
        NamedTeam team, TeamFromProto(rules.dex(), saved.team(),
                                      {.default_level = format->level,
                                       .keep_battle_formes = true,
                                       .full_game_boy_evs = false},
                                      side == 0 ? "p1.team" : "p2.team"));
    for (PokemonSet& set : team.team.members)
      set.blank_gender &= replay.version() > 1;
    setup.players[side] = {saved.name(), saved.avatar(), std::move(team),
                           saved.rating()};
  }
  return Match::Start(rules, std::move(setup));
}

absl::Status PlayStep(const v1::Replay::Step& step, Match& match) {
  if (step.has_seed()) match.Reseed(step.seed());
  POKEROUND_ASSIGN_OR_RETURN(
      const Choices choices,
      ParseChoices(match.rules(), match.state(), step.p1(), step.p2()));
  POKEROUND_RETURN_IF_ERROR(match.Play(choices));
  if (!step.has_check() || step.check() == match.steps().back().check)
    return absl::OkStatus();
  return absl::FailedPreconditionError(
      "it plays out otherwise than when it was saved, so the replay was edited "
      "or made under other rules");
}

}  // namespace

v1::Replay ToReplay(const Match& match) {
  const Setup& setup = match.setup();
  v1::Replay replay;
  replay.set_version(kVersion);
  replay.set_format(setup.format.name);
  replay.set_research(setup.format.rules.research);
  const RuleSet& rules = setup.format.rules;
  if (rules.game == Game::kChampions)
    replay.set_regulation(
        pokeround::internal::RegulationName(rules.regulation));
  const RuleSet named =
      FindFormat(setup.format.name).value_or(setup.format).rules;
  replay.set_first_rules(rules.endless_battle_clause !=
                             named.endless_battle_clause ||
                         rules.illusion_level_mod != named.illusion_level_mod);
  if (setup.rated) replay.set_rated(internal::AsField(*setup.rated));
  replay.set_seed(setup.seed);
  for (int side = 0; side < 2; ++side) {
    const Player& player = setup.players[side];
    v1::Replay::Player& saved =
        side == 0 ? *replay.mutable_p1() : *replay.mutable_p2();
    saved.set_name(internal::AsField(player.name));
    saved.set_avatar(internal::AsField(player.avatar));
    saved.set_rating(internal::AsField(player.rating));
    *saved.mutable_team() = TeamToProto(player.team);
  }
  replay.set_open_sheets(match.open_sheets());
  uint64_t seed = setup.seed;
  for (const Match::Step& step : match.steps()) {
    v1::Replay::Step& saved = *replay.add_steps();
    saved.set_p1(step.choices[0]);
    saved.set_p2(step.choices[1]);
    if (std::exchange(seed, step.seed) != step.seed) saved.set_seed(seed);
    saved.set_check(step.check);
  }
  if (match.ended_early())
    replay.set_forced_result(kResults[static_cast<int>(match.state().winner)]);
  return replay;
}

absl::StatusOr<Match> PlayReplay(const v1::Replay& replay,
                                 const RulesFor& rules_for) {
  POKEROUND_ASSIGN_OR_RETURN(Match match, StartOf(replay, rules_for));
  if (replay.open_sheets()) POKEROUND_RETURN_IF_ERROR(match.ShowTeams());
  for (int i = 0; i < replay.steps_size(); ++i)
    POKEROUND_RETURN_IF_ERROR(Located(absl::StrCat("step ", i + 1),
                                      PlayStep(replay.steps(i), match)));
  const auto result = std::ranges::find(kResults, replay.forced_result());
  if (result == kResults.end()) {
    return absl::InvalidArgumentError(
        "forced_result: expected \"p1\", \"p2\" or \"tie\", not " +
        Quote(replay.forced_result()));
  }
  match.End(static_cast<Winner>(result - kResults.begin()));
  return match;
}

std::string ReplayBytes(const Match& match) {
  return ToReplay(match).SerializeAsString();
}

absl::StatusOr<Match> PlayReplayBytes(std::string_view bytes,
                                      const RulesFor& rules_for) {
  v1::Replay replay;
  POKEROUND_RETURN_IF_ERROR(ParseMessage(bytes, replay));
  return PlayReplay(replay, rules_for);
}

absl::Status WriteReplayFile(const std::string& path, const Match& match) {
  return WriteMessageFile(path, ToReplay(match));
}

absl::StatusOr<Match> PlayReplayFile(const std::string& path,
                                     const RulesFor& rules_for) {
  v1::Replay replay;
  POKEROUND_RETURN_IF_ERROR(ReadMessageFile(path, replay));
  absl::StatusOr<Match> match = PlayReplay(replay, rules_for);
  POKEROUND_RETURN_IF_ERROR(Located(path, match.status()));
  return match;
}

}  // namespace pokeround::showdown
