// Legality and random teams.

import {runtime, seedIn} from './engine.js';
import {teamOut, withFormat, withTeam} from './questions.js';
import {JSON_ENCODING, Struct} from './runtime.js';
import type {CheckedTeam, PokemonSet, Team, TeamProblems, TeamSource} from './types.js';

/** Reads a team, and says why the format does not allow it. */
export function validateTeam(format: string, source: TeamSource, pick?: string | number): CheckedTeam {
  const check = (found: number, team: number) => {
    const count = new Struct(new Uint8Array(4));
    const {problems = []} = runtime.json('team_validate', found, team, count, JSON_ENCODING) as TeamProblems;
    return {...teamOut(runtime, team), problems};
  };
  return withFormat(runtime, format, (found) => withTeam(runtime, found, source, (team) => check(found, team), pick));
}

/** A Random Battle's team, or in another format a random legal one. */
export function randomTeam(format: string, seed?: number | bigint): Team {
  return withFormat(runtime, format, (found) =>
    runtime.using('team', runtime.handle('team_deal', found, seedIn(seed)), (team) => teamOut(runtime, team).team),
  );
}

/** The commonest set of each species in the game's Random Battle, strongest first, less those that the format bans. */
export function randomBattleSets(format: string): PokemonSet[] {
  return (
    withFormat(runtime, format, (found) => runtime.json('format_sets', found, JSON_ENCODING) as Team).members ?? []
  );
}
