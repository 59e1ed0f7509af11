import { afterAll, expect, test } from "vitest";
import { dagFile, Project } from "../support/cli.ts";

const project = await Project.create({
  "dags/sync.ts": dagFile(
    "sync",
    `d.task("move", async ({ state }) => state.set("cursor", (await state.get("cursor", { default: 0 })) + 1));
     d.task("look", { cache: { for: "1d" } }, () => "found");`,
  ),
});
afterAll(() => project[Symbol.asyncDispose]());

const printed = async (...args: string[]): Promise<string> => (await project.run(...args)).stdout;

test("zonda run starts with a state, and prints the last", async () => {
  expect(await printed("run", "dags/sync.ts", "--state", '{"cursor": 40}')).toContain('The state "cursor" is now 41');
});

test("the command shows and resets state, and names the run that a result came from", async () => {
  await project.dev();
  await printed("trigger", "sync", "--run-id", "r1", "--wait");
  const { json } = await project.json("trigger", "sync", "--run-id", "r2", "--wait");
  expect(json.tasks[1]).toMatchObject({ output: "found", cachedFrom: "r1" });
  const [shown, listed, unasked] = await Promise.all([
    printed("runs", "show", "sync", "r2"),
    printed("state", "list", "sync"),
    project.run("state", "reset", "sync"),
  ]);
  expect(shown).toContain("It reused the result of the run r1.");
  expect(listed).toMatch(/cursor +2 +move in r2/);
  expect(unasked.stderr).toContain("Add --yes");
  expect((await project.json("state", "reset", "sync", "cursor", "--yes")).json).toEqual({ reset: 1 });
  expect(await printed("state", "reset", "sync", "cursr", "--yes")).toMatch(/^Nothing was reset/);
});
