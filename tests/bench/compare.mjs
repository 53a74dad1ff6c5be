#!/usr/bin/env node
// Times pokeround and its peers in one run. Prints tables, and draws the chart of docs/performance.md.
import {accessSync, constants, writeFileSync} from 'node:fs';
import {availableParallelism, cpus, totalmem} from 'node:os';
import {dirname, resolve} from 'node:path';
import {readFlags} from '../referee/lib/flags.mjs';
import {barChart} from './lib/chart.mjs';
import {againstCalculator, againstPokeEngine, againstShowdown, buildPokeEngine, lookUpOnPypi} from './lib/peers.mjs';
import {build, Missing, ROOT} from './lib/programs.mjs';
import {scale} from './lib/scaling.mjs';

const USAGE = `usage: tests/bench/compare.mjs [--rounds 3] [--matchups 30] [--battles 2000] [--chart docs/speed.svg]
  [--formats FORMAT/POOL,...]              what Showdown plays, besides gen9singles/random
  [--driver FILE --cli FILE --calc FILE]   programs to use in place of release builds
The pool "real" needs REFEREE_TEAMS, poke-engine needs cargo, and peak memory needs GNU time.`;
const TARGETS = {driver: '//tests/referee:driver', cli: '//cli:pokeround', calc: '//tests/bench:calc'};
const SINGLES = 'gen9singles/random';

function readSettings() {
  const flags = readFlags({
    rounds: '3', matchups: '30', battles: '2000', chart: `${ROOT}docs/speed.svg`, driver: undefined, cli: undefined, calc: undefined,
    formats: 'gen7singles/random,gen8doubles/random,gen9doubles/random,gen9doubles/real,championsdoubles/real',
  });
  for (const name of ['rounds', 'matchups', 'battles']) {
    if (!/^[1-9]\d*$/.test(flags[name])) throw new RangeError(`--${name} takes a whole number from 1, not "${flags[name]}"`);
    flags[name] = Number(flags[name]);
  }
  flags.formats = [...new Set([SINGLES, ...flags.formats.split(',').filter(Boolean)])];
  const odd = flags.formats.find((entry) => !/^\w+\/\w+$/.test(entry));
  if (odd) throw new RangeError(`--formats takes FORMAT/POOL, not "${odd}"`);
  accessSync(dirname(flags.chart), constants.W_OK);
  for (const name of Object.keys(TARGETS).filter((key) => flags[key] !== undefined)) {
    flags[name] = resolve(flags[name]);
    accessSync(flags[name], constants.X_OK);
  }
  return flags;
}

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Gives each job its `rounds`, and the median of each figure or else why it is `missing`. */
async function measure(jobs, rounds) {
  for (const job of jobs) job.rounds = [];
  for (let round = 1; round <= rounds; round++) {
    for (const job of jobs.filter(({missing}) => !missing)) {
      console.error(`Round ${round} of ${rounds}: ${job.peer}, ${job.work}`);
      try {
        job.rounds.push(await job.round());
      } catch (error) {
        if (!(error instanceof Missing)) throw error;
        job.missing = error.message;
      }
    }
  }
  for (const job of jobs.filter(({missing}) => !missing)) {
    for (const name of Object.keys(job.rounds[0])) job[name] = median(job.rounds.map((round) => round[name]));
  }
}

const figure = (value) => value.toLocaleString('en', value < 1000 ? {minimumSignificantDigits: 3, maximumSignificantDigits: 3} : {maximumFractionDigits: 0});

function printTable(head, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log(['', line(head), `|${'---|'.repeat(head.length)}`, ...rows.map(line)].join('\n'));
}

function printPeers(jobs) {
  printTable(['Peer', 'Work', 'Its µs', 'pokeround, µs', 'Times as fast', 'Each round'], jobs.filter(({missing}) => !missing).map((job) => [
    job.peer, job.work, ...[job.theirs, job.ours, job.ratio].map(figure), job.rounds.map(({ratio}) => figure(ratio)).join('; '),
  ]));
}

function printScaling({threads, tenfold, fewMb, manyMb, calcMs, calcMb}, battles) {
  const [few, many] = [5, 50].map((times) => (times * battles).toLocaleString('en'));
  printTable(['Command line, from start to exit', 'Result'], [
    [`\`rollout\` of ${many} battles, two threads against one`, `${figure(threads)} times as fast`],
    [`${many} battles against ${few}`, `${figure(tenfold)} times as long, in ${figure(manyMb)} MB against ${figure(fewMb)}`],
    ['One `calc`', `${figure(calcMs)} ms, ${figure(calcMb)} MB`],
  ]);
}

function chartOf(showdown, pokeEngine, subtitle) {
  const bar = (name, value) => ({value, label: `${figure(value)} ${name}`, ours: name === 'pokeround'});
  const groups = showdown.filter(({missing}) => !missing).map(({teams, ratio}) => ({label: teams, bars: [bar('pokeround', ratio)]}));
  // Through its ratio to pokeround, with which it was timed side by side.
  if (!pokeEngine.missing) groups[0].bars.push(bar('poke-engine', showdown[0].ratio / pokeEngine.ratio));
  return barChart("Turns a second, in times Showdown's", subtitle, groups);
}

async function compare(settings) {
  for (const [name, target] of Object.entries(TARGETS)) settings[name] ??= build(target);
  const showdown = settings.formats.map((entry) => {
    const [format, pool] = entry.split('/');
    const teams = `${format}, ${pool} teams`;
    return {peer: 'Showdown', teams, work: `a turn of ${teams}`, round: () => againstShowdown(settings, format, pool)};
  });
  let harness;
  const pokeEngine = {peer: 'poke-engine', work: showdown[0].work, round: () => againstPokeEngine(settings, (harness ??= buildPokeEngine()))};
  const peers = [...showdown, pokeEngine, {peer: '@smogon/calc', work: 'a hit with its 16 rolls', round: () => againstCalculator(settings)}];
  const scaling = {peer: 'pokeround', work: 'the command line', round: () => scale(settings)};
  await measure([...peers, scaling], settings.rounds);

  const method = `${cpus()[0].model.trim()}, one thread, median of ${settings.rounds} round${settings.rounds > 1 ? 's' : ''}`;
  console.log(`${method}. The machine has ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB and Node.js ${process.versions.node}.`);
  printPeers(peers);
  if (!pokeEngine.missing) {
    const {pairs, theirLength, ourLength, unknown} = pokeEngine;
    console.log(`\npoke-engine finished ${pairs} of ${settings.matchups} pairs of teams, at ${figure(theirLength)} turns a battle to our ${figure(ourLength)}.`,
      `It had no name for ${unknown} of their moves, abilities and items.`);
  }
  if (!scaling.missing) printScaling(scaling, settings.battles);
  writeFileSync(settings.chart, chartOf(showdown, pokeEngine, method));
  console.log(`\nThe chart is in ${settings.chart}.`);
  for (const {peer, work, missing} of [...peers, scaling]) {
    if (missing) console.log(`Not measured: ${peer}, ${work}: ${missing}.`);
  }
  for (const name of ['pikapro', 'ninjask']) console.log(`Not measured: ${name}: ${lookUpOnPypi(name)}.`);
}

let settings;
try {
  settings = readSettings();
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(2);
}
await compare(settings).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
