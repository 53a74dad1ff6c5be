import type {ChartConfiguration} from 'chart.js';
import type {Board, Review} from 'pokeround/types';
import {useCallback} from 'react';

import {Chart, type Palette} from '../ui/Chart';
import {playerName} from './BoardView';

export const points = (share: number) => String(Math.round(100 * share));

interface Props {
  review: Review;
  last: Board;
  /** The turn that is shown. One past the last is the end. */
  turn: number;
  onTurn: (turn: number) => void;
}

export function ChanceChart({review, last, turn, onTurn}: Props) {
  const configure = useCallback(
    (colour: Palette): ChartConfiguration => {
      const end = last.turn + 1;
      const data = review.decisions.flatMap((each) => (each.replacement ? [] : [{x: each.turn, y: 100 * each.chance}]));
      data.push({x: end, y: 100 * review.last_chance});
      const name = (x: number) => (x === end ? 'End' : String(x));
      const color = colour('faint-text');
      return {
        type: 'line',
        data: {
          datasets: [
            {
              data,
              borderColor: colour('accent'),
              borderWidth: 2,
              fill: {target: {value: 50}, above: colour('p1-wash'), below: colour('p2-wash')},
              pointRadius: data.map(({x}) => (x === turn ? 6 : data.length > 60 ? 0 : 2)),
              pointBackgroundColor: data.map(({x}) => colour(x === turn ? 'text' : 'accent')),
              clip: false,
            },
          ],
        },
        options: {
          interaction: {mode: 'index', intersect: false},
          layout: {padding: 6},
          onClick: (_, elements) => {
            if (elements.length > 0) onTurn(data[elements[0].index].x);
          },
          scales: {
            x: {
              type: 'linear',
              min: 1,
              max: end,
              ticks: {color, precision: 0, callback: (x) => name(Number(x))},
              grid: {display: false},
              title: {display: true, text: 'Turn', color},
            },
            y: {
              min: 0,
              max: 100,
              ticks: {color, stepSize: 25, callback: (y) => `${String(y)}%`},
              grid: {color: colour('line')},
            },
          },
          plugins: {
            tooltip: {
              displayColors: false,
              callbacks: {
                title: ([{dataIndex}]) => name(data[dataIndex].x),
                label: ({dataIndex}) => `${data[dataIndex].y.toFixed(0)}%`,
              },
            },
          },
        },
      };
    },
    [review, last, turn, onTurn],
  );
  const label = `The chance that ${playerName(last, 0)} wins goes from ${points(review.decisions[0].chance)}% to ${points(review.last_chance)}%.`;
  return <Chart className="chart tall" label={label} configure={configure} />;
}

export function Costliest({review, last, onTurn}: Omit<Props, 'turn'>) {
  const mistakes = review.decisions
    .flatMap(({turn, p1, p2}) => [p1, p2].flatMap((choice, side) => (choice?.better ? [{turn, side, ...choice}] : [])))
    .sort((a, b) => b.cost - a.cost);
  return (
    <>
      <h3>The costliest choices</h3>
      {mistakes.length === 0 && <p className="hint">No choice cost enough to tell.</p>}
      <ol className="costliest">
        {mistakes.slice(0, 5).map(({turn, side, made, better, cost}, place) => (
          <li key={place}>
            <button
              type="button"
              onClick={() => {
                onTurn(turn);
              }}
            >
              <b>
                Turn {turn}: {playerName(last, side)} lost {points(cost)} points
              </b>{' '}
              with {made}. <small>Better: {better}</small>
            </button>
          </li>
        ))}
      </ol>
      <p className="hint">
        The search has hindsight of the sets, so a choice can be costly for a reason that its player could not see.
      </p>
    </>
  );
}
