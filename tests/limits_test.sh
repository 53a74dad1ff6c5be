#!/bin/bash
# What is past a limit of docs/limits.md is refused, within 512 MB of memory.
set -u
pokeround="$PWD/cli/pokeround"
team="$PWD/examples/teams/gen9singles-balance.txt"
cd "$TEST_TMPDIR" || exit 1
failures=0

# says STATUS TEXT ARGUMENT...
says() {
  "$pokeround" "${@:3}" &>out
  local status=$?
  ((status == $1)) && grep -qF -- "$2" out && return
  echo "FAILED: ${*:3}: expected status $1 and \"$2\", got $status and: $(head -c 500 out)"
  failures=$((failures + 1))
}

# A sanitizer reserves terabytes of addresses.
grep -qaE '__[at]san_init' "$pokeround" || ulimit -v $((512 * 1024))

# repeat COUNT TEXT
repeat() { yes "$2" | head -n "$1" | tr -d '\n'; }

truncate --size 1G huge
says 2 'over the limit of 4194304 bytes' team --format gen9ou huge
says 2 'over the limit of 4194304 bytes' step huge
says 2 'over the limit of 4194304 bytes' calc --query huge
says 2 'over the limit of 4194304 bytes' formula --query huge
says 2 'over the limit of 4194304 bytes' step - < <(yes)
says 2 'over the limit' check huge

repeat 50000 '{"p1":' >deep.json
says 2 'deep.json: ' step deep.json
says 2 'deep' team --format gen9ou - < <(repeat 30000 '{"a":[')
repeat 50000 'p1 {' >deep.textproto
says 2 'line 1, column' step deep.textproto
# Each byte opens a group of the field 15.
repeat 400000 '{' >deep.binpb
says 2 'not a binary' step deep.binpb

# Empty messages take the most memory for their size.
{ echo 'p1 { bench: [' && repeat 1000000 '{},'; } >wide.textproto
says 2 'over the limit of 100000 opening braces' step wide.textproto
repeat 200000 $'\x1a\x02\x32\x01' >wide.binpb
says 2 'over the limit of 524288 bytes' step wide.binpb

state='state { p1 { active { species: "Mew" } } p2 { active { species: "Mew" } } }'
says 2 'steps: over the limit of 10000' check - < <(echo "$state" && repeat 10001 'steps {}')
says 2 'steps[0]: over the limit of 1000 ' check - < <(echo "$state steps {" && repeat 1001 'events {}' && echo '}')

mkdir pool
touch pool/{1..1001}.txt
says 2 'over the limit of 1000' matchups pool --format gen9ou
rm pool/*

# A name stays one harmless cell, whatever its bytes.
cp "$team" pool/$'\t=a|b\n<c>\xef\xbf\xbf\xe9.txt'
cp "$team" pool/other.txt
says 0 "team,'=a|b <c> é,other,mean" matchups pool --format gen9ou --battles 1 --heat-map map.svg
grep -F '>=a|b &lt;c&gt; é</text>' map.svg && ((failures == 0))
