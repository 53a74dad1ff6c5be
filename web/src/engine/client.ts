// The engine runs in workers, so that the page never waits for it.

import {wrap, type Remote} from 'comlink';

import type {CalculatorApi} from './calculator.worker';
import type {EngineApi} from './engine.worker';

export class Cancelled extends Error {}

/** Starts its worker on first use, and again after a cancellation or a crash. */
export class Client<Api> {
  #running?: {worker: Worker; api: Remote<Api>; stopped: Promise<never>; stop: (why: Error) => void};

  constructor(private readonly spawn: () => Worker) {}

  async run<Result>(work: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    const running = (this.#running ??= this.#start());
    try {
      return await Promise.race([work(running.api), running.stopped]);
    } catch (error) {
      // Only the engine's own refusals leave it in working order.
      if (this.#running === running && (error as Error).name !== 'PokeroundError') this.cancel();
      throw error;
    }
  }

  cancel(why: Error = new Cancelled()): void {
    this.#running?.worker.terminate();
    this.#running?.stop(why);
    this.#running = undefined;
  }

  #start() {
    const worker = this.spawn();
    worker.onerror = () => {
      this.cancel(new Error('The engine could not be loaded. Check the connection, and reload the page.'));
    };
    let stop!: (why: Error) => void;
    const stopped = new Promise<never>((_, reject) => (stop = reject));
    stopped.catch(() => undefined);
    return {worker, api: wrap<Api>(worker), stopped, stop};
  }
}

/** The small module, which gives the page's first answer. */
export const calculator = new Client<CalculatorApi>(
  () => new Worker(new URL('./calculator.worker.ts', import.meta.url), {type: 'module'}),
);

export function newEngine(): Client<EngineApi> {
  return new Client(() => new Worker(new URL('./engine.worker.ts', import.meta.url), {type: 'module'}));
}

/** For work that is short, and so is never cancelled. */
export const engine = newEngine();
