import {createContext, useLayoutEffect, useSyncExternalStore} from 'react';
import * as v from 'valibot';

import {useStored} from '../storage';

export const DarkMode = createContext(false);

const system = matchMedia('(prefers-color-scheme: dark)');
const Theme = v.object({version: v.literal(1), dark: v.nullable(v.boolean())});

function watchSystem(changed: () => void) {
  system.addEventListener('change', changed);
  return () => {
    system.removeEventListener('change', changed);
  };
}

/** It follows the system, unless the other mode was chosen. */
export function useDarkMode(): [boolean, (dark: boolean) => void] {
  const usual = useSyncExternalStore(watchSystem, () => system.matches);
  const {value, store} = useStored('theme', Theme, {version: 1, dark: null});
  const dark = value.dark ?? usual;
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  }, [dark]);
  return [
    dark,
    (wanted) => {
      store({version: 1, dark: wanted === usual ? null : wanted});
    },
  ];
}
