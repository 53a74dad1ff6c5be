import type {Pokemon} from 'pokeround/types';
import {useMemo} from 'react';

import {isChampions, STAT_NAMES, STATS, STATUS_NAMES, type Game} from '../game';
import type {KnownSets} from '../known_sets';
import {Choice, Complaint, NumberField, TextField, Toggles} from '../ui/controls';
import {TYPE_COLOURS, Types} from '../ui/graphics';
import {Picker} from '../ui/Picker';
import {formSet, newFighter, type Fighter, type FormSet} from './model';
import {sideConditions, states} from './options';
import {PasteForm} from './PasteForm';
import {FIGHTER_NAMES} from './questions';
import {StatsForm} from './StatsForm';

interface Props {
  game: Game;
  side: number;
  fighter: Fighter;
  /** As the engine has set it up. */
  pokemon?: Pokemon;
  refusal?: {inWords?: boolean; cause: string};
  knownSets: KnownSets;
  onChange: (fighter: Fighter) => void;
}

export function FighterForm({game, side, fighter, pokemon, refusal, knownSets, onChange}: Props) {
  const {format} = game;
  const {set} = fighter;
  const species = game.entry('species', set.species);
  const abilities = useMemo(
    () => [...new Set([...(species?.abilities ?? []), ...game.names.ability])],
    [game, species],
  );
  const wordsAtFault = refusal?.inWords && fighter.words !== '';
  const presets = knownSets.get(set.species) ?? [];
  const edit = (changes: Partial<Fighter>) => {
    onChange({...fighter, ...changes});
  };
  const editSet = (changes: Partial<FormSet>) => {
    edit({set: {...set, ...changes}});
  };
  // What belongs to its side stays.
  const replace = (other: FormSet) => {
    onChange(newFighter({set: other, conditions: fighter.conditions, spikes: fighter.spikes}));
  };
  const blankSet = (name: string) => ({
    species: name,
    ability: game.entry('species', name)?.abilities?.[0],
    evs: format.generation < 3 ? Object.fromEntries(STATS.map((stat) => [stat, 252])) : {},
  });
  const natures = game.names.nature.map((name): [string, string] => {
    const {raised, lowered = ''} = game.entry('nature', name) ?? {};
    return [name, raised ? `${name} +${STAT_NAMES[raised]} −${STAT_NAMES[lowered]}` : name];
  });
  const moveDetail = (name: string) => {
    const {types, power} = game.entry('move', name) ?? {};
    return (
      <small>
        {power} <Types types={types} />
      </small>
    );
  };
  return (
    <section className={`card fighter side-${String(side)}`} aria-label={FIGHTER_NAMES[side]}>
      <h2>
        {FIGHTER_NAMES[side]} <Types types={pokemon?.types ?? species?.types} />
      </h2>
      <Complaint>{wordsAtFault ? undefined : refusal?.cause}</Complaint>
      <div className="grid">
        <Picker
          label="Species"
          value={set.species}
          names={game.names.species}
          detail={(name) => <Types types={game.entry('species', name)?.types} />}
          onChange={(name) => {
            if (name !== set.species) replace(formSet(knownSets.get(name)?.[0].set ?? blankSet(name)));
          }}
        />
        <Choice
          label="Load a set"
          value=""
          options={[
            ['', 'Choose…'],
            ...presets.map(({label}, place): [string, string] => [String(place), label]),
            ['blank', 'Blank set'],
          ]}
          onChange={(place) => {
            replace(formSet(place === 'blank' ? blankSet(set.species) : presets[Number(place)].set));
          }}
        />
        {format.generation >= 3 && (
          <Picker
            label="Ability"
            value={set.ability}
            names={abilities}
            onChange={(ability) => {
              editSet({ability});
            }}
          />
        )}
        {format.generation >= 2 && (
          <Picker
            label="Item"
            none="No item"
            value={set.item}
            names={game.names.item}
            onChange={(item) => {
              editSet({item});
            }}
          />
        )}
        {format.generation >= 3 && (
          <Choice
            label="Nature"
            value={set.nature || 'Serious'}
            options={natures}
            onChange={(nature) => {
              editSet({nature});
            }}
          />
        )}
        {format.generation === 9 && !isChampions(format) && (
          <Choice
            label="Tera type"
            value={set.tera_type || (species?.types?.[0] ?? '')}
            options={Object.keys(TYPE_COLOURS)}
            onChange={(type) => {
              editSet({tera_type: type});
            }}
          />
        )}
      </div>
      <div className="grid" role="group" aria-label="Moves">
        {[0, 1, 2, 3].map((slot) => (
          <Picker
            key={slot}
            hideLabel
            label={`Move ${String(slot + 1)}`}
            none="No move"
            value={set.moves.at(slot) ?? ''}
            names={game.names.move}
            detail={moveDetail}
            onChange={(move) => {
              editSet({moves: [0, 1, 2, 3].map((other) => (other === slot ? move : (set.moves.at(other) ?? '')))});
            }}
          />
        ))}
      </div>
      <StatsForm {...{game, fighter, pokemon, onChange}} />
      <div className="grid thirds">
        <NumberField
          label="Level"
          value={set.level ?? format.level}
          min={1}
          max={100}
          onChange={(level) => {
            editSet({level});
          }}
        />
        <NumberField
          label="HP, %"
          value={fighter.hp}
          min={1}
          max={100}
          onChange={(hp) => {
            edit({hp});
          }}
        />
        <Choice
          label="Status"
          value={fighter.status}
          options={[['', 'Healthy'], ...Object.entries(STATUS_NAMES)]}
          onChange={(status) => {
            edit({status});
          }}
        />
      </div>
      <div className="row">
        <Toggles
          options={states(format)}
          on={fighter.states}
          onChange={(on) => {
            edit({states: on});
          }}
        />
        <Toggles
          options={sideConditions(format)}
          on={fighter.conditions}
          onChange={(on) => {
            edit({conditions: on});
          }}
        />
        {format.generation >= 2 && (
          <Choice
            hideLabel
            label="Spikes"
            value={String(fighter.spikes)}
            options={[
              ['0', 'No Spikes'],
              ['1', '1 Spikes'],
              ['2', '2 Spikes'],
              ['3', '3 Spikes'],
            ]}
            onChange={(layers) => {
              edit({spikes: Number(layers)});
            }}
          />
        )}
      </div>
      <TextField
        label="Anything else, in words"
        placeholder="3 allies fainted, with Substitute"
        value={fighter.words}
        error={wordsAtFault ? refusal.cause : undefined}
        onChange={(words) => {
          edit({words: words.slice(0, 1000)});
        }}
      />
      <PasteForm game={game} set={set} onRead={replace} />
    </section>
  );
}
