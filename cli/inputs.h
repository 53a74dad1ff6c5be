// The inputs that several commands share: formats, teams, states and seeds.

#ifndef POKEROUND_CLI_INPUTS_H_
#define POKEROUND_CLI_INPUTS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "cli/command.h"
#include "mechanics/formats/format.h"
#include "mechanics/teams/named_team.h"
#include "sim/model/state_proto.h"
#include "sim/search/policies.h"

namespace pokeround::cli {

inline constexpr Flag kFormatFlag = {
    "format", "NAME",
    "Such as gen9doubles or gen9ou; see \"pokeround formats\""};
inline constexpr Flag kResearchFlag = {
    "research", "",
    "In Gens 1 to 4, 7 and 8, use the research rules, not Showdown's"};
inline constexpr Flag kSeedFlag = {
    "seed", "N", "The same seed gives the same result (default 1)"};
inline constexpr Flag kPolicyFlag = {
    "policy", "NAME",
    "random (default), greedy, quick, search or search:PLAYOUTS"};
inline constexpr Flag kPickFlag = {
    "pick", "TEAM", "If the file has several teams: a name or a number"};
inline constexpr Flag kPick1Flag = {
    "pick1", "TEAM", "If the first file has several teams: a name or a number"};
inline constexpr Flag kPick2Flag = {"pick2", "TEAM",
                                    "The same for the second file"};

// From --format, --research and --overlay.
absl::StatusOr<Format> FormatOf(const Args& args);
absl::StatusOr<NamedPolicy> PolicyOf(const Args& args);
absl::StatusOr<uint64_t> SeedOf(const Args& args);

// At its own levels. Its warnings go to standard error.
absl::StatusOr<NamedTeam> LoadTeamAsWritten(const Args& args,
                                            const Format& format,
                                            std::string_view operand,
                                            const Flag& pick_flag,
                                            bool keep_battle_formes = false);
// The same at the format's levels.
absl::StatusOr<NamedTeam> LoadTeam(const Args& args, const Format& format,
                                   std::string_view operand,
                                   const Flag& pick_flag);

struct Match {
  const Rules& rules() const { return StandardRules(format.rules); }

  Format format;
  Team p1, p2;
};

// Two operands are team files, and one is a state file.
inline bool NamesState(const Args& args) { return args.operands().size() == 1; }
absl::StatusOr<Match> LoadMatch(const Args& args);
// `bytes` are the file's, if it has been read already.
absl::StatusOr<Scenario> LoadState(const Args& args,
                                   const std::string* bytes = nullptr);

}  // namespace pokeround::cli

#endif  // POKEROUND_CLI_INPUTS_H_
