import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { dagFile, Project } from "../support/cli.ts";

const project = await Project.create({
  ".env": "ZONDA_OUTPUT_STORE=outputs\nZONDA_OUTPUT_THRESHOLD=1kB\n",
  "outputs/.keep": "",
  "terminal.cjs": "process.stdout.isTTY = true;",
  "dags/daily.ts": dagFile(
    "daily",
    `d.task("large", () => "row ".repeat(1000)); d.task("day", ({ ds }) => "ds=" + ds);`,
    `{ schedule: "@daily" }`,
  ),
});
let dev;
let triggered;
beforeAll(async () => {
  Object.assign(project.env, { NODE_OPTIONS: "--require ./terminal.cjs", TERM: "dumb" });
  dev = await project.dev();
  delete project.env.NODE_OPTIONS;
  triggered = await project.run("trigger", "daily", "--run-id", "one", "--wait");
});
afterAll(() => project[Symbol.asyncDispose]());

test("a terminal is given a link that holds the token", async () => {
  const { url, token } = await project.address();
  await dev.prints("the token is in .zonda/dev.json");
  expect(/Web +(\S+)/.exec(dev.output)[1]).toBe(`${url}/#token=${token}`);
});

test("a run with no date says what its ds is, and is shown although one output is damaged", async () => {
  const [, ds] = /covers .*\nIts ds is today, (\S+), and it covers the latest complete/.exec(triggered.stdout);
  for (const entry of await readdir(project.path("outputs"), { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile() && (await readFile(path, "utf8")).includes("row row")) await writeFile(path, "[]");
  }
  const { code, stdout } = await project.run("runs", "show", "daily", "one");
  expect(stdout).toMatch(new RegExp(`large +success .* is damaged.*\n.*day +success .* ds=${ds}\n`));
  expect(code).toBe(0);
});

test("db clean says what to do while zonda dev has the database", async () => {
  const { code, stderr } = await project.run("db", "clean", "--older-than", "1d", "--yes");
  expect([code, stderr]).toEqual([1, expect.stringMatching(/Stop it first, with Ctrl-C.*ZONDA_RETENTION/)]);
});
