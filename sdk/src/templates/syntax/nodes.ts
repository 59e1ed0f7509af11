export interface Arguments {
  positional: Expression[];
  named: [name: string, value: Expression][];
  /** After `*`. */
  spread?: Expression;
  /** After `**`. */
  namedSpread?: Expression;
}

export type Expression =
  | { type: "Literal"; value: unknown }
  | { type: "Name"; name: string }
  | { type: "List"; items: Expression[]; isTuple: boolean }
  | { type: "Dict"; entries: [key: Expression, value: Expression][] }
  /** `a.b` or `a["b"]`. */
  | { type: "Member"; owner: Expression; key: Expression; isDotted: boolean }
  | { type: "Slice"; owner: Expression; bounds: (Expression | undefined)[] }
  | { type: "Call"; callee: Expression; args: Arguments }
  | { type: "Filter" | "Test"; name: string; operand: Expression; args: Arguments }
  | { type: "Unary"; operator: string; operand: Expression }
  | { type: "Binary"; operator: string; left: Expression; right: Expression }
  | { type: "Conditional"; test: Expression; chosen: Expression; otherwise?: Expression }
  /** What stands between `{% set x %}` and `{% endset %}`. */
  | { type: "Block"; body: Statement[] }
  /** The value that `{% macro %}` sets its name to, and the `caller` that `{% call %}` passes. */
  | { type: "Macro"; parameters: [name: string, fallback?: Expression][]; body: Statement[] };

export type Statement = { line: number } /** The author's own text. */ & (
  | { type: "Words"; text: string }
  | { type: "Hole" | "Do"; expression: Expression }
  /** An `elif` is an "If" that is all of another's `otherwise`. */
  | { type: "If"; test: Expression; body: Statement[]; otherwise: Statement[] }
  | {
      type: "For";
      target: Expression;
      list: Expression;
      filter?: Expression;
      body: Statement[];
      otherwise: Statement[];
    }
  | { type: "Set"; target: Expression; value: Expression }
  | { type: "With"; body: Statement[] }
  | { type: "Break" | "Continue" }
);

export type Node = Expression | Statement;
export type NodeOf<Type extends Node["type"]> = Node & { type: Type };

/** In the order in which they are written. */
export function childrenOf(node: Node): Node[] {
  return node.type === "Literal" ? [] : Object.values(node).flatMap(nodesIn);
}

function nodesIn(field: unknown): Node[] {
  if (typeof field !== "object" || field === null) return [];
  return isNode(field) ? [field] : Object.values(field).flatMap(nodesIn);
}

function isNode(field: object): field is Node {
  return "type" in field;
}

/** The node and all below it. */
export function descendants(node: Node, found: Node[] = []): Node[] {
  found.push(node);
  for (const child of childrenOf(node)) descendants(child, found);
  return found;
}

/** Of a field or a method whose name is written out. */
export function keyOf(node: Node): string | undefined {
  const key = node.type === "Member" && node.key.type === "Literal" ? node.key.value : undefined;
  return typeof key === "string" ? key : undefined;
}

/** How a message names a value, as in `params.x`. */
export function pathOf(node: Node): string {
  if (node.type === "Name") return node.name;
  if (node.type === "Call") return `${pathOf(node.callee)}()`;
  if (node.type !== "Member") return "a value";
  const { owner, key, isDotted } = node;
  if (key.type !== "Literal") return `${pathOf(owner)}[…]`;
  const name = String(key.value);
  return pathOf(owner) + (isDotted ? `.${name}` : `[${typeof key.value === "string" ? `"${name}"` : name}]`);
}
