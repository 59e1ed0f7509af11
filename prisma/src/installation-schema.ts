import pg from "pg";

/** Where in its database an installation is. */
export interface Schema {
  /** Of Zonda's own tables. */
  name: string;
  /** Of BullMQ's. */
  queue: string;
}

/** That of an embedded database, and of an installation from before Zonda had a schema of its own. */
export const PUBLIC_SCHEMA: Schema = { name: "public", queue: "bullmq" };

const DEFAULT_NAME = "zonda";

/** Such a name needs no quotes, leaves room for what is added to it, and is not that of another's queue. */
const VALID_NAME = /^(?!pg_|(.*_)?bullmq$)[a-z_][a-z0-9_]{0,47}$/;

interface Found {
  name: string;
  hasTables: boolean;
  isUsable: boolean;
}

/** BullMQ's statements, like Zonda's, name tables without their schema. */
export function searchPathOf({ name, queue }: Schema): string[] {
  return [name, queue];
}

/** Finds the installation that a URL's `schema` means. With `create`, it makes the schemas of a new one. */
export async function findSchema(pool: pg.Pool, asked: string | undefined, create: boolean): Promise<Schema> {
  const client = await pool.connect();
  try {
    await client.query("BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(hashtext('zonda schemas'))");
    const { rows } = await client.query<Found>(`
      SELECT nspname AS name, has_schema_privilege(oid, 'USAGE') AS "isUsable",
        EXISTS (SELECT FROM pg_class WHERE relname = '_zonda_migrations' AND relnamespace = space.oid) AS "hasTables"
      FROM pg_namespace AS space`);
    const found = new Map(rows.map((row) => [row.name, row]));
    const schema = choose(asked, found);
    // The search path would pass over it in silence.
    if (found.get(schema.name)?.isUsable === false) {
      throw new Error(`The database's role may not use the schema "${schema.name}". Make the role its owner.`);
    }
    const missing = searchPathOf(schema).filter((name) => !found.has(name));
    if (create && schema !== PUBLIC_SCHEMA) await createSchemas(client, missing);
    await client.query("COMMIT");
    return schema;
  } finally {
    client.release(true);
  }
}

/** Earlier releases ignored `schema`, so their URLs may name any. None of them made a schema that ends in `_bullmq`. */
function choose(asked: string | undefined, found: ReadonlyMap<string, Found>): Schema {
  const name = asked ?? DEFAULT_NAME;
  const schema = { name, queue: `${name}_bullmq` };
  if (found.get("public")?.hasTables && !found.has("public_bullmq")) {
    if (name === "public" || !(found.get(name)?.hasTables || found.has(schema.queue))) return PUBLIC_SCHEMA;
    if (asked === undefined) {
      const advice = `Say which you mean: add schema=public or schema=${name} to the database URL.`;
      throw new Error(`The database has an installation in the schema "public" and another in "${name}". ${advice}`);
    }
  }
  if (VALID_NAME.test(name)) return schema;
  throw new Error(
    "In the database URL, schema must be at most 48 lower-case letters, digits and underscores. " +
      "It may not begin with a digit or pg_, or end in bullmq.",
  );
}

async function createSchemas(client: pg.ClientBase, names: string[]): Promise<void> {
  if (names.length === 0) return;
  const statements = names.map((name) => `CREATE SCHEMA ${pg.escapeIdentifier(name)}`);
  await client.query(statements.join(";")).catch((cause: Error) => {
    const advice = statements.map((statement) => `${statement} AUTHORIZATION <Zonda's role>;`).join(" ");
    throw new Error(`Cannot make Zonda's schemas: ${cause.message}. Have an administrator run: ${advice}`, { cause });
  });
}
