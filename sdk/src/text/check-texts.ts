import type { Blueprint } from "../build/blueprint.ts";
import { mapInput } from "../build/input.ts";
import { layoutOf } from "../build/layout.ts";
import type { CallSite } from "../build/mistake.ts";
import { type Notifiers, notifierNames } from "../build/notifiers.ts";
import { compile } from "../jinja/compile.ts";
import { refuseJoinedLists } from "../jinja/joined-lists.ts";
import { type Choose, templateOutline } from "../jinja/outlines.ts";
import type { Operation } from "../operators/operation.ts";
import { checkOutline, keptArguments } from "./keep-text.ts";
import { merged, type Outline } from "./parts.ts";
import { eachTemplate, makeupOf, type Piece, piecesOf, type TextStyle, wordsOf } from "./pieces.ts";
import { refuseUnrendered } from "./unrendered.ts";

/** Throws for a Text of the DAG that no run could use. */
export function checkTexts(dag: Blueprint): void {
  checkNotifiers(dag, dag.site);
  for (const { input, map, operation, policy, site } of layoutOf(dag).tasks.values()) {
    eachTemplate([input, map?.over], compile);
    checkOperation(operation, site);
    checkNotifiers(policy, site);
  }
}

function checkNotifiers(owner: Notifiers, site: CallSite): void {
  for (const name of notifierNames(owner) ?? []) checkOperation(owner[name], site);
}

function checkOperation(operation: Operation | undefined, site: CallSite): void {
  eachTemplate(operation?.args, compile);
  if (operation) refuseUnrendered(operation, site);
  if (!operation?.keeping) return;
  const { kind, args, keeping } = operation;
  for (const [name, value] of keptArguments(args, keeping)) {
    if (keeping.textIsCode) eachTemplate(value, refuseJoinedLists);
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
