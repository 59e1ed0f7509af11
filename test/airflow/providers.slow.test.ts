import { execFile } from "node:child_process";
import { cp, readdir } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { PutObjectCommand } from "@aws-sdk/client-s3";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { CHECKOUT, Project } from "../support/cli.ts";
import { startH2 } from "../support/h2.ts";
import { startHdfs, startHive } from "../support/hadoop.ts";
import { jarsOf, java, javaOptions } from "../support/java.ts";
import { pythonOf } from "../support/python.ts";
import { startS3 } from "../support/s3.ts";

vi.setConfig({ testTimeout: 900_000, expect: { poll: { timeout: 300_000, interval: 2_000 } } });

const DAY = "2026-03-04";
const python = pythonOf("airflow-providers");
const exec = promisify(execFile);

let project: Project;
beforeAll(async () => {
  project = await Project.create({}, { ZONDA_AIRFLOW_PYTHON: python, AWS_EC2_METADATA_DISABLED: "true" });
  await cp(join(CHECKOUT, "examples", "airflow", "dags"), project.path("dags"), { recursive: true });
  await project.dev("dags");
  expect(await project.run("check", "dags")).toMatchObject({ code: 0 });
});
afterAll(() => project[Symbol.asyncDispose]());

async function zonda(...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await project.run(...args);
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

/** Runs a DAG for the day, unless that run is already there, and gives its tasks' outputs. */
async function run(dagId: string): Promise<Record<string, unknown>> {
  const { tasks } = JSON.parse(await zonda("trigger", dagId, "--date", DAY, "--run-id", "march", "--wait", "--json"));
  return Object.fromEntries(tasks.map(({ taskId, output }) => [taskId, output]));
}

test("Hive: a day's orders are summed up into a partition", async () => {
  await using hive = await startHive();
  const script = `
import json, sys
from pyhive.hive import connect
cursor = connect("127.0.0.1", int(sys.argv[1]), username="tester").cursor()
for statement in sys.argv[2:]: cursor.execute(statement)
print(json.dumps(cursor.description and cursor.fetchall()))`;
  const query = async (...statements: string[]) =>
    JSON.parse((await exec(python, ["-c", script, new URL(hive.url).port, ...statements])).stdout);
  await project.write({ "orders.csv": `eu,250,${DAY}\neu,100,${DAY}\nus,70,${DAY}\nus,999,2026-03-05\n` });
  await query(
    "create table orders (region string, cents bigint, ds string) row format delimited fields terminated by ','",
    `load data local inpath '${project.path("orders.csv")}' into table orders`,
  );
  await zonda("connections", "set", "hive", hive.url);

  await run("hive_sales");
  expect((await query("select * from daily_sales")).toSorted()).toEqual([
    ["eu", 350, DAY],
    ["us", 70, DAY],
  ]);
});

test("HDFS: a day's clicks are waited for, and counted", async () => {
  await using hdfs = await startHdfs();
  // A data node sends a "100 Continue" that nobody asked for, which Node's fetch refuses.
  const script = "import hdfs, sys; hdfs.InsecureClient(sys.argv[1], 'hdfs').write(*sys.argv[2:], encoding='utf-8')";
  async function write(name: string, ...pages: string[]) {
    const lines = pages.map((page) => `${JSON.stringify({ page })}\n`).join("");
    await exec(python, ["-c", script, hdfs.url, `/clicks/${DAY}/${name}`, lines]);
  }
  await zonda("connections", "set", "hdfs", hdfs.url.replace("http://", "webhdfs://hdfs@"));
  await write("part-0", "/", "/prix-d'été", "/");

  await zonda("trigger", "hdfs_clicks", "--date", DAY, "--run-id", "march");
  const sensor = async () => (await project.json("runs", "show", "hdfs_clicks", "march")).json.tasks[0];
  await expect.poll(sensor).toMatchObject({ taskId: "arrived", state: expect.stringMatching(/waiting|failed/) });
  expect((await sensor()).failure).toBeUndefined();
  await write("part-1", "/", "/cart");
  await write("_SUCCESS");
  await run("hdfs_clicks");
  const report = await fetch(`${hdfs.url}/webhdfs/v1/reports/clicks/${DAY}.json?op=OPEN&user.name=hdfs`);
  expect(await report.json()).toEqual({ "/": 3, "/prix-d'été": 1, "/cart": 1 });
});

test("JDBC: overdue invoices are marked, and added up", async () => {
  await using h2 = await startH2();
  const shell = [...javaOptions("h2"), "org.h2.tools.Shell", "-url", h2.url, "-user", "etl", "-password", "s3cret-key"];
  const query = async (sql: string) => (await exec(java(), [...shell, "-sql", sql])).stdout;
  await query(`create table invoices (id int, customer varchar, cents int, due date, status varchar);
    insert into invoices values (1, 'acme', 250, '2026-03-01', 'open'), (2, 'acme', 100, '2026-02-01', 'overdue'),
      (3, 'globex', 70, '2026-03-03', 'open'), (4, 'globex', 999, '${DAY}', 'open'), (5, 'acme', 999, '2026-01-01', 'paid')`);
  const connection = { conn_type: "jdbc", host: h2.url, login: "etl", password: "s3cret-key" };
  await project.write({ "connections.json": JSON.stringify({ erp: connection }) });
  await zonda("connections", "import", "connections.json");
  const [jar] = await readdir(jarsOf("h2"));
  await zonda("variables", "set", "erp_driver", join(jarsOf("h2"), jar));

  expect((await run("jdbc_invoices")).owed).toEqual({ acme: 350, globex: 70 });
  expect(await query("select listagg(id) within group (order by id) from invoices where status = 'overdue'")).toMatch(
    /^1,2,3$/m,
  );
});

test("SageMaker: a model is trained on a day's features, and registered", async () => {
  await using moto = await startS3();
  const [image, role] = ["registry.example/xgboost:1", "arn:aws:iam::123456789012:role/training"];
  await moto.client.send(new PutObjectCommand({ Bucket: "lake", Key: `features/${DAY}/train.csv`, Body: "1,0.5\n" }));
  await project.write({ "connections.json": `{"aws": ${moto.connection}}` });
  await zonda("connections", "import", "connections.json");
  await zonda("variables", "set", "training_image", image);
  await zonda("variables", "set", "sagemaker_role", role);

  await run("sagemaker_churn");
  async function describe(what: string) {
    const headers = {
      "X-Amz-Target": `SageMaker.Describe${what}`,
      "Content-Type": "application/x-amz-json-1.1",
      // Moto takes the service and the region from this.
      Authorization: "AWS4-HMAC-SHA256 Credential=test/20260304/us-east-1/sagemaker/aws4_request",
    };
    const body = JSON.stringify({ [`${what}Name`]: `churn-${DAY}` });
    return (await fetch(moto.url, { method: "POST", headers, body })).json();
  }
  const job = await describe("TrainingJob");
  expect(job).toMatchObject({
    RoleArn: role,
    InputDataConfig: [{ DataSource: { S3DataSource: { S3Uri: `s3://lake/features/${DAY}/train.csv` } } }],
    ModelArtifacts: { S3ModelArtifacts: expect.stringMatching(/^s3:\/\/lake\/models\//) },
  });
  const container = { Image: image, ModelDataUrl: job.ModelArtifacts.S3ModelArtifacts };
  expect(await describe("Model")).toMatchObject({ PrimaryContainer: container });
});
