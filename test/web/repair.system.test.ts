import type { Browser, Locator } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Client, createClient } from "zonda/client";
import { launchBrowser, Tab } from "../support/browser.ts";
import { type Address, Project } from "../support/cli.ts";

const DAG = `import { dag } from "zonda";
export default dag("wide", {}, (d) => {
  const each = d.map("each", { over: [1, 2, 3, 4, 5, 6] }, ({ item, attempt, fail }) => item > 2 || attempt > 1 || fail("no"));
  d.task("sum", { after: [each] }, () => {});
});`;

let project: Project;
let address: Address;
let client: Client;
let browser: Browser;

beforeAll(async () => {
  project = await Project.create({ "dags/wide.ts": DAG });
  [browser] = await Promise.all([launchBrowser(), project.dev()]);
  address = await project.address();
  client = createClient({ url: address.url, token: address.token });
});

afterAll(async () => {
  await client?.close();
  await browser?.close();
  await project?.[Symbol.asyncDispose]();
});

function expectText(locator: Locator, text: string | RegExp) {
  return expect.poll(() => locator.innerText()).toMatch(text);
}

async function openDialog(tab: Tab, runId: string, button: string, query = ""): Promise<Locator> {
  await (await client.trigger("wide", { runId })).wait();
  const page = await tab.signIn(address, `/dags/wide/runs/${runId}${query}`);
  await page.getByRole("button", { name: button, exact: true }).click();
  return page.getByRole("dialog");
}

test("Clear on a map offers its failed elements first, and counts the others if they are chosen", async () => {
  await using tab = await Tab.open(browser);
  const dialog = await openDialog(tab, "cleared", "Clear", "?task=each");
  await expectText(dialog.getByRole("status"), "3 tasks will run again");
  await dialog.getByLabel("Only what failed").uncheck();
  await expectText(dialog.getByRole("status"), "7 tasks will run again");
  await expectText(dialog.getByRole("list"), 'Only 2 of the 6 in "each" failed');
});

test("Mark, on the page and in the command, names the failed tasks that it makes successful", async () => {
  await using tab = await Tab.open(browser);
  const dialog = await openDialog(tab, "marked", "Mark run");
  await expectText(dialog.getByRole("status"), "3 failed tasks will count as successful");
  await expectText(dialog.getByRole("list"), /each\[1\]\s+Failed → Success/);
  expect((await project.run("mark", "wide", "marked", "success", "--dry-run")).stdout).toMatch(
    /each\[0\] +failed → success/,
  );
  expect((await client.run("wide", "marked").wait()).state).toBe("failed");
});

test("Clear says that the latest code does not load, until the run's own is chosen", async () => {
  await using tab = await Tab.open(browser);
  const dialog = await openDialog(tab, "broken", "Clear run");
  await expectText(dialog.getByRole("status"), "3 tasks will run again");
  await project.write({ "dags/wide.ts": `${DAG} +;` });
  await expectText(dialog.getByRole("alert"), "wide.ts does not load");
  expect(await dialog.getByRole("button", { name: "Clear and run again" }).isDisabled()).toBe(true);
  await dialog.getByLabel("Keep the code that it ran").check();
  await expectText(dialog.getByRole("status"), "3 tasks will run again");
});
