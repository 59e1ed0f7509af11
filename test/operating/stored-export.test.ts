import { fileURLToPath } from "node:url";
import { openDatabase } from "@zonda/prisma/database";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Client, createClient, decode } from "zonda/client";
import { all } from "../api/served.ts";
import { dagFile, Project } from "../support/cli.ts";
import { SECRET_KEYS } from "../support/stack.ts";
import { OUTPUT } from "./history.ts";

// Users keep files like this one. If a change breaks this test, fix the change, and never make the file again.
const STORED = fileURLToPath(new URL("fixtures/first.zonda", import.meta.url));

const project = await Project.create({ ".env": `ZONDA_SECRET_KEY=${SECRET_KEYS.current}\n` });
let client: Client;
afterAll(async () => {
  await client?.close();
  await project[Symbol.asyncDispose]();
});

/** The approval in the file is open for only a week from the day of the export. */
async function extendApproval() {
  await using database = await openDatabase({ folder: project.path(".zonda") });
  const deadline = new Date(Date.now() + 86_400_000);
  const where = { taskId: "sign_off", state: "waiting", deadline: new Date("2027-01-07T09:29:37.860Z") };
  const { count } = await database.prisma.taskInstance.updateMany({ where, data: { deadline, dueAt: deadline } });
  expect(count).toBe(1);
}

beforeAll(async () => {
  const { stdout, stderr } = await project.run("db", "import", STORED);
  if (!/Imported 3 DAGs and 2 runs.*\n.*the key in ZONDA_SECRET_KEY here/.test(stdout))
    throw new Error(stdout + stderr);
  await extendApproval();
  await project.write({ "dags/own.ts": dagFile("own", `d.task("a", () => 1);`) });
  await project.dev();
  client = createClient(await project.address());
});

const outputs = async (runId: string) => {
  const { state, tasks } = await client.run("orders", runId).wait();
  return {
    state,
    ...Object.fromEntries(tasks.map(({ taskId, mapIndex, output }) => [taskId + (mapIndex ?? ""), output])),
  };
};
const MARCH = { state: "success", kinds: OUTPUT, double0: 2, double1: 4, secrets: ["eu-west-1", "***"] };

test("it reads whole through the API", async () => {
  expect(await outputs("march")).toEqual({ ...MARCH, flaky: 2 });
  expect((await all(client.run("orders", "march").logs({ taskId: "kinds" }))).join("")).toContain("Reading orders.");
  expect(await client.variables.get("region")).toMatchObject({ value: "eu-west-1" });
  expect(await client.connections.get("warehouse")).toMatchObject({ host: "db.example.com", hasPassword: true });

  const scalars = { __scalar: true } as const;
  const instance = { ...scalars, attempts: { ...scalars, failure: scalars }, xcoms: { key: true, value: scalars } };
  const { run, dags, assets } = await client.query({
    run: {
      __args: { dagId: "orders", runId: "march" },
      ...scalars,
      params: scalars,
      version: { ...scalars, files: scalars, tasks: scalars },
      taskInstances: { __args: { first: 10 }, nodes: instance },
    },
    dags: { __args: { first: 10 }, nodes: scalars },
    assets: { __args: { first: 1 }, nodes: { uri: true, updates: { __args: { first: 10 }, nodes: scalars } } },
  });
  const task = (id: string) => run.taskInstances.nodes.find(({ taskId }) => taskId === id);
  expect(dags.nodes.map(({ id }) => id)).toEqual(["orders", "own", "release", "report"]);
  expect(JSON.stringify(run.version.files)).toContain("Reading orders.");
  expect(task("flaky")?.attempts).toMatchObject([{ failure: { name: "RangeError" } }, { state: "success" }]);
  expect(task("kinds")?.xcoms.map(({ key, value }) => [key, decode(value.encoded)])).toEqual([["rows", 3]]);
  expect(assets.nodes[0]?.updates.nodes).toMatchObject([{ dagId: "orders", runId: "march" }]);
});

test("its waiting run goes on", async () => {
  const run = client.run("release", "held");
  await run.approve("sign_off");
  expect(await run.wait()).toMatchObject({ state: "success", tasks: [{}, { output: "published" }] });
});

test("its stored code runs again, with its secrets", async () => {
  await client.clear("orders", { runId: "march", keepVersion: true });
  expect(await outputs("march")).toEqual({ ...MARCH, flaky: 3 });
});

test("while `zonda dev` has the database, the db commands say so", async () => {
  expect(await project.run("db", "export", "out")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Stop it first"),
  });
  expect((await project.run("dags", "list")).stdout).toContain("orders");
});
