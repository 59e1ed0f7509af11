import { setTimeout as sleep } from "node:timers/promises";
import type { Connection } from "@zonda/sdk";
import type Oracledb from "oracledb";
import { importClient } from "../client-packages/import-client.ts";
import { unlessAborted } from "../client-packages/unless-aborted.ts";
import type { SqlBatch, SqlColumn, SqlParameter, SqlSession, SqlTable } from "../sql/driver.ts";
import { CLOSE_MS } from "../sql/driver-kit/closing.ts";
import { ResultColumns } from "../sql/driver-kit/result-columns.ts";
import { smallQueries } from "../sql/row-stream.ts";
import { loginOf } from "./connect.ts";
import { dialect, quoted } from "./dialect.ts";
import { columnOf, exactQuery, fetchTypeOf, readerOf, typeOf } from "./read.ts";
import { openTable } from "./table.ts";
import { boundColumn, insertedAs, parameterOf } from "./write.ts";

const BATCH_ROWS = { plain: 1_000, withLobs: 20 } as const;

export async function connect(connection: Connection, signal: AbortSignal): Promise<SqlSession> {
  const oracledb = await importClient<typeof Oracledb>("oracledb", "Oracle");
  const { attributes, setup, advice } = loginOf(connection, oracledb);
  signal.throwIfAborted();
  const opening = oracledb.getConnection(attributes).then(
    (client) => new OracleSession(oracledb, client),
    (cause: unknown) => {
      // The client's own errors are about the network, and the server's about the login.
      const isUnreached = advice && cause instanceof Error && cause.message.startsWith("NJS-");
      throw isUnreached ? new Error(`${cause.message}\n${advice}`, { cause }) : cause;
    },
  );
  try {
    const session = await unlessAborted(opening, signal);
    await unlessAborted(session.setUp(setup), signal);
    return session;
  } catch (error) {
    // oracledb can't be told to stop connecting, so the session may be yet to come.
    opening.then((session) => session.close()).catch(() => {});
    throw error;
  }
}

class OracleSession implements SqlSession {
  readonly #oracledb: typeof Oracledb;
  readonly #client: Oracledb.Connection;
  readonly #columns = new ResultColumns(columnOf);
  readonly #closed = new AbortController();
  #autoCommit = true;
  #isBusy = false;

  constructor(oracledb: typeof Oracledb, client: Oracledb.Connection) {
    this.#oracledb = oracledb;
    this.#client = client;
  }

  async setUp(statement: string): Promise<void> {
    await this.#call(() => this.#client.execute(statement));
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
    const columns = this.#columns.add(described);
    for (let count: number = size; count === size; ) {
      const rows = await this.#call(() => resultSet.getRows(size));
      count = rows.length;
      yield { columns, rows: rows.map((row) => readers.map((read, index) => read(row[index]))) };
    }
    await this.#call(() => resultSet.close());
  }

  openTable(table: string, columns: readonly SqlColumn[]): Promise<SqlTable> {
    return openTable(smallQueries(this), table, columns);
  }

  /** Before version 23 a VALUES has only one row, so that is run for each, in one round trip. */
  async insert(table: string, columns: readonly SqlColumn[], rows: SqlBatch["rows"]): Promise<void> {
    const bound = columns.map((column, index) => {
      const metadata = this.#columns.describe(column);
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
    const stopping = this.#isBusy ? this.#client.break() : Promise.resolve();
    this.#closed.abort(new Error("The connection is closed."));
    const closing = stopping.finally(() => this.#client.close());
    await Promise.race([closing.catch(() => {}), sleep(CLOSE_MS, undefined, { ref: false })]);
  }

  async #call<T>(send: () => Promise<T>): Promise<T> {
    this.#closed.signal.throwIfAborted();
    this.#isBusy = true;
    try {
      return await unlessAborted(send(), this.#closed.signal);
    } finally {
      this.#isBusy = false;
    }
  }
}
