// A turn of Showdown's log in a few words. The board has the rest.

import {STAT_NAMES, STATUS_NAMES} from '../game';

export interface Line {
  text: string;
  kind: 'action' | 'effect' | 'chat';
}

/** "p1a: Chompy" is Chompy, and "move: Taunt" is Taunt. */
const named = (field = '') => field.replace(/^[^:]*: /, '');

function health(field = ''): string {
  const [hp, most] = field.split(/[/ ]/).map((part) => parseInt(part));
  return most ? `${String(Math.ceil((100 * hp) / most))}%` : '0%';
}

type Telling = ((who: string, ...fields: string[]) => string) | undefined;

const ACTIONS: Record<string, Telling> = {
  move: (who, move) => `${who} used ${move}.`,
  switch: (who) => `${who} came in.`,
  drag: (who) => `${who} was dragged in.`,
  cant: (who, why = '') => `${who} could not move: ${STATUS_NAMES[why] ?? named(why)}.`,
  faint: (who) => `${who} fainted.`,
  win: (who) => `${who} won.`,
  tie: () => 'It was a tie.',
  '-mega': (who) => `${who} Mega Evolved.`,
  '-terastallize': (who, type) => `${who} Terastallized into ${type}.`,
};

const EFFECTS: Record<string, Telling> = {
  '-damage': (who, hp) => `${who} fell to ${health(hp)}`,
  '-heal': (who, hp) => `${who} rose to ${health(hp)}`,
  '-crit': () => 'A critical hit',
  '-miss': () => 'It missed',
  '-fail': () => 'It failed',
  '-immune': (who) => `${who} is immune`,
  '-supereffective': () => 'Super effective',
  '-resisted': () => 'Not very effective',
  '-status': (who, status = '') => `${who}: ${STATUS_NAMES[status] ?? status}`,
  '-boost': (who, stat = '', by = '') => `${who}: +${by} ${STAT_NAMES[stat] ?? stat}`,
  '-unboost': (who, stat = '', by = '') => `${who}: −${by} ${STAT_NAMES[stat] ?? stat}`,
  '-ability': (who, ability) => `${who}: ${ability}`,
  '-activate': (who, effect) => `${who}: ${named(effect)}`,
  '-enditem': (who, item) => `${who} is without its ${item}`,
  '-sidestart': (who, condition) => `${named(condition)} on the side of ${who}`,
  '-message': (text) => text,
};

/** The lines of each turn, by its number. */
export function storyOf(log: string[]): Map<number, Line[]> {
  let told: Line[] = [];
  const story = new Map([[0, told]]);
  for (const [place, line] of log.entries()) {
    // Such a line is told twice, in secret and then in public.
    if (place > 1 && log[place - 2].startsWith('|split|')) continue;
    const [, command = '', first = '', ...fields] = line.trimEnd().split('|');
    const source = fields.find((field) => field.startsWith('[from] '))?.slice('[from] '.length);
    const tell = (tellings: Record<string, Telling>) =>
      Object.hasOwn(tellings, command) && tellings[command]?.(named(first), ...fields);
    const [action, effect] = [tell(ACTIONS), tell(EFFECTS)];
    if (command === 'turn') story.set(Number(first), (told = []));
    if (command === 'c' || command === 'chat') told.push({kind: 'chat', text: `${first}: ${fields.join('|')}`});
    if (action) told.push({kind: 'action', text: action});
    if (effect)
      told.push({kind: 'effect', text: source ? `${effect} (${STATUS_NAMES[source] ?? named(source)})` : effect});
  }
  return story;
}
