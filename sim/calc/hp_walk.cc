// The engine cannot be resumed at a draw, so each play starts from the top with
// the answers that led one of a group to its last draw. It runs to the next
// open draw, and takes along those of the group that it stands for.

#include "sim/calc/hp_walk.h"

#include <algorithm>
#include <climits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sim/engine/stepper.h"

namespace pokeround::calc::internal {
namespace {

constexpr int kTarget = 0, kUser = 1;
// Beyond these the enumerator is the faster, as it merges within a turn.
constexpr size_t kMostPlays = 1000, kMostPlaysForEachHp = 40;

struct Range {
  int least = INT_MIN, most = INT_MAX;
};

// The HP values that no ordinary rule can tell from `hp`.
Range BandOf(int hp, int max_hp) {
  int least = INT_MIN / 2;
  for (const int most : {0, max_hp / 4, max_hp / 3, max_hp / 2, max_hp - 1}) {
    if (hp <= most) return {least, most};
    least = most + 1;
  }
  return {hp, hp};
}

struct Branch {
  int answer;
  double chance;
  int damage = 0;  // To the target.
};

// A play, from its last known answer to its next open draw or its end.
class Stretch final : DiceOverride, EventSink {
 public:
  explicit Stretch(const HpWalkOptions& options) : options_(options) {}

  void Play(const Position& start, State& state, const Choices& choices,
            std::span<const int> answers) {
    state_ = &state;
    answers_ = answers;
    branches_.clear();
    slack_ = {};
    owed_ = 0;
    rolls_at_target_ = false;
    Dice dice(*static_cast<DiceOverride*>(this));
    pokeround::internal::Stepper stepper(start, state, dice, this);
    Watch();
    for (bool more = stepper.Submit(choices); more && !stopped();)
      more = stepper.RunNextAction();
    Watch();
    sound_ &= owed_ == 0 || !branches_.empty();
  }

  bool sound() const { return sound_; }
  // Of the open draw; none if the turn is over.
  std::span<const Branch> branches() const { return branches_; }
  bool rolls_at_target() const { return rolls_at_target_; }
  Pair hp() const { return hp_; }
  // Whether it goes the same way with this much more HP.
  bool StandsFor(Pair more) const {
    return std::ranges::equal(more, slack_, [](int shift, Range slack) {
      return shift >= slack.least && shift <= slack.most;
    });
  }

 private:
  const Battler& mon(int who) const { return state_->at(options_.seats[who]); }
  bool stopped() const {
    return !branches_.empty() || !sound_ || mon(kTarget).hp == 0;
  }

  // Narrows the slack to the bands that both are in now.
  void Watch(bool exactly = false) {
    if (!answers_.empty() || !branches_.empty()) return;
    for (const int who : {kTarget, kUser}) {
      const int hp = hp_[who] = mon(who).hp - (who == kTarget ? owed_ : 0);
      // Leech Seed passes on only what a fainting user had left.
      const bool exact = exactly || (who == kUser && hp == 0) ||
                         (options_.reads_hp && hp != 0);
      const Range band = exact ? Range{hp, hp} : BandOf(hp, mon(who).max_hp);
      slack_[who] = {std::max(slack_[who].least, band.least - hp),
                     std::min(slack_[who].most, band.most - hp)};
    }
  }

  int Decide(const Draw& draw) override {
    if (const Fixed fixed = options_.fixed[draw.kind]; fixed != Fixed::kNo)
      return fixed == Fixed::kFirst ? 0 : draw.count - 1;
    if (stopped()) return 0;
    const bool at_target = draw.seat == options_.seats[kTarget];
    // The user's results are cut to an HP that others of the group exceed.
    const bool known =
        !draw.results.empty() && draw.seat != options_.seats[kUser];
    if (known && !at_target &&
        std::ranges::count(draw.results, draw.results[0]) == draw.count)
      return 0;
    sound_ &= !at_target || (owed_ == 0 && draw.hp == mon(kTarget).hp);
    if (!answers_.empty()) {
      const int answer = answers_.front();
      answers_ = answers_.subspan(1);
      if (at_target) owed_ = draw.results[answer];
      Watch();
      return answer;
    }
    Watch();
    rolls_at_target_ = at_target;
    for (int answer = 0; answer < draw.count; ++answer) {
      const double chance =
          static_cast<double>(draw.Weight(answer)) / draw.total;
      if (known && answer > 0 &&
          draw.results[answer] == draw.results[answer - 1]) {
        branches_.back().chance += chance;
      } else if (chance != 0) {
        branches_.push_back(
            {answer, chance, at_target ? draw.results[answer] : 0});
      }
    }
    return 0;
  }

  bool HearsAsides() const override { return false; }

  void OnEvent(const Event& event, const State& state) override {
    const bool rescales =
        event.kind == EventKind::kSetHp || event.kind == EventKind::kForme;
    if (!branches_.empty() || (!rescales && event.kind != EventKind::kDamage &&
                               event.kind != EventKind::kHeal)) {
      return;
    }
    if (owed_ != 0 && event.subject == mon(kTarget).id) {
      sound_ &= event.kind == EventKind::kDamage && event.value == owed_ &&
                event.cause.Is(EffectKind::kMove);
      owed_ = 0;
    }
    Watch(rescales);
  }

  const HpWalkOptions& options_;
  const State* state_ = nullptr;
  std::span<const int> answers_;  // Those still to be given.
  std::vector<Branch> branches_;
  std::array<Range, 2> slack_;
  Pair hp_ = {};
  int owed_ = 0;  // The target's roll counts from its draw, before it lands.
  bool rolls_at_target_ = false, sound_ = true;
};

class Walk {
 public:
  Walk(const Rules& rules, const Cluster& start, const Choices& choices,
       const HpWalkOptions& options)
      : start_(start),
        choices_(choices),
        options_(options),
        listeners_(rules, start.state),
        stretch_(options) {}

  std::optional<std::vector<Cluster>> Run() && {
    Group& all = groups_.emplace_back();
    for (int i = 0; i < std::ssize(start_.hps); ++i)
      all.push_back({start_.hps[i], AddStep(kNoStep, i)});
    size_t plays_left = kMostPlays + kMostPlaysForEachHp * all.size();
    while (!groups_.empty()) {
      Group group = std::move(groups_.back());
      groups_.pop_back();
      while (!group.empty()) {
        if (plays_left-- == 0 || !Advance(group)) return std::nullopt;
      }
    }
    return std::move(ends_);
  }

 private:
  static constexpr int kNoStep = -1;

  // An answer after `before`; for the first, a place in the start's HP.
  struct Step {
    int before, answer;
  };
  struct Member : HpChance {
    int step;  // One way to get here.
  };
  // All have come the same way to the same draw, but for their HP.
  using Group = std::vector<Member>;

  int AddStep(int before, int answer) {
    steps_.push_back({before, answer});
    return static_cast<int>(steps_.size()) - 1;
  }

  void Replay(int step) {
    answers_.clear();
    for (; steps_[step].before != kNoStep; step = steps_[step].before)
      answers_.push_back(steps_[step].answer);
    std::ranges::reverse(answers_);
    state_ = start_.state;
    for (const int who : {kTarget, kUser})
      state_.at(options_.seats[who]).hp =
          start_.hps[steps_[step].answer].hp[who];
    stretch_.Play(listeners_, state_, choices_, answers_);
  }

  // Takes those that one play stands for out of `group`.
  bool Advance(Group& group) {
    // Rolls are cut to the target's HP, so the highest must be the one to play.
    const Member lead = std::ranges::max(group, {}, &Member::hp);
    Replay(lead.step);
    if (!stretch_.sound()) return false;
    along_.clear();
    std::erase_if(group, [&](Member member) {
      const Pair more = {member.hp[kTarget] - lead.hp[kTarget],
                         member.hp[kUser] - lead.hp[kUser]};
      if (!stretch_.StandsFor(more)) return false;
      for (const int who : {kTarget, kUser})
        member.hp[who] = std::max(0, stretch_.hp()[who] + more[who]);
      along_.push_back(member);
      return true;
    });
    if (stretch_.branches().empty()) {
      ends_.push_back({state_, {along_.begin(), along_.end()}});
    } else if (stretch_.rolls_at_target() && !options_.reads_damage) {
      Fork(stretch_.branches());
    } else {
      for (const Branch& branch : stretch_.branches()) Fork({&branch, 1});
    }
    return true;
  }

  // One new group, in which those that come to equal HP merge.
  void Fork(std::span<const Branch> branches) {
    Group& next = groups_.emplace_back();
    const auto users_hp = [](const Member& member) { return member.hp[kUser]; };
    if (!std::ranges::is_sorted(along_, {}, users_hp))
      std::ranges::sort(along_, {}, users_hp);
    places_.resize(
        std::max<size_t>(places_.size(), stretch_.hp()[kTarget] + 1));
    for (const Member& member : along_) {
      for (const Branch& branch : branches) {
        const Pair hp = {std::max(0, member.hp[kTarget] - branch.damage),
                         member.hp[kUser]};
        size_t& place = places_[hp[kTarget]];
        if (place >= next.size() || next[place].hp != hp) {
          place = next.size();
          next.push_back({{hp, 0}, AddStep(member.step, branch.answer)});
        }
        next[place].chance += member.chance * branch.chance;
      }
    }
  }

  const Cluster& start_;
  const Choices& choices_;
  const HpWalkOptions& options_;
  const Position listeners_;
  Stretch stretch_;
  State state_;
  std::vector<Step> steps_;
  std::vector<int> answers_;
  std::vector<Group> groups_;
  Group along_;
  std::vector<size_t> places_;  // By the target's HP; stale ones do not match.
  std::vector<Cluster> ends_;
};

}  // namespace

std::optional<std::vector<Cluster>> WalkHp(const Rules& rules,
                                           const Cluster& start,
                                           const Choices& choices,
                                           const HpWalkOptions& options) {
  return Walk(rules, start, choices, options).Run();
}

}  // namespace pokeround::calc::internal
