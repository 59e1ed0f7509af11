import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Client, createClient } from "@zonda/sdk/client";
import { stderr } from "../terminal/screen.ts";
import { paint } from "../terminal/text.ts";

const PAGE_SIZE = 1_000;

export const PAGE_INFO = { hasNextPage: true, endCursor: true } as const;

interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export function connect(screen = stderr): Client {
  const onConnection = (connected: boolean): void =>
    screen.print(paint("yellow", connected ? "The server is back." : "Lost the server. Waiting for it to come back."));
  return createClient({ onConnection });
}

/** A server knows files by their paths from its DAG folder. The nearest `zonda dev` tells where that is on this machine. */
export function dagFolderHere(project = process.cwd()): string {
  const file = join(project, ".zonda", "dag-folder");
  if (existsSync(file)) return resolve(project, readFileSync(file, "utf8"));
  return dirname(project) === project ? "." : dagFolderHere(dirname(project));
}

export async function allNodes<Node>(
  read: (page: { first: number; after: string | null }) => Promise<Page<Node>>,
  most = Infinity,
): Promise<Node[]> {
  const all: Node[] = [];
  for (let after: string | null = null; ; ) {
    const { nodes, pageInfo }: Page<Node> = await read({ first: Math.min(PAGE_SIZE, most - all.length), after });
    all.push(...nodes);
    if (!pageInfo.hasNextPage || all.length >= most) return all;
    after = pageInfo.endCursor;
  }
}
