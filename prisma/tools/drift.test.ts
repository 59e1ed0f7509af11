import { expect, test } from "vitest";
import { findDrift } from "./drift.ts";

const schema = `
  generator client {
    provider        = "prisma-client"
    previewFeatures = ["partialIndexes"]
  }
  datasource db {
    provider = "postgresql"
  }
  model Job {
    id    Int  @id
    due   Int?
    tries Int?
    @@index([due], where: raw("(due IS NOT NULL)"))
  }`;

test("finds a missing column and an index with another condition, and the SQL it gives mends them", async () => {
  const behind = {
    name: "0001_jobs",
    sql: `CREATE TABLE "Job" (id int PRIMARY KEY, due int); CREATE INDEX "Job_due_idx" ON "Job" (due) WHERE due > 0`,
  };
  const sql = await findDrift([behind], schema);
  expect(sql).toMatch(/ADD COLUMN\s+"tries"/);
  expect(sql).toContain("WHERE (due IS NOT NULL)");
  expect(await findDrift([behind, { name: "0002_tries", sql }], schema)).toBeUndefined();
});
