// Teams from Showdown's generators, which are a black box here. They take minutes to draw, so they are kept.
import {existsSync, mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {Teams} from './showdown.mjs';

export const RANDOM_FORMATS = [
  'gen9randombattle', 'gen9randomdoublesbattle', 'gen9championsrandombattle', 'gen8randombattle', 'gen7randombattle',
  ...[6, 5, 4, 3, 2, 1].map((gen) => `gen${gen}randombattle`),
];

const FOLDER = join(tmpdir(), 'pokeround-showdown-0.11.11-teams');

/** Gives `{teams, seconds}`, where each team is packed. Different seeds give independent samples. */
export function sample(format, seed, count) {
  const path = join(FOLDER, `${format}-${seed}-${count}.json`);
  if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8'));
  const generator = Teams.getGenerator(format, `${seed},1,2,3`);
  const start = process.cpuUsage();
  const drawn = Array.from({length: count}, () => generator.getTeam());
  const {user, system} = process.cpuUsage(start);
  const result = {teams: drawn.map((team) => Teams.pack(team)), seconds: (user + system) / 1e6};
  mkdirSync(FOLDER, {recursive: true});
  writeFileSync(path, JSON.stringify(result));
  return result;
}
