// The calculator alone, at a third of the whole package's size.

import {questionsFor} from './questions.js';
import {Runtime} from './runtime.js';
import load from './wasm/calculator.js';

export {PokeroundError} from './runtime.js';
export type * from './types.js';

export const {calc, damageIn, speed, speedIn, spread, versus, tiers, dex, formats, readTeam, exportTeam} = questionsFor(
  new Runtime(await load()),
);
