# Sourced. Installs the toolchain on first use and puts it on PATH.
# The directory is named after the specs: Bazel does not track the compiler's
# own headers, so a change of specs must be a change of path.
specs="$(dirname "${BASH_SOURCE[0]}")/../third_party/conda_specs.txt"
cache="${POKEROUND_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pokeround}"
export POKEROUND_PREFIX="$cache/env-$(sha256sum <"$specs" | cut -c1-12)"
if [[ ! -e "$POKEROUND_PREFIX/.complete" ]]; then
  micromamba create -y -r "$cache/mamba" -p "$POKEROUND_PREFIX" \
    --override-channels -c conda-forge -f "$specs" >&2
  touch "$POKEROUND_PREFIX/.complete"
fi
export PATH="$POKEROUND_PREFIX/bin:/usr/bin:/bin"
export JAVA_HOME="$POKEROUND_PREFIX/lib/jvm"
