#!/bin/bash
# Nothing is lost: what the program does with its users' files and streams.
set -uo pipefail
source cli/test_helpers.sh
teams=(--format gen9doubles gen9doubles-rain.txt gen9doubles-sun.txt)
cp gen9doubles-rain.txt rain.kept
cat >input.txt <<'END'
>start {"formatid":"gen9ou","seed":[1,2,3,4]}
>player p1 {"team":"Mew\n- Pound"}
>player p2 {"team":"Mew\n- Pound"}
>p1 default
>p2 default
END

# An output keeps off files of other kinds, and off the run's other outputs.
refuses 'is not a state' battle "${teams[@]}" --out gen9doubles-rain.txt
refuses 'is not a replay' simulate-battle --save gen9doubles-rain.txt <input.txt
same gen9doubles-rain.txt rain.kept
run 0 simulate-battle --save replay.json <input.txt
cp replay.json replay.kept
refuses 'is not a state' replay replay.json --out replay.json
mkdir pool && cp gen9doubles-*.txt pool
refuses 'goes there too' matchups pool --format gen9doubles --csv both --heat-map ./both
refuses 'a folder that exists' matchups pool --format gen9doubles --battles 100000000 --csv first.csv --heat-map no/map.svg
[[ ! -e first.csv && ! -e both ]] || fail "a refused run wrote a file"

# A battle is saved however it ends, and then replaces no file.
run 2 simulate-battle --save replay.json < <(cat input.txt - <<<'>nonsense')
same replay.json replay.kept
same replay-2.json replay.kept
mkfifo pipe
"$pokeround" simulate-battle --save stopped.json <pipe >out 2>err &
exec 3>pipe
cat input.txt >&3
until grep -q '^|turn|1$' out; do sleep 0.05; done
kill -TERM $!
wait $!
(($? == 143)) || fail "SIGTERM did not end it"
exec 3>&-
same stopped.json replay.kept

# Standard streams.
run 0 battle "${teams[@]}" --turns 0 --out -
mv out start.textproto
run 0 step - <start.textproto
prints '^p1 picks its team'
for form in "" --json; do
  run 0 team --format gen9doubles gen9doubles-rain.txt $form
  mv out printed
  run 0 team --format gen9doubles - $form <printed
  same out printed
  [[ ! -s err ]] || fail "team warns of its own output"
done
refuses 'a\u001b[2Jb' team --format gen9ou $'a\e[2Jb'

exit $((failures > 0))
