import type {Pokemon} from 'pokeround/types';

import {isChampions, STAT_NAMES, STATS, type Game, type Stat} from '../game';
import {Choice, NumberField} from '../ui/controls';
import type {Fighter} from './model';

const STAGES = [6, 5, 4, 3, 2, 1, 0, -1, -2, -3, -4, -5, -6].map((stage): [string, string] => [
  String(stage),
  stage > 0 ? `+${String(stage)}` : stage < 0 ? String(stage) : '–',
]);

export function StatsForm({
  game,
  fighter,
  pokemon,
  onChange,
}: {
  game: Game;
  fighter: Fighter;
  pokemon?: Pokemon;
  onChange: (fighter: Fighter) => void;
}) {
  const {set} = fighter;
  const champions = isChampions(game.format);
  const training = champions ? 'Points' : 'EVs';
  const base = game.entry('species', pokemon?.species ?? set.species)?.base_stats;
  const nature = game.entry('nature', set.nature);
  const total = STATS.reduce((sum, stat) => sum + (set.evs[stat] ?? 0), 0);
  const change = (key: 'evs' | 'ivs', stat: Stat) => (amount: number) => {
    onChange({...fighter, set: {...set, [key]: {...set[key], [stat]: amount}}});
  };
  return (
    <table className="stats">
      <thead>
        <tr>
          <td />
          <th scope="col">Base</th>
          {!champions && <th scope="col">IVs</th>}
          <th scope="col">
            {training} <small>{total}</small>
          </th>
          <th scope="col">Stat</th>
          <th scope="col">Stage</th>
        </tr>
      </thead>
      <tbody>
        {STATS.map((stat) => (
          <tr key={stat}>
            <th scope="row">
              {STAT_NAMES[stat]}
              {nature?.raised === stat ? '+' : nature?.lowered === stat ? '−' : ''}
            </th>
            <td>{base?.[stat]}</td>
            {!champions && (
              <td>
                <NumberField
                  hideLabel
                  label={`${STAT_NAMES[stat]} IVs`}
                  value={set.ivs[stat] ?? 31}
                  min={0}
                  max={31}
                  onChange={change('ivs', stat)}
                />
              </td>
            )}
            <td>
              <NumberField
                hideLabel
                label={`${STAT_NAMES[stat]} ${training}`}
                value={set.evs[stat] ?? 0}
                min={0}
                max={champions ? 32 : 255}
                step={champions ? 1 : 4}
                onChange={change('evs', stat)}
              />
            </td>
            <td>
              <b>{pokemon?.stats?.[stat]}</b>
            </td>
            <td>
              {stat !== 'hp' && (
                <Choice
                  hideLabel
                  label={`${STAT_NAMES[stat]} stage`}
                  value={String(fighter.boosts[stat] ?? 0)}
                  options={STAGES}
                  onChange={(stage) => {
                    onChange({...fighter, boosts: {...fighter.boosts, [stat]: Number(stage)}});
                  }}
                />
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
