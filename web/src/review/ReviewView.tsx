import {useEffect, useState} from 'react';

import exampleLog from '../../../examples/logs/random-battle.log?raw';
import {engine} from '../engine/client';
import type {OpenedReplay, Replay} from '../engine/engine';
import type {Format} from '../game';
import {Complaint, FileDrop} from '../ui/controls';
import {ReplayView} from './ReplayView';

const EXAMPLE: Replay = {file: {name: 'an example', content: new TextEncoder().encode(exampleLog)}, expected: []};

export function ReviewView({formats}: {formats: Format[]}) {
  const [wanted, setWanted] = useState(EXAMPLE);
  // A file that is refused leaves the one before it in view.
  const [shown, setShown] = useState<{replay: Replay; opened: OpenedReplay; count: number}>();
  const [error, setError] = useState<string>();
  useEffect(() => {
    engine
      .run((api) => api.openReplay(wanted))
      .then(
        (opened) => {
          setShown((before) => ({
            replay: wanted,
            opened,
            count: (before?.count ?? 0) + Number(before?.replay.file !== wanted.file),
          }));
          setError(undefined);
        },
        (cause: unknown) => {
          setError(`${wanted.file.name}: ${(cause as Error).message}`);
        },
      );
  }, [wanted]);
  const replay = error && shown ? shown.replay : wanted;
  return (
    <div className="review">
      <div className="halves">
        <FileDrop
          label="Open a replay"
          onFiles={([file]) => {
            setWanted({...replay, file});
          }}
        >
          <span className="hint">or drop Showdown’s .html, .json or .log here. This is {replay.file.name}.</span>
          <Complaint>{error}</Complaint>
        </FileDrop>
        <FileDrop
          multiple
          label="Add sets to expect"
          onFiles={(files) => {
            setWanted({...replay, expected: [...replay.expected, ...files]});
          }}
        >
          {replay.expected.length === 0 ? (
            <span className="hint">Pastes or a usage report. A Random Battle needs none.</span>
          ) : (
            <button
              type="button"
              onClick={() => {
                setWanted({...replay, expected: []});
              }}
            >
              Remove{' '}
              {replay.expected.length === 1 ? replay.expected[0].name : `${String(replay.expected.length)} files`}
            </button>
          )}
        </FileDrop>
      </div>
      {!shown && !error && (
        <p role="status" className="hint">
          Loading the engine…
        </p>
      )}
      {shown && <ReplayView key={shown.count} replay={shown.replay} opened={shown.opened} formats={formats} />}
    </div>
  );
}
