import type { Connection } from "@zonda/sdk";
import type { SqlBatch, SqlColumn, SqlDialect, SqlParameter, SqlSession, SqlValue } from "../sql/driver.ts";
import { batchesOf } from "../sql/driver-kit/batches.ts";
import { CLOSE_MS } from "../sql/driver-kit/closing.ts";
import { ResultColumns } from "../sql/driver-kit/result-columns.ts";
import { TrinoClient, type Page } from "./client.ts";
import { placeholderTypes, trinoDialect, withCountsWritten } from "./dialect.ts";
import { columnLiteral, literal, quoted } from "./literals.ts";
import { type Settings, settingsOf } from "./settings.ts";
import { columnOf, readerOf } from "./values.ts";

const NO_TRANSACTIONS =
  'This catalog can\'t undo a write. Give sql() the option { transaction: false }. For transfer(), give the connection the extra "isolation_level": "AUTOCOMMIT", and load a staging table, since a failure keeps the rows written so far.';

export async function connect(connection: Connection): Promise<SqlSession> {
  const settings = await settingsOf(connection);
  return new TrinoSession(await TrinoClient.open(settings), settings);
}

class TrinoSession implements SqlSession {
  readonly dialect: SqlDialect;
  readonly #client: TrinoClient;
  readonly #settings: Settings;
  readonly #closed = new AbortController();
  readonly #columns = new ResultColumns(({ name, type }: { name: string; type: string }) => columnOf(name, type));
  /** The next page of the statement that is running. */
  #nextUri?: string;

  constructor(client: TrinoClient, settings: Settings) {
    this.#client = client;
    this.#settings = settings;
    this.dialect = { ...trinoDialect, name: settings.product };
  }

  async begin(): Promise<void> {
    if (!this.#settings.autocommit) await this.#command("START TRANSACTION");
  }

  async commit(): Promise<void> {
    if (!this.#settings.autocommit) await this.#command("COMMIT");
  }

  async *run(text: string, values: readonly SqlParameter[]): AsyncIterable<SqlBatch> {
    const pages = this.#execute(text, values);
    let first: Page | undefined;
    for (let step = await pages.next(); !step.done; step = await pages.next()) {
      // The count that an INSERT gives is no result.
      if (step.value.updateType || !step.value.columns?.length) continue;
      first = step.value;
      if (first.data) break;
    }
    if (!first?.columns) return;
    yield* batchesOf(this.#columns.add(first.columns), rowsOf(first, pages));
  }

  async insert(table: string, columns: readonly SqlColumn[], rows: SqlBatch["rows"]): Promise<void> {
    const types = columns.map((column) => this.#columns.describe(column).type);
    // Without ROW, a lone value that is a row itself would be taken for the whole tuple.
    const tuples = rows.map(
      (row) => `ROW(${types.map((type, index) => columnLiteral(row[index] ?? null, type)).join()})`,
    );
    const names = columns.map(({ name }) => trinoDialect.quoteName(name));
    await this.#command(`INSERT INTO ${table} (${names.join()}) VALUES ${tuples.join()}`);
  }

  async close(): Promise<void> {
    this.#closed.abort();
    const deadline = AbortSignal.timeout(CLOSE_MS);
    if (this.#nextUri) await this.#client.cancel(this.#nextUri, deadline);
    if (this.#client.inTransaction) await this.#command("ROLLBACK", deadline);
  }

  #execute(statement: string, given: readonly SqlParameter[]): AsyncGenerator<Page> {
    const { signal } = this.#closed;
    const isPresto = this.#settings.product === "Presto";
    const [text, values] = isPresto && given.length > 0 ? withCountsWritten(statement, given) : [statement, given];
    if (values.length === 0) return this.#pages(text, signal);
    const types = placeholderTypes(text);
    const using = `USING ${values.map((value, index) => literal(value, types[index], this.#settings.timeZone)).join(", ")}`;
    // Presto takes the statement only in a header, which has far less room.
    return isPresto
      ? this.#pages(`EXECUTE zonda ${using}`, signal, `zonda=${encodeURIComponent(text)}`)
      : this.#pages(`EXECUTE IMMEDIATE ${quoted(text)} ${using}`, signal);
  }

  async #command(statement: string, signal = this.#closed.signal): Promise<void> {
    for await (const _ of this.#pages(statement, signal));
  }

  async *#pages(statement: string, signal: AbortSignal, prepared?: string): AsyncGenerator<Page> {
    let page = await this.#client.submit(statement, signal, prepared);
    for (;;) {
      const { nextUri, error } = page;
      this.#nextUri = nextUri;
      if (error?.errorName === "AUTOCOMMIT_WRITE_CONFLICT") throw new Error(`${error.message}. ${NO_TRANSACTIONS}`);
      if (error) throw new Error(`${error.message} (${error.errorName}, query ${page.id})`);
      yield page;
      if (!nextUri) return;
      page = await this.#client.next(nextUri, signal);
    }
  }
}

async function* rowsOf(first: Page, rest: AsyncIterable<Page>): AsyncIterable<SqlValue[]> {
  const readers = first.columns?.map(({ name, type }) => readerOf(name, type)) ?? [];
  const rowOf = (row: unknown[]): SqlValue[] => readers.map((read, index) => read(row[index]));
  yield* first.data?.map(rowOf) ?? [];
  for await (const { data } of rest) yield* data?.map(rowOf) ?? [];
}
