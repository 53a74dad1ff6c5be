// The workers' answers as React state.

import {proxy, type Remote} from 'comlink';
import type {Progress} from 'pokeround/types';
import {useCallback, useEffect, useRef, useState} from 'react';

import {Cancelled, newEngine} from './client';
import type {EngineApi} from './engine.worker';

export interface Outcome<Value> {
  /** The latest one, which is of earlier inputs while `stale`. */
  value?: Value;
  error?: string;
  stale: boolean;
}

/**
 * Runs `work` whenever it is another function, so memoise it. One runs at a time, and of those that come meanwhile
 * only the last.
 */
export function useLatest<Value>(work: (() => Promise<Value>) | undefined): Outcome<Value> {
  const [done, setDone] = useState<{of: unknown; value?: Value; error?: string}>({of: undefined});
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    if (!work) return;
    let wanted = true;
    queue.current = queue.current.then(async () => {
      if (!wanted) return;
      try {
        setDone({of: work, value: await work()});
      } catch (error) {
        setDone({of: work, error: (error as Error).message});
      }
    });
    return () => {
      wanted = false;
    };
  }, [work]);
  return work ? {value: done.value, error: done.error, stale: done.of !== work} : {stale: false};
}

export type LongWork<Value> = (api: Remote<EngineApi>, progress: Progress) => Promise<Value>;

export interface Job<Value> {
  value?: Value;
  error?: string;
  /** The share that is done, while it runs. */
  share?: number;
  cancelled: boolean;
  cancel: () => void;
  retry: () => void;
}

/** Runs `work` in a worker of its own whenever it is another function, and ends the run before it. */
export function useJob<Value>(work: LongWork<Value> | undefined): Job<Value> {
  const [client] = useState(newEngine);
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<{of?: unknown; attempt?: number} & Partial<Job<Value>>>({});
  useEffect(() => {
    if (!work) return;
    let running = true;
    const tell = (news: Partial<Job<Value>>) => {
      if (running) setState({of: work, attempt, ...news});
    };
    const progress = proxy((share: number) => {
      tell({share});
    });
    void client
      .run((api) => work(api, progress))
      .then(
        (value) => ({value}),
        (error: unknown) => (error instanceof Cancelled ? {cancelled: true} : {error: (error as Error).message}),
      )
      .then((end) => {
        tell(end);
        running = false;
      });
    return () => {
      if (running) client.cancel();
      running = false;
    };
  }, [client, work, attempt]);
  const cancel = useCallback(() => {
    client.cancel();
  }, [client]);
  const retry = useCallback(() => {
    setAttempt((count) => count + 1);
  }, []);
  const current = state.of === work && state.attempt === attempt ? state : {share: work && 0};
  return {cancelled: false, ...current, cancel, retry};
}

/** `value`, once it has stayed the same for a moment. */
export function useSettled<Value>(value: Value, milliseconds = 250): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(setSettled, milliseconds, value);
    return () => {
      clearTimeout(timer);
    };
  }, [value, milliseconds]);
  return settled;
}
