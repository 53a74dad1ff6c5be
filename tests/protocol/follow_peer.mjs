#!/usr/bin/env node
// Showdown's simulator and @pkmn/client, for follow_check.py: one JSON request a line in, and one reply out.
import {createInterface} from 'node:readline';
import {Battle as Client} from '@pkmn/client';
import {FORMATS, MODERN_FORMATS, newBattle} from '../referee/lib/formats.mjs';
import {newSetup, poolsOf} from '../referee/lib/pools.mjs';
import {Random} from '../referee/lib/random.mjs';
import {generationOf, viewOf} from './lib/common.mjs';

let battle;
let told;

/** What each player is sent since the last time. */
function news() {
  const lines = battle.log.slice(told);
  told = battle.log.length;
  battle.sentLogPos = told;
  const asked = (side) => (battle.ended ? [] : [`|request|${JSON.stringify(side.activeRequest)}`]);
  return {over: battle.ended, lines: battle.sides.map((side) => [...viewOf(lines, [side.id]), ...asked(side)])};
}

/** A battle with Showdown's own dice. */
function start({id, pools}) {
  const random = new Random(id);
  const format = FORMATS[random.pick(MODERN_FORMATS)];
  const setup = newSetup(format, random.pick(poolsOf(format).filter((pool) => pools.includes(pool))), random);
  battle = newBattle(setup, undefined, random.showdownSeed());
  told = 0;
  battle.log[battle.log.findIndex((line) => line.startsWith('|tier|'))] = `|tier|${format.name}`;
  return {format: format.name, illusion: setup.teams.join().includes('Ability: Illusion'), ...news()};
}

/** Refused, a choice can earn its player a new request. */
function choose({side: n, choice}) {
  const side = battle.sides[n];
  const doubted = /"maybe(Trapped|Disabled)":true/.test(JSON.stringify(side.activeRequest));
  if (side.choose(choice) && side.isChoiceDone()) return {};
  const error = side.choice.error || 'the choice is not whole';
  side.clearChoice();
  return {error, doubted, request: `|request|${JSON.stringify(side.activeRequest)}`};
}

function commit() {
  battle.commitChoices();
  return news();
}

/** What the client believes at each "|turn|" of a log without splits. */
function watch({lines, rules}) {
  const generation = generationOf(rules, (entry) => entry.exists);
  const client = new Client({get: () => generation});
  const turns = [];
  for (const line of lines) {
    client.add(line);
    if (!line.startsWith('|turn|')) continue;
    const {weather, terrain, pseudoWeather} = client.field;
    turns.push({
      field: [weather, terrain && `${terrain} Terrain`, ...Object.keys(pseudoWeather)].filter(Boolean),
      sides: client.sides.slice(0, 2).map((side) => ({
        conditions: Object.fromEntries(Object.entries(side.sideConditions).map(([id, {level}]) => [id, level])),
        pokemon: side.team.filter((mon) => mon.ident).map((mon) => ({
          nickname: mon.name, slot: side.active.indexOf(mon), hp: mon.hp, max_hp: mon.maxhp, status: mon.status ?? '', boosts: {...mon.boosts},
        })),
      })),
    });
  }
  return {turns};
}

for await (const line of createInterface({input: process.stdin})) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({start, choose, commit, watch}[request.job](request)));
}
