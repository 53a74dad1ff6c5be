import {useState} from 'react';

import {Complaint, TextField} from '../ui/controls';
import {asBackup, splitBackup, type Library, type SavedTeam} from './library';

function download(name: string, text: string) {
  const link = Object.assign(document.createElement('a'), {
    download: name,
    href: URL.createObjectURL(new Blob([text], {type: 'text/plain'})),
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

const same = (a: SavedTeam, b: SavedTeam) => a.name === b.name && a.format === b.format;

interface Props {
  library: Library;
  format: string;
  error?: string;
  onFormat: (name: string) => void;
}

export function TeamForm({library, format, error, onFormat}: Props) {
  const {teams, setTeams, setDraft} = library;
  const draft = {...library.draft, format};
  const [removed, setRemoved] = useState<SavedTeam>();
  const [displaced, setDisplaced] = useState<SavedTeam>();
  const pasted = splitBackup(draft.paste).map(({name, format: own, paste}) => ({
    name: name || draft.name || 'Untitled',
    format: own || format,
    paste: paste.trim(),
  }));
  const saved = pasted.every((team) => teams.some((other) => same(team, other) && other.paste === team.paste));
  const replaces = pasted.some((team) => teams.some((other) => same(team, other)));
  const save = (added: SavedTeam[]) => {
    setTeams([...teams.filter((team) => !added.some((other) => same(team, other))), ...added]);
  };
  const open = (team: SavedTeam) => {
    setDraft(team);
    onFormat(team.format);
  };
  return (
    <section className="card" aria-label="Your team">
      <h2>Your team</h2>
      <TextField
        label="Paste, as Showdown exports it"
        rows={10}
        value={draft.paste}
        error={error}
        onChange={(paste) => {
          setDraft({...draft, paste});
        }}
      />
      <div className="row baseline">
        <TextField
          label="Name"
          value={draft.name}
          onChange={(name) => {
            setDraft({...draft, name});
          }}
        />
        <button
          type="button"
          className="primary"
          disabled={saved}
          onClick={() => {
            save(pasted);
          }}
        >
          {saved && pasted.length > 0
            ? 'Saved'
            : pasted.length > 1
              ? `Save ${String(pasted.length)} teams`
              : replaces
                ? 'Save over it'
                : 'Save'}
        </button>
      </div>
      <Complaint>{library.problem}</Complaint>
      {teams.length > 0 && (
        <>
          <h3>Kept in this browser</h3>
          <ul className="saved">
            {teams.map((team, place) => (
              <li key={place}>
                <button
                  type="button"
                  onClick={() => {
                    if (!saved) setDisplaced(draft);
                    open(team);
                  }}
                >
                  {team.name} <small>{team.format}</small>
                </button>
                <button
                  type="button"
                  aria-label={`Delete ${team.name}`}
                  onClick={() => {
                    setRemoved(team);
                    setTeams(teams.toSpliced(place, 1));
                  }}
                >
                  ×
                </button>
              </li>
            ))}
          </ul>
          <button
            type="button"
            onClick={() => {
              download('pokeround-teams.txt', asBackup(teams));
            }}
          >
            Export all
          </button>
        </>
      )}
      {displaced && (
        <button
          type="button"
          onClick={() => {
            setDisplaced(saved ? undefined : draft);
            open(displaced);
          }}
        >
          Back to the unsaved paste
        </button>
      )}
      {removed && (
        <button
          type="button"
          onClick={() => {
            save([removed]);
            setRemoved(undefined);
          }}
        >
          Bring back {removed.name}
        </button>
      )}
    </section>
  );
}
