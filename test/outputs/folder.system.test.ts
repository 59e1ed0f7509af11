import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderObjects } from "../../engine/src/outputs/folder.ts";
import { Project } from "../support/cli.ts";
import { storeCases } from "./store.cases.ts";

storeCases(async () => {
  const root = await mkdtemp(join(tmpdir(), "zonda outputs-"));
  const folder = join(root, "not yet made");
  return {
    location: { folder },
    objects: folderObjects(folder),
    [Symbol.asyncDispose]: () => rm(root, { recursive: true }),
  };
});

test("the commands use the store that .env names", async () => {
  await using project = await Project.create({
    ".env": "ZONDA_OUTPUT_STORE=large outputs",
    "dags/big.ts": `import { dag } from "zonda"; export default dag("big", {}, (d) => d.task("make", () => "x".repeat(70_000)));`,
  });
  const objects = async () =>
    (await readdir(project.path("large outputs"))).filter((name) => !name.startsWith("zonda-"));
  const dev = await project.dev();
  for (const _ of [1, 2]) expect((await project.run("trigger", "big", "--wait")).code).toBe(0);
  await dev.stop();
  expect(await objects()).toHaveLength(2);
  expect((await project.run("db", "clean", "--older-than", "1ms", "--yes")).stdout).toContain("Deleted 1 run");
  expect(await objects()).toHaveLength(1);
  expect((await project.run("db", "export", "whole")).code).toBe(0);
  await project.write({ ".env": "" });
  expect((await project.run("db", "export", "partial")).stderr).toContain("Set ZONDA_OUTPUT_STORE");
});
