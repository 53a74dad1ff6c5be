#!/bin/bash
# `calc`, `speed` and `spread` as a user runs them, with good input and bad.
set -uo pipefail
source cli/test_helpers.sh

# The three figures that adding up rolls gets wrong.
run 0 calc "252+ Atk Choice Band Staraptor" "Dual Wingbeat" "Lvl 80 Sitrus Berry Garchomp"
prints '^252\+ Atk Choice Band Staraptor Dual Wingbeat \(2 hits\) vs\. Lvl 80 0 HP / 0 Def Garchomp: .* -- 13\.7% chance to OHKO after Sitrus Berry$'
prints 'by turn 1: 35/256 '
run 0 calc "252 Atk Weavile" "Knock Off" "Knock Off" "Choice Scarf Garchomp"
prints '^Together: no KO in 2 turns$'
prints 'by turn 2: 0%$'
run 0 calc --format gen9vgc2025regi --attacker "252+ Atk 252 Spe Urshifu-Rapid-Strike" \
  --ally Chi-Yu --move "Close Combat + Dark Pulse" --defender "252 HP / 4 Def Sitrus Berry Rillaboom"
prints 'by turn 1: 44/256 '

run 0 calc --format gen7vgc2019 "252+ SpA Primal Kyogre" "Water Spout" "252 HP / 252+ SpD Amoonguss" \
  --field rain --explain --histogram
prints 'Amoonguss in Rain: 84-99 \(38 - 44\.7%\) -- guaranteed 3HKO$'
prints '^ +Spread +118 × 3072/4096 = 88\.5 → 88 \(half down\)$'
prints '█'
run 0 calc --format gen7vgc2019 "252+ SpA Primal Kyogre" "Water Spout" "252 HP / 252+ SpD Amoonguss" --one-target
prints ': 75-88 '
run 0 calc Weavile "Icicle Crash" "Multiscale Dragonite after Stealth Rock" --misses
prints '90% chance to OHKO after Stealth Rock$'
run 0 calc "Booster Energy Great Tusk" Earthquake "Intimidate Incineroar" --entry
prints '^-1 0 Atk Protosynthesis Great Tusk '
run 0 calc --format gen1 Tauros "Hyper Beam" "+2 Chansey"
prints '^Tauros Hyper Beam vs\. \+2 Chansey: '
prints '3HKO$'
run 0 calc $'Zapdos @ Life Orb\nEVs: 252 SpA' "Hidden Power Ice" Gliscor --format gen5 --json
prints '"summary": "252 SpA Life Orb Zapdos Hidden Power \(70 BP Ice\) vs'
run 0 calc "+1 Pelipper" Hurricane "" --format gen9doubles \
  --attacker-team gen9doubles-rain.txt --defender-team gen9doubles-sun.txt
prints '^\+1 .*Pelipper Hurricane vs\. '
cat >query.textproto <<'END'
state {
  format: "gen9"
  p1 { active { species: "Mew" } }
  p2 { active { species: "Blissey" hp: 150 } }
}
attacks { move: "Seismic Toss" }
END
run 0 calc --query query.textproto
prints ': 100-100 .* guaranteed 2HKO$'

refuses 'did you mean "Garchomp"' calc Garchmop Earthquake Mew
refuses 'did you mean "Choice Band"' calc "Choice Bnad Garchomp" Earthquake Mew
refuses 'did you mean "Earthquake"' calc Garchomp Earthqauke Mew
refuses 'did you mean "Reflect"' calc Garchomp Earthquake Mew --field Reflcet
refuses 'second name of its kind' calc "Garchomp Mew" Earthquake Mew
refuses 'a species is needed' calc "252 Atk" Earthquake Mew
refuses 'evs.atk' calc "999 Atk Garchomp" Earthquake Mew
refuses 'boosts.atk' calc "+7 Garchomp" Earthquake Mew
refuses 'Garchomp' calc --format gen3 Garchomp Earthquake Mew
refuses 'holds no Z-Crystal' calc --format gen7 Garchomp Earthquake Mew --z-move
refuses 'hits from 2 to 5 times' calc Cloyster "Icicle Spear" Mew --hits 7
refuses 'is not in Gen 3' calc --format gen3 Salamence "Close Combat" Mew
refuses 'needs an --ally' calc Garchomp "Earthquake + Surf" Mew
refuses 'does not go with --query' calc --query query.textproto --crit
refuses 'the team has no Mew' calc Mew Surf Mew --attacker-team gen9doubles-rain.txt

run 0 speed "-1 Lvl 50 252 Spe Choice Scarf Landorus-Therian" "Lvl 50 Kingambit with Tailwind" --explain
prints '^1\. Landorus-Therian \(p1a\): Speed 142 '
prints '^2\. Kingambit \(p2a\): Speed 140 '
prints '95 × 6144/4096 = 142\.5 → 142'
run 0 speed --format gen9doubles Mew Celebi vs "Torkoal" "Weavile using Ice Shard" --field "Trick Room"
prints '^1\. Weavile .*Ice Shard at priority \+1$'
prints '^2\. Torkoal '
prints '^3\. Celebi .*tied$'
run 0 speed --state endgame.textproto --json
prints '"place": 2'
refuses 'each side needs one' speed Mew

run 0 spread --format gen9vgc2025regi "Incineroar" --outspeed "4 Spe Incineroar" \
  --survive "252 Atk Garchomp using High Horsepower @ 15/16"
prints '^EVs: .*12 Spe '
run 1 spread Pichu --survive "252+ Atk Garchomp using Earthquake" --outspeed Shuckle
prints '^Out of reach: survive '
refuses '"using MOVE" is missing' spread Mew --survive Garchomp
refuses 'did you mean "Earthquake"' spread Mew --survive "Garchomp using Earthqauke in Sand"
refuses 'chance: must be above 0' spread Mew --survive "Garchomp using Earthquake @ 150%"

exit $((failures > 0))
