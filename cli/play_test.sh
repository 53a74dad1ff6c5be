#!/bin/bash
# `advise`, `bot`, `review` and --policy, end to end.
set -uo pipefail
cp -L examples/logs/* "$TEST_TMPDIR"
source cli/test_helpers.sh

# advise
run 0 advise endgame.textproto --side p1 --playouts 2000
prints '^p1 wins [0-9.]+%.* with this mix:$'
prints "^p2's likely answers:$"
run 0 advise endgame.textproto --side p1 --playouts 2000 --turns 1
! grep -q mix out || fail "play-outs give no mix"
run 0 advise duel.log --side p1 --team duel-p1.txt --sets duel-sets.txt --turn 2 --playouts 1000 --json
prints '"probability": '
prints '"words": "Switch to Gyarados"'
run 0 advise - --side p2 --playouts 200 <duel.log
grep -q 'guessed' err || fail "it does not say that the own sets are guessed"
refuses '--side is needed' advise duel.log
refuses '--turns goes with a state' advise duel.log --side p1 --turns 2
refuses '--sets goes with a log' advise endgame.textproto --side p1 --sets duel-sets.txt

# bot
printf '%s\n' '>start {"formatid":"gen9randombattle","seed":[1,2,3,4]}' '>player p1 {"name":"A"}' '>player p2 {"name":"B"}' |
  "$pokeround" simulate-battle >stream
request="$(grep -m1 '^|request|.*"id":"p1"' stream)"
sed -n '/^|split|p1/{n;p;n;d}; /^|split|p2/{n;d}; /^|request|/d; /^|/p' stream >lines
choice='^(move [1-4]( terastallize)?|switch [2-6])$'
for input in "$(cat lines)"$'\n'"$request" "$request"$'\n'"$(cat lines)"; do
  run 0 bot --playouts 300 --seed 1 <<<"$input"
  prints "$choice"
  [[ "$(wc -l <out)" == 1 && ! -s err ]] || fail "one request takes one line, and no warning"
done
refusal="|error|[Invalid choice] Can't move: no"
run 0 bot --playouts 300 < <(cat lines - <<<"$request" && yes "$refusal" | head -9)
[[ "$(sort -u out | grep -cE "$choice")" == 3 && "$(tail -n +4 out)" == default ]] ||
  fail "it must try three choices, then the default, and then stop"
run 0 bot --json < <(sed 's/^|gen|9/|gen|0/; s/^|tier|.*/|tier|Nothing/' lines && echo "$request")
prints '^\{"choice":"default","value":null,'
grep -q 'falling back' err || fail "it falls back in silence"
refuses 'nowhere.txt' bot --sets nowhere.txt

# review
sed 's/Ada/<b>\&Ada/' duel.log >named.log
run 0 review named.log --sets duel-sets.txt --playouts 1200 --chart chart.svg --threads 1
prints '^ +1 +[0-9]+% [#.]{20} .* Stealth Rock( \(\?\))? \| Flash Cannon'
prints 'The log ends before the battle does'
grep -qF '&lt;b&gt;&amp;Ada' chart.svg || fail "the chart lacks a name"
cp out one
run 0 review named.log --sets duel-sets.txt --playouts 1200 --threads 2
same out one
head -n 18 duel.log >short.log
refuses "before the first turn's choices" review short.log

# --policy
run 0 rollout --format gen9randombattle --policy search:10 --battles 2
prints 'with a search of 10 play-outs for each choice'
mkdir pool && cp gen9doubles-*.txt pool
run 0 matchups pool --format gen9doubles --policy greedy --battles 4 --json --heat-map map.svg
prints '"policy": "greedy"'
grep -q 'with greedy choices' map.svg || fail "the picture does not say what was played"
refuses '--policy: a policy is' rollout --format gen9randombattle --policy best

exit $((failures > 0))
