// Showdown's entries as plain objects with the fields of proto/dex.proto.
import {toID} from './showdown.mjs';

/** An enum value, which textproto writes without quotes. */
export class Token {
  constructor(name) {
    this.token = name;
  }
}

const MOVE_FLAGS = {
  contact: 'CONTACT', protect: 'PROTECTABLE', mirror: 'MIRRORABLE', reflectable: 'REFLECTABLE', snatch: 'SNATCHABLE',
  bypasssub: 'BYPASSES_SUBSTITUTE', sound: 'SOUND', punch: 'PUNCH', bite: 'BITE', bullet: 'BULLET', pulse: 'PULSE',
  powder: 'POWDER', slicing: 'SLICING', wind: 'WIND', dance: 'DANCE', heal: 'HEALS', charge: 'CHARGES',
  recharge: 'RECHARGES', defrost: 'DEFROSTS', gravity: 'BANNED_IN_GRAVITY', minimize: 'PUNISHES_MINIMIZE',
  futuremove: 'FUTURE_MOVE', pledgecombo: 'PLEDGE', cantusetwice: 'NOT_TWICE_IN_A_ROW',
  mustpressure: 'ALWAYS_PRESSURED', metronome: 'METRONOME_CALLABLE', noassist: 'NO_ASSIST', failcopycat: 'NO_COPYCAT',
  failencore: 'NO_ENCORE', failinstruct: 'NO_INSTRUCT', failmefirst: 'NO_ME_FIRST', failmimic: 'NO_MIMIC',
  nosketch: 'NO_SKETCH', nosleeptalk: 'NO_SLEEP_TALK', noparentalbond: 'NO_PARENTAL_BOND',
  // For animations, Triple Battles and Sky Battles.
  allyanim: null, distance: null, nonsky: null,
};

const ABILITY_FLAGS = {
  breakable: 'BREAKABLE', cantsuppress: 'UNSUPPRESSIBLE', failroleplay: 'NO_ROLE_PLAY', failskillswap: 'NO_SKILL_SWAP',
  noentrain: 'NO_ENTRAINMENT', noreceiver: 'NO_RECEIVER', notrace: 'NO_TRACE', notransform: 'OFF_WHEN_TRANSFORMED',
};

const Z_EFFECTS = {
  clearnegativeboost: 'CLEAR_NEGATIVE_BOOSTS', crit2: 'CRITICAL', curse: 'CURSE', heal: 'HEAL',
  healreplacement: 'HEAL_REPLACEMENT', redirect: 'REDIRECT',
};

const STATS = ['hp', 'atk', 'def', 'spa', 'spd', 'spe'];
const STAGES = [...STATS.slice(1), 'accuracy', 'evasion'];

const token = (camelCase) => new Token(camelCase.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toUpperCase());
const typeId = (name) => (name === '???' ? 'typeless' : toID(name));
const boosts = (table) => Object.fromEntries(STAGES.map((stat) => [stat, table?.[stat]]));
const fraction = (pair) => ({num: pair?.[0], den: pair?.[1]});
const trueKeys = (table) => Object.keys(table).filter((key) => table[key]);

/** A name that a newer Showdown brings must not be dropped unnoticed. */
function known(table, key, entry) {
  if (!(key in table)) throw new Error(`${entry.name}: "${key}" is new; add it to tools/dex/entries.mjs`);
  return table[key];
}

function flagsOf(entry, table) {
  const given = trueKeys(entry.flags).map((flag) => known(table, flag, entry));
  return Object.values(table).filter((flag) => flag && given.includes(flag));
}

function availability(entry, dex) {
  if (!entry.exists || entry.gen > dex.gen) return new Token('ABSENT');
  if (entry.effectType === 'Move' && entry.isNonstandard === 'Unobtainable') return new Token('UNOBTAINABLE');
  const isGigantamax = entry.placeholderFor || typeof entry.isMax === 'string';
  return new Token(entry.isNonstandard || isGigantamax ? 'NONSTANDARD' : 'STANDARD');
}

export function speciesEntry(species, dex) {
  const abilities = dex.gen < 3 ? [] : ['0', '1', 'H'].map((slot) => toID(species.abilities[slot]));
  while (abilities.at(-1) === '') abilities.pop();
  return {
    base_stats: STATS.map((stat) => species.baseStats[stat]),
    types: species.types.map(typeId),
    weight: species.weighthg,
    number: species.num,
    abilities,
    base_species: species.baseSpecies !== species.name && toID(species.baseSpecies),
    battle_only_from: toID([species.battleOnly].flat()[0]),
    required_item: toID(species.requiredItems?.[0]),
    required_move: toID(species.requiredMove),
    gmax_move: toID(species.canGigantamax),
    required_tera_type: toID(species.requiredTeraType),
    fixed_gender: Boolean(species.gender),
    gender: {M: 'male', F: 'female'}[species.gender],
    fixed_max_hp: species.maxHP,
    can_evolve: species.nfe,
    is_mega: species.isMega,
    is_primal: species.isPrimal,
    cannot_dynamax: species.cannotDynamax,
    availability: availability(species, dex),
    special_ability: toID(species.abilities.S),
  };
}

const hasScript = (part) => Object.values(part ?? {}).some((value) => typeof value === 'function');

function takesKingsRock(move, dex) {
  if (dex.gen < 2 || dex.gen > 4) return false;
  const probe = {id: move.id};
  dex.items.get('kingsrock').onModifyMove(probe);
  return Boolean(probe.secondaries);
}

function moveProperties(move, dex) {
  return trueKeys({
    NO_PP_UPS: move.noPPBoosts,
    Z_MOVE: move.isZ,
    MAX_MOVE: move.isMax,
    CALLS_MOVE: move.callsMove,
    BREAKS_PROTECT: move.breaksProtect,
    IGNORES_ABILITY: move.ignoreAbility,
    IGNORES_DEFENSE_STAGES: move.ignoreDefensive,
    IGNORES_EVASION: move.ignoreEvasion,
    IGNORES_IMMUNITY: move.ignoreImmunity === true || move.ignoreImmunity?.[move.type],
    ALWAYS_CRITICAL: move.willCrit,
    FORCES_SWITCH: move.forceSwitch,
    SWITCHES_USER: move.selfSwitch,
    ONE_HIT_KO: move.ohko,
    CRASHES: move.hasCrashDamage,
    STALLS: move.stallingMove,
    USABLE_ASLEEP: move.sleepUsable,
    THAWS_TARGET: move.thawsTarget,
    ACCURACY_EACH_HIT: move.multiaccuracy,
    SMART_TARGET: move.smartTarget,
    TRACKS_TARGET: move.tracksTarget,
    FAINTS_USER: move.selfdestruct === 'always',
    FAINTS_USER_ON_HIT: move.selfdestruct === 'ifHit',
    COSTS_HALF_HP: move.mindBlownRecoil,
    SHEER_FORCE_BOOSTED: move.hasSheerForceBoost,
    USES_TARGETS_ATTACK: move.overrideOffensivePokemon === 'target',
    HAS_SELF_EFFECT: move.self,
    DEALS_LEVEL: move.damage === 'level',
    TAKES_KINGS_ROCK: takesKingsRock(move, dex),
    // The dex has no field for a side's or the field's condition that the user gets.
    HAS_SCRIPT: move.self?.sideCondition || move.self?.pseudoWeather || [move, move.self, ...(move.secondaries ?? []).flatMap((effect) => [effect, effect.self])].some(hasScript),
  });
}

function zEffect(move) {
  if (move.zMove?.boost) return new Token('BOOST');
  return move.zMove?.effect && new Token(known(Z_EFFECTS, move.zMove.effect, move));
}

// Conditions of older games, as the engine keeps them. Autotomize needs none.
const OLDER_CONDITIONS = {
  volatile_status: {
    autotomize: undefined, lightscreen: 'side_condition', mist: 'side_condition', reflect: 'side_condition',
    mudsport: 'field_condition', watersport: 'field_condition',
  },
  slot_condition: {followme: 'volatile_status'},
};

function withOurConditions(entry) {
  for (const [field, homes] of Object.entries(OLDER_CONDITIONS)) {
    const id = entry[field];
    if (!Object.hasOwn(homes, id)) continue;
    entry[field] = undefined;
    if (homes[id]) entry[homes[id]] = id;
  }
  if (entry.self_volatile === 'partialtrappinglock') entry.self_volatile = 'lockedmove';
  return entry;
}

export function moveEntry(move, dex) {
  const hits = [move.multihit].flat();
  return withOurConditions({
    flags: [...flagsOf(move, MOVE_FLAGS), ...moveProperties(move, dex)].map((flag) => new Token(flag)),
    type: typeId(move.type),
    category: token(move.category),
    target: token(move.target),
    priority: move.priority,
    power: move.basePower,
    accuracy: move.accuracy === true ? 0 : move.accuracy,
    pp: move.pp,
    critical_stage: move.critRatio - 1,
    min_hits: hits[0],
    max_hits: hits.at(-1),
    fixed_damage: typeof move.damage === 'number' && move.damage,
    attack_stat: move.overrideOffensiveStat,
    defense_stat: move.overrideDefensiveStat,
    drain: fraction(move.drain),
    recoil: fraction(move.recoil),
    heal: fraction(move.heal),
    boosts: boosts(move.boosts),
    status: move.status,
    volatile_status: move.volatileStatus,
    slot_condition: toID(move.slotCondition),
    side_condition: move.sideCondition,
    field_condition: move.pseudoWeather,
    weather: toID(move.weather),
    terrain: move.terrain,
    secondaries: (move.secondaries ?? []).map((effect) => ({
      chance: effect.chance ?? 100,
      status: effect.status,
      volatile_status: effect.volatileStatus,
      boosts: boosts(effect.boosts),
      self_boosts: boosts(effect.self?.boosts),
    })),
    self_boosts: boosts(move.self?.boosts),
    self_chance: move.self?.chance,
    self_volatile: move.self?.volatileStatus,
    final_self_boosts: boosts(move.selfBoost?.boosts),
    z_power: move.zMove?.basePower,
    max_power: move.maxMove?.basePower,
    z_effect: zEffect(move),
    z_boosts: boosts(move.zMove?.boost),
    number: move.num,
    availability: availability(move, dex),
  });
}

export function abilityEntry(ability, dex) {
  return {
    flags: flagsOf(ability, ABILITY_FLAGS).map((flag) => new Token(flag)),
    availability: availability(ability, dex),
  };
}

export function itemEntry(item, dex) {
  return {
    megas: Object.entries(item.megaStone ?? {}).map(([from, to]) => ({from: toID(from), to: toID(to)})),
    users: (item.itemUser ?? []).map(toID),
    forced_forme: toID(item.forcedForme),
    z_move: typeof item.zMove === 'string' && toID(item.zMove),
    z_move_from: toID(item.zMoveFrom),
    z_type: toID(item.zMoveType),
    plate_type: toID(item.onPlate),
    memory_type: toID(item.onMemory),
    drive_type: toID(item.onDrive),
    natural_gift_type: toID(item.naturalGift?.type),
    natural_gift_power: item.naturalGift?.basePower,
    fling_power: item.fling?.basePower,
    fling_status: item.fling?.status,
    fling_volatile: item.fling?.volatileStatus,
    boosts: boosts(item.boosts),
    is_berry: item.isBerry,
    is_choice: item.isChoice,
    is_gem: item.isGem,
    is_z_crystal: Boolean(item.zMove),
    is_primal_orb: item.isPrimalOrb,
    ignores_klutz: item.ignoreKlutz,
    availability: availability(item, dex),
  };
}

export const natureEntry = (nature) => ({raised: nature.plus, lowered: nature.minus});

export function typeEntry(type, dex) {
  const attackers = type.isNonstandard ? [] : dex.types.all().filter((attacker) => !attacker.isNonstandard);
  const taking = (code) => attackers.filter(({name}) => type.damageTaken[name] === code).map(({id}) => id).sort();
  return {weak_to: taking(1), resists: taking(2), immune_to: taking(3)};
}
