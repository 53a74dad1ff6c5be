#!/bin/bash
# Runs the program as a user does, with good input and bad.
set -uo pipefail
source cli/test_helpers.sh
doubles=(--format gen9doubles gen9doubles-rain.txt gen9doubles-sun.txt)

# Help and flags.
run 0 --version
prints '^pokeround [0-9]+\.[0-9]+\.[0-9]+$'
run 0 --help
commands="$(sed -nE 's/^  ([a-z]+) .*/\1/p' out)"
prints '^  rollout '
for command in $commands; do
  run 0 "$command" --help
  prints "^Usage: pokeround $command"
  prints '^  --json '
done
refuses 'a command is needed'
refuses 'did you mean "rollout"' rolout
refuses 'did you mean "--battles"' rollout "${doubles[@]}" --batles 5
refuses '--seed needs a value' rollout "${doubles[@]}" --seed
refuses '--seed is given twice' rollout "${doubles[@]}" --seed 1 --seed=2
refuses '--json takes no value' formats --json=no
"$pokeround" formats >/dev/full 2>err
(($? == 2)) || fail "a full disk went unnoticed"

# rollout
run 0 rollout "${doubles[@]}" --battles 1000
prints '^1,000 battles in gen9doubles'
prints '^p1 wins +[0-9]+ +[0-9.]+% +[0-9.]+% to +[0-9.]+%  gen9doubles-rain.txt$'
prints 'turns a second'
[[ ! -s err ]] || fail "a progress bar without a terminal"
for threads in 1 3; do
  run 0 rollout "${doubles[@]}" --battles=200 --seed 7 --threads $threads --json
  prints "\"threads\": $threads"
  grep -vE 'threads|second' out >threads$threads
done
same threads1 threads3
run 0 rollout endgame.textproto --battles 100 --json
prints '"format": "gen9ou"'
for count in 0 -1 1e3 many 99999999999999999999; do
  refuses '--battles: must be a whole number' rollout "${doubles[@]}" --battles $count
done
refuses '--seed: must be' rollout "${doubles[@]}" --seed -1
refuses '--format is needed' rollout gen9doubles-rain.txt gen9doubles-sun.txt
refuses 'goes with two team files' rollout --format gen9doubles gen9doubles-rain.txt
refuses 'did you mean "gen9doubles"' rollout --format gen9dubles a b
refuses 'only Gens 7 and 8' rollout "${doubles[@]}" --research
refuses 'missing.txt' rollout --format gen9ou missing.txt gen9doubles-sun.txt

# battle
run 0 battle "${doubles[@]}" --seed 3
prints 'Turn 2'
prints 'P[12] wins'
cp out first
run 0 battle "${doubles[@]}" --seed 3
same out first
run 0 battle "${doubles[@]}" --seed 4
cmp -s out first && fail "the seed has no effect"
run 0 battle "${doubles[@]}" --json --out over.json
prints '"winner": "P[12]"'
refuses 'the battle is over' rollout over.json
refuses 'the battle is over' step over.json --p1 default --p2 default

# step
for state in state.textproto state.json state.binpb; do
  run 0 battle "${doubles[@]}" --turns 0 --out $state
  prints 'p1 picks its team'
  run 0 step $state --p1 'team 1234' --p2 random --out $state
  run 0 step $state
  prints '^p1a: Pelipper'
  prints '^  Tailwind +move 3'
done
cp endgame.textproto before
run 0 step endgame.textproto --p1 'move Swords Dance' --p2 'move 1'
prints '^# .*Aqua Jet'
prints 'atk: 3'
same endgame.textproto before
cp out next
run 0 step - --json <next
prints '"turn": 2'
prints '"move 3"'
in_place=(step endgame.textproto --out endgame.textproto)
refuses 'p1' "${in_place[@]}" --p1 'move 4' --p2 'move 1'
refuses '--p2 is needed' "${in_place[@]}" --p1 'move 1'
same endgame.textproto before
refuses 'nowhere/next' step endgame.textproto --p1 random --p2 random --out nowhere/next
sed 's/atk: 1/atk: 7/' before >impossible.textproto
refuses 'impossible.textproto: p1.active[0].boosts.atk' step impossible.textproto
refuses 'gen9doubles-sun.txt: line 1' step gen9doubles-sun.txt

# odds
cat >duel.textproto <<'END'
format: "gen9singles"
p1 { active { species: "Garchomp" moves: ["Stone Edge", "Fire Fang"] } }
p2 {
  active { species: "Pelipper" moves: "Splash" hp: 10 }
  bench { species: "Blissey" moves: "Splash" }
}
END
run 0 odds duel.textproto --p1 'move Stone Edge' --p2 'move 1'
prints '^2 outcomes$'
prints '^ +80%  p2 Pelipper$'
prints '^ +20%  Nobody$'
run 0 odds duel.textproto --p1 'move 1' --p2 'move 1' --always-hit --json --top 1
prints '"outcomes": 1,'
prints '"unexplored": 0,'
prints '"phase": "SWITCHES"'
fang=(odds duel.textproto --p1 'move Fire Fang' --p2 'switch 2')
run 0 "${fang[@]}"
prints '^ +9.5%  brn$'
run 0 "${fang[@]}" --always-hit --no-crits --no-added-effects --roll max --top 3
prints '^1 outcome$'
run 0 "${fang[@]}" --coarse
prints 'approximate'
run 0 "${fang[@]}" --max-outcomes 2
prints '^2 outcomes; the budget left .*% unexplored$'
refuses '--p2 is needed' odds duel.textproto --p1 'move 1'
refuses 'no move 3' odds duel.textproto --p1 'move 3' --p2 'move 1'
refuses '--roll: must be min or max' "${fang[@]}" --roll 7
refuses '--memory' "${fang[@]}" --memory 0

# check
cat >good.textproto <<'END'
state {
  p1 { active { species: "Chansey" } }
  p2 { active { species: "Mew" hp: 300 } }
}
steps { p1: "move Seismic Toss" expect { p2 { active { hp: 200 } } } }
END
sed 's/hp: 200/hp: 201/' good.textproto >wrong.textproto
run 0 check good.textproto
prints '^1 passed, 0 failed$'
run 1 check wrong.textproto good.textproto
prints '^FAIL wrong.textproto'
prints 'hp.*201.*200'
prints '^1 passed, 1 failed$'
run 2 check good.textproto missing.textproto --json
prints '"failed": 1'
refuses 'a fixture file is needed' check

# team
printf 'garchomp @ lifeorb\r\nEVs: 252 Atk\r\nJolly Nature\r\n- earthquake\r\n' >messy.txt
run 0 team --format gen9vgc2025regi messy.txt
prints '^Garchomp .*@ Life Orb'
prints '^# Stats: 183 HP / 182 Atk / 115 Def / 90 SpA / 105 SpD / 134 Spe$'
cp out clean.txt
run 0 team --format gen9vgc2025regi clean.txt
same out clean.txt
run 0 team --format gen9ou --json - <messy.txt
prints '"atk": 359'
run 0 team --format gen9ou --packed messy.txt
prints '^Garchomp\|'
sed 's/earthquake/earthqauke/' messy.txt >typo.txt
refuses 'typo.txt: line 4' team --format gen9ou typo.txt
{ echo '=== One ===' && cat messy.txt && echo '=== Two ===' && cat gen9doubles-rain.txt; } >backup.txt
refuses '--pick' team --format gen9ou backup.txt
run 0 team --format gen9ou backup.txt --pick Two
prints '^Pelipper'
run 0 battle --format gen9ou backup.txt backup.txt --pick1 1 --pick2 2 --turns 0
prints '1 Garchomp'
prints '1 Pelipper'

# A turn that stops for a switch, with targets by name.
cat >pivot.textproto <<'END'
format: "gen9doubles"
p1 {
  active { species: "Weavile" moves: "U-turn" }
  active { species: "Mew" moves: "Protect" }
  bench { species: "Snorlax" }
  bench { species: "Amoonguss" }
}
p2 {
  active { species: "Shuckle" moves: "Protect" }
  active { species: "Blissey" moves: "Seismic Toss" }
}
END
pivot=(pivot.textproto --p1 'move U-turn Blissey, move 1' --p2 'move 1, move 1 Weavile')
run 0 odds "${pivot[@]}"
prints '^100% stop in mid-turn'
run 0 odds "${pivot[@]}" --p1-switch Amoonguss
prints '^p1 Amoonguss, from '
! grep -q mid-turn out || fail "the turn was not played out"
run 0 step "${pivot[@]}" --out next.textproto
prints 'Protect'
! grep -q Stall out || fail "the log has bookkeeping"
run 0 advise pivot.textproto --side p2 --playouts 200
prints 'Seismic Toss at Weavile'

# advise
run 0 advise endgame.textproto --side p1 --playouts 2000 --threads 2
prints '^ +1 +[0-9.]+% +[0-9]+ +move 1 +Earthquake$'
run 0 advise endgame.textproto --side p2 --time 20ms --json
prints '"win_rate": '
refuses '--side is needed' advise endgame.textproto
refuses 'must be p1 or p2' advise endgame.textproto --side 3
refuses 'such as 1s' advise endgame.textproto --side p1 --time soon

# matchups
mkdir pool
cp gen9doubles-rain.txt 'pool/=rain, <b>.txt'
refuses 'at least 2' matchups pool --format gen9doubles
cp gen9doubles-sun.txt pool/sun.txt
run 0 matchups pool --format gen9doubles --battles 50 --threads 1 --heat-map map.svg
prints "^\"'=rain, <b>\",0.5000,0\\.[0-9]{4},"
grep -qF '=rain, &lt;b&gt;</text>' map.svg || fail "the heat map lacks a name"
cp out one.csv
run 0 matchups pool --format gen9doubles --battles 50 --threads 2 --csv two.csv --json
same one.csv two.csv
prints '"name": "sun"'
echo 'Nobody' >pool/wrong.txt
refuses 'wrong.txt' matchups pool --format gen9doubles
refuses 'nowhere' matchups nowhere --format gen9doubles

# formula
bite=(--level 100 --attack 219 --power 60 --defense 289 --same-type --effectiveness 2)
run 0 formula simple "${bite[@]}" --roll 100 --json
prints '"max_damage": 121'
run 0 formula warframe --base-chance 50% --chance-bonuses 1 --chance-bonuses 0.5 --base-multiplier 3 --explain
prints '= 125%$'
echo 'minecraft { damage: 20 feather_falling: 4 }' >query.textproto
run 0 formula --query query.textproto --source fall --hp 20
prints 'Damage: 10.4'
prints 'Hits to 0'
refuses 'simple.level' formula simple --level 0
refuses 'has no --armour' formula gen3 "${bite[@]}" --armour 3
refuses 'must be one of melee' formula minecraft --source lava
refuses 'must be a number' formula minecraft --damage 1,5
refuses 'unknown formula' formula gen4

# simulate-battle and replay
cat >input.txt <<'END'
>start {"formatid":"gen9ou"}
>player p1 {"name":"Alice","team":"Pikachu||LightBall|Static|Thunderbolt|||||||"}
>player p2 {"name":"Bob","team":"Eevee\nLevel: 5\n- Tackle"}
>p1 team 1
>p2 default
>p1 switch 1
>p1 move thunderbolt
END
printf '>p2 default' >>input.txt
run 0 simulate-battle --seed 3 --save saved.json <input.txt
prints '^\|error\|\[Invalid choice\]'
prints '^\{"winner":"Alice","seed":"0,0,0,3"'
sed -n '/^update$/,/^$/p' out | grep '^|' >played.log
run 0 replay saved.json --viewer split --out last.textproto
same out played.log
grep -q 'winner: P1' last.textproto || fail "the last state has no winner"
run 0 replay saved.json --viewer p2 --json
prints '"\|switch\|p1a: Pikachu\|Pikachu, M\|100/100"'
run 0 simulate-battle --json <input.txt
prints '^\["update","\|gametype\|singles"\]$'
refuses 'line 1: the command ">eval" is not supported' simulate-battle <<<'>eval 1'
refuses 'line 1: it is longer than' simulate-battle < <(yes | tr -d '\n')
refuses 'before both players joined' simulate-battle --save never.json </dev/null
refuses 'a viewer is one of' replay saved.json --viewer p3
refuses 'nowhere' replay nowhere
echo 'species { id: "pikachu" base_stats: [255, 55, 40, 50, 50, 90] }' >tough.textproto
run 0 simulate-battle --overlay tough.textproto --save tough.json <input.txt
run 0 replay tough.json --overlay tough.textproto
prints '^\|switch\|p1a: Pikachu\|Pikachu, [MF]\|651/651$'
refuses 'tough' replay tough.json

# formats
run 0 formats
prints '^gen8ou +gen8 +singles +6 +100 +yes +sleep, dynamax, endless battle$'
run 0 formats --json
prints '"name": "championsdoubles"'

# Under `bazel run`, paths are relative to where the user stands.
mkdir -p pokeround.runfiles/main
cd pokeround.runfiles/main || exit 1
BUILD_WORKING_DIRECTORY="$TEST_TMPDIR" run 0 check good.textproto

exit $((failures > 0))
