#include "cli/inputs.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "mechanics/formats/overlay_files.h"
#include "mechanics/teams/reader.h"
#include "proto/state.pb.h"
#include "util/message_file.h"
#include "util/printable.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::cli {

absl::StatusOr<Format> FormatOf(const Args& args) {
  if (!args.Has("format"))
    return args.Misuse("--format is needed, such as gen9doubles or gen9ou");
  POKEROUND_ASSIGN_OR_RETURN(const std::string overlays,
                             RegisterOverlayFiles(args.All("overlay")));
  POKEROUND_ASSIGN_OR_RETURN(Format format,
                             FindFormat(args.Text("format") + overlays));
  format.rules.research = args.Has("research");
  if (format.rules.research && !HasResearchRules(format.rules.game)) {
    return absl::InvalidArgumentError(std::string("--research: ") +
                                      kNoResearchRules);
  }
  return format;
}

absl::StatusOr<NamedPolicy> PolicyOf(const Args& args) {
  absl::StatusOr<NamedPolicy> policy =
      NamedPolicy::Find(args.Text("policy", "random"));
  return policy.ok() ? policy : Located("--policy", policy.status());
}

absl::StatusOr<uint64_t> SeedOf(const Args& args) {
  uint64_t seed = 0;
  if (absl::SimpleAtoi(args.Text("seed", "1"), &seed)) return seed;
  return absl::InvalidArgumentError(
      absl::StrCat("--seed: must be a whole number from 0 to ", UINT64_MAX,
                   ", not ", Quote(args.Text("seed"))));
}

absl::StatusOr<NamedTeam> LoadTeamAsWritten(const Args& args,
                                            const Format& format,
                                            std::string_view operand,
                                            const Flag& pick_flag,
                                            bool keep_battle_formes) {
  absl::StatusOr<NamedTeam> read =
      ReadTeamFile(DexOf(format.rules), InputPath(operand),
                   {.default_level = format.level,
                    .keep_battle_formes = keep_battle_formes,
                    .pick = args.Text(pick_flag.name)});
  if (!read.ok()) {
    if (!internal::NeedsAPick(read.status())) return read;
    return absl::InvalidArgumentError(absl::StrCat(
        read.status().message(), "\nGive it as --", pick_flag.name, "."));
  }
  for (const std::string& warning : read->warnings) Warn(warning);
  return read;
}

absl::StatusOr<NamedTeam> LoadTeam(const Args& args, const Format& format,
                                   std::string_view operand,
                                   const Flag& pick_flag) {
  POKEROUND_ASSIGN_OR_RETURN(
      NamedTeam read, LoadTeamAsWritten(args, format, operand, pick_flag));
  read.team = AtFormatLevel(format, read.team);
  return read;
}

absl::StatusOr<Match> LoadMatch(const Args& args) {
  if (args.operands().size() != 2)
    return args.Misuse("two team files or one state file are needed");
  POKEROUND_ASSIGN_OR_RETURN(const Format format, FormatOf(args));
  POKEROUND_ASSIGN_OR_RETURN(
      const NamedTeam p1,
      LoadTeam(args, format, args.operands()[0], kPick1Flag));
  POKEROUND_ASSIGN_OR_RETURN(
      const NamedTeam p2,
      LoadTeam(args, format, args.operands()[1], kPick2Flag));
  return Match{format, p1.team, p2.team};
}

absl::StatusOr<Scenario> LoadState(const Args& args, const std::string* bytes) {
  if (!NamesState(args)) return args.Misuse("one state file is needed");
  for (const Flag& flag :
       {kFormatFlag, kResearchFlag, kPick1Flag, kPick2Flag}) {
    if (!args.Has(flag.name)) continue;
    return args.Misuse(absl::StrCat(
        "--", flag.name,
        " goes with two team files; a single file is a state, which names its "
        "own format and rules"));
  }
  const std::string path = InputPath(args.operands()[0]);
  POKEROUND_ASSIGN_OR_RETURN(const std::string overlays,
                             RegisterOverlayFiles(args.All("overlay")));
  v1::BattleState message;
  POKEROUND_RETURN_IF_ERROR(
      bytes == nullptr
          ? ReadMessageFile(path, message)
          : Located(path, ParseMessage(*bytes, message, EncodingOfPath(path))));
  *message.mutable_format() += overlays;
  absl::StatusOr<Scenario> scenario = StateFromProto(message);
  if (scenario.ok()) return scenario;
  return Located(path, scenario.status());
}

}  // namespace pokeround::cli
