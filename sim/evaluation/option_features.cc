// FeatureReader::Describe: what an option does, and what it risks.

#include <algorithm>

#include "sim/evaluation/features.h"

namespace pokeround::internal {
namespace {

// About the share of the rolls that take all the HP.
float KnockOutChance(float share) {
  return std::clamp((share - 0.92F) * 6.25F, 0.0F, 1.0F);
}

// Whether what a status move brings about is so already.
bool IsNeedless(const State& state, const Battler& user, const Battler* target,
                const MoveData& move) {
  if (move.side_condition != SideCondition::kNone) {
    const bool on_foes = move.target == MoveTarget::kFoeSide;
    const Side& side = state.sides[user.side() ^ on_foes];
    const int most = move.side_condition == SideCondition::kSpikes        ? 3
                     : move.side_condition == SideCondition::kToxicSpikes ? 2
                                                                          : 0;
    return (on_foes && side.reserves() == 0) ||
           (side.conditions.Has(move.side_condition) &&
            side.conditions[move.side_condition] >= most);
  }
  if (move.field_condition != FieldCondition::kNone)
    return state.field.conditions.Has(move.field_condition);
  if (move.weather != Weather::kNone)
    return state.field.weather == move.weather;
  if (move.terrain != Terrain::kNone)
    return state.field.terrain == move.terrain;
  if (move.target == MoveTarget::kSelf) target = &user;
  if (target == nullptr) return false;
  if (target == &user && move.Has(kHeals)) return user.full_hp();
  if (target != &user && target->Has(Volatile::kSubstitute) &&
      !move.Has(kBypassesSubstitute)) {
    return true;
  }
  if (move.status != Status::kNone || move.volatile_status == Volatile::kYawn)
    return target->status != Status::kNone || target->Has(Volatile::kYawn);
  if (move.volatile_status == Volatile::kSubstitute && user.HpAtMost(1, 4))
    return true;
  return move.volatile_status != Volatile::kNone &&
         target->Has(move.volatile_status);
}

// The stages that it would still gain.
int StagesToGain(const Battler& user, const MoveData& move) {
  const Boosts& boosts =
      move.target == MoveTarget::kSelf ? move.boosts : move.self_boosts;
  int stages = 0;
  ForEachStage([&](Stat stat) {
    stages += std::clamp<int>(boosts[stat], 0, 6 - user.boosts[stat]);
  });
  return stages;
}

}  // namespace

float HabitOf(const OptionFeatures& option) {
  const auto share = [](int feature) {
    return static_cast<float>(feature) / kWhole;
  };
  const float best = share(option.share_of_best);
  if (option.replaces != 0) return 2 * best;
  if (option.switches != 0) return -4.5F + best;
  const float gimmick =
      option.tera != 0 || option.dynamax != 0 ? -2.5F : share(option.mega) * 3;
  return gimmick - 4 * share(option.needless) - 6 * share(option.at_ally) +
         (option.status_move != 0 ? -3 + share(option.boosts) : 6 * (best - 1));
}

float FeatureReader::Expected(const Duel& duel, int slot,
                              const Member& target) const {
  const Blow& blow = duel.blows[slot];
  const float damage = static_cast<float>(blow.damage * blow.accuracy) / 100;
  return (duel.proportional >> slot & 1) != 0
             ? damage * target.hp / target.max_hp
             : damage;
}

float FeatureReader::Hardest(const Duel& duel, const Member& user,
                             const Member& target) const {
  float best = 0;
  for (int slot = 0; slot < kMaxMoves; ++slot) {
    if ((user.usable >> slot & 1) != 0 &&
        !NeedsFirstTurn(user.fighter.facts.moves[slot]))
      best = std::max(best, Expected(duel, slot, target));
  }
  return best;
}

// To the hardest hit of any foe on the field.
FeatureReader::Exposure FeatureReader::ExposureOf(const Member& member,
                                                  const Fighter& as, int side) {
  Exposure exposure;
  for (int slot = 0; slot < state_->slots(); ++slot) {
    const Member& foe = members_[kMaxTeamSize * (1 - side) + slot];
    if (foe.hp == 0) continue;
    const Duel duel = duels_.Of(foe.fighter, as);
    const float share = Hardest(duel, foe, member) / member.hp;
    exposure.share = std::max(exposure.share, share);
    exposure.falls_first |=
        share >= 1 && (foe.profile.order > member.profile.order ||
                       duel.best_first >= member.hp);
  }
  return exposure;
}

void FeatureReader::DescribeSwitch(int seat, int position,
                                   DescribedOption& out) {
  const int side = seat / 2;
  OptionFeatures& features = out.features;
  out.other = kMaxTeamSize * side + position;
  const bool replaces = state_->phase == Phase::kSwitches;
  features.switches = Flagged(!replaces);
  features.replaces = Flagged(replaces);
  const Member &leaving = members_[out.actor], &coming = members_[out.other];
  if (coming.hp == 0) return;  // Revival Blessing.
  features.falls_first =
      Flagged(ExposureOf(coming, coming.fighter, side).falls_first);
  // It takes the moves that are meant for the one that leaves.
  float taken = 0, dealt = 0;
  for (int slot = 0; slot < state_->slots(); ++slot) {
    const Member& foe = members_[kMaxTeamSize * (1 - side) + slot];
    if (foe.hp == 0) continue;
    dealt = std::max(
        dealt, static_cast<float>(duels_.Of(coming.fighter, foe.fighter).best) /
                   foe.hp);
    features.moves_first |= Flagged(coming.profile.order > foe.profile.order);
    if (leaving.hp == 0) continue;
    const Duel meant = duels_.Of(foe.fighter, leaving.fighter);
    const Duel landed = duels_.Of(foe.fighter, coming.fighter);
    const float hardest = Hardest(meant, foe, leaving);
    for (int move = 0; move < kMaxMoves; ++move) {
      if ((foe.usable >> move & 1) != 0 &&
          Expected(meant, move, leaving) == hardest)
        taken = std::max(taken, Expected(landed, move, coming) / coming.hp);
    }
  }
  features.takes = Share(taken);
  features.falls = Share(KnockOutChance(taken));
  features.share_of_best = Share(dealt);
}

void FeatureReader::DescribeBlows(int seat, const Option& option,
                                  const MoveData& move, DescribedOption& out) {
  const int side = seat / 2, slots = state_->slots();
  OptionFeatures& features = out.features;
  const Member& user = members_[out.actor];
  const bool changes = option.gimmick >= Gimmick::kZMove;
  const Fighter as =
      changes ? Fighter(rules_.dex(), *state_, side, seat % 2, option.gimmick)
              : user.fighter;
  const Exposure plain = ExposureOf(user, user.fighter, side);
  const Exposure exposure = changes ? ExposureOf(user, as, side) : plain;
  features.takes = Share(exposure.share);
  features.falls = Share(KnockOutChance(exposure.share));
  const float shield =
      std::min(plain.share, 1.25F) - std::min(exposure.share, 1.25F);
  features.gimmick_shield = Share(shield);
  features.gimmick_risk = Share(-shield);

  float deals = 0, of_whole = 0, knocks_out = 0, first = 0, best = 0,
        without = 0;
  int priority = move.priority, accuracy = 0;
  for (int slot = 0; slot < slots; ++slot) {
    const int index = kMaxTeamSize * (1 - side) + slot;
    const Member& foe = members_[index];
    if (foe.hp == 0) continue;
    const Duel usual = duels_.Of(user.fighter, foe.fighter);
    best = std::max(best, std::min(1.0F, Hardest(usual, user, foe) / foe.hp));
    // A move whose target is gone goes for the other one.
    if (option.target < 0 ||
        (option.target == 2 - slot && members_[index ^ 1].hp != 0))
      continue;
    const Duel duel = changes ? duels_.Of(as, foe.fighter) : usual;
    const Blow& blow = duel.blows[option.index];
    priority = blow.priority;
    const bool leads = priority > 0 || (priority == 0 &&
                                        user.profile.order > foe.profile.order);
    features.moves_first |= Flagged(leads);
    if (!AimsAtFoes(move)) continue;
    out.other = index;
    accuracy = std::max<int>(accuracy, blow.accuracy);
    const float hits = static_cast<float>(blow.accuracy) / 100;
    const float damage = Expected(duel, option.index, foe);
    const float ends =
        hits == 0 ? 0 : hits * KnockOutChance(damage / hits / foe.hp);
    deals += std::min(hits, damage / foe.hp);
    of_whole += std::min(foe.hp, damage) / foe.max_hp;
    without += std::min(hits, Expected(usual, option.index, foe) / foe.hp);
    knocks_out += ends;
    first += leads ? ends : 0;
  }
  const float most = slots == 1 ? 1 : 1.5F;
  features.deals = Share(deals / most);
  features.deals_of_whole = Share(of_whole / most);
  features.knocks_out = Share(knocks_out / most);
  features.knocks_out_first = Share(first / most);
  features.share_of_best = Share(deals / std::max(best, 0.01F));
  features.gimmick_gain = Share(2 * (deals - without));
  features.accuracy = Share(accuracy, 100);
  features.no_effect =
      Flagged(AimsAtFoes(move) && option.target >= 0 && accuracy == 0);
  features.priority = Flagged(priority > 0);
  features.falls_first = Flagged(exposure.falls_first && priority <= 0);

  const Member& ally = members_[out.actor ^ 1];
  if (slots == 1 || ally.hp == 0) return;
  if (option.target < 0) out.other = out.actor ^ 1;
  if (option.target < 0 || move.target == MoveTarget::kAllAdjacent) {
    features.hurts_ally = Share(
        Expected(duels_.Of(as, ally.fighter), option.index, ally) / ally.hp);
  }
}

DescribedOption FeatureReader::Describe(int seat, const Option& option) {
  DescribedOption out = {
      .actor = static_cast<uint8_t>(kMaxTeamSize * (seat / 2) + seat % 2),
      .other = kMembers};
  if (option.kind == Option::Kind::kSwitch)
    DescribeSwitch(seat, option.index, out);
  if (option.kind != Option::Kind::kMove) return out;
  const Battler& user = state_->at(seat);
  const Move id = user.moves[option.index].id;
  const MoveData& move = rules_.dex()[id];
  OptionFeatures& features = out.features;
  out.move = Effect(id).index();
  const bool status = move.category == Category::kStatus;
  features.attack = Flagged(!status);
  features.status_move = Flagged(status);
  features.tera = Flagged(option.gimmick == Gimmick::kTera);
  features.mega = Flagged(option.gimmick == Gimmick::kMega ||
                          option.gimmick == Gimmick::kUltraBurst);
  features.z_move = Flagged(option.gimmick == Gimmick::kZMove);
  features.dynamax =
      Flagged(option.gimmick == Gimmick::kDynamax || user.dynamaxed());
  features.at_ally = Flagged(option.target < 0 && AimsAtFoes(move));
  features.spread = Flagged(move.target == MoveTarget::kAllAdjacent ||
                            move.target == MoveTarget::kAllAdjacentFoes);
  DescribeBlows(seat, option, move, out);
  const Battler* target = out.other == kMembers
                              ? nullptr
                              : &state_->sides[out.other / kMaxTeamSize]
                                     .active[out.other % kMaxTeamSize];
  features.needless =
      Flagged(status ? IsNeedless(*state_, user, target, move)
                     : NeedsFirstTurn(id) && user.moves_tried != 0);
  features.protects = Flagged(move.Has(kStalls));
  features.protects_again =
      Flagged(move.Has(kStalls) && user.Has(Volatile::kStall));
  if (status && move.Has(kHeals))
    features.heals = Share(2 * (user.max_hp - user.hp), user.max_hp);
  features.boosts = Share(StagesToGain(user, move), 3);
  features.pivots = Flagged(move.Has(kSwitchesUser) &&
                            state_->sides[seat / 2].reserves() > 0);
  return out;
}

}  // namespace pokeround::internal
