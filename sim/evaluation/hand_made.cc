// The hand-made evaluation. tools/train/fit_hand_made.py fits its
// weights to self-play.

#include <cmath>
#include <memory>

#include "sim/evaluation/evaluator.h"
#include "sim/evaluation/features.h"

namespace pokeround {
namespace {

using internal::kWhole;

template <typename Of>
struct Term {
  uint8_t Of::* feature;
  float singles, doubles;
};

using Mon = internal::MonFeatures;
using Court = internal::SideFeatures;
using Act = internal::OptionFeatures;

constexpr Term<Mon> kMonTerms[] = {
    {&Mon::standing, 0.48F, 0.89F},
    {&Mon::hp, 0.81F, 0.82F},
    {&Mon::burned, -0.16F, -0.28F},
    {&Mon::paralyzed, -0.29F, -0.42F},
    {&Mon::poisoned, -0.27F, -0.36F},
    {&Mon::asleep, -0.35F, -0.66F},
    {&Mon::frozen, -0.40F, -0.54F},
    {&Mon::hazard_damage, -0.45F, -0.45F},
    {&Mon::substitute, 0.64F, 0.51F},
    {&Mon::can_heal, 0.10F, 0.05F},
    {&Mon::just_protected, -0.12F, -0.15F},
    {&Mon::yet_to_move, 0.20F, 0.53F},
};
constexpr Term<Mon::Matchups> kMatchupTerms[] = {
    {&Mon::Matchups::deals_of_whole, 0.10F, 0.05F},
    {&Mon::Matchups::takes_of_whole, -0.11F, -0.20F},
    {&Mon::Matchups::outspeeds, 0.05F, 0.06F},
    {&Mon::Matchups::beats, 0.15F, 0.22F},
    {&Mon::Matchups::sweeps, 1.06F, 0.77F},
};
// For those on the field.
constexpr Term<Mon::Facing> kFacingTerms[] = {
    {&Mon::Facing::deals, 0.29F, 0.30F},
    {&Mon::Facing::knocks_out_first, 0.20F, 0.21F},
    {&Mon::Facing::beats, 0.04F, -0.03F},
};
constexpr Term<Court> kSideTerms[] = {
    {&Court::can_terastallize, 0.57F, 0.44F},
    {&Court::can_dynamax, 1.44F, 1.15F},
    {&Court::used_z_move, 0.06F, 0.00F},
    {&Court::toxic_spikes, -0.74F, -0.22F},
    {&Court::sticky_web, -0.65F, -0.01F},
};
constexpr Term<Act> kOptionTerms[] = {
    {&Act::status_move, 1.68F, 1.39F},
    {&Act::switches, -0.80F, -0.55F},
    {&Act::tera, -3.44F, -3.21F},
    {&Act::mega, 1.20F, 0.97F},
    {&Act::z_move, -0.28F, 0.00F},
    {&Act::dynamax, -2.92F, -1.62F},
    {&Act::deals, 1.45F, 2.50F},
    {&Act::knocks_out_first, 0.56F, 0.10F},
    {&Act::share_of_best, 1.31F, 1.19F},
    {&Act::no_effect, -0.52F, -3.71F},
    {&Act::moves_first, 0.22F, 0.39F},
    {&Act::at_ally, 0.00F, -4.13F},
    {&Act::hurts_ally, 0.00F, -1.30F},
    {&Act::takes, -1.82F, -2.40F},
    {&Act::falls_first, -1.03F, -1.10F},
    {&Act::gimmick_gain, 1.61F, 2.25F},
    {&Act::gimmick_shield, 2.49F, 3.11F},
    {&Act::needless, -2.15F, -3.94F},
    {&Act::protects, -0.27F, 0.61F},
    {&Act::protects_again, -0.87F, -1.50F},
    {&Act::heals, 1.21F, 1.59F},
    {&Act::boosts, 0.29F, 0.92F},
};

template <typename Of, size_t kCount>
float Sum(const Term<Of> (&terms)[kCount], const Of& features, int slots) {
  float sum = 0;
  for (const Term<Of>& term : terms) {
    sum += (slots == 1 ? term.singles : term.doubles) *
           static_cast<float>(features.*term.feature);
  }
  return sum / kWhole;
}

float Worth(const internal::Features& features, int side, int slots) {
  float worth = Sum(kSideTerms, features.sides[side], slots);
  for (int i = 0; i < kMaxTeamSize; ++i) {
    const Mon& mon = features.mons[kMaxTeamSize * side + i];
    worth += Sum(kMonTerms, mon, slots) + Sum(kMatchupTerms, mon.all, slots);
    for (int foe = 0; foe < slots && i < slots; ++foe)
      worth += Sum(kFacingTerms, mon.facing[foe], slots);
  }
  return worth;
}

class HandMade final : public Evaluator {
 public:
  explicit HandMade(const Rules& rules) : reader_(rules) {}

  void Evaluate(std::span<const State* const> states,
                std::span<float> values) override {
    for (size_t i = 0; i < states.size(); ++i) {
      const internal::Features& features = reader_.Read(*states[i]);
      const int slots = states[i]->slots();
      values[i] =
          1 /
          (1 + std::exp(Worth(features, 1, slots) - Worth(features, 0, slots)));
    }
  }

  void Weigh(std::span<OptionPriors> positions) override {
    for (auto& [state, options, scores, habits] : positions) {
      reader_.Read(*state);
      for (int seat = 0; seat < kSeats; ++seat) {
        for (int i = 0; i < options[seat].size(); ++i) {
          const Act option = reader_.Describe(seat, options[seat][i]).features;
          scores[seat][i] = Sum(kOptionTerms, option, state->slots());
          habits[seat][i] = HabitOf(option);
        }
      }
    }
  }

 private:
  internal::FeatureReader reader_;
};

}  // namespace

std::unique_ptr<Evaluator> HandMadeEvaluator(const Rules& rules) {
  return std::make_unique<HandMade>(rules);
}

}  // namespace pokeround
