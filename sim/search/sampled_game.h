// One simultaneous choice, as a matrix game whose payoffs are still being
// estimated. Each side leans on its priors, and less so as the estimates firm.

#ifndef POKEROUND_SIM_SEARCH_SAMPLED_GAME_H_
#define POKEROUND_SIM_SEARCH_SAMPLED_GAME_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/choice.h"

namespace pokeround::internal {

// Chosen by matches.
struct Tuning {
  // The chance to win that makes a choice e times as likely, after one visit.
  float temperature = 0.15F;
  float prior_weight = 0.7F;
  // The share of the visits that go to choices which are only plausible.
  float exploration = 0.35F;
  float exploration_temperature = 0.05F;
  // What a choice loses for not having been tried.
  float doubt = 0.02F;
  // The evaluation of a position counts as this many visits.
  float evaluation_visits = 1.5F;
  // The visits after which a pair of choices gets its exact odds.
  float visits_to_enumerate = 64;
  // The most choices of a side, below the root and at it.
  float width = 20, root_width = 56;
  // The last rounds of fictitious play, for each visit that a cell has had.
  float settling = 60;
  // The play-outs for each world, as a multiple of the number of worlds.
  float world_depth = 100;

  // For each side, from SolveOptions::naivety.
  std::array<float, 2> naivety = {};
};

// One side's choice.
struct Arm {
  Choice choice;
  bool barred =
      false;  // In this world, by something that the player cannot see.
  float log_prior = 0;
  // Its share for a naive player. Until the game starts, the logarithm of its
  // odds.
  float habit = 0;
  float share = 0;      // Of the mixed strategy.
  float interest = 0;   // Its share of the visits to come.
  float advantage = 0;  // Over the game's value, for its own side.
  int visits = 0;
  // Against the other's strategy: how much of it has been met, and the mean.
  float met = 0, mean = 0;
};

// A pair of choices that has been visited.
struct Cell {
  std::array<uint8_t, 2> arms;
  bool valued = false;
  bool enumerated = false;
  int visits = 0;
  float value = 0;  // The first player's chance.
  int first_branch = -1;
};

// Moves the shares `step` of the way to a soft best response.
void Respond(std::span<Arm> arms, int side, float temperature, float step,
             const Tuning& tuning);

class SampledGame {
 public:
  static constexpr int kMostArms = 128;

  // The arms must have their choices and priors.
  void Start(float evaluation, const Tuning& tuning);
  // Counts a visit to the cell that most lacks one, and gives its place.
  int Visit();
  int Visit(std::array<int, 2> pair);
  // Works out the value and the advantages from the cells and the shares.
  void Assess(const Tuning& tuning);
  // One round of fictitious play, if the visits since the last are worth it.
  void Update(const Tuning& tuning);
  // Takes in the visits and estimates of another search of the same arms.
  void Merge(const SampledGame& other);

  int visits() const { return visits_; }
  float value() const { return value_; }
  // That of the strategies alone, without the position's own evaluation.
  float played_value() const { return played_value_; }
  float Temperature(const Tuning& tuning) const;

  std::array<std::vector<Arm>, 2> arms;
  std::vector<Cell> cells;

 private:
  int CellAt(std::array<int, 2> pair);

  std::vector<uint16_t> places_;  // In `cells`, from 1, row by row.
  float evaluation_ = 0, value_ = 0, played_value_ = 0;
  int visits_ = 0, rounds_ = 0, updated_at_ = 0;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_SEARCH_SAMPLED_GAME_H_
