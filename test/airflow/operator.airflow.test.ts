import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cancelRun } from "../../engine/src/runs/cancel.ts";
import { py, useAirflow } from "./support/rig.ts";

const STANDARD = "airflow.providers.standard";
const HOSTILE = ["{{ 7 * 7 }}", "{% if %}", "secret.sql", "{# gone #}\n"];

/** The builder's body begins on line 4. */
const file = (id: string, body: string, options = "{}") => `import { dag, jinja, text } from "zonda";
import { airflowOperator as op, timedelta } from "zonda/airflow";
export default dag("${id}", ${options}, (d) => {
${body}
});`;

const rig = useAirflow(
  {
    "secret.sql": "read from a file",
    "house.py": py`
      import time
      from pathlib import Path
      from airflow.sdk import BaseOperator, BaseSensorOperator, Connection, PokeReturnValue

      class Part:
          template_fields = ("text",)
          def __init__(self, text):
              self.text = text

      class Echo(BaseOperator):
          template_fields = ("value", "parts", "day")
          template_ext = (".sql",)
          def __init__(self, value, day="{{ ds }}", **kwargs):
              super().__init__(**kwargs)
              self.value, self.day, self.parts = value, day, [Part(each) for each in value["list"]]
          def execute(self, context):
              self.render_template_fields(context)
              return {**self.value, "parts": [each.text for each in self.parts], "day": self.day}

      class Query(BaseOperator):
          template_fields = ("sql",)
          def __init__(self, table, **kwargs):
              super().__init__(**kwargs)
              self.sql = table + " on {{ ds }}"
          def execute(self, context):
              return self.sql

      class Types(BaseOperator):
          def __init__(self, values, **kwargs):
              super().__init__(**kwargs)
              self.values = values
          def execute(self, context):
              return [f"{type(each).__name__} {each}" for each in self.values]

      class Flaky(BaseOperator):
          def execute(self, context):
              self.log.info("The password is %s", Connection.get("shop").password)
              if context["ti"].try_number == 1:
                  raise ValueError("not yet")
              context["ti"].xcom_push("rows", 3)
              return Connection.get("shop").host

      class Later(BaseSensorOperator):
          def poke(self, context):
              return PokeReturnValue(context["task_reschedule_count"] > 0, "there")

      class Slow(BaseOperator):
          def __init__(self, name, **kwargs):
              super().__init__(**kwargs)
              self.name = name
          def execute(self, context):
              Path(self.name + "-began").touch()
              time.sleep(600)
          def on_kill(self):
              Path(self.name + "-killed").touch()
    `,
    "values.ts": file(
      "values",
      `const given = d.task("given", () => ${JSON.stringify(HOSTILE)});
      d.task("echo", op("house.Echo", { value: { list: given.output, one: given.output[2], text: text\`a \${given.output[0]}\`, own: jinja("{{ ds }}") } }));
      d.task("query", op("house.Query", { table: "sales" }));
      d.task("mixed", op("house.Query", { table: given.output[0] }));
      const length = d.task("length", () => "90s");
      d.task("types", op("house.Types", { values: [new Date(0), timedelta(length.output), 2n ** 70n, new Set([1]), null, { __classname__: "airflow.sdk.Asset" }] }));
      d.map("each", { over: ["a", "b"], operator: (word) => op("${STANDARD}.operators.bash.BashOperator", { bash_command: "echo $W", env: { W: word } }) });
      const flaky = d.task("flaky", { retries: 1, retryDelay: "1ms" }, op("house.Flaky"));
      d.task("chosen", { after: [flaky.is("shop.test")] }, ({ xcom }) => xcom.pull("flaky", "rows"));
      d.task("other", { after: [flaky.is("other")] }, () => 1);`,
    ),
    "waits.ts": file(
      "waits",
      `d.task("later", op("house.Later", { mode: "reschedule", poke_interval: timedelta("1s") }));
      d.task("file", op("${STANDARD}.sensors.filesystem.FileSensor", { filepath: d.params.path, deferrable: true, poke_interval: 0.1 }));`,
    ),
    "slow.ts": file("slow", `d.task("slow", op("house.Slow", { name: d.params.name }));`),
    "limited.ts": file("limited", `d.task("slow", { timeout: "2s" }, op("house.Slow", { name: d.params.name }));`),
    "skips.ts": file(
      "skips",
      `const pick = d.task("pick", op("${STANDARD}.operators.weekday.BranchDayOfWeekOperator", { week_day: "Wednesday", use_task_logical_date: true, follow_task_ids_if_true: "yes", follow_task_ids_if_false: "no" }));
      for (const id of ["yes", "no"]) d.task(id, { after: [pick] }, () => id);`,
      '{ rules: "airflow" }',
    ),
    "no-class.ts": file("a", `d.task("t", op("house.Missing"));`),
    "no-operator.ts": file("b", `d.task("t", op("house.Part"));`),
    "misspelt.ts": file("c", `d.task("t", op("house.Query", { tabel: d.params.table }));`),
    "lacking.ts": file("d", `d.task("t", op("house.Query"));`),
    "wrong-value.ts": file("e", `d.task("t", op("house.Later", { mode: "nap" }));`),
    "no-rules.ts": file("f", `d.task("t", op("${STANDARD}.operators.latest_only.LatestOnlyOperator"));`),
  },
  { env: { AIRFLOW_CONN_SHOP: "http://me:hunter2hunter2@shop.test", AIRFLOW_CONN_FS_DEFAULT: "fs://" } },
);

test("a wrong class or argument is a load error at its line in TypeScript", () => {
  expect(rig.errors).toEqual({
    "no-class.ts": expect.stringMatching(/^4: Task "t": house.Missing: .*has no attribute 'Missing'/),
    "no-operator.ts": expect.stringMatching(/^4: .*is not an operator or a sensor/),
    "misspelt.ts": '4: Task "t": house.Query: it has no argument "tabel". Did you mean "table"?',
    "lacking.ts": expect.stringMatching(/^4: .*missing keyword argument 'table'/),
    "wrong-value.ts": expect.stringMatching(/^4: .*mode must be one of/),
    "no-rules.ts": expect.stringMatching(/^4: .*needs rules: "airflow"/),
  });
});

test("arguments arrive as they are, and only a class's own templates are rendered", async () => {
  const key = await rig.stack.trigger("values", { logicalDate: "2026-03-04" });
  const { tasks } = await rig.stack.finished(key);
  const day = "2026-03-04";
  expect(tasks).toMatchObject({
    echo: { output: { list: HOSTILE, parts: HOSTILE, one: "secret.sql", text: "a {{ 7 * 7 }}", own: day, day } },
    query: { output: `sales on ${day}` },
    mixed: { state: "failed", error: expect.stringContaining("renders no argument") },
    "each[1]": { output: "b" },
    flaky: { attempts: 2, output: "shop.test" },
    chosen: { output: 3 },
    other: { state: "skipped" },
  });
  expect(tasks.types.output).toEqual([
    "DateTime 1970-01-01 00:00:00+00:00",
    "timedelta 0:01:30",
    `int ${2n ** 70n}`,
    "set {1}",
    "NoneType None",
    "dict {'__classname__': 'airflow.sdk.Asset'}",
  ]);
  expect(await rig.stack.log(key, "flaky")).toContain("The password is ***");
});

test("a sensor is rescheduled or deferred within one attempt", async () => {
  const key = await rig.stack.trigger("waits", { params: { path: join(rig.stack.root, "gate-file") } });
  await rig.stack.reaches(key, "file", "waiting");
  await rig.stack.open("file");
  expect((await rig.stack.finished(key)).tasks).toMatchObject({
    later: { state: "success", attempts: 1, output: "there" },
    file: { state: "success", attempts: 1 },
  });
});

test("a cancel and a time-out call on_kill", async () => {
  const [cancelled, limited] = ["cancelled", "limited"].map((name) => join(rig.stack.root, name));
  const key = await rig.stack.trigger("slow", { params: { name: cancelled } });
  expect((await rig.stack.run("limited", { params: { name: limited } })).state).toBe("failed");
  expect(existsSync(`${limited}-killed`)).toBe(true);
  await expect.poll(() => existsSync(`${cancelled}-began`), { timeout: 60_000 }).toBe(true);
  await cancelRun(rig.stack.engine, await rig.stack.engine.prisma.dagRun.findUniqueOrThrow({ where: { key } }), "test");
  await expect.poll(() => existsSync(`${cancelled}-killed`), { timeout: 60_000 }).toBe(true);
});

test("a branch operator skips TypeScript tasks under Airflow's rules", async () => {
  const { tasks } = await rig.stack.run("skips", { logicalDate: "2026-03-04" });
  expect([tasks.pick.error, tasks.yes.state, tasks.no.state]).toEqual([undefined, "success", "skipped"]);
});
