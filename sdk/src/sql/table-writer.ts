import type { Database } from "./database.ts";
import type { SqlBatch, SqlColumn, SqlValue } from "./driver.ts";
import { fit } from "./fit.ts";
import { distinctNames } from "./output.ts";
import { drain } from "./row-stream.ts";
import { quotedName } from "./script/bind.ts";

/** Inserts the rows of one result into a table's columns of the same names. */
export class TableWriter {
  count = 0;
  readonly #database: Database;
  readonly #table: string;
  readonly #pairs: readonly { source: SqlColumn; target: SqlColumn }[];
  /** By the number of rows. Most batches are of one size. */
  #last = { rows: 0, text: "" };

  private constructor(database: Database, table: string, sources: readonly SqlColumn[], targets: readonly SqlColumn[]) {
    this.#database = database;
    this.#table = table;
    this.#pairs = sources.map((source) => ({ source, target: columnNamed(source.name, targets, table) }));
    distinctNames(this.#pairs.map(({ target }) => target));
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
    return new TableWriter(database, table, sources, targets);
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
      this.count += some.length;
    }
  }

  #fitted(row: readonly SqlValue[], number: number): SqlValue[] {
    try {
      return this.#pairs.map(({ source, target }, index) => fit(row[index] ?? null, source, target));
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
    this.#last = { rows, text: `INSERT INTO ${this.#table} (${names.join(", ")}) VALUES ${tuples.join()}` };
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
