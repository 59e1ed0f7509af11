// Python tasks through the `zonda` command. These take too long for CI.
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { Project } from "../support/cli.ts";
import { MailServer } from "./support/mail-server.ts";
import { airflowEnv, py } from "./support/rig.ts";

const HEAD = py`
  import datetime as dt, os, pathlib, time
  from airflow.sdk import DAG, Variable, task
`;

test("`zonda run` maps, retries, renders a file and keeps a task's store", async () => {
  const dag = py`
    with DAG("local", default_args={"retry_delay": dt.timedelta(0)}):
        @task(retries=1, templates_exts=[".sql"])
        def query(n, sql, task_state_store=None):
            if not task_state_store.get("sql"):
                task_state_store.set("sql", sql)
                raise KeyError()
            return f"{task_state_store.get('sql')} {n}"

        numbers = task(task_id="numbers")(lambda: [1.0, 2])()
        task(task_id="all")(lambda rows: list(rows))(query.partial(sql="q.sql").expand(n=numbers.concat(numbers)))
  `;
  await using project = await Project.create(
    { "dags/local.py": HEAD + dag, "dags/q.sql": "try {{ ti.try_number }}" },
    airflowEnv(),
  );
  const { json } = await project.json("run", "dags/local.py");
  expect(json.tasks.find(({ taskId }) => taskId === "all")).toMatchObject({
    output: ["try 1 1.0", "try 1 2", "try 1 1.0", "try 1 2"],
  });
}, 300_000);

test("a task whose worker is killed has its callback and e-mail, and its retry finds its job", async () => {
  const dag = py`
    ROOT = pathlib.Path(os.environ["PROJECT"])
    def note(context):
        with (ROOT / "notes").open("a") as notes:
            notes.write(f"retry {context['ti'].try_number}\n")

    with DAG("lost"):
        @task(retries=1, retry_delay=dt.timedelta(0), on_retry_callback=note, email="ops@example.test")
        def submit(task_state_store=None):
            if job := task_state_store.get("job"):
                return job
            task_state_store.set("job", "job-1")
            (ROOT / "began").touch()
            time.sleep(600)
        submit()
  `;
  await using mail = await MailServer.start();
  await using project = await Project.create({ "dags/lost.py": HEAD + dag }, { ...airflowEnv(), ...mail.env });
  project.env["PROJECT"] = project.root;
  const first = await project.dev();
  await project.run("trigger", "lost", "--run-id", "r");
  await expect.poll(() => existsSync(project.path("began"))).toBe(true);
  await first.stop("SIGKILL");

  await project.dev();
  const shown = async () => (await project.json("runs", "show", "lost", "r")).json;
  await expect.poll(shown).toMatchObject({ state: "success", tasks: [{ attempts: 2, output: "job-1" }] });
  await expect.poll(() => mail.received).toMatchObject([{ html: expect.stringContaining("Its worker") }]);
  expect(await project.read("notes")).toBe("retry 1\n");
}, 300_000);

test("each of a map's 1,000 elements gets its own item, and all are gathered", async () => {
  const dag = py`
    with DAG("wide"):
        rows = task(task_id="rows")(lambda: [{"n": n, "text": "x" * 1000} for n in range(1000)])()
        numbers = task(task_id="number")(lambda row: row["n"]).expand(row=rows)
        task(task_id="gather")(lambda numbers: list(numbers) == list(range(1000)))(numbers)
  `;
  await using project = await Project.create({ "dags/wide.py": HEAD + dag }, airflowEnv());
  await project.dev();
  const { json } = await project.json("trigger", "wide", "--wait");
  expect(json.tasks.find(({ taskId }) => taskId === "gather")).toMatchObject({ output: true });
}, 900_000);
