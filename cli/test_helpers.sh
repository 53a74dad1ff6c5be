# shellcheck shell=bash
# What the tests of the program share. They run among copies of the examples.
pokeround="$PWD/cli/pokeround"
cp -L examples/teams/*.txt examples/states/*.textproto "$TEST_TMPDIR"
cd "$TEST_TMPDIR" || exit 1
chmod u+w ./*.txt ./*.textproto
failures=0

fail() {
  echo "FAILED at line ${BASH_LINENO[-2]}: $*"
  head -n 40 out err
  failures=$((failures + 1))
}

# run STATUS ARGUMENT...
run() {
  "$pokeround" "${@:2}" >out 2>err
  local status=$?
  ((status == $1)) || fail "exit status $status, not $1"
}

prints() { grep -qE -- "$1" out || fail "no line like: $1"; }
same() { cmp "$1" "$2" || fail "$1 and $2 differ"; }

# refuses TEXT ARGUMENT...
refuses() {
  run 2 "${@:2}"
  grep -qF -- "$1" err || fail "the error lacks: $1"
  [[ ! -s out ]] || fail "it printed a result too"
}
