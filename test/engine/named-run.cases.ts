import { expect, test } from "vitest";
import type { NamedRunRequest } from "../../core/src/runs/other-runs.ts";
import { encode } from "../../core/src/values/codec.ts";
import { readCarriedByParams } from "../../engine/src/secrets/carried.ts";
import { triggerNamedRun } from "../../engine/src/waits/trigger-named-run.ts";
import type { Stack } from "../support/stack.ts";

type Persist = Parameters<typeof triggerNamedRun>[4];

export function namedRunCases(stack: () => Stack): void {
  /** Asks for runs of a new DAG, as a running task does. */
  async function askerOf(dagId: string) {
    const { engine } = stack();
    await stack().define(dagId, "{}", `d.task("a");`);
    await stack().define(`${dagId}_asker`, "{}", `d.task("a", () => {});`);
    const runKey = await stack().trigger(`${dagId}_asker`);
    const { id: executionId } = await engine.prisma.execution.findFirstOrThrow({ where: { runKey } });
    const holder = { executionId, worker: "w" };
    await engine.runs.submit(runKey, { type: "claim", ...holder });
    return (given: Partial<NamedRunRequest>, secrets: string[] = [], persist: Persist = (step) => step()) => {
      const request = { dagId, runId: "r", params: encode({ secrets }, "params"), ...given };
      return triggerNamedRun(engine, holder, request, secrets, persist);
    };
  }
  const runsOf = (dagId: string) => stack().engine.prisma.dagRun.findMany({ where: { dagId } });

  test("of those who ask for one id or one date at once, one makes the run", async () => {
    const ask = await askerOf("contested");
    const byId = await Promise.all([ask({}), ask({}), ask({})]);
    const dated = { logicalDate: new Date("2026-03-04"), isDateUnique: true };
    const byDate = await Promise.all(["a", "b", "c"].map((runId) => ask({ runId, ...dated })));
    for (const answers of [byId, byDate]) expect(answers.toSorted()).toEqual(["created", "exists", "exists"]);
    expect(await runsOf("contested")).toHaveLength(2);
  });

  test("the secrets in its params stay masked, whoever else asked for it", async () => {
    const ask = await askerOf("secretive");
    const secrets = ["first-secret", "second-secret"];
    const answers = await Promise.all(secrets.map((secret) => ask({}, [secret])));
    const [run] = await runsOf("secretive");
    expect(await readCarriedByParams(stack().engine, run?.key ?? "")).toContain(secrets[answers.indexOf("created")]);
  });

  test("a step whose answer was lost does not take its own run for another's", async () => {
    const ask = await askerOf("twice");
    const dated = { logicalDate: new Date("2026-03-04"), isDateUnique: true };
    expect(await ask(dated, [], (step) => step().then(step))).toBe("created");
    expect(await runsOf("twice")).toHaveLength(1);
  });
}
