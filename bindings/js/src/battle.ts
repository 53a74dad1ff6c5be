import {Handle, intIn, runtime, seedIn} from './engine.js';
import {withFormat, withTeam} from './questions.js';
import {invalid, JSON_ENCODING, message, Struct} from './runtime.js';
import type {BattleState, Board, OddsReport, SideNumber, TeamSource} from './types.js';

const PHASES = ['preview', 'moves', 'switches', 'over'] as const;
const WINNERS = [null, 'p1', 'p2', 'tie'] as const;
// Places among the ints of a pokeround_status.
const [TURN, PHASE, WINNER, SLOTS, MUST_CHOOSE] = [0, 1, 2, 3, 7];
const CHOICE_BYTES = 15;

export interface Tally {
  p1: number;
  p2: number;
  ties: number;
  turns: number;
}

/** A position with seeded dice. Choices are Showdown's words, such as "move 1" or "switch Garchomp". */
export class Battle extends Handle {
  private constructor(pointer: number) {
    super('battle', pointer);
  }

  /** At its first decision, which in most formats is team preview. */
  static start(format: string, p1: TeamSource, p2: TeamSource, {seed}: {seed?: number | bigint} = {}): Battle {
    return withFormat(runtime, format, (found) =>
      withTeam(runtime, found, p1, (first) =>
        withTeam(
          runtime,
          found,
          p2,
          (second) => new Battle(runtime.handle('battle_new', found, first, second, seedIn(seed), 0)),
        ),
      ),
    );
  }

  /** From a state, which may be as short as a format and two species. */
  static load(state: BattleState, {seed}: {seed?: number | bigint} = {}): Battle {
    return new Battle(runtime.handle('battle_load', JSON_ENCODING, message(state), seedIn(seed)));
  }

  /** @internal */
  static adopt(pointer: number): Battle {
    return new Battle(pointer);
  }

  get turn(): number {
    return this.#status(TURN);
  }

  get phase(): (typeof PHASES)[number] {
    return PHASES[this.#status(PHASE)];
  }

  get winner(): (typeof WINNERS)[number] {
    return WINNERS[this.#status(WINNER)];
  }

  mustChoose(side: SideNumber): boolean {
    return this.#status(MUST_CHOOSE + sideIn(side)) !== 0;
  }

  /** What each active slot may do. None at team preview, or for a side that waits. */
  options(side: SideNumber): string[][] {
    return Array.from({length: this.#status(SLOTS)}, (_, slot) =>
      runtime.lines('battle_options_text', this.pointer, sideIn(side), slot),
    );
  }

  /** It draws from the battle's dice. */
  randomChoice(side: SideNumber): string {
    return runtime.text(
      'battle_choice_text',
      this.pointer,
      side,
      choiceOf(runtime.struct('battle_random_choice', this.pointer, sideIn(side))),
    );
  }

  /** Plays on to the next decision, and tells what happened. A side that waits gives "". */
  step(p1: string, p2: string): string[] {
    return runtime.using('log', runtime.handle('log_new'), (log) => {
      runtime.call('battle_step', this.pointer, this.#choice(0, p1), this.#choice(1, p2), log);
      return runtime.lines('log_take_text', log);
    });
  }

  /** Random choices, to the end or through `lastTurn`. */
  playOut(lastTurn = 0): void {
    runtime.call('battle_play_out', this.pointer, intIn('lastTurn', lastTurn), 0);
  }

  /** Plays copies out, each with other luck. One that outlasts `lastTurn` is a tie. */
  rollout({
    battles = 1000,
    seed,
    lastTurn = 0,
  }: {battles?: number; seed?: number | bigint; lastTurn?: number} = {}): Tally {
    if (!Number.isSafeInteger(battles) || battles < 1) throw invalid('battles: expected a whole number above 0');
    const tally = {p1: 0, p2: 0, ties: 0, turns: 0};
    const firstSeed = seedIn(seed) << 32n;
    const copy = this.clone();
    try {
      for (let number = 0; number < battles; number++) {
        runtime.call('battle_copy', copy.pointer, this.pointer);
        copy.reseed(firstSeed + BigInt(number));
        copy.playOut(lastTurn);
        const {winner, turn} = copy;
        tally[winner === 'p1' || winner === 'p2' ? winner : 'ties']++;
        tally.turns += lastTurn === 0 ? turn : Math.min(turn, lastTurn);
      }
    } finally {
      copy.free();
    }
    return tally;
  }

  /** The exact odds of all that `step` can lead to. */
  odds(p1: string, p2: string, {seconds = 10}: {seconds?: number} = {}): OddsReport {
    return runtime.json(
      'battle_odds',
      this.pointer,
      this.#choice(0, p1),
      this.#choice(1, p2),
      seconds,
      JSON_ENCODING,
    ) as OddsReport;
  }

  /** The position as this side knows it. */
  board(side: SideNumber): Board {
    return runtime.using(
      'view',
      runtime.handle('battle_view', this.pointer, sideIn(side)),
      (view) => runtime.json('view_board', view, JSON_ENCODING) as Board,
    );
  }

  state(): BattleState {
    return runtime.json('battle_save', this.pointer, JSON_ENCODING) as BattleState;
  }

  /** It has the same luck until it is reseeded. */
  clone(): Battle {
    return new Battle(runtime.handle('battle_clone', this.pointer));
  }

  reseed(seed: number | bigint): void {
    runtime.call('battle_reseed', this.pointer, seedIn(seed));
  }

  #status(place: number): number {
    return runtime.struct('battle_status', this.pointer).getInt32(4 * place, true);
  }

  #choice(side: SideNumber, text: unknown): Struct {
    if (typeof text !== 'string') throw invalid(`p${String(side + 1)}: expected a choice in words, or "" to wait`);
    return choiceOf(runtime.struct('battle_parse_choice', this.pointer, side, text));
  }
}

function sideIn(side: unknown): SideNumber {
  if (side === 0 || side === 1) return side;
  throw invalid('side: expected 0 or 1');
}

function choiceOf(result: DataView): Struct {
  return new Struct(new Uint8Array(result.buffer, result.byteOffset, CHOICE_BYTES).slice());
}
