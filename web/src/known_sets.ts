// The sets that the calculator offers for each species.

import type {Entrant, PokemonSet} from 'pokeround/types';
import {useCallback, useMemo} from 'react';

import {calculator, engine} from './engine/client';
import {useLatest} from './engine/hooks';
import type {Format} from './game';
import type {SavedTeam} from './team/library';

interface KnownSet {
  label: string;
  set: PokemonSet;
}

export type KnownSets = Map<string, KnownSet[]>;

async function setsOf(teams: SavedTeam[]): Promise<KnownSet[]> {
  const read = async ({name, format, paste}: SavedTeam) => {
    const {team} = await calculator.run((api) => api.readTeam(format, paste));
    return (team.members ?? []).map((set) => ({label: name, set}));
  };
  // The team's own view says what is wrong with one that cannot be read.
  return (await Promise.allSettled(teams.map(read))).flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
}

/** Nothing is loaded without a `format`. */
export function useKnownSets(format: Format | undefined, teams: SavedTeam[], field: Entrant[]): KnownSets {
  const {value: own} = useLatest(
    useCallback(() => setsOf(teams.filter((team) => team.format === format?.name)), [teams, format]),
  );
  const random = useLatest(
    useMemo(() => format && (() => engine.run((api) => api.randomBattleSets(format.name))), [format]),
  );
  const standIns = random.stale ? undefined : random.value;
  return useMemo(() => {
    const known: KnownSets = new Map();
    for (const each of [
      ...(own ?? []),
      ...field.map(({name = '', set = {}}) => ({label: `Field: ${name}`, set})),
      ...(standIns ?? []).map((set) => ({label: 'Random Battle', set})),
    ]) {
      const species = each.set.species ?? '';
      known.set(species, [...(known.get(species) ?? []), each]);
    }
    return known;
  }, [own, field, standIns]);
}
