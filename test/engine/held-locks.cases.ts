import { endLease, takeLease } from "@zonda/engine/workers";
import { expect, test } from "vitest";
import { setPool } from "../../engine/src/pools/commands.ts";
import type { Stack } from "../support/stack.ts";

/** For a database with more than one session. The sweep must be too rare to rescue anything. */
export function heldLockCases(stack: () => Stack): void {
  /** Runs the statement in another session, whose transaction stays open during `meanwhile`. */
  async function holding<T>(statement: string, meanwhile: () => Promise<T>): Promise<T> {
    const session = await stack().database.pool.connect();
    try {
      await session.query(`BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0; ${statement}`);
      return await meanwhile();
    } finally {
      await session.query("ROLLBACK");
      session.release();
    }
  }
  const lockOf = (key: string): string => `SELECT FROM "DagRun" WHERE key = '${key}' FOR UPDATE`;

  async function expectOthersToRun(dagId: string): Promise<void> {
    const pictures = await Promise.all([stack().run(dagId), stack().run(dagId)]);
    expect(pictures.map(({ state }) => state)).toEqual(["success", "success"]);
  }

  /** It needs a trigger, claims, results, a log, a timer and admission. */
  const defineOther = (dagId: string): Promise<void> =>
    stack().define(
      dagId,
      "{}",
      `d.task("a", { retries: 1, retryDelay: "10ms", maxActive: 1 }, (ctx) => {
        console.log("attempt");
        if (ctx.attempt === 1) throw new Error("Once more.");
      });`,
    );

  test.each([
    ["row", lockOf],
    ["instances", (key: string) => `SELECT FROM "TaskInstance" WHERE "runKey" = '${key}' FOR UPDATE`],
  ])("a run whose %s another session holds takes no slot and no turn from the others", async (name, lock) => {
    await defineOther(`beside_${name}`);
    const body = `async () => { await gate("${name}"); console.log("done"); }`;
    await stack().define(`held_${name}`, "{}", `for (let n = 0; n < 10; n++) d.task("t" + n, ${body});`);
    const key = await stack().trigger(`held_${name}`);
    await stack().until(
      key,
      ({ tasks }) => Object.values(tasks).filter(({ state }) => state === "running").length === 4,
    );

    await holding(lock(key), async () => {
      await stack().open(name);
      await expectOthersToRun(`beside_${name}`);
      expect((await stack().picture(key)).state).toBe("running");
    });
    const { state, tasks } = await stack().finished(key);
    expect(state).toBe("success");
    expect(Object.values(tasks).map(({ attempts }) => attempts)).toEqual(Array(10).fill(1));
    expect(await stack().log(key, "t0")).toBe("done\n");
  });

  test("timers, admission and the reaper pass over a held run, and come back to it", async () => {
    const { engine } = stack();
    await setPool(engine, { name: "shared", slots: 0 });
    await defineOther("beside_loops");
    await stack().define("pooled", "{}", `d.task("a", { pool: "shared" }, () => 1);`);
    await stack().define(
      "held_loops",
      "{}",
      `d.task("pooled", { pool: "shared" }, () => 1);
      d.task("lost", { queue: "nobody" }, () => 1);
      d.task("timed", { retries: 1, retryDelay: "1h" }, (ctx) => { if (ctx.attempt === 1) throw new Error("Later."); });`,
    );
    const key = await stack().trigger("held_loops");
    await stack().reaches(key, "timed", "up_for_retry");

    await stack().define("reaped", "{}", `d.task("lost", { queue: "nobody" }, () => 1);`);
    const reaped = await stack().trigger("reaped");
    await takeLease(engine, { id: "dying", host: "here", queues: [], concurrency: 2 });
    for (const { id, runKey } of await engine.prisma.execution.findMany({ where: { taskId: "lost" } })) {
      await engine.runs.submit(runKey, { type: "claim", executionId: id, worker: "dying" });
    }

    await holding(lockOf(key), async () => {
      await endLease(engine, "dying");
      await stack().reaches(reaped, "lost", "failed");
      await setPool(engine, { name: "shared", slots: 1 });
      await expectOthersToRun("pooled");
      stack().skipAhead(7_200_000);
      await expectOthersToRun("beside_loops");
    });
    const { tasks } = await stack().finished(key);
    expect(tasks).toMatchObject({
      pooled: { state: "success" },
      timed: { state: "success" },
      lost: { state: "failed" },
    });
  });

  test("events keep their order, and more held runs than connections leave room for the rest", async () => {
    const { engine } = stack();
    await defineOther("beside_many");
    await stack().define("held_many", "{ maxActiveRuns: 40 }", `d.task("a", { queue: "nobody" }, () => 1);`);
    const runIds = Array.from({ length: 40 }, (_, n) => `run${n}`);
    const keys = await Promise.all(runIds.map((runId) => stack().trigger("held_many", { runId })));

    const { firsts, seconds } = await holding(
      `SELECT FROM "DagRun" WHERE "dagId" = 'held_many' FOR UPDATE`,
      async () => {
        const firsts = keys.map((key) => engine.runs.submit(key, { type: "end", state: "failed", by: "the first" }));
        await expectOthersToRun("beside_many");
        const seconds = keys.map((key) => engine.runs.submit(key, { type: "end", state: "success", by: "the second" }));
        return { firsts, seconds };
      },
    );
    await Promise.all([...firsts, ...seconds]);
    expect(await engine.prisma.dagRun.count({ where: { dagId: "held_many", state: "success" } })).toBe(40);
  });

  test("a held DAG delays only its own triggers, ticks and deploy", async () => {
    const { engine } = stack();
    const runsOf = (dagId: string) => engine.prisma.dagRun.count({ where: { dagId, type: "scheduled" } });
    await defineOther("beside_dag");
    for (const dagId of ["held_dag", "ticking"])
      await stack().define(dagId, `{ schedule: "@daily", paused: false }`, `d.task("a");`);

    const { triggers, deployed, before } = await holding(
      `SELECT FROM "Dag" WHERE id = 'held_dag' FOR UPDATE`,
      async () => {
        const before = await runsOf("held_dag");
        const triggers = Array.from({ length: 60 }, () => stack().trigger("held_dag"));
        const deployed = stack().define("held_dag", `{ schedule: "@daily", paused: false }`, `d.task("b");`);
        for (let day = 0; day < 2; day++) {
          const made = await runsOf("ticking");
          stack().skipAhead(86_400_000);
          await expect.poll(() => runsOf("ticking"), { timeout: 60_000 }).toBeGreaterThan(made);
        }
        await expectOthersToRun("beside_dag");
        return { triggers, deployed, before };
      },
    );
    await deployed;
    expect(new Set(await Promise.all(triggers)).size).toBe(60);
    await expect.poll(() => runsOf("held_dag"), { timeout: 60_000 }).toBeGreaterThan(before);
  });

  test("the admission lock delays only the tasks that stand under a shared limit", async () => {
    await defineOther("limited");
    await stack().define("unlimited", "{}", `d.chain(d.task("a", () => 1), d.task("b", () => 2));`);
    const key = await holding(
      "SELECT pg_advisory_xact_lock(hashtext(concat('zonda.admission', nullif(current_schema(), 'public'))))",
      async () => {
        const key = await stack().trigger("limited");
        await expectOthersToRun("unlimited");
        expect((await stack().picture(key)).tasks.a?.attempts).toBe(0);
        return key;
      },
    );
    expect((await stack().finished(key)).state).toBe("success");
  });
}
