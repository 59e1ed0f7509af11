import { describe, expect, test } from "vitest";
import { sensor, waitUntil } from "zonda";
import { loadErrorOf } from "../fixtures/load-error.ts";
import { broken, runDag } from "../fixtures/run-dag.ts";
import { dag } from "../index.ts";
import { manifestOf } from "./manifest.ts";

describe("a map", () => {
  test("gives each element its item, index and input, and the tasks below the outputs in order", async () => {
    const { outputs } = await runDag((d) => {
      const list = d.task("list", () => ({ days: [new Date(0), new Date(1)] }));
      const map = d.map("m", { over: list.output.days, input: d.run.dagId }, ({ item, index, input }) => [
        item,
        index,
        input,
      ]);
      d.task("count", { input: map.output.length }, ({ input }) => input);
    });
    const [first, second] = [
      [new Date(0), 0, "d"],
      [new Date(1), 1, "d"],
    ];
    expect(outputs).toMatchObject({ "m[0]": first, "m[1]": second, m: [first, second], count: 2 });
  });

  test("over a written list follows the Refs in it, and over nothing succeeds with []", async () => {
    const { outputs } = await runDag((d) => {
      const some = d.map("some", { over: [d.task("a", () => 1).output, undefined] }, ({ item }) => item);
      const none = d.map("none", { over: [] }, broken);
      d.task("z", { input: [some.output, none.output] }, ({ input }) => input);
    });
    expect(outputs.z).toEqual([[1, undefined], []]);
  });

  test("leaves out skipped and failed elements, and has no output if it never expanded", async () => {
    const { states, outputs } = await runDag((d) => {
      const some = d.map("some", { over: [1, 2, 3] }, ({ item, skip }) =>
        item === 1 ? skip() : item === 2 ? broken() : item,
      );
      const all = d.map("all", { over: [1] }, broken);
      const never = d.map("never", { over: [1], after: [all] }, () => 1);
      d.task("z", { input: [some.output, all.output, never.output], triggerRule: "all_done" }, ({ input }) => input);
    });
    expect([states.some, outputs.z]).toEqual(["failed", [[3], [], undefined]]);
  });

  test("is skipped if its rule let it start and its source left no list", async () => {
    const { states } = await runDag((d) => {
      const list = d.task("list", ({ skip }): number[] => skip());
      d.map("m", { over: list.output, triggerRule: "none_failed" }, broken);
    });
    expect(states.m).toBe("skipped");
  });

  test.each([
    [() => "abc", 'over must be a list, not "abc"'],
    [() => undefined, "over must be a list, not undefined"],
    [() => Array(100_001).fill(0), "more than the limit of 100000"],
  ])("fails for good over what is no list that it can take: %#", async (list, message) => {
    const { tasks } = await runDag((d) =>
      d.map("m", { over: d.task("list", list).output as never, retries: 2 }, broken),
    );
    expect(tasks.m).toMatchObject({ state: "failed", error: { message: expect.stringContaining(message) } });
  });

  test("bounds the size of its elements together", async () => {
    const { tasks } = await runDag((d) => d.map("m", { over: Array(3).fill("x".repeat(12e6)) }, broken));
    expect(tasks.m?.error?.message).toContain("together larger than the limit of 32 MiB");
  });

  test.each([
    [{ concurrency: 2 }, {}, 2],
    [{ maxActive: 3 }, {}, 3],
    [{ pool: "db", poolSlots: 2 }, { db: 5 }, 2],
    [{ pool: "unknown" }, {}, 6],
  ])("under %j and the pools %j runs %i at once", async (limits, pools, expected) => {
    let [active, most] = [0, 0];
    const work = async () => {
      most = Math.max(most, ++active);
      await new Promise(setImmediate);
      active--;
    };
    const { state } = await runDag((d) => d.map("m", { over: [1, 2, 3, 4, 5, 6], ...limits }, work), { pools });
    expect([state, most]).toEqual(["success", expected]);
  });

  test("gives its elements' XComs as a list, and a stub its item", async () => {
    const { outputs } = await runDag(
      (d) => d.task("z", { after: [d.map("m", { over: [1, 2] }, broken)] }, ({ xcom }) => xcom.pull("m", "rows")),
      { stub: { m: ({ item, xcom }) => xcom.push("rows", item * 10) } },
    );
    expect(outputs.z).toEqual([10, 20]);
  });
});

describe("a mapped group", () => {
  test("keeps each copy's values apart, and shares those from outside", async () => {
    const { outputs } = await runDag((d) => {
      const unit = d.task("unit", () => "kg");
      const list = d.task("list", () => [{ n: 1 }, { n: 2 }]);
      const copies = d.mapGroup("g", { over: list.output }, (g, item) => {
        const a = g.task("a", { input: item.n }, async ({ input, xcom }) => (await xcom.push("k", -input), input * 10));
        const inner = g.group("in", (h) =>
          h.task("b", { input: [a.output, unit.output] }, async ({ input, xcom }) => [
            ...input,
            await xcom.pull("g.a", "k"),
            await xcom.pull("list"),
          ]),
        );
        return inner.result;
      });
      d.task("z", { input: copies.output }, async ({ input, xcom }) => [input.length, await xcom.pull("g.a")]);
    });
    const second = [20, "kg", -2, [{ n: 1 }, { n: 2 }]];
    expect(outputs).toMatchObject({ "g.in.b[1]": second, "g[1]": second, z: [2, [10, 20]] });
    expect(outputs.g).toEqual([[10, "kg", -1, second[3]], second]);
  });

  test("lets one copy go on when another fails, branches or waits", async () => {
    const { state, states, outputs } = await runDag(
      (d) => {
        d.mapGroup("g", { over: ["go", "stop", "break"], concurrency: 1 }, (g, item) => {
          const pick = g.task("pick", { input: item }, ({ input }) => (input === "break" ? broken() : input));
          const wait = g.task("wait", { after: [pick.is("go")] }, waitUntil("1h"));
          return g.task("end", { after: [wait] }, broken);
        });
      },
      { stub: { "g.end": ({ item }) => item } },
    );
    const ends = [0, 1, 2].map((index) => states[`g.end[${index}]`]);
    expect([state, ends, outputs.g]).toEqual(["failed", ["success", "skipped", "upstream_failed"], ["go"]]);
  });

  test("stands in the manifest just before its tasks, after all that any of them follows", () => {
    const { tasks } = manifestOf(
      dag("d", { defaults: { pool: "p", retries: 2, allowFailure: true } }, (d) => {
        const [below, late] = [d.task("below"), d.task("late")];
        const group = d.mapGroup("g", { over: [1] }, (g) => {
          const b = g.task("b", { after: [late] });
          d.chain(g.task("a"), b);
          return b;
        });
        d.chain(group, below);
      }),
    );
    expect(tasks.map(({ id, upstream, mappedBy }) => [id, upstream.map(({ from }) => from), mappedBy])).toEqual([
      ["late", [], undefined],
      ["g", [], undefined],
      ["g.a", [], "g"],
      ["g.b", ["late", "g.a"], "g"],
      ["below", ["g"], undefined],
    ]);
    expect(tasks[1]).toMatchObject({
      work: { type: "group", result: "g.b" },
      pool: undefined,
      allowFailure: undefined,
    });
  });

  test("stands for its tasks in a plain group, and does not hide what only they follow", () => {
    const { tasks } = manifestOf(
      dag("d", {}, (d) => {
        const outer = d.group("o", (o) => {
          const side = o.task("side");
          o.mapGroup("g", { over: [] }, (g) => g.task("a", { after: [side] }));
        });
        d.chain(outer, d.task("z"));
      }),
    );
    expect(tasks.at(-1)?.upstream).toEqual([{ from: "o.side" }, { from: "o.g" }]);
  });
});

const over = [1];
function leak(d) {
  const leaked = {} as Record<string, never>;
  const group = d.mapGroup("g", { over }, (g, item) => Object.assign(leaked, { item, member: g.task("a") }).member);
  return { ...leaked, group };
}

test.each([
  [(d) => d.map("m", {}, broken), "over is required"],
  [(d) => d.map("m", { over: d.task("a") }, broken), "over must be a list"],
  [(d) => d.map("m", { over }), "the body must be a function"],
  [(d) => d.map("m", { over }, sensor({}, broken)), "an operator goes in the options"],
  [(d) => d.map("m", { over, operator: () => 1 }), "what operator returns must be an operator"],
  [(d) => d.map("m", { over, operator: () => sensor({}, broken) }, broken), "and not both"],
  [(d) => d.mapGroup("g", { over, retries: 1 }, (g) => g.task("a")), 'no option "retries"'],
  [(d) => d.mapGroup("g", { over }, (g) => void g.task("a")), "must be a task, not undefined"],
  [(d) => d.mapGroup("g", { over }, () => d.task("a")), 'one of its own tasks, and not "a"'],
  [(d) => d.mapGroup("g", { over }, (g) => g.map("m", { over }, broken)), 'can\'t be inside the mapped group "g"'],
  [(d) => d.mapGroup("g", { over }, (g) => g.group("h", (h) => h.mapGroup("m", { over }, broken))), "can't be inside"],
  [(d) => d.mapGroup("g", { over }, (g) => g.task("a", { teardownOf: d.task("up") })), "must both be inside"],
  [(d) => d.task("z", { input: leak(d).member.output }), '"z" can\'t follow "g.a", which is inside the mapped group'],
  [(d) => d.task("z", { input: leak(d).item }), "exists only inside that mapped group"],
  [(d, { group, member } = leak(d)) => d.chain(group, member), "that is a cycle"],
  [(d, { group, member } = leak(d)) => d.chain(group, d.task("z"), member), "cycle: g → z → g. A mapped group follows"],
])("a wrong map is refused at its line: %#", (build, message) => {
  expect(loadErrorOf(build)).toEqual({
    message: expect.stringContaining(message),
    line: expect.stringMatching(/^\[?\(d/),
  });
});
