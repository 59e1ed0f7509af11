import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { stringify } from "yaml";
import { CHECKOUT, Project } from "../support/cli.ts";
import { buildImage, Podman } from "../support/podman.ts";
import { Certificates } from "../support/tls.ts";
import { CHART, helm } from "./chart.ts";

const SECRETS = { POSTGRES_PASSWORD: "password", ZONDA_SECRET_KEY: "k".repeat(32), ZONDA_ADMIN_TOKEN: "t".repeat(32) };
const SLOWLY = { timeout: 300_000, interval: 1_000 };

const DAGS = String.raw`import * as fs from "node:fs";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { dag } from "zonda";
import { z } from "zod";

const run = (script) => execSync(script, { encoding: "utf8" }).trim();

export const facts = dag("facts", {}, (d) => {
  d.task("user", () => run("id -u"));
  d.task("root", () => fs.promises.writeFile("/home/node/file", "").catch(({ code }) => code));
  d.task("home", () => run("cd; echo 'echo it ran' >script; chmod +x script; ./script"));
  d.task("orphan", async () => {
    const pid = run("sleep 0.2 >/dev/null 2>&1 & echo $!");
    while (fs.existsSync("/proc/" + pid)) await sleep(50);
    return "reaped";
  });
});

export const held = dag("held", {}, (d) => {
  // A program that the task started, which ends at its first request.
  d.task("wait", () => run("node -e \"http.createServer(() => { console.log('done'); process.exit(); }).listen(9000, () => fs.writeFileSync('/tmp/held', ''))\""));
});

export const tls = dag("tls", { params: z.object({ cert: z.string(), key: z.string() }) }, (d) => {
  d.task("fetch", { queue: "chart" }, async ({ params }) => {
    const server = createServer(params, (_, response) => response.end("trusted")).listen(0, "127.0.0.1");
    await once(server, "listening");
    return fetch("https://127.0.0.1:" + server.address().port).then((answer) => answer.text()).finally(() => server.close());
  });
});`;

let podman: Podman;
let project: Project;

const compose = (...args) => podman.compose(["-f", "deploy/compose.yaml", ...args], SECRETS);
const inspect = (name) => podman.api.getContainer(name).inspect();
const WORKERS = ["deploy-worker-1", "deploy-worker-2"];

/** Through the port that the Compose file publishes. */
async function zonda(...args) {
  const env = { ZONDA_URL: "http://127.0.0.1:4280", ZONDA_TOKEN: SECRETS.ZONDA_ADMIN_TOKEN };
  return JSON.parse(
    await podman.onItsNetwork([process.execPath, join(CHECKOUT, "dist/cli.js"), ...args, "--json"], env),
  );
}

beforeAll(async () => {
  await buildImage("zonda", "deploy/Dockerfile", ".");
  [podman, project] = [await Podman.start(), await Project.create({ "dags/all.ts": DAGS })];
  let hasEnded = false;
  const up = compose("up", "--detach", "--wait", "--pull=never")
    .catch(async (cause) => Promise.reject(new Error(await compose("logs"), { cause })))
    .finally(() => (hasEnded = true));
  await Promise.all([up, vi.waitUntil(() => podman.checkHealth().then(() => hasEnded), SLOWLY)]);
  await zonda("deploy", project.path("dags"));
});

afterAll(async () => {
  await podman?.[Symbol.asyncDispose]();
  await project?.[Symbol.asyncDispose]();
});

test("Compose's services finish a run, not as root, on a read-only root, and orphans are reaped", async () => {
  const { state, tasks } = await zonda("trigger", "facts", "--wait");
  expect(state).toBe("success");
  expect(tasks.map(({ output }) => output)).toEqual(["1000", "EROFS", "it ran", "reaped"]);
});

test("the image has the code that runs Python DAGs", async () => {
  const files = await podman.command("exec", WORKERS[0], "ls", "node_modules/zonda/runner/python/zonda_airflow");
  expect(files).toContain("channel.py");
});

test("the chart's worker runs a task, which trusts the private CA", async () => {
  using certificates = new Certificates();
  const authority = certificates.make("authority");
  const site = certificates.make("site", "IP:127.0.0.1", authority);
  const settings = (await inspect(WORKERS[0])).Config.Env.filter((each) => each.startsWith("ZONDA_"));
  const values = {
    image: "localhost/zonda",
    imagePullPolicy: "Never",
    settingsSecret: "zonda",
    privateCa: { configMap: "company-ca" },
    worker: { replicas: 1, queues: ["chart"] },
  };
  const data = { "ca.crt": readFileSync(authority.cert, "utf8") };
  const configMap = stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "company-ca" }, data });
  const secret = settings.map((each) => each.split(/=(.*)/)).map(([name, value]) => [name, btoa(value)]);
  const worker = await helm(["template", "z", CHART, "--show-only=templates/worker.yaml"], values);
  await project.write({
    // Podman publishes every port, and the server has this one.
    "worker.yaml": configMap + worker.replace("containerPort: 4280", "$&, hostPort: 4281"),
    "secret.json": JSON.stringify(Object.fromEntries(secret)),
  });
  await podman.command("secret", "create", "zonda", project.path("secret.json"));
  await podman.command("kube", "play", "--network=deploy_default", project.path("worker.yaml"));

  const params = JSON.stringify({ cert: readFileSync(site.cert, "utf8"), key: readFileSync(site.key, "utf8") });
  expect(await zonda("trigger", "tls", "--params", params, "--wait")).toMatchObject({ tasks: [{ output: "trusted" }] });
});

test("a worker that is stopped finishes its task first, and every process exits with 0", async () => {
  const run = zonda("trigger", "held", "--wait");
  const holder = () =>
    Promise.any(WORKERS.map((name) => podman.command("exec", name, "cat", "/tmp/held").then(() => name)));
  await expect.poll(holder, SLOWLY).toBeDefined();
  const busy = await holder();

  // What the chart's workers are scaled by.
  const scrape = `fetch("http://127.0.0.1:4280/metrics", { headers: { authorization: "Bearer " + process.env.ZONDA_ADMIN_TOKEN } })
    .then((answer) => answer.text()).then(console.log)`;
  const metrics = await podman.command("exec", "deploy-server-1", "node", "-e", scrape);
  expect(metrics).toContain('zonda_queue_depth{queue="default"} 0\n');
  expect(metrics).toContain('zonda_queue_active{queue="default"} 1\n');

  const { IPAddress } = (await inspect(busy)).NetworkSettings.Networks.deploy_default;
  const stopped = compose("stop", "worker");
  await expect.poll(() => podman.command("logs", busy), SLOWLY).toContain("Shutting down");
  await podman.onItsNetwork([process.execPath, "-e", `fetch("http://${IPAddress}:9000").catch(() => {})`]);
  expect(await run).toMatchObject({ state: "success", tasks: [{ attempts: 1, output: "done" }] });
  await stopped;
  await compose("stop", "server");
  for (const name of [...WORKERS, "deploy-server-1"]) {
    expect({ name, ...(await inspect(name)).State }).toMatchObject({ name, Running: false, ExitCode: 0 });
  }
});
