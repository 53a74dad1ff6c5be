#!/bin/bash
# The calculator in a player's words, and a team against a field.
set -uo pipefail
source cli/test_helpers.sh
vgc=(--format gen9vgc)

# A sentence, with its result or without, and our own answer pasted back.
sentence='252+ Atk Choice Band Technician Scizor Bullet Punch vs. 252 HP / 252+ Def Clefable'
answer="$sentence: 284-336 (72 - 85.2%) -- guaranteed 2HKO"
for words in "$sentence" "$answer" "252+ Atk band technician scizor bullet punch into max HP max Def+ Clef"; do
  run 0 calc "$words"
  [[ "$(head -n 1 out)" == "$answer" ]] || fail "not the answer: $words"
done
run 0 calc "0 Atk Azumarill Play Rough vs. 0 HP / 0 Def Garchomp"
prints ': 116-140 '
prints '^  If Azumarill has Huge Power: 234-276 '
run 0 calc "252 SpA Flutter Mane Moonblast vs. 252 HP / 0 SpD Farigiraf: 111-132 (48.8 - 58.1%)"
prints 'The sentence says 111-132, as --format gen9vgc gives'

# Words that have to take effect.
run 0 calc "${vgc[@]}" "252 SpA Flutter Mane" Moonblast "252 HP Farigiraf with Friend Guard"
prints ": 83-99 "
refuses 'needs a doubles format' calc Mew Psychic "Farigiraf with Friend Guard"
run 0 speed --format gen7vgc "Regigigas with Slow Start" vs Shuckle
prints 'Regigigas .*Speed 60 '
run 0 calc "${vgc[@]}" "252 Atk Scarf Lando-T Earthquake vs 252 HP Incin after Intimidate"
prints '^-1 252 Atk Landorus-Therian .*: 102-120 '
prints 'Makes no difference here: Choice Scarf\.$'
run 0 calc "${vgc[@]}" "Golem with Helping Hand Rollout vs. Mew"
prints '^0 Atk Golem with Helping Hand Rollout vs\. '
run 0 calc "Annihilape hit 3 times" "Rage Fist" Garchomp
prints '\(200 BP\)'
run 0 calc --format gen7 "Snorlax happiness 0" Frustration Garchomp
prints '\(102 BP\)'
run 0 calc "atk=200 Garchomp" Earthquake Mew
prints ': 93-109 '
run 0 calc --format gen7 "252 SpA Tapu Koko" Z-Thunderbolt Celesteela
prints 'Gigavolt Havoc \(175 BP\)'
refuses 'needs a type after it' calc "Tera Garchomp" Earthquake Mew
run 0 calc "${vgc[@]}" "Tera Torkoal" Eruption Mew --attacker-team gen9doubles-sun.txt
prints 'Tera Fire Torkoal'
refuses 'Champions has stat points' calc --format vgc "252 Atk Kingambit" "Sucker Punch" Sneasler

# The forme that fights, and hints.
run 0 calc "${vgc[@]}" "252+ Atk Rusted Sword Zacian" "Behemoth Blade" "252 HP Farigiraf"
prints 'Zacian-Crowned .*: 139-165 '
prints '^  With --entry, .*: 208-246 '
run 0 calc "${vgc[@]}" --entry "252+ Atk Tera Ogerpon-Hearthflame" "Ivy Cudgel" "252 HP Farigiraf"
prints ': 284-336 '
run 0 calc "${vgc[@]}" "252+ SpA Tera Terapagos" "Tera Starstorm" "252 HP Farigiraf"
prints ': 90-107 '
run 0 calc --format vgc "Charizardite Y Charizard" "Heat Wave" Incineroar
prints '^  As Charizard-Mega-Y: 33-39 '
run 0 team "${vgc[@]}" - <<<$'Zamazenta @ Rusted Shield\nJolly Nature\nEVs: 252 Spe\n- Body Press'
prints '^# Stats as Zamazenta-Crowned: .* 198 Spe$'
for tusk in "Great Tusk in Sun" "Booster Energy Great Tusk"; do
  run 0 calc "+2 Def $tusk" "Close Combat" Mew
  grep Rolls out >>rolls
done
[[ "$(uniq rolls | wc -l)" == 1 ]] || fail "sun and Booster Energy differ"

# Verdicts, and moves of two.
run 0 calc "252+ Atk Garchomp" Earthquake "Focus Sash Chi-Yu"
prints 'guaranteed 2HKO after Focus Sash$'
run 0 calc "10% Life Orb Garchomp" Double-Edge Blissey
prints 'Garchomp faints first'
run 0 calc "${vgc[@]}" "252 SpA Sylveon" "Round + Round" "252 HP Amoonguss" --ally "252 SpA Salamence"
prints '^252 SpA Sylveon Round \(120 BP\) .*: 73-87 '
run 0 calc Rillaboom "Beat Up" Mew --attacker-team gen9doubles-rain.txt
prints '\(6 hits\)'
run 0 calc "${vgc[@]}" Pelipper Torkoal --attacker-team gen9doubles-rain.txt --defender-team gen9doubles-sun.txt
prints 'Pelipper Hurricane vs\. '
prints 'Torkoal Eruption vs\. '
run 0 calc --state endgame.textproto Azumarill "Play Rough"
prints ': 234-276 .* guaranteed OHKO$'

# The damage guide.
run 0 calc --format gen7battleroyal Garchomp Earthquake "Mew through Reflect"
prints ': 23-28 '
run 0 calc Kingambit "Low Kick" Snorlax --crit --explain
prints 'Weight of p2a +460 kg$'
prints 'Critical hit +187 × 3/2 = 280\.5 → 280 '
run 0 speed --format gen8 --research "+6 spe=3000 Mew" Shuckle --field "Trick Room" --explain
prints 'Trick Room +10000 − 46 = 9954$'
prints '9954 − 8192 = 1762$'
prints 'Limit +12000 → 10000$'
refuses 'only Gens 7 and 8' calc --research Mew Psychic Mew

run 0 spread "${vgc[@]}" Amoonguss --underspeed Torkoal --survive "252+ SpA Chi-Yu using Heat Wave" --choose-nature
prints '^EVs: 28 HP / 180 SpD '
prints '^Sassy Nature$'
prints 'Speed 39 against 40$'
run 1 spread Pichu --survive "252+ Atk Garchomp using Earthquake" --outspeed Shuckle
prints '^The nearest:$'

run 0 dex Lando-T
prints '^  Base stats: 89 HP / 145 Atk '
run 0 dex Metronome --json
prints '"kind": "move"'
prints '"kind": "item"'
refuses 'did you mean "Garchomp"' dex Garchmop

# A field.
mkdir field
cp gen9doubles-sun.txt field/sun.txt
cp gen9doubles-sun.txt field/copy.txt
echo Nobody >field/broken.txt
run 0 versus "${vgc[@]}" gen9doubles-rain.txt field
prints '^  Hurricane +61\.5-73\.4% +2HKO +Eruption +69\.8-82\.3% +2HKO$'
grep -q 'skipped broken.txt' err || fail "the broken file is not named"
! grep -q $'\e' out || fail "colour without a terminal"
run 0 versus "${vgc[@]}" gen9doubles-rain.txt field --colour --brief
prints $'\e\\['
run 0 versus "${vgc[@]}" gen9doubles-rain.txt field --no-entry --csv -
prints '^Pelipper @ Focus Sash,Torkoal @ Charcoal,2,0,opponent,Eruption,63,75,'
run 0 versus "${vgc[@]}" gen9doubles-rain.txt field --ours "+1 SpA" --json
prints '"summary": "\+1 252\+ SpA Pelipper Hurricane '
refuses 'is not a CSV table' versus "${vgc[@]}" gen9doubles-rain.txt field --csv gen9doubles-rain.txt
refuses 'weather goes in --field' versus "${vgc[@]}" gen9doubles-rain.txt field --ours Rain
run 0 tiers "${vgc[@]}" gen9doubles-rain.txt field --ours Tailwind
prints '^ +1 +288 +\* Gholdengo '
run 0 tiers "${vgc[@]}" gen9doubles-rain.txt field --field "Trick Room" --column paralyzed
prints '^ +1 +36 +Torkoal @ Charcoal \(2 teams\) +18$'

exit $((failures > 0))
