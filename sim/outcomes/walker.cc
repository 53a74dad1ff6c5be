#include "sim/outcomes/walker.h"

#include <algorithm>
#include <functional>
#include <span>
#include <string>

#include "sim/battle.h"
#include "sim/engine/stepper.h"
#include "sim/outcomes/state_table.h"

namespace pokeround::internal {
namespace {

bool StartsStretch(const State& state) {
  const Action& next = *state.queue.begin();
  return next.kind == ActionKind::kMove || next.kind == ActionKind::kEndOfTurn;
}

template <typename T>
void AppendList(std::span<const T> list, std::string& out) {
  const size_t size = list.size();
  out.append(reinterpret_cast<const char*>(&size), sizeof(size));
  out.append(reinterpret_cast<const char*>(list.data()), list.size_bytes());
}

}  // namespace

void Walker::Begin(double probability, const Choices* choices) {
  choices_ = choices;
  at_start_.emplace(rules_, start_);
  origins_.clear();
  origins_.push_back({{}, probability});
  origin_ = 0;
  round_ = 0;
}

Walker::End Walker::PlayNext() {
  state_ = start_;
  hp_.factors() = start_factors_;
  answers_.clear();
  probability_ = origins_[origin_].probability;
  checkpoints_passed_ = 0;
  met_ = false;
  const bool more = Play();
  Backtrack();
  if (met_) return End::kCheckpoint;
  return more ? End::kAction : End::kDecision;
}

// Says whether another action follows.
bool Walker::Play() {
  Dice dice(*static_cast<DiceOverride*>(this));
  Stepper stepper(*at_start_, state_, dice);
  if (!hp_.covered().empty()) stepper.Use(&hp_);
  bool more =
      choices_ != nullptr ? stepper.Submit(*choices_) : stepper.RunNextAction();
  while (!met_) {
    if (!more && options_.replacements && InMidTurn(state_))
      more = stepper.Submit(options_.replacements(state_));
    if (!more || StartsStretch(state_)) break;
    more = stepper.RunNextAction();
  }
  return more;
}

template <typename Add>
int Walker::Answer(Add add_branches) {
  if (met_) return 0;
  const std::vector<int>& known = origins_[origin_].answers;
  if (answers_.size() < known.size())
    return answers_.emplace_back(known[answers_.size()]);
  const size_t depth = answers_.size() - known.size();
  if (depth == forks_.size()) {
    const size_t first = branches_.size();
    add_branches();
    forks_.push_back({first, first, branches_.size()});
  }
  const Branch& branch = branches_[forks_[depth].taken];
  probability_ *= branch.chance;
  return answers_.emplace_back(branch.answer);
}

int Walker::Decide(const Draw& draw) {
  return Answer([&] { AddBranches(draw); });
}

int Walker::Fork(std::span<const double> chances) {
  return Answer([&] {
    for (int answer = 0; answer < std::ssize(chances); ++answer) {
      if (chances[answer] != 0) branches_.push_back({answer, chances[answer]});
    }
  });
}

bool Walker::NeedsResults() const {
  return !met_ &&
         answers_.size() == origins_[origin_].answers.size() + forks_.size();
}

void Walker::AddBranches(const Draw& draw) {
  const auto first = static_cast<ptrdiff_t>(branches_.size());
  const Fixed fixed = options_.fixed[draw.kind];
  if (fixed == Fixed::kNo && !draw.results.empty()) return AddRolls(draw);
  for (int answer = 0; answer < draw.count; ++answer) {
    if (draw.Weight(answer) != 0) {
      branches_.push_back(
          {answer, static_cast<double>(draw.Weight(answer)) / draw.total});
    }
  }
  if (fixed != Fixed::kNo) {
    const Branch only =
        fixed == Fixed::kFirst ? branches_[first] : branches_.back();
    branches_.resize(first);
    branches_.push_back({only.answer, 1});
  } else if (!draw.weights.empty()) {
    std::sort(branches_.begin() + first, branches_.end(),
              [](const Branch& a, const Branch& b) {
                return a.chance != b.chance ? a.chance > b.chance
                                            : a.answer < b.answer;
              });
  }
}

// One branch for each run of rolls that come to the same.
void Walker::AddRolls(const Draw& draw) {
  const auto group = [&](int roll) {
    return options_.coarse ? draw.results[roll] >= draw.hp : draw.results[roll];
  };
  for (int first = 0, end = 0; first < draw.count; first = end) {
    while (end < draw.count && group(end) == group(first)) ++end;
    branches_.push_back(
        {(first + end) / 2, static_cast<double>(end - first) / draw.count});
  }
}

bool Walker::Pass(const Checkpoint& checkpoint) {
  if (met_) return false;
  if (checkpoint.first_hit) {
    answers_at_first_hit_ = answers_.size();
    progress_at_first_hit_.assign(checkpoint.progress.begin(),
                                  checkpoint.progress.end());
    return true;
  }
  if (checkpoints_passed_++ < round_) return true;
  Meet(checkpoint);
  return false;
}

void Walker::Meet(const Checkpoint& checkpoint) {
  met_ = true;
  key_.resize(checkpoint.progress.size());
  // Comparing changes, not bytes, leaves padding out.
  std::ranges::transform(checkpoint.progress, progress_at_first_hit_,
                         key_.begin(), [](std::byte now, std::byte was) {
                           return static_cast<char>(now ^ was);
                         });
  AppendList<int>({answers_.data(), answers_at_first_hit_}, key_);
  AppendList<Distributions::Id>(hp_.factors(), key_);
  PatchBuffer buffer;
  AppendList(Diff(start_, state_, buffer), key_);
  const auto [place, is_new] =
      meeting_index_.try_emplace(key_, meetings_.size());
  if (is_new) {
    meetings_.push_back({answers_, 0});
    constexpr size_t kOverhead = 256;  // Of the containers, as they grow.
    meeting_bytes_ += key_.size() + answers_.size() * sizeof(int) + kOverhead;
    most_meeting_bytes_ = std::max(most_meeting_bytes_, meeting_bytes_);
  }
  meetings_[place->second].probability += probability_;
}

void Walker::Backtrack() {
  while (!forks_.empty() && ++forks_.back().taken == forks_.back().end) {
    branches_.resize(forks_.back().first);
    forks_.pop_back();
  }
  if (!forks_.empty() || ++origin_ < origins_.size() || meetings_.empty())
    return;
  origins_.swap(meetings_);
  std::ranges::stable_sort(origins_, std::greater(), &Origin::probability);
  meetings_.clear();
  meeting_index_.clear();
  meeting_bytes_ = 0;
  origin_ = 0;
  ++round_;
}

}  // namespace pokeround::internal
