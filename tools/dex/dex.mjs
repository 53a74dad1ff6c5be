// Writes mechanics/dex/data: Gen 9 whole, each other game as its differences from a neighbour, and the aliases.
import {writeFileSync} from 'node:fs';
import {abilityEntry, itemEntry, moveEntry, natureEntry, speciesEntry, Token, typeEntry} from './entries.mjs';
import {Dex, idsOf, NAMES, NOTICE, pathOf, toID} from './showdown.mjs';

// Each game with its base, which comes before it.
const BASES = {
  gen9: '', champions: 'gen9', championsregmc: 'champions', gen8: 'gen9', gen7: 'gen8', gen6: 'gen7',
  gen5: 'gen6', gen4: 'gen5', gen3: 'gen4', gen2: 'gen3', gen1: 'gen2',
};

const ENTRIES = {species: speciesEntry, moves: moveEntry, abilities: abilityEntry, items: itemEntry, natures: natureEntry, types: typeEntry};

/** A value in textproto, or '' for one that a message leaves out. */
function spell(value) {
  if (!value) return '';
  if (value instanceof Token) return value.token;
  if (Array.isArray(value)) return value.length ? `[${value.map((element) => spell(element) || '""').join(', ')}]` : '';
  if (typeof value !== 'object') return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => spell(field));
  return fields.length ? `{ ${fields.map(([key, field]) => `${key}: ${spell(field)}`).join(' ')} }` : '';
}

function readEntry(kind, name, dex, base) {
  const entry = {name: name.normalize('NFC'), ...ENTRIES[kind](dex[kind].get(name), dex)};
  return dex.gen < 7 && entry.availability?.token === 'ABSENT' ? {...base, availability: entry.availability} : entry;
}

function difference(entry, base) {
  const changed = Object.keys(entry).filter((key) => spell(entry[key]) !== spell(base?.[key]));
  return {...Object.fromEntries(changed.map((key) => [key, entry[key]])), unset: changed.filter((key) => !spell(entry[key]))};
}

const games = {};
for (const [game, baseGame] of Object.entries(BASES)) {
  const dex = Dex.mod(game);
  const lines = [
    '# proto-file: proto/dex.proto',
    '# proto-message: pokeround.v1.Dex',
    `# ${NOTICE}`,
    '',
    `game: "${game}"`,
    `generation: ${dex.gen}`,
    ...(baseGame ? [`base: "${baseGame}"`] : []),
  ];
  games[game] = new Map();
  for (const [kind, names] of Object.entries(NAMES)) {
    const nameOf = new Map(names.map((name) => [toID(name), name]));
    for (const id of idsOf(kind)) {
      const base = games[baseGame]?.get(`${kind}/${id}`);
      const entry = readEntry(kind, nameOf.get(id), dex, base);
      games[game].set(`${kind}/${id}`, entry);
      const changes = difference(entry, base);
      if (spell(changes)) lines.push(`${kind} ${spell({id, ...changes})}`);
    }
  }
  writeFileSync(pathOf(`mechanics/dex/data/${game}.textproto`), `${lines.join('\n')}\n`);
  console.log(`${game}: ${lines.length} lines`);
}

const ALIASED = {species: 'Species', moves: 'Move', abilities: 'Ability', items: 'Item'};
const aliases = [...Dex.loadAliases().keys()].sort();
const tables = Object.entries(ALIASED).map(([kind, type]) => {
  const ids = new Set(idsOf(kind));
  const rows = aliases.map((alias) => [alias, Dex.getAlias(alias)]).filter(([alias, id]) => ids.has(id) && !ids.has(alias));
  return `constexpr Nickname k${type}Nicknames[] = {\n${rows.map(([alias, id]) => `{"${alias}", "${id}"},\n`).join('')}};\n`;
});
writeFileSync(pathOf('mechanics/dex/data/aliases.inc'),
  `// Written by tools/dex/regenerate from Pokémon Showdown's aliases. Do not edit.\n\n${tables.join('\n')}`);
