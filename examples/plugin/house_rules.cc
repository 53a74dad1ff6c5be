#include "house_rules.h"

#include "mechanics/plugins/kit.h"

namespace house_rules {
namespace {

using namespace pokeround;

// Each hit that its holder takes, up to three, adds a quarter to the power of
// its moves for the rest of the battle.
void SpiteStone(PluginBuilder& plugin) {
  const Item stone = plugin.AddItem("Spite Stone", {.fling_power = 30});
  const Memory<Pokemon> hits = plugin.Remember<Pokemon>(/*max=*/3);
  plugin.Define(stone, On([=](DamagingHit& e, Battler& self) {
                  if (self.hp == 0 || hits.Get(self) == 3) return;
                  hits.Add(self, 1);
                  e.turn.Announce(self);
                }));
  plugin.Define(stone, On(kUser, [=](Power& e) {
                  const int count = hits.Get(e.user);
                  e.ScaleIf(count > 0, kOne + count * kQuarter);
                }));
}

// Weaknesses become resistances; resistances and immunities become weaknesses.
void InverseBattle(PluginBuilder& plugin) {
  for (auto& attack : plugin.dex().matchups.values) {
    for (Matchup& matchup : attack.values) {
      if (matchup == Matchup::kNeutral) continue;
      matchup = matchup == Matchup::kWeak ? Matchup::kResists : Matchup::kWeak;
    }
  }
}

}  // namespace

absl::Status Register() {
  absl::Status status = RegisterPlugin({"Spite Stone", SpiteStone});
  status.Update(RegisterPlugin({"Inverse Battle", InverseBattle}));
  return status;
}

}  // namespace house_rules
