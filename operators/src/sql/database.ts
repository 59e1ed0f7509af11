import type { Connection, Context } from "@zonda/sdk";
import { NonRetryableError, Refusal } from "@zonda/sdk/operator-kit";
import { connectionFinder } from "../connections/find.ts";
import { BUILT_IN_DRIVERS } from "./built-in-drivers.ts";
import type {
  FindConnection,
  SqlBatch,
  SqlColumn,
  SqlDialect,
  SqlDriver,
  SqlParameter,
  SqlSession,
  SqlTable,
} from "./driver.ts";
import { drain } from "./row-stream.ts";
import type { Statement } from "./script/bind.ts";

/** By connection type: the entry point that has its driver, under the same name. */
const ENTRY_POINTS = new Map([
  ["mssql", "mssql"],
  ["oracle", "oracle"],
  ["snowflake", "snowflake"],
  ["trino", "trino"],
  ["presto", "trino"],
]);

/** As `withDatabase`, for one of a task's connections. */
export async function withTaskDatabase<T>(
  ctx: Pick<Context, "connection" | "signal">,
  id: string,
  ownDrivers: readonly SqlDriver[],
  work: (database: Database) => Promise<T>,
): Promise<T> {
  const find = connectionFinder(ctx);
  return withDatabase({ connection: await ctx.connection(id), find, signal: ctx.signal }, ownDrivers, work);
}

/** Connects for the length of `work`. What that has not committed is rolled back, at once if `signal` aborts. */
export async function withDatabase<T>(
  { connection, find, signal }: { connection: Connection; find?: FindConnection; signal: AbortSignal },
  ownDrivers: readonly SqlDriver[],
  work: (database: Database) => Promise<T>,
): Promise<T> {
  const driver = driverOf(connection, [...ownDrivers, ...BUILT_IN_DRIVERS]);
  const session = await driver.connect(connection, signal, find).catch((error: unknown) => {
    signal.throwIfAborted();
    if (error instanceof Refusal) throw error;
    const what = `Can't connect to "${connection.id}"`;
    throw error instanceof NonRetryableError ? new NonRetryableError(failure(what, error.cause)) : failure(what, error);
  });
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= session.close().catch(() => {}));
  const stop = (): void => void close();
  signal.addEventListener("abort", stop);
  try {
    return await work(new Database(connection.id, session, session.dialect ?? driver.dialect, signal));
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    signal.removeEventListener("abort", stop);
    await close();
  }
}

function driverOf({ id, type }: Connection, drivers: readonly SqlDriver[]): SqlDriver {
  const driver = drivers.find(({ types }) => types.includes(type));
  if (driver) return driver;
  const known = drivers.flatMap(({ types }) => types).join(", ");
  const entry = ENTRY_POINTS.get(type);
  const advice = entry
    ? `Add import { ${entry} } from "zonda/${entry}", and give sql() or transfer() the option { drivers: [${entry}] }.`
    : `There are SQL drivers for ${known}; pass any other in drivers.`;
  throw new NonRetryableError(new Error(`The connection "${id}" has the type "${type}". ${advice}`));
}

/** A session that sends nothing once its task is cancelled, and whose errors say what it was doing. */
export class Database {
  readonly dialect: SqlDialect;
  readonly #id: string;
  readonly #session: SqlSession;
  readonly #signal: AbortSignal;

  constructor(id: string, session: SqlSession, dialect: SqlDialect, signal: AbortSignal) {
    this.#id = id;
    this.#session = session;
    this.dialect = dialect;
    this.#signal = signal;
  }

  begin(writes: boolean): Promise<void> {
    return this.attempt("Beginning a transaction", () => this.#session.begin({ writes }));
  }

  commit(): Promise<void> {
    return this.attempt("The commit", () => this.#session.commit());
  }

  /** Whether the driver has its own way to insert rows. */
  get insertsRows(): boolean {
    return this.#session.insert !== undefined;
  }

  insert(what: string, table: string, columns: readonly SqlColumn[], rows: SqlBatch["rows"]): Promise<void> {
    return this.attempt(what, async () => this.#session.insert?.(table, columns, rows));
  }

  openTable(table: string, columns: readonly SqlColumn[]): Promise<SqlTable> {
    return this.attempt(`Preparing to write ${table}`, async () => this.#session.openTable?.(table, columns) ?? {});
  }

  /** `what` begins the message of an error, and `shown` ends it. */
  async *run(what: string, text: string, values: readonly SqlParameter[] = [], shown = ""): AsyncIterable<SqlBatch> {
    this.#signal.throwIfAborted();
    try {
      yield* this.#session.run(text, values);
    } catch (error) {
      throw failure(`${what} failed in "${this.#id}"`, error, shown);
    }
    // A statement that is stopped may end as if it had no more rows.
    this.#signal.throwIfAborted();
  }

  /** Runs each in turn, and yields the rows of the last. */
  async *runScript(statements: readonly Statement[]): AsyncIterable<SqlBatch> {
    for (const [index, { text, values, line, opening }] of statements.entries()) {
      const what = `Statement ${index + 1} of ${statements.length}, on line ${line},`;
      const batches = this.run(what, text, values, `\n  ${line} | ${opening}`);
      if (index < statements.length - 1) await drain(batches);
      else yield* batches;
    }
  }

  async attempt<T>(what: string, act: () => Promise<T>): Promise<T> {
    this.#signal.throwIfAborted();
    return act().catch((error: unknown) => {
      throw failure(`${what} failed in "${this.#id}"`, error);
    });
  }
}

/** Whether any of them may need to write. */
export function mayWrite(statements: readonly Statement[]): boolean {
  return statements.some(
    ({ words }) => !/^(select|values|with(?!.* \) (insert|update|delete|replace)\b))\b/.test(words),
  );
}

function failure(what: string, cause: unknown, shown = ""): Error {
  // A refusal by each of a host's addresses has no message of its own.
  const first: unknown = cause instanceof AggregateError ? cause.errors[0] : cause;
  return new Error(`${what}: ${first instanceof Error ? first.message : String(first)}${shown}`, { cause });
}
