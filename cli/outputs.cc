#include "cli/outputs.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "proto/replay.pb.h"
#include "proto/state.pb.h"
#include "util/file.h"
#include "util/message_file.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

namespace fs = std::filesystem;

struct Outputs {
  std::vector<std::pair<std::string, std::string>> checked;  // Flag and path.
  std::vector<FileContent> files;
};

Outputs& TheOutputs() {
  static absl::NoDestructor<Outputs> outputs;
  return *outputs;
}

bool SameFile(const fs::path& a, const fs::path& b) {
  std::error_code error;
  return fs::equivalent(a, b, error) ||
         fs::weakly_canonical(fs::absolute(a, error), error) ==
             fs::weakly_canonical(fs::absolute(b, error), error);
}

bool IsInput(const Args& args, const std::string& path) {
  for (const std::string& operand : args.operands()) {
    if (SameFile(operand, path)) return true;
  }
  return false;
}

bool IsOfKind(const Args& args, const std::string& path, FileKind kind) {
  if (kind == FileKind::kState) {
    v1::BattleState state;
    return ReadMessageFile(path, state).ok() && state.has_p1();
  }
  if (kind == FileKind::kReplay) {
    v1::Replay replay;
    return ReadMessageFile(path, replay).ok() && replay.version() != 0;
  }
  constexpr size_t kLargestTable = size_t{256} << 20;
  const bool csv = kind == FileKind::kCsv;
  if (absl::EndsWithIgnoreCase(path, csv ? ".csv" : ".svg"))
    return !IsInput(args, path);
  return ReadFile(path, kLargestTable)
      .value_or("")
      .starts_with(csv ? "team," : "<svg");
}

absl::Status CheckPath(const Args& args, const std::string& path,
                       FileKind kind) {
  std::error_code error;
  const fs::path folder =
      fs::weakly_canonical(fs::absolute(path, error), error).parent_path();
  const bool regular = fs::is_regular_file(path, error);
  const bool exists = fs::exists(path, error);
  if (path.empty() || path.ends_with('/') || fs::is_directory(path, error) ||
      (!exists && !fs::is_directory(folder, error))) {
    return absl::InvalidArgumentError("not a file in a folder that exists");
  }
  if ((exists && access(path.c_str(), W_OK) != 0) ||
      ((regular || !exists) && access(folder.c_str(), W_OK) != 0)) {
    return absl::ErrnoToStatus(errno, "it cannot be written");
  }
  if (!regular || fs::is_empty(path, error) || IsOfKind(args, path, kind))
    return absl::OkStatus();
  constexpr std::string_view kNouns[] = {"a state", "a replay", "a CSV table",
                                         "an SVG picture"};
  return absl::FailedPreconditionError(
      absl::StrCat("the file is not ", kNouns[static_cast<int>(kind)],
                   ", so it is not replaced; give another name, or delete it"));
}

}  // namespace

absl::Status CheckOutput(const Args& args, std::string_view flag,
                         FileKind kind) {
  if (!args.Has(flag)) return absl::OkStatus();
  const std::string path = args.Text(flag);
  const std::string place = absl::StrCat("--", flag, " ", path);
  for (const auto& [other, taken] : TheOutputs().checked) {
    if (!SameFile(path, taken)) continue;
    return Located(place, absl::InvalidArgumentError(
                              absl::StrCat("--", other, " goes there too")));
  }
  TheOutputs().checked.emplace_back(flag, path);
  if (path != "-") return Located(place, CheckPath(args, path, kind));
  PrintToStandardError();
  return absl::OkStatus();
}

void SetOutput(const Args& args, std::string_view flag, std::string bytes) {
  if (!args.Has(flag)) return;
  const std::string path = args.Text(flag);
  TheOutputs().files.push_back(
      {path == "-" ? kStandardOutput : path, std::move(bytes)});
}

absl::Status SetOutput(const Args& args, std::string_view flag,
                       const google::protobuf::Message& message) {
  const bool json = args.json() && args.Text(flag) == "-";
  POKEROUND_ASSIGN_OR_RETURN(
      std::string bytes,
      PrintMessage(message,
                   EncodingOfPath(args.Text(flag))
                       .value_or(json ? Encoding::kJson : Encoding::kText)));
  SetOutput(args, flag, std::move(bytes));
  return absl::OkStatus();
}

absl::Status SetOutput(const Args& args, std::string_view flag,
                       const Scenario& scenario) {
  if (!args.Has(flag)) return absl::OkStatus();
  return SetOutput(args, flag, StateToProto(scenario, Detail::kBrief));
}

absl::Status WriteOutputs() {
  return WriteFiles(std::exchange(TheOutputs().files, {}));
}

}  // namespace pokeround::cli
