// docs/javascript.md is the manual.

import {runtime} from './engine.js';
import {questionsFor} from './questions.js';

export {Battle, type Tally} from './battle.js';
export {Bot, Follower, logLines, Priors, type Following} from './follow.js';
export {PokeroundError} from './runtime.js';
export {BattleStream, getPlayerStreams, type PlayerStream} from './stream.js';
export {randomBattleSets, randomTeam, validateTeam} from './teams.js';
export type * from './types.js';
export {version} from './version.js';

export const {calc, damageIn, speed, speedIn, spread, versus, tiers, dex, formats, readTeam, exportTeam} =
  questionsFor(runtime);

/** A hash of 16,000 seeded battles, in hexadecimal. Builds that give the same one play the same. */
export function fingerprint(): string {
  return runtime.struct('fingerprint').getBigUint64(0, true).toString(16).padStart(16, '0');
}
