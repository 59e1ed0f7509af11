import { setTimeout as sleep } from "node:timers/promises";
import type { Connection } from "@zonda/sdk";
import type * as Tedious from "tedious";
import { importClient } from "../client-packages/import-client.ts";
import type { SqlBatch, SqlColumn, SqlParameter, SqlSession } from "../sql/driver.ts";
import { CLOSE_MS } from "../sql/driver-kit/closing.ts";
import { ResultColumns } from "../sql/driver-kit/result-columns.ts";
import { drain, RowStream } from "../sql/row-stream.ts";
import { connectClient } from "./connect.ts";
import { dialect } from "./dialect.ts";
import { columnOf, readerOf } from "./read.ts";
import { type Parameter, parameterOf, writerOf } from "./write.ts";

/** Among the flags of a column. */
const IS_IDENTITY = 0x10;

export async function connect(connection: Connection, signal: AbortSignal): Promise<SqlSession> {
  const tedious = await importClient<typeof Tedious>("tedious", "SQL Server");
  return new MssqlSession(tedious, await connectClient(tedious, connection, signal));
}

class MssqlSession implements SqlSession {
  readonly #tedious: typeof Tedious;
  readonly #client: Tedious.Connection;
  readonly #columns = new ResultColumns(columnOf);
  #running?: { rows: RowStream; finished: Promise<void> };
  #ended?: Error;

  constructor(tedious: typeof Tedious, client: Tedious.Connection) {
    this.#tedious = tedious;
    this.#client = client;
    client.on("error", (error) => this.#end(error));
    client.on("infoMessage", ({ message }) => console.log(message));
  }

  begin(): Promise<void> {
    return this.#execute("BEGIN TRANSACTION");
  }

  commit(): Promise<void> {
    return this.#execute("COMMIT TRANSACTION");
  }

  async *run(text: string, values: readonly SqlParameter[]): AsyncIterable<SqlBatch> {
    const parameters = values.map((value) => parameterOf(value, this.#tedious.TYPES));
    yield* this.#send(text, parameters);
  }

  async insert(table: string, columns: readonly SqlColumn[], rows: SqlBatch["rows"]): Promise<void> {
    const described = columns.map((column) => this.#columns.describe(column));
    const writers = described.map((metadata) => writerOf(metadata, this.#tedious.TYPES));
    // The setting ends with the call, and the server moves the identity past what is inserted.
    const setting = described.some(({ flags }) => flags & IS_IDENTITY) ? `SET IDENTITY_INSERT ${table} ON; ` : "";
    let position = 0;
    const tuples = rows.map(() => `(${columns.map(() => dialect.placeholder(++position)).join()})`);
    const names = columns.map(({ name }) => dialect.quoteName(name));
    const parameters = rows.flatMap((row) => writers.map((write, index) => write(row[index] ?? null)));
    await this.#execute(`${setting}INSERT INTO ${table} (${names.join(", ")}) VALUES ${tuples.join()}`, parameters);
  }

  /** The server rolls back when the connection ends. */
  async close(): Promise<void> {
    const finished = this.#running?.finished;
    this.#end(new Error("The connection is closed."));
    if (this.#client.cancel()) await Promise.race([finished, sleep(CLOSE_MS, undefined, { ref: false })]);
    this.#client.close();
  }

  #end(error: Error): void {
    this.#ended ??= error;
    this.#running?.rows.fail(error);
  }

  async #execute(text: string, parameters: readonly Parameter[] = []): Promise<void> {
    await drain(this.#send(text, parameters));
  }

  #send(text: string, parameters: readonly Parameter[]): RowStream {
    if (this.#ended) throw this.#ended;
    let finish = (): void => {};
    const finished = new Promise<void>((resolve) => (finish = resolve));
    const request = new this.#tedious.Request(text, (error) => {
      this.#running = undefined;
      if (error) rows.fail(withLines(error));
      else rows.end();
      finish();
    });
    const rows = new RowStream(request);
    this.#running = { rows, finished };
    this.#readRows(request, rows);
    for (const [index, { type, value, options }] of parameters.entries()) {
      request.addParameter(dialect.placeholder(index + 1).slice(1), type, value, options);
    }
    // With values it is a call of sp_executesql, whose temporary tables and settings end with it.
    if (parameters.length > 0) this.#client.execSql(request);
    else this.#client.execSqlBatch(request);
    return rows;
  }

  #readRows(request: Tedious.Request, rows: RowStream): void {
    let readers: ReturnType<typeof readerOf>[] = [];
    request.on("columnMetadata", (given) => {
      const described = Object.values(given);
      readers = described.map(readerOf);
      rows.start(this.#columns.add(described));
    });
    request.on("row", (cells: { value: unknown }[]) => {
      try {
        rows.add(readers.map((read, index) => read(cells[index]?.value)));
      } catch (error) {
        rows.fail(error instanceof Error ? error : new Error(String(error)));
      }
    });
  }
}

/** One failure may have several messages, and a batch many lines. */
function withLines(failure: Error): Error {
  const errors: unknown[] = failure instanceof AggregateError ? failure.errors : [failure];
  const messages = errors.map((error) => {
    if (!(error instanceof Error)) return String(error);
    const place = "procName" in error && typeof error.procName === "string" ? error.procName : "";
    const line = "lineNumber" in error ? Number(error.lineNumber) : 0;
    return line > 0 ? `${error.message} (line ${line} of ${place || "the batch"})` : error.message;
  });
  return new Error(messages.join("\n"), { cause: failure });
}
