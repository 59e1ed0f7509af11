import { createHash } from "node:crypto";
import type { DbtGraph, DbtNode } from "./protocol.ts";

/** Leaves room for the ids of the groups in front. */
const ID_CHARS = 100;

export interface PlannedTask {
  /** Within the group. */
  id: string;
  /** What dbt is to build or test. */
  nodes: string[];
  /** Tasks that come earlier in the list. */
  after: string[];
  /** The seed, snapshot, model or function that it builds. */
  builds?: { package: string; name: string; description: string };
  /** The task whose node these tests are about, if they are about it alone. */
  tests?: string;
}

type Draft = Omit<PlannedTask, "after" | "tests"> & { after: Set<Draft>; tests?: Draft };

/**
 * Orders the tasks as `dbt build` orders its nodes. Tests with the same parents share a task, which follows them all,
 * and holds up whatever is below them all. Order is kept through nodes that have no task.
 */
export function planTasks(graph: DbtGraph): PlannedTask[] {
  const drafts = new Planner(graph).drafts();
  const uses = new Map<string, number>();
  for (const { id } of drafts) uses.set(id, (uses.get(id) ?? 0) + 1);
  for (const draft of drafts) {
    if (uses.get(draft.id) !== 1) draft.id += `-${digest(draft.nodes[0] ?? "")}`;
  }
  return drafts.map(({ after, tests, ...rest }) => ({
    ...rest,
    after: [...after].map(({ id }) => id),
    tests: tests?.id,
  }));
}

class Planner {
  readonly #project: string;
  readonly #nodes: Map<string, DbtNode>;
  readonly #children = new Map<string, string[]>();
  readonly #unitTests = new Map<string, string[]>();
  /** The selected data tests, by the key of their parents. */
  readonly #tests = new Map<string, { parents: string[]; ids: string[] }>();
  /** For a node, the keys of the tests with several parents that it is the first to be below. */
  readonly #gates = new Map<string, string[]>();
  readonly #built = new Map<string, Draft[]>();
  readonly #tested = new Map<string, Draft>();
  readonly #drafts: Draft[] = [];

  constructor({ project, nodes }: DbtGraph) {
    this.#project = project;
    this.#nodes = new Map(nodes.map((node) => [node.id, node]));
    for (const { id, type, parents, isSelected } of nodes) {
      if (type !== "test" && type !== "unit_test") for (const parent of parents) append(this.#children, parent, id);
      else if (isSelected && type === "unit_test") append(this.#unitTests, parents.join(), id);
      else if (isSelected) this.#addTest(parents, id);
    }
    for (const [model, ids] of this.#unitTests) {
      const { isSelected, isBuilt } = this.#node(model);
      // dbt runs a unit test only together with its model, even an ephemeral one.
      if (isSelected && !isBuilt) this.#addTest([model], ...ids, model);
    }
    for (const [key, { parents }] of this.#tests) {
      if (parents.length > 1) for (const id of this.#firstBelowAll(parents)) append(this.#gates, id, key);
    }
  }

  /** Each after those that it follows. */
  drafts(): Draft[] {
    for (const { id, isSelected, isBuilt } of this.#nodes.values()) if (isSelected && isBuilt) this.#builtBy(id);
    for (const key of this.#tests.keys()) this.#testedBy(key);
    return this.#drafts;
  }

  #addTest(parents: string[], ...ids: string[]): void {
    const key = parents.join();
    const tests = this.#tests.get(key) ?? { parents, ids: [] };
    tests.ids.push(...ids);
    this.#tests.set(key, tests);
  }

  #firstBelowAll(parents: string[]): string[] {
    const [first = [], ...others] = parents.map((id) => {
      const below = new Set(this.#children.get(id));
      // The set grows while it is read.
      for (const each of below) for (const child of this.#children.get(each) ?? []) below.add(child);
      return below;
    });
    const belowAll = new Set([...first].filter((id) => others.every((below) => below.has(id))));
    return [...belowAll].filter((id) => !this.#node(id).parents.some((parent) => belowAll.has(parent)));
  }

  /** The node's task or, if it has none, those that its task would follow. */
  #builtBy(id: string): Draft[] {
    const known = this.#built.get(id);
    if (known) return known;
    const node = this.#node(id);
    const after = new Set([
      ...node.parents.flatMap((parent) => this.#testedBy(parent) ?? this.#builtBy(parent)),
      ...(this.#gates.get(id) ?? []).flatMap((key) => this.#testedBy(key) ?? []),
    ]);
    let drafts = [...after];
    if (node.isSelected && node.isBuilt) {
      const builds = { package: node.package, name: node.name, description: node.description };
      drafts = [{ id: taskId(this.#nameOf(id)), nodes: [id, ...(this.#unitTests.get(id) ?? [])], after, builds }];
      this.#drafts.push(...drafts);
    }
    this.#built.set(id, drafts);
    return drafts;
  }

  #testedBy(key: string): Draft | undefined {
    const tests = this.#tests.get(key);
    if (!tests || this.#tested.has(key)) return this.#tested.get(key);
    const after = new Set(tests.parents.flatMap((parent) => this.#builtBy(parent)));
    const name = tests.parents.map((parent) => this.#nameOf(parent)).join("-") || this.#project;
    const own = [...after].find(({ builds, nodes }) => builds && nodes[0] === key);
    const draft = { id: `${taskId(name)}.test`, nodes: tests.ids, after, tests: own };
    this.#tested.set(key, draft);
    this.#drafts.push(draft);
    return draft;
  }

  /** It depends on no other node, so that a task keeps its history as the project grows. */
  #nameOf(id: string): string {
    const { type, package: from, name } = this.#node(id);
    const kind = type === "source" || type === "function" ? [type] : [];
    return [...kind, ...(from === this.#project ? [] : [from]), name].join(".");
  }

  #node(id: string): DbtNode {
    const node = this.#nodes.get(id);
    if (!node) throw new Error(`dbt's graph lacks ${id}.`);
    return node;
  }
}

function append(lists: Map<string, string[]>, key: string, value: string): void {
  const list = lists.get(key) ?? [];
  list.push(value);
  lists.set(key, list);
}

function taskId(name: string): string {
  const id = name.replace(/^[^\p{L}\p{N}_]|[^\p{L}\p{M}\p{N}_.-]/gu, "_");
  if (id === name && id.length <= ID_CHARS) return id;
  return `${id.slice(0, ID_CHARS).replace(/\p{Surrogate}/u, "")}-${digest(name)}`;
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 8);
}
