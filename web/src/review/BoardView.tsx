import type {Board, BoardPokemon} from 'pokeround/types';

import {STAT_NAMES, type Game} from '../game';
import {HpBar, StatusBadge, Types} from '../ui/graphics';

export const playerName = (board: Board, side: number) => board.sides[side].player || `Player ${String(side + 1)}`;

const listed = (conditions: Record<string, number>) =>
  Object.entries(conditions).map(([name, count]) => (
    <span key={name} className="tag">
      {name}
      {count > 0 && ` (${String(count)})`}
    </span>
  ));

function Member({game, pokemon}: {game?: Game; pokemon: BoardPokemon}) {
  const {species, nickname, hp, max_hp, tera, seen} = pokemon;
  const share = seen ? Math.ceil((100 * hp) / max_hp) : 100;
  const out = pokemon.slot !== null && share > 0;
  const known = [pokemon.item, pokemon.ability, ...Object.keys(pokemon.moves)].filter(Boolean);
  return (
    <li className={out ? 'out' : share === 0 ? 'fainted' : undefined}>
      <span className="name">
        <b>{species}</b> {nickname && !species.startsWith(nickname) && <small>“{nickname}”</small>}{' '}
        {out && <Types types={tera && tera !== 'Stellar' ? [tera] : game?.entry('species', species)?.types} />}{' '}
        {share > 0 && <StatusBadge status={pokemon.status} />}
      </span>
      <HpBar hp={share} />
      <span className="share">{share === 0 ? 'KO' : `${String(share)}%`}</span>
      {out && (
        <small className="known">
          {tera && <span className="tag">Tera</span>}
          {Object.entries(pokemon.boosts).map(([stat, stage]) => (
            <span key={stat} className="tag">
              {stage > 0 && '+'}
              {stage} {STAT_NAMES[stat]}
            </span>
          ))}
          {pokemon.volatiles
            .filter((name) => name !== pokemon.ability)
            .map((name) => (
              <span key={name} className="tag">
                {name}
              </span>
            ))}
          {known.join(' · ')}
        </small>
      )}
    </li>
  );
}

export function BoardView({game, board}: {game?: Game; board: Board}) {
  return (
    <>
      <p className="conditions">{listed(board.field)}</p>
      <div className="halves">
        {board.sides.map(({pokemon, conditions, size}, side) => (
          <section key={side} className="party" aria-label={`Player ${String(side + 1)}'s side`}>
            <h3>
              {playerName(board, side)} {listed(conditions)}
            </h3>
            <ul>
              {pokemon.map((member, place) => (
                <Member key={place} game={game} pokemon={member} />
              ))}
              {size > pokemon.length && <li className="hint">and {size - pokemon.length} not seen</li>}
            </ul>
          </section>
        ))}
      </div>
    </>
  );
}
