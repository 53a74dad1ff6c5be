import type {Format} from '../game';
import {Choice, Toggle, Toggles} from '../ui/controls';
import type {Calculation} from './model';
import {rooms, terrains, weathers} from './options';

type Switch = 'crit' | 'entry' | 'oneTarget' | 'misses' | 'criticalHits' | 'addedEffects';

export function FieldForm({
  format,
  calculation,
  onChange,
}: {
  format: Format;
  calculation: Calculation;
  onChange: (changes: Partial<Calculation>) => void;
}) {
  const toggle = (label: string, key: Switch) => (
    <Toggle
      label={label}
      on={calculation[key]}
      onChange={(on) => {
        onChange({[key]: on});
      }}
    />
  );
  const choice = (label: string, key: 'weather' | 'terrain', options: string[]) =>
    (options.length > 0 || calculation[key]) && (
      <Choice
        hideLabel
        label={label}
        value={calculation[key]}
        options={[['', `No ${label.toLowerCase()}`], ...options]}
        onChange={(name) => {
          onChange({[key]: name});
        }}
      />
    );
  return (
    <section className="card field" aria-label="Field">
      <div className="row">
        <h2>Field</h2>
        {choice('Weather', 'weather', weathers(format))}
        {choice('Terrain', 'terrain', terrains(format))}
        <Toggles
          options={rooms(format)}
          on={calculation.rooms}
          onChange={(on) => {
            onChange({rooms: on});
          }}
        />
        {format.generation >= 3 && toggle('Entry effects', 'entry')}
        {format.slots === 2 && toggle('One target', 'oneTarget')}
        {toggle('Critical hit', 'crit')}
      </div>
      <div className="row" role="group" aria-label="The odds count">
        <span className="caption">The odds count</span>
        {toggle('Misses', 'misses')}
        {toggle('Chance of a crit', 'criticalHits')}
        {toggle('Added effects', 'addedEffects')}
      </div>
    </section>
  );
}
