// A battle's past, from which its Showdown log and its replay are made when
// they are asked for. Until then a step costs only a note of its choices.

#ifndef POKEROUND_BINDINGS_PYTHON_HISTORY_H_
#define POKEROUND_BINDINGS_PYTHON_HISTORY_H_

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "bindings/python/bridge.h"
#include "sim/showdown/match.h"

namespace pokeround::python {

class History {
 public:
  History() = default;
  explicit History(showdown::Match match)
      : match_(std::make_shared<showdown::Match>(std::move(match))) {}

  bool known() const { return match_ != nullptr; }
  // Only if it is known.
  const showdown::Setup& setup() const { return match_->setup(); }

  void Note(const Choices& choices, uint64_t seed) {
    if (known()) untold_.emplace_back(choices, seed);
  }

  const showdown::Match& Told() {
    if (!known()) {
      throw Error(
          "the battle has no history: it was made with log=False, or comes "
          "from a position or an edit");
    }
    // Copies of a battle share their past.
    if (!untold_.empty() && match_.use_count() > 1)
      match_ = std::make_shared<showdown::Match>(*match_);
    for (const auto& [choices, seed] : std::exchange(untold_, {})) {
      match_->Reseed(seed);
      Check(match_->Play(choices));
    }
    return *match_;
  }

 private:
  std::shared_ptr<showdown::Match> match_;
  std::vector<std::pair<Choices, uint64_t>> untold_;
};

}  // namespace pokeround::python

#endif  // POKEROUND_BINDINGS_PYTHON_HISTORY_H_
