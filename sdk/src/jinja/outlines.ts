import type { Outline } from "../text/parts.ts";
import { isText, type Template } from "../text/pieces.ts";
import { compile } from "./compile.ts";
import { type Node, nameOf } from "./engine.ts";

/** Macros that call macros can write much more than they take to spell. Past this, a call counts as one value. */
const MAX_EXPANSIONS = 1_000;

const HOLE: Outline[number] = { type: "value", shown: "" };

/** Chooses among the `count` branches of a condition. */
export type Choose = (count: number) => number;

/** One outline that a template can have: each loop turns once, and each condition takes the branch that is chosen. */
export function templateOutline(
  template: Template,
  choose: Choose,
  outlineOfValue: (value: unknown) => Outline,
): Outline {
  const blocks = new Map<string, Node[]>();
  let expansions = 0;

  function ofBody(body: Node[]): Outline {
    return body.flatMap(ofNode);
  }

  function ofNode(node: Node): Outline {
    if (node.type === "Macro") blocks.set(node.name.value, node.body);
    if (node.type === "Set" && node.value?.type === "Program") blocks.set(nameOf(node.assignee), node.value.body);
    if (node.type === "Words") return [{ type: "text", text: node.text }];
    if (node.type === "Hole") return ofHole(node.expression);
    if (node.type === "If") {
      const branches = branchesOf(node);
      return ofBody(branches[choose(branches.length)] ?? []);
    }
    return node.type === "Program" || node.type === "For" || node.type === "Turn" ? ofBody(node.body) : [];
  }

  function ofHole(expression: Node): Outline {
    if (expression.type === "FilterExpression") {
      const filter = nameOf(expression.filter);
      if (filter === "trim" || filter === "safe") return ofHole(expression.operand);
      return [filter === "ident" ? { type: "ident" } : HOLE];
    }
    if (expression.type === "CallStatement") blocks.set("caller", expression.body);
    const name = nameOf(expression.type === "CallStatement" ? expression.call : expression);
    const block = blocks.get(name);
    if (!block || ++expansions > MAX_EXPANSIONS) {
      const given = Object.hasOwn(template.value, name) ? template.value[name] : undefined;
      return outlineOfValue(given).map((part) => (part.type === "value" && !isText(given) ? HOLE : part));
    }
    // Inside itself, a macro is a value.
    blocks.delete(name);
    const outline = ofBody(block);
    blocks.set(name, block);
    return outline;
  }

  return ofNode(compile(template).program);
}

function branchesOf({ body, alternate }: Extract<Node, { type: "If" }>): Node[][] {
  const [elif] = alternate;
  if (elif?.type === "If") return [body, ...branchesOf(elif)];
  return alternate.length > 0 ? [body, alternate] : [body];
}
