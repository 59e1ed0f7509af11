import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { z } from "zod";
import type { Rig } from "../../rig.ts";
import type { Table } from "./layouts.ts";

const POLL_MS = 250;
const PATIENCE_MS = 600_000;

/** What a DAG's last task wrote down. */
const entry = z.object({
  table: z.string(),
  sum: z.number(),
  /** When its first task ran. */
  startedAt: z.number(),
  endedAt: z.number(),
  pid: z.number(),
});
type Entry = z.infer<typeof entry>;

/** The one number that a query of the rig's database gives. */
export async function ask(rig: Rig, query: string): Promise<number> {
  const client = new pg.Client(rig.servers.env.ZONDA_DATABASE_URL);
  await client.connect();
  const { rows } = await client.query<[string]>({ text: query, rowMode: "array" }).finally(() => client.end());
  return Number(rows[0]?.[0]);
}

/** Waits for one run of each table's DAG, and throws unless each gave the right sum, once. */
export async function verifiedLedger(rig: Rig, tables: readonly Table[], onPoll = (): void => {}): Promise<Entry[]> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  while ((await ask(rig, `SELECT count(*) FROM "DagRun" WHERE "endedAt" IS NOT NULL`)) < tables.length) {
    onPoll();
    await sleep(POLL_MS, undefined, { signal });
  }
  const lines = (await rig.project.read("ledger.jsonl")).trimEnd().split("\n");
  const entries = lines.map((line) => entry.parse(JSON.parse(line)));
  const sums = new Map(entries.map(({ table, sum }) => [table, sum]));
  const right = tables.filter(({ name, rows }) => sums.get(name) === (rows * (rows + 1)) / 2).length;
  const succeeded = await ask(rig, `SELECT count(*) FROM "DagRun" WHERE state = 'success'`);
  if ([right, succeeded, entries.length].every((count) => count === tables.length)) return entries;
  throw new Error(`Of ${tables.length} runs, ${succeeded} succeeded, ${entries.length} wrote and ${right} were right.`);
}
