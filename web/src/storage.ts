// What the browser keeps. Each value is JSON with a `version`.

import {useCallback, useEffect, useState} from 'react';
import * as v from 'valibot';

export interface Stored<Value> {
  value: Value;
  /** Why it is not being kept. */
  problem?: string;
  store: (value: Value) => void;
}

function load<Value>(
  key: string,
  schema: v.GenericSchema<unknown, Value>,
  fallback: Value,
): {value: Value; problem?: string; locked?: boolean} {
  try {
    const text = localStorage.getItem(key);
    return {value: text === null ? fallback : v.parse(schema, JSON.parse(text))};
  } catch {
    const problem =
      'What this browser has stored cannot be read, perhaps as a newer page wrote it. It is left as it is, and nothing more is stored.';
    return {value: fallback, problem, locked: true};
  }
}

export function useStored<Value>(
  name: string,
  schema: v.GenericSchema<unknown, Value>,
  fallback: Value,
): Stored<Value> {
  const key = `pokeround.${name}`;
  const [state, setState] = useState(() => load(key, schema, fallback));
  useEffect(() => {
    // Else this tab's next change would undo another tab's.
    const reload = (event: StorageEvent) => {
      if (event.key === key) setState(({value}) => load(key, schema, value));
    };
    addEventListener('storage', reload);
    return () => {
      removeEventListener('storage', reload);
    };
  }, [key, schema]);
  const {locked} = state;
  const store = useCallback(
    (value: Value) => {
      try {
        if (!locked) localStorage.setItem(key, JSON.stringify(value));
        setState((before) => (locked ? {...before, value} : {value}));
      } catch {
        setState({value, problem: 'This browser has no room to store it. Export your teams before you leave.'});
      }
    },
    [key, locked],
  );
  return {value: state.value, problem: state.problem, store};
}
