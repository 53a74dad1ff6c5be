// Which of Showdown's rules and formats the engine has.
import {createRequire} from 'node:module';
import {Dex, toID, words} from './showdown.mjs';

/** Each body of rules for what can be had: its game, and the edition that its table lists its differences from. */
export const EDITIONS = {
  gen9: {game: 'gen9'},
  gen9dlc1: {game: 'gen9', base: 'gen9'},
  gen9predlc: {game: 'gen9', base: 'gen9dlc1'},
  champions: {game: 'champions', base: 'gen9'},
  championsregma: {game: 'champions', base: 'champions'},
  championsregmc: {game: 'champions', base: 'champions'},
  gen8: {game: 'gen8', base: 'gen9'},
  gen8dlc1: {game: 'gen8', base: 'gen8'},
  gen7: {game: 'gen7', base: 'gen8'},
  gen7sm: {game: 'gen7', base: 'gen7'},
  gen6: {game: 'gen6', base: 'gen7'},
  gen5: {game: 'gen5', base: 'gen6'},
  gen4: {game: 'gen4', base: 'gen5'},
  gen3: {game: 'gen3', base: 'gen4'},
  gen2: {game: 'gen2'},
  gen1: {game: 'gen1', base: 'gen2'},
};
const NEWEST_CHAMPIONS = 'championsregmc';

/** These refuse some species, moves or items whatever else the set has. Each is a tag on what it refuses. */
export const FILTERS = words(`littlecup notfullyevolved natdexmod ohkoclause sleepmovesclause zmoveclause oldalolapokedex
  newalolapokedex galarpokedex isleofarmorpokedex crowntundrapokedex galarexpansionpokedex paldeapokedex kitakamipokedex
  blueberrypokedex gemsclause`);

/**
 * These refuse a set that has something of a group together with other things. A group is whatever its rule complains of
 * beside the moves `beside`, in a team of `copies` such sets.
 */
export const GROUPS = {
  boosts: {rule: 'batonpassstatclause', beside: ['Baton Pass']},
  boostsortraps: {rule: 'batonpassstattrapclause', beside: ['Baton Pass']},
  passedtraps: {rule: 'batonpasstrapclause', beside: ['Baton Pass']},
  passedspeed: {rule: 'speedpassclause', beside: ['Baton Pass']},
  countedboosts: {rule: 'oneboostpasserclause', beside: ['Baton Pass'], copies: 2},
  speedboosts: {rule: 'batonpassclause', beside: ['Baton Pass', 'Swords Dance']},
  otherboosts: {rule: 'batonpassclause', beside: ['Baton Pass', 'Agility']},
  traps: {rule: 'accuracytrapclause', beside: ['Sand Attack']},
  accuracydrops: {rule: 'accuracytrapclause', beside: ['Mean Look']},
};

/** mechanics/formats or mechanics/legality looks for these by id. */
const CODED = words(`abilityclause adjustlevel adjustleveldown defaultlevel dynamaxclause endlessbattleclause evlimit
  forcemonotype forceopenteamsheets formeclause freezeclausemod gravitysleepclause illusionlevelmod itemclause levelclausemod
  limitonerestricted limittworestricted maxlevel maxmovecount maxteamsize megarayquazaclause minlevel minsourcegen minteamsize
  nicknameclause obtainable obtainableabilities obtainableformes obtainablemisc obtainablemoves overflowstatmod
  pickedteamsize pomegglitchclause samecolorclause sametypeclause sketchpostgen7moves sleepclausemod speciesclause teampreview terastalclause`);

/** These are the server's business, or name what the simulator does in any case. */
const IDLE = words(`beatupnicknamesmod bestof blitz cancelmod dctimer dctimerbank hppercentagemod openteamsheets potd
  timeoutautochoose timeraccelerate timeraddperturn timergrace timermaxfirstturn timermaxperturn timerstarting vgctimer
  deoxyscamouflageclausemod desyncclausemod switchpriorityclausemod`);

/** These are no more than their bans and their parts. */
const BUNDLES = words(`accuracymovesclause cfzclause evasionabilitiesclause evasionclause evasionitemsclause evasionmovesclause
  flatrules moodyclause onebatonpassclause standard standardag standarddoubles standarddraft standardnatdex standardoms
  swaggerclause drypassclause`);

export const RULES = [...FILTERS, ...new Set(Object.values(GROUPS).map(({rule}) => rule)), ...CODED, ...IDLE, ...BUNDLES].sort();

const {Tags} = createRequire(import.meta.url)('pokemon-showdown/dist/data/tags.js');
export const TAGS = Object.entries(Tags).filter(([, tag]) => tag.speciesFilter || tag.moveFilter || tag.genericFilter);

const FLAT = ['Flat Rules', '!! Adjust Level = 50', 'Min Source Gen = 9', 'VGC Timer', 'Open Team Sheets'];
const doubles = (name, mod, ruleset, lists = {}) => ({name, mod, gameType: 'doubles', ruleset, ...lists});
const PAST_PARADOXES = ['Gouging Fire', 'Iron Boulder', 'Iron Crown', 'Raging Bolt'];

/** Formats that npm's Showdown no longer has, or does not have yet. They replace its own of the same name. */
const ADDED = [
  {name: '[Gen 8] Random Doubles Battle', mod: 'gen8', gameType: 'doubles', ruleset: ['Obtainable', 'Species Clause', 'Illusion Level Mod']},
  doubles('[Gen 9] VGC 2023 Series 1', 'gen9predlc', [...FLAT, 'Paldea Pokedex'], {banlist: ['Sub-Legendary', 'Paradox']}),
  doubles('[Gen 9] VGC 2023 Series 2', 'gen9predlc', [...FLAT, 'Paldea Pokedex'], {banlist: ['Sub-Legendary']}),
  doubles('[Gen 9] VGC 2023 Reg E', 'gen9dlc1', FLAT, {banlist: ['Walking Wake', 'Iron Leaves']}),
  ...[2024, 2026].map((year) => doubles(`[Gen 9] VGC ${year} Reg F`, 'gen9', FLAT)),
  doubles('[Gen 9] VGC 2025 Reg G', 'gen9', ['[Gen 9] VGC 2024 Reg G']),
  ...[2024, 2025].map((year) => doubles(`[Gen 9] VGC ${year} Reg H`, 'gen9', FLAT, {banlist: ['Sub-Legendary', 'Paradox', ...PAST_PARADOXES]})),
  doubles('[Gen 9] VGC 2026 Reg I', 'gen9', ['[Gen 9] VGC 2025 Reg I']),
  doubles('[Gen 9] VGC 2025 Reg J', 'gen9', [...FLAT, 'Limit Two Restricted'], {restricted: ['Restricted Legendary', 'Mythical']}),
  doubles('[Gen 9 Champions] VGC 2026 Reg M-C', 'championsregmc', ['Flat Rules', 'VGC Timer', 'Open Team Sheets']),
  {name: '[Gen 9 Champions] BSS Reg M-C', mod: 'championsregmc', ruleset: ['Flat Rules', 'VGC Timer']},
  {
    name: '[Gen 9 Champions] OU', mod: 'champions', ruleset: ['Standard'],
    banlist: ['AG', 'Uber', 'Moody', 'Damp Rock', "King's Rock", 'Light Clay', 'Quick Claw', 'Baton Pass', 'Last Respects', 'Shed Tail'],
  },
  {name: '[Gen 9 Champions] UU', mod: 'champions', ruleset: ['[Gen 9 Champions] OU'], banlist: ['OU', 'UUBL', 'Drought']},
];

const DEALERS = {...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map((gen) => [`gen${gen}singles`, `gen${gen}randombattle`])),
  gen9doubles: 'gen9randomdoublesbattle', championssingles: 'gen9championsrandombattle'};

function needsNoRulesOfItsOwn(format) {
  if (!(format.mod in EDITIONS) || !['singles', 'doubles'].includes(format.gameType) || format.id.endsWith('cap')) return false;
  // A custom game's script only lifts the games' integer overflow.
  const scripts = ['actions', 'field', 'pokemon', 'queue', 'side', ...(format.id.endsWith('customgame') ? [] : ['battle'])];
  if (Object.entries(format).some(([key, value]) => typeof value === 'function' || (value && scripts.includes(key)))) return false;
  const table = Dex.formats.getRuleTable(format);
  if (format.team && (format.team !== 'random' || table.has('sametypeclause') || table.maxTeamSize > 6)) return false;
  return [...table.keys()].every((id) => /^[-+*]/.test(id) || RULES.includes(id) || Dex.formats.get(id).effectType === 'Format');
}

function described(format) {
  const id = toID(format.name);
  const edition = format.mod === 'champions' && !id.includes('reg') ? NEWEST_CHAMPIONS : format.mod;
  const gameType = format.gameType ?? 'singles';
  const dealer = format.team ? DEALERS[EDITIONS[edition].game + gameType] : '';
  // Showdown adds this clause by itself where only the Mega is banned.
  const implied = format.exists && Dex.formats.getRuleTable(format).has('megarayquazaclause') && !format.ruleset.includes('Mega Rayquaza Clause');
  const ruleset = [...format.ruleset, ...(implied ? ['Mega Rayquaza Clause'] : [])];
  return {banlist: [], restricted: [], unbanlist: [], ...format, id, edition, gameType, dealer, ruleset};
}

export function allFormats() {
  const showdowns = Dex.formats.all().filter((format) => format.effectType === 'Format' && needsNoRulesOfItsOwn(format));
  const formats = new Map([...showdowns, ...ADDED].map(described).map((format) => [format.id, format]));
  for (const format of [...formats.values()]) {
    if (!format.id.includes('vgc') || format.id.endsWith('bo3') || !format.id.startsWith('gen9')) continue;
    const name = `${format.name} (Bo3)`;
    formats.set(toID(name), described({
      name, mod: format.mod, gameType: 'doubles', ruleset: [format.name, '!Open Team Sheets', 'Force Open Team Sheets', 'Best of = 3'],
    }));
  }
  return [...formats.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}
