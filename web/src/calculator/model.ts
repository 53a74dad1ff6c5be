// A calculation as its form holds it. A link stores this, so its fields keep their meanings.

import type {PokemonSet} from 'pokeround/types';
import * as v from 'valibot';

import {isChampions, STATS, type Format} from '../game';

const Text = v.pipe(v.string(), v.maxLength(1000));
const Name = v.optional(Text, '');
const Names = v.optional(v.pipe(v.array(Text), v.maxLength(20)), () => []);
const Flag = v.optional(v.boolean(), false);
const Whole = (least: number, most: number) => v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const ByStat = (least: number, most: number) => v.optional(v.record(v.picklist(STATS), Whole(least, most)), () => ({}));

const SetSchema = v.object({
  species: Text,
  level: v.optional(Whole(1, 100)),
  nature: Name,
  ability: Name,
  item: Name,
  moves: v.optional(v.pipe(v.array(Text), v.maxLength(4)), () => []),
  evs: ByStat(0, 255),
  ivs: ByStat(0, 31),
  tera_type: Name,
  gender: Name,
  happiness: v.optional(Whole(0, 255)),
  hidden_power_type: Name,
  dynamax_level: v.optional(Whole(0, 10)),
  gigantamax: Flag,
});

const FighterSchema = v.object({
  set: SetSchema,
  /** In percent. */
  hp: v.optional(Whole(1, 100), 100),
  status: Name,
  boosts: ByStat(-6, 6),
  /** Such as "Tera" and "Helping Hand". */
  states: Names,
  /** Those of its side, such as "Reflect". */
  conditions: Names,
  spikes: v.optional(Whole(0, 3), 0),
  /** More of the calculator's words. */
  words: Name,
});

export const CalculationSchema = v.object({
  fighters: v.strictTuple([FighterSchema, FighterSchema]),
  weather: Name,
  terrain: Name,
  /** Such as "Gravity". */
  rooms: Names,
  crit: Flag,
  entry: Flag,
  oneTarget: Flag,
  zMove: Flag,
  hits: v.optional(Whole(0, 10), 0),
  misses: Flag,
  criticalHits: Flag,
  addedEffects: Flag,
  /** Of the eight moves, the one that is shown in full. */
  chosen: v.optional(Whole(0, 7), 0),
  /** While there is one, it is what is shown in full. */
  sentence: Name,
});

export type Calculation = v.InferOutput<typeof CalculationSchema>;
export type Fighter = v.InferOutput<typeof FighterSchema>;
export type FormSet = v.InferOutput<typeof SetSchema>;

export const formSet = (set: PokemonSet): FormSet => v.parse(SetSchema, set);
export const newFighter = (fields: v.InferInput<typeof FighterSchema>): Fighter => v.parse(FighterSchema, fields);
export const newCalculation = (fields: v.InferInput<typeof CalculationSchema>): Calculation =>
  v.parse(CalculationSchema, fields);

export const EXAMPLE = newCalculation({
  fighters: [
    {
      set: {
        species: 'Garchomp',
        nature: 'Jolly',
        ability: 'Rough Skin',
        item: 'Life Orb',
        tera_type: 'Ground',
        evs: {atk: 252, spd: 4, spe: 252},
        moves: ['Earthquake', 'Iron Head', 'Scale Shot', 'Swords Dance'],
      },
    },
    {
      set: {
        species: 'Clefable',
        nature: 'Bold',
        ability: 'Unaware',
        item: 'Leftovers',
        tera_type: 'Steel',
        evs: {hp: 252, def: 252, spd: 4},
        moves: ['Moonblast', 'Ice Beam', 'Knock Off', 'Moonlight'],
      },
    },
  ],
});

/** Champions has a stat point for the first 4 EVs, and one for each further 8. */
export function inFormat(calculation: Calculation, from: Format, to: Format): Calculation {
  const convert = (amount: number) => {
    if (isChampions(from) === isChampions(to)) return amount;
    return isChampions(to) ? Math.floor((amount + 4) / 8) : Math.max(0, Math.min(252, 8 * amount - 4));
  };
  const moved = (fighter: Fighter): Fighter => {
    const {level, evs} = fighter.set;
    const converted = Object.fromEntries(Object.entries(evs).map(([stat, amount]) => [stat, convert(amount)]));
    return {...fighter, set: {...fighter.set, level: level === from.level ? undefined : level, evs: converted}};
  };
  return {...calculation, fighters: [moved(calculation.fighters[0]), moved(calculation.fighters[1])]};
}
