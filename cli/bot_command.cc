// `pokeround bot`.

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <map>
#include <memory>
#include <random>
#include <string>

#include "absl/status/status.h"
#include "cli/command.h"
#include "cli/log_inputs.h"
#include "sim/bot/bot.h"
#include "sim/follow/saved_log.h"
#include "util/json.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

constexpr Flag kFlags[] = {
    {"time", "TIME", "For each choice (default 200ms, without --playouts)"},
    {"playouts", "N", "For each choice; with --seed, its play repeats"},
    kSetsFlag,
    {"naivety", "SHARE",
     "How often the foe just hits hardest (default: learnt)"},
    {"threads", "N", "Default 1; 0 is one for each core"},
    {"seed", "N",
     "Default: a new one each time, so that no foe can foresee it"},
};

absl::Status Answer(const Args& args, Bot& bot, std::string_view lines) {
  const std::vector<Bot::Answer> answers = bot.Hear(lines);
  for (const std::string& warning : bot.TakeWarnings()) Warn(warning);
  for (const auto& [choice, value, naivety] : answers) {
    using Json = internal::OrderedJson;
    Print(args.json()
              ? internal::JsonText({{"choice", choice},
                                    {"value", value ? Json(*value) : Json()},
                                    {"naivety", naivety}})
              : choice);
    Print("\n");
  }
  return std::fflush(stdout) == 0
             ? absl::OkStatus()
             : absl::ErrnoToStatus(errno, "standard output");
}

absl::Status Run(const Args& args) {
  if (!args.operands().empty())
    return args.Misuse("it reads standard input, and takes no file");
  BotOptions options;
  POKEROUND_ASSIGN_OR_RETURN(options.search, BudgetOf(args, options.search));
  if (args.Has("naivety")) {
    POKEROUND_ASSIGN_OR_RETURN(options.naivety,
                               args.Number("naivety", 0, 0, 1));
  }
  if (!args.Has("seed")) options.search.seed = std::random_device()();
  POKEROUND_ASSIGN_OR_RETURN(const PriorFiles files, PriorFiles::Read(args));
  std::map<const Rules*, std::shared_ptr<const follow::Priors>> priors;
  options.priors = [&](const Format& format) {
    std::shared_ptr<const follow::Priors>& kept =
        priors[&StandardRules(format.rules)];
    if (kept != nullptr) return kept;
    const auto read = files.For(format);
    // In a battle, it is better to play on than to stop.
    if (!read.ok())
      Warn(std::string(read.status().message()) + "; it plays without --sets");
    return kept = read.value_or(nullptr);
  };
  Bot bot(options);
  std::string unread;
  for (char block[1 << 16];;) {
    const ssize_t count = read(STDIN_FILENO, block, sizeof block);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return absl::ErrnoToStatus(errno, "standard input");
    if (count == 0) return Answer(args, bot, unread);
    const std::string_view piece(block, count);
    const size_t whole = piece.rfind('\n') + 1;
    unread += piece.substr(0, whole);
    if (whole != 0)
      POKEROUND_RETURN_IF_ERROR(Answer(args, bot, std::exchange(unread, {})));
    unread += piece.substr(whole);
    if (unread.size() > follow::kMaxLogBytes)
      return absl::InvalidArgumentError(
          "standard input: a line is longer than 16 MiB");
  }
}

}  // namespace

extern const Command kBotCommand = {
    .name = "bot",
    .summary =
        "Play one side of a Showdown battle, on standard input and output",
    .usage = "[FLAG...]",
    .details =
        R"(It reads one player's protocol lines and requests, and writes a choice, as one
line, for each request that needs one. The log tells it the format. After an
|error| line it chooses again, and if it cannot follow the battle it warns and
writes "default". It plays battle after battle, and connects to nothing.
)",
    .flags = kFlags,
    .run = Run,
};

}  // namespace pokeround::cli
