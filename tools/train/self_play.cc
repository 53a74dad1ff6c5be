// The search plays itself with nothing hidden, and writes down what it found.

#include <atomic>
#include <fstream>
#include <map>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/evaluation/net.h"
#include "sim/search/result.h"
#include "sim/start.h"
#include "tools/train/contest.h"
#include "tools/train/luck.h"
#include "util/status_macros.h"
#include "util/threads.h"

namespace pokeround::train {
namespace {

// How much of a position's target comes from what followed it.
constexpr float kLambda = 0.85F;
constexpr int kLastTurn = 120;
// So that the net also sees what follows a poor choice.
constexpr int kStraysOnceIn = 25;

struct PositionRecord {
  internal::Features features;
  float value;
  // Those of one side, which follow one another in the other file.
  int32_t options;
};

struct OptionRecord {
  internal::DescribedOption described;
  float share;
};

struct Lessons {
  std::vector<PositionRecord> positions;
  std::vector<OptionRecord> options;
};

const Choice& DrawFrom(const std::vector<RatedChoice>& rated, Dice& dice) {
  static constexpr Choice kWaits;
  return rated.empty() ? kWaits : DrawByProbability(rated, dice).choice;
}

class Student {
 public:
  Student(const Rules& rules, const Entrant& entrant)
      : rules_(rules),
        options_(entrant.options),
        solver_(rules, entrant.evaluator),
        evaluator_(entrant.evaluator(rules)),
        reader_(rules) {}

  absl::StatusOr<Lessons> Play(const Venue& venue, Dice& dice) {
    const Team first = venue.Draw(dice), second = venue.Draw(dice);
    POKEROUND_ASSIGN_OR_RETURN(
        State state, StartBattle(rules_, venue.format(), first, second, dice));
    Lessons lessons;
    std::vector<float> lucks;
    while (state.phase != Phase::kOver && state.turn <= kLastTurn) {
      int side = dice.Below(2);
      if (!MustChoose(state, side)) side = 1 - side;
      options_.seed = dice.Below(1 << 30);
      POKEROUND_ASSIGN_OR_RETURN(const Strategy strategy,
                                 solver_.Solve(state, side, options_));
      const auto draw = [&] {
        Choices choices;
        choices[side] = DrawFrom(strategy.choices, dice);
        choices[1 - side] = DrawFrom(strategy.answers, dice);
        return choices;
      };
      Choices choices = draw();
      if (dice.Below(kStraysOnceIn) == 0)
        choices[side] = RandomChoice(rules_, state, side, dice);
      const State before = state;
      POKEROUND_RETURN_IF_ERROR(Advance(rules_, state, choices, dice));
      if (before.phase == Phase::kTeamPreview) continue;
      Record(before, side, strategy, lessons);
      lucks.push_back(LuckOf(rules_, before, state, *evaluator_, draw, dice));
    }
    float later = ValueOf(state, *evaluator_);
    for (size_t i = lucks.size(); i-- > 0;) {
      float& value = lessons.positions[i].value;
      later = value + kLambda * (later - lucks[i] - value);
      value = std::clamp(later, 0.0F, 1.0F);
    }
    return lessons;
  }

 private:
  void Record(const State& state, int side, const Strategy& strategy,
              Lessons& lessons) {
    PositionRecord& position = lessons.positions.emplace_back(PositionRecord{
        reader_.Read(state),
        static_cast<float>(internal::ForSide(side, strategy.value))});
    // Where the battle is all but decided, any choice will do.
    if (strategy.value < 0.02 || strategy.value > 0.98) return;
    for (int slot = 0; slot < state.slots(); ++slot) {
      const OptionList options = OptionsFor(rules_, state, side, slot);
      if (options.size() < 2) continue;
      for (const Option& option : options) {
        double share = 0;
        for (const RatedChoice& rated : strategy.choices)
          share += rated.choice.slots[slot] == option ? rated.probability : 0;
        lessons.options.push_back({reader_.Describe(2 * side + slot, option),
                                   static_cast<float>(share)});
        ++position.options;
      }
    }
  }

  const Rules& rules_;
  SolveOptions options_;
  Solver solver_;
  std::unique_ptr<Evaluator> evaluator_;
  internal::FeatureReader reader_;
};

template <typename T>
void Write(const std::vector<T>& records, std::ofstream& file) {
  file.write(reinterpret_cast<const char*>(records.data()),
             static_cast<std::streamsize>(records.size() * sizeof(T)));
}

std::string JsonList(const std::vector<std::string>& names) {
  return absl::StrCat("[\"", absl::StrJoin(names, "\", \""), "\"]");
}

}  // namespace

absl::Status PlayItself(const Contest& contest, const Entrant& player,
                        const std::string& path) {
  if (!player.evaluator)
    return absl::InvalidArgumentError("self-play needs an evaluation");
  std::ofstream positions(path + ".positions", std::ios::binary);
  std::ofstream options(path + ".options", std::ios::binary);
  std::atomic<int> next = 0;
  std::mutex mutex;
  absl::Status status;
  // Battles are written in their order, whatever the threads do.
  std::map<int, Lessons> waiting;
  int written = 0;
  OnThreads(ThreadCount(contest.threads, contest.battles), [&](int) {
    std::map<const Rules*, Student> students;
    for (int number; (number = next++) < contest.battles;) {
      const Venue& venue = contest.venues[number % contest.venues.size()];
      Dice dice(contest.seed, number);
      absl::StatusOr<Lessons> lessons =
          students.try_emplace(&venue.rules(), venue.rules(), player)
              .first->second.Play(venue, dice);
      const std::lock_guard lock(mutex);
      status.Update(lessons.status());
      if (!status.ok()) return;
      waiting[number] = *std::move(lessons);
      for (; waiting.contains(written); waiting.erase(written++)) {
        Write(waiting[written].positions, positions);
        Write(waiting[written].options, options);
      }
    }
  });
  if (!positions.flush() || !options.flush())
    status.Update(absl::DataLossError(path + ": cannot write the records"));
  return status;
}

std::string RecordLayout() {
#define POKEROUND_NAME(name) #name,
  return absl::StrCat(
      "{\"own\": ", JsonList({POKEROUND_OWN_FEATURES(POKEROUND_NAME)}),
      ", \"matchups\": ",
      JsonList({POKEROUND_MATCHUP_FEATURES(POKEROUND_NAME)}),
      ", \"facing\": ", JsonList({POKEROUND_FACING_FEATURES(POKEROUND_NAME)}),
      ", \"side\": ", JsonList({POKEROUND_SIDE_FEATURES(POKEROUND_NAME)}),
      ", \"field\": ", JsonList({POKEROUND_FIELD_FEATURES(POKEROUND_NAME)}),
      ", \"option\": ", JsonList({POKEROUND_OPTION_FEATURES(POKEROUND_NAME)}),
      ", \"effects\": ", JsonList(internal::EmbeddingNames()), "}");
#undef POKEROUND_NAME
}

}  // namespace pokeround::train
