// Holds the engine's random teams against Showdown's: frequencies, limits and speed. docs/random_teams.md has the method.
import {execFileSync} from 'node:child_process';
import {parseArgs} from 'node:util';
import {RANDOM_FORMATS, sample} from './samples.mjs';
import {Dex} from './showdown.mjs';
import {findLimits, mostInATeam, readTeams} from './team_limits.mjs';

const text = (fallback) => ({type: 'string', default: fallback});
const {values: flags} = parseArgs({
  options: {driver: text(''), formats: text(RANDOM_FORMATS.join()), count: text('20000'), seed: text('3'), speed: text('200')},
});
const [count, seed] = [Number(flags.count), Number(flags.seed)];
const TABLE_SEEDS = [1, 2];
const KINDS = {species: '', moves: 'm:', items: 'i:', abilities: 'a:'};

function tally(teams, prefix) {
  const counts = new Map();
  for (const set of teams.flat()) {
    const keys = prefix ? set.words.filter((word) => word.startsWith(prefix)).map((word) => `${set.species}+${word}`) : [set.species];
    for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

/** The share of all occurrences that would have to move for two samples to agree. */
function distance(a, b) {
  let [apart, all] = [0, 0];
  for (const key of new Set([...a.keys(), ...b.keys()])) {
    const [x, y] = [a.get(key) ?? 0, b.get(key) ?? 0];
    apart += Math.abs(x - y);
    all += x + y;
  }
  return apart / all;
}

function check(format) {
  const input = `${JSON.stringify({job: 'deal', format, count, seed})}\n`;
  const dealt = JSON.parse(execFileSync(flags.driver, {input, maxBuffer: 1 << 30}));
  if (dealt.error) throw new Error(dealt.error);
  const fresh = sample(format, seed, count);
  const known = new Map();
  const [theirs, first, second, ours] = [fresh, ...TABLE_SEEDS.map((number) => sample(format, number, count)), dealt]
    .map(({teams}) => readTeams(teams, known).teams);

  const distances = Object.entries(KINDS).map(([kind, prefix]) => {
    const measure = (teams) => distance(tally(theirs, prefix), tally(teams, prefix));
    return {kind, ours: measure(ours), theirs: measure(first)};
  });
  const limits = findLimits(Dex.forFormat(format), {sets: [...known.values()], teams: [...theirs, ...first, ...second]});
  const most = mostInATeam(limits.map((limit) => limit.sets), ours);
  const broken = limits.filter((limit, index) => most[index] > limit.most).map((limit) => limit.name);
  const speed = fresh.seconds / dealt.seconds;

  const percent = (share) => `${(100 * share).toFixed(2)}%`;
  console.log(`${format}: ${distances.map((d) => `${d.kind} ${percent(d.ours)} (Showdown's own ${percent(d.theirs)})`).join(', ')}`);
  console.log(`  ${broken.length} of ${limits.length} limits broken ${broken.slice(0, 8).join('; ')}`);
  console.log(`  ${(1e6 * dealt.seconds / count).toFixed(2)} µs a team, ${speed.toFixed(0)} times as fast`);
  return distances.every((d) => d.ours <= 2 * d.theirs) && !broken.length && speed >= Number(flags.speed);
}

if (!flags.driver || TABLE_SEEDS.includes(seed)) throw new RangeError('give --driver PROGRAM, and a --seed that the tables were not made from');
process.exitCode = Number(!flags.formats.split(',').map(check).every(Boolean));
