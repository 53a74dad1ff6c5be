import type {Wasm} from '../runtime.js';

/** Emscripten writes the code. */
export default function load(): Promise<Wasm>;
