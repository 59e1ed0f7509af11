import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { addressOf, devFileOf, tokenKey } from "./addresses.ts";

const LOCAL = "http://127.0.0.1:4280";
const saved = new Map([LOCAL, "https://zonda.invalid"].map((url) => [tokenKey(url), `saved for ${url}`]));
const tokens = { get: async (key) => saved.get(key) };

async function projectWith(dev) {
  const project = await mkdtemp(join(tmpdir(), "zonda-address-"));
  onTestFinished(() => rm(project, { recursive: true }));
  await mkdir(join(project, ".zonda"));
  await writeFile(devFileOf(project), JSON.stringify(dev));
  return project;
}

test("a saved token is given only for its own URL", async () => {
  expect((await addressOf({ kind: "url", url: LOCAL }, tokens)).token).toBe(`saved for ${LOCAL}`);
  await expect(addressOf({ kind: "url", url: "https://zonda.invalid/other" }, tokens)).rejects.toThrow("No token");
});

test("a dev.json gets no token but its own, not even for a saved URL or from the environment", async () => {
  vi.stubEnv("ZONDA_TOKEN", "of the environment");
  onTestFinished(() => void vi.unstubAllEnvs());
  const project = await projectWith({ url: LOCAL, token: "its own" });
  expect(await addressOf({ kind: "dev", project }, tokens)).toMatchObject({ url: LOCAL, token: "its own" });
});

test("a dev.json can't lead off this machine, nor stand for a project below it", async () => {
  const project = await projectWith({ url: "https://zonda.invalid", token: "its own" });
  await expect(addressOf({ kind: "dev", project }, tokens)).rejects.toThrow("not on this machine");
  await expect(addressOf({ kind: "dev", project: join(project, "inner") }, tokens)).rejects.toThrow("not running");
});
