import type Database from "libsql";

export type StoredValue = string | number | bigint | Uint8Array | null;

export type Request =
  | { type: "open"; uri: string; busyMs: number }
  | { type: "run"; text: string; values: StoredValue[] }
  | { type: "more" };

export interface Reply {
  error?: string;
  /** With the first rows of a statement. */
  columns?: { name: string; type: string | null }[];
  rows?: StoredValue[][];
  hasMore?: boolean;
  /** Text in these rows ends at its first NUL. */
  cutsText?: boolean;
}

/**
 * The whole of the process that holds a SQLite file. It is sent there as source, so it may use nothing from outside
 * itself and may name no inner function.
 */
export function serve(Sqlite: typeof Database, batch: { rows: number; bytes: number }): void {
  let database: Database.Database;
  let cursor: Iterator<unknown> | undefined;
  let last: { text: string; statement: Database.Statement } | undefined;
  let isQuoted = false;

  process.on("disconnect", () => {
    if (database?.inTransaction) database.exec("ROLLBACK");
    database?.close();
  });

  process.on("message", (request: Request) => {
    const reply: Reply = {};
    try {
      if (request.type === "open") {
        database = new Sqlite(request.uri, { timeout: request.busyMs });
        // This build would sort in memory. Reading the schema finds a file that is no database.
        database.exec("PRAGMA temp_store = FILE; SELECT count(*) FROM sqlite_schema");
      } else if (request.type === "run") {
        const { text, values } = request;
        let statement = last?.text === text ? last.statement : database.prepare(text);
        reply.columns = statement.columns().map(({ name, type }) => ({ name, type }));
        last = reply.columns.length === 0 ? { text, statement } : undefined;
        if (last) statement.run(values);
        else {
          // libsql cuts text at a NUL, so text is read as JSON. OFFSET has each expression worked out only once.
          const names = reply.columns.map((_, index) => `c${index}`);
          const quoted = names.map((name) => `iif(typeof(${name}) = 'text', json_quote(${name} || ''), ${name})`);
          const rows = `"zonda rows"(${names.join()}) AS (SELECT * FROM (${text}) LIMIT -1 OFFSET 0)`;
          try {
            statement = database.prepare(`WITH ${rows} SELECT ${quoted.join()} FROM "zonda rows"`);
            isQuoted = true;
          } catch {
            // A PRAGMA or a RETURNING can't be a subquery.
            isQuoted = false;
            reply.cutsText = true;
          }
          cursor = statement.raw(true).safeIntegers(true).iterate(values);
        }
      }
      reply.rows = [];
      for (let bytes = 0; cursor && reply.rows.length < batch.rows && bytes < batch.bytes; ) {
        const next = cursor.next();
        if (!Array.isArray(next.value)) cursor = undefined;
        else {
          const row = next.value.map((value: StoredValue): StoredValue => {
            bytes += typeof value === "string" || value instanceof Uint8Array ? value.length : 8;
            return isQuoted && typeof value === "string" ? String(JSON.parse(value)) : value;
          });
          reply.rows.push(row);
        }
      }
      reply.hasMore = cursor !== undefined;
    } catch (error) {
      reply.error = error instanceof Error ? error.message : String(error);
    }
    process.send?.(reply);
  });
}
