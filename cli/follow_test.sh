#!/bin/bash
# `follow` end to end.
set -uo pipefail
cp -L examples/logs/* "$TEST_TMPDIR"
source cli/test_helpers.sh
as_p1=(duel.log --viewer p1 --team duel-p1.txt)

run 0 follow duel.log
prints 'Garchomp.*55%'
prints 'Stealth Rock'

run 0 follow "${as_p1[@]}" --sets duel-sets.txt
prints '100\.0%.*Choice Scarf'
prints '100\.0%.*Heavy-Duty Boots'
prints 'turn 2: Stealth Rock would have hurt it'
prints 'Sp. Atk at least 327'

# The state goes on to the other commands.
run 0 follow "${as_p1[@]}" --sets duel-sets.txt --turn 2 --out turn2.textproto
run 0 calc --state turn2.textproto Earthquake
prints 'Heatran.*OHKO'
run 0 odds turn2.textproto --p1 'move earthquake' --p2 'move flashcannon'
run 0 advise turn2.textproto --side p1 --playouts 200
run 0 follow "${as_p1[@]}" --json
prints '"text": *"Speed'

refuses 'the log ends in turn 3' follow duel.log --turn 4
refuses '--team needs --viewer' follow duel.log --team duel-p1.txt
refuses 'it holds no battle' follow duel-p1.txt
cp duel.log kept.log
run 2 follow duel.log --out duel.log
same duel.log kept.log

sed 's/^|upkeep/|mystery|1/' duel.log >unknown.log
run 0 follow unknown.log
grep -q 'line 26.*mystery' err || fail "the unknown line is not named"
sed 's/Gyarados|Gyarados/Mew|Mew/' duel.log >wrong.log
refuses 'line 29' follow wrong.log
head -c 560 duel.log >cut.log
run 0 follow cut.log
prints 'Garchomp.*55%'

exit $((failures > 0))
