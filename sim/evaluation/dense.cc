#include "sim/evaluation/dense.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace pokeround::internal {

Dense::Dense(std::span<const int8_t> weights, std::vector<int32_t> biases,
             std::vector<float> scales)
    : inputs_(weights.size() / biases.size()),
      blocks_(weights.size() / sizeof(Block)),
      biases_(std::move(biases)),
      scales_(std::move(scales)) {
  for (size_t out = 0; out < biases_.size(); ++out) {
    for (size_t in = 0; in < inputs_; ++in) {
      blocks_[out / kOutputsAtOnce * (inputs_ / 4) + in / 4]
          .weights[out % kOutputsAtOnce][in % 4] = weights[out * inputs_ + in];
    }
  }
}

void Dense::ApplyPlainly(const uint8_t* inputs, int16_t* outputs) const {
  const Block* block = blocks_.data();
  for (size_t first = 0; first < biases_.size(); first += kOutputsAtOnce) {
    int32_t sums[kOutputsAtOnce];
    std::copy_n(&biases_[first], kOutputsAtOnce, sums);
    for (size_t in = 0; in < inputs_; in += 4, ++block) {
      for (int out = 0; out < kOutputsAtOnce; ++out) {
        for (int i = 0; i < 4; ++i)
          sums[out] += block->weights[out][i] * inputs[in + i];
      }
    }
    for (int out = 0; out < kOutputsAtOnce; ++out) {
      outputs[first + out] = static_cast<int16_t>(std::clamp<int64_t>(
          std::lrint(static_cast<float>(sums[out]) * scales_[first + out]),
          INT16_MIN, INT16_MAX));
    }
  }
}

#if defined(__x86_64__)

namespace {

int32_t FourAt(const uint8_t* inputs) {
  int32_t four;
  std::memcpy(&four, inputs, sizeof(four));
  return four;
}

}  // namespace

[[gnu::target("avx2")]] void Dense::ApplyWithAvx2(const uint8_t* inputs,
                                                  int16_t* outputs) const {
  const Block* block = blocks_.data();
  const __m256i ones = _mm256_set1_epi16(1);
  for (size_t first = 0; first < biases_.size(); first += kOutputsAtOnce) {
    __m256i sums[4];
    std::memcpy(sums, &biases_[first], sizeof(sums));
    for (size_t in = 0; in < inputs_; in += 4, ++block) {
      const __m256i four = _mm256_set1_epi32(FourAt(inputs + in));
      const auto* weights = reinterpret_cast<const __m256i*>(block);
      for (int i = 0; i < 4; ++i) {
        sums[i] = _mm256_add_epi32(
            sums[i],
            _mm256_madd_epi16(_mm256_maddubs_epi16(four, weights[i]), ones));
      }
    }
    for (size_t i = 0; i < 4; ++i) {
      const __m256i scaled = _mm256_cvtps_epi32(
          _mm256_mul_ps(_mm256_cvtepi32_ps(sums[i]),
                        _mm256_loadu_ps(&scales_[first + 8 * i])));
      _mm_storeu_si128(reinterpret_cast<__m128i*>(outputs + first + 8 * i),
                       _mm_packs_epi32(_mm256_castsi256_si128(scaled),
                                       _mm256_extracti128_si256(scaled, 1)));
    }
  }
}

[[gnu::target("avx512f,avx512vnni")]] void Dense::ApplyWithAvx512(
    const uint8_t* inputs, int16_t* outputs) const {
  const Block* block = blocks_.data();
  for (size_t first = 0; first < biases_.size(); first += kOutputsAtOnce) {
    // Several chains, so that no sum waits for the one before it.
    __m512i sums[4][2] = {};
    for (size_t in = 0; in < inputs_; in += kInputsAtOnce) {
#pragma unroll
      for (size_t chain = 0; chain < 4; ++chain, ++block) {
        const __m512i four = _mm512_set1_epi32(FourAt(inputs + in + 4 * chain));
        const auto* weights = reinterpret_cast<const __m512i*>(block);
        sums[chain][0] = _mm512_dpbusd_epi32(sums[chain][0], four, weights[0]);
        sums[chain][1] = _mm512_dpbusd_epi32(sums[chain][1], four, weights[1]);
      }
    }
#pragma unroll
    for (size_t half = 0; half < 2; ++half) {
      const size_t out = first + 16 * half;
      __m512i sum = _mm512_loadu_si512(&biases_[out]);
      for (const auto& chain : sums) sum = _mm512_add_epi32(sum, chain[half]);
      const __m512i scaled = _mm512_cvtps_epi32(_mm512_mul_ps(
          _mm512_cvtepi32_ps(sum), _mm512_loadu_ps(&scales_[out])));
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(outputs + out),
                          _mm512_cvtsepi32_epi16(scaled));
    }
  }
}

#endif

Instructions BestInstructions() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512vnni")) return Instructions::kAvx512;
  if (__builtin_cpu_supports("avx2")) return Instructions::kAvx2;
#endif
  return Instructions::kPlain;
}

void Dense::Apply(const uint8_t* inputs, int16_t* outputs,
                  Instructions with) const {
#if defined(__x86_64__)
  if (with == Instructions::kAvx512) return ApplyWithAvx512(inputs, outputs);
  if (with == Instructions::kAvx2) return ApplyWithAvx2(inputs, outputs);
#endif
  ApplyPlainly(inputs, outputs);
}

}  // namespace pokeround::internal
