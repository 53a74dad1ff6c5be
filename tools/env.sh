# Sourced. Installs the pinned toolchain on first use, exports POKEROUND_PREFIX
# and puts the toolchain in front of the caller's PATH.

pokeround_tools="$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")"
pokeround_cache="$(readlink -m "${POKEROUND_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pokeround}")"

# Prints where the packages of a file of specs are, once it has installed them.
# The directory is named after the specs: Bazel does not track the compiler's
# own headers, so a change of specs must be a change of path.
pokeround_prefix_for() {
  local prefix
  prefix="$pokeround_cache/env-$(sha256sum <"$1" | cut -c1-12)"
  [[ -e "$prefix/.complete" ]] || "$pokeround_tools/install_toolchain" "$prefix" "$1" >&2 </dev/null || return
  echo "$prefix"
}

POKEROUND_PREFIX="$(pokeround_prefix_for "$pokeround_tools/../third_party/conda_specs.txt")" || return
export POKEROUND_PREFIX
export PATH="$POKEROUND_PREFIX/bin:$PATH"
