import { ArrowDownToLine, ChevronDown, ChevronUp } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useDeferredValue, useMemo, useRef, useState } from "react";
import { Button } from "../kit/button.tsx";
import { Empty, ErrorNote, Pending } from "../kit/notes.tsx";
import { useStream } from "../live/use-stream.ts";
import type { InstanceRef } from "../place.ts";
import { CopyButton } from "./copy-button.tsx";
import { LogLines } from "./log/log-lines.tsx";
import { LogSearch } from "./log/log-search.ts";
import { type Block, LogText } from "./log/log-text.ts";
import "./log-view.css";

interface LogViewProps {
  dagId: string;
  runId: string;
  /** Without one, the run's own log. */
  task?: InstanceRef;
  /** By default the latest. */
  attempt?: number;
}

/** A log as it grows. It fills its parent, which needs a height. */
export function LogView({ dagId, runId, task, attempt }: LogViewProps): ReactNode {
  const log = useStream(
    async function* (api, signal) {
      let text = new LogText();
      const __args = { dagId, runId, taskId: task?.taskId, mapIndex: task?.mapIndex, attempt };
      const pages = api.subscribe(
        { logUpdates: { __args, snapshot: true, text: true, size: true, finished: true } },
        { signal },
      );
      for await (const { logUpdates: page } of pages) {
        if (page.snapshot) text = new LogText();
        yield { ...page, blocks: text.append(page.text) };
      }
    },
    [dagId, runId, task?.taskId, task?.mapIndex, attempt],
  );
  if (!log.data) return <Pending of={log} />;
  const { blocks, size, finished } = log.data;
  return (
    <div className="log-view">
      <ErrorNote error={log.error} />
      {size > 0 ? (
        <SearchedLog blocks={blocks} />
      ) : (
        <Empty title={finished ? "Nothing was printed" : "Nothing printed yet"}>
          What {task ? "the task prints" : "the run's params check and notifiers print"} shows here.
        </Empty>
      )}
    </div>
  );
}

function SearchedLog({ blocks }: { blocks: readonly Block[] }): ReactNode {
  const box = useRef<HTMLInputElement>(null);
  const [follows, setFollows] = useState(true);
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState({ nth: 0 });
  const wanted = useDeferredValue(typed);
  const search = useMemo(() => new LogSearch(wanted), [wanted]);
  const count = useMemo(() => search.count(blocks), [search, blocks]);
  const nth = Math.max(0, Math.min(chosen.nth, count - 1));
  const current = useMemo(() => search.nth(blocks, nth), [search, blocks, nth]);

  function choose(next: number): void {
    setChosen({ nth: next });
    setFollows(false);
  }
  function step(by: number): void {
    if (count > 0) choose((nth + by + count) % count);
  }
  // The browser's own search would see only the rows that are drawn.
  function takeFind(event: KeyboardEvent): void {
    if (event.key !== "f" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    box.current?.select();
  }

  return (
    <div className="log-view" onKeyDown={takeFind}>
      <div className="log-tools row">
        <input
          ref={box}
          type="search"
          aria-label="Search the log"
          placeholder="Search the log"
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            choose(0);
          }}
          onKeyDown={({ key, shiftKey }) => key === "Enter" && step(shiftKey ? -1 : 1)}
        />
        <output className="muted">
          {wanted && (count > 0 ? `${(nth + 1).toLocaleString("en")} of ${count.toLocaleString("en")}` : "No matches")}
        </output>
        <Button look="quiet" icon={ChevronUp} title="Previous match" disabled={count === 0} onClick={() => step(-1)} />
        <Button look="quiet" icon={ChevronDown} title="Next match" disabled={count === 0} onClick={() => step(1)} />
        <CopyButton title="Copy the whole log" text={() => blocks.map(({ text }) => text).join("")} />
        <Button look="quiet" icon={ArrowDownToLine} aria-pressed={follows} onClick={() => setFollows(!follows)}>
          Follow
        </Button>
      </div>
      <LogLines
        blocks={blocks}
        search={search}
        current={current}
        jump={chosen}
        follows={follows}
        onFollow={setFollows}
      />
    </div>
  );
}
