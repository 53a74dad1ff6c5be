import {useId, useState, type ReactNode} from 'react';

import type {SavedFile} from '../engine/engine';
import type {Job} from '../engine/hooks';

export function Toggle({label, on, onChange}: {label: string; on: boolean; onChange: (on: boolean) => void}) {
  return (
    <button
      type="button"
      className="toggle"
      aria-pressed={on}
      onClick={() => {
        onChange(!on);
      }}
    >
      {label}
    </button>
  );
}

/** Any number of `options` at once. */
export function Toggles({options, on, onChange}: {options: string[]; on: string[]; onChange: (on: string[]) => void}) {
  return [...new Set([...options, ...on])].map((option) => (
    <Toggle
      key={option}
      label={option}
      on={on.includes(option)}
      onChange={(wanted) => {
        onChange(wanted ? [...on, option] : on.filter((other) => other !== option));
      }}
    />
  ));
}

interface Labelled {
  label: string;
  /** Screen readers still read it. */
  hideLabel?: boolean;
}

function Caption({id, label, hideLabel}: Labelled & {id: string}) {
  return (
    <label htmlFor={id} className={hideLabel ? 'unseen' : 'caption'}>
      {label}
    </label>
  );
}

interface ChoiceProps extends Labelled {
  value: string;
  /** Each is a value, or a value and its text. */
  options: (string | [string, string])[];
  onChange: (value: string) => void;
}

export function Choice({label, hideLabel, value, options, onChange}: ChoiceProps) {
  const id = useId();
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  if (!pairs.some(([other]) => other === value)) pairs.push([value, value]);
  return (
    <div className="control">
      <Caption {...{id, label, hideLabel}} />
      <select
        id={id}
        value={value}
        onChange={(event) => {
          onChange(event.target.value);
        }}
      >
        {pairs.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface NumberProps extends Labelled {
  value: number;
  min: number;
  max: number;
  step?: number;
  onChange: (value: number) => void;
}

/** A number out of range stays as typed, with a message, and is not passed on. */
export function NumberField({label, hideLabel, value, min, max, step, onChange}: NumberProps) {
  const id = useId();
  const [typed, setTyped] = useState<{text: string; over: number}>();
  const text = typed?.over === value ? typed.text : String(value);
  const fits = (number: number) => Number.isInteger(number) && number >= min && number <= max;
  const refused = text !== '' && text !== String(value) && !fits(Number(text));
  return (
    <div className="control number">
      <Caption {...{id, label, hideLabel}} />
      <input
        id={id}
        type="number"
        inputMode="numeric"
        {...{min, max, step}}
        value={text}
        aria-invalid={refused}
        onFocus={(event) => {
          event.target.select();
        }}
        onBlur={() => {
          if (!refused) setTyped(undefined);
        }}
        onChange={({target}) => {
          const number = Number(target.value);
          setTyped({text: target.value, over: fits(number) ? number : value});
          if (fits(number)) onChange(number);
        }}
      />
      {refused && (
        <p role="alert" className="complaint">
          {min} to {max}
        </p>
      )}
    </div>
  );
}

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  /** With it, there are several lines. */
  rows?: number;
  error?: string;
  onChange: (value: string) => void;
}

export function TextField({label, value, placeholder, rows, error, onChange}: TextProps) {
  const id = useId();
  const shared = {
    id,
    value,
    placeholder,
    spellCheck: false,
    autoCapitalize: 'off',
    'aria-invalid': Boolean(error),
    'aria-describedby': error ? `${id}-error` : undefined,
    onChange: (event: {target: {value: string}}) => {
      onChange(event.target.value);
    },
  };
  return (
    <div className="control">
      <Caption {...{id, label}} />
      {rows ? <textarea {...shared} rows={rows} /> : <input {...shared} />}
      <Complaint id={`${id}-error`}>{error}</Complaint>
    </div>
  );
}

export function Complaint({id, children}: {id?: string; children?: string}) {
  return children ? (
    <p id={id} role="alert" className="complaint">
      {children}
    </p>
  ) : null;
}

export function Warnings({list = []}: {list?: string[]}) {
  if (list.length === 0) return null;
  return (
    <details className="warnings" open={list.length <= 3}>
      <summary>{list.length === 1 ? '1 warning' : `${String(list.length)} warnings`}</summary>
      <ul>
        {list.map((warning, place) => (
          <li key={place}>{warning}</li>
        ))}
      </ul>
    </details>
  );
}

/** A job's progress with a way to cancel it, or why it has no result. */
export function JobStatus({job, doing}: {job: Job<unknown>; doing: string}) {
  if (job.share !== undefined) {
    return (
      <div className="job">
        <label>
          {doing} <progress value={job.share} />
        </label>
        <button type="button" onClick={job.cancel}>
          Cancel
        </button>
      </div>
    );
  }
  if (!job.cancelled) return <Complaint>{job.error}</Complaint>;
  return (
    <div className="job" role="status">
      Cancelled.{' '}
      <button type="button" onClick={job.retry}>
        Start again
      </button>
    </div>
  );
}

const MOST_MEGABYTES = 64;

/** Takes files that are picked, or dropped on it. */
export function FileDrop({
  label,
  multiple,
  onFiles,
  children,
}: {
  label: string;
  multiple?: boolean;
  onFiles: (files: SavedFile[]) => void;
  children?: ReactNode;
}) {
  const [error, setError] = useState<string>();
  const [hovering, setHovering] = useState(false);
  const take = async (files: File[]) => {
    try {
      if (!multiple && files.length > 1) throw new Error('Give one file at a time.');
      if (files.reduce((sum, file) => sum + file.size, 0) > MOST_MEGABYTES << 20) {
        throw new Error(
          `${files.length > 1 ? 'These files are' : `${files[0].name} is`} over the limit of ${String(MOST_MEGABYTES)} MB.`,
        );
      }
      const read = async (file: File) => ({name: file.name, content: new Uint8Array(await file.arrayBuffer())});
      if (files.length > 0) onFiles(await Promise.all(files.map(read)));
      setError(undefined);
    } catch (cause) {
      setError((cause as Error).message);
    }
  };
  return (
    <div
      className={hovering ? 'drop hovering' : 'drop'}
      onDragOver={(event) => {
        event.preventDefault();
        setHovering(true);
      }}
      onDragLeave={() => {
        setHovering(false);
      }}
      onDrop={(event) => {
        event.preventDefault();
        setHovering(false);
        void take([...event.dataTransfer.files]);
      }}
    >
      <label className="button">
        {label}
        <input
          type="file"
          className="unseen"
          multiple={multiple}
          onChange={({target}) => {
            void take([...(target.files ?? [])]);
            // Else the same file could not be picked twice.
            target.value = '';
          }}
        />
      </label>
      {children}
      <Complaint>{error}</Complaint>
    </div>
  );
}

export function CopyButton({label, text}: {label: string; text: () => string | Promise<string>}) {
  const [said, setSaid] = useState<string>();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(await text());
      setSaid('Copied');
    } catch {
      setSaid('Could not copy');
    }
    setTimeout(setSaid, 1500, undefined);
  };
  return (
    <button type="button" aria-live="polite" onClick={() => void copy()}>
      {said ?? label}
    </button>
  );
}
