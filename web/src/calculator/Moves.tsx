import type {SpeedResult_Mover} from 'pokeround/types';

import type {Answer} from '../engine/calculator';
import {percentRange, type Game} from '../game';
import {HpBar, Types} from '../ui/graphics';
import type {Calculation} from './model';
import {placeOf} from './questions';

function Outcome({answer}: {answer: Answer}) {
  if ('refusal' in answer) return <span className="verdict refused">{placeOf(answer.refusal).cause}</span>;
  const {attacks = [], hp = 0, max_hp = 1, verdict} = answer.result;
  const {min_percent = 0, max_percent = 0} = attacks.at(0) ?? {};
  const before = (100 * hp) / max_hp;
  return (
    <>
      <b className="range">{percentRange({min_percent, max_percent})}</b>
      <HpBar before={before} hp={before - min_percent} least={before - max_percent} />
      <span className="verdict">{verdict}</span>
    </>
  );
}

function speedText(order: SpeedResult_Mover[], side: number): string {
  const [own, foe] = [side, 1 - side].map((each) => order.find(({seat}) => seat === `p${String(each + 1)}a`));
  if (!own || !foe) return '';
  const lead = (foe.place ?? 0) - (own.place ?? 0);
  return `Speed ${String(own.speed ?? 0)}${lead > 0 ? ', moves first' : lead === 0 ? ', a tie' : ''}`;
}

interface Props {
  game: Game;
  calculation: Calculation;
  answers: (Answer | undefined)[];
  order: SpeedResult_Mover[];
  onChoose: (place: number) => void;
}

/** All moves, both ways. */
export function Moves({game, calculation, answers, order, onChoose}: Props) {
  return (
    <div className="moves">
      {calculation.fighters.map(({set}, side) => (
        <section key={side} className="card" aria-label={`Moves of Pokémon ${String(side + 1)}`}>
          <h2>
            {set.species} <small>{speedText(order, side)}</small>
          </h2>
          {set.moves.map((move, slot) => {
            const place = 4 * side + slot;
            const answer = answers.at(place);
            const type = answer && 'result' in answer ? answer.result.attacks?.[0]?.type : undefined;
            const entry = game.entry('move', move);
            return (
              move && (
                <button
                  key={slot}
                  type="button"
                  className="move"
                  disabled={!answer}
                  aria-pressed={place === calculation.chosen}
                  onClick={() => {
                    onChoose(place);
                  }}
                >
                  <span className="name">
                    {move} <Types types={type ? [type] : entry?.types} />
                  </span>
                  {answer ? (
                    <Outcome answer={answer} />
                  ) : (
                    entry?.category === 'Status' && <span className="verdict">a status move</span>
                  )}
                </button>
              )
            );
          })}
          {!set.moves.some(Boolean) && <p className="hint">It has no moves yet.</p>}
        </section>
      ))}
    </div>
  );
}
