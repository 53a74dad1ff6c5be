#include "sim/calc/lanes.h"

#include <cstdint>
#include <cstring>

#include "mechanics/rules/modifier.h"

namespace pokeround::calc {
namespace {

// The compiler splits these over whatever registers the target has.
using Lanes = uint32_t __attribute__((vector_size(4 * kRolls)));
using NarrowLanes = uint16_t __attribute__((vector_size(2 * kRolls)));

constexpr Lanes kPercentages = {85, 86, 87, 88, 89, 90, 91, 92,
                                93, 94, 95, 96, 97, 98, 99, 100};

// Half down, as Modify, but without a sum that could leave 32 bits.
[[gnu::always_inline]] inline void ModifyAll(Lanes& damage, int modifier) {
  const Lanes product = damage * static_cast<uint32_t>(modifier);
  damage = (product >> 12) + (((product & (kOne - 1)) + kOne / 2 - 1) >> 12);
}

// A lane's overflow is the game's own 32-bit wrap, and the last step keeps only
// 16 bits, so no input needs wider lanes unless the rules forbid that wrap.
[[gnu::always_inline]] inline void RollInLanes(const Hit& hit, Rolls& rolls) {
  Lanes damage = kPercentages * static_cast<uint32_t>(hit.before_roll) / 100;
  if (hit.same_type != 0) ModifyAll(damage, hit.same_type);
  damage = hit.effectiveness >= 0 ? damage << hit.effectiveness
                                  : damage >> -hit.effectiveness;
  if (hit.burned) ModifyAll(damage, kHalf);
  ModifyAll(damage, hit.final_chain);
  if (hit.through_protection) ModifyAll(damage, kQuarter);
  damage -= reinterpret_cast<Lanes>(damage == 0);  // True is all ones.
  const NarrowLanes wrapped = __builtin_convertvector(damage, NarrowLanes);
  std::memcpy(rolls.data(), &wrapped, sizeof(rolls));
}

#if defined(__x86_64__)
[[gnu::target("avx2")]] void RollWithAvx2(const Hit& hit, Rolls& rolls) {
  RollInLanes(hit, rolls);
}
#endif

}  // namespace

void VectorRolls(const Hit& hit, Rolls& rolls) {
  if (!hit.wraps_at_32_bits || hit.ending != Hit::Ending::kUsual)
    return ScalarRolls(hit, rolls);
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) return RollWithAvx2(hit, rolls);
#endif
  RollInLanes(hit, rolls);
}

}  // namespace pokeround::calc
