# Sourced from the root. Installs the packages of package.json on first use, and
# puts their programs on PATH.

if ! command -v node >/dev/null || ! command -v npm >/dev/null; then
  echo "pokeround: this needs Node.js 20.19 or later, with npm" >&2
  return 2
fi
(
  flock 9
  wanted="$(cat package.json bindings/js/package.json web/package.json | sha256sum)"
  [[ -f node_modules/.installed && "$(<node_modules/.installed)" == "$wanted" ]] ||
    { npm install --loglevel=error >&2 && echo "$wanted" >node_modules/.installed; }
) 9<package.json || return
export PATH="$PWD/node_modules/.bin:$PATH"
