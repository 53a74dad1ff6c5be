// One round against each peer. A round gives its time, ours, and their ratio.
import {homedir} from 'node:os';
import {join} from 'node:path';
import {attempt, Missing, numbersIn, ROOT, run, shellWord} from './programs.mjs';

// As speed.mjs has them.
const MAX_TURNS = 300;
const SEED = 1;

export function againstShowdown({driver, matchups, battles}, format, pool) {
  if (pool === 'real' && !process.env.REFEREE_TEAMS) throw new Missing('REFEREE_TEAMS names no folder of real teams');
  const {stdout} = run(`${ROOT}tests/referee/run`, [
    'speed', '--driver', shellWord(driver), '--formats', format, '--pool', pool, '--matchups', matchups, '--battles', battles, '--seed', SEED,
  ]);
  const [theirs, ours, ratio] = numbersIn(stdout, /Showdown ([\d.]+) µs.*engine ([\d.]+) µs.*speed: (\d+)/s);
  return {theirs, ours, ratio};
}

export function againstCalculator({calc}) {
  const {stdout} = run(process.execPath, [`${ROOT}tests/referee/calc_speed.mjs`, '--bench', calc]);
  const [theirs, ns, ratio] = numbersIn(stdout, /calc: ([\d.]+) µs.*a whole hit: ([\d.]+) ns.*speed: (\d+)/s);
  return {theirs, ours: ns / 1000, ratio};
}

export function buildPokeEngine() {
  const {POKEROUND_CACHE, XDG_CACHE_HOME} = process.env;
  const target = join(POKEROUND_CACHE ?? join(XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'pokeround'), 'poke-engine');
  const manifest = `${ROOT}tests/bench/poke_engine/Cargo.toml`;
  const {status} = attempt('cargo', ['build', '--release', '--manifest-path', manifest, '--target-dir', target], {stdio: ['ignore', 2, 2]});
  if (status !== 0) throw new Missing('cargo could not build it');
  return `${target}/release/playouts`;
}

/** A Pokémon of a Showdown battle in poke-engine's notation, so with Showdown's stats and PP. */
function pokeEngineNotation({species, set, level, maxhp, ability, item, storedStats, moveSlots, teraType}) {
  const types = [species.types[0], species.types[1] ?? 'typeless'];
  const evs = ['hp', 'atk', 'def', 'spa', 'spd', 'spe'].map((stat) => set.evs[stat]).join(';');
  const moves = [0, 1, 2, 3].map((i) => `${moveSlots[i]?.id ?? 'none'};false;${moveSlots[i]?.pp ?? 0}`);
  const {atk, def, spa, spd, spe} = storedStats;
  return [
    species.id, level, ...types, ...types, maxhp, maxhp, ability, ability, item || 'none', set.nature || 'serious', evs,
    atk, def, spa, spd, spe, 'none', 0, 0, species.weightkg, ...moves, false, false, teraType,
  ].join();
}

/** On the teams that speed.mjs draws, pair by pair. A pair on which it crashes or hangs counts for neither engine. */
export async function againstPokeEngine({driver: path, matchups, battles}, harness) {
  // Only now, as the first round against Showdown installs what these import.
  const [{Driver}, {FORMATS, newBattle}, {newSetup}, {Random}] = await Promise.all(
    ['driver', 'formats', 'pools', 'random'].map((name) => import(`../../referee/lib/${name}.mjs`)),
  );
  const random = new Random(`gen9singles/${SEED}`);
  const driver = new Driver(shellWord(path));
  const [ours, theirs] = [0, 1].map(() => ({ms: 0, turns: 0}));
  let [pairs, unknown] = [0, 0];
  try {
    await driver.ask({job: 'ping'});
    for (let seed = 0; seed < matchups; seed++) {
      const setup = newSetup(FORMATS.gen9singles, 'random', random);
      const members = newBattle(setup).sides.flatMap((side) => side.pokemon.map(pokeEngineNotation));
      const {status, stdout} = attempt(harness, [battles, MAX_TURNS, seed, ...members], {timeout: 30_000});
      if (status !== 0) continue;
      const peer = JSON.parse(stdout);
      const start = performance.now();
      const reply = await driver.ask({job: 'playouts', ...setup, battles, max_turns: MAX_TURNS, seed});
      ours.ms += performance.now() - start;
      if (reply.error) throw new Error(reply.error);
      ours.turns += reply.turns;
      theirs.ms += peer.ms;
      theirs.turns += peer.turns;
      unknown += peer.unknown;
      pairs++;
    }
  } finally {
    driver.close();
  }
  if (pairs === 0) throw new Missing('it finished none of the pairs of teams');
  const [theirTime, ourTime] = [theirs, ours].map(({ms, turns}) => (1000 * ms) / turns);
  const [theirLength, ourLength] = [theirs, ours].map(({turns}) => turns / pairs / battles);
  return {theirs: theirTime, ours: ourTime, ratio: theirTime / ourTime, theirLength, ourLength, pairs, unknown};
}

/** Anyone can take a name on PyPI, so this installs nothing. */
export function lookUpOnPypi(name) {
  const {status, stderr} = attempt('python3', ['-m', 'pip', 'index', 'versions', '--retries', 1, name]);
  if (status === 0) return 'PyPI has a package of this name, but there is no harness for it';
  return stderr.includes('No matching distribution') && !stderr.includes('Retrying') ? 'pip finds no such package' : 'pip could not ask PyPI';
}
