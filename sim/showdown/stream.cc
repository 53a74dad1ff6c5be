#include "sim/showdown/stream.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sim/showdown/ending.h"
#include "sim/showdown/options.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::showdown {
namespace {

// The game type and the two players have been sent as they came.
constexpr size_t kLinesSentEarly = 3;

// The first word, and what follows it.
std::pair<std::string_view, std::string_view> SplitWord(std::string_view text) {
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits(' ', 1));
  return {parts.first, absl::StripAsciiWhitespace(parts.second)};
}

absl::StatusOr<int> SideNamed(std::string_view name) {
  if (name == "p1" || name == "p2") return name == "p1" ? 0 : 1;
  return absl::InvalidArgumentError("expected p1 or p2, not " + Quote(name));
}

}  // namespace

absl::Status Stream::Write(std::string_view text) {
  absl::Status first_error;
  const auto note = [&](const absl::Status& status) {
    if (first_error.ok() && !status.ok())
      first_error = absl::Status(
          status.code(),
          absl::StrCat("line ", line_number_, ": ", status.message()));
  };
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    if (!overlong_ && line_.size() + end > kMaxLineBytes) {
      overlong_ = true;
      note(absl::InvalidArgumentError(
          absl::StrCat("it is longer than ", kMaxLineBytes, " bytes")));
    }
    if (!overlong_) line_ += text.substr(0, end);
    if (end == text.size()) break;
    text.remove_prefix(end + 1);
    if (!std::exchange(overlong_, false)) note(Run(line_));
    line_.clear();
    ++line_number_;
  }
  return first_error;
}

absl::Status Stream::Run(std::string_view line) {
  line = absl::StripAsciiWhitespace(absl::StripPrefix(line, "\ufeff"));
  if (line.empty()) return absl::OkStatus();
  const auto [command, rest] = SplitWord(line);
  if (command == ">start") return Start(rest);
  if (command != ">player") return Direct(command, rest);
  if (rules_ == nullptr)
    return absl::FailedPreconditionError("\">start\" must come first");
  const auto [name, json] = SplitWord(rest);
  POKEROUND_ASSIGN_OR_RETURN(const int side, SideNamed(name));
  return Join(side, json);
}

absl::Status Stream::Start(std::string_view json) {
  if (rules_ != nullptr)
    return absl::FailedPreconditionError(
        "the battle has started, and a stream plays one");
  POKEROUND_ASSIGN_OR_RETURN(
      const internal::StartOptions options,
      internal::ReadStartOptions(json, options_.plugins));
  Stream started = *this;
  started.rules_ = &options_.rules_for(options.format);
  started.setup_.format = options.format;
  started.setup_.seed = options.seed.value_or(options_.seed);
  started.messages_.push_back("update\n|" +
                              internal::GameTypeLine(options.format));
  for (int side = 0; side < 2; ++side) {
    if (!options.players[side].empty())
      POKEROUND_RETURN_IF_ERROR(started.Join(side, options.players[side]));
  }
  *this = std::move(started);
  return absl::OkStatus();
}

absl::Status Stream::Join(int side, std::string_view json) {
  const std::string_view id = internal::SideId(side);
  if (joined_[side])
    return absl::FailedPreconditionError(
        absl::StrCat(id, " has joined already"));
  absl::StatusOr<Player> player =
      internal::ReadPlayerOptions(rules_->dex(), setup_.format, json);
  if (!player.ok())
    return absl::InvalidArgumentError(
        absl::StrCat(id, ": ", player.status().message()));

  // The first to join faces itself, so that a team is refused on its own line.
  Setup setup = setup_;
  setup.players[side] = *player;
  if (!joined_[1 - side]) setup.players[1 - side] = *player;
  absl::StatusOr<Match> match = Match::Start(*rules_, setup);
  if (!match.ok()) {
    std::string_view why = match.status().message();
    return absl::Status(match.status().code(), absl::ConsumePrefix(&why, "p1")
                                                   ? absl::StrCat(id, why)
                                                   : std::string(why));
  }

  joined_[side] = true;
  for (const std::string& warning : player->team.warnings)
    warnings_.push_back(absl::StrCat(id, ": team: ", warning));
  std::string update = "update\n|" + internal::PlayerLine(side, *player);
  setup_.players[side] = *std::move(player);
  if (joined_[1 - side]) {
    match_ = *std::move(match);
    sent_lines_ = match_->log().size();
    absl::StrAppend(
        &update, "\n",
        absl::StripSuffix(match_->log().Text(Viewer::kSplit, kLinesSentEarly),
                          "\n"));
  }
  messages_.push_back(std::move(update));
  if (match_) SendRequests(*match_);
  return absl::OkStatus();
}

// The commands that need a battle.
absl::Status Stream::Direct(std::string_view command, std::string_view rest) {
  constexpr std::string_view kCommands[] = {
      ">p1",        ">p2",       ">forcewin",
      ">forcelose", ">forcetie", ">show-openteamsheets"};
  if (std::ranges::count(kCommands, command) == 0) {
    return absl::InvalidArgumentError(
        absl::StrCat("the command ", Quote(command),
                     " is not supported; there are >start, >player, ",
                     absl::StrJoin(kCommands, ", ")));
  }
  if (!match_)
    return absl::FailedPreconditionError(
        Quote(command) + " needs \">start\" and both players first");
  Match& match = *match_;
  if (command == ">p1" || command == ">p2") {
    Choose(match, command == ">p1" ? 0 : 1, rest);
    return absl::OkStatus();
  }
  if (command == ">show-openteamsheets") {
    POKEROUND_RETURN_IF_ERROR(match.ShowTeams());
  } else if (command == ">forcetie" ||
             (command == ">forcewin" && rest.empty())) {
    match.End(Winner::kTie);
  } else {
    POKEROUND_ASSIGN_OR_RETURN(const int side, SideNamed(rest));
    match.End((side == 0) == (command == ">forcewin") ? Winner::kP1
                                                      : Winner::kP2);
  }
  if (SendLog(match) && match.over()) SendRequests(match);
  return absl::OkStatus();
}

void Stream::Choose(Match& match, int side, std::string_view text) {
  const bool undo = text == "undo";
  const std::string before = undo ? match.Request(side) : "";
  const absl::Status status =
      undo ? match.Undo(side) : match.Choose(side, text);
  const bool unavailable = absl::IsUnavailable(status);
  if (!status.ok()) {
    constexpr int kLongestError = 400;
    SendTo(side,
           absl::StrCat(unavailable ? "error|[Unavailable choice] "
                                    : "error|[Invalid choice] ",
                        internal::AsField(status.message(), kLongestError)));
  }
  if (unavailable || (undo && match.Request(side) != before))
    SendTo(side, "request|" + match.Request(side));
  if (SendLog(match)) SendRequests(match);
}

void Stream::SendTo(int side, std::string_view line) {
  messages_.push_back(
      absl::StrCat("sideupdate\n", internal::SideId(side), "\n|", line));
}

// False if there is nothing new.
bool Stream::SendLog(const Match& match) {
  const std::string text = match.log().Text(
      Viewer::kSplit, std::exchange(sent_lines_, match.log().size()));
  if (!text.empty())
    messages_.push_back(
        absl::StrCat("update\n", absl::StripSuffix(text, "\n")));
  return !text.empty();
}

// Or the summary, once the battle is over.
void Stream::SendRequests(const Match& match) {
  if (match.over())
    return messages_.push_back("end\n" + internal::EndingJson(match));
  for (int side = 0; side < 2; ++side)
    SendTo(side, "request|" + match.Request(side));
}

}  // namespace pokeround::showdown
