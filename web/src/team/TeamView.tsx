import type {Entrant, FieldQuestion, VersusResult} from 'pokeround/types';
import {useCallback, useEffect, useMemo, useState} from 'react';

import {formSet, newCalculation} from '../calculator/model';
import {terrains, weathers} from '../calculator/options';
import {inPageWords} from '../calculator/questions';
import {engine} from '../engine/client';
import {useJob, useLatest, useSettled, type LongWork} from '../engine/hooks';
import type {Game} from '../game';
import {writeLink} from '../link';
import {Choice, Complaint, JobStatus, TextField, Toggle, Warnings} from '../ui/controls';
import {FieldSource, isBuiltIn, opponentsOf, type Source} from './FieldSource';
import {HeatMap, type Pair} from './HeatMap';
import type {Library} from './library';
import {Roster} from './Roster';
import {SpeedTiers} from './SpeedTiers';
import {SpreadFinder} from './SpreadFinder';
import {TeamForm} from './TeamForm';

const TABS = ['Damage', 'Speed tiers', 'Spread finder'];
const NOBODY: Entrant[] = [];

interface Props {
  game: Game;
  library: Library;
  onField: (field: Entrant[]) => void;
  onFormat: (name: string) => void;
}

export function TeamView({game, library, onField, onFormat}: Props) {
  const format = game.format.name;
  const [tab, setTab] = useState(TABS[0]);
  const [typedSource, setSource] = useState<Source>({pastes: '', files: [], top: 30});
  const [typedScene, setScene] = useState({weather: '', terrain: '', ours: '', theirs: ''});
  const [paste, source, scene] = [useSettled(library.draft.paste), useSettled(typedSource), useSettled(typedScene)];

  const checked = useLatest(
    useMemo(
      () => (paste.trim() ? () => engine.run((api) => api.validateTeam(format, paste)) : undefined),
      [format, paste],
    ),
  );
  const field = useLatest(useCallback(() => opponentsOf(format, source), [format, source]));
  const team = checked.stale ? undefined : checked.value?.team;
  const opponents = field.stale ? undefined : field.value;
  const conditions = useMemo(() => [scene.weather, scene.terrain].filter(Boolean), [scene]);
  const question = useMemo(
    (): FieldQuestion | undefined =>
      team &&
      opponents && {
        format,
        team: {name: 'Your team', content: JSON.stringify(team)},
        opponents,
        top: source.top,
        ours: scene.ours,
        theirs: scene.theirs,
        field: conditions,
      },
    [format, team, opponents, source, scene, conditions],
  );
  const damage = useJob(
    useMemo(
      (): LongWork<VersusResult> | undefined => question && ((api, progress) => api.damageTable(question, progress)),
      [question],
    ),
  );
  const entrants = damage.value?.opponents ?? NOBODY;
  useEffect(() => {
    onField(isBuiltIn(source) ? NOBODY : entrants);
  }, [onField, source, entrants]);

  const open = useCallback(
    ({member, opponent, dealt}: Pair) => {
      const fighter = ({set = {}}: Entrant, words: string) => ({
        set: formSet(set),
        words,
        states: game.holdsItsMegaStone(set) ? ['Mega'] : [],
      });
      const calculation = newCalculation({
        fighters: [fighter(member, scene.ours), fighter(opponent, scene.theirs)],
        weather: scene.weather,
        terrain: scene.terrain,
        entry: game.format.generation >= 3,
        chosen: Math.max(0, member.set?.moves?.indexOf(dealt?.move ?? '') ?? 0),
      });
      location.hash = writeLink({view: 'calculator', format, calculation});
      scrollTo(0, 0);
    },
    [game, format, scene],
  );
  const edit = (key: keyof typeof scene) => (value: string) => {
    setScene({...typedScene, [key]: value});
  };
  return (
    <div className="team">
      <div className="inputs">
        <TeamForm {...{library, format, onFormat}} error={checked.error} />
        <FieldSource source={typedSource} onChange={setSource} />
      </div>
      <div className="findings">
        {checked.value && <Roster game={game} checked={checked.value} />}
        <section className="card" aria-label="Against the field">
          <div className="row tabs">
            {TABS.map((name) => (
              <Toggle
                key={name}
                label={name}
                on={name === tab}
                onChange={() => {
                  setTab(name);
                }}
              />
            ))}
          </div>
          <div className="grid quarters">
            <Choice
              label="Weather"
              value={typedScene.weather}
              options={[['', 'None'], ...weathers(game.format)]}
              onChange={edit('weather')}
            />
            <Choice
              label="Terrain"
              value={typedScene.terrain}
              options={[['', 'None'], ...terrains(game.format)]}
              onChange={edit('terrain')}
            />
            {tab !== 'Spread finder' && (
              <>
                <TextField
                  label="Each of yours, in words"
                  placeholder="Tera, +1 Atk"
                  value={typedScene.ours}
                  onChange={edit('ours')}
                />
                <TextField
                  label="Each of theirs, in words"
                  placeholder="Tailwind"
                  value={typedScene.theirs}
                  onChange={edit('theirs')}
                />
              </>
            )}
          </div>
          <Complaint>{field.error}</Complaint>
          <JobStatus job={{...damage, error: damage.error && inPageWords(damage.error)}} doing="Calculating" />
          <Warnings list={damage.value?.warnings} />
          {!checked.stale && !checked.value && <p className="hint">This needs a team that can be read.</p>}
          {tab === 'Damage' && damage.value && <HeatMap result={damage.value} onOpen={open} />}
          {tab === 'Speed tiers' && question && !damage.error && <SpeedTiers question={question} />}
          <div hidden={tab !== 'Spread finder' || !checked.value}>
            <SpreadFinder
              game={game}
              team={checked.value?.team.members ?? [{}]}
              opponents={entrants}
              field={conditions}
            />
          </div>
        </section>
      </div>
    </div>
  );
}
