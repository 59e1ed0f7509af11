import type { ReactNode } from "react";
import { ErrorNote } from "../kit/notes.tsx";
import "./actions.css";

/** How many rows a preview asks for. */
export const PREVIEW_ROWS = 200;

interface PreviewProps {
  summary: string;
  error?: Error;
  /** How many rows there are in all. */
  total?: number;
  /** What the rows do not show. */
  notes?: readonly string[];
  children: ReactNode;
}

/** It keeps its height, so that nothing moves under the pointer while it loads. */
export function Preview({ summary, error, total = 0, notes = [], children }: PreviewProps): ReactNode {
  return (
    <section className="action-preview" aria-label="Preview">
      <p role="status">{error ? "This can't be done" : summary}</p>
      {error ? (
        <ErrorNote error={error} />
      ) : (
        <ul>
          {notes.map((note) => (
            <li key={note} className="action-note">
              {note}
            </li>
          ))}
          {children}
          {total > PREVIEW_ROWS && <li className="muted">and {(total - PREVIEW_ROWS).toLocaleString("en")} more</li>}
        </ul>
      )}
    </section>
  );
}
