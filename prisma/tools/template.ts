import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import { runMigrations } from "bullmq";
import { packTar } from "modern-tar/fs";
import { runHousekeeping } from "../src/embedded/housekeeping.ts";
import { openPglitePool } from "../src/embedded/pool.ts";
import { migrate, readMigrations } from "../src/migrations.ts";

/** An empty database with Zonda's and BullMQ's tables, as a tarball. It opens with no recovery or housekeeping to do. */
export async function createTemplate(): Promise<Uint8Array> {
  const folder = await mkdtemp(join(tmpdir(), "zonda-template-"));
  try {
    const { pool, close } = await openPglitePool(() => PGlite.create(folder), console.error);
    await migrate(pool, await readMigrations(), { embedded: true });
    const client = await pool.connect();
    await runMigrations(client).finally(() => client.release());
    // Twice, since analysing the catalogue leaves dead statistics to vacuum.
    await runHousekeeping(pool);
    await runHousekeeping(pool);
    // Nothing makes another database here, and these two hold most of the files that a first start must write.
    await pool.query("UPDATE pg_database SET datistemplate = false");
    for (const name of ["template0", "template1"]) await pool.query(`DROP DATABASE ${name}`);
    await close();
    return gzipSync(await buffer(packTar(folder, { map: (header) => ({ ...header, uid: 0, gid: 0 }) })));
  } finally {
    await rm(folder, { recursive: true });
  }
}
