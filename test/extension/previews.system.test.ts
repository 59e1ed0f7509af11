import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { VsCode } from "./vs-code.ts";
import { Workbench } from "./workbench.ts";
import { workspaceWith } from "./workspace.ts";

const ORDERS = `import { dag } from "zonda";
const schedule = "@yearly";
export const orders = dag("orders", { schedule }, (d) => {
  d.task("extract", () => {});
  // Line 5.
  // Line 6.
});
`;

let vsCode;
let browser;
let project;
let code: Workbench;
beforeAll(async () => {
  [vsCode, browser] = [await VsCode.start(), await launchBrowser()];
});
beforeAll(async () => {
  project = await workspaceWith({ "dags/orders.ts": ORDERS });
  await project.dev();
  code = await Workbench.open(browser, vsCode, project.root, "Yes");
  await code.openFile("orders.ts");
  await code.lens("Paused").waitFor();
  await code.lens(/Run$/).click();
  await node("extract, Success").waitFor();
});
afterEach(() => {
  expect(code.faults).toEqual([]);
});
afterAll(async () => {
  await browser?.close();
  await project?.[Symbol.asyncDispose]();
  await vsCode?.[Symbol.asyncDispose]();
});

const node = (name) => code.webview.getByRole("button", { name: new RegExp(`^${name}`) });
const dialog = () => code.webview.getByRole("dialog");
const expectPreviewed = (text) => dialog().getByRole("region", { name: "Preview" }).getByText(text).first().waitFor();

async function typeUnsaved(line, text) {
  await code.page.locator(".editor-group-container").first().locator(".view-lines").click();
  await code.openFile("orders.ts");
  await code.replaceLine(line, text);
  expect(await project.read("dags/orders.ts")).not.toContain(text);
}

test("a Clear dialog previews unsaved edits, and goes on once they load", async () => {
  await typeUnsaved(5, '  d.task("extract", () => 2);');
  await code.webview.getByRole("button", { name: "Clear run" }).click();
  await expectPreviewed("orders.ts does not load");
  expect(await node("Clear and run again").isDisabled()).toBe(true);

  await typeUnsaved(5, '  d.task("audit", () => {});');
  await code.save();
  await expectPreviewed("audit");
});

test("it clears nothing that it has not previewed", async () => {
  await typeUnsaved(6, '  d.task("archive", () => {});');
  await node("Clear and run again").click();
  await dialog().getByText("The code has changed since the preview").waitFor();
  await expectPreviewed("archive");
  expect(await code.webview.getByRole("link", { name: /^version/ }).innerText()).toBe("version 1");
  await node("Clear and run again").click();
  await node("archive, Success").waitFor();
});

test("a Backfill dialog previews an unsaved schedule", async () => {
  await typeUnsaved(2, 'const schedule = "@daily";');
  await code.webview.getByRole("link", { name: "orders", exact: true }).click();
  await code.webview.getByRole("button", { name: "Backfill", exact: true }).click();
  await dialog().getByLabel("From", { exact: true }).fill("2020-03-01");
  await dialog().getByLabel("To", { exact: true }).fill("2020-03-03");
  await expectPreviewed("3 dates to run");
});
