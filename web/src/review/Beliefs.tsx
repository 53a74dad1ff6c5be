import type {Belief, Board} from 'pokeround/types';
import {useState} from 'react';

import {percent} from '../game';
import {Toggle} from '../ui/controls';
import {playerName} from './BoardView';

const SHOWN = 3;

/** A paste on one line, without what a Random Battle gives to every set. */
function inOneLine(paste: string, dealt: boolean): string {
  const [first, ...lines] = paste
    .trim()
    .split('\n')
    .map((line) => line.trim());
  const moves = lines.filter((line) => line.startsWith('- ')).map((line) => line.slice(2));
  const told = lines.filter((line) =>
    (dealt ? /^(Ability|Tera Type):/ : /^(Ability|Tera Type|EVs):| Nature$/).test(line),
  );
  const facts = told.map((line) => line.replace(/^(Ability|EVs): | Type:| Nature$/, ''));
  return [first.split(' @ ').at(1) ?? 'No item', ...facts, moves.join(', ')].join(' · ');
}

function Suspect({belief: {species, ranges, candidates}, dealt}: {belief: Belief; dealt: boolean}) {
  const priors = candidates.filter(({broad}) => !broad);
  const left = priors.filter(({reason}) => !reason).sort((a, b) => b.probability - a.probability);
  const out = priors.filter(({reason, turn}) => reason && turn > 0).sort((a, b) => b.turn - a.turn);
  return (
    <li>
      <b>{species}</b>{' '}
      {priors.length > 0 && (
        <small>
          {left.length} of {priors.length} sets left
        </small>
      )}
      {ranges.map(({text}) => (
        <p key={text}>{text}</p>
      ))}
      {left.slice(0, SHOWN).map(({set, probability}, place) => (
        <p key={place} className="candidate">
          <b>{percent(probability)}</b> <span>{inOneLine(set, dealt)}</span>
        </p>
      ))}
      {out.slice(0, 1).map(({set, turn, reason}) => (
        <p key={set} className="candidate hint">
          <b>Out</b>{' '}
          <span>
            {inOneLine(set, dealt)}. Turn {turn}: {reason}
          </span>
        </p>
      ))}
    </li>
  );
}

/** What the log has shown of one side's sets by now. */
export function Beliefs({board, dealt}: {board: Board; dealt: boolean}) {
  const [side, setSide] = useState(1);
  const telling =
    board.sides[side].beliefs?.filter(
      ({ranges, candidates}) => ranges.length > 0 || candidates.some(({broad}) => !broad),
    ) ?? [];
  return (
    <section className="card" aria-label="What the sets must be">
      <div className="row">
        <h2>What the sets must be</h2>
        {[0, 1].map((each) => (
          <Toggle
            key={each}
            label={playerName(board, each)}
            on={each === side}
            onChange={() => {
              setSide(each);
            }}
          />
        ))}
      </div>
      {telling.length === 0 && (
        <p className="hint">
          Nothing follows yet. Give teams or a usage report as the sets to expect, and they are ruled out as the battle
          goes on.
        </p>
      )}
      <ul className="beliefs">
        {telling.map((belief, place) => (
          <Suspect key={place} belief={belief} dealt={dealt} />
        ))}
      </ul>
    </section>
  );
}
