import type { PGlite } from "@electric-sql/pglite";

/** Something in the schema that code may depend on. */
export interface SchemaObject {
  kind: "table" | "column" | "enum" | "index" | "constraint" | "trigger" | "function" | "view";
  name: string;
  /** That it is, or is part of. */
  table: string | null;
  definition: string;
  comment: string | null;
  /** Those of `table` that a column is, or that an index or a constraint is on. */
  columns: string[];
  /** What a column gets from an INSERT that leaves it out. */
  omitted?: "null" | "default" | "error";
  /** Of a column. */
  default?: string | null;
  /** Of an index or a constraint. */
  refuses?: "nothing" | "rows without a null" | "any row";
  /** The table whose deletes a foreign key can refuse. */
  restricts?: string | null;
}

const COLUMN_NAMES = (table: string, numbers: string): string =>
  `array(SELECT attname FROM pg_attribute WHERE attrelid = ${table} AND attnum = ANY(${numbers}))`;

/** A primary key or a unique constraint is listed as its index, and NOT NULL with its column. */
const OBJECTS = `
  WITH own AS (SELECT oid, relname, relkind FROM pg_class WHERE relnamespace = current_schema()::regnamespace)
  SELECT json_build_object('kind', CASE relkind WHEN 'r' THEN 'table' ELSE 'view' END, 'name', relname, 'table', relname,
    'definition', coalesce(pg_get_viewdef(oid), ''), 'comment', obj_description(oid, 'pg_class')) AS object
  FROM own WHERE relkind IN ('r', 'v')
  UNION ALL
  SELECT json_build_object('kind', 'column', 'name', attname, 'table', relname, 'columns', ARRAY[attname],
    'definition', format_type(atttypid, atttypmod) || CASE WHEN attnotnull THEN ' NOT NULL' ELSE '' END,
    'comment', col_description(attrelid, attnum), 'default', pg_get_expr(adbin, adrelid),
    'omitted', CASE WHEN atthasdef OR attidentity <> '' THEN 'default' WHEN attnotnull THEN 'error' ELSE 'null' END)
  FROM own JOIN pg_attribute ON attrelid = own.oid LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
  WHERE relkind = 'r' AND attnum > 0 AND NOT attisdropped
  UNION ALL
  SELECT json_build_object('kind', 'index', 'name', (SELECT relname FROM own WHERE oid = indexrelid), 'table', relname,
    'columns', ${COLUMN_NAMES("indrelid", "(indkey::int2[])[0:indnkeyatts - 1]")},
    'definition', pg_get_indexdef(indexrelid), 'comment', obj_description(indexrelid, 'pg_class'),
    'refuses', CASE WHEN indnullsnotdistinct THEN 'any row' WHEN indisunique THEN 'rows without a null' ELSE 'nothing' END)
  FROM own JOIN pg_index ON indrelid = own.oid
  UNION ALL
  SELECT json_build_object('kind', 'constraint', 'name', conname, 'table', relname,
    'columns', ${COLUMN_NAMES("conrelid", "conkey")},
    'definition', replace(pg_get_constraintdef(c.oid), ' NOT VALID', ''), 'comment', obj_description(c.oid, 'pg_constraint'),
    'refuses', CASE WHEN contype = 'f' AND confmatchtype = 's' THEN 'rows without a null' ELSE 'any row' END,
    'restricts', (SELECT relname FROM own WHERE oid = confrelid AND confdeltype NOT IN ('c', 'n')))
  FROM own JOIN pg_constraint AS c ON conrelid = own.oid WHERE contype IN ('c', 'f', 'x')
  UNION ALL
  SELECT json_build_object('kind', 'trigger', 'name', tgname, 'table', relname,
    'definition', pg_get_triggerdef(t.oid), 'comment', obj_description(t.oid, 'pg_trigger'))
  FROM own JOIN pg_trigger AS t ON tgrelid = own.oid WHERE NOT tgisinternal
  UNION ALL
  SELECT json_build_object('kind', 'enum', 'name', typname, 'comment', obj_description(oid, 'pg_type'),
    'definition', (SELECT string_agg(enumlabel, ', ' ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = pg_type.oid))
  FROM pg_type WHERE typnamespace = current_schema()::regnamespace AND typtype = 'e'
  UNION ALL
  SELECT json_build_object('kind', 'function', 'name', oid::regprocedure::text,
    'definition', pg_get_functiondef(oid), 'comment', obj_description(oid, 'pg_proc'))
  FROM pg_proc WHERE pronamespace = current_schema()::regnamespace AND prokind <> 'a'`;

/** By a name for people, such as `the column "Dag"."paused"`. */
export type SchemaObjects = Map<string, SchemaObject>;

export function labelOf(kind: SchemaObject["kind"], name: string, table?: string | null): string {
  return `the ${kind} ${table && table !== name ? `"${table}".` : ""}"${name}"`;
}

export async function readSchemaObjects(pglite: PGlite): Promise<SchemaObjects> {
  const { rows } = await pglite.query<{ object: SchemaObject }>(OBJECTS);
  return new Map(
    rows.map(({ object }) => [
      labelOf(object.kind, object.name, object.table),
      { ...object, table: object.table ?? null, columns: object.columns ?? [] },
    ]),
  );
}
