import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { counted } from "../kit/words.ts";
import "./value-view.css";

const PAGE_ITEMS = 100;
const PAGE_CHARS = 2_000;
const MORE_CHARS = 20_000;
/** About how many rows are open at first. */
const OPEN_ROWS = 60;

/** JSON as a tree that draws only what is unfolded, a page at a time, so that its size does not matter. */
export function ValueView({ json }: { json: unknown }): ReactNode {
  return (
    <div className="value-view mono">
      <Entry value={json} room={Infinity} />
    </div>
  );
}

/** `room` is how many rows it may take without being asked. */
function Entry({ name, value, room }: { name?: string; value: unknown; room: number }): ReactNode {
  const label = name !== undefined && <span className="value-name">{name.slice(0, PAGE_CHARS)}: </span>;
  if (typeof value === "object" && value !== null) return <Branch label={label} value={value} room={room} />;
  return (
    <div className="value-leaf">
      {label}
      {typeof value === "string" ? (
        <LongText text={value} />
      ) : (
        <span className="value-atom">{JSON.stringify(value)}</span>
      )}
    </div>
  );
}

function Branch({ label, value, room }: { label: ReactNode; value: object; room: number }): ReactNode {
  const names = useMemo(() => (Array.isArray(value) ? undefined : Object.keys(value)), [value]);
  const length = Array.isArray(value) ? value.length : (names?.length ?? 0);
  const [isOpen, setOpen] = useState(length <= room);
  const [limit, setLimit] = useState(PAGE_ITEMS);
  const shown = Math.min(limit, length);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  if (length === 0) {
    return (
      <div className="value-leaf">
        {label}
        {names ? "{}" : "[]"}
      </div>
    );
  }
  const count = counted(length, names ? "field" : "item");
  return (
    <div>
      <button type="button" className="value-fold" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Chevron size={14} aria-hidden />
        {label}
        <span className="muted clipped">
          {names ? `{ ${isOpen ? count : summarize(value, names)} }` : `[ ${count} ]`}
        </span>
      </button>
      {isOpen && (
        <div className="value-children">
          {Array.from({ length: shown }, (_, index) => {
            const name = names?.[index] ?? String(index);
            const share = Math.min(room, OPEN_ROWS) / shown - 1;
            const child: unknown = Reflect.get(value, name);
            return <Entry key={name} name={name} value={child} room={share} />;
          })}
          <More left={length - shown} onClick={() => setLimit(limit + PAGE_ITEMS)} />
        </div>
      )}
    </div>
  );
}

/** Enough to tell one folded record from the next. */
function summarize(record: object, names: string[]): string {
  const fields = names.slice(0, 4).map((name) => {
    const value: unknown = Reflect.get(record, name);
    const brief = typeof value === "string" ? value.slice(0, 40) : value;
    return `${name.slice(0, 40)}: ${typeof brief === "object" && brief !== null ? "…" : JSON.stringify(brief)}`;
  });
  return fields.join(", ") + (names.length > fields.length ? ", …" : "");
}

function LongText({ text }: { text: string }): ReactNode {
  const [limit, setLimit] = useState(PAGE_CHARS);
  return (
    <>
      <span className="value-text" data-lines={text.includes("\n") || undefined}>
        {text.slice(0, limit)}
      </span>
      <More left={text.length - limit} onClick={() => setLimit(limit + MORE_CHARS)} />
    </>
  );
}

function More({ left, onClick }: { left: number; onClick(this: void): void }): ReactNode {
  return (
    left > 0 && (
      <button type="button" className="value-more" onClick={onClick}>
        Show more ({left.toLocaleString("en")} left)
      </button>
    )
  );
}
