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
#include "mechanics/teams/writer.h"
#include "sim/battle.h"
#include "sim/deal/dealer.h"
#include "sim/showdown/ending.h"
#include "sim/showdown/options.h"
#include "util/error.h"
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
      first_error = Located(absl::StrCat("line ", line_number_), status);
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
  const auto [command, rest] = SplitWord(line);
  const bool is_comment = !line.starts_with('>') || command == ">version" ||
                          command == ">version-origin" ||
                          command == ">chat-inputlogonly";
  if (is_comment) return absl::OkStatus();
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
  started.setup_.rated = options.rated;
  started.Send("update", "|" + internal::GameTypeLine(options.format));
  for (int side = 0; side < 2; ++side) {
    if (!options.players[side].empty())
      POKEROUND_RETURN_IF_ERROR(started.Join(side, options.players[side]));
  }
  *this = std::move(started);
  return absl::OkStatus();
}

absl::Status Stream::Join(int side, std::string_view json) {
  const std::string_view id = internal::SideId(side);
  absl::StatusOr<internal::PlayerOptions> options =
      internal::ReadPlayerOptions(rules_->dex(), setup_.format, json);
  if (!options.ok()) return Located(id, options.status());
  Player& player = options->player;
  if (joined_[side]) return Rejoin(side, player);
  if (player.team.team.size == 0) {
    const absl::StatusOr<Team> dealt =
        RandomTeam(setup_.format, options->seed.value_or(setup_.seed),
                   options->seed ? 0 : side);
    if (!dealt.ok()) return Located(id, dealt.status());
    player.team.team = *dealt;
  }
  POKEROUND_RETURN_IF_ERROR(
      Located(id, pokeround::internal::CheckTeam(*rules_, setup_.format.slots,
                                                 player.team.team)));
  Setup setup = setup_;
  setup.players[side] = player;
  std::string update = "|" + internal::PlayerLine(side, player);
  if (joined_[1 - side]) {
    POKEROUND_ASSIGN_OR_RETURN(match_, Match::Start(*rules_, setup));
    sent_lines_ = match_->log().size();
    absl::StrAppend(
        &update, "\n",
        absl::StripSuffix(match_->log().Text(viewer(), kLinesSentEarly), "\n"));
  }
  setup_ = std::move(setup);
  joined_[side] = true;
  for (const std::string& warning : player.team.warnings)
    warnings_.push_back(absl::StrCat(id, ": team: ", warning));
  Send("update", update);
  if (match_) SendRequests(*match_);
  return absl::OkStatus();
}

// A player who has joined can change only its name and its avatar.
absl::Status Stream::Rejoin(int side, const Player& player) {
  if (player.team.team.size != 0 || !match_)
    return absl::FailedPreconditionError(
        absl::StrCat(internal::SideId(side), " has joined already"));
  match_->Rename(side, player.name, player.avatar);
  SendLog(*match_);
  return absl::OkStatus();
}

// The commands that need a battle.
absl::Status Stream::Direct(std::string_view command, std::string_view rest) {
  constexpr std::string_view kCommands[] = {">p1",
                                            ">p2",
                                            ">forcewin",
                                            ">forcelose",
                                            ">forcetie",
                                            ">tiebreak",
                                            ">reseed",
                                            ">chat",
                                            ">show-openteamsheets",
                                            ">requestlog",
                                            ">requestexport",
                                            ">requestteam"};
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
  if (command.starts_with(">request")) return Tell(match, command, rest);
  if (command == ">p1" || command == ">p2") {
    Choose(match, command == ">p1" ? 0 : 1, rest);
    return absl::OkStatus();
  }
  const bool was_over = match.over();
  POKEROUND_RETURN_IF_ERROR(Decree(match, command, rest));
  if (SendLog(match) && match.over() && !was_over) SendRequests(match);
  return absl::OkStatus();
}

absl::Status Stream::Decree(Match& match, std::string_view command,
                            std::string_view rest) {
  if (command == ">show-openteamsheets") return match.ShowTeams();
  if (command == ">reseed") {
    POKEROUND_ASSIGN_OR_RETURN(
        const uint64_t seed,
        rest.empty() ? setup_.seed : internal::ReadSeed(rest));
    match.Reseed(seed);
    match.Announce("The battle's RNG was reset.");
  } else if (command == ">chat") {
    const std::pair<std::string_view, std::string_view> parts =
        absl::StrSplit(rest, absl::MaxSplits('|', 1));
    match.Chat(parts.first, parts.second);
  } else if (command == ">tiebreak") {
    match.BreakTie();
  } else if (command == ">forcetie" ||
             (command == ">forcewin" && rest.empty())) {
    match.End(Winner::kTie);
  } else {
    POKEROUND_ASSIGN_OR_RETURN(const int side, SideNamed(rest));
    match.End((side == 0) == (command == ">forcewin") ? Winner::kP1
                                                      : Winner::kP2);
  }
  return absl::OkStatus();
}

absl::Status Stream::Tell(const Match& match, std::string_view command,
                          std::string_view rest) {
  std::string data;
  if (command == ">requestteam") {
    POKEROUND_ASSIGN_OR_RETURN(const int side, SideNamed(rest));
    data = PackTeam(rules_->dex(), match.setup().players[side].team);
  } else {
    data = absl::StrCat(command == ">requestexport"
                            ? internal::SeedText(setup_.seed) + "\n"
                            : "",
                        absl::StrJoin(internal::InputLog(match), "\n"));
  }
  messages_.push_back("requesteddata\n" + data);
  return absl::OkStatus();
}

void Stream::Choose(Match& match, int side, std::string_view text) {
  const bool undo = text == "undo", test = text.ends_with("testfight");
  const std::string before = undo || test ? match.Request(side) : "";
  const absl::Status status = undo   ? match.Undo(side)
                              : test ? match.TestFight(side)
                                     : match.Choose(side, text);
  const bool unavailable = absl::IsUnavailable(status);
  if (!status.ok()) {
    constexpr int kLongestError = 400;
    SendTo(side,
           absl::StrCat(unavailable ? "error|[Unavailable choice] "
                                    : "error|[Invalid choice] ",
                        internal::AsField(status.message(), kLongestError)));
  }
  if (unavailable || ((undo || test) && match.Request(side) != before))
    SendTo(side, "request|" + match.Request(side));
  if (SendLog(match)) SendRequests(match);
}

void Stream::Send(std::string_view kind, std::string_view text) {
  if (!options_.log_for)
    return messages_.push_back(absl::StrCat(kind, "\n", text));
  if (kind == "update") messages_.emplace_back(text);
}

void Stream::SendTo(int side, std::string_view line) {
  Send("sideupdate", absl::StrCat(internal::SideId(side), "\n|", line));
}

// False if there is nothing new.
bool Stream::SendLog(const Match& match) {
  const std::string text = match.log().Text(
      viewer(), std::exchange(sent_lines_, match.log().size()));
  if (!text.empty()) Send("update", absl::StripSuffix(text, "\n"));
  return !text.empty();
}

// Or the summary, once the battle is over.
void Stream::SendRequests(const Match& match) {
  if (match.over()) return Send("end", internal::EndingJson(match));
  for (int side = 0; side < 2; ++side)
    SendTo(side, "request|" + match.Request(side));
}

}  // namespace pokeround::showdown
