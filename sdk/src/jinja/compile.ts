import { suggestion } from "@zonda/core/suggestion";
import type { Template } from "../text/pieces.ts";
import { AIRFLOW_NAMES } from "./airflow-names.ts";
import { childrenOf, Environment, type Node, nameOf } from "./engine.ts";
import { FILTER_NAMES } from "./filters.ts";
import { parseTemplate } from "./parse-template.ts";
import { blamingLine, LineError } from "./template-error.ts";

const TESTS = new Environment().tests;
const ENGINE_NAMES = ["namespace", "loop", "caller", "varargs", "kwargs"];
const ORDERINGS = new Set(["<", "<=", ">", ">="]);

/** A template's tree, and the names that it reads, each with the line of its first use. */
export interface Compiled {
  program: Node;
  names: ReadonlyMap<string, number>;
}

const compiled = new WeakMap<Template, Compiled>();

/** Throws for all that is wrong with a template whatever its values are. */
export function compile(template: Template): Compiled {
  const result =
    compiled.get(template) ??
    blamingLine(template, () => {
      const program = parseTemplate(template.source);
      const survey = new Survey();
      survey.visit(program);
      survey.refuseUnknownNames([...Object.keys(template.value), ...Object.keys(AIRFLOW_NAMES), ...ENGINE_NAMES]);
      return { program, names: survey.read };
    });
  compiled.set(template, result);
  return result;
}

class Survey {
  readonly read = new Map<string, number>();
  /** The names that the template sets, or of which it asks whether they are defined. */
  readonly #foreseen = new Set<string>();
  #line = 1;

  refuseUnknownNames(given: string[]): void {
    for (const [name, line] of this.read) {
      if (this.#foreseen.has(name) || given.includes(name)) continue;
      throw new LineError(line, `${name} is undefined.${suggestion(name, [...given, ...this.#foreseen])}`);
    }
  }

  visit(node: Node): void {
    if ("line" in node) this.#line = node.line;
    if (node.type === "Identifier" && !this.read.has(node.value)) this.read.set(node.value, this.#line);
    const fault = faultOf(node);
    if (fault) throw new LineError(this.#line, fault);
    for (const target of foreseenBy(node)) this.#foresee(target);
    const spelling = spellingIn(node);
    for (const child of childrenOf(node)) {
      // Of `| join(sep)`, only `sep` is a name to look up.
      const read = child !== spelling ? [child] : child.type === "CallExpression" ? child.args : [];
      for (const each of read) this.visit(each);
    }
  }

  #foresee(target: Node): void {
    if (target.type === "Identifier") this.#foreseen.add(target.value);
    else if (target.type === "KeywordArgumentExpression") this.#foresee(target.key);
    else if (target.type === "TupleLiteral") for (const each of target.value) this.#foresee(each);
  }
}

/** The child that looks like a name, but is that of a field, a filter, a test or an argument. */
function spellingIn(node: Node): Node | undefined {
  if (node.type === "MemberExpression" && !node.computed) return node.property;
  if (node.type === "FilterExpression") return node.filter;
  if (node.type === "TestExpression") return node.test;
  return node.type === "KeywordArgumentExpression" ? node.key : undefined;
}

function foreseenBy(node: Node): Node[] {
  if (node.type === "Set") return [node.assignee];
  if (node.type === "For") return [node.loopvar];
  if (node.type === "Macro") return [node.name, ...node.args];
  if (node.type === "CallStatement") return node.callerArgs ?? [];
  if (node.type === "TestExpression" && node.test.value.endsWith("defined")) return [node.operand];
  return node.type === "FilterExpression" && ["default", "d"].includes(nameOf(node.filter)) ? [node.operand] : [];
}

function faultOf(node: Node): string | undefined {
  const unknown = (kind: string, name: string, known: string[]): string | undefined =>
    known.includes(name) ? undefined : `there is no ${kind} "${name}".${suggestion(name, known)}`;
  const isOrdering = (each: Node): boolean => each.type === "BinaryExpression" && ORDERINGS.has(each.operator.value);
  switch (node.type) {
    case "FilterExpression":
      return unknown("filter", nameOf(node.filter), FILTER_NAMES);
    case "TestExpression":
      return unknown("test", node.test.value, [...TESTS.keys()]);
    case "FilterStatement":
      return "{% filter %} would make one value of your own text. Put the filter inside each {{ }}.";
    case "IntegerLiteral":
      return Number.isSafeInteger(node.value) ? undefined : "a number is too large to be exact. Write it as '…' | int.";
    case "BinaryExpression":
      return isOrdering(node) && isOrdering(node.left) ? "write a < b < c as a < b and b < c." : undefined;
    default:
      return undefined;
  }
}
