import pg from "pg";
import type { Migration } from "../migrations.ts";

export interface Table {
  name: string;
  columns: { name: string; type: string; hasFixedSize: boolean }[];
}

export interface Catalogue {
  tables: Table[];
  enums: string[];
  /** Tables that share the schema, and that no migration made. They are never read or changed. */
  foreign: string[];
}

export const quoted = pg.escapeIdentifier;

/** Values travel as text, whose form these fix. A slow disk must not count as a frozen process. */
export const TRANSFER_SETTINGS = `
  SET LOCAL DateStyle = ISO; SET LOCAL TIME ZONE 'UTC'; SET LOCAL bytea_output = hex; SET LOCAL extra_float_digits = 3;
  SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0`;

/** Asks the database what it holds, so that there is no list to which a new table must be added. */
export async function readCatalogue(client: pg.ClientBase, migrations: readonly Migration[]): Promise<Catalogue> {
  const { rows: tables } = await client.query<Table>(`
    SELECT relname AS name, (
      SELECT json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod), 'hasFixedSize', attlen > 0)
        ORDER BY attnum)
      FROM pg_attribute WHERE attrelid = class.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '') AS columns
    FROM pg_class AS class
    WHERE relnamespace = to_regnamespace(quote_ident(current_schema())) AND relkind = 'r' AND relname <> '_zonda_migrations' ORDER BY relname`);
  const { rows: enums } = await client.query<{ name: string }>(
    "SELECT typname AS name FROM pg_type WHERE typnamespace = to_regnamespace(quote_ident(current_schema())) AND typtype = 'e'",
  );
  const isOurs = ({ name }: { name: string }): boolean =>
    migrations.some(({ sql }) => ["TABLE", "TYPE", "TO"].some((word) => sql.includes(`${word} ${quoted(name)}`)));
  return {
    tables: tables.filter(isOurs),
    enums: enums.filter(isOurs).map(({ name }) => name),
    foreign: tables.filter((table) => !isOurs(table)).map(({ name }) => name),
  };
}
