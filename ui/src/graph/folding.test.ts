import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mergeEdges, unfoldTo, shownItems } from "./folding.ts";
import { outlineOf } from "./outline.ts";
import type { Shape } from "./shape.ts";
import { edgeStateOf, statusOf } from "./status.ts";

const task = (id, more = {}) => ({ id, kind: "code", mapped: false, ...more });
const range = (length) => Array.from({ length }, (_, index) => index);
const ids = (shape, folds = new Map()) => shownItems(outlineOf(shape), folds).map(({ item }) => item.id);
const lines = (shape, folds = new Map()) => mergeEdges(shownItems(outlineOf(shape), folds), shape.dependencies);

const grouped: Shape = {
  tasks: [task("a"), task("g.x", { group: "g" }), task("g.h.y", { group: "g.h" }), task("z")],
  groups: [{ id: "g" }, { id: "g.h", parent: "g" }],
  dependencies: [
    { from: "a", to: "g.x", when: ["big", 1], label: "size" },
    { from: "a", to: "g.h.y", when: ["big", 1], label: "size" },
    { from: "g.x", to: "g.h.y" },
    { from: "g.x", to: "z", label: "one" },
    { from: "g.h.y", to: "z", label: "other" },
  ],
};

describe("groups", () => {
  test("start open in a small DAG, and name their tasks without the prefix", () => {
    expect(ids(grouped)).toEqual(["a", "g", "g.x", "g.h", "g.h.y", "z"]);
    expect(outlineOf(grouped).items.get("g.h.y")?.label).toBe("y");
  });

  test("take over their tasks' edges when folded, with a label only if all agree", () => {
    expect(lines(grouped, new Map([["g", false]])).map(({ id, label, edges }) => [id, label, edges.length])).toEqual([
      ["a → g", "size: big | 1", 2],
      ["g → z", undefined, 2],
    ]);
  });

  test("show the state that most needs to be seen", () => {
    const statuses = new Map([
      ["g.x", { state: "failed", revision: 1 }],
      ["g.h.y", { state: "running", revision: 1 }],
    ] as const);
    expect(statusOf(outlineOf(grouped).items.get("g")!, statuses)).toEqual({
      state: "failed",
      counts: { failed: 1, running: 1 },
    });
  });

  test("that are mapped are one node, which opens to the groups inside it", () => {
    const shape = {
      tasks: [task("g.m", { group: "g", mapped: true }), task("g.m.h.t", { group: "g.m.h", mappedBy: "g.m" })],
      groups: [{ id: "g" }, { id: "g.m.h", parent: "g" }],
      dependencies: [],
    };
    const outline = outlineOf(shape);
    expect(ids(shape)).toEqual(["g", "g.m"]);
    expect(outline.items.get("g")?.taskIds).toEqual(["g.m"]);
    expect(ids(shape, unfoldTo(outline, new Map(), "g.m.h.t"))).toEqual(["g", "g.m", "g.m.h", "g.m.h.t"]);
  });
});

describe("2,000 tasks", () => {
  const tasks = range(2000).map((n) => task(`t${n}`));

  test("in a chain are a chain of stretches", () => {
    const chain = { tasks, groups: [], dependencies: range(1999).map((n) => ({ from: `t${n}`, to: `t${n + 1}` })) };
    expect(ids(chain)).toHaveLength(40);
    expect(lines(chain)).toHaveLength(39);
    expect(lines(chain)[0]?.id).toBe("t0 … t49 → t50 … t99");
  });

  test("in a fan keep its ends in view", () => {
    const dependencies = tasks.flatMap(({ id }) => [
      { from: "start", to: id },
      { from: id, to: "end" },
    ]);
    const shown = ids({ tasks: [task("start"), ...tasks, task("end")], groups: [], dependencies });
    expect([shown[0], shown.at(-1)]).toEqual(["start", "end"]);
    expect(shown.length).toBeLessThan(45);
  });
});

test("whatever is revealed, each task is drawn once, and each line joins two drawn things", () => {
  const homes = fc.array(fc.option(fc.nat(3)), { minLength: 1, maxLength: 600, size: "max" });
  const property = fc.property(homes, fc.nat(), (groups, pick) => {
    const tasks = groups.map((group, n) => task(`t${n}`, { group: group ? `g${group}` : null }));
    const dependencies = tasks.slice(1).map(({ id }, n) => ({ from: `t${n >> 1}`, to: id }));
    const outline = outlineOf({
      tasks,
      dependencies,
      groups: [{ id: "g1" }, { id: "g2", parent: "g1" }, { id: "g3" }],
    });
    const wanted = `t${pick % tasks.length}`;
    const shown = shownItems(outline, unfoldTo(outline, new Map(), wanted));
    const closed = shown.filter(({ open }) => !open).map(({ item }) => item);
    const drawn = new Set(closed.map(({ id }) => id));
    expect(drawn).toContain(wanted);
    expect(closed.flatMap(({ taskIds }) => taskIds).sort()).toEqual(tasks.map(({ id }) => String(id)).sort());
    expect(mergeEdges(shown, dependencies).every(({ from, to }) => drawn.has(from) && drawn.has(to))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  [{ state: "running" }, ["big"], "undecided"],
  [{ state: "success", chosen: ["big"] }, ["small", "big"], "taken"],
  [{ state: "success", chosen: [null] }, [null], "taken"],
  [{ state: "success", chosen: ["1"] }, [1], "notTaken"],
  [{ state: "success" }, ["big"], "undecided"],
  [{ state: "success", chosen: [] }, undefined, "taken"],
  [{ state: "skipped" }, undefined, "notTaken"],
])("an edge from %j, for the values %j, is %s", (status, when, edgeState) => {
  expect(edgeStateOf([{ from: "a", to: "b", when }], new Map([["a", status]]))).toBe(edgeState);
});
