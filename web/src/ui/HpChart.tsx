import type {ChartConfiguration} from 'chart.js';
import {useCallback} from 'react';

import {percent} from '../game';
import {Chart, type Palette} from './Chart';

const MOST_BARS = 40;

export interface HpChance {
  hp?: number;
  chance?: number;
}

/** A faint has a bar of its own, and the others stand for ranges of equal width. */
function barsOf(chances: HpChance[], unit: string): {label: string; chance: number; faint?: boolean}[] {
  const standing = chances.flatMap(({hp = 0, chance = 0}) => (hp > 0 && chance > 0 ? [{hp, chance}] : []));
  const least = Math.min(...standing.map(({hp}) => hp));
  const most = Math.max(...standing.map(({hp}) => hp));
  const width = Math.ceil((most - least + 1) / MOST_BARS);
  const bars = [];
  for (let from = least; from <= most; from += width) {
    const to = Math.min(most, from + width - 1);
    const chance = standing.reduce((sum, each) => sum + (each.hp >= from && each.hp <= to ? each.chance : 0), 0);
    bars.push({label: `${from === to ? '' : `${String(from)}–`}${String(to)}${unit}`, chance});
  }
  const faint = chances.find(({hp = 0}) => hp === 0)?.chance;
  return faint ? [{label: 'KO', chance: faint, faint: true}, ...bars] : bars;
}

/** The chance of each amount of HP. */
export function HpChart({chances, unit = '', title}: {chances: HpChance[]; unit?: string; title: string}) {
  const configure = useCallback(
    (colour: Palette): ChartConfiguration => {
      const bars = barsOf(chances, unit);
      const ticks = {color: colour('faint-text'), maxRotation: 0};
      return {
        type: 'bar',
        data: {
          labels: bars.map(({label}) => label),
          datasets: [
            {
              data: bars.map(({chance}) => chance),
              backgroundColor: bars.map(({faint}) => colour(faint ? 'bad' : 'accent')),
              maxBarThickness: 36,
              borderRadius: 2,
            },
          ],
        },
        options: {
          interaction: {mode: 'index', intersect: false},
          scales: {
            x: {ticks: {...ticks, maxTicksLimit: 8}, grid: {display: false}},
            y: {
              ticks: {...ticks, maxTicksLimit: 4, callback: (value) => percent(Number(value))},
              grid: {color: colour('line')},
            },
          },
          plugins: {tooltip: {displayColors: false, callbacks: {label: ({raw}) => percent(raw as number)}}},
        },
      };
    },
    [chances, unit],
  );
  const likely = barsOf(chances, unit).filter(({chance}) => chance > 0);
  return (
    <Chart
      className="chart"
      label={`${title}: ${likely.map(({label, chance}) => `${label}, ${percent(chance)}`).join('; ')}`}
      configure={configure}
    />
  );
}
