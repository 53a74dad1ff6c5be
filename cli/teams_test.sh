#!/bin/bash
# Legality, random teams, and the commands that stand in for Showdown's.
set -uo pipefail
source cli/test_helpers.sh

warns() { grep -qF -- "$1" err || fail "standard error lacks: $1"; }

run 0 generate-team gen9ou 1,2,3,4
mv out packed
run 0 generate-team gen9ou 1,2,3,4
same out packed
run 0 validate-team gen9ou <packed
[[ ! -s out && ! -s err ]] || fail "a legal team got an answer"
run 0 export-team <packed
mv out exported
run 0 json-team <exported
mv out team.json
run 0 pack-team <team.json
mv out repacked
run 0 export-team <repacked
same out exported

printf 'Koraidon\nEVs: 1 HP\n- Spore\n' >illegal.txt
run 1 validate-team gen9ou <illegal.txt
warns 'Koraidon is banned'
run 1 validate-team gen9ou --json <illegal.txt
prints '"cause": *"MOVE"'
run 1 validate-team gen9uo <illegal.txt
warns 'unknown format'
run 1 export-team </dev/null
run 0 team --format gen9ou illegal.txt
warns 'Koraidon is banned'
run 0 battle --format gen9ou illegal.txt illegal.txt

echo 'Greninja|||S|surf|||||||' >special.txt
run 0 team --format gen7ou special.txt
prints 'Ability: Battle Bond'

run 0 generate-team --count 3
[[ $(sort -u out | wc -l) == 3 ]] || fail "not three teams"
run 0 rollout --format gen9randomdoublesbattle --battles 50
prints '^50 battles'
run 0 battle --format gen7randombattle --turns 1
prints 'Turn 1'

cat >input <<'END'
# A comment.
>version 812501ede
>start {"formatid":"gen9randombattle","seed":[1,2,3,4],"rated":"Rated battle"}
>player p1 {"name":"Alice","rating":1500,"seed":[5,6,7,8]}
>player p2 {"name":"Bob"}
>reseed 4,3,2,1
>p1 default
>p2 default
>tiebreak
END
run 0 simulate-battle --save replay.json <input
prints '^\|player\|p1\|Alice\|\|1500$'
prints '^\|rated\|'
prints '^\|(win\||tie$)'
run 0 replay replay.json
prints '^\|turn\|2$'
run 0 simulate-battle -S <input
! grep -q 'request\|split' out || fail "a spectator saw secrets"

exit $((failures > 0))
