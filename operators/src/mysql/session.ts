import { once } from "node:events";
import type { Connection } from "@zonda/sdk";
import type { FieldPacket, Query, ResultSetHeader } from "mysql2";
import { passwordOf } from "../aws/iam-password.ts";
import { unlessAborted } from "../client-packages/unless-aborted.ts";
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
import { CLOSE_MS, readyOrClosed } from "../sql/driver-kit/closing.ts";
import { smallQueries, drain, RowStream } from "../sql/row-stream.ts";
import { connectClient, extrasOf, type OpenClient } from "./connect.ts";
import { mysqlDialect } from "./dialect.ts";
import { openTable } from "./table.ts";
import { columnOf, exactValue, written } from "./values.ts";

// Outside strict mode a value that does not fit is cut short. A server gives up on a slow reader after only a minute.
const SETUP = `SET time_zone = '+00:00', autocommit = 1, net_write_timeout = 86400,
  sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_ALL_TABLES')`;

type Connect = (signal: AbortSignal) => Promise<OpenClient>;

export async function connect(connection: Connection, signal: AbortSignal, find?: FindConnection): Promise<SqlSession> {
  const password = await passwordOf({ ...connection, port: connection.port ?? 3306 }, extrasOf(connection), find);
  const open: Connect = async (stop) =>
    connectClient({ ...connection, password: await unlessAborted(password(), stop) }, stop);
  const session = new MysqlSession(await open(signal), open);
  return readyOrClosed(session, session.setUp(extrasOf(connection).text("init_command")), signal);
}

class MysqlSession implements SqlSession {
  dialect?: SqlDialect;
  readonly #connectAgain: Connect;
  readonly #open: OpenClient;
  #running?: RowStream;
  #ended?: Error;
  /** Of the last statement that gave no rows. */
  #warnings = 0;

  constructor(open: OpenClient, connectAgain: Connect) {
    this.#connectAgain = connectAgain;
    this.#open = open;
    open.client.on("error", (error: Error) => this.#end(error));
  }

  async setUp(initCommand?: string): Promise<void> {
    await drain(this.run(SETUP, []));
    if (initCommand) await drain(this.run(initCommand, []));
    for await (const { rows } of this.run("SELECT @@sql_mode", [])) this.dialect = mysqlDialect(String(rows[0]?.[0]));
  }

  /** After START TRANSACTION, each statement that follows a CREATE would commit itself. */
  begin(): Promise<void> {
    return drain(this.run("SET autocommit = 0", []));
  }

  commit(): Promise<void> {
    return drain(this.run("COMMIT", []));
  }

  async *run(text: string, values: readonly SqlParameter[]): AsyncIterable<SqlBatch> {
    const { client, mysql } = this.#open;
    const parameters = values.map((value) => written(value, mysql.TypedParameter));
    // Not every command can be prepared, but only a prepared one gives all the digits of a FLOAT.
    const isPrepared = values.length > 0 || /^(\(|(select|with|table|call)\b)/i.test(text);
    yield* this.#rowsOf(() => (isPrepared ? client.execute(text, parameters) : client.query(text)));
  }

  openTable(table: string, columns: readonly SqlColumn[]): Promise<SqlTable> {
    return openTable(smallQueries(this), () => this.#warnings > 0, table, columns);
  }

  async close(): Promise<void> {
    const { client, socket } = this.#open;
    const [wasRunning, wasOpen] = [this.#running !== undefined, !this.#ended];
    this.#end(new Error("The connection is closed."));
    const deadline = AbortSignal.timeout(CLOSE_MS);
    try {
      if (wasRunning) await this.#kill(deadline);
      else if (wasOpen) await hangUp(this.#open, deadline);
    } catch {
      // The server rolls back when it finds the connection gone.
    }
    client.destroy();
    socket.destroy();
  }

  #end(error: Error): void {
    this.#ended ??= error;
    this.#running?.fail(error);
  }

  #rowsOf(send: () => Query): RowStream {
    if (this.#ended) throw this.#ended;
    const rows = new RowStream(this.#open.client);
    const query = send();
    this.#running = rows;
    let fields: FieldPacket[] = [];
    query.on("fields", (given?: FieldPacket[]) => {
      fields = given ?? [];
      if (given) rows.start(given.map(columnOf));
    });
    query.on("result", (row: SqlValue[] | ResultSetHeader) => {
      if (Array.isArray(row)) rows.add(fields.map((field, index) => exactValue(row[index] ?? null, field)));
      else this.#warnings = row.warningStatus;
    });
    query.on("error", (error) => rows.fail(error));
    query.on("end", () => {
      this.#running = undefined;
      rows.end();
    });
    return rows;
  }

  async #kill(deadline: AbortSignal): Promise<void> {
    const second = await this.#connectAgain(deadline);
    second.client.query(`KILL CONNECTION ${this.#open.client.threadId}`, () => {});
    await hangUp(second, deadline);
  }
}

/** After what has been sent. */
async function hangUp({ client, socket }: OpenClient, deadline: AbortSignal): Promise<void> {
  client.end(() => {});
  await once(socket, "close", { signal: deadline }).finally(() => socket.destroy());
}
