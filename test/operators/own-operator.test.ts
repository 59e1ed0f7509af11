import { expect, test } from "vitest";
import { dag } from "zonda";
import { makeOperator, read } from "zonda/operator";
import { testDag } from "zonda/testing";
import { Project } from "../support/cli.ts";

const USERS_FILE = `import { dag } from "zonda";
import { makeOperator, NonRetryableError, read } from "zonda/operator";

const READERS = { name: read.string, times: read.integer(1, 3) };

function greet(options) {
  return makeOperator(greet, "greet", () => ({
    args: read.optionsAtLoad(READERS)(options, "options"),
    run(args) {
      const { name, times = 1 } = read.options(READERS)(args, "options");
      if (name === "nobody") throw new NonRetryableError(new Error("There is nobody to greet."));
      return ("Hi " + name + "!").repeat(times);
    },
  }));
}

export default dag("own", {}, (d) => {
  d.task("ada", greet({ name: d.task("name", () => "Ada").output, times: TIMES }));
  d.task("nobody", { retries: 3, allowFailure: true }, greet({ name: "nobody" }));
});
`;

test("a user's operator runs with the runner's own copy of zonda/operator, and is refused at its caller's line", async () => {
  await using project = await Project.create({
    "good.js": USERS_FILE.replace("times: TIMES", "times: 2"),
    "bad.js": USERS_FILE.replace("times: TIMES", "times: 9"),
  });
  const { tasks } = JSON.parse((await project.run("run", "good.js", "--json")).stdout);
  expect(tasks).toContainEqual(expect.objectContaining({ taskId: "ada", output: "Hi Ada!Hi Ada!" }));
  // Another copy's error would not be known for what it is, and would be retried.
  expect(tasks).toContainEqual(expect.objectContaining({ taskId: "nobody", state: "failed", attempts: 1 }));

  const { code, stderr } = await project.run("run", "bad.js");
  expect(code).not.toBe(0);
  expect(stderr).toContain("greet(): times must be a whole number from 1 to 3, not 9.");
  expect(stderr).toContain("bad.js:18");
});

const own = (definition) => makeOperator(own, "own", () => definition);

test("a check finds what the one before it remembered, beside the handle", async () => {
  const counting = own({
    start: () => "job",
    check(_, { handle, remembered = 0, remember }) {
      remember(remembered + 1);
      return remembered === 2 && `${handle} ${remembered}`;
    },
  });
  const { tasks } = await testDag(dag("d", {}, (d) => d.task("a", counting)));
  expect(tasks.a).toMatchObject({ state: "success", output: "job 2" });
});

test("a wait for a time is worked out from the arguments", async () => {
  const seen = [];
  const at = (args) => {
    seen.push(args);
    return new Date(read.integer(0, 10)(args, "the time"));
  };
  const flow = (d) => d.task("a", own({ args: d.task("n", () => 7).output, waitFor: { type: "time", at } }));
  expect((await testDag(dag("d", {}, flow))).state).toBe("success");
  expect(seen).toEqual([7]);
});

test.each([
  [{}, "give one of run, check"],
  [{ run() {}, waitFor: { type: "time", at: "1h" } }, "give one of run, check"],
  [{ run() {}, cancel() {} }, "Only check goes with start and cancel"],
  [{ rnu() {} }, 'there is no option "rnu"'],
  [{ waitFor: { type: "person" } }, "waitFor.type must be one of time, approval, task"],
  [{ waitFor: { type: "approval" } }, "prompt is required"],
  [{ trigger: {} }, "trigger.request is required"],
  [{ check() {}, waitOptions: { every: 5 } }, "every must be a duration"],
])("a wrong definition is refused: %j", (definition, message) => {
  expect(() => own(definition)).toThrow(message);
});
