import { afterAll, expect, test } from "vitest";
import { dagFile, Project, type Zonda } from "../support/cli.ts";
import { queryOnce, startPostgres } from "../support/servers.ts";
import { makeNextBuild } from "./next-build.ts";
import { SteadyTriggers } from "./steady-triggers.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

const TOKEN = "the-token-of-the-test-of-a-rolling-upgrade";
const SERVER = ["server", "--port", "0", "--dags", "dags"];
const WORKER = ["worker", "--concurrency", "3"];

const steadyDag = (code: string): string =>
  dagFile(
    "steady",
    `const first = d.task("first", { retries: 2 }, ({ runId }) => { note(runId + " first"); console.log("first"); return 1; });
     d.task("second", { input: { n: first.output }, retries: 2 }, ({ runId }) => { note(runId + " second"); return "${code}"; });`,
  );
const LONG_DAG = dagFile(
  "long",
  `const first = d.task("first", { retries: 2 }, async ({ runId }) => { note(runId + " first"); await gate("finish"); });
   d.chain(first, d.task("second", { retries: 2 }, ({ runId }) => note(runId + " second")));`,
);

async function ready(process: Zonda): Promise<Zonda> {
  await process.prints(/Zonda is ready.*\n/);
  return process;
}

const urlOf = (server: Zonda): string => String(server.log.find(({ msg }) => msg === "Zonda is ready.")?.url);

test("the next release takes over under steady triggers, beside a long task", { timeout: 400_000 }, async () => {
  const url = await postgres.createDatabase();
  await using project = await Project.create(
    { "dags/steady.ts": steadyDag("old code"), "dags/long.ts": LONG_DAG, "ledger.txt": "" },
    { ZONDA_DATABASE_URL: url, ZONDA_SECRET_KEY: `${TOKEN}, as a key`, ZONDA_ADMIN_TOKEN: TOKEN },
  );
  const next = await makeNextBuild(project.path("next"));
  const count = async (rows: string): Promise<number> => (await queryOnce(url, `SELECT FROM ${rows}`)).length;
  async function runsGoOn(): Promise<void> {
    const succeeded = () => count(`"DagRun" WHERE state = 'success'`);
    const before = await succeeded();
    await expect.poll(succeeded, { interval: 250 }).toBeGreaterThan(before + 5);
  }

  const [oldServer, oldWorker] = await Promise.all([ready(project.start(...SERVER)), ready(project.start(...WORKER))]);
  await using triggers = new SteadyTriggers(TOKEN);
  await triggers.sendTo(urlOf(oldServer));
  await triggers.trigger("long", "long");
  await expect.poll(() => project.read("ledger.txt")).toContain("long first");
  triggers.start("steady");
  await runsGoOn();

  // The old build works on alone on the new tables, and can start on them.
  expect(await project.startBuild(next, "db", "migrate").exited).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Building the index DagRun_writtenByNext_idx"),
  });
  await runsGoOn();
  const [newServer, newWorker, restarted] = await Promise.all([
    ready(project.startBuild(next, ...SERVER)),
    ready(project.startBuild(next, ...WORKER)),
    ready(project.start(...WORKER)),
  ]);
  await triggers.sendTo(urlOf(oldServer), urlOf(newServer));
  await runsGoOn();

  await triggers.sendTo(urlOf(newServer));
  const drained = oldWorker.stop();
  expect(await Promise.all([oldServer.stop(), restarted.stop()])).toMatchObject([{ code: 0 }, { code: 0 }]);
  await runsGoOn();
  expect(await count(`"DagVersion"`)).toBe(2);

  // A changed DAG waits for the last old process.
  await project.write({ "dags/steady.ts": steadyDag("new code") });
  await newServer.prints(new RegExp(`This deploy must wait [^,]*,[^,]*\\(pid ${oldWorker.process.pid}\\)\\.`));
  expect(await count(`"DagVersion"`)).toBe(2);
  await project.write({ finish: "" });
  expect(await drained).toMatchObject({ code: 0 });
  await expect.poll(() => count(`"DagVersion"`), { interval: 250 }).toBe(3);
  await triggers.trigger("steady", "last");
  await triggers.stop();
  await expect.poll(() => count(`"DagRun" WHERE state <> 'success'`), { interval: 250, timeout: 200_000 }).toBe(0);

  expect(triggers.failures).toEqual([]);
  const calls = triggers.accepted.flatMap((runId) => [`${runId} first`, `${runId} second`]);
  expect((await project.read("ledger.txt")).trim().split("\n").sort()).toEqual(calls.sort());
  expect(await count(`"Attempt"`)).toBe(calls.length);
  expect(await count(`"Value" WHERE data LIKE '%new code%'`)).toBeGreaterThan(0);
  expect(await count(`"DagRun" WHERE "writtenByNext"`)).toBeGreaterThan(0);
  const logged = [oldServer, oldWorker, restarted, newServer, newWorker].flatMap(({ log }) => log);
  expect(logged.filter(({ err }) => err !== undefined)).toEqual([]);

  expect(await Promise.all([project.run(...WORKER), project.run("db", "export", "backup")])).toMatchObject([
    { code: 1, stderr: expect.stringContaining("A newer Zonda has stored DAGs") },
    { code: 1, stderr: expect.stringContaining("Upgrade Zonda to export") },
  ]);
});
