// Battles that are played elsewhere: following, the review and the bot.

import {Battle} from './battle.js';
import {Handle, intIn, runtime, searchIn, seedIn} from './engine.js';
import {withFormat, withTeam} from './questions.js';
import {Bytes, invalid, JSON_ENCODING, Struct, Watch} from './runtime.js';
import type {Board, Budget, Progress, Review, TeamSource, TurnOdds} from './types.js';

/** The sets that foes are expected to have. A Random Battle needs none. */
export class Priors extends Handle {
  constructor(format: string) {
    super(
      'priors',
      withFormat(runtime, format, (found) => runtime.handle('priors_new', found)),
    );
  }

  /** Adds a team or a usage report as it was saved, and returns warnings. */
  add(file: string | Uint8Array, weight = 1): string[] {
    return runtime.lines('priors_add', this.pointer, new Bytes(file), weight);
  }
}

const VIEWERS = ['p1', 'p2', 'spectator', 'omniscient'] as const;

export interface Following {
  /** Whose secrets it may read. By default, all that the log has. */
  viewer?: (typeof VIEWERS)[number];
  /** It stops at this turn's choices. */
  lastTurn?: number;
  /** The viewer's own. */
  team?: {format: string; source: TeamSource};
  priors?: Priors;
}

export class Follower extends Handle {
  /** With a saved log or replay, in any form, it has followed all of that. */
  constructor(saved?: string | Uint8Array, {viewer = 'omniscient', lastTurn = 0, team, priors}: Following = {}) {
    if (!VIEWERS.includes(viewer)) throw invalid(`viewer: expected one of ${VIEWERS.join(', ')}`);
    const open = (own: number) => {
      const fields = Int32Array.of(VIEWERS.indexOf(viewer), intIn('lastTurn', lastTurn), own, priors?.pointer ?? 0);
      const how = new Struct(new Uint8Array(fields.buffer));
      return saved === undefined
        ? runtime.handle('follower_new', how)
        : runtime.handle('follower_open', how, new Bytes(saved));
    };
    super(
      'follower',
      team ? withFormat(runtime, team.format, (found) => withTeam(runtime, found, team.source, open)) : open(0),
    );
  }

  /** Reads whole lines of Showdown's protocol. */
  feed(lines: string): void {
    runtime.call('follower_feed', this.pointer, new Bytes(lines));
  }

  /** The position, with what each side's sets must be. */
  board(): Board {
    return runtime.json('follower_report', this.pointer, JSON_ENCODING) as Board;
  }

  /** A whole battle at the latest decision, with sets drawn from the beliefs. */
  sample(seed?: number | bigint): Battle {
    return Battle.adopt(runtime.handle('follower_sample', this.pointer, seedIn(seed)));
  }

  /** Searches each decision with `budget`, for the chance to win and the costliest choices. */
  review(budget: Budget = {playouts: 24_000}, progress?: Progress): Review {
    return runtime.json('follower_review', this.pointer, searchIn(budget), new Watch(progress)) as Review;
  }

  /** What the choices of one turn could have led to. */
  turnOdds(turn: number, seed?: number | bigint): TurnOdds {
    return runtime.json('follower_turn_odds', this.pointer, intIn('turn', turn), seedIn(seed)) as TurnOdds;
  }

  /** What was skipped since the last call. */
  takeWarnings(): string[] {
    return runtime.lines('follower_take_warnings', this.pointer);
  }
}

/** The protocol's lines in a saved log or replay. */
export function logLines(saved: string | Uint8Array): string[] {
  return runtime.text('saved_log_lines', new Bytes(saved)).split('\n');
}

/** Plays one side of one battle after another, from that player's lines alone. */
export class Bot extends Handle {
  constructor({priors, ...budget}: Budget & {priors?: Priors} = {}) {
    const limited = budget.playouts === undefined ? {seconds: 0.2, ...budget} : budget;
    super('bot', runtime.handle('bot_new', searchIn(limited), priors?.pointer ?? 0));
  }

  /** Takes whole lines, and returns a choice for each request among them that needs one. */
  hear(lines: string): string[] {
    return runtime.lines('bot_hear', this.pointer, new Bytes(lines));
  }

  /** Answers a player's stream until it ends. */
  async play(stream: AsyncIterable<string> & {write(choice: string): unknown}): Promise<void> {
    for await (const lines of stream) {
      for (const choice of this.hear(lines)) await stream.write(choice);
    }
  }

  /** What it could not follow since the last call. */
  takeWarnings(): string[] {
    return runtime.lines('bot_take_warnings', this.pointer);
  }
}
