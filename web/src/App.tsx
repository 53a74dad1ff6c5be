import type {Entrant} from 'pokeround/types';
import {useCallback, useEffect, useMemo, useState} from 'react';

import {Calculator} from './calculator/Calculator';
import {EXAMPLE, inFormat} from './calculator/model';
import {calculator} from './engine/client';
import {useLatest} from './engine/hooks';
import {Game, titleOf, type Format} from './game';
import {useKnownSets} from './known_sets';
import {readLink, VIEWS, writeLink, type Link} from './link';
import {ReviewView} from './review/ReviewView';
import {useLibrary} from './team/library';
import {TeamView} from './team/TeamView';
import {Complaint, Toggle} from './ui/controls';
import {Picker} from './ui/Picker';
import {DarkMode, useDarkMode} from './ui/theme';

const FIRST_FORMAT = 'gen9ou';
const VIEW_NAMES = {calculator: 'Calculator', team: 'Team', review: 'Review'};

type Place = Required<Omit<Link, 'problem'>> & Pick<Link, 'problem'> & {visited: string[]};

function following(place: Place, link: Link): Place {
  return {
    view: link.view,
    format: link.format || place.format,
    calculation: link.calculation ?? place.calculation,
    problem: link.problem,
    visited: [...new Set([...place.visited, link.view])],
  };
}

const listFormats = () => calculator.run((api) => api.formats()) as Promise<Format[]>;

export function App() {
  const [dark, setDark] = useDarkMode();
  const library = useLibrary();
  const [place, setPlace] = useState(() =>
    following(
      {view: 'calculator', format: library.draft.format || FIRST_FORMAT, calculation: EXAMPLE, visited: []},
      readLink(location.hash),
    ),
  );
  useEffect(() => {
    const follow = () => {
      setPlace((before) => following(before, readLink(location.hash)));
    };
    addEventListener('hashchange', follow);
    return () => {
      removeEventListener('hashchange', follow);
    };
  }, []);
  useEffect(() => {
    // A link that was refused stays, to be mended. Browsers limit how often the address may change.
    const timer = setTimeout(() => {
      if (!place.problem) history.replaceState(null, '', writeLink(place));
    }, 100);
    return () => {
      clearTimeout(timer);
    };
  }, [place]);

  const formats = useLatest(listFormats);
  const named = formats.value?.find(({name}) => name === place.format);
  const format = named ?? formats.value?.find(({name}) => name === FIRST_FORMAT);
  const byTitle = useMemo(() => new Map(formats.value?.map((each) => [titleOf(each), each])), [formats.value]);
  const titles = useMemo(
    () =>
      [...byTitle]
        .sort(([, a], [, b]) => Number(a.title === a.name) - Number(b.title === b.name))
        .map(([title]) => title),
    [byTitle],
  );
  const loaded = useLatest(
    useMemo(
      () => format && (async () => new Game(format, await calculator.run((api) => api.catalogue(format.name)))),
      [format],
    ),
  );
  const game = loaded.value;

  // All else is fetched only once the first answer is there.
  const [answered, setAnswered] = useState(false);
  const onAnswer = useCallback(() => {
    setAnswered(true);
  }, []);
  const ready = answered || place.visited.some((view) => view !== 'calculator');
  useEffect(() => {
    if (ready && 'serviceWorker' in navigator) void navigator.serviceWorker.register('./sw.js');
  }, [ready]);
  const [field, setField] = useState<Entrant[]>([]);
  const knownSets = useKnownSets(ready ? format : undefined, library.teams, field);

  const change = (changes: Partial<Place>) => {
    setPlace((before) => ({...before, problem: undefined, ...changes}));
  };
  const switchFormat = (to?: Format) => {
    if (format && to) change({format: to.name, calculation: inFormat(place.calculation, format, to)});
  };
  const views = game && {
    calculator: (
      <Calculator
        {...{game, knownSets, onAnswer}}
        calculation={place.calculation}
        onChange={(calculation) => {
          change({calculation});
        }}
      />
    ),
    team: (
      <TeamView
        {...{game, library}}
        onField={setField}
        onFormat={(name) => {
          switchFormat(formats.value?.find((each) => each.name === name));
        }}
      />
    ),
    review: <ReviewView formats={formats.value ?? []} />,
  };
  return (
    <DarkMode value={dark}>
      <header>
        <h1>
          <img src="./icon.svg" alt="" width={24} height={24} /> pokeround
        </h1>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a key={view} href={writeLink({...place, view})} aria-current={view === place.view ? 'page' : undefined}>
              {VIEW_NAMES[view]}
            </a>
          ))}
        </nav>
        {format && place.view !== 'review' && (
          <Picker
            hideLabel
            label="Format"
            value={titleOf(format)}
            names={titles}
            onChange={(title) => {
              switchFormat(byTitle.get(title));
            }}
          />
        )}
        <Toggle label="Dark" on={dark} onChange={setDark} />
      </header>
      <main aria-busy={loaded.stale}>
        <Complaint>{place.problem ?? formats.error ?? loaded.error}</Complaint>
        <Complaint>
          {format && !named
            ? `This link's format, “${place.format}”, is unknown. This is ${titleOf(format)}.`
            : undefined}
        </Complaint>
        {!views && !formats.error && (
          <p role="status" className="hint">
            Loading the engine…
          </p>
        )}
        {/* A view that has been opened stays, so that it loses nothing. */}
        {views &&
          VIEWS.map(
            (view) =>
              place.visited.includes(view) && (
                <div key={view} hidden={view !== place.view}>
                  {views[view]}
                </div>
              ),
          )}
      </main>
      <footer>
        It all runs in your browser, and nothing is sent anywhere. An unofficial fan project, with data from Pokémon
        Showdown. <a href="./licenses.txt">Licences</a>
      </footer>
    </DarkMode>
  );
}
