import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, constants, openSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { createClient } from "zonda/client";
import { ADMIN_TOKEN, Installation } from "../cli/installation.ts";
import { CHECKOUT, dagFile, type Project } from "../support/cli.ts";
import { freePort, startPostgres } from "../support/servers.ts";
import { SmallDisk } from "../support/small-disk.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

/** With both of its streams on that file. */
async function start(machine: Project, output: number, ...args: string[]) {
  const port = String(await freePort());
  const child = spawn(process.execPath, [join(CHECKOUT, "dist", "cli.js"), ...args, "--port", port], {
    cwd: machine.root,
    env: machine.env,
    stdio: ["ignore", output, output],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exited = once(child, "exit");
  const url = `http://127.0.0.1:${port}`;
  const ready = () => fetch(`${url}/health/ready`).then(async (response) => (await response.text()) || "ready");
  return { url, ready, stop: () => (child.kill("SIGTERM"), exited) };
}

async function install() {
  const installation = await Installation.create({ ZONDA_DATABASE_URL: await postgres.createDatabase() });
  await installation.machine.write({ "dags/a.ts": dagFile("a", `d.task("a", () => 1);`) });
  return installation;
}

async function runOnce(url: string) {
  const client = createClient({ url, token: ADMIN_TOKEN });
  onTestFinished(() => client.close());
  await expect.poll(async () => (await client.query({ dags: { totalCount: true } })).dags.totalCount).toBe(1);
  expect(await (await client.trigger("a")).wait()).toMatchObject({ state: "success" });
}

function openPipe(machine: Project, reader: "gone" | "stalled"): number {
  const path = machine.path("pipe");
  execFileSync("mkfifo", [path]);
  const both = openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
  const writer = openSync(path, "w");
  if (reader === "gone") closeSync(both);
  else {
    onTestFinished(() => closeSync(both));
    expect(() => {
      for (;;) writeSync(both, Buffer.alloc(4_096));
    }).toThrow("EAGAIN");
  }
  onTestFinished(() => closeSync(writer));
  return writer;
}

test.each([
  ["gone", "its reader has gone"],
  ["stalled", "its reader takes nothing"],
] as const)("with a reader that is %s, a server and a worker work, and obey SIGTERM", async (reader, reason) => {
  await using installation = await install();
  const { machine } = installation;
  const output = openPipe(machine, reader);
  const roles = [await start(machine, output, "server", "--dags", "dags"), await start(machine, output, "worker")];
  for (const { ready } of roles) await expect.poll(ready).toContain(reason);
  await runOnce(roles[0].url);
  expect(await Promise.all(roles.map(({ stop }) => stop()))).toEqual(Array(2).fill([0, null]));
});

test("lines that met a full disk are written whole once there is room", async () => {
  await using disk = await SmallDisk.mount(1);
  await using installation = await install();
  const server = await installation.server("--dags", "dags");
  const path = join(disk.path, "log");
  const output = openSync(path, "a");
  onTestFinished(() => closeSync(output));
  await disk.fill();
  const worker = await start(installation.machine, output, "worker");
  await expect.poll(worker.ready).toContain("its disk is full");
  await runOnce(server.url);

  disk.makeRoom();
  await expect.poll(worker.ready).toBe("ready");
  expect(await worker.stop()).toEqual([0, null]);
  const lines = readFileSync(path, "utf8").trim().split("\n");
  expect(lines.flatMap((line) => JSON.parse(line).event ?? [])).toEqual([
    "problemBegan",
    "attemptStarted",
    "attemptEnded",
    "runEnded",
    "problemEnded",
  ]);
});
