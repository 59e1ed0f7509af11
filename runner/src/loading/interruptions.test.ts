import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { listProcesses } from "../child/leftovers/process-table.ts";
import { dagSource, Project } from "../fixtures/project.ts";
import { Tasks } from "../fixtures/tasks.ts";
import { DagFolder } from "./folder.ts";

const children = () => listProcesses().filter(({ parent }) => parent === process.pid);

test("files load after a signal has ended esbuild's process", async () => {
  using project = new Project({ "a.ts": dagSource('"a"') });
  const folder = new DagFolder({ folder: project.dags, env: process.env });
  await folder.load();
  const services = children().filter(({ command }) => command.endsWith("esbuild"));
  expect(services).toHaveLength(1);
  process.kill(services[0].pid, "SIGTERM");
  project.write({ "b.ts": dagSource('"b"'), "c.ts": dagSource('"c"') });
  const files = await folder.load().finally(() => folder.close());
  expect(files).toMatchObject(["a", "b", "c"].map((dagId) => ({ manifests: [{ dagId }] })));
});

test("a runner that a signal ends as it starts is replaced, and its call is made", async () => {
  const once = `const fs = require("node:fs"), mark = __filename + ".seen";
    if (fs.existsSync(__filename + ".on") && !fs.existsSync(mark)) { fs.writeFileSync(mark, ""); process.kill(process.pid, "SIGTERM"); }`;
  using hooks = new Project({ "once.cjs": once });
  await using tasks = new Tasks({}, { NODE_OPTIONS: `--require ${JSON.stringify(hooks.path("once.cjs"))}` });
  const bundle = await tasks.load("() => 1");
  hooks.write({ "once.cjs.on": "" });
  expect(await tasks.run(bundle)).toMatchObject({ output: 1 });
  expect(existsSync(hooks.path("once.cjs.seen"))).toBe(true);
});

test("a sleep does not use up the time that a file has to load", async () => {
  using project = new Project();
  const [begun, go] = [project.path("begun"), project.path("go")];
  const top = `import fs from "node:fs"; fs.writeFileSync(${JSON.stringify(begun)}, "");
    while (!fs.existsSync(${JSON.stringify(go)})) await new Promise((resolve) => setTimeout(resolve, 10));`;
  project.write({ "a.ts": dagSource('"a"', { top }) });
  const folder = new DagFolder({ folder: project.dags, env: process.env, timeLimitMs: 4_000 });
  const loading = folder.load().finally(() => folder.close());
  await expect.poll(() => existsSync(begun)).toBe(true);
  // To its timers, this is the same as a sleep.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4_500);
  setTimeout(() => project.write({ go: "" }), 100);
  expect(await loading).toMatchObject([{ manifests: [{ dagId: "a" }] }]);
});
