import type { Subject } from "@zonda/sdk/client/generated/schema";
import type { Page } from "@zonda/sdk/client/pages";
import { type DependencyList, useEffect, useState } from "react";
import { type Read, useQuery } from "../../live/use-query.ts";
import type { Loaded } from "../../live/use-stream.ts";

export const PAGE_SIZE = 50;

/** What every paged list selects beside its `nodes`. */
export const PAGING = { totalCount: true, pageInfo: { hasNextPage: true, endCursor: true } } as const;

type Counted<Node> = Page<Node> & { totalCount: number };
type ReadPage<Node> = (
  page: { first: number; after: string | null },
  ...rest: Parameters<Read<unknown>>
) => Promise<Counted<Node>>;

export interface Pages<Node> extends Loaded<Counted<Node> & { skipped: number }> {
  /** `data` is what was last read, under another filter or for another page. */
  isStale: boolean;
  back?(this: void): void;
  forward?(this: void): void;
}

/** One live page of a list. It is the first again when the `filter` changes. */
export function usePages<Node>(
  read: ReadPage<Node>,
  filter: DependencyList,
  subjects: Subject[],
  runs?: { dagId?: string },
): Pages<Node> {
  const key = JSON.stringify(filter);
  const [trail, setTrail] = useState<{ key: string; cursors: (string | null)[] }>({ key, cursors: [] });
  if (trail.key !== key) setTrail({ key, cursors: [] });
  const { cursors } = trail;
  const after = cursors.at(-1) ?? null;
  const { data, error } = useQuery(
    async (api, options) => ({
      ...(await read({ first: PAGE_SIZE, after }, api, options)),
      skipped: cursors.length * PAGE_SIZE,
    }),
    [key, after],
    subjects,
    runs,
  );
  const [shown, setShown] = useState(data);
  if (data && data !== shown) setShown(data);

  const back = cursors.length > 0 ? () => setTrail({ key, cursors: cursors.slice(0, -1) }) : undefined;
  const forward = data?.pageInfo.hasNextPage
    ? () => setTrail({ key, cursors: [...cursors, data.pageInfo.endCursor] })
    : undefined;
  // The last item of a later page has gone.
  useEffect(() => {
    if (data?.nodes.length === 0) back?.();
  }, [data]);
  return { data: data ?? shown, error, isStale: !data, back, forward };
}
