import { ClientError } from "./client-error.ts";

const PAGE_SIZE = 1_000;

export const PAGE_INFO = { hasNextPage: true, endCursor: true } as const;

export interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** Reads a connection to its end, or until it has `most`. A page that is too large is asked for in smaller ones. */
export async function allNodes<Node>(
  read: (page: { first: number; after: string | null }) => Promise<Page<Node>>,
  most = Infinity,
): Promise<Node[]> {
  const all: Node[] = [];
  let after: string | null = null;
  for (let size = PAGE_SIZE; ; ) {
    try {
      const { nodes, pageInfo }: Page<Node> = await read({ first: Math.min(size, most - all.length), after });
      all.push(...nodes);
      if (!pageInfo.hasNextPage || all.length >= most) return all;
      [after, size] = [pageInfo.endCursor, Math.min(size * 2, PAGE_SIZE)];
    } catch (error) {
      if (!(error instanceof ClientError && error.code === "TOO_LARGE" && size > 1)) throw error;
      size = Math.floor(size / 2);
    }
  }
}
