import { afterAll, beforeAll, expect, test } from "vitest";
import { dagFile, Project } from "../support/cli.ts";

const project = await Project.create({
  "dags/daily.ts": dagFile(
    "daily",
    `d.task("load", ({ ds, fail }) => ds !== "2020-03-02" || fail("no rows"));`,
    `{ schedule: "@daily", timezone: "Asia/Tokyo", start: "2099-01-01" }`,
  ),
  "dags/files.ts": dagFile(
    "files",
    `const list = d.task("list", async ({ xcom }) => { await xcom.push("by", "list"); return ["a", "bb", "ccc"]; });
     const size = d.map("size", { over: list.output }, ({ item, attempt, fail }) => item !== "bb" || attempt > 1 ? item.length : fail("too busy"));
     d.task("sum", { input: { sizes: size.output } }, async ({ input, params, ds, xcom, runId }) =>
       [input.sizes, params.unit, ds, runId === "march" && (await xcom.pull("list", "by"))]);`,
    `{ params: z.object({ unit: z.string().default("B") }) }`,
  ),
  "dags/held.ts": `import { approval, sensor } from "zonda";\n${dagFile(
    "held",
    `const sign = d.task("sign", approval({ prompt: "Publish?", form: z.object({ note: z.string().refine((note) => note !== "rude", "be kind") }) }));
     d.task("extra", approval({ prompt: "Also mail it?" }));
     d.map("copy", { over: [1, 2, 3], pool: "db" }, () => {});
     d.task("drop", sensor({ every: "200ms" }, () => fs.existsSync(inProject("dropped"))));
     d.task("publish", { input: sign.output.note }, ({ input }) => note(input));`,
    "{ maxActiveRuns: 1, params: z.object({}) }",
  )}`,
  "dags/paid.ts": `import { waitForEvent } from "zonda";\n${dagFile("paid", `return d.task("a", waitForEvent("paid", { key: 7 }));`)}`,
  "dags/slow.ts": dagFile("slow", `d.task("a", () => gate("never"));`, `{ timeout: "200ms" }`),
});
let dev;
beforeAll(async () => {
  dev = await project.dev();
});
afterAll(() => project[Symbol.asyncDispose]());

const printed = async (...args) => (await project.run(...args)).stdout;
const FIRST = "covers 2099-01-01 00:00 to 2099-01-02 00:00, due 2099-01-02 00:00 (Asia/Tokyo)";

test("a schedule begins paused, says how to unpause it, and is told in its own zone", async () => {
  await dev.prints("daily is paused. Switch its schedule on with: zonda dags unpause daily");
  const [list, next, { json }] = await Promise.all([
    printed("dags", "list"),
    printed("dags", "next", "daily"),
    project.json("dags", "next", "daily", "-n", "2"),
  ]);
  expect(list).toMatch(/^daily +At 00:00.*Tokyo\) +paused/m);
  expect(next).toContain(FIRST);
  expect(json).toMatchObject([{ logicalDate: "2098-12-31T15:00:00.000Z" }, { dueAt: "2099-01-02T15:00:00.000Z" }]);

  expect(await printed("dags", "unpause", "daily")).toBe(`Unpaused daily. Its next run ${FIRST}.\n`);
  const [running, shown] = await Promise.all([printed("dags", "list"), printed("dags", "show", "daily")]);
  expect(running).toMatch(/^daily .* 2099-01-02 00:00 /m);
  expect(shown).toContain(FIRST);
  expect((await project.json("dags", "pause", "daily")).json).toMatchObject({ paused: true, nextDueAt: null });
});

test("a backfill is previewed, run, and finished by marking the date that failed", async () => {
  const backfill = ["backfill", "daily", "-s", "2020-03-01", "-e", "3 March 2020"];
  expect(await printed(...backfill, "--dry-run")).toMatch(/^covers 2020-03-01 00:00 to .* run\n[^]*3 of 3 dates to do/);
  const ran = await project.run(...backfill, "--concurrency", "2", "--wait");
  expect(ran.code).toBe(1);
  expect(ran.stdout).toMatch(/✗ backfill__\S+ +covers 2020-03-02 [^]*failed +1 failed, 2 success/);

  const { json: plan } = await project.json(...backfill, "--dry-run", "--rerun");
  expect(plan.map(({ action }) => action)).toEqual(["run", "run", "run"]);
  const marked = await project.json(...backfill, "--mark-success", "--wait");
  expect([marked.code, marked.json]).toMatchObject([0, { state: "success", dates: { skipped: 2, success: 1 } }]);
  const [list, cancel] = await Promise.all([
    printed("backfills", "list"),
    project.run("backfills", "cancel", marked.json.id),
  ]);
  expect(list).toMatch(new RegExp(`${marked.json.id} +daily +✓ success.*\n.* daily +✗ failed`));
  expect(cancel).toMatchObject({ code: 1, stderr: expect.stringContaining("already ended") });
});

test("clear shows what it would do, and does it only when told to", async () => {
  const failed = await printed(
    "trigger",
    "files",
    "--run-id",
    "march",
    "--date",
    "2026-03-04",
    "--params",
    '{"unit": "kB"}',
    "--wait",
  );
  expect(failed).toMatch(/^✗ size +failed .*1 failed, 2 success$[^]*size\[1\] failed\n.*too busy/m);

  const clear = ["clear", "files", "--run-id", "march", "-t", "size[1]", "--downstream"];
  const [unasked, preview, pattern] = await Promise.all([
    project.run(...clear),
    project.json(...clear, "--dry-run"),
    project.json("clear", "files", "-s", "2026-03-04", "-e", "2026-03-04", "-t", "list|x[1]", "--dry-run"),
  ]);
  expect(unasked).toMatchObject({ code: 1, stderr: expect.stringContaining("Add --yes") });
  expect(unasked.stdout).toMatch(/files +march\n +✗ size\[1\] +failed\n +✗ sum +upstream_failed/);
  expect(pattern.json).toMatchObject([{ taskId: "list" }]);
  expect((await project.json(...clear, "--yes", "--keep-version")).json).toEqual(preview.json);
  await dev.prints("files succeeded");
  expect(await printed("runs", "show", "files", "march")).toMatch(
    /size +success .*3 success\n.*sum +success .*\[ 1, 2, 3 \]/,
  );
});

test("one task runs here, on a stored run's values or on those given", async () => {
  const run = (...args) => project.json("run", "dags/files.ts", "--task", ...args);
  const [stored, element, given, unfed] = await Promise.all([
    run("sum", "--from-run", "march"),
    run("size[2]", "--from-run", "march"),
    run("sum", "--input", '{"sizes": [7]}', "--date", "2026-01-01"),
    run("sum"),
  ]);
  expect(stored.json.tasks).toMatchObject([{ taskId: "sum", output: [[1, 2, 3], "kB", "2026-03-04", "list"] }]);
  expect(element.json.tasks).toMatchObject([{ taskId: "size", mapIndex: 2, output: 3 }]);
  expect(given.json.tasks).toMatchObject([{ output: [[7], "B", "2026-01-01", false] }]);
  expect([unfed.code, unfed.json.tasks[0].failure.message]).toEqual([1, expect.stringContaining("a stored run")]);
});

test("a failure that is the run's own is shown: a mark, and a time-out", async () => {
  expect((await project.json("mark", "files", "march", "size[0]", "skipped")).json).toMatchObject({
    mapIndex: 0,
    state: "skipped",
  });
  await project.run("mark", "files", "march", "failed");
  const [shown, late] = await Promise.all([
    printed("runs", "show", "files", "march"),
    project.json("trigger", "slow", "--wait"),
  ]);
  expect(shown).toMatch(/The run failed\n.*marked failed by dev/);
  expect(late.stderr).toContain(late.json.failure.message);
});

test("runs show says what everything waits for, and the waits survive a restart", async () => {
  await project.run("pools", "set", "db", "0", "--rate", "100/60s", "--description", "Closed for now");
  const waiting = project.start("trigger", "held", "--run-id", "first", "--wait");
  await waiting.prints(/sign +waiting .*Publish\?/);
  await project.run("trigger", "held", "--run-id", "second");
  await expect
    .poll(() => printed("runs", "show", "held", "first"))
    .toMatch(/copy\[0\]: The pool "db" is closed[^]*drop +waiting/);
  const [first, second, pools] = await Promise.all([
    printed("runs", "show", "held", "first"),
    printed("runs", "show", "held", "second"),
    printed("pools", "list"),
  ]);
  expect(first).toMatch(/sign +waiting .*It waits for approval: Publish\?/);
  expect(first).toMatch(/publish +pending +It waits for sign\./);
  expect(second).toMatch(/^Waiting +The DAG's maxActiveRuns is 1, and it is still running first\.$/m);
  expect(pools).toMatch(/^db +0 +0 +100\/1m +Closed for now$/m);
  await project.run("runs", "cancel", "held", "second");

  await dev.stop("SIGKILL");
  dev = await project.dev();
  expect(await printed("approvals", "list")).toMatch(
    /held +first +sign\n +Publish\?\n.*\n +note +string +required[^]*extra/,
  );
  const approve = (answer) => project.run("approve", "held", "first", "sign", "--answer", answer);
  expect(await approve('{"note": "rude"}')).toMatchObject({ code: 1, stderr: expect.stringContaining("be kind") });
  await Promise.all([
    approve('{"note": "fine"}'),
    project.run("reject", "held", "first", "extra"),
    project.run("pools", "set", "db", "2"),
    project.write({ dropped: "" }),
  ]);
  expect(await waiting.exited).toMatchObject({ code: 0, stdout: expect.stringContaining("Rejected by dev.") });
  expect(await project.read("ledger.txt")).toBe("fine\n");
  expect((await project.json("pools", "delete", "db")).json).toEqual({ name: "db" });
});

test("an event is sent and listed, or given to a run with no server", async () => {
  expect(await printed("events", "send", "paid", "--key", "7", "--data", '{"cents": 995}', "--id", "x")).toBe(
    'Sent the event "paid" with the key "7". Its id is x.\n',
  );
  const [served, local, without] = await Promise.all([
    project.json("trigger", "paid", "--run-id", "r", "--wait"),
    project.json("run", "dags/paid.ts", "--events", '[{"name": "paid", "key": 7, "data": 1}]'),
    printed("run", "dags/paid.ts"),
  ]);
  expect([served.json.output, local.json.output]).toEqual([{ cents: 995 }, 1]);
  expect(without).toContain('waits for the event "paid" with the key "7"');
  expect(await printed("events", "list")).toMatch(/^paid +7 +x .* paid r a$/m);
});
