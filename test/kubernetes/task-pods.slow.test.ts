import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, test, vi } from "vitest";
import { TaskPods } from "../../operators/src/kubernetes/task-pods.ts";
import { CHECKOUT, plainEnvironment, Project } from "../support/cli.ts";
import { NODE_IMAGE, SHELL_IMAGE } from "../support/kubernetes-node.ts";
import { Stack } from "../support/stack.ts";
import { useCluster } from "./cluster.ts";

vi.setConfig({ testTimeout: 300_000, maxConcurrency: 3 });

const SLOWLY = { interval: 1_000, timeout: 120_000 };
const FOR_EVER = `async ({ signal }) => {
  signal.addEventListener("abort", () => console.log("told to stop"));
  console.log("up");
  await sleep(1e6, undefined, { signal });
}`;
const TASKS: Record<string, [options: object, body: string]> = {
  served: [
    { pod: { resources: { limits: { memory: "512Mi" } } } },
    `async ({ variable, connection }) => {
      console.log(await variable("api_token"), (await connection("db")).password, process.env.POD_PASSWORD);
      return { env: Object.keys(process.env), at: new Date(0), large: "x".repeat(3e6) };
    }`,
  ],
  throws: [{}, `() => { throw new Error("no rows"); }`],
  spins: [{ timeout: "2s" }, "() => { for (;;); }"],
  hungry: [
    { pod: { resources: { limits: { memory: "256Mi" } } } },
    "() => { for (const all = []; ; ) all.push(Buffer.alloc(2e7, 1)); }",
  ],
  no_node: [{ pod: { image: SHELL_IMAGE } }, "() => 1"],
  huge: [{ pod: { resources: { requests: { cpu: 500 } } } }, "() => 1"],
  cancelled: [{}, FOR_EVER],
  deleted: [{}, FOR_EVER],
};

function dagFile(tasks: typeof TASKS): string {
  const dags = Object.entries(tasks).map(
    ([id, [options, body]]) =>
      `dag("${id}", {}, (d) => void d.task("t", ${JSON.stringify({ queue: "pods", ...options })}, ${body}))`,
  );
  return `import { setTimeout as sleep } from "node:timers/promises"; import { dag } from "zonda";\nexport default [${dags.join(",\n")}];`;
}

const cluster = useCluster();
/** The image has only Node, so this checkout is mounted as its working folder. */
const template = JSON.stringify({
  spec: {
    volumes: [{ name: "app", persistentVolumeClaim: { claimName: "app" } }],
    containers: [
      {
        volumeMounts: [{ name: "app", mountPath: "/app", readOnly: true }],
        env: [{ name: "POD_PASSWORD", value: "of-the-pod" }],
      },
    ],
  },
});
let stack: Stack;
let pods: TaskPods;

beforeAll(async () => {
  const shared = { accessModes: ["ReadOnlyMany"], storageClassName: cluster.namespace };
  const volume = { ...shared, capacity: { storage: "1Gi" }, hostPath: { path: CHECKOUT } };
  const claim = { ...shared, resources: { requests: { storage: "1Gi" } } };
  const items = [
    { apiVersion: "v1", kind: "PersistentVolume", metadata: { name: cluster.namespace }, spec: volume },
    { apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name: "app" }, spec: claim },
  ];
  await cluster.kubectl(["create", "-f", "-"], { apiVersion: "v1", kind: "List", items });
  vi.stubEnv("KUBECONFIG", cluster.kubeconfig);
  pods = await TaskPods.start({ image: NODE_IMAGE, template, warn: console.warn });
  stack = await Stack.start({ worker: false });
  await stack.deploy({
    "d.ts": dagFile(TASKS),
    "sizes.ts": readFileSync(join(CHECKOUT, "examples/pods/sizes.ts"), "utf8"),
  });
  const secrets = { ZONDA_VAR_API_TOKEN: "of-a-variable", ZONDA_CONN_DB: "postgres://me:of-a-connection@db/x" };
  const env = { ...plainEnvironment(), ...secrets, ZONDA_DATABASE_URL: "postgres://db/zonda", OF_THE_WORKER: "1" };
  await stack.addWorker({ queues: ["default", "pods"], env, hosts: Object.assign(pods, { queues: ["pods"] }) });
});
afterAll(async () => {
  await stack[Symbol.asyncDispose]();
  pods[Symbol.dispose]();
});

describe.concurrent("a pod for each task", () => {
  test.for([
    ["killed", "SIGKILL"],
    ["frozen", "SIGSTOP"],
  ] as const)("a worker that is %s leaves no pod, and the task is tried again", async ([dagId, signal], { expect }) => {
    const templateFile = `${cluster.kubeconfig}-${dagId}.yaml`;
    writeFileSync(templateFile, template);
    const settings = { ZONDA_POD_QUEUES: "pods", ZONDA_POD_IMAGE: NODE_IMAGE, ZONDA_POD_TEMPLATE: templateFile };
    const body = `async ({ attempt }) => { console.log("up"); if (attempt === 1) await sleep(1e6); }`;
    const files = { "dags/d.ts": dagFile({ [dagId]: [{ retries: 1, retryDelay: "1s" }, body] }) };
    await using project = await Project.create(files, { ...settings, KUBECONFIG: cluster.kubeconfig });
    const first = await project.dev();
    await project.run("trigger", dagId, "--run-id", "r");
    const log = async (): Promise<string> => (await project.run("logs", dagId, "r", "t")).stdout;
    await expect.poll(log, { ...SLOWLY, interval: 3_000 }).toContain("up\n");
    first.process.kill(signal);
    await expect
      .poll(async () => (await cluster.pods(dagId))[0]?.status?.phase, SLOWLY)
      .toBe("Succeeded")
      .finally(() => first.stop("SIGKILL"));

    await project.dev();
    expect((await project.json("trigger", dagId, "--run-id", "r", "--wait")).json).toMatchObject({
      state: "success",
    });
    await expect.poll(() => cluster.pods(dagId), SLOWLY).toEqual([]);
  });

  test("it has Variables and Connections, which are masked, and nothing of the worker's environment", async ({
    expect,
  }) => {
    const run = await stack.trigger("served");
    const { t } = (await stack.finished(run)).tasks;
    expect(t?.error).toBeUndefined();
    const { env, at, large } = t.output as { env: string[]; at: Date; large: string };
    expect(env.filter((name) => /ZONDA|WORKER|KUBECONFIG/.test(name))).toEqual([]);
    expect([at, large.length]).toEqual([new Date(0), 3e6]);
    expect(await stack.log(run, "t")).toMatch(/^\[zonda\] Made the pod [^]*\n\*\*\* \*\*\* \*\*\*\n$/);
    await expect.poll(() => cluster.pods("served"), SLOWLY).toEqual([]);
  });

  test.for<[string, RegExp]>([
    ["throws", /^no rows$/],
    ["spins", /timed out after 2s\. It did not stop, and was killed/],
    ["hungry", /out of memory/],
    ["no_node", /could not start its command.*"node": executable file not found/],
  ])("%s: says why it failed, and leaves no pod", async ([dagId, reason], { expect }) => {
    expect((await stack.run(dagId)).tasks["t"]?.error).toMatch(reason);
    await expect.poll(() => cluster.pods(dagId), SLOWLY).toEqual([]);
  });

  test.for([
    ["cancelled", "up\n", "told to stop"],
    ["huge", "The pod is unschedulable", "Insufficient cpu"],
  ])("%s: a cancel removes the pod", async ([dagId = "", before, after], { expect }) => {
    const run = await stack.trigger(dagId);
    await expect.poll(() => stack.log(run, "t"), SLOWLY).toContain(before);
    await stack.engine.runs.submit(run, { type: "end", state: "cancelled", by: "a test" });
    await expect.poll(() => cluster.pods(dagId), SLOWLY).toEqual([]);
    expect(await stack.log(run, "t")).toContain(after);
  });

  test("nothing is in the pod's own log, and its deletion fails the task", async ({ expect }) => {
    const run = await stack.trigger("deleted");
    await expect.poll(() => stack.log(run, "t"), SLOWLY).toContain("up\n");
    const name = (await cluster.pods("deleted"))[0]?.metadata?.name ?? "";
    expect(await cluster.kubectl(["logs", name])).toBe("");
    await cluster.kubectl(["delete", "pod", name]);
    expect((await stack.finished(run)).tasks["t"]?.error).toMatch(/was deleted/);
  });

  test("the example runs", async ({ expect }) => {
    expect((await stack.run("sizes")).tasks["report"]?.output).toMatch(/^sizes-sum-\w+ counted 499999500000\.$/);
  });
});
