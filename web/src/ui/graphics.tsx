import {STATUS_NAMES} from '../game';

export const TYPE_COLOURS: Record<string, string> = {
  Normal: '#9a9a8c',
  Fire: '#ea5a2a',
  Water: '#3a86e8',
  Electric: '#e8bc12',
  Grass: '#43a83f',
  Ice: '#4cc8d8',
  Fighting: '#c9572c',
  Poison: '#9a4fc4',
  Ground: '#b08040',
  Flying: '#86a8ea',
  Psychic: '#ea4f88',
  Bug: '#94a620',
  Rock: '#aa9c62',
  Ghost: '#6f5499',
  Dragon: '#5a58dc',
  Dark: '#625250',
  Steel: '#6f9cb0',
  Fairy: '#e886dc',
  Stellar: '#40b5a5',
};

export function Types({types = []}: {types?: string[]}) {
  return (
    <span className="types">
      {types.map((type) => (
        <span key={type} className="type" style={{'--colour': TYPE_COLOURS[type] ?? 'gray'} as React.CSSProperties}>
          {type}
        </span>
      ))}
    </span>
  );
}

export function StatusBadge({status}: {status: string}) {
  return status in STATUS_NAMES ? <span className={`status ${status}`}>{STATUS_NAMES[status]}</span> : null;
}

/** In percent. With `least`, the HP is anywhere from that to `hp`; `before` shows what was lost. */
export function HpBar({hp, least = hp, before = hp}: {hp: number; least?: number; before?: number}) {
  const width = (value: number) => `${String(Math.min(100, Math.max(0, value)))}%`;
  return (
    <span className={`hp ${least > 50 ? 'high' : least > 20 ? 'middling' : 'low'}`} aria-hidden>
      <span className="lost" style={{width: width(before)}} />
      <span className="unsure" style={{width: width(hp)}} />
      <span className="left" style={{width: width(least)}} />
    </span>
  );
}
