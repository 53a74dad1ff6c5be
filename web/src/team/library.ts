// The teams that the browser keeps.

import * as v from 'valibot';

import examplePaste from '../../../examples/teams/gen9singles-balance.txt?raw';
import {useStored} from '../storage';

const SavedTeamSchema = v.object({name: v.string(), format: v.string(), paste: v.string()});
const LibrarySchema = v.object({
  version: v.literal(1),
  teams: v.array(SavedTeamSchema),
  /** What is in the form, saved or not. Null before the first edit. */
  draft: v.nullable(SavedTeamSchema),
});

export type SavedTeam = v.InferOutput<typeof SavedTeamSchema>;

export interface Library {
  teams: SavedTeam[];
  draft: SavedTeam;
  problem?: string;
  setDraft: (draft: SavedTeam) => void;
  setTeams: (teams: SavedTeam[]) => void;
}

const EXAMPLE_TEAM = {name: 'Example', format: 'gen9ou', paste: examplePaste};
const EMPTY = {version: 1 as const, teams: [], draft: null};

export function useLibrary(): Library {
  const {value, problem, store} = useStored('teams', LibrarySchema, EMPTY);
  return {
    teams: value.teams,
    draft: value.draft ?? EXAMPLE_TEAM,
    problem,
    setDraft: (draft) => {
      store({...value, draft});
    },
    setTeams: (teams) => {
      store({...value, teams});
    },
  };
}

const HEADING = /^=== ?(?:\[(\w+)\])?(.*)===$/;

/** The teams of a Showdown backup, or else the text as one team. `line` lines come before each. */
export function splitBackup(text: string): (SavedTeam & {line: number})[] {
  const teams = [{name: '', format: '', paste: '', line: 0}];
  for (const [number, line] of text.split('\n').entries()) {
    const heading = HEADING.exec(line.trim());
    if (heading) teams.push({name: heading[2].trim(), format: heading.at(1) ?? '', paste: '', line: number + 1});
    else teams[teams.length - 1].paste += `${line}\n`;
  }
  return teams.filter(({paste}) => paste.trim());
}

export function asBackup(teams: SavedTeam[]): string {
  return teams.map(({name, format, paste}) => `=== [${format}] ${name} ===\n\n${paste.trim()}\n\n`).join('\n');
}
