import { decode, encode } from "@zonda/core/values";
import { describe, expect, test } from "vitest";
import { approval, waitForFile } from "zonda";
import { callDag } from "../../fixtures/call-dag.ts";
import { parts, script } from "../../fixtures/kept-text.ts";
import { loadErrorOf } from "../../fixtures/load-error.ts";
import { runDag } from "../../fixtures/run-dag.ts";
import { runTask } from "../../fixtures/run-task.ts";
import { dag, defineOperator, ident, type KeptText, text, variable } from "../../index.ts";
import { manifestOf } from "../manifest.ts";

const echo = defineOperator({ kind: "echo", run: (args: unknown) => args });

describe("a Text", () => {
  test("is pasted into a string for an input and for an operator, and its Refs add edges", async () => {
    const flow = (d) => {
      const a = d.task("a", () => ({ n: 2, list: ["x", "y"], at: new Date(0), object: { big: 1n } }));
      const { n, list, at, object, missing } = a.output;
      const message = text`${n} ${list} ${at} ${object} ${missing} ${text`in ${ident("t")}`}`;
      d.task("b", { input: { message } }, ({ input }) => input.message);
      d.task("c", echo({ deep: [message] }));
    };
    const expected = '2 x, y 1970-01-01T00:00:00.000Z {"big":"1"} undefined in t';
    expect((await runDag(flow)).outputs).toMatchObject({ b: expected, c: { deep: [expected] } });
    const upstream = manifestOf(dag("d", {}, flow)).tasks.map((task) => task.upstream.map(({ from }) => from));
    expect(upstream).toEqual([[], ["a"], ["a"]]);
  });

  test("arrives in parts where it is kept, and a string as the author's own text", async () => {
    const { outputs } = await runDag((d) => {
      const a = d.task("a", () => "x'; y");
      d.task("b", parts(text`from ${ident(a.output)} ${text`where ${a.output}`} in ${[1, 2]}`));
      d.task("c", parts("${plain} {{ mine }}"));
    });
    expect(outputs.b).toEqual([
      { type: "text", text: "from " },
      { type: "ident", name: "x'; y" },
      { type: "text", text: " where " },
      { type: "value", value: "x'; y" },
      { type: "text", text: " in " },
      { type: "value", value: [1, 2] },
    ]);
    expect(outputs.c).toEqual([{ type: "text", text: "${plain} {{ mine }}" }]);
  });

  test("is kept at any depth, and only under the names that are kept", async () => {
    const mail = defineOperator({
      kind: "mail",
      keepText: ["body"],
      run: ({ body, subject }: { body: { lines: KeptText[]; size: number }; subject: string }) => ({
        lines: body.lines.map((line) => line.parts.length),
        size: body.size,
        subject,
      }),
    });
    const { output } = await runTask(mail({ body: { lines: ["a", text`b ${1}`], size: 3 }, subject: text`s ${2}` }));
    expect(output).toEqual({ lines: [1, 2], size: 3, subject: "s 2" });
  });

  test("spreads a list that holds Texts with the operator's separator", async () => {
    const columns = text`${[ident("a"), text`b + ${1}`, 2]}`;
    expect((await runTask(script({ code: columns }))).output).toBe("<a> b + [1] [2]");
    expect((await runTask(echo(columns))).output).toBe("a, b + 1, 2");
  });

  test("keeps its backslashes as code, and has JavaScript's escapes as prose", async () => {
    const both = text`a\n\\ \` \${x} \\${1} C:\users`;
    expect((await runTask(script({ code: both }))).output).toBe("a\\n\\\\ ` ${x} \\\\[1] C:\\users");
    expect((await runTask(echo(both))).output).toBe("a\n\\ ` ${x} \\1 C:\\users");
  });

  test("goes where the built-in waits take a Ref", () => {
    const { tasks } = manifestOf(
      dag("d", {}, (d) => {
        d.task("ask", approval({ prompt: text`Publish ${d.run.ds}?` }));
        d.task("file", waitForFile(text`/in/${d.run.ds}.csv`));
      }),
    );
    expect(tasks.map(({ work }) => work.type)).toEqual(["code", "wait"]);
  });

  test("fails its task if a name turns out to be none", async () => {
    const { tasks } = await runDag((d) => d.task("b", parts(ident(d.task("a", () => "").output))));
    expect(tasks.b?.error?.message).toBe('ident(): the name must be the name of a table or a column, not "".');
  });
});

describe("at load", () => {
  test.each([
    [
      "a Ref as kept text",
      (d) => d.task("a", script({ code: d.run.ds })),
      /code must be your own text, not the Ref d.run.ds/,
    ],
    ["a variable as kept text", (d) => d.task("a", script({ code: variable("v") })), /not the Ref variable\("v"\)/],
    ["a Ref for all the arguments", (d) => d.task("a", script(d.params)), /its argument must be your own text/],
    ["a task in a hole", (d) => d.task("b", echo(text`${d.task("a")}`)), /Did you mean its .output/],
    ["a promise in a hole", (d) => d.task("a", echo(text`${Promise.resolve(1)}`)), /hole 1 holds a promise/],
    ["text as a function", (d) => d.task("a", echo(text("a"))), /it is a tag/],
    ["a Text as a string", (d) => d.task("a", echo("".concat(text`a`))), /A Text is no string/],
    [
      "what the operator refuses",
      (d) => d.task("a", script({ code: text`# ${1}` })),
      /script\(\): code has a hole in a comment/,
    ],
  ])("%s is an error at its line", (name, build, message) => {
    const mistake = loadErrorOf(build);
    expect(mistake.message).toMatch(message);
    expect(mistake.line).toContain("d.task(");
  });

  test("a notifier's text is checked too", () => {
    expect(loadErrorOf(() => {}, { onFailure: script({ code: text`# ${1}` }) }).message).toMatch(/hole in a comment/);
  });
});

describe("rendered fields", () => {
  async function rendered(operator, calls = [{}]) {
    const kept = [];
    const flow = dag("d", {}, (d) => d.task("a", operator));
    for (const call of calls) {
      await callDag(flow, { taskId: "a", ...call }, { keepRendered: (fields) => kept.push(decode(fields)) });
    }
    return kept;
  }

  test("show values in place, unescaped, and name what can't be stored", async () => {
    const operator = script({ code: text`say ${`it's "x"\n`}`, at: new Date(0), hook: function retry() {} });
    expect(await rendered(operator)).toEqual([{ code: `say it's "x"\n`, at: new Date(0), hook: "[Function: retry]" }]);
  });

  test("are kept by an attempt's first call alone", async () => {
    const poll = defineOperator({ kind: "poll", check: () => false })({ n: 1 });
    const first = { call: "check", payload: { wait: { type: "check" } } };
    const { wait } = await callDag(
      dag("d", {}, (d) => d.task("a", poll)),
      { taskId: "a", ...first },
    );
    expect(await rendered(poll, [first, { call: "check", payload: { wait } }])).toEqual([{ n: 1 }]);

    const job = defineOperator({ kind: "job", start() {}, check: () => false, cancel() {} })({ n: 2 });
    const payload = { wait: { type: "check", handle: encode(undefined, "") } };
    expect(await rendered(job, [{}, { call: "check", payload }, { call: "cancel", payload }])).toEqual([{ n: 2 }]);
  });
});
