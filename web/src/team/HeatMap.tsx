import type {Entrant, VersusResult, VersusResult_Row} from 'pokeround/types';
import {memo, useState, type CSSProperties, type KeyboardEvent} from 'react';

import {percentRange} from '../game';

export interface Pair {
  member: Entrant;
  opponent: Entrant;
  /** The hardest hit of each. */
  dealt?: VersusResult_Row;
  taken?: VersusResult_Row;
}

function pairsOf({team = [], opponents = [], rows = []}: VersusResult): Pair[][] {
  const pairs = opponents.map((opponent) => team.map((member): Pair => ({member, opponent})));
  for (const row of rows) {
    const pair = pairs[row.opponent ?? 0][row.member ?? 0];
    const way = row.ours ? 'dealt' : 'taken';
    if ((row.max_percent ?? 0) > (pair[way]?.max_percent ?? 0)) pair[way] = row;
  }
  return pairs;
}

const described = (verb: string, row?: VersusResult_Row) =>
  row ? `${verb} ${percentRange(row)} with ${row.move ?? ''}, ${row.verdict ?? ''}` : `${verb} no damage`;

function Half({way, row}: {way: string; row?: VersusResult_Row}) {
  const most = row?.max_percent ?? 0;
  return (
    <span className={way} style={{'--heat': `${String(Math.min(100, most))}%`} as CSSProperties}>
      {Math.floor(most)}
      {row?.uses_to_knock_out === 1 && <b>{row.chance === 1 ? ' KO' : ' KO?'}</b>}
    </span>
  );
}

const STEPS: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Tab stops at one cell, and the arrow keys move among them. */
export const HeatMap = memo(function HeatMap({result, onOpen}: {result: VersusResult; onOpen: (pair: Pair) => void}) {
  const [focus, setFocus] = useState([0, 0]);
  const move = (event: KeyboardEvent<HTMLElement>, row: number, column: number) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const to = [row + step[0], column + step[1]];
    const cell = event.currentTarget.closest('tbody')?.querySelector<HTMLElement>(`[data-at="${to.join()}"]`);
    cell?.focus();
    if (cell) setFocus(to);
  };
  return (
    <>
      <p className="hint">
        The hardest hit, in percent of HP: <span className="key dealt">yours</span> and{' '}
        <span className="key taken">theirs</span>. “KO?” is a chance to knock out at once, and 100 or more without “KO”
        is survived, as with a Focus Sash. Each pair meets as leads. A cell opens the calculator.
      </p>
      <div className="scroller">
        <table className="heat" aria-label="Damage both ways">
          <thead>
            <tr>
              <th scope="col">Opponent</th>
              {result.team?.map(({name, set}) => (
                <th key={name} scope="col">
                  {set?.species}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {pairsOf(result).map((pairs, row) => (
              <tr key={row}>
                <th scope="row">
                  {pairs[0].opponent.set?.species} <small>{pairs[0].opponent.name?.split(' @ ').at(1)}</small>
                </th>
                {pairs.map((pair, column) => {
                  const label = `${pair.member.set?.species ?? ''} against ${pair.opponent.name ?? ''}:\n${described('deals', pair.dealt)};\n${described('takes', pair.taken)}`;
                  return (
                    <td key={column}>
                      <button
                        type="button"
                        title={label}
                        aria-label={label}
                        data-at={[row, column].join()}
                        tabIndex={row === focus[0] && column === focus[1] ? 0 : -1}
                        onKeyDown={(event) => {
                          move(event, row, column);
                        }}
                        onClick={() => {
                          onOpen(pair);
                        }}
                      >
                        <Half way="dealt" row={pair.dealt} />
                        <Half way="taken" row={pair.taken} />
                      </button>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
});
