import { PGlite } from "@electric-sql/pglite";
import { openPglitePool } from "../src/embedded/pool.ts";
import { migrate, readMigrations } from "../src/migrations.ts";

/** A migrated, empty database as a tarball. Unpacking it takes a third of the time and half the memory of initdb. */
export async function createTemplate(): Promise<Uint8Array> {
  const pglite = await PGlite.create();
  const { pool, close } = await openPglitePool(() => Promise.resolve(pglite), console.error);
  await migrate(pool, await readMigrations());
  const tarball = await pglite.dumpDataDir("gzip");
  await close();
  return new Uint8Array(await tarball.arrayBuffer());
}
