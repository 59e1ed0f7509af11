import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { Project } from "../support/cli.ts";

/** Every process of Zonda's leaves a file once it asks for the client. */
const WATCH = `
import { writeFileSync } from "node:fs";
export function load(url, context, next) {
  if (url.includes("@kubernetes/client-node")) writeFileSync(new URL("loaded", import.meta.url), "");
  return next(url, context);
}`;
const DAGS = `
import { dag } from "zonda";
import { pod } from "zonda/kubernetes";
export const plain = dag("plain", {}, (d) => void d.task("t", { pod: { image: "i" } }, () => 1));
export const pods = dag("pods", {}, (d) => void d.task("t", pod({ image: "i" })));`;

test("Kubernetes' client is loaded only once a task needs a pod", async () => {
  const register = `import { register } from "node:module"; register("./watch.mjs", import.meta.url);`;
  await using project = await Project.create({
    "dags/d.ts": DAGS,
    "watch.mjs": WATCH,
    "register.mjs": register,
    kubeconfig: "{}",
  });
  Object.assign(project.env, {
    NODE_OPTIONS: `--import=${pathToFileURL(project.path("register.mjs")).href}`,
    KUBECONFIG: project.path("kubeconfig"),
  });
  await project.dev();
  expect((await project.json("trigger", "plain", "--wait")).json).toMatchObject({ state: "success" });
  expect(existsSync(project.path("loaded"))).toBe(false);
  expect((await project.run("trigger", "pods", "--wait", "--json")).stdout).toContain("The kubeconfig has no cluster");
  expect(existsSync(project.path("loaded"))).toBe(true);
});
