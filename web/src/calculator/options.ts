// Which of the calculator's words the form offers in each game. The engine knows what they do.

import {isChampions, type Format} from '../game';

type Since = [word: string, first: number, last?: number];

const offered = (format: Format, list: Since[]) =>
  list.filter(([, first, last = 9]) => format.generation >= first && format.generation <= last).map(([word]) => word);

export const weathers = (format: Format) =>
  offered(format, [
    ['Sun', 2],
    ['Rain', 2],
    ['Sand', 2],
    ['Hail', 3, 8],
    ['Snow', 9],
    ['Harsh Sunshine', 6, 7],
    ['Heavy Rain', 6, 7],
    ['Strong Winds', 6, 7],
  ]);

export const terrains = (format: Format) =>
  offered(format, [
    ['Electric Terrain', 6],
    ['Grassy Terrain', 6],
    ['Misty Terrain', 6],
    ['Psychic Terrain', 7],
  ]);

export const rooms = (format: Format) =>
  offered(format, [
    ['Trick Room', 4],
    ['Gravity', 4],
    ['Magic Room', 5],
    ['Wonder Room', 5],
  ]);

export const sideConditions = (format: Format) =>
  offered(format, [
    ['Reflect', 1],
    ['Light Screen', 1],
    ['Aurora Veil', 7],
    ['Tailwind', 4],
    ['Stealth Rock', 4],
  ]);

export const ABILITY_ON = 'Ability active';

export function states(format: Format): string[] {
  const gimmicks = isChampions(format)
    ? ['Mega']
    : offered(format, [
        ['Mega', 6, 7],
        ['Dynamax', 8, 8],
        ['Tera', 9],
      ]);
  const allies =
    format.slots === 2
      ? offered(format, [
          ['Helping Hand', 3],
          ['Friend Guard', 5],
        ])
      : [];
  return [...gimmicks, ...offered(format, [[ABILITY_ON, 3]]), ...allies];
}
