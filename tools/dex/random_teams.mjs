// Writes sim/deal/data from samples of Showdown's teams. The weights are the counts until //sim/deal:fit has run.
import {writeFileSync} from 'node:fs';
import {RANDOM_FORMATS, sample} from './samples.mjs';
import {Dex, pathOf} from './showdown.mjs';
import {bySpecies, findLimits, findNeeds, findSlots, membersOf, readTeams} from './team_limits.mjs';

const LETTERS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

function speciesLine(species, sets) {
  const words = [...new Set(sets.flatMap((set) => set.words))].sort();
  if (words.length > LETTERS.length) throw new Error(`${species} has more words than there are letters`);
  const spelt = sets.map((set) => `${set.words.map((word) => LETTERS[words.indexOf(word)]).join('')},${set.count},${set.count}`);
  return ['species', species, words.join(' '), spelt.sort().join(' ')];
}

const named = process.argv.slice(2);
for (const format of named.length ? named : RANDOM_FORMATS) {
  const drawn = readTeams([1, 2].flatMap((seed) => sample(format, seed, 20000).teams));
  const species = bySpecies(drawn.sets);
  const members = (group) => membersOf(group, species).join(' ');
  const records = [
    ...findLimits(Dex.forFormat(format), drawn).map((limit) => ['limit', limit.name, limit.most, members(limit)]),
    ...findNeeds(drawn).map((need) => ['needs', need.name, need.givers.join(' '), members(need)]),
    ...findSlots(drawn).map(({name, mask}) => ['slots', name, mask]),
    ...[...species.keys()].sort().map((id) => speciesLine(id, species.get(id))),
  ];
  const notice = `# Written by tools/dex/regenerate_teams from ${drawn.teams.length} of Pokémon Showdown's teams. Do not edit.`;
  writeFileSync(pathOf(`sim/deal/data/${format}.txt`), `${[notice, `table|${format}`, ...records.map((fields) => fields.join('|'))].join('\n')}\n`);
  console.log(`${format}: ${drawn.sets.length} sets, ${records.length - species.size} limits`);
}
