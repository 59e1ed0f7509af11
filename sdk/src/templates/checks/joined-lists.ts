import { compile, type Template } from "../compile.ts";
import { LineError } from "../errors.ts";
import { childrenOf, type Expression, keyOf, type Node } from "../syntax/nodes.ts";

const BEFORE_LIST = /\b(in\s*\(\s*'?|(select|distinct|by)\s+)$/i;
const ADVICE =
  "join makes one value, so this would not be a list. Write ({{ values }}) for values, and {{ names | ident }} for columns. If one value is meant, end with | string.";

/** Airflow's `in ({{ ids | join(', ') }})` would bind as one string, and quietly match nothing. */
export function refuseJoinedLists(template: Template): void {
  let before = "";
  const visit = (node: Node): void => {
    if (node.type === "Words") before = node.text;
    if (node.type !== "Hole") return childrenOf(node).forEach(visit);
    if (isJoin(node.expression) && BEFORE_LIST.test(before)) throw new LineError(node.line, ADVICE);
    before = "";
  };
  compile(template).program.forEach(visit);
}

function isJoin(node: Expression): boolean {
  return node.type === "Filter" ? node.name === "join" : node.type === "Call" && keyOf(node.callee) === "join";
}
