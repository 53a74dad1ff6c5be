// `pokeround simulate-battle` and `pokeround replay`.

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "mechanics/formats/overlay_files.h"
#include "sim/showdown/json.h"
#include "sim/showdown/replay.h"
#include "sim/showdown/stream.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

using showdown::internal::JsonList;
using showdown::internal::JsonString;

constexpr Flag kSimulateFlags[] = {
    {"seed", "N", "For a >start that gives no seed (default: a random one)"},
    {"save", "FILE", "Save a replay when the battle or the input ends"},
    {"overlay", "FILE", "Change the dex or the type chart, as a textproto says",
     /*repeats=*/true},
};

constexpr Flag kReplayFlags[] = {
    {"viewer", "WHO", "p1, p2, spectator, omniscient (the default) or split"},
    {"out", "FILE", "Save the last state, for step or rollout"},
    {"overlay", "FILE", "An overlay that the replay was made with",
     /*repeats=*/true},
};

std::string LinesAsJson(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line :
       absl::StrSplit(text, '\n', absl::SkipEmpty()))
    lines.push_back(JsonString(line));
  return JsonList(lines) + "\n";
}

// Up to the end of a line, but never much, so that the stream can refuse a line
// that has no end.
std::string ReadPiece() {
  constexpr size_t kMostBytes = 4096;
  std::string piece;
  while (piece.size() < kMostBytes && !piece.ends_with('\n')) {
    const int byte = std::getchar();
    if (byte == EOF) break;
    piece += static_cast<char>(byte);
  }
  return piece;
}

// Until the battle or the input ends.
absl::Status Converse(const Args& args, showdown::Stream& stream) {
  for (bool more = true;
       more && !(stream.match() != nullptr && stream.match()->over());) {
    const std::string piece = ReadPiece();
    if (std::ferror(stdin) != 0)
      return absl::ErrnoToStatus(errno, "standard input");
    more = !piece.empty();
    POKEROUND_RETURN_IF_ERROR(stream.Write(more ? piece : "\n"));
    for (const std::string& warning : stream.TakeWarnings()) Warn(warning);
    for (const std::string& message : stream.TakeMessages())
      Print(args.json() ? LinesAsJson(message) : message + "\n\n");
    if (std::fflush(stdout) != 0)
      return absl::ErrnoToStatus(errno, "standard output");
  }
  return absl::OkStatus();
}

absl::Status Simulate(const Args& args) {
  if (!args.operands().empty())
    return args.Misuse("it reads standard input, and takes no file");
  std::random_device entropy;
  uint64_t seed = uint64_t{entropy()} << 32 | entropy();
  if (args.Has("seed")) {
    POKEROUND_ASSIGN_OR_RETURN(seed, SeedOf(args));
  }
  POKEROUND_ASSIGN_OR_RETURN(const std::string overlays,
                             RegisterOverlayFiles(args.All("overlay")));
  showdown::Stream stream({.seed = seed, .plugins = overlays});
  POKEROUND_RETURN_IF_ERROR(Converse(args, stream));
  if (!args.Has("save")) return absl::OkStatus();
  if (stream.match() == nullptr)
    return absl::InvalidArgumentError(
        "--save: the input ended before both players joined");
  return showdown::WriteReplayFile(args.Text("save"), *stream.match());
}

absl::Status Replay(const Args& args) {
  if (args.operands().size() != 1)
    return args.Misuse("one replay file is needed");
  POKEROUND_RETURN_IF_ERROR(RegisterOverlayFiles(args.All("overlay")).status());
  POKEROUND_ASSIGN_OR_RETURN(
      const showdown::Viewer viewer,
      showdown::FindViewer(args.Text("viewer", "omniscient")));
  POKEROUND_ASSIGN_OR_RETURN(
      const showdown::Match match,
      showdown::PlayReplayFile(InputPath(args.operands()[0])));
  if (args.Has("out")) {
    POKEROUND_RETURN_IF_ERROR(
        WriteStateFile(args.Text("out"), {match.setup().format, match.state()},
                       Detail::kBrief));
  }
  const std::string log = match.log().Text(viewer);
  Print(args.json() ? LinesAsJson(log) : log);
  return absl::OkStatus();
}

}  // namespace

extern const Command kSimulateBattleCommand = {
    .name = "simulate-battle",
    .summary = "Play one battle over Pokémon Showdown's protocol",
    .usage = "[FLAG...]",
    .details =
        R"(It stands in for "pokemon-showdown simulate-battle", on standard input and output:

  >start {"formatid":"gen9ou","seed":[1,2,3,4]}
  >player p1 {"name":"Alice","team":"Pikachu||LightBall|Static|Thunderbolt|||||||"}
  >player p2 {"name":"Bob","team":"Eevee\n- Tackle"}
  >p1 team 1
  >p2 default

A bad choice gets its player an |error|. Any other bad line ends the program.
With --json each message is a list of its lines. See docs/protocol.md.
)",
    .flags = kSimulateFlags,
    .run = Simulate,
};

extern const Command kReplayCommand = {
    .name = "replay",
    .summary = "Play a saved battle back, and print its log in that protocol",
    .usage = "FILE [FLAG...]",
    .details =
        R"(FILE comes from "simulate-battle --save", the library or Python. With --json the
log is a list of its lines.
)",
    .flags = kReplayFlags,
    .run = Replay,
};

}  // namespace pokeround::cli
