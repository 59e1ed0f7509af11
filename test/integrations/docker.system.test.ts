import { afterEach, expect, test, vi } from "vitest";
import { dag } from "zonda";
import { docker } from "zonda/docker";
import { testDag } from "zonda/testing";
import { daemonAt } from "../../operators/src/docker/daemon.ts";
import { attempt, outputOf } from "../operators/attempt.ts";
import { runTask } from "../sql/harness.ts";
import { Daemon } from "./docker-daemon.ts";

const succeeding = () => Daemon.start((container) => container.exit(0));
const box = ({ socket }, options = {}) => docker({ image: "box:1", socket, ...options });
const pulls = (daemon) => daemon.requests.filter(({ url }) => url.startsWith("/images/create"));

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test("passes values as data and outside the URL, streams the log, and outputs the last line", async () => {
  const log = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  let spec;
  const daemon = await Daemon.start(async (container) => {
    spec = container.spec;
    container.print(1, "working\n");
    await expect.poll(() => log.mock.calls.flat()).toContain("working\n");
    for (const byte of Buffer.from("Zürich\n")) container.print(1, Buffer.of(byte));
    container.exit(0);
  });
  const options = {
    command: ["echo", "a b; $(c)", 3],
    env: { TOKEN: "s3cret" },
    mounts: [{ source: "/my data:x", target: "/in", readOnly: true }],
    cpus: 0.5,
  };
  expect(await outputOf(box(daemon, options))).toBe("Zürich");
  expect(spec).toMatchObject({
    Image: "box:1",
    Cmd: ["echo", "a b; $(c)", "3"],
    Env: ["TOKEN=s3cret"],
    HostConfig: { NanoCpus: 5e8, Mounts: [{ Type: "bind", Source: "/my data:x", Target: "/in", ReadOnly: true }] },
  });
  expect(daemon.requests.map(({ url }) => url).join()).not.toContain("s3cret");
  expect(daemon.containers.size).toBe(0);
});

test.each([
  [3, "no such day"],
  [137, "it ran out of memory."],
])("exit code %i fails the task", async (exitCode, reason) => {
  const daemon = await Daemon.start((container) => {
    container.print(2, "no such day\n");
    container.exit(exitCode);
  });
  const message = `The container of "box:1" exited with code ${exitCode}: ${reason}`;
  expect((await attempt(box(daemon))).error).toMatchObject({ exitCode, message });
  expect(daemon.containers.size).toBe(0);
});

test("a container that can't start, or is cancelled, is removed", async () => {
  const cancel = new AbortController();
  const daemon = await Daemon.start(() => cancel.abort());
  await expect(runTask({}, box(daemon), { signal: cancel.signal })).rejects.toThrow(/abort/i);
  daemon.faults.start = "executable file not found";
  await expect(outputOf(box(daemon))).rejects.toThrow("executable file not found");
  expect(daemon.events).toEqual(["start", "remove", "remove"]);
});

test("a retry starts only once the container that an earlier attempt left is gone", async () => {
  const daemon = await Daemon.start((container) => container.exit(container.spec.Cmd[0] === "1" ? 1 : 0));
  const body = (ctx) => {
    daemon.faults.remove = ctx.attempt < 3 ? "the daemon is busy" : "";
    return ctx.call(box(daemon, { command: [ctx.attempt] }));
  };
  expect(await attempt(body, { retries: 2 })).toMatchObject({ state: "success", attempts: 3 });
  expect(daemon.events).toEqual(["start 1", "remove 1", "start 3", "remove 3"]);
});

test("the elements of a map, and the calls of one attempt, leave each other's containers alone", async () => {
  const daemon = await succeeding();
  daemon.faults.remove = "kept for this test";
  const mapped = dag("d", {}, (d) => {
    d.map("each", { over: d.task("list", () => [1, 2]).output, concurrency: 1 }, async ({ call }) => {
      await call(box(daemon));
      await call(box(daemon));
    });
  });
  expect((await testDag(mapped)).state).toBe("success");
  expect(daemon.containers.size).toBe(4);
});

test("pulls as the policy says, and reports a pull that fails part of the way", async () => {
  const daemon = await succeeding();
  await expect(outputOf(box(daemon, { image: "new:1", pull: "never" }))).rejects.toThrow('no image "new:1"');
  await outputOf(box(daemon, { image: "new:1" }));
  await outputOf(box(daemon, { image: "new:1" }));
  expect(pulls(daemon)).toHaveLength(1);
  daemon.faults.pull = "no space left";
  await expect(outputOf(box(daemon, { pull: "always" }))).rejects.toThrow(`Can't pull "box:1": no space left`);
});

test("a registry's login is used for its own images only", async () => {
  const daemon = await succeeding();
  const connections = { r: "docker://ada:s3cret@registry.test:5000" };
  const from = (image) => outputOf(box(daemon, { image, connection: "r" }), { connections });
  await from("registry.test:5000/job:1");
  await expect(from("acme/job:1")).rejects.toThrow("comes from docker.io");
  expect(pulls(daemon).map(({ headers }) => JSON.parse(Buffer.from(headers["x-registry-auth"], "base64url")))).toEqual([
    { username: "ada", password: "s3cret", serveraddress: "registry.test:5000" },
  ]);
  expect(pulls(daemon)[0].url).not.toContain("s3cret");
});

test.each([
  [{ image: "my image" }, "is not the name of an image"],
  [{ command: "echo hi" }, "command must be a list"],
  [{ command: ["echo", undefined] }, "command[1] must be a string"],
  [{ env: { "A=B": "c" } }, "is not the name of a variable"],
])("refuses %j before it asks the daemon anything", async (options, message) => {
  const daemon = await succeeding();
  await expect(outputOf(box(daemon, options))).rejects.toThrow(message);
  expect(daemon.requests).toEqual([]);
});

test("the daemon is the one at socket, or else at DOCKER_HOST, which may not be over SSH", async () => {
  const ctx = { fail: (reason) => expect.unreachable(reason) };
  vi.stubEnv("DOCKER_HOST", "tcp://docker.test:2376");
  expect((await daemonAt(undefined, ctx)).modem).toMatchObject({ host: "docker.test", protocol: "https" });
  expect((await daemonAt("/a.sock", ctx)).modem).toMatchObject({ host: "", socketPath: "/a.sock" });
  vi.stubEnv("DOCKER_HOST", "ssh://docker.test");
  await expect(daemonAt(undefined, ctx)).rejects.toThrow("checks no host key");
});
