import { mkdir, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { readMigrations } from "../src/migrations.ts";
import { migrationsFolder } from "../src/package-files.ts";
import { findDrift, readSchema } from "./drift.ts";

const [name = "", ...extra] = process.argv.slice(2);
if (!/^[a-z][a-z0-9_-]*$/.test(name) || extra.length > 0) {
  console.error("Usage: npm run db:migration -- <name>, with a name in lower case such as add_pools.");
  process.exit(2);
}

const migrations = await readMigrations();
const drift = await findDrift(migrations, await readSchema());
if (drift) {
  const folder = join(migrationsFolder, `${String(migrations.length + 1).padStart(4, "0")}_${name}`);
  await mkdir(folder);
  await writeFile(join(folder, "migration.sql"), drift);
  console.log(`Wrote ${relative(".", join(folder, "migration.sql"))}.`);
} else {
  console.log("The migrations already match the schema, so none was written.");
}
