// A small quantised net, which gives a value and priors. tools/train/model.py
// is its twin, and writes its file.

#ifndef POKEROUND_SIM_EVALUATION_NET_H_
#define POKEROUND_SIM_EVALUATION_NET_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/evaluation/dense.h"
#include "sim/evaluation/evaluator.h"
#include "sim/evaluation/features.h"

namespace pokeround::internal {

class Net {
 public:
  static constexpr int kMonWidth = 64, kTrunkWidth = 128, kHeadWidth = 32;

  // What the layers have made of one position.
  struct Thoughts {
    // The last is nobody's.
    std::array<std::array<uint8_t, kMonWidth>, kMembers + 1> mons;
    std::array<std::array<uint8_t, kHeadWidth>, 2> sides;
  };

  static absl::StatusOr<Net> Read(
      std::string_view bytes, Instructions instructions = BestInstructions());

  // The log-odds that the first player wins. They change their sign exactly if
  // the sides change places.
  float Think(const Features& features, Thoughts& thoughts) const;
  float Score(const Thoughts& thoughts, const DescribedOption& option) const;

 private:
  struct Embedding {
    std::array<int8_t, kMonWidth> mon;
    std::array<int8_t, kHeadWidth> option;
  };

  Net() = default;

  Instructions instructions_ = Instructions::kPlain;
  Dense mon_in_, mon_out_, trunk_, head_, option_;
  // The last layers' weights, in units of 2 to the -16.
  std::array<int16_t, kMonWidth> mon_worth_ = {};
  std::array<int16_t, kHeadWidth> side_worth_ = {}, option_worth_ = {};
  std::vector<Embedding> embeddings_;  // By Effect::index().
};

// For each Effect::index(), what a file calls it, such as "item:leftovers".
// Empty for those that no feature names.
std::vector<std::string> EmbeddingNames();

// Either may be null, if no state with that many slots will come.
std::unique_ptr<Evaluator> NetEvaluator(const Rules& rules,
                                        std::shared_ptr<const Net> singles,
                                        std::shared_ptr<const Net> doubles);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_EVALUATION_NET_H_
