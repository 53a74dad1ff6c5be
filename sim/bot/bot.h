// Plays one side of a battle on Showdown, from that player's lines alone. See
// docs/bot.md.

#ifndef POKEROUND_SIM_BOT_BOT_H_
#define POKEROUND_SIM_BOT_BOT_H_

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/bot/foe_model.h"
#include "sim/follow/beliefs.h"
#include "sim/search/solver.h"

namespace pokeround {

struct BotOptions {
  // For each request. The time counts from the call that brings it.
  SolveOptions search = {.playouts = 0, .seconds = 0.2};
  // Asked when a battle begins. Null or empty priors stand for
  // follow::OrStandIns.
  std::function<absl::StatusOr<std::shared_ptr<const follow::Priors>>(
      const Format&)>
      priors;
  // In place of the search's. By default it is learnt from the foe's choices.
  std::optional<double> naivety;
};

// One battle after another.
class Bot {
 public:
  struct Answer {
    std::string choice;  // As Showdown takes it, such as "move 1 terastallize".
    // The chance to win; none if it could not search, and fell back on
    // "default".
    std::optional<double> value;
    double naivety = 0;  // What it took the foe's to be.
  };

  explicit Bot(BotOptions options = {})
      : options_(std::move(options)), dice_(options_.search.seed) {}

  // Takes whole lines, best a whole message at a time, and answers each request
  // and refusal among them that needs a choice.
  std::vector<Answer> Hear(std::string_view lines);
  // What it could not follow, and why it fell back, since the last call.
  std::vector<std::string> TakeWarnings() {
    return std::exchange(warnings_, {});
  }

 private:
  using Clock = std::chrono::steady_clock;

  // What lasts as long as one battle.
  struct Room {
    follow::Follower follower;
    std::optional<follow::Beliefs> beliefs;
    bool lost = false;   // A line did not fit.
    bool asked = false;  // A request has no answer yet.
    bool sent = false;   // An answer may still be refused.
    int refusals = 0;    // Of the answers to this request.
    std::vector<Choice> refused;
    std::optional<Choice> last;  // None for "default".
    // What the latest search of a turn's moves expected of the foe.
    struct Forecast {
      int turn = -2, fallen = 0;
      double naivety = 0;
      std::vector<RatedChoice> answers;
    } forecast;
  };

  void HearLine(std::string_view line, std::vector<Answer>& answers);
  void HearRequest(std::string_view json);
  void HearError(std::string_view text);
  Answer Choose();
  absl::StatusOr<Answer> Search();
  void StudyFoe(int foe);

  BotOptions options_;
  Dice dice_;
  Room room_;
  std::string foe_name_;
  internal::FoeModel foe_;  // It lasts as long as the name stays the same.
  const Rules* rules_ = nullptr;  // The solver's.
  std::optional<Solver> solver_;
  Clock::time_point asked_at_;
  std::vector<std::string> warnings_;
};

// The search of a followed battle's latest decision, under its beliefs. `world`
// gets one of the states that it drew, for ChoiceText.
absl::StatusOr<Strategy> SolveFollowed(Solver& solver,
                                       const follow::Follower& follower,
                                       follow::Beliefs& beliefs, int side,
                                       const SolveOptions& options,
                                       State& world);

}  // namespace pokeround

#endif  // POKEROUND_SIM_BOT_BOT_H_
