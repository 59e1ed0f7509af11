import type { ReactNode } from "react";
import type { Loaded } from "../live/use-stream.ts";

/** Say what to do next in `children`. */
export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <h2>{title}</h2>
      <div>{children}</div>
    </div>
  );
}

export function ErrorNote({ error }: { error?: { message: string } | null }): ReactNode {
  return (
    error && (
      <p className="error-note" role="alert">
        {error.message}
      </p>
    )
  );
}

/** What stands in for data that has not come. */
export function Pending({ of: { error } }: { of: Loaded<unknown> }): ReactNode {
  return (
    <div className="empty" aria-busy={!error}>
      {error ? <ErrorNote error={error} /> : "Loading…"}
    </div>
  );
}
