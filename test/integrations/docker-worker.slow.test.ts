import { afterAll, beforeAll, expect, test } from "vitest";
import { Project } from "../support/cli.ts";
import { Podman } from "../support/podman.ts";

let podman: Podman;
beforeAll(async () => void (podman = await Podman.start()));
afterAll(() => podman[Symbol.asyncDispose]());

const containers = () => podman.api.listContainers({ all: true });

/** Its first attempt's container runs until it is killed, and has its runner's process id as its last argument. */
async function scoring(options: string): Promise<Project> {
  return Project.create(
    {
      "score.ts": `import { dag } from "zonda";
      import { docker } from "zonda/docker";
      export default dag("score", {}, (d) => {
        d.task("run", ${options}, ({ call, attempt }) => call(docker({
          image: "localhost/debian",
          network: "none",
          command: ["sh", "-c", "[ $0 = 1 ] && sleep infinity; echo scored 12 rows", attempt, process.pid],
        })));
      });`,
    },
    { DOCKER_HOST: `unix://${podman.socket}` },
  );
}

async function runningContainer() {
  await expect.poll(containers).toMatchObject([{ State: "running" }]);
  return (await containers())[0];
}

test("on a worker, a container's output is in the task's log, and a retry replaces one whose runner was lost", async () => {
  await using project = await scoring('{ retries: 1, retryDelay: "1s" }');
  await (await project.dev(".")).prints("Loaded score");
  const run = project.json("trigger", "score", "--wait");
  process.kill(Number((await runningContainer()).Command.split(" ").at(-1)), "SIGKILL");

  const { json } = await run;
  expect(json).toMatchObject({ state: "success", tasks: [{ attempts: 2, output: "scored 12 rows" }] });
  expect(await containers()).toEqual([]);
  expect((await project.run("logs", "score", json.runId, "run")).stdout).toContain("scored 12 rows");
});

test("a container does not outlive a worker that is killed", async () => {
  await using project = await scoring("{}");
  const dev = await project.dev(".");
  await dev.prints("Loaded score");
  await project.run("trigger", "score");
  await runningContainer();
  await dev.stop("SIGKILL");
  await expect.poll(containers).toEqual([]);
});

test("a time-out removes the container", async () => {
  await using project = await scoring('{ timeout: "10s" }');
  const run = project.run("run", "score.ts");
  await runningContainer();
  expect(await run).toMatchObject({ code: 1 });
  await expect.poll(containers).toEqual([]);
});
