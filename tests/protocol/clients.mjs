#!/usr/bin/env node
// Feeds the engine's logs to @pkmn/protocol's verifier and to @pkmn/client. README.md says what is compared.
import {Battle} from '@pkmn/client';
import {Verifier} from '@pkmn/protocol/verifier';
import {Driver} from '../referee/lib/driver.mjs';
import {readFlags} from '../referee/lib/flags.mjs';
import {FORMATS} from '../referee/lib/formats.mjs';
import {newSetup} from '../referee/lib/pools.mjs';
import {Random} from '../referee/lib/random.mjs';
import {differences} from '../referee/lib/snapshot.mjs';
import {Tally, verdict} from '../referee/lib/tally.mjs';
import {BATTLE_FLAGS, formatsWithPools, generationOf, linesOf, viewOf} from './lib/common.mjs';

const flags = readFlags({...BATTLE_FLAGS, examples: '3', show: undefined});
const count = {lines: 0, trimmed: 0, requests: 0, pokemon: 0, excused: 0};
const CLIENT_WEATHERS = {
  Sun: 'sunnyday', Rain: 'raindance', Sand: 'sandstorm', Hail: 'hail', Snow: 'snowscape',
  'Harsh Sunshine': 'desolateland', 'Heavy Rain': 'primordialsea', 'Strong Winds': 'deltastream',
};
const LAYERED = ['spikes', 'toxicspikes'];

// Showdown writes these, but its verifier predates them: a Tera type in details, Tera Blast's animation, an HP bar's colour.
const UNKNOWN_TO_VERIFIER = /, tera:[A-Z][a-z]+|\|\[anim\] Tera Blast [A-Z][a-z]+|(?<=[25]0\/100)[gyr]/g;
// The client files these with a side's conditions; the snapshot leaves them out.
const PENDING = ['craftyshield', 'doomdesire', 'futuresight', 'matblock', 'quickguard', 'wideguard', 'wish'];

const withoutZeros = (boosts) => Object.fromEntries(Object.entries(boosts).filter(([, stage]) => stage));

/** Pairs of what the engine has and what the client believes, for each Pokémon that the log has shown. */
function* pokemonPairs(side, believed, names, secrets) {
  for (const [position, mon] of side.party.entries()) {
    if (mon.boosts && mon.ability === 'illusion') secrets.disguise = true;
    const namesakes = believed.team.filter((other) => other.name === names[mon.member - 1]);
    if (mon.boosts || !mon.hp) secrets.shown.add(mon.member);
    if (!secrets.shown.has(mon.member)) continue;
    // The client lists a Morpeko anew when it comes back Terastallized.
    const seen = mon.boosts ? believed.active[position] : namesakes.at(-1);
    // No log tells who hid behind Illusion, what Regenerator healed, or which of two namesakes is meant.
    if (mon.ability === 'regenerator' && secrets.regenerator) secrets.regenerators.add(mon.member);
    const ambiguous = names.indexOf(names[mon.member - 1]) !== names.lastIndexOf(names[mon.member - 1]);
    if (secrets.disguise || (!mon.boosts && (ambiguous || secrets.regenerators.has(mon.member)))) count.excused++;
    else yield [mon, seen];
  }
}

function firstDifference(state, client, names, secrets) {
  const expected = {field: Object.keys(state.field), sides: []};
  const {weather, terrain, pseudoWeather} = client.field;
  const actual = {
    field: [...(weather ? [CLIENT_WEATHERS[weather]] : []), ...(terrain ? [`${terrain.toLowerCase()}terrain`] : []), ...Object.keys(pseudoWeather)],
    sides: [],
  };
  state.sides.forEach((side, n) => {
    const believed = client.sides[n];
    const layers = (entries, levelOf) => Object.fromEntries(Object.entries(entries)
      .filter(([id]) => !PENDING.includes(id)).map(([id, value]) => [id, LAYERED.includes(id) ? levelOf(value) : 1]));
    const ours = {conditions: layers(side.conditions, (number) => number)};
    const theirs = {conditions: layers(believed.sideConditions, ({level}) => level)};
    for (const [mon, seen] of pokemonPairs(side, believed, names[n], secrets[n])) {
      const key = `${mon.member} ${names[n][mon.member - 1]}`;
      ours[key] = {hp: mon.hp, ...(mon.hp && {status: mon.status}), ...(mon.boosts && {boosts: mon.boosts})};
      theirs[key] = seen && {hp: seen.hp, ...(mon.hp && {status: seen.status ?? ''}), ...(mon.boosts && {boosts: withoutZeros(seen.boosts)})};
      count.pokemon++;
    }
    expected.sides.push(ours);
    actual.sides.push(theirs);
  });
  return differences(expected, actual)[0];
}

/** What is wrong with one battle of random choices, if anything is. `id` is format/pool/seed/number. */
async function problemIn(id, driver) {
  const [format, pool] = id.split('/');
  const random = new Random(id);
  const setup = newSetup(FORMATS[format], pool, random);
  const {updates, error} = await driver.ask({...setup, seed: random.below(2 ** 30)});
  if (error) return error;
  const generation = generationOf(setup.rules, Verifier.EXISTS);
  // Given a generation it checks names too, but it knows no Mega Evolution in Gen 9.
  const verifier = new Verifier(setup.rules === 'champions' ? undefined : generation);
  const client = new Battle({get: () => generation});
  const names = updates[0].requests.map(({side}) => side.pokemon.map(({ident}) => ident.slice(4)));
  const secrets = names.map(() => ({regenerator: setup.rules !== 'champions', regenerators: new Set(), shown: new Set()}));
  for (const [step, {log, requests, state}] of updates.entries()) {
    const lines = linesOf(log);
    const asked = requests.filter(Boolean).map((request) => `|request|${JSON.stringify(request)}`);
    if (flags.show) console.log(viewOf(lines, ['p1', 'p2']).join('\n'));
    const doubted = [...lines, ...asked].filter((line) => !line.startsWith('|split|') && verifier.verifyLine(line));
    const refused = doubted.find((line) => verifier.verifyLine(line.replace(UNKNOWN_TO_VERIFIER, '')));
    if (refused) return `step ${step}: the verifier refuses ${refused}`;
    count.lines += lines.filter((line) => !line.startsWith('|split|')).length;
    count.trimmed += doubted.length;
    count.requests += asked.length;
    for (const line of viewOf(lines, ['p1', 'p2'])) client.add(line);
    const difference = step > 0 && firstDifference(state, client, names, secrets);
    if (difference) return `step ${step}: ${difference}`;
  }
}

async function check(driver) {
  const tallies = [];
  for (const [format, pools] of formatsWithPools(flags)) {
    const tally = new Tally();
    for (let number = 1; number <= Number(flags.count); number++) {
      const id = `${format}/${pools[number % pools.length]}/${flags.seed}/${number}`;
      const problem = await problemIn(id, driver);
      if (problem) tally.failures.push(`${id} ${problem}`);
      else tally.passed++;
    }
    tally.print(`${format} ${pools}`, 0);
    for (const failure of tally.failures.slice(0, Number(flags.examples))) console.log(`  ${failure}`);
    tallies.push(tally);
  }
  console.log(`${count.lines} lines and ${count.requests} requests verified, ${count.trimmed} of them without a part that is newer than the verifier`);
  console.log(`${count.pokemon} Pokémon compared, ${count.excused} excused`);
  verdict(tallies, 100);
}

const driver = new Driver(flags.driver);
try {
  if (flags.show) console.log((await problemIn(flags.show, driver)) ?? 'no difference');
  else await check(driver);
} finally {
  driver.close();
}
