import { setTimeout as sleep } from "node:timers/promises";
import type { Connection } from "@zonda/sdk";
import pg from "pg";
import type {
  FindConnection,
  SqlBatch,
  SqlColumn,
  SqlDialect,
  SqlParameter,
  SqlSession,
  SqlTable,
  SqlValue,
} from "../sql/driver.ts";
import { CANCEL_EVERY_MS, CLOSE_MS, readyOrClosed } from "../sql/driver-kit/closing.ts";
import { smallQueries, drain, RowStream } from "../sql/row-stream.ts";
import { connectClient, requestCancel } from "./connect.ts";
import { postgresDialect } from "./dialect.ts";
import { encodingFault } from "./encoding.ts";
import { openTable } from "./table.ts";
import { columnOf, OID, readerOf, typeOf, written } from "./values.ts";

const INDETERMINATE_TYPE = /^42P(18|08)$/;
// Another server would read the standard's interval "-1 2:00:00" with a positive time.
const SETUP = `SELECT current_setting('standard_conforming_strings'), current_setting('server_encoding'),
  set_config('TimeZone', 'UTC', false),
  set_config('DateStyle', 'ISO', false), set_config('extra_float_digits', '3', false), set_config('bytea_output', 'hex', false),
  set_config('IntervalStyle', replace(current_setting('IntervalStyle'), 'sql_standard', 'postgres'), false)`;
const KEEP_UTF8 =
  "It changes client_encoding, which would garble text. Remove it: Zonda sends UTF8, and the server converts that.";

export async function connect(connection: Connection, signal: AbortSignal, find?: FindConnection): Promise<SqlSession> {
  const session = new PostgresSession(await connectClient(connection, signal, find));
  return readyOrClosed(session, session.setUp(), signal);
}

class PostgresSession implements SqlSession {
  dialect?: SqlDialect;
  readonly #client: pg.Client;
  /** Settles when the server has finished with the statement. */
  #running?: Promise<void>;
  #isClosed = false;
  #serverEncoding = "UTF8";
  /** pg reads and writes nothing but UTF8, and a script can ask the server for another. */
  #clientEncoding = "UTF8";
  /** A transfer sends one statement many times. */
  #lastTyped?: string;

  constructor(client: pg.Client) {
    this.#client = client;
    client.on("notice", ({ severity, message }) => console.log(`${severity}: ${message}`));
    client.connection.on("parameterStatus", (status: { parameterName: string; parameterValue: string }) => {
      if (status.parameterName === "client_encoding") this.#clientEncoding = status.parameterValue;
    });
  }

  async setUp(): Promise<void> {
    const [[conforms, encoding] = []] = await smallQueries(this)(SETUP);
    this.dialect = postgresDialect(conforms === "off");
    this.#serverEncoding = String(encoding);
  }

  begin(): Promise<void> {
    return drain(this.run("BEGIN", []));
  }

  commit(): Promise<void> {
    return drain(this.run("COMMIT", []));
  }

  async *run(text: string, values: readonly SqlParameter[]): AsyncIterable<SqlBatch> {
    const [sent, types] = [values.map(written), values.map(typeOf)];
    if (types.includes(OID.unspecified) && text !== this.#lastTyped) await this.#settleTypes(text, types);
    // pg reads `types` both as those of the parameters and for the parsers of the result.
    const config = { text, values: sent, rowMode: "array", queryMode: "extended" };
    const query = new pg.Query<SqlValue[]>({ ...config, types: Object.assign(types, { getTypeParser: readerOf }) });
    const rows = new RowStream(this.#client.connection.stream);
    let hasStarted = false;
    function start(fields: pg.FieldDef[] = []): void {
      if (!hasStarted && fields.length > 0) rows.start(fields.map(columnOf));
      hasStarted = true;
    }
    query.on("row", (row, result) => {
      start(result?.fields);
      rows.add(row);
    });
    query.on("end", ({ fields }) => {
      start(fields);
      if (this.#clientEncoding === "UTF8") rows.end();
      else rows.fail(new Error(KEEP_UTF8));
    });
    query.on("error", (error) => rows.fail(this.#explained(error)));
    this.#send(query);
    yield* rows;
  }

  openTable(table: string, columns: readonly SqlColumn[]): Promise<SqlTable> {
    return openTable(smallQueries(this), table, columns);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const { stream } = this.#client.connection;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), CLOSE_MS);
    deadline.signal.addEventListener("abort", () => stream.destroy());
    // The server ignores a request that comes just before the statement starts.
    while (this.#running && !deadline.signal.aborted) {
      requestCancel(this.#client, deadline.signal);
      await Promise.race([this.#running, sleep(CANCEL_EVERY_MS, undefined, { ref: false })]);
    }
    await this.#client.end();
    clearTimeout(timer);
    deadline.abort();
  }

  #send(query: pg.Query): void {
    if (this.#isClosed) throw new Error("The connection is closed.");
    this.#running = new Promise((resolve) => {
      const finish = (): void => {
        this.#running = undefined;
        resolve();
      };
      query.on("end", finish).on("error", finish);
    });
    this.#client.query(query);
  }

  /** Where nothing gives a string a type, as in `$1 IS NULL` or `concat($1)`, it has to be declared as text. */
  async #settleTypes(text: string, types: number[]): Promise<void> {
    const inTransaction = this.#client.getTransactionStatus() === "T";
    if (inTransaction) await drain(this.run("SAVEPOINT zonda_types", []));
    let needsNoHelp = true;
    for (let error = await this.#parse(text, types); error; error = await this.#parse(text, types)) {
      const isUntyped = error instanceof pg.DatabaseError && INDETERMINATE_TYPE.test(error.code ?? "");
      const index = Number(/\$(\d+)/.exec(error.message)?.[1]) - 1;
      if (!isUntyped || types[index] !== OID.unspecified) throw this.#explained(error);
      types[index] = OID.text;
      needsNoHelp = false;
      if (inTransaction) await drain(this.run("ROLLBACK TO zonda_types", []));
    }
    if (inTransaction) await drain(this.run("RELEASE zonda_types", []));
    if (needsNoHelp) this.#lastTyped = text;
  }

  /** Has the server read a statement, and not run it. */
  #parse(text: string, types: readonly number[]): Promise<Error | undefined> {
    return new Promise((resolve) => {
      const query = new pg.Query(text).on("end", () => resolve(undefined)).on("error", resolve);
      query.submit = (connection) => {
        connection.parse({ name: "", text, types: types.map(String) }, false);
        connection.sync();
      };
      this.#send(query);
    });
  }

  #explained(error: Error): Error {
    if (!(error instanceof pg.DatabaseError)) return error;
    const message = encodingFault(error, this.#serverEncoding) ?? error.message;
    error.message = [message, error.detail, error.hint].filter(Boolean).join("\n");
    return error;
  }
}
