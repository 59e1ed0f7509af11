import fc from "fast-check";
import { expect, test } from "vitest";
import { planTasks } from "./plan-tasks.ts";
import type { DbtNode } from "./protocol.ts";

/** The id is `type.package.name`. */
function node(id: string, parents: string[] = [], rest: Partial<DbtNode> = {}): DbtNode {
  const [type, from, ...name] = id.split(".");
  const isBuilt = !/source|test/.test(type);
  return {
    id,
    type,
    package: from,
    name: name.join("."),
    parents,
    isSelected: true,
    isBuilt,
    description: "",
    ...rest,
  };
}

const plan = (...nodes: DbtNode[]) => planTasks({ project: "p", nodes });
const edges = (...nodes: DbtNode[]) => Object.fromEntries(plan(...nodes).map(({ id, after }) => [id, after.sort()]));

test("a model follows the tests of its parents, through ephemeral and unselected models", () => {
  expect(
    edges(
      node("source.p.raw.orders"),
      node("test.p.raw_not_null", ["source.p.raw.orders"]),
      node("model.p.a", ["source.p.raw.orders"]),
      node("test.p.a_unique", ["model.p.a"]),
      node("test.p.a_not_null", ["model.p.a"]),
      node("model.p.ephemeral", ["model.p.a"], { isBuilt: false }),
      node("model.p.unselected", ["model.p.ephemeral"], { isSelected: false }),
      node("model.other.b.v2", ["model.p.unselected"]),
      node("test.p.alone"),
    ),
  ).toEqual({
    "source.raw.orders.test": [],
    a: ["source.raw.orders.test"],
    "a.test": ["a"],
    "other.b.v2": ["a.test"],
    "p.test": [],
  });
});

test("a test with several parents runs once, after all of them, and holds up only what is below them all", () => {
  expect(
    edges(
      node("model.p.a"),
      node("model.p.b", ["model.p.a"]),
      node("test.p.related", ["model.p.a", "model.p.b"]),
      node("model.p.beside", ["model.p.a"]),
      node("model.p.below", ["model.p.b"]),
      node("model.p.further", ["model.p.below"]),
    ),
  ).toEqual({ a: [], b: ["a"], "a-b.test": ["a", "b"], beside: ["a"], below: ["a-b.test", "b"], further: ["below"] });
});

test("a unit test runs in the task of its model, and not at all if that is not selected", () => {
  const tasks = plan(
    ...["built", "ephemeral", "unselected"].map((name) => node(`unit_test.p.${name}`, [`model.p.${name}`])),
    node("model.p.built"),
    node("model.p.ephemeral", [], { isBuilt: false }),
    node("model.p.unselected", [], { isSelected: false }),
  );
  expect(tasks.map(({ id, nodes }) => [id, nodes])).toEqual([
    ["built", ["model.p.built", "unit_test.p.built"]],
    ["ephemeral.test", ["unit_test.p.ephemeral", "model.p.ephemeral"]],
  ]);
});

test("names that clash, are too long or hold odd characters still give ids of their own", () => {
  const names = ["a", "a.test", "a b", "a_b", `${"x".repeat(300)}1`, `${"x".repeat(300)}2`];
  const ids = plan(...names.map((name) => node(`model.p.${name}`)), node("test.p.t", ["model.p.a"])).map(
    ({ id }) => id,
  );
  expect(new Set(ids).size).toBe(7);
  expect(ids).toEqual(expect.arrayContaining(["a", "a_b"]));
  for (const id of ids) expect(id).toMatch(/^[\w.-]{1,120}$/);
});

test("in any graph, each node runs once, and after exactly what it follows under dbt build", () => {
  const shape = fc.record({
    from: fc.uniqueArray(fc.nat(9), { maxLength: 3 }),
    isSelected: fc.boolean(),
    isBuilt: fc.boolean(),
  });
  const check = fc.property(fc.array(shape, { minLength: 10, maxLength: 18, size: "max" }), (shapes) => {
    const nodes = shapes.map(({ from, isSelected, isBuilt }, index) => {
      const parents = from.filter((each) => each < index).map((each) => `model.p.${each}`);
      return index < 10
        ? node(`model.p.${index}`, parents, { isSelected, isBuilt })
        : node(`test.p.${index}`, parents.sort());
    });
    const above = (id: string, step: (id: string) => string[]): Set<string> => {
      const found = new Set(step(id));
      for (const each of found) for (const next of step(each)) found.add(next);
      return found;
    };
    const parentsOf = (id: string) => nodes.find((each) => each.id === id).parents;
    // dbt's rule: a test holds up a model if all the test's parents are above that model.
    const withTests = (id: string) => {
      const ancestors = above(id, parentsOf);
      const gates = nodes.filter(
        ({ type, parents }) => type === "test" && parents.length > 0 && parents.every((each) => ancestors.has(each)),
      );
      return [...parentsOf(id), ...(id.startsWith("model") ? gates.map((gate) => gate.id) : [])];
    };
    const tasks = new Map(plan(...nodes).map((task) => [task.id, task]));
    const run = nodes.filter((each) => each.isSelected && (each.isBuilt || each.type === "test")).map(({ id }) => id);
    expect([...tasks.values()].flatMap((task) => task.nodes).sort()).toEqual(run.toSorted());
    for (const task of tasks.values()) {
      const earlier = [...above(task.id, (id) => tasks.get(id).after)].flatMap((id) => tasks.get(id).nodes);
      expect(earlier.sort()).toEqual([...above(task.nodes[0], withTests)].filter((id) => run.includes(id)).sort());
    }
  });
  fc.assert(check, { seed: 1, numRuns: 300 });
});
