import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { cancelRun } from "../../engine/src/runs/cancel.ts";
import { Stack } from "../support/stack.ts";
import { webServer } from "./web-server.ts";

let stack: Stack;
beforeAll(async () => {
  stack = await Stack.start();
});
afterAll(() => stack[Symbol.asyncDispose]());

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("a script's output is in the log while it runs, and a cancel lets it clean up and ends all it started", async () => {
  const script = `trap 'echo cleaned > /dev/stderr; echo yes > cleaned' EXIT; sleep 600 & echo "started $!"; wait`;
  await stack.define(
    "long",
    "{}",
    `d.task("t", zonda.shell(${JSON.stringify(script)}, { cwd: ${JSON.stringify(stack.root)} }));`,
  );
  const runKey = await stack.trigger("long", { runId: "r" });
  await expect.poll(() => stack.log(runKey, "t")).toMatch(/started \d+\n/);
  const pid = Number(/\d+/.exec(await stack.log(runKey, "t"))[0]);
  await cancelRun(stack.engine, { dagId: "long", runId: "r" }, "test");
  await expect.poll(() => stack.lines("cleaned")).toEqual(["yes"]);
  await expect.poll(() => isAlive(pid)).toBe(false);
});

test("a script file is stored in the version, and its values are bound", async () => {
  await stack.deploy({ "greet.sh": '\uFEFF#!/bin/bash\r\necho "Hello, {{ params.name }}"\r\n' });
  await stack.define(
    "greet",
    "{ params: z.object({ name: z.string() }) }",
    'd.task("t", zonda.shell(zonda.file("./greet.sh")));',
  );
  const { tasks } = await stack.run("greet", { params: { name: '"$(id)' } });
  expect(tasks.t).toMatchObject({ state: "success", output: 'Hello, "$(id)' });
});

test("an unsafe hole is a load error at its line", async () => {
  const source =
    'import { dag, shell } from "zonda";\nexport default dag("bad", {}, (d) => {\n  d.task("t", shell`eval ${d.run.ds}`);\n});';
  const { errors } = await stack.deploy({ "bad.ts": source });
  expect(errors).toMatchObject([
    { failure: { message: expect.stringContaining("eval takes as code"), source: { file: "bad.ts", line: 3 } } },
  ]);
});

test("slack and http serve as notifiers", async () => {
  const { url, received } = await webServer((response) => response.end("ok"));
  const env = {
    ...process.env,
    ZONDA_CONN_ALERTS: JSON.stringify({ conn_type: "slackwebhook", password: `${url}/hook` }),
  };
  await stack.addWorker({ env, queues: ["alerting"] });
  const onFailure =
    '({ call, failed }) => call(zonda.slack("alerts", { text: zonda.text`Failed: ${failed[0].error.message}` }))';
  await stack.define(
    "alerting",
    `{ defaults: { queue: "alerting" }, onFailure: ${onFailure} }`,
    `
    const onFailure = zonda.http({ url: "${url}/task", json: { dag: d.run.dagId } });
    d.task("t", { onFailure }, zonda.shell("echo '<!here>' >&2; false"));`,
  );
  await stack.run("alerting");
  await expect
    .poll(() => Object.fromEntries(received.map(({ url, body }) => [url, JSON.parse(body)])))
    .toMatchObject({
      "/hook": { text: "Failed: The script exited with code 1: &lt;!here&gt;" },
      "/task": { dag: "alerting" },
    });
});

test("email serves as a notifier, and the error that it tells of has its secret masked", async () => {
  const mails = [];
  const onData = (stream, _, done) => void text(stream).then((mail) => done(null, String(mails.push(mail))));
  const server = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    disabledCommands: ["STARTTLS"],
    onData,
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  const ZONDA_CONN_MAIL = `smtp://127.0.0.1:${server.server.address().port}?disable_ssl=true&disable_tls=true&from_email=z@example.test`;
  await stack.addWorker({
    env: { ...process.env, ZONDA_CONN_MAIL, ZONDA_VAR_API_TOKEN: "s3cret-value" },
    queues: ["mailing"],
  });
  const mail = '{ to: ["a@example.test"], subject: "Failed", html: zonda.text`<p>${failed[0].error.message}</p>` }';
  await stack.define(
    "mailing",
    `{ defaults: { queue: "mailing" }, onFailure: ({ call, failed }) => call(zonda.email("mail", ${mail})) }`,
    'd.task("t", zonda.shell`echo "<${zonda.variable("api_token")}>" >&2; false`);',
  );
  await stack.run("mailing");
  await expect
    .poll(() => mails)
    .toEqual([expect.stringContaining("<p>The script exited with code 1: &lt;***&gt;</p>")]);
});

test("a call that a body did not await still ends, and its failure is the task's", async () => {
  await stack.define("hasty", "{}", 'd.task("t", ({ call }) => void call(zonda.shell`sleep 0.1; exit 3`));');
  const { tasks } = await stack.run("hasty");
  expect(tasks.t).toMatchObject({ state: "failed", error: expect.stringContaining("code 3") });
});

test.each([
  [429, { "retry-after": "600" }, 600],
  [503, { "retry-after": "Thu, 01 Jan 2015 01:00:00 GMT", date: "Thu, 01 Jan 2015 00:00:00 GMT" }, 3_600],
  [429, { "retry-after": "99999999999999" }, 86_400],
  [429, { "retry-after": "11" }, 11],
  [429, { "retry-after": "soon" }, 60],
])("after %d with %j, a task whose own delay is a minute is retried in %d s", async (status, headers, seconds) => {
  const { url } = await webServer((response) => response.writeHead(status, headers).end());
  await stack.define(
    "limited",
    "{}",
    `d.task("get", { retries: 1, retryDelay: "1m" }, zonda.http({ url: "${url}" }));`,
  );
  const runKey = await stack.trigger("limited");
  await stack.reaches(runKey, "get", "up_for_retry");
  const { dueAt, endedAt } = await stack.engine.prisma.taskInstance.findFirstOrThrow({ where: { runKey } });
  expect(Number(dueAt) - Number(endedAt)).toBe(seconds * 1000);
});

test("what a task's leftover work prints later is stored in that task's log", async () => {
  await stack.define("lingering", "{}", 'd.task("t", () => void gate("late").then(() => console.log("late")));');
  const runKey = await stack.trigger("lingering");
  expect((await stack.finished(runKey)).state).toBe("success");
  await stack.open("late");
  await expect.poll(() => stack.log(runKey, "t")).toMatch(/left open: a timer.*\nlate\n$/);
});
