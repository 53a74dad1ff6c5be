// Where teams come from: four pools, from a narrow set of mechanics to all of them.
import {existsSync, readdirSync, readFileSync} from 'node:fs';
import {TeamGenerators} from '@pkmn/randoms';
import {Dex, Teams, toID} from '@pkmn/sim';
import {FORMATS} from './formats.mjs';

const STATS = ['hp', 'atk', 'def', 'spa', 'spd', 'spe'];
const TEAMS_FOLDER = process.env.REFEREE_TEAMS;
const CORE = JSON.parse(readFileSync(new URL('../core.json', import.meta.url)));

const standard = (entry) => entry.exists && !entry.isNonstandard;
const catalogues = new Map();

/** The forme in which a team brings `forme`, which may exist only in battle. */
function broughtAs(dex, forme) {
  const before = forme.battleOnly ?? (forme.forme.endsWith('Gmax') ? forme.changesFrom : undefined);
  return before ? dex.species.get([before].flat()[0]) : forme;
}

/** Everything that a team may bring under `rules`. */
export function catalogue(rules) {
  if (!catalogues.has(rules)) {
    const dex = Dex.mod(rules);
    const species = dex.species.all().filter((forme) => standard(forme) && standard(broughtAs(dex, forme)));
    const hasEffect = (item) => item.itemUser || item.zMove || Object.keys(item).some((key) => key.startsWith('on') && item[key] !== undefined);
    const passive = /(rock|lightclay|terrainextender|gripclaw|bindingband|heavydutyboots|protectivepads|blunderpolicy)$/;
    catalogues.set(rules, {
      dex,
      species,
      abilities: [...new Set(species.flatMap((entry) => Object.values(entry.abilities)))].filter((name) => standard(dex.abilities.get(name))),
      moves: dex.moves.all().filter((move) => standard(move) && !move.isZ && !move.isMax && move.id !== 'struggle' && !move.realMove),
      items: dex.items.all().filter((item) => standard(item) && (hasEffect(item) || passive.test(item.id))),
    });
  }
  return catalogues.get(rules);
}

function training(rules, dex, random) {
  const [most, some] = rules === 'champions' ? [32, 2] : [252, 4];
  const [a, b, c] = random.some(STATS, 3);
  return {
    level: rules === 'champions' ? 50 : random.pick([50, 50, 50, 50, 48, 53, 60]),
    nature: random.pick(dex.natures.all()).name,
    evs: {...Object.fromEntries(STATS.map((stat) => [stat, 0])), [a]: most, [b]: most, [c]: some},
    ivs: Object.fromEntries(STATS.map((stat) => [stat, rules === 'champions' || random.percent(85) ? 31 : random.below(32)])),
    happiness: rules === 'gen7' ? random.pick([255, 0, 70]) : 255,
  };
}

/** A set that can reach `forme`. `wish` may name an ability, an item or a move. */
function buildSet(rules, forme, wish, from, random) {
  const {dex} = catalogue(rules);
  const species = broughtAs(dex, forme);
  const needed = (forme.requiredItems ?? species.requiredItems)?.filter((name) => standard(dex.items.get(name)));
  const item = dex.items.get(needed?.length ? random.pick(needed) : (wish.item ?? random.pick(from.items)));
  const abilities = Object.values(species.abilities).filter((name) => from.abilities.includes(name));
  const zFodder = item.zMoveFrom ?? (item.zMoveType && random.pick(from.moves.filter((move) => move.type === item.zMoveType))?.name);
  const attack = random.pick(from.moves.filter((move) => move.category !== 'Status')).name;
  const moves = [forme.requiredMove, wish.move, zFodder, attack, ...random.some(from.moves, 6).map((move) => move.name)];
  return {
    species: species.name,
    ability: forme.requiredAbility ?? (abilities.includes(wish.ability) ? wish.ability : random.pick(abilities)),
    item: item.name,
    moves: random.some([...new Set(moves.filter(Boolean))].slice(0, 4), 4),
    ...training(rules, dex, random),
    ...(rules === 'gen8' && species.canGigantamax && {gigantamax: random.percent(70)}),
    ...(rules === 'gen9' && {teraType: species.requiredTeraType ?? random.pick(dex.types.names())}),
  };
}

function formeFor(wish, from, random) {
  const {dex, species} = from;
  if (wish.ability) return random.pick(species.filter((entry) => Object.values(entry.abilities).includes(wish.ability)));
  const users = (dex.items.get(wish.item).itemUser ?? []).map((name) => dex.species.get(name)).filter(standard);
  return random.pick(users.length ? users : species);
}

function wishFor(name, from) {
  const id = toID(name);
  const ability = from.abilities.find((entry) => toID(entry) === id);
  const item = from.items.find((entry) => entry.id === id)?.name;
  const move = from.moves.find((entry) => entry.id === id)?.name;
  if (!ability && !item && !move) throw new RangeError(`no ability, item or move "${name}" under these rules`);
  return move ? {move} : {ability, item};
}

/** Any move and item on any species, each ability and item about as likely as another. */
function wideTeam({rules}, random, focus) {
  const all = catalogue(rules);
  const from = {...all, items: all.items.filter((item) => !item.itemUser)};
  return Array.from({length: 6}, (_, i) => {
    let wish = random.percent(70) ? {ability: random.pick(all.abilities)} : {item: random.pick(all.items).name};
    if (focus && i < 2) wish = wishFor(focus, all);
    return buildSet(rules, formeFor(wish, all, random), wish, from, random);
  });
}

/** Only what core.json lists. */
function coreTeam({rules}, random) {
  const all = catalogue(rules);
  const listed = (names) => (entry) => names.includes(entry.name ?? entry);
  const from = {
    abilities: all.abilities.filter(listed(CORE.abilities)),
    moves: all.moves.filter(listed(CORE.moves)),
    items: all.items.filter(listed(CORE.items)),
  };
  return random.some(all.species.filter(listed(CORE.species)), 6).map((forme) => {
    const wish = {move: random.percent(15) ? random.pick(from.moves.filter(listed(CORE.often)))?.name : undefined};
    return buildSet(rules, forme, wish, from, random);
  });
}

function randomBattleTeam({rules, active}, random) {
  const format = `${rules}random${active === 2 && rules !== 'gen7' ? 'doubles' : ''}battle`;
  return TeamGenerators.getTeamGenerator(format, random.showdownSeed()).getTeam();
}

function realTeam({name}, random) {
  if (!TEAMS_FOLDER) throw new RangeError('the pool "real" needs REFEREE_TEAMS');
  const folder = `${TEAMS_FOLDER}/${name}`;
  return Teams.import(readFileSync(`${folder}/${random.pick(readdirSync(folder).sort())}`, 'utf8'));
}

const POOLS = {core: coreTeam, real: realTeam, random: randomBattleTeam, wide: wideTeam};

export function poolsOf(format) {
  const missing = {real: !TEAMS_FOLDER || !existsSync(`${TEAMS_FOLDER}/${format.name}`), random: format.rules === 'champions'};
  return Object.keys(POOLS).filter((pool) => !missing[pool]);
}

/** Spells a set out, so that nothing is left to chance or to a format's defaults. */
function spellOut(set, format, pool, random) {
  const {dex} = catalogue(format.rules);
  const named = dex.species.get(set.species);
  const species = broughtAs(dex, named);
  const keepsAbility = species === named || Object.values(species.abilities).includes(set.ability);
  const flatLevel = format.rules === 'champions' || (pool === 'real' && format.active === 2);
  return {
    ...set,
    name: '',
    species: species.name,
    ability: keepsAbility ? set.ability : species.abilities[0],
    gigantamax: set.gigantamax || named.forme.endsWith('Gmax'),
    moves: set.moves.map((move) => dex.moves.get(move).name),
    level: flatLevel ? 50 : (set.level ?? 100),
    gender: species.gender || (['M', 'F'].includes(set.gender) ? set.gender : random.pick(['M', 'F'])),
    teraType: format.rules === 'gen9' ? (set.teraType ?? species.types[0]) : undefined,
  };
}

/** The rules and the two team pastes of one battle. */
export function newSetup(format, pool, random, focus) {
  const paste = () => Teams.export(POOLS[pool](format, random, focus).map((set) => spellOut(set, format, pool, random)));
  return {
    rules: format.rules,
    active: format.active,
    bring: pool === 'real' && format.active === 2 ? 4 : 6,
    sleep_clause: format.active === 1 && ['real', 'random'].includes(pool),
    teams: [paste(), paste()],
  };
}

/** The same for teams that a script gives. */
export function scriptedSetup({format, teams}, random) {
  const {rules, active} = FORMATS[format];
  const paste = (team) => Teams.export(Teams.import(team).map((set) => spellOut(set, FORMATS[format], 'script', random)));
  return {rules, active, bring: 6, sleep_clause: false, teams: teams.map(paste)};
}
