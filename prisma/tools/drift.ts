import { readFile } from "node:fs/promises";
import { PGlite } from "@electric-sql/pglite";
import { openPglitePool } from "../src/embedded/pool.ts";
import type { Migration } from "../src/migrations.ts";
import { createSchemaEngine } from "./schema-engine.ts";

export function readSchema(): Promise<string> {
  return readFile(new URL("../schema.prisma", import.meta.url), "utf8");
}

/** The SQL that would take a database from what the migrations make to what the schema says, if they differ. */
export async function findDrift(migrations: Migration[], schema: string): Promise<string | undefined> {
  const pglite = await PGlite.create();
  for (const { sql } of migrations) await pglite.exec(sql);

  const { pool, close } = await openPglitePool(() => Promise.resolve(pglite), console.error);
  try {
    const engine = await createSchemaEngine(pool, schema);
    const files = [{ path: "schema.prisma", content: schema }];
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: "." },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? undefined : `${stdout?.trim()}\n`;
  } finally {
    await close();
  }
}
