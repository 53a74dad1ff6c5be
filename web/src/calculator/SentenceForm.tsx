import {useState} from 'react';

import {calculator} from '../engine/client';
import type {Format} from '../game';
import {TextField} from '../ui/controls';
import type {Calculation} from './model';
import {formOf, inPageWords} from './questions';

export function SentenceForm({
  format,
  sentence,
  onRead,
}: {
  format: Format;
  sentence: string;
  onRead: (calculation: Calculation) => void;
}) {
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();
  const text = typed ?? sentence;
  const read = async () => {
    try {
      const {
        results = [],
        state = {},
        all_moves,
      } = await calculator.run((api) => api.calc({format: format.name, words: [text], echo: true}));
      const moves = results.flatMap(({attacks = []}) => attacks.slice(0, 1));
      const known = state.p1?.active?.[0].moves ?? [];
      onRead(
        formOf(
          all_moves ? '' : text,
          state,
          known.at(0) ?? moves.at(0)?.move ?? '',
          Boolean(moves.at(0)?.hits?.[0].critical),
        ),
      );
      setError(undefined);
    } catch (cause) {
      setError(inPageWords((cause as Error).message));
    }
  };
  return (
    <form
      className="sentence"
      onSubmit={(event) => {
        event.preventDefault();
        void read();
      }}
    >
      <TextField
        label="Ask in words"
        value={text}
        placeholder="+1 252+ Atk Band Scizor Bullet Punch vs max HP Clefable"
        error={error}
        onChange={setTyped}
      />
      <button className="primary" disabled={!text.trim()}>
        Calculate
      </button>
    </form>
  );
}
