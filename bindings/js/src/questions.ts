// What both WebAssembly modules can do: the calculator, and reading teams.

import {Bytes, invalid, JSON_ENCODING, linesOf, message, Watch, type Runtime} from './runtime.js';
import type * as t from './types.js';

export function withFormat<Result>(runtime: Runtime, name: unknown, use: (format: number) => Result): Result {
  if (typeof name !== 'string') throw invalid('format: expected a name, such as "gen9ou"');
  return runtime.using('format', runtime.handle('format_new', name), use);
}

/** `pick` is the name or the number of one team in a backup. */
export function withTeam<Result>(
  runtime: Runtime,
  format: number,
  source: t.TeamSource,
  use: (team: number) => Result,
  pick?: string | number,
): Result {
  const saved = typeof source === 'string' || source instanceof Uint8Array ? source : JSON.stringify(source);
  return runtime.using(
    'team',
    runtime.handle('team_read', format, new Bytes(saved), pick === undefined ? 0 : String(pick)),
    use,
  );
}

export function teamOut(runtime: Runtime, team: number): t.ReadTeam {
  return {
    team: runtime.json('team_save', team, JSON_ENCODING) as t.Team,
    warnings: linesOf(runtime.string(runtime.plain('team_warnings', team))),
  };
}

export function questionsFor(runtime: Runtime) {
  // By the kinds of pokeround_calculate.
  const ask = (kind: number, question: object, progress?: t.Progress) =>
    runtime.json('calculate_watched', kind, JSON_ENCODING, message(question), new Watch(progress));
  return {
    /** Damage and knock-out odds in a position. */
    damageIn: (query: t.DamageQuery) => ask(0, query) as t.DamageResult,
    /** The order of a turn in a position. */
    speedIn: (query: t.SpeedQuery) => ask(1, query) as t.SpeedResult,
    /** Damage and knock-out odds, from a sentence or a question in words. */
    calc: (question: string | t.DamageQuestion, progress?: t.Progress) =>
      ask(3, typeof question === 'string' ? {words: [question]} : question, progress) as t.DamageAnswer,
    speed: (question: t.SpeedQuestion) => ask(4, question) as t.SpeedResult,
    /** The cheapest EVs that meet all demands. */
    spread: (question: t.SpreadQuestion, progress?: t.Progress) => ask(5, question, progress) as t.SpreadResult,
    /** Every attack of a team against its opponents, and back. */
    versus: (question: t.FieldQuestion, progress?: t.Progress) => ask(6, question, progress) as t.VersusResult,
    /** The Speeds of a team and its opponents. */
    tiers: (question: t.FieldQuestion) => ask(7, question) as t.TiersResult,
    dex: (question: t.DexQuestion) => (ask(8, question) as t.DexResult).entries ?? [],
    formats: () => (runtime.json('formats', JSON_ENCODING) as t.FormatsReport).formats ?? [],
    readTeam: (format: string, source: t.TeamSource, pick?: string | number): t.ReadTeam =>
      withFormat(runtime, format, (found) => withTeam(runtime, found, source, (team) => teamOut(runtime, team), pick)),
    /** As a Showdown paste. */
    exportTeam: (format: string, source: t.TeamSource): string =>
      withFormat(runtime, format, (found) =>
        withTeam(runtime, found, source, (team) => runtime.text('team_export', found, team)),
      ),
  };
}
