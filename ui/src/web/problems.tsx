import { TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { listNames } from "@zonda/core/errors";
import { pause } from "../live/batches.ts";

const EVERY_MS = 5_000;
const MOST_SHOWN = 3;

/** Without a token that the server can check, there is only the summary. */
interface Problem {
  summary: string;
  detail?: string;
  processName?: string;
}

/** What keeps servers and workers from their work. It asks beside the API, which is of no use without the database. */
export function Problems({ token }: { token: string }): ReactNode {
  const [problems, setProblems] = useState<Problem[]>([]);
  useEffect(() => {
    const closing = new AbortController();
    void (async () => {
      while (!closing.signal.aborted) {
        // That the server itself is away has a notice of its own.
        setProblems(await readProblems(token, closing.signal).catch(() => []));
        await pause(EVERY_MS);
      }
    })();
    return () => closing.abort();
  }, [token]);

  const summaries = [...new Set(problems.map(({ summary }) => summary))];
  if (summaries.length === 0) return null;
  return (
    <ul className="problems" role="alert" aria-label="Problems">
      {summaries.slice(0, MOST_SHOWN).map((summary) => {
        const same = problems.filter((problem) => problem.summary === summary);
        const names = [...new Set(same.flatMap(({ processName }) => processName ?? []))];
        return (
          <li key={summary}>
            <TriangleAlert size={14} aria-hidden />
            <span>
              <strong>{summary}</strong> {same[0]?.detail}{" "}
              {names.length > 0 && <span className="muted">({listNames(names, MOST_SHOWN)})</span>}
            </span>
          </li>
        );
      })}
      {summaries.length > MOST_SHOWN && <li className="muted">And {summaries.length - MOST_SHOWN} more.</li>}
    </ul>
  );
}

async function readProblems(token: string, signal: AbortSignal): Promise<Problem[]> {
  const response = await fetch("/health/problems", { headers: { authorization: `Bearer ${token}` }, signal });
  return ((await response.json()) as { problems: Problem[] }).problems;
}
