import { RUN_ITSELF } from "@zonda/core/runs/execution";
import type { Blueprint } from "../../authoring/build/blueprint.ts";
import { mapInput } from "../../authoring/build/input.ts";
import { layoutOf } from "../../authoring/build/layout.ts";
import type { CallSite } from "../../authoring/build/mistake.ts";
import { type Notifiers, notifierNames } from "../../authoring/build/notifiers.ts";
import { checkTemplate } from "../jinja/check-template.ts";
import { refuseEscapedQuotes } from "../jinja/escaped-quotes.ts";
import { refuseJoinedLists } from "../jinja/joined-lists.ts";
import { type Choose, templateOutline } from "../jinja/outlines.ts";
import { rehearsalOf } from "../jinja/rehearsal.ts";
import type { Operation } from "../../authoring/operators/operation.ts";
import { checkOutline, keptArguments } from "./keep-text.ts";
import { merged, type Outline } from "./parts.ts";
import { eachTemplate, makeupOf, type Piece, piecesOf, type TextStyle, wordsOf } from "./pieces.ts";
import { refuseUnrendered } from "./unrendered.ts";

/** Throws for a Text of the DAG that no run could use. */
export function checkTexts(dag: Blueprint): void {
  const check = (taskId: string, values: unknown[], operations: (Operation | undefined)[], site: CallSite): void => {
    const all = [...values, ...operations.map((operation) => operation?.args)];
    for (const value of all) eachTemplate(value, (template) => checkTemplate(template, rehearsalOf(dag, taskId)));
    for (const operation of operations) checkOperation(operation, site);
  };
  check(RUN_ITSELF, [], notifiersOf(dag), dag.site);
  for (const { id, input, map, operation, policy, site } of layoutOf(dag).tasks.values()) {
    refuseUnrendered(`The input of "${id}"`, input, site);
    check(id, [input, map?.over], [operation, ...notifiersOf(policy)], site);
  }
}

function notifiersOf(owner: Notifiers): (Operation | undefined)[] {
  return (notifierNames(owner) ?? []).map((name) => owner[name]);
}

function checkOperation(operation: Operation | undefined, site: CallSite): void {
  if (operation) refuseUnrendered(`${operation.kind}()`, operation.args, site);
  if (!operation?.keeping) return;
  const { kind, args, keeping } = operation;
  for (const [name, value] of keptArguments(args, keeping)) {
    if (keeping.textIsCode) eachTemplate(value, refuseJoinedLists);
    // A script may rightly escape a value for the program that it hands it to.
    if (keeping.textIsCode && kind !== "shell") eachTemplate(value, refuseEscapedQuotes);
    mapInput(value, (leaf) => {
      const makeup = makeupOf(leaf);
      const outlines: Outline[] = makeup
        ? outlinesOf(makeup.pieces, keeping)
        : typeof leaf === "string"
          ? [[{ type: "text", text: leaf }]]
          : [];
      for (const outline of outlines) checkOutline(keeping, merged(outline), name, `${kind}()`, makeup?.site ?? site);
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
    if (piece.type === "template") return templateOutline(piece, choose, (value) => piecesOf(value).flatMap(outlineOf));
    return "value" in piece ? [{ type: piece.type }] : [{ type: "text", text: wordsOf(piece, style) }];
  };
  while (outlines.length < wanted) outlines.push(pieces.flatMap(outlineOf));
  return outlines;
}
