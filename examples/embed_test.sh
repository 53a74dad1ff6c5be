#!/bin/bash
# With either team, the player that searches beats the one that does not.
set -euo pipefail
one=examples/teams/gen9singles-balance.txt
other=examples/teams/gen9singles-offense.txt
examples/embed "$one" "$other" | tail -n 1 | grep 'P1 wins'
examples/embed "$other" "$one" | tail -n 1 | grep 'P1 wins'
