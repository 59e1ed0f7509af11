import type { SqlColumn, SqlTable } from "../sql/driver.ts";
import type { SmallQuery } from "../sql/row-stream.ts";
import { limitsOf } from "./type-limits.ts";

/** The sequence is that of an identity, or else the one that is the whole of the default, as a serial's is. */
const COLUMNS = `SELECT attname, atttypid::int8, atttypmod, attidentity = 'a', (CASE
    WHEN attidentity <> '' THEN pg_get_serial_sequence(attrelid::regclass::text, attname)::regclass
    WHEN atttypid::regtype::text IN ('smallint', 'integer', 'bigint', 'numeric') THEN (
      SELECT seqrelid::regclass FROM pg_attrdef d
      JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid AND refclassid = 'pg_class'::regclass
      JOIN pg_sequence ON seqrelid = refobjid
      WHERE adrelid = attrelid AND adnum = attnum AND pg_get_expr(adbin, adrelid) ~ '^nextval[(].*::regclass[)]$' LIMIT 1)
  END)::text, quote_ident(attname)
  FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped`;

export async function openTable(ask: SmallQuery, table: string, written: readonly SqlColumn[]): Promise<SqlTable> {
  const described = new Map((await ask(COLUMNS, [table])).map(([name, ...rest]) => [name, rest]));
  const columns: SqlColumn[] = [];
  const counted: { column: string; sequence: string }[] = [];
  let overrides = false;
  for (const { name } of written) {
    const [oid, modifier, isAlwaysGenerated, sequence, quoted] = described.get(name) ?? [];
    columns.push(await limitsOf(ask, name, Number(oid), Number(modifier)));
    if (sequence) counted.push({ column: String(quoted), sequence: String(sequence) });
    overrides ||= isAlwaysGenerated === true;
  }
  return {
    columns,
    beforeValues: overrides ? "OVERRIDING SYSTEM VALUE" : undefined,
    async finish() {
      for (const { column, sequence } of counted) await advance(ask, table, column, sequence);
    },
  };
}

/** Moves a sequence past the column's values by its own steps, and never back, since other tables may share it. */
async function advance(ask: SmallQuery, table: string, column: string, sequence: string): Promise<void> {
  // Of two transfers that end together, the one with the lower values could otherwise set it last.
  await ask("SELECT pg_advisory_xact_lock('pg_sequence'::regclass::int, $1::regclass::int)", [sequence]);
  const [[step, least, most, mayRead] = []] = await ask(
    "SELECT seqincrement, seqmin, seqmax, has_sequence_privilege(seqrelid, 'SELECT') FROM pg_sequence WHERE seqrelid = $1::regclass",
    [sequence],
  );
  const refusal = new Error(
    `The sequence ${sequence} would give out again what was written into ${column}. Grant the login SELECT and UPDATE on it, or leave the column out of the query.`,
  );
  if (!mayRead) throw refusal;
  const [[target, mayMove] = []] = await ask(
    `SELECT (last_value + div(furthest - last_value, $1) * $1)::int8, has_sequence_privilege($4, 'UPDATE')
    FROM ${sequence}, (SELECT ${Number(step) > 0 ? "max" : "min"}(${column})::numeric AS furthest FROM ${table} WHERE ${column} BETWEEN $2 AND $3) AS written
    WHERE (furthest - last_value) / $1 >= is_called::int`,
    [step ?? null, least ?? null, most ?? null, sequence],
  );
  if (target === undefined) return;
  if (!mayMove) throw refusal;
  await ask("SELECT setval($1, $2)", [sequence, target]);
}
