import type { Edge as PublicEdge } from "../builder.ts";
import type { Draft, GroupNode, Node, TaskNode } from "./draft.ts";
import { blaming, callSite, invalid } from "./mistake.ts";
import { shortString, wrong } from "./readers.ts";
import { createRef, targetOf } from "./refs.ts";

/** What the user means by a task, a group or an edge in `after` or `chain`. */
export interface End {
  node: Node;
  /** For the edges that leave it. */
  label?: string;
}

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

  static read(value: unknown, name: string, draft: Draft): End {
    if (!(value instanceof Edge)) {
      throw wrong(name, "a task or a group", value, targetOf(value) ? " A Ref belongs in input." : "");
    }
    if (value.#draft === draft) return value.#end;
    const { type, id } = value.#end.node;
    throw invalid(
      `${name} is the ${type} "${id}" of another DAG, "${value.#draft.dag.id}". An edge can't leave its DAG.`,
    );
  }
}

export class Task extends Edge {
  readonly id: string;
  readonly output: object;

  constructor(draft: Draft, node: TaskNode) {
    super(draft, { node });
    this.id = node.id;
    this.output = createRef({ dag: draft.dag, origin: { type: "output", taskId: node.id }, path: [] });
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
