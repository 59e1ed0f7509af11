import type { Page } from "@zonda/client/pages";
import type { Exactly, QueryResult, QuerySelection } from "@zonda/client/selection";
import { useEffect, useState } from "react";
import type { Host } from "../../host.ts";
import type { Changes } from "../../live/use-query.ts";
import { type Loaded, useLastDefined, useStream } from "../../live/use-stream.ts";
import { PAGE_SIZE } from "./paging.ts";

type Counted<Node> = Page<Node> & { totalCount: number };
type PageWanted = { first: number; after: string | null };

export interface Pages<Node> extends Loaded<Counted<Node> & { skipped: number }> {
  /** `data` is what was last read, under another filter or for another page. */
  isStale: boolean;
  back?(this: void): void;
  forward?(this: void): void;
}

/**
 * One live page of a list. It is the first again when what is selected changes. The server sends the page itself, so
 * that it reads it once for all who have it open.
 */
export function usePages<S extends QuerySelection, Node>(
  select: (page: PageWanted) => Exactly<S, QuerySelection>,
  listOf: (answer: QueryResult<S>) => Counted<Node>,
  { subjects = [], runs }: Changes,
): Pages<Node> {
  const key = JSON.stringify([select({ first: PAGE_SIZE, after: null }), subjects, runs]);
  const [paging, setPaging] = useState<{ key: string; cursors: (string | null)[] }>({ key, cursors: [] });
  if (paging.key !== key) setPaging({ key, cursors: [] });
  const { cursors } = paging;
  const after = cursors.at(-1) ?? null;
  const { data, error } = useStream(
    async function* (api, signal) {
      const updates = answers<S>(api, select({ first: PAGE_SIZE, after }), { subjects, runs }, signal);
      for await (const { changes } of updates) yield { ...listOf(changes.query), skipped: cursors.length * PAGE_SIZE };
    },
    [key, after],
  );
  const shown = useLastDefined(data);

  const back = cursors.length > 0 ? () => setPaging({ key, cursors: cursors.slice(0, -1) }) : undefined;
  const forward = data?.pageInfo.hasNextPage
    ? () => setPaging({ key, cursors: [...cursors, data.pageInfo.endCursor] })
    : undefined;
  // The last item of a later page has gone.
  useEffect(() => {
    if (data?.nodes.length === 0) back?.();
  }, [data]);
  return { data: shown, error, isStale: !data, back, forward };
}

function answers<S extends QuerySelection>(
  api: Host["api"],
  query: S,
  changes: Changes,
  signal: AbortSignal,
): AsyncIterable<{ changes: { query: QueryResult<S> } }>;
function answers(api: Host["api"], query: object, __args: Changes, signal: AbortSignal): AsyncIterable<unknown> {
  return api.subscribe({ changes: { __args, query } }, { signal });
}
