// What the small module does for the page, in its worker.

import {calc, dex, PokeroundError, speedIn} from 'pokeround/calculator';
import type {BattleState, DamageQuestion, DamageResult, DexResult_Entry, SpeedResult_Mover} from 'pokeround/types';

export {calc, exportTeam, formats, readTeam} from 'pokeround/calculator';

export type Catalogue = Record<'species' | 'move' | 'ability' | 'item' | 'nature', DexResult_Entry[]>;

export function catalogue(format: string): Catalogue {
  const every = (kind: string) => dex({format, every: kind});
  return {
    species: every('species'),
    move: every('move'),
    ability: every('ability'),
    item: every('item'),
    nature: every('nature'),
  };
}

export type Answer = {result: DamageResult; state?: BattleState} | {refusal: string};

export interface Answers {
  answers: (Answer | undefined)[];
  order: SpeedResult_Mover[];
}

/** The last question's position gives the order of the turn. */
export function answerAll(questions: (DamageQuestion | undefined)[]): Answers {
  const answers = questions.map((question): Answer | undefined => {
    if (!question) return undefined;
    try {
      const {results = [], state} = calc(question);
      return {result: results[0], state};
    } catch (error) {
      if (error instanceof PokeroundError) return {refusal: error.message};
      throw error;
    }
  });
  const last = answers.at(-1);
  const state = last && 'state' in last ? last.state : undefined;
  return {answers, order: state ? (speedIn({state}).order ?? []) : []};
}
