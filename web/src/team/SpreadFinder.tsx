import type {Entrant, PokemonSet, SpreadQuestion, SpreadResult} from 'pokeround/types';
import {useMemo, useState} from 'react';

import {inPageWords} from '../calculator/questions';
import {useJob, type LongWork} from '../engine/hooks';
import {isChampions, percent, spreadText, STAT_NAMES, STATS, type Game} from '../game';
import {Choice, JobStatus, TextField, Toggle} from '../ui/controls';

// In the order of a result's chances.
const KINDS = {survive: 'Survive', knock_out: 'Knock out', outspeed: 'Outspeed', underspeed: 'Be slower than'};
type Kind = keyof typeof KINDS;

interface Demand {
  kind: Kind;
  words: string;
}

function wordsFor(game: Game, set: PokemonSet): string {
  const level = set.level === game.format.level ? '' : `Lvl ${String(set.level)}`;
  const ivs = STATS.filter((stat) => (set.ivs?.[stat] ?? 31) !== 31).map(
    (stat) => `${String(set.ivs?.[stat])} ${STAT_NAMES[stat]} IVs`,
  );
  const own = game.holdsItsMegaStone(set) ? [set.item, set.species, 'Mega'] : [set.item, set.ability, set.species];
  return [level, set.nature, spreadText(set.evs), ...ivs, ...own].filter(Boolean).join(', ');
}

function Found({result, demands, unit}: {result: SpreadResult; demands: Demand[]; unit: string}) {
  const best = result.possible ? result : result.nearest;
  return (
    <div role="status" className="found">
      {!result.possible && (
        <p className="bad">
          {result.gave_up ? 'Time ran out before a spread was found.' : 'No spread does all of this.'}
          {best && ' The nearest:'}
        </p>
      )}
      {best && (
        <>
          <p className="headline">
            {best.nature} {spreadText(best.evs) || `with no ${unit}`}{' '}
            <small>
              {best.total ?? 0} {unit} in all
            </small>
          </p>
          <p>
            Stats: {spreadText(best.stats)}
            {best.ivs?.spe !== undefined && best.ivs.spe < 31 && `, with a Speed IV of ${String(best.ivs.spe)}`}
          </p>
          <ul>
            {demands.map(({kind}, place) => (
              <li key={place}>
                <b>
                  {KINDS[kind]}: {percent(best.chances?.[place] ?? 0)}.
                </b>{' '}
                {best.details?.[place]}
              </li>
            ))}
          </ul>
        </>
      )}
      {result.notes?.map((note) => (
        <p key={note} className="hint">
          {inPageWords(note)}
        </p>
      ))}
    </div>
  );
}

interface Props {
  game: Game;
  team: PokemonSet[];
  opponents: Entrant[];
  field: string[];
}

export function SpreadFinder({game, team, opponents, field}: Props) {
  const [member, setMember] = useState(0);
  const [kind, setKind] = useState<Kind>('survive');
  const [demands, setDemands] = useState<Demand[]>([]);
  const [chooseNature, setChooseNature] = useState(false);
  const [asked, setAsked] = useState<{question: SpreadQuestion; demands: Demand[]}>();
  const job = useJob(
    useMemo(
      (): LongWork<SpreadResult> | undefined => asked && ((api, progress) => api.findSpread(asked.question, progress)),
      [asked],
    ),
  );
  const own = team.at(member) ?? team[0];
  const attacksOf = (set: PokemonSet) =>
    (set.moves ?? []).filter((move) => game.entry('move', move)?.category !== 'Status');
  const suggestions = opponents.flatMap(({name = '', set = {}}): [string, string][] => {
    const words = wordsFor(game, set);
    if (kind === 'outspeed' || kind === 'underspeed') return [[words, name]];
    return attacksOf(kind === 'survive' ? set : own).map((move) => [`${words} using ${move}`, `${name}: ${move}`]);
  });
  const find = () => {
    const given = demands.filter(({words}) => words.trim());
    const byKind = Object.keys(KINDS).map((each) => [each, given.filter((demand) => demand.kind === each)] as const);
    const lists = Object.fromEntries(byKind.map(([each, list]) => [each, list.map(({words}) => words)]));
    const file = {name: 'Your team', content: JSON.stringify({members: [own]})};
    setAsked({
      question: {
        format: game.format.name,
        pokemon: [own.species, game.holdsItsMegaStone(own) && 'Mega'].filter(Boolean).join(', '),
        team: file,
        field,
        choose_nature: chooseNature,
        ...lists,
      },
      demands: byKind.flatMap(([, list]) => list),
    });
  };
  return (
    <form
      className="spread"
      onSubmit={(event) => {
        event.preventDefault();
        find();
      }}
    >
      <div className="row baseline">
        <Choice
          label="Train"
          value={String(team.indexOf(own))}
          options={team.map((set, place) => [String(place), set.species ?? ''])}
          onChange={(place) => {
            setMember(Number(place));
          }}
        />
        <Choice
          label="It has to"
          value={kind}
          options={Object.entries(KINDS)}
          onChange={(other) => {
            setKind(other as Kind);
          }}
        />
        <Choice
          label="Add from the field"
          value=""
          options={[['', 'Choose…'], ...new Map(suggestions)]}
          onChange={(words) => {
            setDemands([...demands, {kind, words}]);
          }}
        />
        <button
          type="button"
          onClick={() => {
            setDemands([...demands, {kind, words: ''}]);
          }}
        >
          Add in words
        </button>
      </div>
      {demands.map((demand, place) => (
        <div key={place} className="row baseline demand">
          <TextField
            label={KINDS[demand.kind]}
            value={demand.words}
            placeholder={
              demand.kind.endsWith('speed') ? '252+ Spe Garchomp' : '252+ Atk Garchomp using Earthquake @ 15/16'
            }
            onChange={(words) => {
              setDemands(demands.with(place, {...demand, words}));
            }}
          />
          <button
            type="button"
            aria-label={`Remove demand ${String(place + 1)}`}
            onClick={() => {
              setDemands(demands.toSpliced(place, 1));
            }}
          >
            ×
          </button>
        </div>
      ))}
      <div className="row">
        <button className="primary" disabled={!demands.some(({words}) => words.trim())}>
          Find the cheapest spread
        </button>
        <Toggle label="Choose the nature too" on={chooseNature} onChange={setChooseNature} />
      </div>
      <JobStatus job={job} doing="Searching" />
      {job.value && asked && (
        <Found result={job.value} demands={asked.demands} unit={isChampions(game.format) ? 'points' : 'EVs'} />
      )}
    </form>
  );
}
