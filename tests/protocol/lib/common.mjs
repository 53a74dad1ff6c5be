// What the checks share: the battles that the flags ask for, and a log as one viewer reads it.
import {Generation} from '@pkmn/data';
import {FORMATS, MODERN_FORMATS} from '../../referee/lib/formats.mjs';
import {catalogue, poolsOf} from '../../referee/lib/pools.mjs';

export const BATTLE_FLAGS = {driver: undefined, formats: MODERN_FORMATS.join(), pools: 'real,random,wide', count: '100', seed: '1'};

/** Each format with those of the wanted pools that it has. */
export function formatsWithPools(flags) {
  const wanted = flags.pools.split(',');
  const found = flags.formats.split(',').map((format) => {
    if (!FORMATS[format]) throw new RangeError(`no format "${format}"; there are ${Object.keys(FORMATS).join(', ')}`);
    return [format, poolsOf(FORMATS[format]).filter((pool) => wanted.includes(pool))];
  }).filter(([, pools]) => pools.length);
  if (!found.length) throw new RangeError(`these formats have no pool "${flags.pools}"; "real" needs REFEREE_TEAMS`);
  return found;
}

/** Showdown's dex as its clients take it: they look up effects as the log names them, such as "move: Tailwind". */
export function generationOf(rules, exists) {
  const {dex} = catalogue(rules);
  const kinds = {move: dex.moves, item: dex.items, ability: dex.abilities};
  const get = (name) => {
    const [, kind, rest] = name.match(/^(move|item|ability): ?(.*)/) ?? [];
    return kind ? kinds[kind].get(rest) : dex.conditions.get(name);
  };
  return new Generation(Object.create(dex, {conditions: {value: {get}}}), exists);
}

export const linesOf = (text) => text.split('\n').slice(0, -1);

/** Resolves each `|split|`: `privy` lists the sides whose exact HP the viewer gets. */
export function viewOf(lines, privy) {
  const seen = [];
  for (let i = 0; i < lines.length; i++) {
    if (!lines[i].startsWith('|split|')) seen.push(lines[i]);
    else {
      seen.push(lines[privy.includes(lines[i].slice(7)) ? i + 1 : i + 2]);
      i += 2;
    }
  }
  return seen;
}
