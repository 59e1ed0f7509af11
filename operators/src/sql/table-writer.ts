import type { Database } from "./database.ts";
import type { SqlBatch, SqlColumn, SqlTable, SqlValue } from "./driver.ts";
import { fit } from "./fit-to-column.ts";
import { distinctNames } from "./output.ts";
import { drain } from "./row-stream.ts";
import { quotedName } from "./script/bind.ts";

interface Pair {
  source: SqlColumn;
  target: SqlColumn;
}

/** Inserts the rows of one result into a table's columns of the same names. */
export class TableWriter {
  count = 0;
  readonly #database: Database;
  readonly #table: string;
  readonly #pairs: readonly Pair[];
  readonly #opened: SqlTable;
  /** By the number of rows. Most batches are of one size. */
  #last = { rows: 0, text: "" };

  private constructor(database: Database, table: string, pairs: readonly Pair[], opened: SqlTable) {
    this.#database = database;
    this.#table = table;
    this.#pairs = pairs;
    this.#opened = opened;
  }

  static async open(database: Database, name: string, sources: readonly SqlColumn[]): Promise<TableWriter> {
    const table = quotedName(name, database.dialect);
    let targets: readonly SqlColumn[] = [];
    for await (const { columns } of database.run(
      `Reading the columns of ${table}`,
      `SELECT * FROM ${table} WHERE 1 = 0`,
    )) {
      targets = columns;
    }
    const pairs = sources.map((source) => ({ source, target: columnNamed(source.name, targets, table) }));
    const written = pairs.map(({ target }) => target);
    distinctNames(written);
    return new TableWriter(database, table, pairs, await database.openTable(table, written));
  }

  async write(rows: SqlBatch["rows"]): Promise<void> {
    const { maxParameters, maxInsertRows = Infinity } = this.#database.dialect;
    const most = Math.min(Math.max(Math.floor(maxParameters / this.#pairs.length), 1), maxInsertRows);
    const targets = this.#pairs.map(({ target }) => target);
    for (let start = 0; start < rows.length; start += most) {
      const some = rows.slice(start, start + most);
      const values = some.map((row, index) => this.#fitted(row, this.count + index + 1));
      const what = `Inserting rows ${this.count + 1} to ${this.count + some.length} into ${this.#table}`;
      if (this.#database.insertsRows) await this.#database.insert(what, this.#table, targets, values);
      else await drain(this.#database.run(what, this.#insert(some.length), values.flat()));
      await this.#database.attempt(what, async () => this.#opened.afterInsert?.());
      this.count += some.length;
    }
  }

  async finish(): Promise<void> {
    if (this.count === 0) return;
    await this.#database.attempt(`Moving the sequences of ${this.#table}`, async () => this.#opened.finish?.());
  }

  #fitted(row: readonly SqlValue[], number: number): SqlValue[] {
    try {
      return this.#pairs.map(({ source, target }, index) =>
        fit(row[index] ?? null, source, this.#opened.columns?.[index] ?? target),
      );
    } catch (cause) {
      throw cause instanceof Error ? new Error(`Row ${number} does not fit ${this.#table}: ${cause.message}`) : cause;
    }
  }

  #insert(rows: number): string {
    if (rows === this.#last.rows) return this.#last.text;
    const { dialect } = this.#database;
    const names = this.#pairs.map(({ target }) => dialect.quoteName(target.name));
    let position = 0;
    const tuples = Array.from({ length: rows }, () => `(${names.map(() => dialect.placeholder(++position)).join()})`);
    const values = this.#opened.beforeValues ? `${this.#opened.beforeValues} VALUES` : "VALUES";
    this.#last = { rows, text: `INSERT INTO ${this.#table} (${names.join(", ")}) ${values} ${tuples.join()}` };
    return this.#last.text;
  }
}

/** Databases fold the case of names in different ways. */
function columnNamed(name: string, columns: readonly SqlColumn[], table: string): SqlColumn {
  const alike = columns.filter((column) => column.name.toLowerCase() === name.toLowerCase());
  const found = alike.length === 1 ? alike[0] : alike.find((column) => column.name === name);
  if (found) return found;
  const names = columns.map((column) => column.name).join(", ");
  throw new Error(
    `The query has a column "${name}", and ${table} has only ${names}. Rename it with AS, or leave it out.`,
  );
}
