// The package's types. Importing this loads no WebAssembly.

import type {Team, TeamProblem} from './proto/team.js';

export type * from './proto/damage.js';
export type * from './proto/question.js';
export type * from './proto/report.js';
export type * from './proto/state.js';
export type * from './proto/team.js';

/** Hears what share of the work is done. Returning false cancels it. */
export type Progress = (share: number) => unknown;

/** A team as people save it, or a Team message. */
export type TeamSource = string | Uint8Array | Team;

/** 0 is the first player. */
export type SideNumber = 0 | 1;

export interface ReadTeam {
  team: Team;
  /** What reading skipped or changed. */
  warnings: string[];
}

export interface CheckedTeam extends ReadTeam {
  /** None for a legal team. */
  problems: TeamProblem[];
}

/** A search stops at whichever limit comes first. */
export interface Budget {
  playouts?: number;
  seconds?: number;
  seed?: number | bigint;
}

/** A position as far as its viewer knows it. What is unknown is null. */
export interface Board {
  format: string;
  turn: number;
  phase: 'preview' | 'moves' | 'switches' | 'playing' | 'over';
  winner: '' | 'p1' | 'p2' | 'tie';
  /** The turns left of each condition. */
  field: Record<string, number>;
  sides: [BoardSide, BoardSide];
}

export interface BoardSide {
  player: string;
  size: number;
  /** The turns left of each condition, or its layers. */
  conditions: Record<string, number>;
  pokemon: BoardPokemon[];
  /** Only in a follower's board. */
  beliefs?: Belief[];
}

export interface BoardPokemon {
  species: string;
  nickname: string | null;
  level: number;
  seen: boolean;
  slot: number | null;
  hp: number;
  max_hp: number;
  exact_hp: boolean;
  status: string;
  ability: string | null;
  item: string | null;
  /** The PP of each. */
  moves: Record<string, number | null>;
  tera: string;
  boosts: Record<string, number>;
  volatiles: string[];
}

/** What one Pokémon may be running. */
export interface Belief {
  species: string;
  ranges: {stat: string; text: string; ways: {item: string; least: number; most: number; training: string}[]}[];
  /** `set` is a paste. One that is ruled out has a `turn` and a `reason`. */
  candidates: {set: string; probability: number; broad: boolean; turn: number; reason: string}[];
}

export interface Review {
  format: string;
  players: [string, string];
  winner: 'p1' | 'p2' | 'tie' | null;
  decisions: ReviewedDecision[];
  last_chance: number;
}

/** Chances are the first player's. */
export interface ReviewedDecision {
  turn: number;
  replacement: boolean;
  chance: number;
  play: number;
  luck: number;
  p1: ReviewedChoice | null;
  p2: ReviewedChoice | null;
}

export interface ReviewedChoice {
  made: string;
  better: string | null;
  cost: number;
}

export interface TurnOdds {
  choices: [string, string];
  /** Those whose HP or status can change. `hp` has the chance of each percent, and 0 is a faint. */
  pokemon: {side: SideNumber; species: string; hp_before: number; hp: number[]; statuses: Record<string, number>}[];
  unexplored: number;
}
