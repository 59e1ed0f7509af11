import type { SqlColumn } from "../driver.ts";

/** What the client said of each column that a session has given, for when `insert` is handed that column back. */
export class ResultColumns<Description> {
  readonly #descriptions = new WeakMap<SqlColumn, Description>();
  readonly #columnOf: (description: Description) => SqlColumn;

  constructor(columnOf: (description: Description) => SqlColumn) {
    this.#columnOf = columnOf;
  }

  add(descriptions: readonly Description[]): SqlColumn[] {
    return descriptions.map((description) => {
      const column = this.#columnOf(description);
      this.#descriptions.set(column, description);
      return column;
    });
  }

  describe(column: SqlColumn): Description {
    const description = this.#descriptions.get(column);
    if (description === undefined) throw new Error(`The column "${column.name}" was not read from this connection.`);
    return description;
  }
}
