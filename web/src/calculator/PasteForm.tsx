import type {ReadTeam} from 'pokeround/types';
import {useRef, useState} from 'react';

import {calculator} from '../engine/client';
import type {Game} from '../game';
import {CopyButton, TextField, Warnings} from '../ui/controls';
import {formSet, type FormSet} from './model';
import {setIn} from './questions';

/** A paste fills the form as it is typed. */
export function PasteForm({game, set, onRead}: {game: Game; set: FormSet; onRead: (set: FormSet) => void}) {
  const {format} = game;
  const [text, setText] = useState('');
  const [read, setRead] = useState<Partial<ReadTeam> & {error?: string}>({});
  const latest = useRef('');
  const members = read.team?.members ?? [];
  const take = async (paste: string) => {
    setText((latest.current = paste));
    try {
      const team = paste.trim() ? await calculator.run((api) => api.readTeam(format.name, paste)) : undefined;
      if (paste !== latest.current) return;
      setRead(team ?? {});
      if (team?.team.members) onRead(formSet(team.team.members[0]));
    } catch (error) {
      if (paste === latest.current) setRead({error: (error as Error).message});
    }
  };
  return (
    <details>
      <summary>Paste or copy a set</summary>
      <TextField
        label="A set or a team, as Showdown exports it"
        rows={6}
        value={text}
        error={read.error}
        onChange={(paste) => void take(paste)}
      />
      <Warnings list={read.warnings} />
      <div className="row">
        {members.length > 1 &&
          members.map((member, place) => (
            <button
              key={place}
              type="button"
              onClick={() => {
                onRead(formSet(member));
              }}
            >
              {member.species}
            </button>
          ))}
        <CopyButton
          label="Copy this set"
          text={() => calculator.run((api) => api.exportTeam(format.name, {members: [setIn(game, set)]}))}
        />
      </div>
    </details>
  );
}
