import { cp, readdir, rmdir, symlink } from "node:fs/promises";
import { openDatabase } from "@zonda/prisma/database";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { createClient } from "zonda/client";
import { ADMIN_TOKEN, Installation } from "../cli/installation.ts";
import { launchBrowser, Tab } from "../support/browser.ts";
import { dagFile, Project, type Zonda } from "../support/cli.ts";
import { postgresFolder, queryOnce, startPostgres } from "../support/servers.ts";
import { SmallDisk } from "../support/small-disk.ts";

const [postgres, browser] = await Promise.all([startPostgres(), launchBrowser()]);
afterAll(() => Promise.all([postgres.stop(), browser.close()]));

const FULL = "The database's disk is full. Runs go on once that is mended.";
const RANDOM = `async (bytes) => (await import("node:crypto")).randomBytes(bytes).toString("base64")`;

async function ready(url: unknown) {
  const response = await fetch(`${String(url)}/health/ready`);
  return `${response.status} ${await response.text()}`.trim();
}
const problemEvents = ({ log }: Zonda) =>
  log.flatMap(({ event }) => (String(event).startsWith("problem") ? event : []));
const healthUrl = ({ log }: Zonda) => log.find((line) => line.healthUrl)?.healthUrl;

test("zonda dev says that its disk is full, goes on once there is room, and ends on one signal", async () => {
  await using disk = await SmallDisk.mount(150);
  // Enough to need another file of the write-ahead log, for want of which PostgreSQL crashes.
  const body = `const first = d.task("first", () => gate("open"));
    d.map("large", { after: [first], over: [...Array(20).keys()], concurrency: 2 }, () => (${RANDOM})(750_000));`;
  await using project = await Project.create({ "dags/a.ts": dagFile("a", body) });
  // Unpacking a new one would resolve the link, which leads nowhere outside the disk's namespace.
  await (await openDatabase({ folder: project.path("new") })).close();
  await cp(project.path("new"), disk.path, { recursive: true });
  await symlink(disk.path, project.path(".zonda"));
  const dev = await project.dev();
  const address = await project.address();
  const client = createClient(address);
  onTestFinished(() => client.close());
  await using tab = await Tab.open(browser);
  tab.expectErrors(/status of 500/);
  const run = await client.trigger("a", { runId: "one" });
  const page = await tab.signIn(address, "/dags/a/runs/one");
  const openFiles = async () => (await readdir(`/proc/${dev.process.pid}/fd`)).length;

  await disk.fill(15);
  await project.write({ open: "" });
  await dev.prints(`${FULL} In ${project.path(".zonda")}`);
  await dev.prints("The embedded database crashed");
  expect(await ready(address.url)).toBe(`503 ${FULL}`);
  expect((await project.run("trigger", "a")).stderr).toContain(FULL);
  const banner = page.getByRole("alert", { name: "Problems" });
  await banner.getByText(project.path(".zonda")).waitFor();
  await page.reload();
  await banner.waitFor();
  expect(await openFiles()).toBeLessThan(300);

  disk.makeRoom();
  expect(await run.wait()).toMatchObject({ state: "success" });
  await banner.waitFor({ state: "hidden" });
  expect(await ready(address.url)).toBe("200");
  await page.close();
  expect(await dev.stop()).toMatchObject({ code: 0 });
  expect(dev.output.match(/disk is full|works again/g)).toEqual(["disk is full", "works again"]);
});

test("a result waits for room in PostgreSQL, for longer than one that is refused for another reason", async () => {
  const { folder, account } = await postgresFolder();
  await rmdir(folder);
  await using disk = await SmallDisk.mount(40, account);
  const url = await postgres.createDatabase();
  await queryOnce(postgres.url, `CREATE TABLESPACE small LOCATION '${disk.path}'`);
  await queryOnce(postgres.url, `ALTER DATABASE "${new URL(url).pathname.slice(1)}" SET TABLESPACE small`);
  await using installation = await Installation.create({ ZONDA_DATABASE_URL: url, ZONDA_LEASE: "5s" });
  const [server, { zonda: worker }] = await Promise.all([installation.server(), installation.worker("--port", "0")]);
  const body = `d.task("a", async () => { note("ran"); await gate("open"); return (${RANDOM})(500_000); });`;
  await installation.checkout.write({ "dags/a.ts": dagFile("a", body) });
  await installation.checkout.run("deploy");
  const run = await installation.connect(server).trigger("a");
  await worker.prints("attemptStarted");

  await disk.fill();
  await installation.machine.write({ open: "" });
  await expect.poll(() => ready(healthUrl(worker))).toBe(`503 ${FULL}`);
  const renewals = new Set<number>();
  const countRenewals = async () => {
    const [row] = await queryOnce(url, `SELECT "leaseUntil" FROM zonda."Worker"`);
    return renewals.add(row?.leaseUntil.getTime()).size;
  };
  await expect.poll(countRenewals).toBeGreaterThan(8);

  disk.makeRoom();
  expect(await run.wait()).toMatchObject({ state: "success" });
  expect(await installation.machine.read("ledger.txt")).toBe("ran\n");
  await worker.prints("problemEnded");
  expect(problemEvents(worker)).toEqual(["problemBegan", "problemEnded"]);
  expect(await ready(healthUrl(worker))).toBe("200");
});

test("a worker whose temporary folder is full leaves tasks in the queue, and the page says why", async () => {
  await using disk = await SmallDisk.mount(4);
  await using installation = await Installation.create({ ZONDA_DATABASE_URL: await postgres.createDatabase() });
  const server = await installation.server();
  await disk.fill();
  installation.machine.env.TMPDIR = disk.path;
  const { zonda: worker } = await installation.worker("--port", "0");
  await installation.checkout.write({
    "dags/a.ts": `${dagFile("a", `d.task("a", shell("true"));`)}import { shell } from "zonda";`,
  });
  await installation.checkout.run("deploy");
  const run = await installation.connect(server).trigger("a", { runId: "one" });

  const advice = `Make room in ${disk.path}`;
  expect(await ready(healthUrl(worker))).toBe("503 The temporary folder is full, so the worker takes no tasks.");
  expect(await ready(server.url)).toBe("200");
  expect((await installation.checkout.run("runs", "show", "a", "one")).stdout).toContain(advice);
  await using tab = await Tab.open(browser);
  const page = await tab.signIn({ url: server.url, token: ADMIN_TOKEN }, "/workers");
  await page.getByRole("alert", { name: "Problems" }).getByText(advice).waitFor();
  await page.getByRole("row").getByText(advice).waitFor();

  disk.makeRoom();
  expect(await run.wait()).toMatchObject({ state: "success" });
  await page.getByRole("row").getByText(advice).waitFor({ state: "hidden" });
  expect(problemEvents(worker)).toEqual(["problemBegan", "problemEnded"]);
});

test("a task that meets a full temporary folder names it", async () => {
  await using disk = await SmallDisk.mount(1);
  const dags = (id: string, work: string) =>
    `${dagFile(id, `d.task("a", ${work});`)}import { python, shell } from "zonda";`;
  await using project = await Project.create(
    { "dags/a.ts": dags("a", `shell("true")`), "dags/b.ts": dags("b", `python({ module: "this" })`) },
    { TMPDIR: disk.path },
  );
  await disk.fill();
  for (const file of ["dags/a.ts", "dags/b.ts"]) {
    const { stdout, stderr } = await project.run("run", file);
    expect(stdout + stderr).toContain(`Can't write to the temporary folder ${disk.path} (ENOSPC`);
  }
});

test("a read-only database is a problem of every process, once, until it takes writes again", async () => {
  await using own = await startPostgres();
  await using installation = await Installation.create({ ZONDA_DATABASE_URL: await own.createDatabase() });
  const [server, { zonda: worker }] = await Promise.all([installation.server(), installation.worker("--port", "0")]);
  const setReadOnly = async (value: string) => {
    await queryOnce(own.url, `ALTER SYSTEM SET default_transaction_read_only = ${value}`);
    await queryOnce(own.url, "SELECT pg_reload_conf()");
  };
  const both = () => Promise.all([server.url, healthUrl(worker)].map(ready));

  await setReadOnly("on");
  await Promise.all([server.zonda, worker].map((zonda) => zonda.prints(`At ${new URL(own.url).host}`)));
  expect(await both()).toEqual(Array(2).fill("503 The database is read-only. Runs go on once that is mended."));
  await setReadOnly("off");
  await expect.poll(both).toEqual(["200", "200"]);
  for (const zonda of [server.zonda, worker]) {
    await expect.poll(() => problemEvents(zonda)).toEqual(["problemBegan", "problemEnded"]);
  }
});
