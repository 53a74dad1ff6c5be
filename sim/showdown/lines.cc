#include "sim/showdown/lines.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "util/text.h"

namespace pokeround::showdown {

absl::StatusOr<Viewer> FindViewer(std::string_view name) {
  constexpr std::array<std::string_view, 5> kNames = {"p1", "p2", "spectator",
                                                      "omniscient", "split"};
  const auto found = std::ranges::find(kNames, name);
  if (found != kNames.end()) return static_cast<Viewer>(found - kNames.begin());
  return absl::InvalidArgumentError(absl::StrCat("a viewer is one of ",
                                                 absl::StrJoin(kNames, ", "),
                                                 ", not ", Quote(name)));
}

namespace internal {

std::string Lines::Text(Viewer viewer, size_t first) const {
  std::string text;
  for (size_t i = first; i < lines_.size(); ++i) {
    const Line& line = lines_[i];
    const bool split = !line.secret.empty();
    if (split && viewer == Viewer::kSplit)
      absl::StrAppend(&text, "|split|p", line.side + 1, "\n|", line.secret,
                      "\n");
    const bool privy = viewer == Viewer::kOmniscient ||
                       viewer == (line.side == 0 ? Viewer::kP1 : Viewer::kP2);
    absl::StrAppend(&text, "|", split && privy ? line.secret : line.text, "\n");
  }
  return text;
}

void Lines::Add(std::string_view line) {
  lines_.push_back({std::string(line), "", 0});
}

void Lines::AddSplit(int side, std::string_view secret,
                     std::string_view shared) {
  lines_.push_back({std::string(shared), std::string(secret), side});
}

void Lines::AddMove(std::string_view kind, std::string_view user,
                    std::string_view move, std::string_view target) {
  const std::string head = absl::StrCat(kind, "|", user, "|", move, "|");
  move_ = {lines_.size(), head.size(), target.size()};
  Add(absl::StrCat(head, target));
}

void Lines::Retarget(std::string_view target) {
  if (!move_) return;
  lines_[move_->line].text.replace(move_->target_at, move_->target_size,
                                   target);
  move_->target_size = target.size();
}

void Lines::Tag(std::string_view tag) {
  if (move_) absl::StrAppend(&lines_[move_->line].text, "|", tag);
}

void Lines::Still() {
  if (move_ && lines_[move_->line].text.starts_with("-anim|")) {
    lines_.erase(lines_.begin() + static_cast<ptrdiff_t>(move_->line));
    return Seal();
  }
  Retarget("");
  Tag("[still]");
}

}  // namespace internal
}  // namespace pokeround::showdown
