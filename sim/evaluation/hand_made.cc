// The hand-made evaluation. `tools/train/train.py --fit-hand-made` fits its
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
    {&Mon::standing, 0.35F, 0.5F},
    {&Mon::hp, 0.7F, 0.8F},
    {&Mon::burned, -0.1F, -0.1F},
    {&Mon::paralyzed, -0.15F, -0.15F},
    {&Mon::poisoned, -0.15F, -0.1F},
    {&Mon::asleep, -0.3F, -0.4F},
    {&Mon::frozen, -0.4F, -0.4F},
    {&Mon::hazard_damage, -0.25F, -0.1F},
    {&Mon::substitute, 0.25F, 0.2F},
    {&Mon::can_heal, 0.1F, 0.05F},
    {&Mon::just_protected, -0.05F, -0.15F},
    {&Mon::yet_to_move, 0.2F, 0.2F},
};
constexpr Term<Mon::Matchups> kMatchupTerms[] = {
    {&Mon::Matchups::deals_of_whole, 0.3F, 0.4F},
    {&Mon::Matchups::takes_of_whole, -0.3F, -0.4F},
    {&Mon::Matchups::outspeeds, 0.1F, 0.2F},
    {&Mon::Matchups::beats, 0.4F, 0.2F},
    {&Mon::Matchups::sweeps, 0.3F, 0.1F},
};
// For those on the field.
constexpr Term<Mon::Facing> kFacingTerms[] = {
    {&Mon::Facing::deals, 0.1F, 0.05F},
    {&Mon::Facing::knocks_out_first, 0.1F, 0.1F},
    {&Mon::Facing::beats, 0.15F, 0.05F},
};
constexpr Term<Court> kSideTerms[] = {
    {&Court::can_terastallize, 0.4F, 0.35F},
    {&Court::can_dynamax, 1.0F, 1.2F},
    {&Court::used_z_move, -0.3F, -0.3F},
    {&Court::toxic_spikes, -0.2F, -0.05F},
    {&Court::sticky_web, -0.2F, -0.05F},
};
constexpr Term<Act> kOptionTerms[] = {
    {&Act::status_move, 0.5F, 0.5F},    {&Act::switches, 0.5F, 0.3F},
    {&Act::tera, -1.5F, -1.2F},         {&Act::mega, 2.0F, 2.0F},
    {&Act::z_move, -0.7F, -0.7F},       {&Act::dynamax, -1.0F, -0.5F},
    {&Act::deals, 1.0F, 2.0F},          {&Act::knocks_out_first, 1.0F, 1.0F},
    {&Act::share_of_best, 1.2F, 1.0F},  {&Act::no_effect, -1.5F, -2.0F},
    {&Act::moves_first, 0.3F, 0.3F},    {&Act::at_ally, -4.0F, -4.0F},
    {&Act::hurts_ally, -1.0F, -2.0F},   {&Act::takes, -1.5F, -0.7F},
    {&Act::falls_first, -1.0F, -0.7F},  {&Act::gimmick_gain, 0.5F, 0.5F},
    {&Act::gimmick_shield, 1.0F, 1.5F}, {&Act::needless, -3.0F, -4.0F},
    {&Act::protects, 0.0F, 0.7F},       {&Act::protects_again, -1.5F, -2.0F},
    {&Act::heals, 1.0F, 0.5F},          {&Act::boosts, 0.5F, 0.3F},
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
    for (auto& [state, options, scores] : positions) {
      reader_.Read(*state);
      for (int seat = 0; seat < kSeats; ++seat) {
        for (int i = 0; i < options[seat].size(); ++i) {
          scores[seat][i] = Sum(
              kOptionTerms, reader_.Describe(seat, options[seat][i]).features,
              state->slots());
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
