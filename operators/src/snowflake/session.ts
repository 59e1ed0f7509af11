import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Connection } from "@zonda/sdk";
import type * as Snowflake from "snowflake-sdk";
import { unlessAborted } from "../client-packages/unless-aborted.ts";
import type { SqlBatch, SqlColumn, SqlParameter, SqlSession, SqlTable, SqlValue } from "../sql/driver.ts";
import { batchesOf } from "../sql/driver-kit/batches.ts";
import { CANCEL_EVERY_MS, CLOSE_MS, readyOrClosed } from "../sql/driver-kit/closing.ts";
import { smallQueries } from "../sql/row-stream.ts";
import { clientOf } from "./client.ts";
import { withCasts } from "./dialect.ts";
import { extrasOf } from "./extras.ts";
import { setupOf } from "./session-parameters.ts";
import { columnOf, readerOf, written } from "./values.ts";

/** These give a count or "Statement executed successfully", which is no result. */
const GIVES_STATUS = /^(insert|update|delete|merge|truncate|create|alter|drop|use|set|begin\s*$|commit|rollback)\b/i;

export async function connect(connection: Connection, signal: AbortSignal): Promise<SqlSession> {
  const extras = extrasOf(connection);
  const setup = setupOf(extras);
  const client = await clientOf(connection, extras, signal);
  signal.throwIfAborted();
  const session = new SnowflakeSession(client);
  return readyOrClosed(session, session.setUp(setup), signal);
}

class SnowflakeSession implements SqlSession {
  readonly #client: Snowflake.Connection;
  readonly #closed = new AbortController();
  #closing?: Promise<void>;
  /** `finished` settles when the server is done with the statement. */
  #running?: { statement: Snowflake.RowStatement; finished: Promise<unknown> };

  constructor(client: Snowflake.Connection) {
    this.#client = client;
  }

  async setUp(setup: string): Promise<void> {
    await new Promise<void>((resolve, reject) => {
      this.#client.connect((error) => (error ? reject(bare(error)) : resolve()));
    });
    await this.#execute(setup);
  }

  /** After BEGIN, each statement that follows a CREATE would commit itself. */
  async begin(): Promise<void> {
    await this.#execute("ALTER SESSION SET AUTOCOMMIT = FALSE");
  }

  async commit(): Promise<void> {
    await this.#execute("COMMIT");
  }

  async *run(text: string, values: readonly SqlParameter[]): AsyncIterable<SqlBatch> {
    const sent = values.map(written);
    const types = sent.map(({ type }) => type);
    const statement = await this.#execute(
      withCasts(text, types),
      sent.map(({ bind }) => bind),
    );
    const columns = statement.getColumns() ?? [];
    if (columns.length === 0 || GIVES_STATUS.test(text)) return;
    yield* batchesOf(columns.map(columnOf), this.#rowsOf(statement, columns));
  }

  /** Snowflake can't move an identity's sequence, and enforces no key, so later rows would silently repeat these. */
  async openTable(table: string, columns: readonly SqlColumn[]): Promise<SqlTable> {
    for (const [name, , , , fallback] of await smallQueries(this)(`DESCRIBE TABLE ${table}`)) {
      if (!String(fallback).startsWith("IDENTITY ") || !columns.some((column) => column.name === name)) continue;
      throw new Error(
        `"${String(name)}" is an identity column, which would give out the same numbers again. Leave it out of the query, or copy it into a plain column.`,
      );
    }
    return {};
  }

  close(): Promise<void> {
    this.#closed.abort(new Error("The connection is closed."));
    const deadline = AbortSignal.timeout(CLOSE_MS);
    this.#closing ??= Promise.race([this.#hangUp(deadline), once(deadline, "abort")]).then(() => {});
    return this.#closing;
  }

  async #hangUp(deadline: AbortSignal): Promise<void> {
    // A request to stop can overtake the statement that it is about.
    while (this.#running && !deadline.aborted) {
      const { statement, finished } = this.#running;
      statement.cancel(() => {});
      await Promise.race([finished, sleep(CANCEL_EVERY_MS)]);
    }
    if (!this.#client.isUp()) return;
    await this.#send("ROLLBACK").catch(() => {});
    await new Promise((resolve) => this.#client.destroy(resolve));
  }

  #execute(text: string, binds?: Snowflake.Bind[]): Promise<Snowflake.RowStatement> {
    this.#closed.signal.throwIfAborted();
    return unlessAborted(this.#send(text, binds), this.#closed.signal);
  }

  async #send(sqlText: string, binds?: Snowflake.Bind[]): Promise<Snowflake.RowStatement> {
    let complete: (error?: Error) => void = () => {};
    const finished = new Promise<Error | undefined>((resolve) => {
      complete = resolve;
    });
    const statement = this.#client.execute({ sqlText, binds, streamResult: true, rowMode: "array", complete });
    this.#running = { statement, finished };
    const error = await finished;
    this.#running = undefined;
    if (error) throw bare(error);
    return statement;
  }

  async *#rowsOf(statement: Snowflake.RowStatement, columns: readonly Snowflake.Column[]): AsyncIterable<SqlValue[]> {
    const readers = columns.map(readerOf);
    // @ts-expect-error Its types leave out the last three, without which it parses JSON and rounds its numbers.
    const stream = statement.streamRows({ fetchAsString: ["Number", "JSON", "Object", "Array", "Map"] });
    const stop = (): void => void stream.destroy();
    this.#closed.signal.addEventListener("abort", stop);
    try {
      for await (const row of stream as AsyncIterable<SqlParameter[]>)
        yield readers.map((read, index) => read(row[index] ?? null));
    } catch (error) {
      throw error instanceof Error ? bare(error) : error;
    } finally {
      this.#closed.signal.removeEventListener("abort", stop);
    }
  }
}

/** The client's error may hold the request, and so a password or a token. */
function bare({ message }: Error): Error {
  return new Error(message);
}
