#include "sim/agents/players.h"

#include <algorithm>
#include <array>

namespace pokeround {
namespace {

// Each slot takes its best option among those that fit the slot before it.
template <typename Score>
Choice BestBy(const Decision& decision, int side, Dice& dice, Score score) {
  const State& state = decision.state;
  if (state.phase != Phase::kMoves) return PlayRandom(decision, side, dice);
  Choice choice;
  for (int slot = 0; slot < state.slots(); ++slot) {
    const int seat = 2 * side + slot;
    Choice tried = choice;
    float best = -1e9F;
    for (const Option& option : decision.options[seat]) {
      const float value = score(seat, option);
      if (value <= best) continue;
      tried.slots[slot] = option;
      if (slot == 1 && !OptionsFit(state, side, tried)) continue;
      best = value;
      choice = tried;
    }
  }
  return choice;
}

float HpShare(const Pokemon& mon) {
  return static_cast<float>(mon.hp) / static_cast<float>(mon.max_hp);
}

float TriedDamage(const Decision& decision, int seat, const Option& option,
                  Dice luck) {
  constexpr int kTries = 8;
  Choices choices;
  choices[seat / 2].slots[seat % 2] = option;
  float score = 0;
  for (int i = 0; i < kTries; ++i) {
    State after = decision.state;
    AdvanceUnchecked(decision.rules, after, choices, luck, nullptr, nullptr);
    for (int other = 0; other < kSeats; ++other) {
      const Battler& before = decision.state.at(other);
      if (other == seat || !before.on_field()) continue;
      const Side& side = after.sides[other / 2];
      const float lost =
          HpShare(before) - HpShare(side.at(side.PositionOf(before.id)));
      score += other / 2 == seat / 2 ? -lost : lost;
    }
  }
  return score;
}

float Staged(const Battler& mon, Stat stat) {
  constexpr float kFactors[] = {0.25F, 0.29F, 0.33F, 0.4F, 0.5F, 0.67F, 1,
                                1.5F,  2,     2.5F,  3,    3.5F, 4};
  return static_cast<float>(mon.stats[stat]) * kFactors[mon.boosts[stat] + 6];
}

// The share of the target's HP, from power, types, stats and accuracy alone.
float RoughDamage(const Dex& dex, const Battler& user, const Battler& target,
                  const MoveData& move) {
  if (!target.on_field() ||
      (move.type == Type::kGround && target.ability == Ability::kLevitate)) {
    return 0;
  }
  float damage = static_cast<float>(move.power > 1 ? move.power : 70) *
                 static_cast<float>(std::max<int>(1, move.min_hits));
  const bool tera =
      target.tera() != Type::kNone && target.tera() != Type::kStellar;
  for (const Type type :
       tera ? std::array{target.tera(), Type::kNone} : target.types) {
    if (type == Type::kNone) continue;
    const Matchup matchup = dex.matchups[move.type][type];
    if (matchup == Matchup::kImmune) return 0;
    if (matchup != Matchup::kNeutral)
      damage *= matchup == Matchup::kWeak ? 2 : 0.5F;
  }
  if (move.type == user.types[0] || move.type == user.types[1] ||
      move.type == user.tera()) {
    damage *= 1.5F;
  }
  const bool physical = move.category == Category::kPhysical;
  damage *= Staged(user, physical ? Stat::kAtk : Stat::kSpa) *
            static_cast<float>(user.level()) /
            (120 * Staged(target, physical ? Stat::kDef : Stat::kSpd));
  if (move.accuracy != 0) damage *= static_cast<float>(move.accuracy) / 100;
  // A knock-out is worth more than the HP that it takes.
  return damage >= static_cast<float>(target.hp)
             ? HpShare(target) + 0.3F
             : damage / static_cast<float>(target.max_hp);
}

float RoughWorth(const Decision& decision, int seat, const Option& option) {
  if (option.kind != Option::Kind::kMove || option.gimmick != Gimmick::kNone ||
      option.target < 0) {
    return -1;
  }
  const Dex& dex = decision.rules.dex();
  const State& state = decision.state;
  const Battler& user = state.at(seat);
  const Move id = user.moves[option.index].id;
  const MoveData& move = dex[id];
  if (move.category == Category::kStatus ||
      (user.moves_tried != 0 &&
       (id == Move::kFakeOut || id == Move::kFirstImpression))) {
    return 0;
  }
  const auto& foes = state.sides[1 - seat / 2].active;
  if (option.target != 0)
    return RoughDamage(dex, user, foes[option.target - 1], move);
  float sum = RoughDamage(dex, user, foes[0], move) +
              RoughDamage(dex, user, foes[1], move);
  if (move.target == MoveTarget::kAllAdjacent)
    sum -= RoughDamage(dex, user, state.at(seat ^ 1), move);
  return state.slots() == 2 ? 0.75F * sum : sum;
}

double Strength(const Side& side) {
  double sum = 0;
  for (int i = 0; i < side.size; ++i) {
    const Pokemon& mon = side.at(i);
    if (mon.hp == 0) continue;
    double worth = 0.4 + 0.6 * HpShare(mon);
    if (mon.status != Status::kNone)
      worth *= mon.status == Status::kSleep ? 0.75 : 0.85;
    if (i < side.slots) {
      const Boosts& boosts = side.active[i].boosts;
      const int attack = mon.stats[Stat::kAtk] > mon.stats[Stat::kSpa]
                             ? boosts.atk
                             : boosts.spa;
      worth *= 1 + 0.02 * (3 * attack + boosts.def + boosts.spd + boosts.spe);
    }
    sum += worth;
  }
  return sum;
}

}  // namespace

Choice PlayRandom(const Decision& decision, int side, Dice& dice) {
  const State& state = decision.state;
  if (state.phase == Phase::kTeamPreview)
    return RandomChoice(decision.rules, state, side, dice);
  Choice choice;
  do {
    for (int slot = 0; slot < state.slots(); ++slot) {
      const OptionList& options = decision.options[2 * side + slot];
      choice.slots[slot] = options[dice.Below(options.size())];
    }
  } while (!OptionsFit(state, side, choice));
  return choice;
}

Choice PlayGreedy(const Decision& decision, int side, Dice& dice) {
  // All options get the same luck, so that they compare fairly.
  const Dice luck(dice.Below(1 << 30));
  return BestBy(decision, side, dice, [&](int seat, const Option& option) {
    return option.kind == Option::Kind::kMove
               ? TriedDamage(decision, seat, option, luck)
               : -1e6F;
  });
}

Choice PlayQuick(const Decision& decision, int side, Dice& dice) {
  constexpr int kStraysOnceIn = 8;
  const std::array strays = {dice.Below(kStraysOnceIn) == 0,
                             dice.Below(kStraysOnceIn) == 0};
  return BestBy(decision, side, dice, [&](int seat, const Option& option) {
    if (!strays[seat % 2]) return RoughWorth(decision, seat, option);
    return option.target < 0 ? -1 : static_cast<float>(dice.Below(1024));
  });
}

double WeighMaterial(const Rules& rules, const State& state) {
  const double p1 = Strength(state.sides[0]), p2 = Strength(state.sides[1]);
  return p1 * p1 * p1 / (p1 * p1 * p1 + p2 * p2 * p2);
}

}  // namespace pokeround
