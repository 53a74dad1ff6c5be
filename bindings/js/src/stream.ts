// Stands in for the BattleStream of Showdown's simulator.

import {Handle, runtime, seedIn} from './engine.js';
import {Bytes} from './runtime.js';

/** Chunks that are read in order, with errors in their places. */
class Chunks implements AsyncIterable<string> {
  readonly #queue: (string | Error)[] = [];
  readonly #readers: (() => void)[] = [];
  #ended = false;

  /** Null at the end. */
  async read(): Promise<string | null> {
    while (this.#queue.length === 0 && !this.#ended) await new Promise<void>((wake) => this.#readers.push(wake));
    const next = this.#queue.shift() ?? null;
    if (next instanceof Error) throw next;
    return next;
  }

  async *[Symbol.asyncIterator](): AsyncIterator<string> {
    for (let chunk; (chunk = await this.read()) !== null;) yield chunk;
  }

  push(chunk: string | Error): void {
    if (!this.#ended) this.#queue.push(chunk);
    this.#wake();
  }

  pushEnd(): void {
    this.#ended = true;
    this.#wake();
  }

  #wake(): void {
    for (const wake of this.#readers.splice(0)) wake();
  }
}

class Simulator extends Handle {
  constructor(seed: bigint) {
    super('stream', runtime.handle('stream_new', seed));
  }
}

export class BattleStream extends Chunks {
  readonly #simulator: Simulator;
  readonly #keepAlive: boolean;

  /** `seed` serves a ">start" that gives none, and is random by default. */
  constructor({
    keepAlive = false,
    seed = Math.floor(Math.random() * 2 ** 53),
  }: {keepAlive?: boolean; seed?: number | bigint} = {}) {
    super();
    this.#simulator = new Simulator(seedIn(seed));
    this.#keepAlive = keepAlive;
  }

  /** Takes whole lines. As in Showdown, it is the reader who gets the error of one that is refused. */
  write(lines: string): Promise<void> {
    const {pointer} = this.#simulator;
    let refusal: Error | undefined;
    try {
      runtime.call('stream_write', pointer, new Bytes(`${lines}\n`));
    } catch (error) {
      refusal = error as Error;
    }
    const messages = runtime.text('stream_take', pointer).split('\n\n').slice(0, -1);
    for (const message of messages) this.push(message);
    if (refusal) this.push(refusal);
    if (!this.#keepAlive && messages.some((message) => message.startsWith('end\n'))) this.pushEnd();
    return Promise.resolve();
  }

  writeEnd(): Promise<void> {
    this.pushEnd();
    return Promise.resolve();
  }

  /** What reading the teams has skipped or changed since the last call. */
  takeWarnings(): string[] {
    return runtime.lines('stream_take_warnings', this.#simulator.pointer);
  }
}

export class PlayerStream extends Chunks {
  constructor(
    readonly write: (lines: string) => Promise<void>,
    readonly writeEnd: () => Promise<void> = () => Promise.resolve(),
  ) {
    super();
  }
}

// "|split|p1" is followed by a line for that player and a line for everyone else.
function seenBy(viewer: string, update: string): string {
  const seen: string[] = [];
  const lines = update.split('\n');
  for (let at = 0; at < lines.length; at++) {
    if (!lines[at].startsWith('|split|')) {
      seen.push(lines[at]);
      continue;
    }
    const line = lines[viewer === 'omniscient' || lines[at] === `|split|${viewer}` ? at + 1 : at + 2];
    if (line) seen.push(line);
    at += 2;
  }
  return seen.join('\n');
}

/** Shares a battle's messages out among those who may see them. A player's stream takes that player's choices. */
export function getPlayerStreams(battle: BattleStream): Record<'omniscient' | 'spectator' | 'p1' | 'p2', PlayerStream> {
  const player = (side: string) => new PlayerStream((choice) => battle.write(choice.replace(/^/gm, `>${side} `)));
  const streams = {
    omniscient: new PlayerStream(
      (lines) => battle.write(lines),
      () => battle.writeEnd(),
    ),
    spectator: new PlayerStream(() => Promise.reject(new Error('a spectator cannot write'))),
    p1: player('p1'),
    p2: player('p2'),
  };
  const share = async () => {
    for await (const message of battle) {
      const [kind, ...lines] = message.split('\n');
      if (kind === 'sideupdate') streams[lines[0] as 'p1' | 'p2'].push(lines.slice(1).join('\n'));
      if (kind !== 'update') continue;
      for (const [viewer, stream] of Object.entries(streams)) stream.push(seenBy(viewer, lines.join('\n')));
    }
  };
  void share()
    .catch((error: unknown) => {
      for (const stream of Object.values(streams)) stream.push(error as Error);
    })
    .finally(() => {
      for (const stream of Object.values(streams)) stream.pushEnd();
    });
  return streams;
}
