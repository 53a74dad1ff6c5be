// Attacks that work only for certain users, targets or moments.

#include <algorithm>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

bool UsedAllOthers(const Battler& mon) {
  const int own = mon.SlotOf(kLastResort);
  return own >= 0 && mon.move_count() > 1 &&
         (mon.used_slots | 1 << own) == (1 << mon.move_count()) - 1;
}

Species FamilyNow(const Position& battle, const Battler& mon) {
  return battle.dex()[mon.species].base_species;
}

}  // namespace

void DefineRequirements(RulesBuilder& rules) {
  rules.Define({kFakeOut, kFirstImpression},
      On([](Try& e) { e.FailIf(e.user.moves_tried > 1); }),
      On([](DisableMoves& e) {
        e.Where([&](Move move) {
          return e.turn.acting() == move && e.target.moves_tried != 0;
        });
      }).InChampions());
  rules.Define({kCelebrate, kHappyHour, kPayDay});
  rules.Define(kLastResort,
      On([](Try& e) { e.FailIf(!UsedAllOthers(e.user)); }),
      On([](DisableMoves& e) {
        e.Where([&](Move move) {
          return move == kLastResort && !UsedAllOthers(e.target);
        });
      }).Since(Regulation::kMC));
  rules.Define(kDarkVoid, On([](Try& e) {
    e.FailIf(FamilyNow(e.turn, e.user) != Species::kDarkrai && !e.move.bounced);
  }));
  rules.Define(kAuraWheel, On([](Try& e) {
    e.FailIf(FamilyNow(e.turn, e.user) != Species::kMorpeko);
  }));
  rules.Define(kHyperspaceFury,
      On([](Try& e) { e.FailIf(e.user.species != Species::kHoopaUnbound); }));
  rules.Define(kDreamEater,
      On([](MayAffect& e) { e.FailIf(!e.battle.Asleep(e.target)); }));
  rules.Define(kSynchronoise, On([](MayAffect& e) {
    e.FailIf(
        std::ranges::none_of(e.battle.TypesOf(e.user).list, [&](Type type) {
          return type != Type::kNone && e.battle.HasType(e.target, type);
        }));
  }));
}

}  // namespace pokeround::internal
