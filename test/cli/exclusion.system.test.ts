import { afterAll, test } from "vitest";
import { listProcesses } from "../../runner/src/child/leftovers/process-table.ts";
import { FaultyProxy } from "../faults/proxy.ts";
import { dagFile } from "../support/cli.ts";
import { startPostgres } from "../support/servers.ts";
import { Installation, type Role } from "./installation.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

/** The first attempt starts a deaf program once the fault has begun, and spins. The second says which of the two it found alive. */
const SINGLE = dagFile(
  "single",
  `d.task("a", { maxActive: 1, retries: 1, retryDelay: "1ms" }, async ({ attempt }) => {
    if (attempt > 1) {
      const stateOf = (pid) => spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout.trim();
      const pids = fs.readFileSync(inProject("ledger.txt"), "utf8").trim().split("\\n");
      return { seen: pids.length, alive: pids.filter((pid) => /^[^Z]/.test(stateOf(pid))) };
    }
    note(process.pid);
    await gate("fault");
    note(spawn("sh", ["-c", "trap '' TERM; exec sleep 600"], { detached: true, stdio: "ignore" }).pid);
    for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  });`,
).concat(`import { spawn, spawnSync } from "node:child_process";`);

type Fault = (at: { worker: Role; proxy: FaultyProxy }, meanwhile: () => Promise<void>) => Promise<void>;

const FAULTS: Record<string, Fault> = {
  "cut off": ({ proxy }, meanwhile) => proxy.partition(meanwhile),
  "stopped while its runner goes on": async ({ worker }, meanwhile) => {
    worker.zonda.process.kill("SIGSTOP");
    await meanwhile().finally(() => worker.zonda.process.kill("SIGCONT"));
  },
};

test.concurrent.for(Object.entries(FAULTS))(
  "a retry never overlaps the body of a worker that is %s",
  async ([, fault], { expect }) => {
    const url = await postgres.createDatabase();
    await using proxy = await FaultyProxy.to(url);
    // Only the first worker has the longer cut-off, and it is that one which counts.
    await using site = await Installation.create({ ZONDA_DATABASE_URL: url, ZONDA_LEASE: "4s", ZONDA_CUT_OFF: "4s" });
    const { machine, checkout } = site;
    const client = site.connect(await site.server());
    const usual = { ...machine.env };
    Object.assign(machine.env, { ZONDA_DATABASE_URL: proxy.url, ZONDA_CUT_OFF: "10s" });
    const worker = await site.worker();
    Object.assign(machine.env, usual);
    await Promise.all([
      checkout.write({ "dags/single.ts": SINGLE, "dags/later.ts": dagFile("later", `d.task("a", () => {});`) }),
      machine.write({ "ledger.txt": "" }),
    ]);
    expect((await checkout.run("deploy")).code).toBe(0);
    const run = await client.trigger("single", { runId: "one" });
    await expect.poll(() => machine.read("ledger.txt")).not.toBe("");
    const other = await site.worker();

    await fault({ worker, proxy }, async () => {
      await machine.write({ fault: "" });
      await run.wait();
    });
    expect((await checkout.json("runs", "show", "single", "one")).json).toMatchObject({
      tasks: [{ attempts: 2, output: { seen: 2, alive: [] } }],
    });

    // It works on afterwards, and leaves no watchdog behind.
    await other.zonda.stop();
    expect((await (await client.trigger("later")).wait()).state).toBe("success");
    const children = listProcesses().filter(({ parent }) => parent === worker.zonda.process.pid);
    expect((await worker.zonda.stop()).code).toBe(0);
    await expect
      .poll(() => listProcesses().filter(({ pid }) => children.some((child) => child.pid === pid)))
      .toEqual([]);
  },
);
