import { inspect } from "node:util";
import { storableText } from "@zonda/core/errors/failure";
import type { Choice } from "@zonda/core/dags/manifest";
import type { Edge as PublicEdge } from "../builder.ts";
import type { Draft, End, GroupNode, TaskNode } from "./draft.ts";
import { blaming, callSite, DagError, invalid } from "./mistake.ts";
import { listOf, type Reader, shortString, wrong } from "./readers.ts";
import { createRef, targetOf } from "./refs.ts";

/** What the user holds of a node. */
export class Edge implements PublicEdge {
  readonly #draft: Draft;
  readonly #end: End;

  constructor(draft: Draft, end: End) {
    this.#draft = draft;
    this.#end = end;
  }

  readonly label = (text: unknown): Edge => {
    const label = blaming(callSite(this.label), "label()", () => shortString(text, "the text"));
    return new Edge(this.#draft, { ...this.#end, label });
  };

  /** What an error calls it, where it stands in the place of a value. */
  [inspect.custom](): string {
    const { type, id } = this.#end.node;
    return `the ${type} "${id}"`;
  }

  /** Airflow's `a >> b` is valid JavaScript, and would add no edge. */
  [Symbol.toPrimitive](hint: string): string {
    if (hint !== "number") return inspect(this);
    const message = ">> and << make no edge. Write d.chain(a, b), or give b the option after: [a].";
    throw new DagError(message, callSite(Reflect.get(this, Symbol.toPrimitive)));
  }

  static read(value: unknown, name: string, draft: Draft): End {
    if (!(value instanceof Edge)) {
      throw wrong(name, "a task or a group", value, targetOf(value) ? " A Ref belongs in input." : "");
    }
    if (value.#draft === draft) return value.#end;
    throw invalid(
      `${name} is ${inspect(value)} of another DAG, "${value.#draft.dag.id}". An edge can't leave its DAG.`,
    );
  }
}

export class Task extends Edge {
  readonly id: string;
  readonly output: object;
  readonly #draft: Draft;
  readonly #node: TaskNode;

  constructor(draft: Draft, node: TaskNode) {
    super(draft, { node });
    this.id = node.id;
    this.output = createRef({ dag: draft.dag, origin: { type: "output", taskId: node.id }, path: [] });
    this.#draft = draft;
    this.#node = node;
  }

  readonly is = (...values: unknown[]): Edge =>
    blaming(callSite(this.is), `${this.id}.is()`, () => {
      const node = this.#node;
      const { operation } = node.map?.result ?? node;
      if (!operation?.body && !operation?.check) throw invalid("the task returns nothing to branch on.");
      if (values.length === 0) throw invalid("name at least one value, such as true.");
      return new Edge(this.#draft, { node, when: listOf(choice)(values, "values") });
    });

  static nodeOf(value: unknown, name: string, draft: Draft): TaskNode {
    // If the class named itself here, the bundler would rename it, and an output that holds one would be "a _Task".
    if (!(value instanceof this)) throw wrong(name, "a task", value);
    Edge.read(value, name, draft);
    return value.#node;
  }
}

export class Group extends Edge {
  readonly id: string;
  readonly result: unknown;

  constructor(draft: Draft, node: GroupNode, result: unknown) {
    super(draft, { node });
    this.id = node.id;
    this.result = result;
  }
}

/** It must come back from the manifest's JSON as it was. */
const choice: Reader<Choice> = (value, name) => {
  if (value === null || typeof value === "boolean") return value;
  if (typeof value === "number" && Number.isFinite(value)) return value;
  if (typeof value === "string" && storableText(value) === value) return value;
  throw wrong(name, "a string, a number, a boolean or null", value);
};
