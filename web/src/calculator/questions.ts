// From the form to the engine's questions, and from its positions back to the form.

import type {BattleState, DamageQuestion, Pokemon, PokemonSet, Side} from 'pokeround/types';

import {STAT_NAMES, STATS, STATUS_NAMES, type Format, type Game} from '../game';
import {formSet, newCalculation, newFighter, type Calculation, type Fighter, type FormSet} from './model';
import {ABILITY_ON, states} from './options';

const SECONDS = 3;
/** Any game has it, so a Pokémon without moves still has a position. */
const ANY_MOVE = 'Struggle';

export const FIGHTER_NAMES = ['Pokémon 1', 'Pokémon 2'];

/** Without what its game does not have, which the form keeps for other games. */
export function setIn(game: Game, set: FormSet): PokemonSet {
  const {generation} = game.format;
  const moves = set.moves.filter((move) => game.entry('move', move));
  return {
    ...set,
    moves: moves.length > 0 ? [...new Set(moves)] : [ANY_MOVE],
    ...(generation < 9 && {tera_type: ''}),
    ...(generation < 3 && {ability: '', nature: ''}),
    ...(generation < 2 && {item: '', gender: ''}),
  };
}

function wordsOf(format: Format, fighter: Fighter, attacks: boolean): string {
  const stateWords: Record<string, string> = {
    [ABILITY_ON]: fighter.set.ability && `with ${fighter.set.ability}`,
    'Helping Hand': attacks ? 'with Helping Hand' : '',
    'Friend Guard': attacks ? '' : 'with Friend Guard',
  };
  const conditions = [...fighter.conditions, fighter.spikes > 0 ? `${String(fighter.spikes)} layers of Spikes` : ''];
  return [
    fighter.set.species,
    ...STATS.map((stat) =>
      fighter.boosts[stat]
        ? `${fighter.boosts[stat] > 0 ? '+' : ''}${String(fighter.boosts[stat])} ${STAT_NAMES[stat]}`
        : '',
    ),
    fighter.hp < 100 ? `${String(fighter.hp)}%` : '',
    STATUS_NAMES[fighter.status] ?? '',
    ...fighter.states.filter((state) => states(format).includes(state)).map((state) => stateWords[state] ?? state),
    // An attacker is already in, and its screens do nothing.
    ...conditions
      .filter((condition) => condition && (!attacks || condition === 'Tailwind'))
      .map((condition) => `with ${condition}`),
    fighter.words,
  ]
    .filter(Boolean)
    .join(', ');
}

function commonTo(format: Format, {misses, criticalHits, addedEffects}: Calculation): DamageQuestion {
  return {
    format: format.name,
    seconds: SECONDS,
    risks: {misses, critical_hits: criticalHits, added_effects: addedEffects},
  };
}

function question(game: Game, calculation: Calculation, user: number, move: string): DamageQuestion {
  const {format} = game;
  const [attacker, defender] = [user, 1 - user].map((side) => ({
    words: wordsOf(format, calculation.fighters[side], side === user),
    team: {
      name: FIGHTER_NAMES[side],
      content: JSON.stringify({members: [setIn(game, calculation.fighters[side].set)]}),
    },
  }));
  return {
    ...commonTo(format, calculation),
    attacker: attacker.words,
    attacker_team: attacker.team,
    defender: defender.words,
    defender_team: defender.team,
    moves: [move],
    field: [calculation.weather, calculation.terrain, ...calculation.rooms].filter(Boolean),
    crit: calculation.crit,
    entry: calculation.entry,
    one_target: calculation.oneTarget && format.slots === 2,
  };
}

export const SENTENCE = 8;
export const POSITION = 9;

/** One for each of the eight moves, one for the sentence, and one for the position. */
export function questionsOf(game: Game, calculation: Calculation): (DamageQuestion | undefined)[] {
  const {format} = game;
  const attacks = Array.from({length: 8}, (_, place) => {
    const move = calculation.fighters[place >> 2].set.moves.at(place % 4);
    if (!move || game.entry('move', move)?.category === 'Status') return undefined;
    const asked = question(game, calculation, place >> 2, move);
    if (place !== calculation.chosen) return asked;
    return {...asked, explain: true, hits: calculation.hits, z_move: calculation.zMove && format.generation === 7};
  });
  const {sentence} = calculation;
  return [
    ...attacks,
    sentence ? {...commonTo(format, calculation), words: [sentence], explain: true} : undefined,
    {...question(game, calculation, 0, ANY_MOVE), echo: true, turns: 1},
  ];
}

/** Whose part of the form a refusal is about, and the rest of it. */
export function placeOf(refusal: string): {side?: number; inWords?: boolean; cause: string} {
  const place = ['attacker', 'defender', ...FIGHTER_NAMES].findIndex((name) => refusal.startsWith(`${name}: `));
  if (place < 0) return {cause: refusal};
  return {side: place % 2, inWords: place < 2, cause: refusal.replace(/^[^:]*: (team\.members\[0\][^:]*: )?/, '')};
}

/** The engine's notes name the command line's flags. */
export function inPageWords(note: string): string {
  return note
    .replace('With --entry, which runs entry effects', 'With entry effects')
    .replace(/; --(turns|seconds|attacker-team) .*/, '.')
    .replace(/--format/g, 'format');
}

function fighterOf(side: Side = {}, moves: string[]): Fighter {
  const pokemon: Pokemon = side.active?.[0] ?? {};
  const conditions = side.conditions ?? [];
  const has = (name: string) => pokemon.volatiles?.some((each) => each.name === name);
  return newFighter({
    set: formSet({...pokemon, ability: pokemon.ability || 'No Ability', moves}),
    hp: Math.max(1, Math.round((100 * (pokemon.hp ?? 1)) / (pokemon.max_hp ?? 1))),
    status: pokemon.status,
    boosts: Object.fromEntries(
      STATS.flatMap((stat) => (stat !== 'hp' && pokemon.boosts?.[stat] ? [[stat, pokemon.boosts[stat]]] : [])),
    ),
    states: [
      pokemon.terastallized ? 'Tera' : '',
      has('Dynamax') ? 'Dynamax' : '',
      has('Helping Hand') ? 'Helping Hand' : '',
    ].filter(Boolean),
    conditions: conditions.flatMap(({name = 'Spikes'}) => (name === 'Spikes' ? [] : [name])),
    spikes: conditions.find(({name}) => name === 'Spikes')?.layers,
  });
}

/** The form as near to a sentence as it can be. */
export function formOf(sentence: string, state: BattleState, move: string, crit: boolean): Calculation {
  return newCalculation({
    fighters: [fighterOf(state.p1, [move]), fighterOf(state.p2, [])],
    weather: state.field?.weather,
    terrain: state.field?.terrain,
    rooms: state.field?.conditions?.map(({name = ''}) => name),
    crit,
    sentence,
  });
}
