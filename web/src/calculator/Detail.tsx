import type {DamageResult, DamageResult_Hit} from 'pokeround/types';

import type {Answer} from '../engine/calculator';
import {percent, type Game} from '../game';
import {Choice, Complaint, CopyButton, Toggle} from '../ui/controls';
import {HpChart} from '../ui/HpChart';
import type {Calculation} from './model';
import {inPageWords, placeOf} from './questions';

const NONE: never[] = [];

function KnockOutOdds({knock_out = [], repeated}: DamageResult) {
  const rows = knock_out.map((chance, turn) => ({chance, uses: turn + 1})).filter(({chance}) => chance > 0);
  if (rows.length === 0) return <p className="hint">No knock-out in {knock_out.length} turns.</p>;
  return (
    <table className="odds">
      <tbody>
        {rows.map(({chance, uses}) => (
          <tr key={uses}>
            <th scope="row">{repeated ? `${uses === 1 ? 'O' : String(uses)}HKO` : `By turn ${String(uses)}`}</th>
            <td>
              <meter value={chance} aria-hidden />
            </td>
            <td title={String(chance)}>{percent(chance)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Working({hit, title}: {hit: DamageResult_Hit; title: string}) {
  return (
    <table className="working">
      <caption>{title}</caption>
      <tbody>
        {hit.steps?.map(({step, text}, place) => (
          <tr key={place}>
            <th scope="row">{step}</th>
            <td>{text}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  game: Game;
  calculation: Calculation;
  answer?: Answer;
  onChange: (changes: Partial<Calculation>) => void;
}

/** The chosen move in full. */
export function Detail({game, calculation, answer, onChange}: Props) {
  if (!answer) return null;
  const result = 'result' in answer ? answer.result : undefined;
  const attack = result?.attacks?.at(0);
  const hits = attack?.hits ?? [];
  const sentence = `${attack?.summary ?? ''} -- ${result?.verdict ?? ''}`;
  const varies = calculation.hits > 0 || (attack?.min_hits ?? 0) < hits.length;
  return (
    <section className="card detail" aria-label="The chosen move">
      {result && (
        <div role="status">
          <p className="summary">{attack?.summary}</p>
          <p className="headline">{result.verdict}</p>
        </div>
      )}
      <Complaint>{'refusal' in answer ? inPageWords(placeOf(answer.refusal).cause) : undefined}</Complaint>
      <div className="row">
        {varies && !calculation.sentence && (
          <Choice
            label="Hits"
            hideLabel
            value={String(calculation.hits)}
            options={[
              ['0', 'Hits as the game draws'],
              ...[1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((count): [string, string] => [
                String(count),
                `Hits: ${String(count)}`,
              ]),
            ]}
            onChange={(count) => {
              onChange({hits: Number(count)});
            }}
          />
        )}
        {game.format.generation === 7 && (
          <Toggle
            label="Z-Move"
            on={calculation.zMove}
            onChange={(zMove) => {
              onChange({zMove});
            }}
          />
        )}
        <CopyButton label="Copy text" text={() => sentence} />
        <CopyButton label="Copy link" text={() => location.href} />
      </div>
      {result && hits.length > 0 && (
        <>
          <div className="halves">
            <div>
              <h3>Exact knock-out odds</h3>
              <KnockOutOdds {...result} />
              {result.cut_short && <p className="hint">{inPageWords(result.cut_short)}</p>}
            </div>
            <div>
              <h3>HP left after the turn, of {result.max_hp}</h3>
              <HpChart title="HP left" chances={result.hp_left ?? NONE} />
            </div>
          </div>
          <p className="rolls">
            <b>Rolls{hits.length > 1 && ' of the first hit'}:</b> {hits[0].rolls?.join(', ')}
          </p>
        </>
      )}
      {result?.notes?.map((note) => (
        <p key={note} className="hint">
          {inPageWords(note)}
        </p>
      ))}
      {hits.length > 0 && (
        <details>
          <summary>Show the working</summary>
          {hits.map((hit, place) => (
            <Working
              key={place}
              hit={hit}
              title={hits.length > 1 ? `Hit ${String(place + 1)}` : (attack?.move ?? '')}
            />
          ))}
        </details>
      )}
    </section>
  );
}
