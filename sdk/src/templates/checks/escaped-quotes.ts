import { compile, type Template } from "../compile.ts";
import { LineError } from "../errors.ts";
import { descendants, keyOf, type Node } from "../syntax/nodes.ts";

const ADVICE = "the value is bound, so the quotes that replace escapes would be kept that way. Leave the replace out.";

/** Airflow's `'{{ name | replace("'", "''") }}'` would store O''Brien. */
export function refuseEscapedQuotes(template: Template): void {
  const nodes = compile(template).program.flatMap((statement) => descendants(statement));
  const escaping = nodes.find((node) => node.type === "Hole" && descendants(node).some(escapesQuotes));
  if (escaping?.type === "Hole") throw new LineError(escaping.line, ADVICE);
}

function escapesQuotes(node: Node): boolean {
  if (node.type !== "Filter" && node.type !== "Call") return false;
  const name = node.type === "Call" ? keyOf(node.callee) : node.name;
  const [from, to] = node.args.positional.map((argument) => argument.type === "Literal" && argument.value);
  return name === "replace" && from === "'" && (to === "''" || to === "\\'");
}
