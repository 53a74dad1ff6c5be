#!/bin/bash
# Usage: fuzz.sh PROGRAM NAME [FLAG OF LIBFUZZER...]
# Runs a fuzzer on its seeds. New inputs and findings go to TEST_TMPDIR.
set -euo pipefail
work="$TEST_TMPDIR"
seeds=("tests/fuzz/cases/$2")
[[ "$2" != team && "$2" != c ]] || seeds+=(examples/teams)
[[ "$2" != state && "$2" != c ]] || seeds+=(examples/states)
[[ "$2" != follow ]] || seeds+=(examples/logs)
mkdir -p "$work/corpus"
export UBSAN_OPTIONS=print_stacktrace=1
exec "$1" -artifact_prefix="$work/" -dict=tests/fuzz/words.dict -max_len=16384 -timeout=30 -print_final_stats=1 \
  "${@:3}" "$work/corpus" "${seeds[@]}"
