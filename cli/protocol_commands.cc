// `pokeround simulate-battle` and `pokeround replay`.

#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "mechanics/formats/overlay_files.h"
#include "sim/showdown/replay.h"
#include "sim/showdown/stream.h"
#include "util/json.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

constexpr Flag kSimulateFlags[] = {
    {"seed", "N", "For a >start that gives no seed (default: a random one)"},
    {"save", "FILE", "Save a replay, however the battle ends"},
    {"overlay", "FILE", "Change the dex or the type chart, as a textproto says",
     /*repeats=*/true},
    {.name = "replay",
     .help = "Print only the log, with everyone's exact HP",
     .letter = 'R'},
    {.name = "spectate",
     .help = "Print only the log, as a spectator sees it",
     .letter = 'S'},
    {.name = "debug",
     .help = "As in Showdown; the log has no debug lines",
     .letter = 'D'},
    kSkipBuildFlag,
};

constexpr Flag kReplayFlags[] = {
    {"viewer", "WHO", "p1, p2, spectator, omniscient (the default) or split"},
    {"out", "FILE", "Save the last state, for step or rollout"},
    {"overlay", "FILE", "An overlay that the replay was made with",
     /*repeats=*/true},
};

std::string LinesAsJson(std::string_view text) {
  const std::vector<std::string> lines =
      absl::StrSplit(text, '\n', absl::SkipEmpty());
  return internal::JsonText(lines) + "\n";
}

volatile std::sig_atomic_t ending_signal = 0;

// Standard input by the line. Signals that end the program are held back but
// for the wait here, so that the battle is whole when it is saved.
class Input {
 public:
  Input() {
    sigset_t held;
    sigemptyset(&held);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
      if (std::signal(number, [](int got) { ending_signal = got; }) ==
          SIG_IGN) {
        std::signal(number, SIG_IGN);
      } else {
        sigaddset(&held, number);
      }
    }
    sigprocmask(SIG_BLOCK, &held, &usual_);
  }
  // Dies of the signal that came, as its sender expects.
  ~Input() {
    sigprocmask(SIG_SETMASK, &usual_, nullptr);
    if (ending_signal == 0) return;
    std::signal(ending_signal, SIG_DFL);
    std::raise(ending_signal);
  }

  // Up to the end of a line, but never much, so that the stream can refuse a
  // line that has no end. Empty at the end of the input, or on a signal.
  absl::StatusOr<std::string> NextPiece() {
    constexpr size_t kMostBytes = 4096;
    while (unread_.empty() && ending_signal == 0) {
      pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
      char block[kMostBytes];
      const ssize_t count = ppoll(&input, 1, nullptr, &usual_) < 0
                                ? -1
                                : read(STDIN_FILENO, block, sizeof block);
      if (count == 0) break;
      if (count > 0) {
        unread_.assign(block, count);
      } else if (errno != EINTR) {
        return absl::ErrnoToStatus(errno, "standard input");
      }
    }
    const size_t end = unread_.find('\n');
    std::string piece = unread_.substr(0, end == unread_.npos ? end : end + 1);
    unread_.erase(0, piece.size());
    return piece;
  }

 private:
  sigset_t usual_;
  std::string unread_;
};

// Until the battle or the input ends.
absl::Status Converse(const Args& args, Input& input,
                      showdown::Stream& stream) {
  for (bool more = true;
       more && !(stream.match() != nullptr && stream.match()->over());) {
    POKEROUND_ASSIGN_OR_RETURN(const std::string piece, input.NextPiece());
    if (ending_signal != 0) break;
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

// After an error no file may change, so an earlier replay keeps its name.
void Rescue(const std::string& wanted, const showdown::Match& match) {
  namespace fs = std::filesystem;
  fs::path path = wanted;
  std::error_code error;
  for (int n = 2;
       fs::is_regular_file(path, error) && !fs::is_empty(path, error); ++n) {
    path.replace_filename(absl::StrCat(fs::path(wanted).stem().string(), "-", n,
                                       path.extension().string()));
  }
  const absl::Status saved = showdown::WriteReplayFile(path, match);
  Warn(saved.ok() ? "the battle so far is saved as " + Printable(path.string())
                  : std::string(saved.message()));
}

absl::Status Simulate(const Args& args) {
  if (!args.operands().empty())
    return args.Misuse("it reads standard input, and takes no file");
  if (args.Text("save") == "-")
    return args.Misuse(
        "--save needs a file: the protocol takes standard output");
  POKEROUND_RETURN_IF_ERROR(CheckOutput(args, "save", FileKind::kReplay));
  if (args.Has("save")) std::signal(SIGPIPE, SIG_IGN);
  std::random_device entropy;
  uint64_t seed = uint64_t{entropy()} << 32 | entropy();
  if (args.Has("seed")) {
    POKEROUND_ASSIGN_OR_RETURN(seed, SeedOf(args));
  }
  POKEROUND_ASSIGN_OR_RETURN(const std::string overlays,
                             RegisterOverlayFiles(args.All("overlay")));
  showdown::StreamOptions options = {.seed = seed, .plugins = overlays};
  if (args.Has("replay")) options.log_for = showdown::Viewer::kOmniscient;
  if (args.Has("spectate")) options.log_for = showdown::Viewer::kSpectator;
  showdown::Stream stream(options);
  Input input;
  const absl::Status played = Converse(args, input, stream);
  if (!args.Has("save")) return played;
  if (stream.match() == nullptr) {
    return played.ok()
               ? absl::InvalidArgumentError(
                     "--save: the input ended before both players joined")
               : played;
  }
  if (played.ok() && ending_signal == 0)
    return showdown::WriteReplayFile(args.Text("save"), *stream.match());
  Rescue(args.Text("save"), *stream.match());
  return played;
}

absl::Status Replay(const Args& args) {
  if (args.operands().size() != 1)
    return args.Misuse("one replay file is needed");
  POKEROUND_RETURN_IF_ERROR(CheckOutput(args, "out", FileKind::kState));
  POKEROUND_RETURN_IF_ERROR(RegisterOverlayFiles(args.All("overlay")).status());
  POKEROUND_ASSIGN_OR_RETURN(
      const showdown::Viewer viewer,
      showdown::FindViewer(args.Text("viewer", "omniscient")));
  POKEROUND_ASSIGN_OR_RETURN(
      const showdown::Match match,
      showdown::PlayReplayFile(InputPath(args.operands()[0])));
  POKEROUND_RETURN_IF_ERROR(
      SetOutput(args, "out", Scenario{match.setup().format, match.state()}));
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

A player without a team is dealt one, and a line without ">" is a comment.
A bad choice gets its player an |error|. Any other bad line ends the program;
then, as on Ctrl-C, --save keeps the battle so far, and replaces no file.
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
