import {
  BarController,
  BarElement,
  CategoryScale,
  Chart as ChartJs,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
  type ChartConfiguration,
} from 'chart.js';
import {useContext, useEffect, useRef} from 'react';

import {DarkMode} from './theme';

ChartJs.register(
  BarController,
  BarElement,
  CategoryScale,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);
ChartJs.defaults.animation = false;
ChartJs.defaults.maintainAspectRatio = false;
ChartJs.defaults.font.family = 'system-ui, sans-serif';

/** Gives a colour of style.css by its name. */
export type Palette = (name: string) => string;

interface Props {
  /** Says what it shows, to those who cannot see it. */
  label: string;
  className: string;
  /** Memoise it. */
  configure: (colour: Palette) => ChartConfiguration;
}

export function Chart({label, className, configure}: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<ChartJs>(undefined);
  const dark = useContext(DarkMode);
  useEffect(() => {
    if (!canvas.current) return;
    const style = getComputedStyle(canvas.current);
    const configuration = configure((name) => style.getPropertyValue(`--${name}`));
    if (chart.current) {
      Object.assign(chart.current, {data: configuration.data, options: configuration.options}).update();
    } else {
      chart.current = new ChartJs(canvas.current, configuration);
    }
  }, [configure, dark]);
  useEffect(
    () => () => {
      chart.current?.destroy();
      chart.current = undefined;
    },
    [],
  );
  return (
    <div className={className}>
      <canvas ref={canvas} role="img" aria-label={label} />
    </div>
  );
}
