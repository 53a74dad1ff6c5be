#!/usr/bin/env node
// Compares the engine's log and requests with Showdown's, under the referee's luck. README.md says what is compared.
import {Driver} from '../referee/lib/driver.mjs';
import {readFlags} from '../referee/lib/flags.mjs';
import {newBattle} from '../referee/lib/formats.mjs';
import {differences} from '../referee/lib/snapshot.mjs';
import {Tally, verdict} from '../referee/lib/tally.mjs';
import {BATTLE_FLAGS, formatsWithPools, linesOf, viewOf} from './lib/common.mjs';
import {transcriptOf} from './lib/transcript.mjs';

const flags = readFlags({...BATTLE_FLAGS, need: '99', examples: '3', rank: '0', show: undefined});
const MAIN = /^\|(move|switch|drag|faint|-damage|-heal)\|/;
const MOST_STRAYS_PER_THOUSAND = 15;
const SEVERAL_TARGETS = ['allAdjacent', 'allAdjacentFoes', 'foeSide'];

/** The driver's replay. It takes the luck in the order of DrawKind. */
async function ours({request}, driver) {
  const steps = request.steps.map(({choices, luck: {accuracy, crit, roll, secondary, hits, tie, other}}) =>
    ({choices, luck: [accuracy, crit, roll, secondary, hits, tie * 65535, other]}));
  const reply = await driver.ask({...request, steps});
  if (reply.error) throw new Error(reply.error);
  return reply.updates.map((update) => ({...update, log: linesOf(update.log)}));
}

const dexes = new Map();

/** Leaves out what the engine has no notion of: time, shininess, and the foe whom Showdown names at random for a move that aims at both. */
function comparable(lines, setup) {
  if (!dexes.has(setup.rules)) dexes.set(setup.rules, newBattle(setup).dex);
  return lines.filter((line) => !/^\|(t:|-hint|debug)\|/.test(line)).map((line) => {
    const parts = line.replace(', shiny', '').split('|');
    const several = setup.active === 2 && parts[4] && ['move', '-anim'].includes(parts[1]) &&
      (line.includes('|[spread]') || SEVERAL_TARGETS.includes(dexes.get(setup.rules).moves.get(parts[3].replace(/^Z-/, '')).target));
    if (several) parts[4] = parts[4].slice(0, 2);
    return parts.join('|');
  });
}

/** The lines that only one of the lists has, by their longest common subsequence. */
function unmatched(expected, actual) {
  const common = Array.from({length: expected.length + 1}, () => new Uint16Array(actual.length + 1));
  for (let i = expected.length - 1; i >= 0; i--) {
    for (let j = actual.length - 1; j >= 0; j--) {
      common[i][j] = expected[i] === actual[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const found = [];
  for (let i = 0, j = 0; i < expected.length || j < actual.length;) {
    if (expected[i] === actual[j]) i++, j++;
    else if (j === actual.length || (i < expected.length && common[i + 1][j] >= common[i][j + 1])) found.push(`lacks ${expected[i++]}`);
    else found.push(`adds  ${actual[j++]}`);
  }
  return found;
}

// A server's validator fills in "No Ability".
const plain = (request) => JSON.parse(JSON.stringify(request).replaceAll(', shiny', '').replaceAll('"baseAbility":""', '"baseAbility":"noability"'));
const ranking = new Map();
const count = {lines: 0, strays: 0, requests: 0, otherRequests: 0};

function note(difference, place) {
  const shape = difference.replace(/p\d[ab]?: [^|]+/g, 'P').replace(/\d+\/\d+\w?/, 'HP').replace(/\.\d\b/g, '');
  ranking.set(shape, {times: (ranking.get(shape)?.times ?? 0) + 1, place});
}

/** The first difference in the main lines, if there is one. Counts all others. */
function compare(transcript, updates) {
  let first;
  transcript.updates.forEach((theirs, step) => {
    const place = `${transcript.id} step ${step}`;
    const view = (update, privy) => comparable(viewOf(update.log, privy), transcript.request);
    for (const privy of [['p1', 'p2'], []]) {
      const [found] = unmatched(...[theirs, updates[step]].map((update) => view(update, privy).filter((line) => MAIN.test(line))));
      if (found) first ??= `${place}: ${found}`;
    }
    const expected = view(theirs, ['p1', 'p2']);
    const strays = unmatched(expected, view(updates[step], ['p1', 'p2']));
    count.lines += expected.length;
    count.strays += strays.length;
    for (const stray of strays) note(stray, place);
    theirs.requests.forEach((request, side) => {
      if (!request) return;
      const [found] = differences(plain(request), updates[step].requests[side], 'request');
      count.requests++;
      if (found) count.otherRequests++, note(found, place);
    });
  });
  return first;
}

async function show(id, driver) {
  const transcript = transcriptOf(id);
  const updates = await ours(transcript, driver);
  transcript.updates.forEach((theirs, step) => {
    const [expected, actual] = [theirs, updates[step]].map(({log}) => comparable(viewOf(log, ['p1', 'p2']), transcript.request));
    console.log([`step ${step}`, ...expected, ...unmatched(expected, actual)].join('\n'));
  });
}

async function check(driver) {
  const tallies = [];
  for (const [format, pools] of formatsWithPools(flags)) {
    for (const pool of pools) {
      const tally = new Tally();
      for (let number = 1; number <= Number(flags.count); number++) {
        const transcript = transcriptOf(`${format}/${pool}/${flags.seed}/${number}`);
        const difference = compare(transcript, await ours(transcript, driver));
        if (difference) tally.failures.push(difference);
        else tally.passed++;
      }
      tally.print(`${format} ${pool}`, 0);
      for (const failure of tally.failures.slice(0, Number(flags.examples))) console.log(`  ${failure}`);
      tallies.push(tally);
    }
  }
  const commonest = [...ranking].sort((a, b) => b[1].times - a[1].times).slice(0, Number(flags.rank));
  for (const [shape, {times, place}] of commonest) console.log(`${times}\t${shape}\t${place}`);
  const perThousand = (1000 * count.strays) / count.lines;
  const requests = 100 - (100 * count.otherRequests) / count.requests;
  console.log(`all kinds of line: ${perThousand.toFixed(2)} lacking or added per 1,000 of Showdown's ${count.lines}`);
  console.log(`requests: ${requests.toFixed(2)}% of ${count.requests} identical`);
  verdict(tallies, Number(flags.need));
  if (perThousand > MOST_STRAYS_PER_THOUSAND || requests < Number(flags.need)) process.exitCode = 1;
}

const driver = new Driver(flags.driver);
try {
  await (flags.show ? show(flags.show, driver) : check(driver));
} finally {
  driver.close();
}
