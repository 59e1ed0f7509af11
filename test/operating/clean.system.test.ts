import { afterAll, expect, test } from "vitest";
import { clean } from "../../engine/src/retention/clean.ts";
import { Project } from "../support/cli.ts";
import { startPostgres } from "../support/servers.ts";
import { Stack } from "../support/stack.ts";
import { cleanCases } from "./clean.cases.ts";

const postgres = await startPostgres();
const databaseUrl = await postgres.createDatabase();
const stack = await Stack.start({ databaseUrl });
afterAll(() => stack[Symbol.asyncDispose]().then(() => postgres.stop()));

test("the command passes over a run that is held, and deletes only when told to", async () => {
  const { engine } = stack;
  await stack.define("asked", "{}", `d.task("a", () => 1);`);
  const key = await stack.trigger("asked", { logicalDate: "2026-01-01" });
  await stack.finished(key);
  await stack.run("asked");
  await engine.runs.transact(async (runs) => {
    await runs.lock([key]);
    expect(await clean(engine, { before: new Date() })).toMatchObject({ runs: 0 });
  });

  await using project = await Project.create({}, { ZONDA_DATABASE_URL: databaseUrl });
  const args = ["db", "clean", "--older-than", "0s", "--dag", "asked"];
  expect((await project.run(...args, "--dry-run", "--yes")).stdout).toContain("This would delete 1 run from before");
  expect(await project.run(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining("Add --yes") });
  expect((await project.json(...args, "--yes")).json).toMatchObject({ runs: 1 });
  expect(await engine.prisma.auditEntry.findMany()).toMatchObject([{ action: "clean", details: { runs: 1 } }]);
});

cleanCases(() => stack);
