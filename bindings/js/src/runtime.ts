// Calls into the C library, as bindings/c/pokeround.h describes it.

import type {Progress} from './types.js';

type CFunction = (...values: (number | bigint)[]) => number;

/** What Emscripten's loader gives. */
export interface Wasm {
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(pointer: number): void;
  addFunction(callback: (context: number, share: number) => number, signature: string): number;
  [name: `_pokeround_${string}`]: CFunction;
}

/** Stands for a pointer and a size. */
export class Bytes {
  constructor(readonly content: string | Uint8Array) {}
}

/** Stands for a pointer to a struct with these bytes. */
export class Struct {
  constructor(readonly content: Uint8Array) {}
}

/** Stands for a pokeround_progress and its context. */
export class Watch {
  constructor(readonly progress?: Progress) {}
}

/** A string stands for a C string, and a bigint for a uint64_t. */
export type Argument = number | bigint | string | Bytes | Struct | Watch;

export const JSON_ENCODING = 2;

const CODES = ['invalid', 'over limit', 'unimplemented', 'out of memory', 'internal', 'cancelled'] as const;

export class PokeroundError extends Error {
  override readonly name = 'PokeroundError';

  constructor(
    message: string,
    readonly code: (typeof CODES)[number],
    /** The message without the place that it begins with. */
    override readonly cause: string,
  ) {
    super(message);
  }
}

const ERROR_BYTES = 1024;
const RESULT_BYTES = 64;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Runtime {
  readonly #wasm: Wasm;
  readonly #error: number;
  readonly #result: number;
  readonly #callback: number;
  readonly #functions = new Map<string, CFunction>();
  // By the context that C hands back.
  readonly #watchers: {progress: Progress; thrown?: {error: unknown}}[] = [];

  constructor(wasm: Wasm) {
    this.#wasm = wasm;
    this.#error = wasm._malloc(ERROR_BYTES);
    this.#result = wasm._malloc(RESULT_BYTES);
    this.#callback = wasm.addFunction((context, share) => {
      const watcher = this.#watchers[context];
      // An exception must not pass through the library.
      try {
        return Number(watcher.progress(share) !== false);
      } catch (error) {
        watcher.thrown = {error};
        return 0;
      }
    }, 'iid');
  }

  /** For a function that cannot fail. */
  plain(name: string, ...values: (number | bigint)[]): number {
    let found = this.#functions.get(name);
    if (!found) this.#functions.set(name, (found = this.#wasm[`_pokeround_${name}`]));
    return found(...values);
  }

  /** For a function whose last parameter is the error, which is thrown. */
  call(name: string, ...parameters: Argument[]): void {
    const values: (number | bigint)[] = [];
    const lent: number[] = [];
    const watchers = this.#watchers.length;
    try {
      for (const parameter of parameters) this.#pass(parameter, values, lent);
      const code = this.plain(name, ...values, this.#error);
      if (code === 0) return;
      const thrown = this.#watchers.at(watchers)?.thrown;
      if (thrown) throw thrown.error;
      const cause = this.string(this.plain('error_cause', this.#error));
      throw new PokeroundError(this.string(this.#error + 4), CODES[code - 1], cause);
    } finally {
      this.#watchers.length = watchers;
      for (const pointer of lent) this.#wasm._free(pointer);
    }
  }

  // These are for a function whose result comes just before the error.

  /** It lasts until the next call. */
  struct(name: string, ...parameters: Argument[]): DataView {
    this.call(name, ...parameters, this.#result);
    return new DataView(this.#wasm.HEAPU8.buffer, this.#result, RESULT_BYTES);
  }

  handle(name: string, ...parameters: Argument[]): number {
    return this.struct(name, ...parameters).getUint32(0, true);
  }

  text(name: string, ...parameters: Argument[]): string {
    const bytes = this.struct(name, ...parameters);
    const start = bytes.getUint32(0, true);
    const text = decoder.decode(this.#wasm.HEAPU8.subarray(start, start + bytes.getUint32(4, true)));
    this.plain('bytes_free', this.#result);
    return text;
  }

  lines(name: string, ...parameters: Argument[]): string[] {
    return linesOf(this.text(name, ...parameters));
  }

  json(name: string, ...parameters: Argument[]): unknown {
    return JSON.parse(this.text(name, ...parameters));
  }

  /** Lends `use` a handle of this kind, such as "format", and frees it. */
  using<Result>(kind: string, handle: number, use: (handle: number) => Result): Result {
    try {
      return use(handle);
    } finally {
      this.plain(`${kind}_free`, handle);
    }
  }

  string(pointer: number): string {
    const heap = this.#wasm.HEAPU8;
    return decoder.decode(heap.subarray(pointer, heap.indexOf(0, pointer)));
  }

  #pass(parameter: Argument, values: (number | bigint)[], lent: number[]): void {
    if (typeof parameter === 'number' || typeof parameter === 'bigint') {
      values.push(parameter);
    } else if (parameter instanceof Watch) {
      const {progress} = parameter;
      values.push(progress ? this.#callback : 0, progress ? this.#watchers.push({progress}) - 1 : 0);
    } else {
      if (typeof parameter === 'string' && parameter.includes('\0'))
        throw invalid('a name or a choice has a zero byte');
      const bytes = bytesOf(typeof parameter === 'string' ? `${parameter}\0` : parameter.content);
      const pointer = this.#wasm._malloc(bytes.length + 1);
      if (pointer === 0) throw new PokeroundError('out of memory', 'out of memory', 'out of memory');
      lent.push(pointer);
      this.#wasm.HEAPU8.set(bytes, pointer);
      values.push(pointer);
      if (parameter instanceof Bytes) values.push(bytes.length);
    }
  }
}

export function invalid(cause: string): PokeroundError {
  return new PokeroundError(cause, 'invalid', cause);
}

export function bytesOf(content: string | Uint8Array): Uint8Array {
  if (typeof content === 'string') return encoder.encode(content);
  if (content instanceof Uint8Array) return content;
  throw invalid('expected a string or a Uint8Array');
}

export function linesOf(text: string): string[] {
  return text.split('\n').slice(0, -1);
}

/** A message as its JSON, in which bytes are Base64. */
export function message(value: object): Bytes {
  const base64 = (bytes: Uint8Array) => {
    const CHUNK = 1 << 14;
    let binary = '';
    for (let at = 0; at < bytes.length; at += CHUNK) binary += String.fromCharCode(...bytes.subarray(at, at + CHUNK));
    return btoa(binary);
  };
  const replace = function (this: Record<string, unknown>, key: string, field: unknown) {
    // `field` is already what a Buffer's toJSON has made of it.
    return key === 'content' && field !== undefined ? base64(bytesOf(this[key] as string | Uint8Array)) : field;
  };
  return new Bytes(JSON.stringify(value, replace));
}
