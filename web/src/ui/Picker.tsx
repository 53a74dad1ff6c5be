import {useCombobox} from 'downshift';
import {useMemo, useState, type ReactNode} from 'react';

const MOST_SHOWN = 60;

const simplified = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^a-z0-9 ]/g, '');

/** Names that begin with the text, and then those that have each of its words. */
function search(names: string[], text: string): string[] {
  const words = simplified(text.replaceAll('-', ' ')).split(' ').filter(Boolean);
  const ranks: string[][] = [[], [], []];
  for (const name of names) {
    const id = simplified(name).replaceAll(' ', '');
    if (id.startsWith(words.join(''))) ranks[id === words.join('') ? 0 : 1].push(name);
    else if (words.every((word) => id.includes(word))) ranks[2].push(name);
  }
  return ranks.flat();
}

interface Props {
  label: string;
  hideLabel?: boolean;
  value: string;
  names: string[];
  /** What an empty value means. Without it, there has to be a value. */
  none?: string;
  detail?: (name: string) => ReactNode;
  onChange: (name: string) => void;
}

/** One name out of many, by typing any part of it. */
export function Picker({label, hideLabel, value, names, none, detail, onChange}: Props) {
  const [typed, setTyped] = useState<string>();
  const items = useMemo(
    () => (typed ? search(names, typed) : none ? ['', ...names] : names).slice(0, MOST_SHOWN),
    [names, none, typed],
  );
  const unknown = typed !== undefined && items.length === 0;
  const {isOpen, highlightedIndex, getLabelProps, getInputProps, getMenuProps, getItemProps} = useCombobox({
    items,
    inputValue: typed ?? value,
    selectedItem: null,
    stateReducer: (_, {type, changes}) =>
      type === useCombobox.stateChangeTypes.InputChange ? {...changes, highlightedIndex: 0} : changes,
    onStateChange: ({selectedItem, isOpen: open}) => {
      if (typeof selectedItem === 'string') onChange(selectedItem);
      // Text that matches nothing stays, with its message.
      if (open === false && !unknown) setTyped(undefined);
    },
  });
  return (
    <div className="picker">
      <label {...getLabelProps()} className={hideLabel ? 'unseen' : 'caption'}>
        {label}
      </label>
      <input
        {...getInputProps({
          onChange: (event) => {
            setTyped((event.target as HTMLInputElement).value);
          },
          onFocus: (event) => {
            event.target.select();
          },
          onKeyDown: (event) => {
            if (event.key === 'Escape') setTyped(undefined);
          },
        })}
        aria-invalid={unknown}
        placeholder={none}
        spellCheck={false}
      />
      <ul {...getMenuProps()} hidden={!isOpen || unknown}>
        {isOpen &&
          items.map((item, index) => (
            <li
              key={item}
              {...getItemProps({item, index})}
              className={index === highlightedIndex ? 'highlighted' : undefined}
            >
              <span>{item || none}</span>
              {item && detail?.(item)}
            </li>
          ))}
      </ul>
      {unknown && (
        <p role="alert" className="complaint">
          Nothing is called “{typed}”.{value && ` It is still ${value}.`}
        </p>
      )}
    </div>
  );
}
