// The page's address: #/VIEW/FORMAT, and for a calculation /1/DATA, where 1 is the version.

import LZString from 'lz-string';
import * as v from 'valibot';

import {CalculationSchema, type Calculation} from './calculator/model';

export const VIEWS = ['calculator', 'team', 'review'] as const;
export type View = (typeof VIEWS)[number];

export interface Link {
  view: View;
  format?: string;
  calculation?: Calculation;
  /** Why a part of it was not taken. */
  problem?: string;
}

const VERSION = '1';
const LONGEST = 4000;

export function readLink(hash: string): Link {
  const [, name = '', format, version = '', data = ''] = hash.split('/') as (string | undefined)[];
  const view = VIEWS.find((each) => each === name);
  if (!view)
    return {view: 'calculator', problem: hash.length > 2 ? 'This link names no view of this page.' : undefined};
  if (!version) return {view, format};
  if (version !== VERSION)
    return {
      view,
      problem: 'This link is from a newer version of this page. Close all its tabs, and open the link again.',
    };
  try {
    if (data.length > LONGEST) throw new RangeError();
    // Some chat programs escape its "+" and "$".
    const json = LZString.decompressFromEncodedURIComponent(decodeURIComponent(data));
    return {view, format, calculation: v.parse(CalculationSchema, JSON.parse(json))};
  } catch {
    return {
      view,
      problem: 'The calculation in this link cannot be read. It may have been cut short when it was copied.',
    };
  }
}

export function writeLink({view, format = '', calculation}: Link): string {
  if (view !== 'calculator' || !calculation) return `#/${view}/${format}`;
  // Reading fills these in.
  const json = JSON.stringify(calculation, (key, value: unknown) =>
    Number.isNaN(Number(key)) && (value === '' || value === false) ? undefined : value,
  );
  return `#/${view}/${format}/${VERSION}/${LZString.compressToEncodedURIComponent(json)}`;
}
