// The whole engine's module, and the handles that live in it.

import {invalid, Runtime, Struct} from './runtime.js';
import type {Budget} from './types.js';
import load from './wasm/engine.js';

export const runtime = new Runtime(await load());

const abandoned = new FinalizationRegistry<() => void>((free) => {
  free();
});

/** Garbage collection frees it in time. In a loop that makes many, call `free`. */
export class Handle {
  #pointer: number;
  readonly #free: () => void;

  protected constructor(kind: string, pointer: number) {
    this.#pointer = pointer;
    this.#free = freeing(kind, pointer);
    abandoned.register(this, this.#free, this);
  }

  /** @internal */
  get pointer(): number {
    if (this.#pointer === 0) throw invalid('it has been freed');
    return this.#pointer;
  }

  free(): void {
    if (abandoned.unregister(this)) this.#free();
    this.#pointer = 0;
  }
}

// Apart, so that the closure does not keep its handle alive.
function freeing(kind: string, pointer: number): () => void {
  return () => runtime.plain(`${kind}_free`, pointer);
}

export function seedIn(seed: number | bigint = 1): bigint {
  if (typeof seed === 'bigint' || Number.isSafeInteger(seed)) return BigInt(seed);
  throw invalid('seed: expected a whole number');
}

/** WebAssembly would round any other number, or take NaN for 0. */
export function intIn(name: string, value: number): number {
  if (value === (value | 0)) return value;
  throw invalid(`${name}: expected a whole number of 32 bits`);
}

/** A pokeround_search. */
export function searchIn({playouts = 0, seconds = 0, seed}: Budget): Struct {
  if (!Number.isSafeInteger(playouts)) throw invalid('playouts: expected a whole number');
  const search = new DataView(new ArrayBuffer(24));
  search.setBigInt64(0, BigInt(playouts), true);
  search.setFloat64(8, seconds, true);
  search.setBigUint64(16, seedIn(seed), true);
  return new Struct(new Uint8Array(search.buffer));
}
