// The limits that a sample of random teams never breaks. A set is its species and a list of words, which
// sim/deal/set_table.h describes.
import {Dex, Teams, toID} from './showdown.mjs';

const STATS = ['hp', 'atk', 'def', 'spa', 'spd', 'spe'];
const SIZE = 6;

/** Gender and shine are left out: the battle draws the one, and the other does nothing. */
function wordsOf(set) {
  const spread = (table, usual) => STATS.map((stat) => table?.[stat] ?? usual).join('/');
  const typed = set.moves.map(toID).find((move) => move.startsWith('hiddenpower'));
  const hiddenPower = typed && (typed.slice('hiddenpower'.length) || toID(set.hpType) || toID(Dex.getHiddenPower({...Object.fromEntries(STATS.map((stat) => [stat, 31])), ...set.ivs}).type));
  const fields = {
    l: set.level ?? 100, a: toID(set.ability).replace(/^(noability|none)$/, ''), i: toID(set.item), t: toID(set.teraType), n: toID(set.nature).replace('serious', ''),
    e: spread(set.evs, 0), v: spread(set.ivs, 31), h: hiddenPower, y: set.happiness === 0 && '0', g: set.gigantamax && 'yes',
  };
  const moves = set.moves.map((move) => `m:${toID(move).replace(/^hiddenpower.*/, 'hiddenpower')}`).sort();
  return [...Object.entries(fields).filter(([, value]) => value).map((field) => field.join(':')), ...moves];
}

/** Gives `{sets, teams}`: the different sets, each with its counts by slot, and the teams as lists of them. */
export function readTeams(packedTeams, sets = new Map()) {
  const byText = new Map();
  const read = (text) => {
    const [set] = Teams.unpack(text);
    const entry = {species: toID(set.species).replace(/gmax$/, ''), words: wordsOf({...set, gigantamax: set.gigantamax || /gmax$/.test(toID(set.species))})};
    const key = [entry.species, ...entry.words].join(' ');
    if (!sets.has(key)) sets.set(key, {...entry, slots: Array(SIZE).fill(0), count: 0});
    byText.set(text, sets.get(key));
    return sets.get(key);
  };
  const teams = packedTeams.map((team) => team.split(']').map((text, slot) => {
    const set = byText.get(text) ?? read(text);
    set.slots[slot]++;
    set.count++;
    return set;
  }));
  return {sets: [...sets.values()], teams};
}

const valueOf = (set, kind) => set.words.find((word) => word.startsWith(`${kind}:`))?.slice(2) ?? '';
const hasAny = (set, words) => words.some((word) => set.words.includes(word));

/** The forme that it takes by its item or its move. */
function fightingForme(dex, set) {
  const species = dex.species.get(set.species);
  const item = dex.items.get(valueOf(set, 'i'));
  const formes = (dex.species.get(species.baseSpecies).otherFormes ?? []).map((name) => dex.species.get(name));
  const takes = (forme) => [forme.battleOnly].flat().includes(species.name) && !forme.requiredTeraType && forme.gen <= dex.gen &&
    (forme.requiredItem ? forme.requiredItem === item.name : forme.isMega && !item.zMove && dex.gen <= 7 && set.words.includes(`m:${toID(forme.requiredMove)}`));
  return formes.find(takes) ?? species;
}

/** What might be limited, as a test of a set by its name. */
function candidates(dex, sets) {
  const tests = new Map();
  const fighting = new Map(sets.map((set) => [set, fightingForme(dex, set)]));
  const forms = {'': (set) => dex.species.get(set.species), ' as it fights': (set) => fighting.get(set)};
  for (const [suffix, formeOf] of Object.entries(forms)) {
    const weakness = (type, set) => dex.getEffectiveness(type, formeOf(set));
    for (const type of dex.types.names().filter((name) => name !== 'Stellar')) {
      tests.set(`${type} type${suffix}`, (set) => formeOf(set).types.includes(type));
      tests.set(`weak to ${type}${suffix}`, (set) => weakness(type, set) > 0);
      tests.set(`doubly weak to ${type}${suffix}`, (set) => weakness(type, set) > 1);
    }
    tests.set(`weak to Freeze-Dry${suffix}`, (set) => weakness('Ice', set) > 0 || (weakness('Ice', set) > -2 && formeOf(set).types.includes('Water')));
    tests.set(`weak to Fire by type or ability${suffix}`, (set) => weakness('Fire', set) > 0 || (weakness('Fire', set) === 0 && hasAny(set, ['a:dryskin', 'a:fluffy'])));
  }
  tests.set('Mega', (set) => fighting.get(set).isMega);
  tests.set('Z-Crystal', (set) => dex.items.get(valueOf(set, 'i')).zMove);
  tests.set('hazard removal', (set) => hasAny(set, ['m:defog', 'm:rapidspin', 'm:mortalspin']));
  tests.set('screens', (set) => set.words.includes('m:auroraveil') || (set.words.includes('m:reflect') && set.words.includes('m:lightscreen')));
  return tests;
}

function groupBy(sets, keysOf) {
  const groups = new Map();
  for (const set of sets) {
    for (const key of keysOf(set)) (groups.get(key) ?? groups.set(key, []).get(key)).push(set);
  }
  return groups;
}

const total = (sets) => sets.reduce((sum, set) => sum + set.count, 0);
const familyOf = (dex, set) => toID(dex.species.get(set.species).baseSpecies);

/** The most of each group of sets that any one team has. */
export function mostInATeam(groups, teams) {
  const groupsOf = new Map();
  groups.forEach((group, index) => group.forEach((set) => (groupsOf.get(set) ?? groupsOf.set(set, []).get(set)).push(index)));
  const most = new Uint8Array(groups.length);
  const counts = new Uint8Array(groups.length);
  for (const team of teams) {
    for (const set of team) for (const index of groupsOf.get(set) ?? []) most[index] = Math.max(most[index], ++counts[index]);
    for (const set of team) for (const index of groupsOf.get(set) ?? []) counts[index] = 0;
  }
  return most;
}

/** Pairs of species that never meet, though by chance they would have at least this often. */
function strangers(families, teams, leastExpected) {
  const met = new Set();
  const family = new Map([...families].flatMap(([id, sets]) => sets.map((set) => [set, id])));
  for (const team of teams) for (const a of team) for (const b of team) met.add(`${family.get(a)} ${family.get(b)}`);
  const counts = [...families].map(([id, sets]) => [id, total(sets)]);
  const expected = (a, b) => a * b * (SIZE - 1) / SIZE / teams.length;
  return counts.flatMap(([a, na]) => counts.filter(([b, nb]) => a < b && expected(na, nb) >= leastExpected && !met.has(`${a} ${b}`)).map(([b]) => [a, b]));
}

/** Each is `{name, sets, most}`. */
export function findLimits(dex, {sets, teams}, leastExpected = 3) {
  const families = groupBy(sets, (set) => [familyOf(dex, set)]);
  const groups = [
    ...families,
    ...[...candidates(dex, sets)].map(([name, test]) => [name, sets.filter(test)]),
    ...groupBy(sets, (set) => set.words.filter((word) => /^([maig]:|l:100)/.test(word))),
    ...strangers(families, teams, leastExpected).map(([a, b]) => [`${a} or ${b}`, [...families.get(a), ...families.get(b)]]),
  ];
  const most = mostInATeam(groups.map(([, group]) => group), teams);
  const limits = groups.map(([name, group], index) => ({name, sets: group, most: most[index]}));
  // One that the limit of a species to one already keeps says nothing.
  const binds = ({name, sets: group, most: count}) => families.has(name) || new Set(group.map((set) => familyOf(dex, set))).size > count;
  const isTwin = ({name, sets: group}) => name.endsWith(' as it fights') &&
    limits.some((other) => `${other.name} as it fights` === name && other.sets.length === group.length && other.sets.every((set, i) => set === group[i]));
  return limits.filter((limit) => limit.most < SIZE && binds(limit) && !isTwin(limit));
}

const WEATHERS = {
  rain: ['a:drizzle', 'm:raindance', 'i:blueorb'],
  sun: ['a:drought', 'a:orichalcumpulse', 'm:sunnyday', 'i:redorb', 'i:charizarditey'],
  sand: ['a:sandstream', 'm:sandstorm'],
  snow: ['a:snowwarning', 'm:snowscape', 'm:hail', 'm:chillyreception', 'i:abomasite'],
};

/** Abilities that a species has only beside a weather: `{name, givers, sets}`. */
export function findNeeds({sets, teams}) {
  const byAbility = groupBy(sets, (set) => [`${set.species}+a:${valueOf(set, 'a')}`]);
  return Object.entries(WEATHERS).map(([name, givers]) => {
    const without = new Set(teams.filter((team) => !team.some((set) => hasAny(set, givers))).flat());
    const needs = (group) => total(group) >= 6 && !group.some((set) => without.has(set)) && !group.every((set) => hasAny(set, givers));
    return {name, givers, sets: [...byAbility.values()].filter(needs).flat()};
  });
}

/** Species, and their items and moves, that keep out of some slots too often for chance: `{mask, name, sets}`. */
export function findSlots({sets}) {
  const groups = groupBy(sets, (set) => [set.species, ...set.words.filter((word) => /^[im]:/.test(word)).map((word) => `${set.species}+${word}`)]);
  const maskOf = (group) => group.reduce((mask, set) => set.slots.reduce((bits, count, slot) => bits | (count > 0) << slot, mask), 0);
  return [...groups].map(([name, group]) => ({name, sets: group, mask: maskOf(group)})).filter(({name, sets: group, mask}) => {
    const share = [...mask.toString(2)].filter((bit) => bit === '1').length / SIZE;
    return share ** total(group) < 1e-5 && (!name.includes('+') || mask !== maskOf(groups.get(group[0].species)));
  });
}

/** The fewest words that name just these sets: "species", "species+word", or a word that only they have. */
export function membersOf({name, sets: group}, bySpecies) {
  if (/^[a-z]:/.test(name)) return [name];
  const wanted = new Set(group);
  return [...groupBy(group, (set) => [set.species])].flatMap(([species, own]) => {
    const all = bySpecies.get(species);
    if (own.length === all.length) return [species];
    const words = [];
    for (const set of own) {
      if (hasAny(set, words)) continue;
      const telling = [...set.words].sort((a, b) => /^[ai]:/.test(b) - /^[ai]:/.test(a))
        .find((word) => all.every((other) => wanted.has(other) || !other.words.includes(word)));
      // Where only two words together tell, one of them names a few sets too many.
      words.push(telling ?? set.words.find((word) => /^m:(reflect|auroraveil)$/.test(word)) ?? `a:${valueOf(set, 'a')}`);
    }
    return words.map((word) => `${species}+${word}`);
  });
}

export const bySpecies = (sets) => groupBy(sets, (set) => [set.species]);
