// The library's own declarations import each other with no extension, which leaves every name untyped under Node's
// resolution. These are the types of as much as we use.
import * as library from "@huggingface/jinja";

export interface Token {
  type: string;
  value: string;
}

export interface Name {
  type: "Identifier";
  value: string;
}

export interface Invocation {
  type: "CallExpression";
  callee: Node;
  args: Node[];
}

export type Node =
  | Name
  | Invocation
  | { type: "Program"; body: Node[] }
  | { type: "If"; test: Node; body: Node[]; alternate: Node[] }
  | { type: "For"; loopvar: Node; iterable: Node; body: Node[]; defaultBlock: Node[] }
  | { type: "Set"; assignee: Node; value: Node | null; body: Node[] }
  | { type: "Macro"; name: Name; args: Node[]; body: Node[] }
  | { type: "CallStatement"; call: Invocation; callerArgs: Node[] | null; body: Node[] }
  | { type: "Comment" | "StringLiteral"; value: string }
  | { type: "IntegerLiteral" | "FloatLiteral"; value: number }
  | { type: "TupleLiteral"; value: Node[] }
  | { type: "MemberExpression"; object: Node; property: Node; computed: boolean }
  | { type: "BinaryExpression"; operator: Token; left: Node; right: Node }
  | { type: "FilterExpression"; operand: Node; filter: Name | Invocation }
  | { type: "TestExpression"; operand: Node; test: Name }
  | { type: "SelectExpression"; lhs: Node; test: Node }
  | { type: "KeywordArgumentExpression"; key: Name; value: Node }
  | { type: "FilterStatement" | "SliceExpression" | "Break" | "Continue" }
  // The rest are ours, and the renderer evaluates them itself.
  | { type: "Words"; text: string }
  | { type: "Hole"; line: number; expression: Node }
  | { type: "Line"; line: number }
  /** One turn of a loop, whose variables the next turn must not see. */
  | { type: "Turn"; body: Node[] }
  /** An operand that has been evaluated already. */
  | { type: "Known"; known: Value };

/** A value as the engine holds it. */
export interface Value {
  readonly type: string;
  value: unknown;
  __bool__(): { value: boolean };
  toString(): string;
}

export interface Scope {
  readonly variables: Map<string, Value>;
  readonly tests: ReadonlyMap<string, (...operands: Value[]) => boolean>;
  /** Converts JSON and functions. */
  set(name: string, value: unknown): Value;
}

interface Engine {
  Environment: new (parent?: Scope) => Scope;
  Interpreter: new () => { evaluate(node: Node | undefined, scope: Scope): Value };
  tokenize(this: void, source: string): Token[];
  parse(this: void, tokens: Token[]): Extract<Node, { type: "Program" }>;
}

// oxlint-disable-next-line typescript/no-unsafe-assignment -- See the top of the file.
export const { Environment, Interpreter, tokenize, parse }: Engine = library;

/** The engine looks for a macro's `caller` and `varargs` only inside nodes of its own classes. */
export function madeNode<T extends Node>(fields: T): T {
  return Object.assign(parse([]), fields);
}

/** In the order in which they are written. */
export function childrenOf(node: Node): Node[] {
  const fields = Object.entries(node).flatMap(([key, field]): unknown[] => {
    if (key === "operator") return [];
    return field instanceof Map ? [...field].flat() : [field].flat();
  });
  return fields.filter((field): field is Node => typeof field === "object" && field !== null);
}

/** Of a filter, with or without arguments. */
export function nameOf(node: Node): string {
  if (node.type === "CallExpression") return nameOf(node.callee);
  return node.type === "Identifier" ? node.value : "";
}
