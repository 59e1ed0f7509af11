import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { locator } from "./locate.ts";

async function writeDevFile(folder, url) {
  await mkdir(join(folder, ".zonda"), { recursive: true });
  await writeFile(join(folder, ".zonda", "dev.json"), JSON.stringify({ url, token: "dev" }));
}

async function project(url) {
  const folder = await mkdtemp(join(tmpdir(), "zonda-locate-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeDevFile(folder, url);
  return folder;
}

test("a dev.json can draw someone's own token only to this machine", async () => {
  const env = { ZONDA_TOKEN: "mine" };
  const near = await project("http://127.0.0.1:1");
  expect(await locator({ folder: near }, env)()).toEqual({ url: "http://127.0.0.1:1", token: "mine" });
  await expect(locator({ folder: await project("http://far.invalid") }, env)()).rejects.toThrow("Set ZONDA_URL");
});

test("while a project's server is down, the project above it is not taken for it", async () => {
  const folder = join(await project("http://127.0.0.1:1"), "inner");
  await writeDevFile(folder, "http://127.0.0.1:2");
  const locate = locator({ folder }, {});
  expect((await locate()).url).toBe("http://127.0.0.1:2");
  await rm(join(folder, ".zonda"), { recursive: true });
  await expect(locate()).rejects.toMatchObject({ code: "NO_SERVER" });
});
