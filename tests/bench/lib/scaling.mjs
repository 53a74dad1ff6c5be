// How the command line's time and memory go with threads and battles, and how soon it answers.
import {run} from './programs.mjs';

const TEAMS = ['rain', 'sun'].map((name) => `examples/teams/gen9doubles-${name}.txt`);
const CALC = ['calc', '252+ Atk Choice Band Garchomp', 'Earthquake', '252 HP Sitrus Berry Incineroar'];

/** From start to exit. GNU time is the parent, since a child's peak memory is at least its parent's. */
function measure(cli, args) {
  const start = performance.now();
  const {stderr} = run('time', ['-f', '%M', cli, ...args]);
  return {ms: performance.now() - start, mb: (Number(stderr.trim().split('\n').at(-1)) * 1024) / 1e6};
}

export function scale({cli, battles}) {
  const rollout = (count, threads) => measure(cli, ['rollout', '--format', 'gen9doubles', ...TEAMS, '--battles', count, '--threads', threads]);
  const [few, many, shared] = [rollout(5 * battles, 1), rollout(50 * battles, 1), rollout(50 * battles, 2)];
  const calcs = Array.from({length: 9}, () => measure(cli, CALC)).sort((a, b) => a.ms - b.ms);
  return {
    threads: many.ms / shared.ms, tenfold: many.ms / few.ms, fewMb: few.mb, manyMb: many.mb, calcMs: calcs[4].ms, calcMb: calcs[4].mb,
  };
}
