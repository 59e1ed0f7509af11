import { rm } from "node:fs/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { dagFile, Project } from "../support/cli.ts";

const project = await Project.create({ "dags/.keep": "" });
beforeAll(async () => {
  await project.dev();
});
afterAll(() => project[Symbol.asyncDispose]());

test("a deploy sends only new bundles, keeps a broken file's DAGs, and removes all only when told to", async () => {
  await project.write({
    "ci/a.ts": dagFile("a", `d.task("t");`),
    "ci/b.ts": dagFile("b", `d.task("t");`),
    "ci/sum.ts": "export const n = 1;",
  });
  expect(await project.json("deploy", "ci")).toMatchObject({
    code: 0,
    json: { source: "default", changed: ["a", "b"], errors: [], bundlesSent: 2 },
  });

  await project.write({ "ci/b.ts": "\nexport default (", "ci/c.ts": dagFile("c", `d.task("t");`) });
  const errors = [{ file: "ci/b.ts", failure: { source: { line: 2 } } }];
  expect(await project.json("deploy", "ci")).toMatchObject({
    code: 1,
    json: { changed: ["c"], removed: [], errors, bundlesSent: 1 },
  });

  for (const name of "abc") await rm(project.path(`ci/${name}.ts`));
  expect(await project.run("deploy", "ci")).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("nothing was deployed"),
  });
  expect(await project.run("deploy", "ci", "--allow-empty")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Removed \w, \w, \w/),
  });
});

test("a token is printed alone, works in zonda dev, and is revoked", async () => {
  const made = await project.run("tokens", "create", "ana", "--role", "operator", "--expires", "30d");
  expect(made).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^zonda_\S+\n$/),
    stderr: expect.stringContaining("not shown again"),
  });
  expect((await project.run("tokens", "list")).stdout).toMatch(/^ana +operator +\S+ +dev +\d{4}-/m);

  const env = { ZONDA_URL: (await project.address()).url, ZONDA_TOKEN: made.stdout };
  await using ana = await Project.create({ "dags/a.ts": dagFile("a", `d.task("t");`) }, env);
  expect(await ana.run("deploy")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"ana" has the role operator'),
  });
  expect(await project.json("tokens", "revoke", "ana")).toMatchObject({ code: 0, json: { name: "ana" } });
  expect(await ana.run("pools", "list")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("does not accept this token"),
  });
});
