import pg from "pg";
import type { Migration } from "./files.ts";

/**
 * Whoever wants a table waits behind a migration that wants it, so this is how long a try can hold others up. It is
 * well under `deadlock_timeout`, so that the migration gives way before PostgreSQL would end a live transaction.
 */
const ALL_LOCKS_WITHIN_MS = 400;

/** The lock time-out, and a deadlock. */
const CONTENTION = new Set(["55P03", "40P01"]);

export function isContention(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return CONTENTION.has(error.code ?? "");
  return error instanceof Error && isContention(error.cause);
}

/** Takes all of a migration's locks before it begins, over as many tries as that needs. */
export class TableLocks {
  /** Those that have refused a try, the latest first. Taking them first finds the order that the others use. */
  #contended: string[] = [];

  get lastContended(): string | undefined {
    return this.#contended[0];
  }

  /** Gives the tables: those that exist, and that the migration names. */
  async take(client: pg.ClientBase, { sql }: Migration): Promise<string[]> {
    const { rows } = await client.query<{ name: string }>(
      `SELECT relname AS name FROM pg_class
      WHERE relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = '_zonda_migrations'::regclass)
        AND relkind = 'r' AND position('"' || relname || '"' IN $1) > 0 ORDER BY relname`,
      [sql],
    );
    const named = rows.map(({ name }) => name);
    const tables = [...new Set([...this.#contended.filter((name) => named.includes(name)), ...named])];

    // This mode holds up no reads or writes, so it can wait the second after which an autovacuum gives way.
    for (const table of ["_zonda_migrations", ...tables])
      await this.#lock(client, table, "SHARE UPDATE EXCLUSIVE", 3_000);
    const deadline = performance.now() + ALL_LOCKS_WITHIN_MS;
    for (const table of [...tables, "_zonda_migrations"]) {
      await this.#lock(client, table, "ACCESS EXCLUSIVE", deadline - performance.now());
    }
    return tables;
  }

  async #lock(client: pg.ClientBase, table: string, mode: string, withinMs: number): Promise<void> {
    try {
      await client.query(`
        SET LOCAL lock_timeout = ${Math.max(1, Math.round(withinMs))}; LOCK ${pg.escapeIdentifier(table)} IN ${mode} MODE`);
    } catch (error) {
      this.#contended = [...new Set([table, ...this.#contended])];
      throw error;
    }
  }
}
