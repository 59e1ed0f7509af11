import { existsSync } from "node:fs";
import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { dagFile, Project } from "../support/cli.ts";

const answering = (answer) => dagFile("answer", `d.task("say", { queue: "q${answer}" }, () => ${answer});`);

describe("one zonda dev", () => {
  let project;
  let dev;
  beforeAll(async () => {
    project = await Project.create({ "dags/answer.ts": answering(1) });
    dev = await project.dev("--trigger", "answer");
  });
  afterAll(() => project[Symbol.asyncDispose]());

  const answer = async () => (await project.json("trigger", "answer", "--wait")).json.tasks[0].output;

  test("shows the run that --trigger asks for, and keeps serving", async () => {
    await dev.prints(/answer succeeded.*\n +say → 1\n/);
    expect(dev.output).not.toMatch(/^\S+ ! |warning/im);
    expect(await answer()).toBe(1);
  });

  test("is on loopback, behind a token that only its owner can read", async () => {
    const { url } = await project.address();
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect((await stat(project.path(".zonda/dev.json"))).mode & 0o777).toBe(0o600);
    expect(await project.read(".zonda/.gitignore")).toBe("*\n");
    const body = JSON.stringify({ query: "{ __typename }" });
    const headers = { "content-type": "application/json", authorization: "Bearer wrong" };
    expect((await fetch(`${url}/graphql`, { method: "POST", headers, body })).status).toBe(401);
  });

  test("prints its address into a pipe, and not its token", async () => {
    const { url, token } = await project.address();
    await dev.prints("the token is in .zonda/dev.json");
    expect(/Web +(\S+)/.exec(dev.output)[1]).toBe(url);
    expect(dev.output).not.toContain(token);
  });

  test("a second one refuses, and leaves the first as it was", async () => {
    const before = await project.address();
    expect(await project.run("dev", "--port", "0")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("already running"),
    });
    expect(await project.address()).toEqual(before);
  });

  test("a port that is taken is named", async () => {
    await using other = await Project.create({ "dags/answer.ts": answering(1) });
    const { port } = new URL((await project.address()).url);
    expect(await other.run("dev", "--port", port)).toMatchObject({ code: 1, stderr: expect.stringContaining(port) });
    expect(existsSync(other.path(".zonda/dev.json"))).toBe(false);
  });

  test("a saved file goes live with its new queue; a broken one keeps its last good version", async () => {
    await project.write({ "dags/answer.ts": answering(2) });
    await dev.prints(/Loaded answer[^]*Loaded answer/);
    expect(await answer()).toBe(2);

    await project.write({ "dags/answer.ts": "\nconst = 1;" });
    await dev.prints(`at ${join("dags", "answer.ts")}:2:7`);
    expect(await answer()).toBe(2);

    await rm(project.path("dags/answer.ts"));
    await dev.prints("Removed answer");
  });

  test("a file that hangs on load is reported, and holds up no other", async () => {
    await project.write({ "dags/hangs.ts": `import "zonda";\nfor (;;);`, "dags/answer.ts": answering(3) });
    await dev.prints(`✗ ${join("dags", "hangs.ts")}`);
    expect(await answer()).toBe(3);
  });
});

test("Ctrl-C lets a task finish, a second stops it, and the next start goes on", async () => {
  await using project = await Project.create({
    "dags/steps.ts": dagFile(
      "steps",
      `const step = (id) => d.task(id, { retries: 1, retryDelay: "1ms" }, async () => { note(id); await gate(id); });
       d.chain(step("one"), step("two"));`,
    ),
    "ledger.txt": "",
  });
  const ledger = () => project.read("ledger.txt");

  const first = await project.dev();
  const { token } = await project.address();
  await project.run("trigger", "steps", "--run-id", "r");
  await expect.poll(ledger).toBe("one\n");
  first.process.kill("SIGINT");
  await first.prints("Waiting for 1 running task");
  await project.write({ one: "" });
  expect((await first.exited).code).toBe(0);
  expect(first.output).not.toMatch(/^\S+ ! /m);
  expect(existsSync(project.path(".zonda/dev.json"))).toBe(false);
  expect(await ledger()).toBe("one\n");

  const second = await project.dev();
  expect((await project.address()).token).toBe(token);
  await expect.poll(ledger).toBe("one\ntwo\n");
  second.process.kill("SIGTERM");
  await second.prints("Waiting for 1 running task");
  expect(await second.stopAgain()).toMatchObject({ code: 0 });
  expect(second.output).toContain("Stopping tasks");

  await project.write({ two: "" });
  await (await project.dev()).prints("steps succeeded");
  expect(await ledger()).toBe("one\ntwo\ntwo\n");
});
