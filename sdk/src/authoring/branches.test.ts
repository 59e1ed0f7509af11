import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { isBetween, isLatestRun, isWeekday, sensor } from "zonda";
import { loadErrorOf } from "../fixtures/load-error.ts";
import { broken, runDag } from "../fixtures/run-dag.ts";
import { dag, type Operator, optional } from "../index.ts";
import { manifestOf } from "./manifest.ts";

describe("a branch", () => {
  test("takes the edges of what it returned, by strict equality, and a plain edge always", async () => {
    const { states } = await runDag((d) => {
      const pick = d.task("pick", (): (string | number | null)[] => [1, null]);
      for (const value of [1, "1", null, 0]) d.task(`is_${typeof value}_${value}`, { after: [pick.is(value)] });
      d.task("plain", { after: [pick] });
    });
    expect(states).toMatchObject({
      is_number_1: "success",
      is_string_1: "skipped",
      is_object_null: "success",
      is_number_0: "skipped",
      plain: "success",
    });
  });

  test("merges with other edges between the same tasks as a union, which an input does not undo", () => {
    const { tasks } = manifestOf(
      dag("d", {}, (d) => {
        const pick = d.task("pick", (): string => "a");
        const group = d.group("g", (g) => g.task("t", { input: pick.output, after: [pick.is("a").label("yes")] }));
        d.chain(pick.is("b", "a"), group.result);
        d.chain(pick.is("c"), group);
      }),
    );
    expect(tasks[1]?.upstream).toEqual([{ from: "pick", label: "yes", when: ["c", "a", "b"] }]);
  });

  test("holds through an empty list and an empty group", async () => {
    const { states } = await runDag((d) => {
      const no = d.task("no", () => false).is(true);
      d.chain(no, [], d.task("a"));
      d.chain(
        no,
        d.group("empty", () => {}),
        d.task("b"),
      );
    });
    expect(states).toMatchObject({ a: "skipped", b: "skipped" });
  });

  test("may be a sensor, a map or a mapped group", async () => {
    const { states } = await runDag((d) => {
      const sensed = d.task(
        "sensor",
        sensor({}, (): string => "a"),
      );
      const map = d.map("map", { over: ["a", "b"] }, ({ item }) => item);
      const group = d.mapGroup("group", { over: ["a", "b"] }, (g, input) => g.task("t", { input }, (c) => c.input));
      for (const branch of [sensed, map, group]) {
        for (const value of ["a", "z"]) d.task(`${branch.id}_${value}`, { after: [branch.is(value)] });
      }
    });
    for (const id of ["sensor", "map", "group"]) {
      expect([states[`${id}_a`], states[`${id}_z`]]).toEqual(["success", "skipped"]);
    }
  });

  test.each([
    [(d) => d.task("a", () => 1).is(), "name at least one value"],
    [(d) => d.task("a", () => 1).is(NaN), "must be a string, a number, a boolean or null"],
    [(d) => d.task("a").is(true), "returns nothing to branch on"],
    [(d) => d.chain(d.task("a", isLatestRun()), d.task("b")), "isLatestRun() skips nothing by itself"],
    [
      (d) =>
        d.chain(
          d.group("g", (g) => g.task("a", isWeekday("mon"))),
          d.task("b"),
        ),
      "Use .is(true)",
    ],
    [() => isWeekday("monday"), 'Did you mean "mon"?'],
    [() => isWeekday(), "at least one day"],
    [() => isBetween({}), "give from, to or both"],
    [() => isBetween({ from: "25:00" }), "must be a time from"],
    [() => isBetween({ from: "09:00", to: "2026-01-01" }), "both be dates"],
    [(d) => d.task("a", isBetween({ from: "03/04/2026" })), "is ambiguous"],
    [(d) => d.task("a", isBetween({ from: "2026-02-01", to: "2026-01-01" })), "is after to"],
  ])("is refused at its line: %#", (build, message) => {
    expect(loadErrorOf(build)).toEqual({
      message: expect.stringContaining(message),
      line: expect.stringMatching(/^\[\(|^d\.chain/),
    });
  });
});

describe("a condition", () => {
  const holds = async (operator: Operator<boolean>, options: object, logicalDate?: string) =>
    (await runDag((d) => d.task("a", operator), { options, logicalDate })).outputs.a;
  const tokyo = { schedule: "@hourly", timezone: "Asia/Tokyo" };

  test("reads the weekday at the interval's end, in the DAG's zone", async () => {
    // A Sunday in Tokyo until the interval ends, and in UTC even then.
    expect(await holds(isWeekday("mon"), tokyo, "2026-03-01 23:00")).toBe(true);
    expect(await holds(isWeekday("mon", "tue"), tokyo, "2026-03-01 22:00")).toBe(false);
  });

  test.each([
    [{ from: "9:00", to: "17:00" }, "08:00", true],
    [{ from: "9:00", to: "17:00" }, "16:00", true],
    [{ from: "9:00", to: "17:00" }, "17:00", false],
    [{ from: "22:00", to: "06:00" }, "23:00", true],
    [{ from: "22:00", to: "06:00" }, "12:00", false],
    [{ to: "06:00" }, "23:00", true],
    [{ from: "22:00" }, "23:00", false],
    [{ from: "2026-03-01", to: "4 March 2026" }, "22:00", true],
    [{ to: "2026-03-04" }, "23:00", false],
  ])("%j, for the hour from %s, is %s", async (window, time, expected) => {
    expect(await holds(isBetween(window), tokyo, `2026-03-04 ${time}`)).toBe(expected);
  });

  test.each([
    [{ schedule: { every: "36500d" }, start: "1900-01-01" }, undefined, true],
    [{ schedule: "@daily" }, "2020-01-01", false],
    [{ schedule: { at: "@daily" } }, "2020-01-01", false],
    [{ schedule: "@daily", end: "2020-01-01" }, "2020-01-01", true],
    [{ schedule: { dates: ["2020-01-01", "2021-01-01"] } }, "2021-01-01", true],
    [{}, "2020-01-01", true],
  ])("under %j, the run for %s is the latest: %s", async (options, date, expected) => {
    expect(await holds(isLatestRun(), options, date)).toBe(expected);
  });
});

test("an allowed failure is a skip to the run and the tasks below", async () => {
  const { state, states } = await runDag((d) => d.chain(d.task("a", { allowFailure: true }, broken), d.task("b")));
  expect([state, states]).toEqual(["success", { a: "failed", b: "skipped" }]);
});

describe("a teardown", () => {
  test("runs after a failure, with its setup's output and without the failed task's", async () => {
    const { state, outputs } = await runDag((d) => {
      const up = d.task("up", () => "cluster-1");
      const work = d.task("work", { after: [up] }, broken);
      d.task("down", { teardownOf: up, input: [up.output, optional(work.output)] }, ({ input }) => input);
    });
    expect([state, outputs.down]).toEqual(["failed", ["cluster-1", undefined]]);
  });

  test("does not run if its setup failed", async () => {
    const { states } = await runDag((d) => d.task("down", { teardownOf: d.task("up", broken) }, () => {}));
    expect(states.down).toBe("upstream_failed");
  });

  test("runs when the run times out", async () => {
    const { state, states } = await runDag(
      (d) => {
        const up = d.task("up", () => {});
        const never = d.task(
          "never",
          { after: [up] },
          sensor({}, () => false),
        );
        d.task("down", { teardownOf: up, after: [never] }, () => {});
      },
      { options: { timeout: "1h" } },
    );
    expect([state, states]).toEqual(["failed", { up: "success", never: "cancelled", down: "success" }]);
  });

  test("is not among the last tasks of its group", () => {
    const { tasks } = manifestOf(
      dag("d", {}, (d) => {
        const group = d.group("g", (g) => {
          const up = g.task("up");
          g.task("down", { teardownOf: up, after: [g.task("work", { after: [up] })] });
        });
        d.task("next", { after: [group] });
      }),
    );
    expect(tasks.at(-1)?.upstream).toEqual([{ from: "g.work" }]);
  });

  test.each([
    ["after the teardown of a setup between them", false, ["cluster", "network"]],
    ["before that teardown if an edge says so", true, ["network", "cluster"]],
  ])("runs %s", async (_, hasEdge, expected) => {
    const deleted: string[] = [];
    const { state } = await runDag((d) => {
      const network = d.task("network");
      const cluster = d.task("cluster", { after: [network] });
      const job = d.task("job", { after: [cluster] }, broken);
      const outer = d.task("delete_network", { teardownOf: network, after: [job] }, () => deleted.push("network"));
      const after = [d.task("collect_logs", { after: [job], triggerRule: "all_done" }, () => {})];
      d.task("delete_cluster", { teardownOf: cluster, after: hasEdge ? [outer] : after }, () =>
        deleted.push("cluster"),
      );
    });
    expect([state, deleted]).toEqual(["failed", expected]);
  });

  test("is followed by nothing but a teardown", () => {
    const { message } = loadErrorOf((d) => d.chain(d.task("down", { teardownOf: d.task("up") }), d.task("more")));
    expect(message).toContain('"more" can\'t follow "down", which is a teardown');
  });
});

test("a run's time-out stops a body that has only just been claimed", async () => {
  const { state } = await runDag((d) => d.task("a", ({ signal }) => once(signal, "abort")), {
    options: { timeout: "1ms" },
  });
  expect(state).toBe("failed");
});
