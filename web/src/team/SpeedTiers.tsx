import type {FieldQuestion} from 'pokeround/types';
import {useCallback} from 'react';

import {engine} from '../engine/client';
import {useLatest} from '../engine/hooks';
import {Complaint} from '../ui/controls';

export function SpeedTiers({question}: {question: FieldQuestion}) {
  const {value, error} = useLatest(useCallback(() => engine.run((api) => api.tiers(question)), [question]));
  if (!value) return <Complaint>{error}</Complaint>;
  const fastest = Math.max(...(value.tiers ?? []).map(({speed = 0}) => speed));
  return (
    <div className="scroller" tabIndex={0} role="region" aria-label="Speed tiers">
      <table className="tiers">
        <thead>
          <tr>
            <th scope="col">In the order of moving</th>
            <th scope="col">Speed</th>
            {value.columns?.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {value.tiers?.map(({entrant, ours, speed = 0, causes, speeds}, place) => (
            <tr key={place} className={ours ? 'ours' : undefined}>
              <th scope="row">
                {entrant?.name} <small>{[ours && 'yours', causes].filter(Boolean).join(', ')}</small>
              </th>
              <td>
                <meter value={speed} max={fastest} aria-hidden /> <b>{speed}</b>
              </td>
              {speeds?.map((other, column) => (
                <td key={column}>{other || '–'}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
