// The one place that names the source of the figures. It adds Regulation M-C to Showdown as the mod "championsregmc".
import showdown from 'pokemon-showdown';
import * as mc from './regulation_mc.mjs';

export const {Dex, Teams, TeamValidator} = showdown;
export const {toID} = Dex;

export const words = (text) => text.trim().split(/\s+/);
const copyOf = (table) => Object.fromEntries(Object.entries(table).map(([id, entry]) => [id, Dex.deepClone(entry)]));

function addRegulation(mod, base, changes) {
  const data = {...base.data};
  for (const table of ['Abilities', 'FormatsData', 'Items', 'Learnsets', 'Moves', 'Pokedex']) data[table] = copyOf(data[table]);
  Object.assign(data.Abilities, changes.ABILITIES);
  for (const [id, species] of Object.entries(changes.SPECIES)) Object.assign(data.Pokedex[id], species);
  for (const [id, move] of Object.entries(changes.MOVES)) {
    Object.assign(data.Moves[id], move, {flags: {...data.Moves[id].flags, ...move.flags}});
  }
  for (const id of words(changes.NEW_MOVES)) data.Moves[id].isNonstandard = null;
  for (const id of words(changes.NEW_ITEMS)) data.Items[id].isNonstandard = null;
  for (const [tier, members] of Object.entries(changes.TIERS)) {
    for (const id of words(members)) {
      data.FormatsData[id] = {tier, doublesTier: words(changes.DOUBLES_UBERS).includes(id) ? 'DUber' : 'DOU'};
    }
  }
  for (const id of words(changes.NEW_FORMES)) data.FormatsData[id] = data.FormatsData[toID(data.Pokedex[id].baseSpecies)];
  for (const [id, moves] of Object.entries(changes.LEARNSETS)) {
    data.Learnsets[id] = {learnset: Object.fromEntries(words(moves).map((move) => [move, ['9M']]))};
  }
  for (const [move, learners] of Object.entries(changes.GAINED)) {
    for (const id of words(learners)) data.Learnsets[id].learnset[move] = ['9M'];
  }
  for (const [move, learners] of Object.entries(changes.LOST)) {
    for (const id of words(learners)) delete data.Learnsets[id].learnset[move];
  }
  Dex.dexes[mod] = Object.assign(new Dex.ModdedDex(mod), {gen: base.gen, dataCache: data});
}

addRegulation('championsregmc', Dex.mod('champions'), mc);

const isOfficial = (entry) => !['CAP', 'Custom'].includes(entry.isNonstandard);
const namesOf = (entries) => entries.map(({name}) => name);
const latest = Dex.mod('gen9');

/** What the engine has names for. */
export const NAMES = {
  species: latest.species.all().filter(({num}) => num > 0).flatMap((species) => [species.name, ...(species.cosmeticFormes ?? [])]),
  moves: namesOf(latest.moves.all().filter((move) => isOfficial(move) && !move.placeholderFor)),
  abilities: namesOf(Dex.mod('championsregmc').abilities.all().filter(({num}) => num > 0)),
  items: namesOf(latest.items.all().filter(isOfficial)),
  natures: namesOf(latest.natures.all()),
  types: namesOf(latest.types.all()),
};

// These came after the first release. They go last, in this order, so that no earlier entry changes its number.
const LATE = ['auraguard'];

/** In the order of the engine's enums. */
export function idsOf(kind) {
  const ids = [...new Set(NAMES[kind].map(toID))].sort();
  return [...ids.filter((id) => !LATE.includes(id)), ...LATE.filter((id) => ids.includes(id))];
}

export const pathOf = (file) => new URL(`../../${file}`, import.meta.url);
export const NOTICE = "Written by tools/dex/regenerate from Pokémon Showdown's figures. Do not edit.";
