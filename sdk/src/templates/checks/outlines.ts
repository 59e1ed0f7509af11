import { compile, type Template } from "../compile.ts";
import type { Outline } from "../parts.ts";
import type { Expression, NodeOf, Statement } from "../syntax/nodes.ts";

/** Macros that call macros can write much more than they take to spell. Past this, a call counts as one value. */
const MAX_EXPANSIONS = 1_000;

export const JINJA_HOLE: Outline[number] = { type: "value", shown: "" };

/** Chooses among the `count` branches of a condition. */
export type Choose = (count: number) => number;

/** One outline that a template can have: each loop turns once, and each condition takes the branch that is chosen. */
export function templateOutline(
  template: Template,
  choose: Choose,
  outlineOfValue: (value: unknown) => Outline,
): Outline {
  const blocks = new Map<string, Statement[]>();
  let expansions = 0;

  function ofBody(body: Statement[]): Outline {
    return body.flatMap(ofNode);
  }

  function ofNode(node: Statement): Outline {
    if (node.type === "Set") noteBlock(nameOf(node.target), node.value);
    if (node.type === "Words") return [{ type: "text", text: node.text }];
    if (node.type === "Hole") return ofHole(node.expression);
    if (node.type === "If") {
      const branches = branchesOf(node);
      return ofBody(branches[choose(branches.length)] ?? []);
    }
    return node.type === "For" || node.type === "With" ? ofBody(node.body) : [];
  }

  function noteBlock(name: string, value: Expression): void {
    if (value.type === "Filter" && value.name === "trim") noteBlock(name, value.operand);
    if (value.type === "Macro" || value.type === "Block") blocks.set(name, value.body);
  }

  function ofHole(expression: Expression): Outline {
    if (expression.type === "Filter") {
      const filter = expression.name;
      if (filter === "trim" || filter === "safe") return ofHole(expression.operand);
      return [filter === "ident" ? { type: "ident" } : JINJA_HOLE];
    }
    if (expression.type === "Call") for (const [name, value] of expression.args.named) noteBlock(name, value);
    const name = nameOf(expression.type === "Call" ? expression.callee : expression);
    const block = blocks.get(name);
    if (!block || ++expansions > MAX_EXPANSIONS) {
      const given = Object.hasOwn(template.value, name) ? template.value[name] : undefined;
      return outlineOfValue(given);
    }
    // Inside itself, a macro is a value.
    blocks.delete(name);
    const outline = ofBody(block);
    blocks.set(name, block);
    return outline;
  }

  return ofBody(compile(template).program);
}

function branchesOf({ body, otherwise }: NodeOf<"If">): Statement[][] {
  const [elif] = otherwise;
  if (elif?.type === "If" && otherwise.length === 1) return [body, ...branchesOf(elif)];
  return otherwise.length > 0 ? [body, otherwise] : [body];
}

function nameOf(node: Expression): string {
  return node.type === "Name" ? node.name : "";
}
