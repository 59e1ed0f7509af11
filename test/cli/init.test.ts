import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { unpackTar } from "modern-tar";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { CHECKOUT, Project, runTool } from "../support/cli.ts";

const LINT = ["oxlint/bin/oxlint", "--type-aware", "dags"];
const tarball = `vendor/zonda-${manifest.version}.tgz`;

test("a new project depends on a copy of this Zonda, and its DAG runs", async () => {
  await using project = await Project.create();
  const exit = await project.run("init", "my dags");
  expect(exit).toMatchObject({ code: 0, stdout: expect.stringContaining('cd "my dags"\n  npm install\n  npm test') });
  expect(JSON.parse(await project.read("my dags/package.json"))).toMatchObject({
    type: "module",
    dependencies: { zonda: `file:${tarball}` },
  });

  const entries = await unpackTar(gunzipSync(readFileSync(project.path(`my dags/${tarball}`))));
  const packed = new Map(entries.map(({ header, data }) => [header.name, data]));
  expect([...packed.keys()]).toEqual(expect.arrayContaining(["package/dist/cli.js", "package/dist/web/index.html"]));
  expect(JSON.parse(new TextDecoder().decode(packed.get("package/package.json")))).toEqual({
    ...manifest,
    scripts: undefined,
  });

  mkdirSync(project.path("my dags/node_modules"));
  symlinkSync(CHECKOUT, project.path("my dags/node_modules/zonda"), "junction");
  expect((await project.json("run", "my dags/dags/orders.ts")).json).toMatchObject({ state: "success" });
  for (const tool of [["typescript/bin/tsc"], LINT, ["vitest/vitest.mjs", "run"]]) {
    const { status, stdout } = runTool(project.path("my dags"), ...tool);
    expect(status, stdout).toBe(0);
  }

  writeFileSync(
    project.path("my dags/dags/hasty.ts"),
    `import { dag } from "zonda";
    export default dag("hasty", {}, (d) => {
      d.task("one", (ctx) => { ctx.setVariable("a", 1); });
      d.task("many", (ctx) => ["a", "b"].forEach(async (key) => await ctx.setVariable(key, 1)));
    });`,
  );
  const { status, stdout } = runTool(project.path("my dags"), ...LINT, "--format=unix");
  expect(status).toBe(1);
  expect(stdout).toMatch(/hasty\.ts:3:.*no-floating-promises/);
  expect(stdout).toMatch(/hasty\.ts:4:.*no-misused-promises/);
});

test("a project keeps its files, its entries and its layout, and is told what is added", async () => {
  const own = { scripts: { test: "jest" }, devDependencies: { zonda: "file:../zonda.tgz", typescript: "^5" } };
  await using project = await Project.create({
    "package.json": `\uFEFF${JSON.stringify(own, null, "\t").replaceAll("\n", "\r\n")}`,
    "tsconfig.json": "{}",
    "dags/orders.ts": "// mine",
  });
  const { stdout } = await project.run("init");
  expect(stdout).toContain(
    "adding scripts.dev, scripts.check, dependencies.zod, devDependencies.@types/node, devDependencies.oxlint, devDependencies.oxlint-tsgolint, devDependencies.tsx, devDependencies.vitest\n",
  );
  expect(stdout).toContain("npx vitest run dags");
  const text = await project.read("package.json");
  expect(JSON.parse(text)).toMatchObject(own);
  expect(JSON.parse(text)).not.toHaveProperty("type");
  expect(text).toContain('\r\n\t\t"dev": "zonda dev"');
  expect(await project.read("tsconfig.json")).toBe("{}");
  expect(await project.read("dags/orders.ts")).toBe("// mine");
  expect(readdirSync(project.path("dags"))).toEqual(["orders.ts"]);
  expect(existsSync(project.path("vendor"))).toBe(false);

  expect((await project.run("init")).stdout).not.toMatch(/created|updated/);
});

test("a package.json with no code beside it, as `npm install` leaves one, becomes a module's", async () => {
  await using project = await Project.create({ "package.json": '{"dependencies": {"zonda": "file:../zonda.tgz"}}' });
  expect((await project.run("init")).stdout).toContain("package.json, adding type, scripts.dev");
  expect(JSON.parse(await project.read("package.json"))).toMatchObject({ type: "module" });
});

test.each([
  [["init"], "package.json can't be read"],
  [["init", "package.json"], "is a file"],
])("%j refuses, and writes nothing", async (args, message) => {
  await using project = await Project.create({ "package.json": "{,}" });
  expect(await project.run(...args)).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
  expect(readdirSync(project.root).sort()).toEqual(["node_modules", "package.json"]);
});
