// Airflow 3.3.2's own scheduler gave the same templates, maps and stores, and the same e-mail for the task that raises.
import { LIMITS } from "@zonda/core/limits";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { MailServer } from "./support/mail-server.ts";
import { py, useAirflow } from "./support/rig.ts";

const HEAD = py`
  import datetime as dt, os, signal, time
  from airflow.sdk import DAG, Asset, Variable, task, task_group
  from airflow.providers.standard.operators.bash import BashOperator

  @task
  def give(value):
      return value

  @task
  def show(value):
      return repr(value)
`;

const templates = py`
  with DAG("templates", template_searchpath=os.path.dirname(__file__) + "/sql", params={"table": "orders"}):
      BashOperator(task_id="script", bash_command="scripts/say.sh")
      show.override(task_id="query", templates_exts=[".sql"])("count.sql")
      show.override(task_id="text")("{{ [1, 2.0] }}")

  with DAG("native", render_template_as_native_obj=True):
      give({"n": (1, 2.0)}) >> show(["{{ ti.xcom_pull('give') }}", "{{ 1 + 1 }}", "007", "{{ logical_date.date() }}"])
`;

const maps = py`
  with DAG("maps"):
      @task_group
      def each(n):
          return give.override(task_id="inner")([n, n])

      @task_group
      def again(n):
          show(n)

      doubled = give.override(task_id="mapped").expand(value=[3, 4])
      show.override(task_id="joined").expand(value=give([1.0]).concat(doubled, give(("x",))))
      copies = each.expand(n=[1, 2])
      show.override(task_id="over_copies", retries=1).expand(value=copies)
      again.expand(n=copies)
`;

const failures = py`
  with DAG("mail", default_args={"email": "ops@example.test", "retry_delay": dt.timedelta(0)}):
      @task(retries=1)
      def raises():
          raise KeyError("no such row")

      @task
      def killed():
          os.kill(os.getpid(), signal.SIGKILL)

      @task(email_on_failure=False)
      def quiet():
          raise KeyError("no such row")

      raises(), killed(), quiet()

  with DAG("deaf"):
      @task(execution_timeout=dt.timedelta(seconds=0.1))
      def sleeps():
          signal.signal(signal.SIGALRM, signal.SIG_IGN)
          time.sleep(600)
      sleeps()
`;

const stores = py`
  orders = Asset(name="orders", uri="s3://shop/orders")
  with DAG("stores", default_args={"retry_delay": dt.timedelta(0)}):
      @task(retries=1)
      def resumes(n, task_state_store=None):
          if job := task_state_store.get("job"):
              print(job)
              task_state_store.delete("job")
              left = [task_state_store.get(key, "gone") for key in ("job", "other")]
              task_state_store.clear()
              return repr([job["n"], len(job["by"]), *left, task_state_store.get("other")])
          task_state_store.set("job", {"n": n, "by": Variable.get("password")})
          task_state_store.set("other", 1)
          os.kill(os.getpid(), signal.SIGKILL)

      @task(inlets=[orders])
      def counts(asset_state_store=None):
          asset_state_store.set("runs", asset_state_store[orders].get("runs", 0) + 1)
          return asset_state_store.get("runs")

      resumes.expand(n=[1.0, 2]), counts()
`;

const assets = py`
  from airflow.sdk import asset

  @asset(uri="s3://shop/raw", schedule=None)
  def raw():
      pass

  @asset(schedule=None)
  def cleaned(raw, context):
      return [raw.uri, len(context["inlet_events"][raw])]
`;

const elsewhere = py`
  with DAG("elsewhere"):
      show.override(inlets=[Asset.ref(name="raw")])(1)
`;

const mail = await MailServer.start();
afterAll(() => mail[Symbol.asyncDispose]());

const rig = useAirflow(
  {
    ...Object.fromEntries(
      Object.entries({ templates, maps, failures, stores, assets, elsewhere }).map(([name, text]) => [
        `${name}.py`,
        HEAD + text,
      ]),
    ),
    "scripts/say.sh": "echo '{{ params.table }} of {{ ds }}'",
    "sql/count.sql": "select count(*) from {% include 'table.sql' %}",
    "sql/table.sql": "{{ params.table }}_{{ ds_nodash }}",
  },
  { env: { ...mail.env, ZONDA_VAR_PASSWORD: "kept-in-the-store" } },
);

const logicalDate = new Date("2026-03-04T00:00:00Z");

test("template files are found and rendered, and native rendering gives objects", async () => {
  expect((await rig.stack.run("templates", { logicalDate })).tasks).toMatchObject({
    script: { output: "orders of 2026-03-04" },
    query: { output: "'select count(*) from orders_20260304'" },
    text: { output: "'[1, 2.0]'" },
  });
  expect((await rig.stack.run("native", { logicalDate })).tasks.show).toMatchObject({
    output: "[{'n': (1, 2.0)}, 2, '007', Date(2026, 3, 4)]",
  });
});

test("a map takes lists that are joined, and never the outputs of a mapped group", async () => {
  const { tasks } = await rig.stack.run("maps");
  expect([0, 1, 2, 3, 4].map((index) => tasks[`joined[${index}]`]?.output)).toEqual([
    "1.0",
    "3",
    "4",
    "'x'",
    undefined,
  ]);
  expect(tasks).toMatchObject({
    "each.inner[1]": { state: "success" },
    over_copies: { state: "upstream_failed", attempts: 0 },
    "again.show": { state: "upstream_failed" },
  });
});

test("an @asset takes another of its file as an argument, and one from elsewhere is refused", async () => {
  expect(rig.errors).toEqual({
    "elsewhere.py": expect.stringMatching(/^13: Task "show": An Asset.ref in inlets to "raw"/),
  });
  await rig.stack.run("raw");
  expect((await rig.stack.run("cleaned")).tasks.cleaned).toMatchObject({ output: ["s3://shop/raw", 1] });
});

test("each retry and failure sends one e-mail, also if the task was killed", async () => {
  const key = await rig.stack.trigger("mail");
  await rig.stack.finished(key);
  await expect.poll(() => rig.stack.engine.prisma.execution.count({ where: { runKey: key } })).toBe(0);
  const tries = mail.received.map(
    ({ to, html }) => `${to}: ${/Try \d out of \d/.exec(html)?.[0]}, ${/no such row|SIGKILL/.exec(html)?.[0]}`,
  );
  expect(tries.sort()).toEqual([
    "ops@example.test: Try 1 out of 1, SIGKILL",
    "ops@example.test: Try 1 out of 2, no such row",
    "ops@example.test: Try 2 out of 2, no such row",
  ]);
});

test("code that ignores its time-out is killed", async () => {
  const slack = vi.spyOn(LIMITS, "sideCallMs", "get").mockReturnValue(1_000);
  onTestFinished(() => slack.mockRestore());
  expect((await rig.stack.run("deaf")).tasks.sleeps).toMatchObject({
    state: "failed",
    error: expect.stringContaining("timed out after 100"),
  });
});

// Airflow has had these stores since 3.3.
test.runIf(process.env.TESTED_AIRFLOW === "airflow-newest")(
  "a task's store outlives a killed attempt, and an asset's outlives the run",
  async () => {
    const { stack } = rig;
    const key = await stack.trigger("stores");
    expect((await stack.finished(key)).tasks).toMatchObject({
      "resumes[0]": { attempts: 2, output: "[1.0, 17, 'gone', 1, None]" },
      "resumes[1]": { attempts: 2, output: "[2, 17, 'gone', 1, None]" },
      counts: { output: 1 },
    });
    expect(await stack.log(key, "resumes", 2)).toContain("'by': '***'");
    expect((await stack.run("stores")).tasks).toMatchObject({ "resumes[0]": { attempts: 2 }, counts: { output: 2 } });
  },
);
