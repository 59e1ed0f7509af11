import { existsSync } from "node:fs";
import { rename, symlink } from "node:fs/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { dagFile } from "../support/cli.ts";
import { startPostgres } from "../support/servers.ts";
import { ADMIN_TOKEN, Installation } from "./installation.ts";

let postgres;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres.stop());

describe("two servers, started together on an empty database", () => {
  let site, servers, client;
  beforeAll(async () => {
    site = await Installation.create({
      ZONDA_DATABASE_URL: await postgres.createDatabase(),
      ZONDA_PUBLIC_URL: "https://zonda.example.com",
      ZONDA_LEESE: "1s",
    });
    servers = await Promise.all([site.server(), site.server()]);
    client = site.connect(servers[0]);
    await site.checkout.write({
      "dags/sum.ts": dagFile(
        "sum",
        `d.task("a", { queue: "gpu" }, () => z.number().parse(42));`,
        "{ params: z.object({}) }",
      ),
      "dags/slow.ts": dagFile("slow", `d.task("a", async () => { console.log("begun"); await gate("open"); });`),
    });
    expect(await site.checkout.json("deploy")).toMatchObject({ code: 0, json: { changed: ["slow", "sum"] } });
  });
  afterAll(() => site[Symbol.asyncDispose]());

  async function begun() {
    const run = await client.trigger("slow");
    for await (const { state } of run.watch()) if (state === "running") break;
    for await (const text of run.logs({ taskId: "a", follow: true })) if (text.includes("begun")) break;
    return run;
  }

  test("a worker with no DAG folder runs its queues' tasks, with its own packages", async () => {
    const { zonda } = await site.worker("--queues", "default, gpu", "--concurrency", "2");
    expect(await (await client.trigger("sum")).wait()).toMatchObject({ state: "success", tasks: [{ output: 42 }] });
    expect(existsSync(site.machine.path("dags"))).toBe(false);
    expect(await zonda.stop()).toMatchObject({ code: 0, stderr: "" });
    expect(zonda.log.slice(0, 2)).toMatchObject([
      { level: "warn", msg: "ZONDA_LEESE is not a setting, and is ignored. Did you mean ZONDA_LEASE?" },
      { level: "info", url: "https://zonda.example.com", queues: ["default", "gpu"], concurrency: 2 },
    ]);
  });

  test("a second signal stops a worker's tasks", async () => {
    const { zonda } = await site.worker();
    const run = await begun();
    zonda.process.kill("SIGTERM");
    await zonda.prints('"running":1');
    expect((await zonda.stopAgain()).code).toBe(0);
    expect(await run.wait()).toMatchObject({ state: "failed" });
  });

  test("one signal lets them finish", async () => {
    const { zonda } = await site.worker();
    const run = await begun();
    const exited = zonda.stop();
    await zonda.prints('"running":1');
    await site.machine.write({ open: "" });
    expect((await exited).code).toBe(0);
    expect(await run.wait()).toMatchObject({ state: "success" });
  });

  test("a token made on one works on the other, and revoking it ends its subscriptions on both", async () => {
    const { secret } = await client.tokens.create("ci", { role: "viewer" });
    const holders = servers.map((server) => site.connect(server, secret));
    const updates = holders.map((holder) =>
      holder.subscribe({ runListUpdates: { __args: {}, cursor: true } })[Symbol.asyncIterator](),
    );
    for (const update of updates) await update.next();
    const ends = Promise.allSettled(
      updates.map(async (update) => {
        while (!(await update.next()).done);
      }),
    );

    await client.tokens.revoke("ci");
    for (const holder of holders.toReversed())
      await expect(holder.pools()).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
    expect(await ends).toMatchObject(holders.map(() => ({ reason: { code: "UNAUTHENTICATED" } })));
  });

  test("they stop on SIGTERM, having logged only JSON and no secret", async () => {
    for (const { zonda } of servers) {
      expect(await zonda.stop()).toMatchObject({ code: 0, stderr: "" });
      expect(zonda.log.filter(({ level }) => level !== "info")).toHaveLength(1);
      expect(zonda.output).not.toContain(ADMIN_TOKEN);
    }
  });
});

test("a server that starts on a stale git-sync link leaves the newer DAGs, and follows the link", async () => {
  await using site = await Installation.create({ ZONDA_DATABASE_URL: await postgres.createDatabase() });
  const { machine } = site;
  for (const commit of ["one", "two", "three"])
    await machine.write({ [`${commit}/dags/a.ts`]: dagFile(commit, `d.task("a");`) });
  await machine.write({ "empty/dags/.keep": "" });
  async function sync(link, commit) {
    await symlink(machine.path(commit), machine.path("next"), "junction");
    await rename(machine.path("next"), machine.path(link));
  }
  await sync("fresh", "one");
  await sync("stale", "one");
  const fresh = await site.server("--dags", "fresh/dags");
  const deployed = async () =>
    (await site.connect(fresh).query({ dags: { __args: {}, nodes: { id: true } } })).dags.nodes;
  expect(await deployed()).toEqual([{ id: "one" }]);

  await sync("fresh", "two");
  await fresh.zonda.prints('"changed":["two"],"removed":["one"]');
  const stale = await site.server("--dags", "stale/dags");
  await stale.zonda.prints("has a newer copy");
  expect(await deployed()).toEqual([{ id: "two" }]);

  await sync("fresh", "three");
  await fresh.zonda.prints('"changed":["three"]');
  await sync("stale", "empty");
  await stale.zonda.prints("has no DAGs");
  expect(await deployed()).toEqual([{ id: "three" }]);
});
