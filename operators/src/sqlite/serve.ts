import type Database from "libsql";

export type StoredValue = string | number | bigint | Uint8Array | null;

/** A statement up to the end of the word RETURNING, and what it lists. */
export interface Returning {
  head: string;
  items: string[];
}

export type Request =
  | { type: "open"; uri: string; busyMs: number }
  | { type: "run"; text: string; values: StoredValue[]; returning?: Returning }
  | { type: "more" };

export interface Reply {
  error?: string;
  /** With the first rows of a statement. */
  columns?: { name: string; type: string | null }[];
  rows?: StoredValue[][];
  hasMore?: boolean;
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

  // A signal to all of a worker's processes asks it to drain. This one ends with its task.
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => {});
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
        const { text, values, returning } = request;
        let statement = last?.text === text ? last.statement : database.prepare(text);
        reply.columns = statement.columns().map(({ name, type }) => ({ name, type }));
        last = reply.columns.length === 0 ? { text, statement } : undefined;
        if (last) statement.run(values);
        else {
          // libsql cuts text at a NUL, so text is read as JSON. OFFSET has each expression worked out only once.
          const names = reply.columns.map((_, index) => `c${index}`);
          const quoted = names.map((name) => `iif(typeof(${name}) = 'text', json_quote(${name} || ''), ${name})`);
          isQuoted = true;
          if (returning) {
            // The statement can't be a subquery, but each thing that it returns can.
            const stars = returning.items.filter((item) => item === "*").length;
            const width = (names.length - returning.items.length) / stars + 1;
            const items: string[] = [];
            for (const item of returning.items) {
              if (item !== "*") items.push(item);
              else {
                const all = reply.columns.slice(items.length, items.length + width);
                items.push(...all.map(({ name }) => `"${name.replaceAll('"', '""')}"`));
              }
            }
            const read = items.map(
              (item) =>
                `(WITH "zonda row"(c0) AS (SELECT ${item} LIMIT -1 OFFSET 0) SELECT ${quoted[0]} FROM "zonda row")`,
            );
            statement = database.prepare(`${returning.head} ${read.join()}`);
          } else {
            const rows = `"zonda rows"(${names.join()}) AS (SELECT * FROM (${text}) LIMIT -1 OFFSET 0)`;
            try {
              statement = database.prepare(`WITH ${rows} SELECT ${quoted.join()} FROM "zonda rows"`);
            } catch {
              // A PRAGMA or an EXPLAIN can't be a subquery.
              isQuoted = false;
            }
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
