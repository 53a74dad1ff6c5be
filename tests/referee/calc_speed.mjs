#!/usr/bin/env node
// Times the same hits on the Smogon calculator and on the engine's batch call, one thread each, in one run.
import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {resolve} from 'node:path';
import {fileURLToPath} from 'node:url';
import {Teams} from './lib/showdown.mjs';
import {calculate, Field, Move, Pokemon} from '@smogon/calc';
import {readFlags} from './lib/flags.mjs';

const flags = readFlags({bench: undefined, root: fileURLToPath(new URL('../..', import.meta.url)), need: '0'});
const TEAMS = ['doubles-rain', 'doubles-sun', 'singles-balance', 'singles-offense'];
const ROUNDS = 5;

const sets = TEAMS.flatMap((name) => Teams.import(readFileSync(`${flags.root}/examples/teams/gen9${name}.txt`, 'utf8')));
const fighters = sets.map(({species, level, nature, evs, ivs, ability, item}) =>
  new Pokemon(9, species, {level, nature: nature || undefined, evs, ivs, ability, item: item || undefined}));
const attacks = sets.flatMap(({moves}, i) => moves.map((name) => [fighters[i], new Move(9, name)]))
  .filter(([, move]) => move.category !== 'Status');
const field = new Field();

/** Only `calculate` is timed, in CPU time, on objects that were built before. */
function smogonRound() {
  let topRolls = 0;
  const start = process.cpuUsage();
  for (const [attacker, move] of attacks) {
    for (const defender of fighters) {
      const {damage} = calculate(9, attacker, defender, move, field);
      const firstHit = Array.isArray(damage[0]) ? damage[0] : damage;
      topRolls += Array.isArray(firstHit) ? firstHit.at(-1) : firstHit;
    }
  }
  return {ns: (1000 * process.cpuUsage(start).user) / (attacks.length * fighters.length), topRolls};
}

const rounds = Array.from({length: 4 * ROUNDS}, smogonRound);
const smogon = Math.min(...rounds.map(({ns}) => ns));
const {benchmarks} = JSON.parse(execFileSync(resolve(flags.bench), [
  '--benchmark_format=json', `--benchmark_repetitions=${ROUNDS}`, '--benchmark_min_time=0.1s',
], {cwd: flags.root, encoding: 'utf8'}));
const runs = (name) => benchmarks.filter((run) => run.name === name);
const best = (name) => Math.min(...runs(name).map((run) => (run.items_per_second ? 1e9 / run.items_per_second : run.cpu_time)));

const [{hits, top_rolls: topRolls}] = runs('Batch/vector');
if (hits !== attacks.length * fighters.length || Math.abs(topRolls / rounds[0].topRolls - 1) > 0.05) {
  throw new Error('the damage differs: the two did not do the same work');
}
console.log(`${hits} hits, best of several rounds. @smogon/calc: ${(smogon / 1000).toFixed(1)} µs a hit`);
for (const [name, what] of [['Batch', 'a whole hit'], ['SixteenRolls', 'its 16 rolls alone']]) {
  const [vector, scalar] = [best(`${name}/vector`), best(`${name}/scalar`)];
  console.log(`${what}: ${vector.toFixed(1)} ns in lanes, ${scalar.toFixed(1)} ns scalar, a gain of ${(scalar / vector).toFixed(2)}`);
}
for (const name of ['doubles_level_50', 'singles_level_100']) {
  console.log(`a spread for two threats, ${name.replaceAll('_', ' ')}: ${best(`TwoThreats/${name}`).toFixed(1)} ms`);
}
const ratio = smogon / best('Batch/vector');
console.log(`times the calculator's speed: ${Math.round(ratio)} (needed: ${flags.need})`);
process.exitCode = ratio >= Number(flags.need) ? 0 : 1;
