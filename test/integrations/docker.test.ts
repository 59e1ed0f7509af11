import { afterEach, expect, test, vi } from "vitest";
import { docker } from "zonda/docker";
import { daemonAt } from "../../operators/src/docker/daemon.ts";
import { outputOf } from "../operators/attempt.ts";

afterEach(() => void vi.unstubAllEnvs());

test.each([
  [{ image: "my image" }, "is not the name of an image"],
  [{ command: "echo hi" }, "command must be a list"],
  [{ command: ["echo", undefined] }, "command[1] must be a string"],
  [{ env: { "A=B": "c" } }, "is not the name of a variable"],
  [{ socket: "" }, "socket is empty"],
])("refuses %j before it asks the daemon anything", async (options, message) => {
  const socket = `${import.meta.dirname}/no-daemon.sock`;
  await expect(outputOf(docker({ image: "box:1", socket, ...options }))).rejects.toThrow(message);
});

test("the daemon is the one at socket, or else at DOCKER_HOST, which may not be over SSH", async () => {
  const ctx = { fail: (reason) => expect.unreachable(reason) };
  vi.stubEnv("DOCKER_HOST", "tcp://docker.test:2376");
  expect((await daemonAt(undefined, ctx)).modem).toMatchObject({ host: "docker.test", protocol: "https" });
  expect((await daemonAt("/a.sock", ctx)).modem).toMatchObject({ host: "", socketPath: "/a.sock" });
  vi.stubEnv("DOCKER_HOST", "ssh://docker.test");
  await expect(daemonAt(undefined, ctx)).rejects.toThrow("checks no host key");
});
