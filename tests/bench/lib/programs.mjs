// Running other programs, and building ours.
import {spawnSync} from 'node:child_process';
import {realpathSync} from 'node:fs';
import {fileURLToPath} from 'node:url';

export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));

/** A measurement that this machine cannot make. It is reported, and the others go on. */
export class Missing extends Error {}

/** Its result, whatever its exit status. */
export function attempt(program, args, options = {}) {
  const result = spawnSync(program, args.map(String), {cwd: ROOT, encoding: 'utf8', ...options});
  if (result.error?.code === 'ENOENT') throw new Missing(`${program} is not installed`);
  return result;
}

/** The same for a program that must succeed. */
export function run(program, args, options) {
  const result = attempt(program, args, options);
  if (result.status !== 0) throw new Error(`${program} failed: ${result.stderr?.trim() || result.error?.message || result.signal || result.status}`);
  return result;
}

/** The path of a release build of a target such as //cli:pokeround. */
export function build(target) {
  run(`${ROOT}bazelw`, ['build', '--config=release', target], {stdio: ['ignore', 2, 2]});
  return realpathSync(`${ROOT}bazel-bin/${target.slice(2).replace(':', '/')}`);
}

export const shellWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** The numbers that `pattern` captures in a program's output. */
export function numbersIn(text, pattern) {
  const match = text.match(pattern);
  if (!match) throw new Error(`no figures in this output: ${text}`);
  return match.slice(1).map(Number);
}
