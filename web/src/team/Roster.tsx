import type {CheckedTeam} from 'pokeround/types';

import {spreadText, titleOf, type Game} from '../game';
import {Warnings} from '../ui/controls';
import {Types} from '../ui/graphics';

/** The team, with what its format does not allow. */
export function Roster({game, checked: {team, problems, warnings}}: {game: Game; checked: CheckedTeam}) {
  const about = (member?: number) =>
    problems
      .filter(({pokemon}) => pokemon === member)
      .map(({text}) => (
        <p key={text} className="complaint">
          {text}
        </p>
      ));
  return (
    <section className="card" aria-label="Legality">
      <h2 role="status" className={problems.length === 0 ? 'good' : 'bad'}>
        {problems.length === 0 ? '✓ Legal' : '✗ Not legal'} in {titleOf(game.format)}
      </h2>
      {about(undefined)}
      <ul className="roster">
        {team.members?.map((set, place) => (
          <li key={place}>
            <b>{set.nickname ? `${set.nickname} (${set.species ?? ''})` : set.species}</b>{' '}
            <Types types={game.entry('species', set.species)?.types} />
            <small>{[set.item, set.ability, set.nature, spreadText(set.evs)].filter(Boolean).join(' · ')}</small>
            <small>{set.moves?.join(', ')}</small>
            {about(place)}
          </li>
        ))}
      </ul>
      <Warnings list={warnings} />
    </section>
  );
}
