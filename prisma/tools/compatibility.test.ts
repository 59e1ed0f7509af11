import { expect, test } from "vitest";
import { findIncompatibilities } from "./compatibility.ts";

const released = {
  name: "0001",
  sql: `
    CREATE TYPE "State" AS ENUM ('on', 'off');
    CREATE TABLE "Run" (id int PRIMARY KEY, state "State" NOT NULL DEFAULT 'on', a int, b int, c int, d int NOT NULL, old int);
    CREATE TABLE "Pool" (name text PRIMARY KEY, slots int);
    CREATE TABLE "Gone" (id int PRIMARY KEY);
    CREATE UNIQUE INDEX "Run_d_key" ON "Run"(d);
    CREATE INDEX "Run_old_idx" ON "Run"(old);
    COMMENT ON COLUMN "Run".old IS 'unused';
    COMMENT ON TABLE "Gone" IS 'unused'`,
};

function check(statements: string[]): Promise<string[]> {
  const next = statements.map((sql, index) => ({ name: `next_${index}`, sql, needs: released.name }));
  return findIncompatibilities([released, ...next]);
}

test("allows what the previous release can ignore", async () => {
  const problems = await check([
    `ALTER TABLE "Run" ADD key text, ADD tries int NOT NULL DEFAULT 0, ADD at timestamptz DEFAULT now(), ADD parent int`,
    `CREATE INDEX "Run_a_idx" ON "Run"(a) WHERE (a IS NOT NULL);\nCREATE UNIQUE INDEX "Run_key_key" ON "Run"(a, key);`,
    `ALTER TABLE "Run" ADD FOREIGN KEY (parent) REFERENCES "Run" ON DELETE SET NULL NOT VALID`,
    `CREATE TYPE "Kind" AS ENUM ('a'); CREATE TABLE "Event" (id int PRIMARY KEY, run int NOT NULL, kind "Kind" NOT NULL);
     ALTER TABLE "Event" ADD FOREIGN KEY (run) REFERENCES "Run" ON DELETE CASCADE`,
    `ALTER TYPE "Kind" ADD VALUE 'b'; ALTER TABLE "Event" RENAME kind TO sort`,
    `ALTER TABLE "Run" DROP old, ALTER d SET DEFAULT 0; DROP TABLE "Gone"; UPDATE "Pool" SET slots = 1`,
  ]);
  expect(problems).toEqual([]);
});

test("names each thing that would break it, or hold it up", async () => {
  const cases: [sql: string, problem: string][] = [
    [`ALTER TABLE "Pool" ADD rate int NOT NULL`, 'adds the column "Pool"."rate", which the previous release does not'],
    [`ALTER TYPE "State" ADD VALUE 'paused'`, 'changes the enum "State" from (on, off) to (on, off, paused)'],
    [`ALTER TABLE "Run" RENAME a TO z`, 'removes the column "Run"."a"'],
    [`COMMENT ON COLUMN "Run".b IS 'unused'; ALTER TABLE "Run" DROP b`, 'removes the column "Run"."b"'],
    [`ALTER TABLE "Pool" ALTER slots TYPE bigint`, 'changes the column "Pool"."slots" from (integer) to (bigint)'],
    [`ALTER TABLE "Run" ALTER d DROP NOT NULL`, 'changes the column "Run"."d"'],
    [`ALTER TABLE "Run" ALTER state DROP DEFAULT`, 'changes the default of the column "Run"."state"'],
    [`DROP INDEX "Run_d_key"`, 'removes the index "Run"."Run_d_key"'],
    [`CREATE UNIQUE INDEX "Run_c_key" ON "Run"(c);`, 'adds the index "Run"."Run_c_key", which can refuse'],
    [`ALTER TABLE "Pool" ADD code int DEFAULT 0 UNIQUE`, 'adds the index "Pool"."Pool_code_key", which can refuse'],
    [`ALTER TABLE "Run" ADD CONSTRAINT few CHECK (c < 9) NOT VALID`, 'adds the constraint "Run"."few", which can'],
    [`CREATE TABLE "Note" (run int REFERENCES "Run")`, `can refuse the previous release's deletes from "Run"`],
    [
      `CREATE TRIGGER quiet BEFORE UPDATE ON "Run" FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()`,
      'adds the trigger "Run"."quiet"',
    ],
    [`UPDATE "Run" SET c = 0`, 'reads all of "Run"'],
    [`ALTER TABLE "Run" ADD token uuid DEFAULT gen_random_uuid()`, 'reads all of "Run"'],
    [`create index on "Run" (c)`, 'reads all of "Run"'],
  ];
  expect(await check(cases.map(([sql]) => sql))).toEqual(
    cases.map(([, problem], index) =>
      expect.toSatisfy((found) => found.startsWith(`next_${index} `) && found.includes(problem), problem),
    ),
  );
});
