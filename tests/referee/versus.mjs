#!/usr/bin/env node
// Holds each row of `pokeround versus` against the Smogon calculator. Showdown's simulator leads the pair off, and so
// says what their entry leaves: stages, weather, spent items and boosted stats.
import {execFileSync} from 'node:child_process';
import {Teams} from './lib/showdown.mjs';
import {calculate, Field, Move, Pokemon} from '@smogon/calc';
import {readFlags} from './lib/flags.mjs';
import {FORMATS, newBattle} from './lib/formats.mjs';
import {Tally, verdict} from './lib/tally.mjs';

const flags = readFlags({cli: undefined, team: undefined, field: undefined, game: 'gen9doubles', format: 'gen9vgc', need: '100', examples: '20'});
const {rules, active} = FORMATS[flags.game];
const gen = rules === 'champions' ? 0 : Number(rules.slice(3));

const WEATHERS = {
  sunnyday: 'Sun', raindance: 'Rain', sandstorm: 'Sand', hail: 'Hail', snowscape: 'Snow',
  desolateland: 'Harsh Sunshine', primordialsea: 'Heavy Rain', deltastream: 'Strong Winds',
};
// The calculator would raise their stages a second time.
const ALREADY_ACTED = ['Download', 'Intrepid Sword', 'Dauntless Shield'];
const BYSTANDER = Teams.import('Chansey\nAbility: No Ability\n- Splash')[0];

function showdownSet({evs, ivs, ...set}) {
  const fill = (given, usual) => Object.fromEntries(['hp', 'atk', 'def', 'spa', 'spd', 'spe'].map((stat) => [stat, given?.[stat] ?? usual]));
  return {...set, name: '', item: set.item ?? '', evs: fill(evs, 0), ivs: fill(ivs, 31)};
}

function leadOff(sets) {
  const teams = sets.map((set) => [showdownSet(set), ...Array.from({length: active - 1}, () => ({...BYSTANDER}))]);
  const battle = newBattle({rules, active, bring: 6, sleep_clause: false}, teams);
  battle.makeChoices('default', 'default');
  const leads = battle.sides.map((side) => side.active[0]);
  for (const lead of leads.toSorted((a, b) => b.speed - a.speed)) {
    if (lead.canMegaEvo) battle.actions.runMegaEvo(lead);
  }
  return {battle, leads};
}

function fighter(mon) {
  const ability = mon.getAbility().name;
  const {level, nature, evs, ivs} = mon.set;
  return new Pokemon(gen, mon.species.name, {
    level, nature, evs, ivs, gender: mon.gender || 'N', boosts: {...mon.boosts}, item: mon.getItem().name || undefined,
    ability: ALREADY_ACTED.includes(ability) ? 'Honey Gather' : ability,
    boostedStat: (mon.volatiles.protosynthesis ?? mon.volatiles.quarkdrive)?.bestStat,
  });
}

function rangeOf(battle, user, target, name) {
  const [attacker, defender] = [user, target].map(fighter);
  const field = new Field({
    gameType: active === 2 ? 'Doubles' : 'Singles', weather: WEATHERS[battle.field.weather],
    terrain: battle.field.getTerrain().name?.replace(' Terrain', '') || undefined,
  });
  const {multihit} = battle.dex.moves.get(name);
  let hits = [multihit, multihit].flat().slice(0, 2);
  if (Array.isArray(multihit) && attacker.hasAbility('Skill Link')) hits = [5, 5];
  else if (attacker.hasItem('Loaded Dice') && hits[1] > 3) hits[0] = 4;
  return hits.map((count, end) => calculate(gen, attacker, defender, new Move(gen, name, {hits: count}), field).range()[end]);
}

const output = execFileSync(flags.cli, ['versus', '--format', flags.format, flags.team, flags.field, '--json'], {maxBuffer: 1 << 30});
const {team, opponents, rows} = JSON.parse(output);
const tally = new Tally();
for (const row of rows) {
  const {battle, leads} = leadOff([team[row.member ?? 0].set, opponents[row.opponent ?? 0].set]);
  const theirs = rangeOf(battle, ...(row.ours ? leads : leads.toReversed()), row.move).join('-');
  const failed = theirs !== `${row.min_damage ?? 0}-${row.max_damage ?? 0}`;
  tally.witness([row.move], failed);
  if (failed) tally.failures.push(`${row.summary || row.problem}; the calculator has ${theirs}`);
  else tally.passed++;
}
tally.print(flags.format, Number(flags.examples));
verdict([tally], Number(flags.need));
