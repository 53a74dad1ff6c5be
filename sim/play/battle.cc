#include "sim/play/battle.h"

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "sim/choice_text.h"
#include "util/status_macros.h"

namespace pokeround {

absl::StatusOr<Battle> Battle::Start(const Format& format, const Team& p1,
                                     const Team& p2, Sheets sheets, Dice& dice,
                                     EventSink* sink) {
  Battle battle({format}, format.open_sheets ? Sheets::kOpen : sheets);
  POKEROUND_ASSIGN_OR_RETURN(
      battle.scenario_.state,
      StartWatchedBattle(battle.rules(), format, p1, p2, sheets, dice,
                         battle.knowledge_, sink));
  battle.witnessed_ = true;
  return battle;
}

absl::StatusOr<Battle> Battle::Start(const showdown::Setup& setup,
                                     Options options, EventSink* sink) {
  Dice dice(setup.seed);
  POKEROUND_ASSIGN_OR_RETURN(
      Battle battle,
      Start(setup.format, setup.players[0].team.team,
            setup.players[1].team.team, options.sheets, dice, sink));
  battle.seed_ = setup.seed;
  if (!options.keeps_history) return battle;
  POKEROUND_ASSIGN_OR_RETURN(showdown::Match match,
                             showdown::Match::Start(battle.rules(), setup));
  if (battle.sheets() == Sheets::kOpen)
    POKEROUND_RETURN_IF_ERROR(match.ShowTeams());
  battle.Restore(std::move(match));
  return battle;
}

absl::StatusOr<Battle> Battle::Resume(showdown::Match match, EventSink* sink) {
  POKEROUND_ASSIGN_OR_RETURN(
      Battle battle,
      Start(match.setup(),
            {match.open_sheets() ? Sheets::kOpen : Sheets::kClosed}, sink));
  for (const showdown::Match::Step& step : match.steps()) {
    battle.seed_ = step.seed;
    POKEROUND_ASSIGN_OR_RETURN(const Choices choices,
                               ParseChoices(battle.rules(), battle.state(),
                                            step.choices[0], step.choices[1]));
    POKEROUND_RETURN_IF_ERROR(battle.Step(choices, sink));
  }
  battle.scenario_.state = match.state();  // A forfeit is no step.
  battle.stepper_.reset();
  battle.Restore(std::move(match));
  return battle;
}

internal::Stepper& Battle::StepperFor(Dice& dice, EventSink* sink) {
  if (!stepper_.has_value()) stepper_.emplace(rules(), scenario_.state, dice);
  stepper_->Use(dice, sink);
  return *stepper_;
}

absl::Status Battle::Play(const Choices& choices, Dice& dice, EventSink* sink) {
  if (state().phase == Phase::kOver)
    return absl::FailedPreconditionError("the battle is over");
  if (!witnessed_) Restore(knowledge());
  Witness witness(rules(), knowledge_, sink);
  return internal::Advance(StepperFor(dice, &witness), choices);
}

absl::Status Battle::Step(const Choices& choices, EventSink* sink) {
  Dice dice(seed_, next_step_);
  POKEROUND_RETURN_IF_ERROR(Play(choices, dice, sink));
  ++next_step_;
  if (has_history()) untold_.emplace_back(choices, seed_);
  return absl::OkStatus();
}

absl::Status Battle::Step(const Choices& choices, Dice& dice, EventSink* sink) {
  POKEROUND_RETURN_IF_ERROR(Play(choices, dice, sink));
  ForgetHistory();
  return absl::OkStatus();
}

void Battle::PlayOut(Dice& dice, int last_turn, EventSink* sink) {
  StepperFor(dice, sink).PlayOut(last_turn);
  witnessed_ = false;
  ForgetHistory();
}

void Battle::ForgetHistory() {
  match_.reset();
  untold_.clear();
}

Battle Battle::At(const State& state) const {
  Battle other = *this;
  other.scenario_.state = state;
  other.witnessed_ = witnessed_ && state == this->state();
  ++other.next_step_;
  other.ForgetHistory();
  return other;
}

Knowledge Battle::knowledge() const {
  return witnessed_
             ? knowledge_
             : CarryOver(rules(), knowledge_, state(), format().team_preview);
}

PlayerView Battle::ViewFor(int side) const {
  return PlayerViewOf(rules(), format(), state(), knowledge(), side);
}

absl::StatusOr<const showdown::Match*> Battle::History() {
  if (!has_history()) {
    return absl::FailedPreconditionError(
        "the battle has no history: it was made with log=False, or comes from "
        "a position or an edit");
  }
  if (!untold_.empty() && match_.use_count() > 1)
    match_ = std::make_shared<showdown::Match>(*match_);
  for (const auto& [choices, seed] : std::exchange(untold_, {})) {
    match_->Reseed(seed);
    POKEROUND_RETURN_IF_ERROR(match_->Play(choices));
  }
  return match_.get();
}

void Battle::Restore(showdown::Match match) {
  match_ = std::make_shared<showdown::Match>(std::move(match));
  untold_.clear();
}

std::string Battle::Request(int side) const {
  if (state().phase == Phase::kOver) return "null";
  return has_history() ? showdown::RequestOf(rules(), state(), side,
                                             match_->setup().players)
                       : showdown::RequestOf(rules(), state(), side);
}

absl::StatusOr<Battle> SampleBattle(const PlayerView& seen,
                                    const CandidateSets& candidates,
                                    uint64_t seed) {
  Dice dice(seed);
  POKEROUND_ASSIGN_OR_RETURN(const State state,
                             SampleWorld(StandardRules(seen.format.rules),
                                         seen.view, candidates, dice));
  // In a world, a foe's number is its place in the roster.
  const int foe = 1 - seen.view.side;
  std::array<MonId, kMaxTeamSize> members;
  for (int place = 0; place < kMaxTeamSize; ++place)
    members[place] = MakeMonId(foe, place);
  Knowledge known;
  known.Write(foe, seen.view.foes, members);
  return Battle({seen.format, state}, known, seed);
}

}  // namespace pokeround
