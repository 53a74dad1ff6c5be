#!/bin/bash
# The plugin workspace's battle, and its overlay on the command line.
set -euo pipefail
readonly buffs=examples/plugin/buffs.textproto
readonly saved="$TEST_TMPDIR/saved.textproto" bad="$TEST_TMPDIR/bad.textproto"

# refused TEXT ARGUMENT...
refused() {
  local output
  if output="$(cli/pokeround "${@:2}" 2>&1)"; then return 1; fi
  grep -F "$1" <<<"$output"
}

log="$(examples/plugin_play examples/plugin/team.txt "$buffs")"
grep 'Spite Stone acts' <<<"$log"
grep -A2 "uses Shadow Ram on P.'s Snorlax" <<<"$log" | grep 'super effective'
tail -n 1 <<<"$log" | grep 'wins'

for format in gen9 gen6; do
  cli/pokeround calc --format "$format" --overlay "$buffs" Snorlax "Shadow Ram" Mew --explain |
    grep 'Starting power.* 90'
done
refused 'unknown move "Shadow Ram"' calc Snorlax "Shadow Ram" Mew
cli/pokeround team --format gen9ou --overlay "$buffs" - <<<$'Snorlax\n- shadowram' | grep 'Shadow Ram'

# A state remembers its overlay.
cli/pokeround step examples/states/endgame.textproto --overlay "$buffs" --p1 random --p2 random --out "$saved"
refused 'no plugin or overlay named "buffs" is loaded' step "$saved"
cli/pokeround step "$saved" --overlay "$buffs"
cli/pokeround rollout examples/states/endgame.textproto --overlay "$buffs" --battles 10 --json | grep '@@@buffs"'
cli/pokeround speed --state examples/states/endgame.textproto --overlay "$buffs"

printf '\nmoves { id: "pound" pp: 0 }\n' >"$bad"
refused "$bad: line 2: Pound: pp: expected 1 to 64, not 0" calc --overlay "$bad" Mew Pound Mew
