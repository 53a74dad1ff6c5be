import type {TeamFile} from 'pokeround/types';

import {engine} from '../engine/client';
import type {SavedFile} from '../engine/engine';
import {FileDrop, NumberField, TextField} from '../ui/controls';
import {splitBackup} from './library';

export interface Source {
  pastes: string;
  files: SavedFile[];
  /** How many to take of a usage report, or of the Random Battle's sets. */
  top: number;
}

export const isBuiltIn = ({pastes, files}: Source) => files.length === 0 && !pastes.trim();

export async function opponentsOf(format: string, source: Source): Promise<TeamFile[]> {
  if (isBuiltIn(source)) {
    const sets = await engine.run((api) => api.randomBattleSets(format));
    return sets.slice(0, source.top).map((set) => ({name: 'Random Battle', content: JSON.stringify({members: [set]})}));
  }
  // The blank lines keep the numbers in messages those of the whole text.
  const pasted = splitBackup(source.pastes).map(({name, paste, line}) => ({
    name: name || 'Pastes',
    content: '\n'.repeat(line) + paste,
  }));
  return [...pasted, ...source.files];
}

export function FieldSource({source, onChange}: {source: Source; onChange: (source: Source) => void}) {
  const {files} = source;
  return (
    <section className="card" aria-label="The field">
      <h2>The field</h2>
      <p className="hint">
        {isBuiltIn(source)
          ? 'The strongest Random Battle sets that the format allows stand in, until you give your own.'
          : 'Your pastes and files.'}
      </p>
      <TextField
        label="Opponents’ pastes, each team under a line such as === Rain ==="
        rows={3}
        value={source.pastes}
        onChange={(pastes) => {
          onChange({...source, pastes});
        }}
      />
      <FileDrop
        multiple
        label="Add pastes or a usage report"
        onFiles={(added) => {
          onChange({...source, files: [...files, ...added]});
        }}
      >
        {files.length > 0 && (
          <button
            type="button"
            onClick={() => {
              onChange({...source, files: []});
            }}
          >
            Remove {files.length === 1 ? files[0].name : `${String(files.length)} files`}
          </button>
        )}
      </FileDrop>
      <NumberField
        label="How many, of a report or of Random Battle sets"
        value={source.top}
        min={1}
        max={600}
        onChange={(top) => {
          onChange({...source, top});
        }}
      />
    </section>
  );
}
