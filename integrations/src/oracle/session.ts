import { setTimeout as sleep } from "node:timers/promises";
import type Oracledb from "oracledb";
import {
  type Connection,
  importClient,
  type SqlBatch,
  type SqlColumn,
  type SqlParameter,
  type SqlSession,
} from "zonda";
import { attributesOf, setupOf } from "./connect.ts";
import { dialect, quoted } from "./dialect.ts";
import { columnOf, exactQuery, fetchTypeOf, type Metadata, readerOf, typeOf } from "./read.ts";
import { boundColumn, insertedAs, parameterOf } from "./write.ts";

/** How long the server is given to stop a statement and hang up. A cancelled task has 2 s in all. */
const CLOSE_MS = 1_500;
const BATCH_ROWS = { plain: 1_000, withLobs: 20 } as const;

export async function connect(connection: Connection, signal: AbortSignal): Promise<SqlSession> {
  const oracledb = await importClient<typeof Oracledb>("oracledb", "Oracle");
  signal.throwIfAborted();
  const opening = oracledb.getConnection(attributesOf(connection, oracledb)).then(async (client) => {
    const session = new OracleSession(oracledb, client);
    try {
      await client.execute(setupOf(connection));
      signal.throwIfAborted();
      return session;
    } catch (error) {
      await session.close();
      throw error;
    }
  });
  // oracledb can't be told to stop connecting.
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new Error("Cancelled while connecting."));
    signal.addEventListener("abort", giveUp);
    void opening.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
  });
}

class OracleSession implements SqlSession {
  readonly #oracledb: typeof Oracledb;
  readonly #client: Oracledb.Connection;
  readonly #metadata = new WeakMap<SqlColumn, Metadata>();
  #autoCommit = true;
  #isClosed = false;
  /** Ends the wait for the call that the server is working on. */
  #abandon?: (error: Error) => void;

  constructor(oracledb: typeof Oracledb, client: Oracledb.Connection) {
    this.#oracledb = oracledb;
    this.#client = client;
  }

  async begin(): Promise<void> {
    this.#autoCommit = false;
  }

  commit(): Promise<void> {
    return this.#call(() => this.#client.commit());
  }

  async *run(text: string, values: readonly SqlParameter[]): AsyncIterable<SqlBatch> {
    const oracledb = this.#oracledb;
    const binds = Object.fromEntries(
      values.map((value, index) => [dialect.placeholder(index + 1).slice(1), parameterOf(value, oracledb)]),
    );
    // Only a query is described, since to parse DDL is to run it.
    const isQuery = /^(\(|(select|with)\b)/i.test(text);
    const { metaData: described = [] } = isQuery ? await this.#call(() => this.#client.getStatementInfo(text)) : {};
    const hasLobs = described.some((column) => /LOB|LONG|JSON|XML/.test(typeOf(column)));
    const size = hasLobs ? BATCH_ROWS.withLobs : BATCH_ROWS.plain;
    const { resultSet, warning } = await this.#call(() =>
      this.#client.execute<unknown[]>(exactQuery(text, described), binds, {
        autoCommit: this.#autoCommit,
        resultSet: true,
        outFormat: oracledb.OUT_FORMAT_ARRAY,
        fetchArraySize: size,
        fetchTypeHandler: (column) => fetchTypeOf(column, oracledb),
      }),
    );
    // Such as a procedure that was stored and does not compile.
    if (warning) throw new Error(`${warning.message}. The view USER_ERRORS has the details.`);
    if (!resultSet) return;
    const readers = described.map(readerOf);
    const columns = described.map((metadata) => {
      const column = columnOf(metadata);
      this.#metadata.set(column, metadata);
      return column;
    });
    for (let count: number = size; count === size; ) {
      const rows = await this.#call(() => resultSet.getRows(size));
      count = rows.length;
      yield { columns, rows: rows.map((row) => readers.map((read, index) => read(row[index]))) };
    }
    await this.#call(() => resultSet.close());
  }

  /** Before version 23 a VALUES has only one row, so that is run for each, in one round trip. */
  async insert(table: string, columns: readonly SqlColumn[], rows: SqlBatch["rows"]): Promise<void> {
    const bound = columns.map((column, index) => {
      const metadata = this.#metadata.get(column);
      if (!metadata) throw new Error(`The column "${column.name}" was not read from this connection.`);
      const values = rows.map((row) => row[index] ?? null);
      return { ...boundColumn(metadata, values, this.#oracledb), place: insertedAs(metadata, `:${index + 1}`) };
    });
    const names = columns.map(({ name }) => quoted(name));
    const text = `INSERT INTO ${table} (${names.join(", ")}) VALUES (${bound.map(({ place }) => place).join(", ")})`;
    const cells = rows.map((_, row) => bound.map((column) => column.cells[row] ?? null));
    const options = { autoCommit: this.#autoCommit, bindDefs: bound.map(({ definition }) => definition) };
    await this.#call(() => this.#client.executeMany(text, cells, options));
  }

  /** oracledb rolls back as it closes, and so does a server that finds the connection gone. */
  async close(): Promise<void> {
    this.#isClosed = true;
    const abandon = this.#abandon;
    abandon?.(new Error("The connection is closed."));
    const closing = (abandon ? this.#client.break() : Promise.resolve()).finally(() => this.#client.close());
    await Promise.race([closing.catch(() => {}), sleep(CLOSE_MS, undefined, { ref: false })]);
  }

  async #call<T>(send: () => Promise<T>): Promise<T> {
    if (this.#isClosed) throw new Error("The connection is closed.");
    try {
      return await new Promise<T>((resolve, reject) => {
        this.#abandon = reject;
        send().then(resolve, reject);
      });
    } finally {
      this.#abandon = undefined;
    }
  }
}
