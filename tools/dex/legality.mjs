// Writes mechanics/legality/data, which mechanics/legality/edition.h describes. What Showdown decides in code, such as
// who can come from Pokémon GO, is found out by asking its validator.
import {writeFileSync} from 'node:fs';
import {EDITIONS, FILTERS, GROUPS, TAGS} from './rules.mjs';
import {Dex, idsOf, NOTICE, pathOf, TeamValidator, toID} from './showdown.mjs';

const STATS = ['hp', 'atk', 'def', 'spa', 'spd', 'spe'];
const MOVES = new Set(idsOf('moves'));
const spread = (value) => Object.fromEntries(STATS.map((stat) => [stat, value]));
const range = (first, last) => Array.from({length: last - first + 1}, (_, i) => first + i);

function validatorOf(mod) {
  const format = new Dex.Format({name: `Probe ${mod}`, effectType: 'Format', mod, ruleset: ['Obtainable', 'Min Source Gen = 1']});
  return new TeamValidator(format);
}

const setOf = (fields) => ({name: 'A', species: 'Pichu', item: '', moves: [], level: 100, evs: spread(4), ivs: spread(31), ...fields});

/** The species, moves and items that a rule complains of, when it has nothing against the rest of the set. */
function refusedBy(validator, rule) {
  const complains = (fields) => Boolean(validator.dex.data.Rulesets[rule].onValidateSet?.call(validator, setOf(fields))?.length);
  const blameless = !complains({});
  return [
    idsOf('species').filter((species) => complains({species: validator.dex.species.get(species).name})),
    idsOf('moves').filter((move) => blameless && complains({moves: [move]})),
    idsOf('items').filter((item) => blameless && complains({item})),
  ].map((ids) => ids.join(' ')).join('|');
}

function membersOf(validator, {rule, beside, copies = 1}) {
  const {dex} = validator;
  const {onValidateSet, onValidateTeam} = dex.data.Rulesets[rule];
  const complains = ({move, ...fields}) => {
    const set = setOf({ability: '', moves: [...beside, ...(move ? [move] : [])], ...fields});
    return (onValidateSet?.call(validator, set, null, {'move:batonpass': true}) ?? onValidateTeam?.call(validator, Array(copies).fill(set)))?.length;
  };
  return [['moves', 'move'], ['items', 'item'], ['abilities', 'ability']]
    .map(([kind, field]) => idsOf(kind).filter((id) => complains({[field]: id})).join(' ')).join('|');
}

const tagsOf = (entry, filter) => TAGS.filter(([, tag]) => (tag[filter] ?? tag.genericFilter)?.(entry)).map(([id]) => id).join(' ');

/** The least level and IV with which it comes from Pokémon GO, or nothing. */
function fromGo(validator, species, shiny) {
  const fits = (level, iv) => validator.validatePokemonGo(species, setOf({level, shiny, ivs: spread(iv)}), {})?.length === 0;
  return fits(100, 31) ? `${range(1, 100).find((level) => fits(level, 31))},${range(0, 31).find((iv) => fits(100, iv))}` : '';
}

function traitsOf(validator, species) {
  const {dex} = validator;
  const lowIvs = validator.validateStats(setOf({ivs: spread(0)}), species, {minSourceGen: () => 9}, null);
  return Object.entries({
    perfectivs: lowIvs.some((problem) => problem.includes('three perfect IVs')),
    hatches: species.canHatch,
    evolvesinalola: species.evoRegion === 'Alola',
    hiddenunreleased: species.unreleasedHidden === true,
    hiddenfrompast: species.unreleasedHidden === 'Past',
    gmaxunreleased: species.gmaxUnreleased,
    nohiddeningen5: dex.gen === 7 && species.gen <= 5 && !Dex.forGen(5).species.get(species.name).abilities.H,
  }).filter(([, has]) => has).map(([trait]) => trait);
}

/** Whose learnsets count for it. "=" marks a forme of the entry before, and "~" one that only passes on egg moves. */
function lineOf(dex, species) {
  const stages = dex.species.getFullLearnset(species.id).map((learnset) => learnset.species);
  const markOf = (stage, i) => {
    if (dex.species.eggMovesOnly(stage, species)) return '~';
    return i === 0 || stage.baseSpecies === stages[i - 1].baseSpecies ? '=' : '';
  };
  return stages.map((stage, i) => markOf(stage, i) + stage.id).join(' ');
}

function speciesLine(validator, id) {
  const {dex} = validator;
  const species = dex.species.get(id);
  const special = validator.getValidationSpecies(setOf({species: id, ability: species.abilities.S})).outOfBattleSpecies;
  const breeder = species.eggGroups[0] === 'Undiscovered' ? dex.species.get({nidorina: 'nidoranf', nidoqueen: 'nidoranf'}[id] ?? species.evos[0] ?? id) : species;
  return [
    traitsOf(validator, species).join(' '),
    species.gen,
    ['0', '1', 'H', 'S'].map((slot) => toID(species.abilities[slot])).join(','),
    special.id === species.id ? '' : special.id,
    lineOf(dex, species),
    toID(species.prevo),
    dex.gen > 2 ? species.evoLevel ?? '' : '',
    toID(species.mother),
    (id === 'shedinja' ? ['Bug'] : breeder.eggGroups).filter((group) => group !== 'Undiscovered').map(toID).join(' '),
    toID(species.color),
    dex.gen > 2 ? validator.getEventOnlyData(species)?.species.id ?? '' : '',
    ...[false, true].map((shiny) => (dex.gen > 6 ? fromGo(validator, species, shiny) : '')),
  ].join('|');
}

// A Pokémon cannot move on to the next generation while it knows one of these.
const HMS = {
  3: ['cut', 'fly', 'surf', 'strength', 'flash', 'rocksmash', 'waterfall', 'dive'],
  4: ['cut', 'fly', 'surf', 'strength', 'rocksmash', 'waterfall', 'rockclimb'],
};

/** The least level at which the games beside Sword and Shield teach it, which Pokémon HOME remembers. */
function levelInHome(validator, id, move) {
  const mods = ['gen8legends', ...(['nincada', 'spinda'].includes(id) ? [] : ['gen8bdsp'])];
  const sources = mods.flatMap((mod) => validator.getExternalLearnsetData(id, mod)?.learnset?.[move] ?? []);
  return Math.min(...sources.filter((source) => source[1] !== 'S').map((source) => (source[1] === 'L' ? Number(source.slice(2)) : 1)));
}

/** Such as "987,6L45,4E,5S2": taught in Gens 9, 8 and 7, at level 45 in Gen 6, an egg move in Gen 4, and event 2's. */
function sourcesOf(validator, id, move, listed) {
  const now = validator.dex.gen;
  // Before Gen 3 any way to a move counts as a lesson.
  if (now < 3) return [...new Set(listed.map(([gen]) => gen).filter((gen) => gen < 3))].join('');
  const sources = listed.filter(([gen]) => gen >= 3 && (gen >= now || !HMS[gen]?.includes(move)));
  const levels = new Map();
  for (const source of sources.filter(([, how]) => 'LMTR'.includes(how))) {
    // Gen 7's move reminder ignores levels.
    const level = source[1] === 'L' && source[0] !== '7' ? Number(source.slice(2)) : 1;
    levels.set(source[0], Math.min(level, levels.get(source[0]) ?? Infinity));
  }
  if (levels.get('9') > 1) levels.set('9', Math.min(levels.get('9'), levelInHome(validator, id, move)));
  const taught = [...levels].filter(([, level]) => level <= 1).map(([gen]) => gen).join('');
  const byLevel = [...levels].filter(([, level]) => level > 1).map(([gen, level]) => `${gen}L${level}`);
  return [...new Set([taught, ...byLevel, ...sources.filter(([, how]) => 'ESDV'.includes(how))])].filter(Boolean).join(',');
}

function eventOf({generation, level, shiny, gender, nature, isHidden, perfectIVs, ivs, japan}) {
  const fixed = ivs ? STATS.map((stat) => ivs[stat] ?? '').join('/') : '';
  const shine = {true: 'always', 1: 'may'}[shiny] ?? '';
  return [japan ? 0 : generation, level ?? 1, shine, gender ?? '', toID(nature), isHidden ? 'hidden' : '', ivs ? '' : perfectIVs ?? '', fixed].join(',');
}

/** Each line's fields by its key. A learnset is a map from move to sources. */
function linesOf(mod) {
  const validator = validatorOf(mod);
  const {dex} = validator;
  const lines = new Map();
  for (const id of idsOf('species').filter((id) => dex.species.get(id).gen <= dex.gen)) {
    const {learnset = {}, eventData = []} = dex.species.getLearnsetData(id);
    const moves = Object.keys(learnset).filter((move) => MOVES.has(move)).sort();
    lines.set(`species|${id}`, speciesLine(validator, id));
    lines.set(`tier|${id}`, tagsOf(dex.species.get(id), 'speciesFilter'));
    lines.set(`learns|${id}`, new Map(moves.map((move) => [move, sourcesOf(validator, id, move, learnset[move])])));
    lines.set(`events|${id}`, dex.gen > 2 ? eventData.map(eventOf).join(' ') : '');
  }
  for (const id of MOVES) lines.set(`move|${id}`, `${tagsOf(dex.moves.get(id), 'moveFilter')}|${dex.moves.get(id).gen}`);
  for (const id of idsOf('items')) lines.set(`item|${id}`, tagsOf(dex.items.get(id)));
  for (const id of idsOf('abilities')) lines.set(`ability|${id}`, tagsOf(dex.abilities.get(id)));
  for (const rule of FILTERS) lines.set(`filter|${rule}`, refusedBy(validator, rule));
  for (const [name, group] of Object.entries(GROUPS)) lines.set(`group|${name}`, membersOf(validator, group));
  return lines;
}

/** The whole learnset or, after "+", its changes: whichever is shorter. Later generations' sources are no change. */
function learnsetText(learnset, inherited = new Map(), gen) {
  const soFar = (sources = '') => sources.split(',')
    .map((source) => (/^\d+$/.test(source) ? [...source].filter((digit) => digit <= gen).join('') : source))
    .filter((source) => source[0] <= gen).join(',');
  const spelt = (moves) => moves.map((move) => `${move}:${soFar(learnset.get(move))}`).join(' ');
  const changed = [...new Set([...learnset.keys(), ...inherited.keys()])].filter((move) => soFar(learnset.get(move)) !== soFar(inherited.get(move)));
  if (!changed.length) return null;
  const whole = spelt([...learnset.keys()].filter((move) => soFar(learnset.get(move))));
  return whole.length <= spelt(changed).length ? whole : `+${spelt(changed)}`;
}

const editions = {};
for (const [mod, {base}] of Object.entries(EDITIONS)) {
  const lines = linesOf(mod);
  const inherited = editions[base] ?? new Map();
  editions[mod] = new Map([...inherited, ...lines]);
  const text = [`# ${NOTICE}`, `edition|${mod}|${base ?? ''}`];
  for (const [key, fields] of lines) {
    const changed = fields instanceof Map ? learnsetText(fields, inherited.get(key), Dex.mod(mod).gen) : fields;
    if (changed !== null && (fields instanceof Map || changed !== (inherited.get(key) ?? ''))) text.push(`${key}|${changed}`);
  }
  writeFileSync(pathOf(`mechanics/legality/data/${mod}.txt`), `${text.join('\n')}\n`);
  console.log(`${mod}: ${text.length} lines`);
}
