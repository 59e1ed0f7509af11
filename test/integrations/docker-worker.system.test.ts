import { expect, test } from "vitest";
import { Project } from "../support/cli.ts";
import { Daemon } from "./docker-daemon.ts";

test("on a worker, a container's output is in the task's log, and a retry replaces one whose runner was lost", async () => {
  await using project = await Project.create();
  const daemon = await Daemon.start((container) => {
    const [attempt, runner] = container.spec.Cmd;
    if (attempt === "1") return process.kill(Number(runner), "SIGKILL");
    container.print(1, "scored 12 rows\n");
    container.exit(0);
  });
  await project.write({
    "score.ts": `import { dag } from "zonda";
      import { docker } from "zonda/docker";
      export default dag("score", {}, (d) => {
        d.task("run", { retries: 1, retryDelay: "1s" }, ({ call, attempt }) =>
          call(docker({ image: "box:1", command: [attempt, process.pid], socket: ${JSON.stringify(daemon.socket)} })));
      });`,
  });
  await (await project.dev(".")).prints("Loaded score");

  const { json } = await project.json("trigger", "score", "--wait");
  expect(json).toMatchObject({ state: "success", tasks: [{ attempts: 2, output: "scored 12 rows" }] });
  expect(daemon.events.map((event) => event.replace(/ \d+$/, ""))).toEqual([
    "start 1",
    "remove 1",
    "start 2",
    "remove 2",
  ]);
  expect((await project.run("logs", "score", json.runId, "run")).stdout).toContain("scored 12 rows");
});

test("a container does not outlive a worker that is killed", async () => {
  await using project = await Project.create();
  const daemon = await Daemon.start(({ spec }) => process.kill(Number(spec.Cmd[0]), "SIGKILL"));
  await project.write({
    "score.ts": `import { dag } from "zonda";
      import { docker } from "zonda/docker";
      export default dag("score", {}, (d) => {
        d.task("run", ({ call }) =>
          call(docker({ image: "box:1", command: [process.ppid], socket: ${JSON.stringify(daemon.socket)} })));
      });`,
  });
  await (await project.dev(".")).prints("Loaded score");
  await project.run("trigger", "score");
  await expect.poll(() => daemon.events.map((event) => event.split(" ")[0])).toEqual(["start", "remove"]);
});
