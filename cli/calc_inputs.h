// What the calculator's commands share: flags, and the way from them to a
// question's fields.

#ifndef POKEROUND_CLI_CALC_INPUTS_H_
#define POKEROUND_CLI_CALC_INPUTS_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "mechanics/formats/overlay_files.h"
#include "proto/question.pb.h"
#include "util/file.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::cli {

inline constexpr Flag kGameFlag = {
    "format", "NAME",
    "gen9 (the default), vgc, gen9vgc, gen9ou, gen3, champions and so on"};
inline constexpr Flag kEntryFlag = {
    "entry", "", "Run entry effects first, such as Intimidate"};
inline constexpr Flag kMissesFlag = {
    "misses", "", "The odds count misses, paralysis and the like"};
inline constexpr Flag kCritsFlag = {"crits", "",
                                    "The odds count critical hits"};
inline constexpr Flag kAddedEffectsFlag = {
    "added-effects", "", "The odds count chances such as Scald's burn"};

inline absl::Status AddOverlays(const Args& args, std::string& format) {
  POKEROUND_ASSIGN_OR_RETURN(const std::string overlays,
                             RegisterOverlayFiles(args.All("overlay")));
  format += overlays;
  return absl::OkStatus();
}

// A message holds only UTF-8, and an argument may be any bytes.
inline std::string AsText(const std::string& argument) {
  return DecodeText(argument).value_or(AsName(argument));
}

inline void AddAll(const std::vector<std::string>& texts,
                   google::protobuf::RepeatedPtrField<std::string>& list) {
  for (const std::string& text : texts) list.Add(AsText(text));
}

// From --format, --overlay, --research and --field.
absl::Status SetSurroundings(const Args& args, auto& question) {
  question.set_format(AsText(args.Text("format")));
  question.set_research(args.Has("research"));
  AddAll(args.All("field"), *question.mutable_field());
  return AddOverlays(args, *question.mutable_format());
}

inline void SetRisks(const Args& args, v1::Risks& risks) {
  risks.set_misses(args.Has("misses"));
  risks.set_critical_hits(args.Has("crits"));
  risks.set_added_effects(args.Has("added-effects"));
}

inline absl::Status ReadInto(const std::string& operand, v1::TeamFile& file,
                             size_t max_bytes = kMaxTextBytes) {
  file.set_name(operand);
  POKEROUND_ASSIGN_OR_RETURN(*file.mutable_content(),
                             ReadFile(InputPath(operand), max_bytes));
  return absl::OkStatus();
}

}  // namespace pokeround::cli

#endif  // POKEROUND_CLI_CALC_INPUTS_H_
