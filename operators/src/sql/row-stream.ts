import { Readable } from "node:stream";
import type { SqlBatch, SqlColumn, SqlParameter, SqlSession, SqlValue } from "./driver.ts";
import { sizeOf } from "./values.ts";

export const BATCH = { rows: 1_000, bytes: 512 * 1024 } as const;

/** Gathers the rows that a client emits into batches, and pauses the client while a batch waits to be taken. */
export class RowStream implements AsyncIterable<SqlBatch> {
  readonly #batches: Readable;
  readonly #pause: () => void;
  #columns?: readonly SqlColumn[];
  #rows: SqlValue[][] = [];
  #bytes = 0;

  constructor(client: { pause(): unknown; resume(): unknown }) {
    this.#pause = () => void client.pause();
    this.#batches = new Readable({ objectMode: true, highWaterMark: 1, read: () => void client.resume() });
    // A paused client would hear nothing more, not even that the connection has ended.
    this.#batches.on("error", () => {}).on("close", () => void client.resume());
  }

  /** Begins a result. A procedure may give several. */
  start(columns: readonly SqlColumn[]): void {
    this.#flush();
    this.#columns = columns;
  }

  /** Adds a row to the current result. */
  add(row: SqlValue[]): void {
    this.#rows.push(row);
    this.#bytes += sizeOf(row);
    if (this.#rows.length >= BATCH.rows || this.#bytes >= BATCH.bytes) this.#flush();
  }

  /** Says that no more rows will come. */
  end(): void {
    this.#flush();
    this.#batches.push(null);
  }

  /** Makes the reader throw `error`. */
  fail(error: Error): void {
    this.#batches.destroy(error);
  }

  [Symbol.asyncIterator](): AsyncIterator<SqlBatch> {
    return this.#batches[Symbol.asyncIterator]();
  }

  #flush(): void {
    const batch = { columns: this.#columns, rows: this.#rows };
    [this.#rows, this.#bytes] = [[], 0];
    if (batch.columns && !this.#batches.destroyed && !this.#batches.push(batch)) this.#pause();
  }
}

/** Runs a statement to its end, and keeps none of its rows. */
export async function drain(batches: AsyncIterable<SqlBatch>): Promise<void> {
  for await (const _ of batches);
}

/** Runs a statement and gives all its rows, which are few, as a catalog's are. */
export type SmallQuery = (text: string, values?: readonly SqlParameter[]) => Promise<(readonly SqlValue[])[]>;

export function smallQueries(session: SqlSession): SmallQuery {
  return async (text, values = []) => {
    const all: (readonly SqlValue[])[] = [];
    for await (const { rows } of session.run(text, values)) all.push(...rows);
    return all;
  };
}
