// What the whole engine does for the page, in a worker.

import {Follower, logLines, Priors, spread, versus} from 'pokeround';
import type {Board, FieldQuestion, Progress, Review, SpreadQuestion, TurnOdds} from 'pokeround/types';

export {randomBattleSets, tiers, validateTeam} from 'pokeround';

// Each report is a message to the page.
function sparingly(progress: Progress): Progress {
  let told = 0;
  return (share) => {
    if (share < told + 0.02) return;
    told = share;
    void progress(share);
  };
}

export const damageTable = (question: FieldQuestion, progress: Progress) => versus(question, sparingly(progress));
export const findSpread = (question: SpreadQuestion, progress: Progress) => spread(question, sparingly(progress));

export interface SavedFile {
  name: string;
  content: Uint8Array;
}

export interface Replay {
  file: SavedFile;
  /** Teams and usage reports. */
  expected: SavedFile[];
}

export interface OpenedReplay {
  last: Board;
  lines: string[];
  warnings: string[];
}

function follow<Result>(
  replay: Replay,
  lastTurn: number,
  ask: (follower: Follower, warnings: string[]) => Result,
): Result {
  const warnings: string[] = [];
  const priors = replay.expected.length === 0 ? undefined : priorsOf(replay, warnings);
  try {
    const follower = new Follower(replay.file.content, {lastTurn, priors});
    try {
      return ask(follower, warnings);
    } finally {
      follower.free();
    }
  } finally {
    priors?.free();
  }
}

function priorsOf({file, expected}: Replay, warnings: string[]): Priors {
  const priors = new Priors(follow({file, expected: []}, 1, (follower) => follower.board().format));
  for (const {name, content} of expected) {
    try {
      warnings.push(...priors.add(content).map((warning) => `${name}: ${warning}`));
    } catch (error) {
      warnings.push(`${name} is skipped: ${(error as Error).message}`);
    }
  }
  return priors;
}

export function openReplay(replay: Replay): OpenedReplay {
  return follow(replay, 0, (follower, warnings) => ({
    last: follower.board(),
    lines: logLines(replay.file.content),
    warnings: [...follower.takeWarnings(), ...warnings],
  }));
}

export function boardAt(replay: Replay, turn: number): Board {
  return follow(replay, turn, (follower) => follower.board());
}

export function oddsAt(replay: Replay, turn: number): TurnOdds {
  return follow(replay, 0, (follower) => follower.turnOdds(turn));
}

export function review(replay: Replay, playouts: number, progress: Progress): Review & {warnings: string[]} {
  return follow(replay, 0, (follower) => {
    follower.takeWarnings();
    return {...follower.review({playouts}, sparingly(progress)), warnings: follower.takeWarnings()};
  });
}
