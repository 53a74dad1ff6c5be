import type {Review} from 'pokeround/types';
import {useCallback, useMemo, useState} from 'react';

import {calculator, engine} from '../engine/client';
import type {OpenedReplay, Replay} from '../engine/engine';
import {useJob, useLatest, type LongWork} from '../engine/hooks';
import {Game, titleOf, type Format} from '../game';
import {Complaint, JobStatus, Toggle, Warnings} from '../ui/controls';
import {Beliefs} from './Beliefs';
import {BoardView, playerName} from './BoardView';
import {ChanceChart, Costliest, points} from './Chances';
import {storyOf} from './story';
import {TurnOddsView} from './TurnOddsView';

// Play-outs for each decision.
const [QUICK, THOROUGH] = [4000, 40_000];

const signed = (swing: number) => `${swing < 0 ? '−' : '+'}${points(Math.abs(swing))}`;

export function ReplayView({replay, opened, formats}: {replay: Replay; opened: OpenedReplay; formats: Format[]}) {
  const {last} = opened;
  const end = last.turn + 1;
  const [turn, setTurn] = useState(1);
  const [thorough, setThorough] = useState(false);
  const format = formats.find(({name}) => name === last.format.split('@@@')[0]);
  const game = useLatest(
    useMemo(
      () => format && (async () => new Game(format, await calculator.run((api) => api.catalogue(format.name)))),
      [format],
    ),
  ).value;
  const review = useJob(
    useCallback<LongWork<Review & {warnings: string[]}>>(
      (api, progress) => api.review(replay, thorough ? THOROUGH : QUICK, progress),
      [replay, thorough],
    ),
  );
  const board = useLatest(
    useCallback(
      async () => (turn >= end ? last : engine.run((api) => api.boardAt(replay, turn))),
      [replay, last, turn, end],
    ),
  );
  const odds = useLatest(
    useMemo(() => (turn >= end ? undefined : () => engine.run((api) => api.oddsAt(replay, turn))), [replay, turn, end]),
  );
  const story = useMemo(() => storyOf(opened.lines), [opened]);
  const decision = review.value?.decisions.find((each) => each.turn === turn && !each.replacement);
  const step = (label: string, sign: string, to: number) => (
    <button
      type="button"
      aria-label={label}
      aria-disabled={to < 1 || to > end}
      onClick={() => {
        setTurn(Math.max(1, Math.min(end, to)));
      }}
    >
      {sign}
    </button>
  );
  return (
    <div className="replay">
      <div className="column">
        <section className="card board" aria-label="The board" aria-busy={board.stale}>
          <div className="stepper">
            <h2 aria-live="polite">{turn >= end ? 'The end' : `Before turn ${String(turn)}`}</h2>
            {step('Previous turn', '‹', turn - 1)}
            <input
              type="range"
              aria-label="Turn"
              min={1}
              max={end}
              value={turn}
              onChange={(event) => {
                setTurn(event.target.valueAsNumber);
              }}
            />
            {step('Next turn', '›', turn + 1)}
          </div>
          <Complaint>{board.error}</Complaint>
          {board.value && <BoardView game={game} board={board.value} />}
          {turn < end && <h3>What happened</h3>}
          <ul className="story">
            {story.get(turn)?.map(({kind, text}, place) => (
              <li key={place} className={kind}>
                {text}
              </li>
            ))}
          </ul>
          {decision && (
            <p className="hint">
              {playerName(last, 0)} stood at {points(decision.chance)}%. Play moved that by {signed(decision.play)}{' '}
              points, and luck by {signed(decision.luck)}.
              {[decision.p1, decision.p2].map(
                (choice, side) =>
                  choice?.better &&
                  ` Better for ${playerName(last, side)}, by ${points(choice.cost)}: ${choice.better}.`,
              )}
            </p>
          )}
        </section>
        {turn < end && (
          <section className="card" aria-label="The odds of the turn" aria-busy={odds.stale}>
            <h2>The odds of turn {turn}</h2>
            {odds.error && <p className="hint">There are none: {odds.error}.</p>}
            {odds.value && <TurnOddsView board={last} odds={odds.value} />}
          </section>
        )}
      </div>
      <div className="column">
        <section className="card chances" aria-label="The chance to win">
          <div className="row">
            <h2>
              The chance that {playerName(last, 0)} beats {playerName(last, 1)}{' '}
              <small>{format ? titleOf(format) : last.format}</small>
            </h2>
            <Toggle label="Search ten times as long" on={thorough} onChange={setThorough} />
          </div>
          <JobStatus job={review} doing="Searching each decision" />
          {review.value && <ChanceChart review={review.value} {...{last, turn}} onTurn={setTurn} />}
          {review.value && <Costliest review={review.value} last={last} onTurn={setTurn} />}
          <Warnings list={[...opened.warnings, ...(review.value?.warnings ?? [])]} />
        </section>
        {board.value && <Beliefs board={board.value} dealt={Boolean(format?.random_teams)} />}
      </div>
    </div>
  );
}
