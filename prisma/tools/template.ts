import { PGlite } from "@electric-sql/pglite";
import { createPglitePool } from "../src/embedded/pool.ts";
import { migrate, readMigrations } from "../src/migrations.ts";

/** A migrated, empty database as a tarball. Unpacking it takes a third of the time and half the memory of initdb. */
export async function createTemplate(): Promise<Uint8Array> {
  await using pglite = await PGlite.create();
  const pool = createPglitePool(pglite, console.error);
  await migrate(pool, await readMigrations());
  await pool.end();
  const tarball = await pglite.dumpDataDir("gzip");
  return new Uint8Array(await tarball.arrayBuffer());
}
