// One layer of a net, in 8-bit integers.

#ifndef POKEROUND_SIM_EVALUATION_DENSE_H_
#define POKEROUND_SIM_EVALUATION_DENSE_H_

#include <cstdint>
#include <span>
#include <vector>

namespace pokeround::internal {

// All give the same results.
enum class Instructions : uint8_t { kPlain, kAvx2, kAvx512 };
Instructions BestInstructions();

class Dense {
 public:
  static constexpr int kOutputsAtOnce = 32, kInputsAtOnce = 16;

  Dense() = default;
  // `weights` has a row for each output. Inputs and outputs come in multiples
  // of the above.
  Dense(std::span<const int8_t> weights, std::vector<int32_t> biases,
        std::vector<float> scales);

  // Each output is (bias + weights × inputs) × scale, rounded, and kept within
  // 16 bits. No input is above 127.
  void Apply(const uint8_t* inputs, int16_t* outputs, Instructions with) const;

 private:
  // Four inputs' weights for each of kOutputsAtOnce outputs.
  struct alignas(64) Block {
    int8_t weights[kOutputsAtOnce][4];
  };

  void ApplyPlainly(const uint8_t* inputs, int16_t* outputs) const;
  void ApplyWithAvx2(const uint8_t* inputs, int16_t* outputs) const;
  void ApplyWithAvx512(const uint8_t* inputs, int16_t* outputs) const;

  size_t inputs_ = 0;
  std::vector<Block> blocks_;  // By outputs, and then by inputs.
  std::vector<int32_t> biases_;
  std::vector<float> scales_;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_EVALUATION_DENSE_H_
