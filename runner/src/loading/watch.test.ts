import { existsSync, renameSync, rmSync, symlinkSync } from "node:fs";
import type { DagFile } from "@zonda/core/dags";
import { expect, onTestFinished, test } from "vitest";
import { dagSource, Project } from "../fixtures/project.ts";
import { DagFolder } from "./folder.ts";

/** Each list is kept as the DAG ids, or the name of the failure, of each file. */
async function watch(path: string, onLoad = async (_: DagFile[]) => {}) {
  const folder = new DagFolder({ folder: path, env: process.env, timeLimitMs: 600_000 });
  onTestFinished(() => folder.close());
  const lists: Record<string, string>[] = [];
  const errors: string[] = [];
  const describe = (file: DagFile) =>
    "failure" in file ? file.failure.name : file.manifests.map((m) => m.dagId).join();
  await folder.watch(
    async (files) => {
      await onLoad(files);
      lists.push(Object.fromEntries(files.map((file) => [file.path, describe(file)])));
    },
    (error) => errors.push(error.message),
  );
  return { lists, errors, expectList: (list: object) => expect.poll(() => lists.at(-1)).toEqual(list) };
}

test("follows saves, renames, ignore files, and folders that go and come back", async () => {
  using project = new Project({ "a.ts": dagSource('"a"'), "sub/deep/b.ts": dagSource('"b"') });
  const { lists, errors, expectList } = await watch(project.dags);
  await expectList({ "a.ts": "a", "sub/deep/b.ts": "b" });

  for (const id of ["a2", "a3"]) {
    project.write({ ".a.tmp": dagSource(`"${id}"`) });
    renameSync(project.path(".a.tmp"), project.path("a.ts"));
    await expectList({ "a.ts": id, "sub/deep/b.ts": "b" });
  }
  expect(lists.every((list) => "a.ts" in list)).toBe(true);

  renameSync(project.path("a.ts"), project.path("c.ts"));
  await expectList({ "c.ts": "a3", "sub/deep/b.ts": "b" });
  project.write({ ".zondaignore": "c.ts" });
  await expectList({ "sub/deep/b.ts": "b" });

  rmSync(project.path("sub"), { recursive: true });
  for (const id of ["b2", "b3"]) {
    project.write({ "sub/deep/b.ts": dagSource(`"${id}"`) });
    await expectList({ "sub/deep/b.ts": id });
  }
  renameSync(project.path("sub"), project.path("../away"));
  await expectList({});
  project.write({ "new/n.ts": dagSource('"n"') });
  await expectList({ "new/n.ts": "n" });
  expect(errors).toEqual([]);
});

test.each([
  ["a file outside the folder", "../lib/deep/id", "../lib/deep/id.ts"],
  ["an alias", "@lib/id", "../lib/id.ts"],
  ["a package", "@scope/id", "../node_modules/@scope/id/index.js"],
])("reloads when %s that was missing appears, and when it changes", async (_, specifier, file) => {
  using project = new Project({
    "a.ts": dagSource("id", { top: `import { id } from "${specifier}";` }),
    "../tsconfig.json": '{ "compilerOptions": { "paths": { "@lib/*": ["./lib/*"] } } }',
  });
  const { expectList } = await watch(project.dags);
  await expectList({ "a.ts": "ImportError" });
  for (const id of ["one", "two"]) {
    const isPackage = file.includes("node_modules");
    project.write({ [file]: `export const id = "${id}"` });
    if (isPackage) project.write({ [`${file}/../package.json`]: '{ "type": "module", "main": "index.js" }' });
    await expectList({ "a.ts": id });
  }
});

test("reloads when a tsconfig that the nearest one extends changes", async () => {
  const paths = (to: string) => `\uFEFF{ "compilerOptions": { "paths": { "@id": ["./${to}.ts"] } } }`;
  using project = new Project({
    "a.ts": dagSource("id", { top: 'import { id } from "@id";' }),
    "../tsconfig.json": '{ /* shared */ "extends": ["./middle"], }',
    "../middle.json": '{ "extends": "./lib/base.json" }',
    "../lib/base.json": paths("one"),
    "../lib/one.ts": 'export const id = "one"',
    "../lib/two.ts": 'export const id = "two"',
  });
  const { expectList } = await watch(project.dags);
  await expectList({ "a.ts": "one" });
  project.write({ "../lib/base.json": paths("two") });
  await expectList({ "a.ts": "two" });
});

test("reports a regular expression in an .airflowignore, and goes on once it is a glob", async () => {
  using project = new Project({ "a.ts": dagSource('"a"'), "a_old.ts": dagSource('"old"') });
  const { errors, expectList } = await watch(project.dags);
  project.write({ ".airflowignore": ".*_old" });
  await expect.poll(() => errors.join()).toContain("looks like a regular expression");
  project.write({ ".airflowignore": "*_old.ts" });
  await expectList({ "a.ts": "a" });
});

test("follows a link that is swapped, as one change", async () => {
  const release = (name: string) => ({
    [`${name}/dags/a.ts`]: dagSource(`"a-${name}"`),
    [`${name}/dags/${name}.ts`]: dagSource(`"${name}"`),
  });
  using project = new Project({ ...release("v1"), ...release("v2") });
  symlinkSync("v1", project.path("current"));
  const { expectList } = await watch(project.path("current/dags"));
  await expectList({ "a.ts": "a-v1", "v1.ts": "v1" });

  symlinkSync("v2", project.path("next"));
  renameSync(project.path("next"), project.path("current"));
  rmSync(project.path("v1"), { recursive: true });
  await expectList({ "a.ts": "a-v2", "v2.ts": "v2" });
  project.write({ "v2/dags/a.ts": dagSource('"edited"') });
  await expectList({ "a.ts": "edited", "v2.ts": "v2" });
});

test("a file that hangs holds back nothing, never looks removed, and can be mended", async () => {
  const hanging = dagSource('"h"', { top: "await new Promise((resolve) => setTimeout(resolve, 1e7));" });
  using project = new Project({ "a.ts": dagSource('"a"'), "h.ts": hanging });
  const { lists, expectList } = await watch(project.dags);
  await expectList({ "a.ts": "a", "h.ts": "StillLoading" });
  project.write({ "a.ts": dagSource('"a2"') });
  await expectList({ "a.ts": "a2", "h.ts": "StillLoading" });
  project.write({ "h.ts": dagSource('"h"') });
  await expectList({ "a.ts": "a2", "h.ts": "h" });
  project.write({ "h.ts": hanging });
  await expectList({ "a.ts": "a2", "h.ts": "StillLoading" });
  expect(lists.every((list) => "h.ts" in list)).toBe(true);
});

test("a file that is loading is reported as such at once when a DAG may have moved to it", async () => {
  const top = "await new Promise((resolve) => setTimeout(resolve, 1e7));";
  using project = new Project({ "a.ts": dagSource('"a"'), "b.ts": dagSource('"b"') });
  const { lists, expectList } = await watch(project.dags);
  project.write({ "b.ts": dagSource('"a"', { top }) });
  rmSync(project.path("a.ts"));
  await expectList({ "b.ts": "StillLoading" });
  expect(lists).not.toContainEqual({ "b.ts": "b" });
});

test("a folder that vanishes is an error, not an empty list, until it is back", async () => {
  using project = new Project({ "a.ts": dagSource('"a"') });
  const { lists, errors, expectList } = await watch(project.dags);
  renameSync(project.dags, project.path("../away"));
  await expect.poll(() => errors).toEqual([expect.stringMatching(/no folder/)]);
  project.write({ "b.ts": dagSource('"b"') });
  await expectList({ "b.ts": "b" });
  expect(lists).not.toContainEqual({});
});

test("lists are handed on one at a time, and one that is refused is offered again", async () => {
  using project = new Project({ "a.ts": dagSource('"a"') });
  let [calls, active, most] = [0, 0, 0];
  const { errors, expectList } = await watch(project.dags, async () => {
    most = Math.max(most, ++active);
    const call = ++calls;
    if (call === 2) {
      project.write({ "a.ts": dagSource('"a3"', { top: 'require("fs").writeFileSync(__dirname + "/loaded", "");' }) });
      await expect.poll(() => existsSync(project.path("loaded"))).toBe(true);
    }
    active--;
    if (call === 3) throw new Error("database away");
  });
  project.write({ "a.ts": dagSource('"a2"') });
  await expectList({ "a.ts": "a3" });
  expect([most, errors]).toEqual([1, ["database away"]]);
});
