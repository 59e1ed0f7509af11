import { type CSSProperties, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { PLAIN } from "./ansi-reader.ts";
import { LogRows, type Row } from "./log-rows.ts";
import type { LogSearch, Match } from "./log-search.ts";
import type { Block } from "./log-text.ts";
import { type Piece, piecesOf } from "./row-pieces.ts";

const ROW_HEIGHT = 18;
const SPARE_ROWS = 20;
/** Browsers cap an element's height. In a log that is taller, a pixel of scrolling stands for several. */
const MAX_HEIGHT = 16_000_000;
/** The line numbers, and the margins, in characters. */
const GUTTER = 10;

interface LogLinesProps {
  blocks: readonly Block[];
  search: LogSearch;
  /** It is scrolled to whenever `jump` changes. */
  current?: Match;
  jump: unknown;
  follows: boolean;
  onFollow(this: void, follows: boolean): void;
}

/** Draws only the rows that are in view. */
export function LogLines({ blocks, search, current, jump, follows, onFollow }: LogLinesProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const ruler = useRef<HTMLSpanElement>(null);
  const [{ columns, height }, setRoom] = useState({ columns: 80, height: 0 });
  const [top, setTop] = useState(0);

  const layout = useMemo(() => new LogRows(columns), [columns]);
  const size = layout.size(blocks);
  const fullHeight = size.rows * ROW_HEIGHT;
  const scrollHeight = Math.min(fullHeight, MAX_HEIGHT);
  const scale = fullHeight > scrollHeight ? (fullHeight - height) / (scrollHeight - height) : 1;
  const bottom = Math.max(0, scrollHeight - height);
  const shownTop = follows ? bottom : Math.min(top, bottom);
  const topRow = Math.floor((shownTop * scale) / ROW_HEIGHT);
  const rows = layout.between(blocks, topRow - SPARE_ROWS, topRow + height / ROW_HEIGHT + SPARE_ROWS);

  function scrollTo(to: number): void {
    scroller.current?.scrollTo({ top: to });
    setTop(scroller.current?.scrollTop ?? 0);
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      const [box, character] = [scroller.current, ruler.current?.getBoundingClientRect().width];
      if (!box || !character) return;
      setRoom({ columns: Math.max(20, Math.floor(box.clientWidth / character) - GUTTER), height: box.clientHeight });
    });
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  // Another width makes other rows, so the text that was at the top is put there again.
  const topText = useRef<Row>(undefined);
  useLayoutEffect(() => {
    if (topText.current && !follows) scrollTo((layout.rowAt(blocks, topText.current) * ROW_HEIGHT) / scale);
  }, [layout]);
  useLayoutEffect(() => {
    topText.current = rows.find(({ index }) => index === topRow);
  });

  useLayoutEffect(() => {
    if (follows) scrollTo(bottom);
  }, [follows, bottom]);
  useLayoutEffect(() => {
    if (current) scrollTo((layout.rowAt(blocks, current) * ROW_HEIGHT - height / 3) / scale);
  }, [jump, search, current === undefined]);

  function scrolled({ scrollTop }: HTMLElement): void {
    if (scrollTop === top) return;
    // Drawn in the same frame, so that a fast scroll shows no gap.
    flushSync(() => {
      setTop(scrollTop);
      onFollow(scrollTop >= bottom - ROW_HEIGHT / 2);
    });
  }

  const places = new Set(rows.map(({ block }) => block));
  const matches = new Map([...places].map((place) => [place, search.startsIn(blocks, place)]));
  return (
    <div
      ref={scroller}
      className="log-lines mono"
      role="region"
      aria-label="Log"
      tabIndex={0}
      onScroll={(event) => scrolled(event.currentTarget)}
    >
      <span ref={ruler} className="log-ruler" />
      <div className="log-sheet" style={{ height: scrollHeight, lineHeight: `${ROW_HEIGHT}px` }}>
        <div style={{ translate: `0 ${(rows[0]?.index ?? 0) * ROW_HEIGHT - shownTop * (scale - 1)}px` }}>
          {[...Map.groupBy(rows, lineKeys())].map(([key, ofLine]) => (
            <div key={key} className="log-line" data-line={ofLine[0]?.line}>
              {ofLine.map((row) => {
                const block = blocks[row.block];
                const pieces = block ? piecesOf(block, row, matches.get(row.block) ?? [], search.length) : [];
                const marked = current?.block === row.block ? current.start : undefined;
                return (
                  <span key={row.index} className="log-row" style={{ height: ROW_HEIGHT }}>
                    {pieces.map((piece, index) => drawn(piece, index, marked))}
                  </span>
                );
              })}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

/** The rows of a line share an element, so that a copy of it has no breaks. */
function lineKeys(): (row: Row) => number {
  let key = 0;
  return ({ line }) => (key = line ?? key);
}

function drawn({ text, style, match }: Piece, key: number, current: number | undefined): ReactNode {
  if (match !== undefined) {
    return (
      <mark key={key} aria-current={match === current || undefined}>
        {text}
      </mark>
    );
  }
  if (style === PLAIN) return text;
  const { ink, paper, decorations } = style;
  const colours: CSSProperties & Record<`--${string}`, string | undefined> = {
    "--ink": ink && `rgb(${ink})`,
    "--paper": paper && `rgb(${paper})`,
  };
  const names = [...decorations, ...(ink ? ["ink"] : []), ...(paper ? ["paper"] : [])];
  return (
    <span key={key} className={names.map((name) => `ansi-${name}`).join(" ")} style={colours}>
      {text}
    </span>
  );
}
