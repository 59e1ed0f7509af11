import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MANIFEST_FORMAT } from "@zonda/core/dags";
import { readMigrations, readReleases } from "@zonda/prisma/migrations";
import { copyBuild } from "../faults/private-build.ts";
import { CHECKOUT } from "../support/cli.ts";

/** It changes every table that a task's way through a run writes to. */
const MIGRATION = `
${["Dag", "DagRun", "TaskInstance", "Attempt", "Execution", "Value", "LogChunk", "Worker"]
  .map((table) => `ALTER TABLE "${table}" ADD COLUMN "writtenByNext" BOOLEAN NOT NULL DEFAULT false;`)
  .join("\n")}
CREATE TABLE "Label" ("runKey" UUID NOT NULL REFERENCES "DagRun" ON DELETE CASCADE);
CREATE INDEX "DagRun_writtenByNext_idx" ON "DagRun"("writtenByNext", "dagId");
CREATE INDEX "TaskInstance_endedAt_idx" ON "TaskInstance"("endedAt");
`;

const CHANGES = new Map([
  [`MANIFEST_FORMAT = ${MANIFEST_FORMAT};`, `MANIFEST_FORMAT = ${MANIFEST_FORMAT + 1};`],
  [`UPDATE "DagRun" AS run SET`, `UPDATE "DagRun" AS run SET "writtenByNext" = true,`],
]);

/** The release after this build: it has another migration, code that needs it, and the next format. Gives its command. */
export async function makeNextBuild(folder: string): Promise<string> {
  const command = copyBuild(CHECKOUT, folder);
  const migrations = join(folder, "prisma", "migrations");
  const thisBuild = { migration: (await readMigrations()).at(-1)?.name };
  writeFileSync(join(migrations, "releases.json"), JSON.stringify([...(await readReleases()), thisBuild]));
  mkdirSync(join(migrations, "9999_next"));
  writeFileSync(join(migrations, "9999_next", "migration.sql"), MIGRATION);

  const files = readdirSync(join(folder, "dist")).filter((name) => name.endsWith(".js"));
  const paths = files.map((name) => join(folder, "dist", name));
  for (const [code, changed] of CHANGES) {
    const holders = paths.filter((path) => readFileSync(path, "utf8").includes(code));
    if (holders.length === 0) throw new Error(`Update next-build.ts: the build no longer holds ${code}`);
    for (const path of holders) writeFileSync(path, readFileSync(path, "utf8").replaceAll(code, changed));
  }
  return command;
}
