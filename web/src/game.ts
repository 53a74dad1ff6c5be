// A format with what its game has, as the forms need it.

import type {DexResult_Entry, FormatsReport_Format, PokemonSet} from 'pokeround/types';

import type {Catalogue} from './engine/calculator';

export const STATS = ['hp', 'atk', 'def', 'spa', 'spd', 'spe'] as const;
export type Stat = (typeof STATS)[number];

export const STAT_NAMES: Record<string, string> = {
  hp: 'HP',
  atk: 'Atk',
  def: 'Def',
  spa: 'SpA',
  spd: 'SpD',
  spe: 'Spe',
  accuracy: 'Accuracy',
  evasion: 'Evasion',
};

export const STATUS_NAMES: Record<string, string> = {
  brn: 'Burned',
  par: 'Paralyzed',
  psn: 'Poisoned',
  tox: 'Badly poisoned',
  slp: 'Asleep',
  frz: 'Frozen',
};

export type Format = FormatsReport_Format &
  Required<Pick<FormatsReport_Format, 'name' | 'game' | 'slots' | 'level' | 'generation'>>;

export type Kind = keyof Catalogue;

export class Game {
  readonly #entries = new Map<string, DexResult_Entry>();
  /** Those that can be had come first. */
  readonly names: Record<Kind, string[]>;

  constructor(
    readonly format: Format,
    catalogue: Catalogue,
  ) {
    const names = (kind: Kind) => {
      for (const entry of catalogue[kind]) this.#entries.set(`${kind}/${entry.name ?? ''}`, entry);
      return catalogue[kind]
        .map(({name = '', available}) => ({name, rank: available ? 0 : 1}))
        .sort((a, b) => a.rank - b.rank || (a.name < b.name ? -1 : 1))
        .map(({name}) => name);
    };
    this.names = {
      species: names('species'),
      move: names('move'),
      ability: names('ability'),
      item: names('item'),
      nature: names('nature'),
    };
  }

  entry(kind: Kind, name = ''): DexResult_Entry | undefined {
    return this.#entries.get(`${kind}/${name}`);
  }

  holdsItsMegaStone({species = '', item}: PokemonSet): boolean {
    return this.entry('item', item)?.mega_evolves?.includes(species) ?? false;
  }
}

export const isChampions = (format: Format): boolean => format.game === 'champions';

/** A plain game has no title of its own. */
export function titleOf(format: Format): string {
  if (format.title && format.title !== format.name) return format.title;
  const game = isChampions(format) ? 'Champions' : `Gen ${String(format.generation)}`;
  return `[${game}] ${format.name.endsWith('royal') ? 'Battle Royal' : format.slots === 2 ? 'Doubles' : 'Singles'}, any team`;
}

export function spreadText(spread: PokemonSet['evs']): string {
  return STATS.filter((stat) => spread?.[stat])
    .map((stat) => `${String(spread?.[stat])} ${STAT_NAMES[stat]}`)
    .join(' / ');
}

/** What is not certain never reads as 0% or 100%. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.0005) return '<0.1%';
  if (chance > 0.9995 && chance < 1 - 1e-9) return '>99.9%';
  return `${String(Number((100 * chance).toFixed(1)))}%`;
}

export function percentRange({min_percent = 0, max_percent = 0}: {min_percent?: number; max_percent?: number}): string {
  return min_percent === max_percent ? `${String(max_percent)}%` : `${String(min_percent)}–${String(max_percent)}%`;
}
