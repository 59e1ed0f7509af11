import "./finder.css";
import { Search } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";

export interface FinderProps {
  label: string;
  names: string[];
  /** What some of them are shown as. Either finds one. */
  displayNames?: ReadonlyMap<string, string>;
  onFind(this: void, name: string): void;
}

const MOST_MATCHES = 8;

export function Finder({ label, names, displayNames, onFind }: FinderProps): ReactNode {
  const listId = useId();
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  const wanted = text.trim().toLowerCase();
  const shown = (name: string): string => (displayNames?.has(name) ? `${displayNames.get(name)} (${name})` : name);
  // The shortest first, so that a name typed in full is the one that Enter takes.
  const all = wanted ? names.filter((name) => shown(name).toLowerCase().includes(wanted)) : [];
  const matches = all.sort((a, b) => a.length - b.length).slice(0, MOST_MATCHES);

  function type(typed: string): void {
    setText(typed);
    setActive(0);
  }
  function pick(name: string | undefined): void {
    if (name === undefined) return;
    type("");
    onFind(name);
  }
  function press(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by && matches.length > 0) setActive((active + by + matches.length) % matches.length);
    else if (event.key === "Enter") pick(matches[active]);
    else if (event.key === "Escape" && text) type("");
    else return;
    event.preventDefault();
  }

  return (
    <div className="finder">
      <Search size={13} aria-hidden />
      <input
        role="combobox"
        aria-label={label}
        aria-expanded={wanted !== ""}
        aria-controls={listId}
        aria-activedescendant={matches.length > 0 ? `${listId}-${active}` : undefined}
        placeholder={label}
        spellCheck={false}
        value={text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={press}
        onBlur={() => type("")}
      />
      {wanted && (
        <div id={listId} role="listbox" onMouseDown={(event) => event.preventDefault()}>
          {matches.map((name, index) => (
            <div
              key={name}
              id={`${listId}-${index}`}
              role="option"
              className="clipped"
              aria-selected={index === active}
              onClick={() => pick(name)}
            >
              {shown(name)}
            </div>
          ))}
          {all.length === 0 && <p className="muted">No name has that in it.</p>}
          {all.length > matches.length && <p className="muted">and {all.length - matches.length} more</p>}
        </div>
      )}
    </div>
  );
}
