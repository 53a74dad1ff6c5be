// Writes mechanics/formats/data/formats.txt, which mechanics/formats/catalog.h describes.
import {writeFileSync} from 'node:fs';
import {allFormats, EDITIONS, RULES, TAGS} from './rules.mjs';
import {Dex, idsOf, NOTICE, pathOf, toID} from './showdown.mjs';

const KINDS = {pokemon: 'species', basepokemon: 'species', move: 'moves', ability: 'abilities', item: 'items', nature: 'natures'};
const KNOWN = Object.fromEntries(Object.values(KINDS).map((kind) => [kind, new Set(idsOf(kind))]));

function subjectOf(text) {
  if (!text.includes(':')) return `tag:${text}`;
  const [kind, id] = text.split(':');
  if (kind === 'numtag') throw new Error(`${text}: the engine has no bans by number`);
  // Fan-made entries are not in the dex, so they need no ban.
  if (kind !== 'tag' && !KNOWN[KINDS[kind]].has(id)) return null;
  return `${{pokemon: 'forme', basepokemon: 'family'}[kind] ?? kind}:${id}`;
}

function listing(dex, sign, text) {
  const spec = dex.formats.validateRule(sign + text);
  if (typeof spec === 'string') return subjectOf(spec.slice(1)) && sign + subjectOf(spec.slice(1));
  const [kind, , , limit, parts] = spec;
  const subjects = parts.map(subjectOf);
  const most = limit > 0 && limit < Infinity ? `>${limit}` : '';
  return subjects.every(Boolean) && sign + subjects.join(kind === 'complexTeamBan' ? '++' : '+') + most;
}

function rulesOf({ruleset, banlist, restricted, unbanlist}, dex) {
  const named = ruleset.map((rule) => {
    if (/^[-+*]/.test(rule)) return listing(dex, rule[0], rule.slice(1));
    const [name, value] = rule.split('=');
    return (/^!(?!!)/.test(rule) ? '!' : '') + toID(name) + (value ? `=${value.trim()}` : '');
  });
  const lists = [['-', banlist], ['*', restricted], ['+', unbanlist]].flatMap(([sign, list]) => list.map((text) => listing(dex, sign, text)));
  return [...named, ...lists].filter(Boolean).join(',');
}

const lines = [`# ${NOTICE}`];
const add = (...fields) => lines.push(fields.join('|'));

for (const [id, {game}] of Object.entries(EDITIONS)) add('edition', id, game);
for (const [id, tag] of TAGS) add('tag', id, tag.name, tag.speciesFilter ? 'species' : '');
for (const id of RULES) {
  const spelt = (mod) => {
    const rule = {ruleset: [], banlist: [], restricted: [], unbanlist: [], ...Dex.mod(mod).data.Rulesets[id]};
    return [rule.name, rule.hasValue ? 'value' : '', rulesOf(rule, Dex.mod(mod))].join('|');
  };
  // A reader takes the first line that fits its edition.
  for (const edition of Object.keys(EDITIONS).filter((mod) => spelt(mod) !== spelt('gen9'))) add('rule', id, edition, spelt(edition));
  add('rule', id, '', spelt('gen9'));
}
for (const format of allFormats()) {
  add('format', format.id, format.edition, format.name, format.gameType, format.dealer, rulesOf(format, Dex.mod(format.edition)));
}
writeFileSync(pathOf('mechanics/formats/data/formats.txt'), `${lines.join('\n')}\n`);
console.log(`formats: ${lines.length} lines`);
