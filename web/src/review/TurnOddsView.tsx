import type {Board, TurnOdds} from 'pokeround/types';
import {useMemo} from 'react';

import {percent, STATUS_NAMES} from '../game';
import {HpChart} from '../ui/HpChart';
import {playerName} from './BoardView';

function MemberOdds({
  owner,
  odds: {species, hp, hp_before, statuses},
}: {
  owner: string;
  odds: TurnOdds['pokemon'][number];
}) {
  const chances = useMemo(() => hp.map((chance, share) => ({hp: share, chance})), [hp]);
  const ends = [
    `faints ${percent(hp[0])}`,
    ...Object.entries(statuses).map(([status, chance]) => `${STATUS_NAMES[status].toLowerCase()} ${percent(chance)}`),
  ];
  return (
    <div>
      <h3>
        {species}{' '}
        <small>
          {owner}, from {hp_before}%
        </small>
      </h3>
      <p>{ends.join(' · ')}</p>
      <HpChart title={`HP of ${species} after the turn`} unit="%" chances={chances} />
    </div>
  );
}

export function TurnOddsView({board, odds}: {board: Board; odds: TurnOdds}) {
  return (
    <>
      <p className="hint">
        With the choices that were made, over several draws of what the log never shows.
        {odds.unexplored > 0 && ` ${percent(odds.unexplored)} of it was too much to work out.`}
        {odds.pokemon.length === 0 && ' Nobody’s HP or status could change.'}
      </p>
      <div className="halves">
        {odds.pokemon.map((member) => (
          <MemberOdds
            key={`${String(member.side)} ${member.species}`}
            owner={playerName(board, member.side)}
            odds={member}
          />
        ))}
      </div>
    </>
  );
}
