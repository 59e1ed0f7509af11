import { RUN_ITSELF } from "@zonda/core/runs";
import { checkTemplate } from "../../templates/checks/check-template.ts";
import { refuseEscapedQuotes } from "../../templates/checks/escaped-quotes.ts";
import { refuseJoinedLists } from "../../templates/checks/joined-lists.ts";
import { type Choose, JINJA_HOLE, templateOutline } from "../../templates/checks/outlines.ts";
import { type SampleContext, sampleContext } from "../../templates/checks/sample-context.ts";
import type { Template } from "../../templates/compile.ts";
import { mapLeaves } from "../../templates/leaves.ts";
import { merged, type Outline } from "../../templates/parts.ts";
import type { DagDefinition } from "../build/definition.ts";
import { type Notifiers, notifiersOf } from "../build/notifiers.ts";
import { taskGraphOf } from "../build/task-graph.ts";
import { upstreamFinder } from "../build/upstream.ts";
import type { CallSite } from "../errors.ts";
import type { Operation } from "../operators/operation.ts";
import { outputFieldsOf } from "../schemas.ts";
import { checkOutline, keptArguments } from "./keep-text.ts";
import { locateError } from "./locate-error.ts";
import { eachTemplate, isText, literalText, type Piece, piecesOf, textContentOf, type TextStyle } from "./pieces.ts";
import { templateDag } from "./template-dag.ts";
import { refuseUnrendered } from "./unrendered.ts";

/** Throws for a Text of the DAG that no run could use. */
export function checkTexts(dag: DagDefinition): void {
  const check = (taskId: string, values: unknown[], owner: Notifiers, site: CallSite, own?: Operation): void => {
    const operations = [...(own ? [own] : []), ...notifiersOf(owner).map(([, notifier]) => notifier)];
    const all = [...values, ...operations.map(({ args }) => args)];
    for (const value of all) checkTemplates(value, (template) => checkTemplate(template, sampleFor(dag, taskId)));
    for (const operation of operations) checkOperation(operation, site);
  };
  check(RUN_ITSELF, [], dag, dag.site);
  for (const { id, input, map, operation, policy, site } of taskGraphOf(dag).tasks.values()) {
    refuseUnrendered(`The input of "${id}"`, input, site);
    check(id, [input, map?.over], policy, site, operation);
  }
}

function sampleFor(dag: DagDefinition, taskId: string): SampleContext {
  const taskGraph = taskGraphOf(dag);
  const [failedTaskId = RUN_ITSELF] = taskGraph.tasks.keys();
  const paramNames = dag.params && outputFieldsOf(dag.params);
  const checkPull = upstreamFinder(taskId, taskGraph);
  return sampleContext({ dag: templateDag(dag), paramNames, taskId, failedTaskId, checkPull });
}

function checkTemplates(value: unknown, check: (template: Template) => void): void {
  eachTemplate(value, (template) => {
    try {
      check(template);
    } catch (error) {
      throw locateError(template, error);
    }
  });
}

function checkOperation({ kind, args, keeping }: Operation, site: CallSite): void {
  refuseUnrendered(`${kind}()`, args, site);
  if (!keeping) return;
  for (const [name, value] of keptArguments(args, keeping)) {
    if (keeping.textIsCode) checkTemplates(value, refuseJoinedLists);
    // A script may rightly escape a value for the program that it hands it to.
    if (keeping.textIsCode && kind !== "shell") checkTemplates(value, refuseEscapedQuotes);
    mapLeaves(value, (leaf) => {
      const content = textContentOf(leaf);
      const check = (outline: Outline): void =>
        checkOutline(keeping, merged(outline), name, `${kind}()`, content?.site ?? site);
      if (content) outlinesOf(content.pieces, keeping).forEach(check);
      else if (typeof leaf === "string") check([{ type: "text", text: leaf }]);
    });
  }
}

/** The first takes the first branch of every condition, the second the second of those that have one, and so on. */
function outlinesOf(pieces: readonly Piece[], style: TextStyle): Outline[] {
  const outlines: Outline[] = [];
  let wanted = 1;
  const choose: Choose = (count) => {
    wanted = Math.max(wanted, count);
    return Math.min(outlines.length, count - 1);
  };
  const outlineOf = (piece: Piece): Outline => {
    if (piece.type === "template") return templateOutline(piece, choose, outlineOfValue);
    return "value" in piece ? [{ type: piece.type }] : [{ type: "text", text: literalText(piece, style) }];
  };
  const outlineOfValue = (value: unknown): Outline =>
    piecesOf(value)
      .flatMap(outlineOf)
      .map((part) => (part.type === "value" && !isText(value) ? JINJA_HOLE : part));
  while (outlines.length < wanted) outlines.push(pieces.flatMap(outlineOf));
  return outlines;
}
