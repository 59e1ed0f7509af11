import { expect, test } from "vitest";
import { z } from "zod";
import { dag, defineOperator, optional, text, variable, waitUntil } from "zonda";
import { testDag } from "./test-dag.ts";

const outputOf = async (build, options = {}) => (await testDag(dag("d", options, build))).output;

test("the output is what the builder returns, with each task and Ref replaced by its value", async () => {
  const params = z.object({ region: z.string().default("eu"), key: z.string().default("k").meta({ secret: true }) });
  const orders = dag("orders", { params }, (d) => {
    const rows = d.task("rows", () => [{ price: 2n }, { price: 3n }]);
    const doubled = d.map("double", { over: rows.output }, ({ item }) => item.price * 2n);
    const none = d.map("none", { over: [] }, () => 1);
    const copies = d.mapGroup("g", { over: ["a"] }, (g, item) => g.task("t", { input: item }, ({ input }) => input));
    return { first: rows.output[0].price, lists: [doubled, none, copies], given: d.params, day: d.run.ds, n: 1 };
  });
  expect((await testDag(orders, { logicalDate: "2026-03-04" })).output).toEqual({
    first: 2n,
    lists: [[4n, 6n], [], ["a"]],
    given: { region: "eu", key: "k" },
    day: "2026-03-04",
    n: 1,
  });
  expect(await outputOf((d) => d.task("only", () => new Date(0)))).toEqual(new Date(0));
});

test("a skipped task gives undefined, and a failed run has no output", async () => {
  const skipped = (d) => {
    const no = d.task("no", ({ skip }) => skip());
    return [optional(no.output.field), d.map("map", { over: [1], after: [no] }, () => 1)];
  };
  expect(await outputOf(skipped)).toEqual([undefined, undefined]);
  const failing = dag("d", {}, (d) => [d.task("good", () => 1), d.task("bad", ({ fail }) => fail("No."))]);
  expect(await testDag(failing)).not.toHaveProperty("output");
});

test.each([
  () => 42,
  () => ({ plain: "data" }),
  (d) => d.group("g", (g) => g.task("t", () => 1)),
  (d) => ({ task: d.task("t", () => 1), helper() {} }),
  (d) => text`on ${d.run.ds}`,
  (d) => ((circle) => Object.assign(circle, { circle }))({ task: d.task("t", () => 1) }),
])("a builder that returns anything else loads, and has no output: %s", async (build) => {
  expect(await testDag(dag("d", {}, build))).toMatchObject({ state: "success", output: undefined });
});

test("what no run stores is refused as an output", async () => {
  await expect(outputOf(() => variable("key"))).rejects.toThrow('variable("key"), which is not stored whole');
  await expect(outputOf((d) => d.run.url)).rejects.toThrow("d.run.url, which is not stored whole");
  const inner = (d) => {
    const tasks = [];
    d.mapGroup("g", { over: [1] }, (g) => tasks[tasks.push(g.task("t")) - 1]);
    return tasks;
  };
  await expect(outputOf(inner)).rejects.toThrow('"g.t", which is inside the mapped group "g"');
});

test("a task is stubbed and reported by the name under which it is returned, unless that is another's id", async () => {
  const named = dag("d", {}, (d) => {
    const total = d.group("sums", (g) => g.task("add_up", () => 1)).result;
    return { total, other: total, unused: d.task("other") };
  });
  const { tasks } = await testDag(named, { stub: { total: () => 5 } });
  expect([tasks.total.output, tasks["sums.add_up"]?.output]).toEqual([5, 5]);
  await expect(testDag(named, { stub: { other: () => 5 } })).rejects.toThrow('or for "sums.add_up"');
});

test("the Variables that tasks set are reported, and not those that were given", async () => {
  const sets = dag("d", {}, (d) => d.task("t", ({ setVariable }) => setVariable("cursor", { page: 2 })));
  expect((await testDag(sets, { variables: { given: "x" } })).variables).toEqual({ cursor: '{"page":2}' });
});

test("a map runs an operator for each element, also one that waits", async () => {
  const greet = defineOperator({ kind: "greet", run: ({ who }) => `Hello, ${who}` });
  const job = defineOperator({ kind: "job", start: ({ n }) => n * 2, check: (_, { handle }) => handle });
  const maps = dag("d", {}, (d) => {
    const people = d.task("people", () => [{ name: "a" }, { name: "b" }]);
    return {
      greetings: d.map("greet", { over: people.output, operator: (one) => greet({ who: text`${one.name}!` }) }),
      jobs: d.map("job", { over: [1, 2], operator: (n) => job({ n }) }),
      pauses: d.map("pause", { over: [1, 2], operator: () => waitUntil("1h") }),
    };
  });
  expect((await testDag(maps)).output).toEqual({
    greetings: ["Hello, a!", "Hello, b!"],
    jobs: [2, 4],
    pauses: [undefined, undefined],
  });
  const stub = { greet: ({ input, item }) => `${input.who} ${item.name}` };
  expect((await testDag(maps, { stub })).output?.greetings).toEqual(["a! a", "b! b"]);
});

test("an element that waits counts toward its map's concurrency", async () => {
  const events = [];
  const job = defineOperator({
    kind: "job",
    start: (n) => void events.push(`start ${n}`),
    check: (n) => events.push(`end ${n}`),
  });
  const check = defineOperator({ kind: "check", check: (n) => events.push(`check ${n}`) % 2 === 0 });
  await outputOf((d) => d.map("job", { over: [1, 2], concurrency: 1, operator: job }));
  await outputOf((d) => d.map("check", { over: [1, 2], concurrency: 1, operator: (n) => check(n) }));
  expect(events.join()).toBe("start 1,end 1,start 2,end 2,check 1,check 1,check 2,check 2");
});
