# Sourced. Installs the pinned toolchain on first use, exports POKEROUND_PREFIX
# and puts the toolchain in front of the caller's PATH.

pokeround_tools="$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")"
pokeround_cache="$(readlink -m "${POKEROUND_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pokeround}")"

# The directory is named after the specs: Bazel does not track the compiler's
# own headers, so a change of specs must be a change of path.
POKEROUND_PREFIX="$pokeround_cache/env-$(sha256sum <"$pokeround_tools/../third_party/conda_specs.txt" | cut -c1-12)"
export POKEROUND_PREFIX

if [[ ! -e "$POKEROUND_PREFIX/.complete" ]]; then
  "$pokeround_tools/install_toolchain" "$POKEROUND_PREFIX" >&2 </dev/null || return
fi
export PATH="$POKEROUND_PREFIX/bin:$PATH"
