import { suggestion } from "@zonda/core/errors";
import { RUN_NAMES } from "./airflow/names.ts";
import { LineError } from "./errors.ts";
import { GLOBALS } from "./render/scope.ts";
import { childrenOf, descendants, keyOf, type Node, pathOf, type Statement } from "./syntax/nodes.ts";
import { parseTemplate } from "./syntax/parse-template.ts";

const SET_BY_JINJA = ["loop", "caller", "varargs", "kwargs"];

/** A Jinja template, not yet parsed. */
export interface Template {
  source: string;
  /** The names that it was given. */
  value: Record<string, unknown>;
}

/** A template's tree, and what it does with names. */
export interface Compiled {
  program: Statement[];
  /** The names that it reads, each with the line of its first use. */
  names: Map<string, number>;
  /** How many of its statements set each name. */
  assigned: Map<string, number>;
  /** The names and fields, as in "params.x", of which it asks whether they are defined. */
  guarded: Set<string>;
}

const compiled = new WeakMap<Template, Compiled>();

/** Throws for wrong syntax, and for a name that nothing gives a value. */
export function compile(template: Template): Compiled {
  const result = compiled.get(template) ?? analyze(template);
  compiled.set(template, result);
  return result;
}

function analyze({ source, value }: Template): Compiled {
  const program = parseTemplate(source);
  const result: Compiled = { program, names: new Map(), assigned: new Map(), guarded: new Set() };
  const { names, assigned, guarded } = result;
  const visit = (node: Node, line: number): void => {
    if (node.type === "Name" && !names.has(node.name)) names.set(node.name, line);
    for (const name of assignedBy(node)) assigned.set(name, (assigned.get(name) ?? 0) + 1);
    const asked = guardedBy(node);
    if (asked) guarded.add(asked);
    for (const child of childrenOf(node)) visit(child, "line" in child ? child.line : line);
  };
  for (const statement of program) visit(statement, statement.line);
  const known = [value, RUN_NAMES, GLOBALS]
    .flatMap((each) => Object.keys(each))
    .concat(SET_BY_JINJA, ...assigned.keys());
  for (const [name, line] of names) {
    if (!known.includes(name) && !guarded.has(name))
      throw new LineError(line, `${name} is undefined.${suggestion(name, known)}`);
  }
  return result;
}

function assignedBy(node: Node): string[] {
  if (node.type === "Macro") return node.parameters.map(([name]) => name);
  if (node.type !== "Set" && node.type !== "For") return [];
  return descendants(node.target).flatMap((each) => (each.type === "Name" ? each.name : []));
}

function guardedBy(node: Node): string | undefined {
  const asks = (node.type === "Test" || node.type === "Filter") && /^((un)?defined|default|d)$/.test(node.name);
  if (asks) return dottedPath(node.operand);
  const field = (owner: Node, key: Node | undefined): string | undefined =>
    key?.type === "Literal" ? `${dottedPath(owner)}.${String(key.value)}` : undefined;
  if (node.type === "Binary" && node.operator.endsWith("in")) return field(node.right, node.left);
  const isGet = node.type === "Call" && keyOf(node.callee) === "get";
  return isGet && node.callee.type === "Member" ? field(node.callee.owner, node.args.positional[0]) : undefined;
}

/** The same for `a.b` as for `a["b"]`. */
export function dottedPath(node: Node): string {
  return node.type === "Member" && keyOf(node) ? `${dottedPath(node.owner)}.${keyOf(node)}` : pathOf(node);
}
