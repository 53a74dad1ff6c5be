import {useCallback, useEffect} from 'react';

import {calculator} from '../engine/client';
import {useLatest} from '../engine/hooks';
import type {Game} from '../game';
import type {KnownSets} from '../known_sets';
import {Complaint} from '../ui/controls';
import {Detail} from './Detail';
import {FieldForm} from './FieldForm';
import {FighterForm} from './FighterForm';
import type {Calculation, Fighter} from './model';
import {Moves} from './Moves';
import {placeOf, POSITION, questionsOf, SENTENCE} from './questions';
import {SentenceForm} from './SentenceForm';

interface Props {
  game: Game;
  calculation: Calculation;
  knownSets: KnownSets;
  onChange: (calculation: Calculation) => void;
  onAnswer: () => void;
}

export function Calculator({game, calculation, knownSets, onChange, onAnswer}: Props) {
  const {value, error, stale} = useLatest(
    useCallback(() => calculator.run((api) => api.answerAll(questionsOf(game, calculation))), [game, calculation]),
  );
  useEffect(() => {
    if (value) onAnswer();
  }, [value, onAnswer]);

  const {answers = [], order = []} = value ?? {};
  const position = answers.at(POSITION);
  const refusal = position && 'refusal' in position ? placeOf(position.refusal) : undefined;
  const state = position && 'state' in position ? position.state : undefined;
  const shown = answers.at(calculation.sentence ? SENTENCE : calculation.chosen);
  const result = shown && 'result' in shown ? shown.result : undefined;
  // A sentence cannot follow the form.
  const edit = (changes: Partial<Calculation>) => {
    onChange({...calculation, sentence: '', ...changes});
  };
  const form = (side: 0 | 1) => (
    <FighterForm
      {...{game, side, knownSets}}
      fighter={calculation.fighters[side]}
      pokemon={state?.[side === 0 ? 'p1' : 'p2']?.active?.[0]}
      refusal={refusal?.side === side ? refusal : undefined}
      onChange={(fighter) => {
        edit({fighters: calculation.fighters.with(side, fighter) as [Fighter, Fighter]});
      }}
    />
  );
  return (
    <div className="calculator">
      <div className="results" aria-busy={stale}>
        <SentenceForm format={game.format} sentence={calculation.sentence} onRead={onChange} />
        <Complaint>{error ?? (refusal && refusal.side === undefined ? refusal.cause : undefined)}</Complaint>
        <Moves
          {...{game, calculation, order}}
          answers={refusal ? [] : answers}
          onChoose={(chosen) => {
            edit({chosen, hits: 0, zMove: false});
          }}
        />
        <Detail
          {...{game, calculation}}
          answer={refusal && !calculation.sentence ? undefined : shown}
          onChange={edit}
        />
      </div>
      <FieldForm format={game.format} calculation={calculation} onChange={edit} />
      {form(0)}
      {form(1)}
      {result && (
        <p className="gist" aria-hidden>
          <b>{result.attacks?.[0]?.move}</b> {result.attacks?.[0]?.summary?.replace(/.*: /, '')} · {result.verdict}
        </p>
      )}
    </div>
  );
}
