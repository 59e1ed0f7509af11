import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, onTestFinished, test } from "vitest";
import { CHECKOUT, runTool } from "./support/cli.ts";

const mayImport = {
  core: [],
  sdk: ["core"],
  operators: ["sdk"],
  client: ["core"],
  runner: ["core", "sdk"],
  prisma: [],
  engine: ["core", "prisma"],
  worker: ["core", "runner", "engine"],
  server: ["core", "engine"],
  ui: ["core", "client"],
  "vscode-extension": ["core", "client", "ui"],
  cli: ["core", "sdk", "operators", "client", "runner", "prisma", "engine", "worker", "server"],
};

/** Lints the files under the project's own rules, and returns those that break `rule`. */
function breaking(rule, files) {
  const folder = mkdtempSync(join(tmpdir(), "zonda-imports-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(CHECKOUT, ".oxlintrc.json"), join(folder, ".oxlintrc.json"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const { stdout } = runTool(folder, "oxlint/bin/oxlint", "--format=json");
  const faults = JSON.parse(stdout).diagnostics.filter(({ code, severity }) => code === rule && severity === "error");
  return new Set(faults.map(({ filename }) => filename));
}

test("each room may import exactly the rooms below it", () => {
  const rooms = Object.keys(mayImport);
  const pairs = rooms.flatMap((from) => rooms.filter((to) => to !== from).map((to) => ({ from, to })));
  const path = ({ from, to }) => `${from}/src/${to}.ts`;
  const entry = ({ to }) => (to === "sdk" ? "operator-kit" : "folder");
  const files = Object.fromEntries(pairs.map((pair) => [path(pair), `import "@zonda/${pair.to}/${entry(pair)}";`]));
  const forbidden = pairs.filter(({ from, to }) => !mayImport[from].includes(to)).map(path);
  expect(breaking("eslint(no-restricted-imports)", files)).toEqual(new Set(forbidden));
});

test("there is no way round it", () => {
  const forbidden = {
    "core/src/type.ts": `import type { Run } from "@zonda/engine/run";`,
    "core/src/lazy.ts": `await import("@zonda/engine/run");`,
    "core/src/passed-on.ts": `export * from "@zonda/engine/run";`,
    "core/src/relative.ts": `import "../../engine/src/run.ts";`,
    "core/src/deep/relative.ts": `import "../../../engine/src/deep/run.ts";`,
    "engine/src/private.ts": `import "@zonda/core/planner/plan";`,
    "operators/src/inside.ts": `import "@zonda/sdk/runtime";`,
    "server/src/no-caller.ts": `import { openEngine } from "@zonda/engine";`,
    "sdk/src/authoring/layer.ts": `import "../runtime/execute.ts";`,
    "sdk/src/templates/deep/layer.ts": `import "../../authoring/dag.ts";`,
    "engine/src/public.ts": `import "zonda/testing";`,
  };
  const allowed = {
    "prisma/tools/own.ts": `import "../src/migrations.ts";`,
    "sdk/src/runtime/layer.ts": `import "../authoring/dag.ts";`,
    "core/src/deep/own.ts": `import "../a.ts";`,
  };
  const faults = breaking("eslint(no-restricted-imports)", { ...forbidden, ...allowed });
  expect(faults).toEqual(new Set(Object.keys(forbidden)));
});

test("no import runs in a circle, not even one of types", () => {
  const circle = {
    "core/src/a.ts": `import { b } from "./b.ts"; export const a = b;`,
    "core/src/b.ts": `import { a } from "./a.ts"; export const b = a;`,
    "core/src/c.ts": `import type { D } from "./d.ts"; export type C = D[];`,
    "core/src/d.ts": `import type { C } from "./c.ts"; export type D = { c: C };`,
  };
  expect(breaking("import(no-cycle)", circle)).toEqual(new Set(Object.keys(circle)));
});

test.each(Object.keys(mayImport))("%s names each of its exports", (room) => {
  const { exports = {} } = JSON.parse(readFileSync(join(CHECKOUT, room, "package.json"), "utf8"));
  expect(Object.keys(exports).filter((name) => !/^\.(\/[\w-]+)?$/.test(name))).toEqual([]);
});

test("raw SQL stands only in the engine and in prisma", () => {
  const rooms = Object.keys(mayImport).filter((room) => room !== "engine" && room !== "prisma");
  const sources = globSync(
    rooms.map((room) => `${room}/src/**/*.ts`),
    { cwd: CHECKOUT, ignore: ["**/*.test.ts", "**/fixtures/**"] },
  );
  expect(sources).toContain("server/src/server.ts");
  const hasSql = (path) =>
    /\$(query|execute)Raw|Prisma\.sql|\.prisma\.|FROM "[A-Z]/.test(readFileSync(join(CHECKOUT, path), "utf8"));
  expect(sources.filter(hasSql)).toEqual([]);
});
