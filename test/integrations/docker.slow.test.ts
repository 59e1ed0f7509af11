import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { parseConnection } from "@zonda/core/secrets";
import Docker from "dockerode";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { dag } from "zonda";
import { docker } from "zonda/docker";
import { testDag } from "zonda/testing";
import { connectionTester } from "../../cli/src/connection-test/tester.ts";
import { attempt, outputOf } from "../operators/attempt.ts";
import { runTask } from "../sql/harness.ts";
import { Project } from "../support/cli.ts";
import { Podman, REGISTRY } from "../support/podman.ts";

let podman: Podman;
beforeAll(async () => void (podman = await Podman.start()));
afterAll(() => podman[Symbol.asyncDispose]());

afterEach(async () => {
  vi.restoreAllMocks();
  expect(await containers()).toEqual([]);
});

const containers = () => podman.api.listContainers({ all: true });
const box = (options) => docker({ image: "localhost/debian", socket: podman.socket, network: "none", ...options });
const sh = (script, options = {}) => box({ command: ["sh", "-c", script], ...options });
const waitFor = (file) => `until [ -e ${file} ]; do sleep 0.1; done`;

test("passes values as data and outside the URL, streams the log, and outputs the last line", async () => {
  await using project = await Project.create({ "my data:x/city": "Zürich" });
  const log = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  const script = `echo working; ${waitFor("go")}; touch x; echo "$0|$1|$TOKEN|$(cat city)|$(id -u)|$VITEST"`;
  const output = outputOf(
    box({
      entrypoint: ["sh", "-c", script],
      command: ["a b; $(c)", 3],
      env: { TOKEN: "hidden-token" },
      mounts: [{ source: project.path("my data:x"), target: "/in", readOnly: true }],
      cwd: "/in",
      user: "0:5",
      cpus: 0.5,
    }),
  );
  await expect.poll(() => log.mock.calls.flat().join("")).toContain("working\n");
  const { HostConfig, Config } = await podman.api.getContainer((await containers())[0].Id).inspect();
  expect([HostConfig.NanoCpus, Config.User]).toEqual([5e8, "0:5"]);
  await project.write({ "my data:x/go": "" });
  expect(await output).toBe("a b; $(c)|3|hidden-token|Zürich|0|");
  expect(existsSync(project.path("my data:x/x"))).toBe(false);
  expect(podman.log).toContain("/containers/create");
  expect(podman.log).not.toContain("hidden-token");
});

test("the log is whole, and the output is the last line however long, ended or not", async () => {
  const log = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  expect(await outputOf(sh("seq 200000; printf 'ü%.0s' $(seq 30000)"))).toMatch(/^ü{30000}$/);
  const lines = Array.from({ length: 200_000 }, (_, at) => `${at + 1}\n`).join("");
  expect(log.mock.calls.flat().join("").startsWith(lines)).toBe(true);
  expect(await outputOf(sh("true"))).toBe("");
});

test("a named volume is kept from one container to the next", async () => {
  const mounts = [{ type: "volume", source: "kept", target: "/kept" }];
  await outputOf(sh("echo 12 >/kept/rows", { mounts }));
  expect(await outputOf(sh("cat /kept/rows", { mounts }))).toBe("12");
});

test.each([
  [3, "echo no such day >&2; exit 3", /code 3: no such day$/],
  [137, "exec tail /dev/zero", /code 137: .*it ran out of memory/],
])("exit code %i fails the task", async (exitCode, script, reason) => {
  const message = expect.stringMatching(reason);
  expect((await attempt(sh(script, { memoryBytes: 2 ** 25 }))).error).toMatchObject({ exitCode, message });
});

test("a container that can't start is removed", async () => {
  await expect(outputOf(box({ command: ["no-such-program"] }))).rejects.toThrow("executable file not found");
});

test("a cancel kills the container, with no wait for one that ignores SIGTERM", async () => {
  await using project = await Project.create();
  const cancel = new AbortController();
  vi.spyOn(process.stdout, "write").mockImplementation(() => (cancel.abort(), true));
  const script = "trap 'touch /out/asked' TERM; echo started; while :; do sleep 0.1; done";
  const operator = sh(script, { mounts: [{ source: project.root, target: "/out" }] });
  await expect(runTask({}, operator, { signal: cancel.signal })).rejects.toThrow(/abort/i);
  expect(existsSync(project.path("asked"))).toBe(false);
});

test("a retry starts only once the container that an earlier attempt left is gone", async () => {
  const remove = vi.spyOn(Docker.Container.prototype, "remove").mockRejectedValue(new Error("the daemon is busy"));
  const create = vi.spyOn(Docker.prototype, "createContainer");
  const body = (ctx) => {
    if (ctx.attempt === 3) remove.mockRestore();
    return ctx.call(sh(`test ${ctx.attempt} = 3`));
  };
  expect(await attempt(body, { retries: 2 })).toMatchObject({ state: "success", attempts: 3 });
  expect(create).toHaveBeenCalledTimes(2);
});

test("the elements of a map, and the calls of one attempt, leave each other's containers alone", async () => {
  vi.spyOn(Docker.Container.prototype, "remove").mockRejectedValue(new Error("kept for this test"));
  const mapped = dag("d", {}, (d) => {
    d.map("each", { over: d.task("list", () => [1, 2]).output, concurrency: 1 }, async ({ call }) => {
      await call(sh("true"));
      await call(sh("true"));
    });
  });
  expect((await testDag(mapped)).state).toBe("success");
  expect(await containers()).toHaveLength(4);
  await podman.command("rm", "--all");
});

describe("with a registry", () => {
  const image = `${REGISTRY}/job:1`;
  const connections = { r: `docker://ada:s3cret@${REGISTRY}`, wrong: `docker://ada:other@${REGISTRY}` };
  const job = (options) =>
    outputOf(box({ image, command: ["/ldconfig", "--usage"], connection: "r", ...options }), { connections });
  const pulls = () => podman.log.match(/POST \/images\/create.*/g) ?? [];

  beforeAll(async () => {
    await using project = await Project.create();
    // It is linked statically, so it is an image by itself.
    execFileSync("tar", ["-cf", project.path("job.tar"), "-C", "/sbin", "ldconfig"]);
    await podman.command("import", project.path("job.tar"), image);
    await podman.command("push", "--creds=ada:s3cret", image);
    await podman.command("rmi", image);
  });

  test("pulls as the policy says", async () => {
    await expect(job({ pull: "never" })).rejects.toThrow(`no image "${image}"`);
    await job({});
    await job({});
    await job({ pull: "always" });
    await expect.poll(pulls).toHaveLength(2);
    expect(pulls().join()).not.toContain("s3cret");
  });

  test.each([
    [{ image: `${REGISTRY}/job:2` }, /^Can't pull ".*job:2": .*manifest unknown/],
    [{ connection: "wrong", pull: "always" }, /^Can't pull ".*job:1": .*authentication required/],
    [{ connection: undefined, pull: "always" }, /^Can't pull ".*job:1": .*authentication required/],
    [{ image: "localhost:5000/job:1" }, `is for ${REGISTRY}, but "localhost:5000/job:1" comes from localhost:5000`],
  ])("says why %j can't be pulled", (options, message) => expect(job(options)).rejects.toThrow(message));

  test("a connection is tested by logging in", async () => {
    const tester = connectionTester({ ...process.env, DOCKER_HOST: `unix://${podman.socket}` });
    const tryIt = (id) => tester(id, async () => parseConnection(id, connections[id]));
    expect(await tryIt("r")).toEqual({ ok: true, message: "It works." });
    expect(await tryIt("wrong")).toMatchObject({ ok: false });
  });
});
