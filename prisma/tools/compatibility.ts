// The rule that lets the previous release's processes work on: see "Migrations" in CONTRIBUTING.md.
import { PGlite } from "@electric-sql/pglite";
import type { Migration } from "../src/migrating/files.ts";
import { indexesOf, withoutIndexesOn } from "../src/migrating/indexes.ts";
import { labelOf, readSchemaObjects, type SchemaObject, type SchemaObjects } from "./schema-objects.ts";

/** The comment by which a release says that its code no longer uses something. The next may remove it. */
const UNUSED = "unused";

/** These do not grow with the number of runs, so a migration may read or change their rows. */
const SMALL_TABLES = new Set(["Connection", "Dag", "Pool", "Process", "Setting", "Token", "Variable", "Worker"]);

/** What each migration does that the release before it could not live with. */
export async function findIncompatibilities(migrations: Migration[]): Promise<string[]> {
  await using pglite = await PGlite.create();
  const after = new Map<string, SchemaObjects>();
  const found: string[] = [];
  let standing: string[] = [];
  let lastDowntime = "";
  for (const migration of migrations) {
    // No process from before a downtime is left to break.
    if (!migration.needs) lastDowntime = migration.name;
    const released = after.get(migration.needs && migration.needs > lastDowntime ? migration.needs : lastDowntime);
    const tables = [...(released?.values() ?? [])].filter(({ kind }) => kind === "table").map(({ name }) => name);
    const scanned = await applyAndFindScans(pglite, migration, tables);
    const objects = await readSchemaObjects(pglite);
    after.set(migration.name, objects);
    if (!released) continue;
    const problems = [
      ...[...released].map(([label, old]) => changeProblem(label, old, objects.get(label), released)),
      ...[...objects].map(([label, added]) => !released.has(label) && additionProblem(label, added, objects, released)),
    ].filter((problem) => typeof problem === "string");
    // A difference from the release is still there after the migrations that follow.
    const own = problems.filter((problem) => !standing.includes(problem));
    own.push(...scanned.map((table) => `reads all of "${table}" while it holds up every process`));
    found.push(...own.map((problem) => `${migration.name} ${problem}.`));
    standing = problems;
  }
  return found;
}

/** In the order of a live upgrade. Gives those of the large tables that it reads, or rewrites, in its transaction. */
async function applyAndFindScans(pglite: PGlite, migration: Migration, tables: string[]): Promise<string[]> {
  const large = tables.filter((name) => !SMALL_TABLES.has(name));
  const scanned = await pglite.transaction(async (tx) => {
    const countScans = async (): Promise<Map<string, number>> => {
      const { rows } = await tx.query<{ name: string; scans: number }>(
        "SELECT relname AS name, (seq_scan + coalesce(idx_scan, 0))::int AS scans FROM pg_stat_xact_user_tables",
      );
      return new Map(rows.map(({ name, scans }) => [name, scans]));
    };
    const before = await countScans();
    await tx.exec(withoutIndexesOn(tables, migration));
    const counts = await countScans();
    return large.filter((name) => (counts.get(name) ?? 0) > (before.get(name) ?? 0));
  });
  for (const { table, statement } of indexesOf(migration)) if (tables.includes(table)) await pglite.exec(statement);
  return scanned;
}

function changeProblem(
  label: string,
  old: SchemaObject,
  now: SchemaObject | undefined,
  released: SchemaObjects,
): string | undefined {
  const owners = [labelOf("table", old.table ?? ""), ...old.columns.map((name) => labelOf("column", name, old.table))];
  if ([label, ...owners].some((each) => released.get(each)?.comment === UNUSED)) return undefined;
  if (!now) return `removes ${label}, which the previous release has not marked as unused`;
  if (now.definition !== old.definition) return `changes ${label} from (${old.definition}) to (${now.definition})`;
  if (old.default && now.default !== old.default) return `changes the default of ${label}`;
  return undefined;
}

function additionProblem(
  label: string,
  { kind, table, columns, omitted, refuses = "nothing", restricts }: SchemaObject,
  objects: SchemaObjects,
  released: SchemaObjects,
): string | undefined {
  const isReleased = (name?: string | null): boolean => released.has(labelOf("table", name ?? ""));
  if (isReleased(restricts)) {
    return `adds ${label}, which can refuse the previous release's deletes from "${restricts}". Give it onDelete: Cascade or SetNull`;
  }
  if (!isReleased(table)) return undefined;
  if (omitted === "error")
    return `adds ${label}, which the previous release does not fill. Give it a default, or allow null`;
  if (kind === "trigger") return `adds ${label}, which changes what the previous release's writes do`;

  const labels = columns.map((name) => labelOf("column", name, table));
  const isLeftNull = (column: string): boolean => !released.has(column) && objects.get(column)?.omitted === "null";
  if (refuses === "nothing" || (refuses === "rows without a null" && labels.some(isLeftNull))) return undefined;
  return `adds ${label}, which can refuse the previous release's writes. Only a unique index or a foreign key on a new column that they leave null can't`;
}
