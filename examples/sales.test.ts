import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { testDag } from "zonda/testing";
import { salesImport, salesReport } from "./sales.ts";

const logicalDate = "2026-03-04";

async function delivered(files: Record<string, string>) {
  const folder = await mkdtemp(join(tmpdir(), "sales-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const inbox = join(folder, "inbox", logicalDate);
  await mkdir(inbox, { recursive: true });
  for (const [name, text] of Object.entries(files)) await writeFile(join(inbox, name), text);
  return folder;
}

test("adds up the day's files", async () => {
  const folder = await delivered({
    "bern.csv": "sku,cents\na,250\nb,100\n",
    "chur.csv": "\ufeffsku,cents\r\na,50\r\n\r\n",
    _SUCCESS: "",
  });
  const { state } = await testDag(salesImport, { params: { folder }, logicalDate });

  expect(state).toBe("success");
  expect(JSON.parse(await readFile(join(folder, "totals/2026-03-04.json"), "utf8"))).toEqual({ shops: 2, cents: 400 });
});

test.each(["lots", ""])("loads nothing from a day with the amount %j, cleans up, and alerts", async (cents) => {
  const folder = await delivered({ "bern.csv": `sku,cents\na,${cents}\n`, _SUCCESS: "" });
  const { tasks, notified } = await testDag(salesImport, { params: { folder }, logicalDate });

  expect(tasks["add_up[0]"]).toMatchObject({ state: "failed", attempts: 3 });
  expect(await readdir(join(folder, "totals"))).toEqual([]);
  expect(notified).toEqual([{ on: "failure" }]);
});

test("misses its SLA, and then gives up, if the files never come", async () => {
  const { notified } = await testDag(salesImport, { params: { folder: await delivered({}) }, logicalDate });
  expect(notified).toEqual([{ on: "slaMiss" }, { on: "failure" }]);
});

test.each([
  ["a usual total without asking", 400, () => ({}), ["skipped", "success"]],
  ["an unusual total once it is approved", 2_000_000, () => ({}), ["success", "success"]],
  ["no total that is rejected", 2_000_000, ({ skip }) => skip(), ["skipped", "skipped"]],
])("publishes %s", async (_, cents, sign_off, states) => {
  const stub = { loaded: () => {}, total: () => ({ cents, line: "Sales" }), sign_off };
  const { tasks } = await testDag(salesReport, { logicalDate, stub });
  expect([tasks.sign_off.state, tasks.publish.state]).toEqual(states);
});
