import type { Blueprint } from "../build/blueprint.ts";
import { mapInput } from "../build/input.ts";
import { layoutOf } from "../build/layout.ts";
import type { CallSite } from "../build/mistake.ts";
import { type Notifiers, notifierNames } from "../build/notifiers.ts";
import type { Operation } from "../operators/operation.ts";
import { checkOutline, keptArguments } from "./keep-text.ts";
import { merged, type Outline } from "./parts.ts";
import { makeupOf, type Piece, type TextStyle, wordsOf } from "./pieces.ts";

/** Throws for a Text of the DAG that no run could use. */
export function checkTexts(dag: Blueprint): void {
  checkNotifiers(dag, dag.site);
  for (const { operation, policy, site } of layoutOf(dag).tasks.values()) {
    checkOperation(operation, site);
    checkNotifiers(policy, site);
  }
}

function checkNotifiers(owner: Notifiers, site: CallSite): void {
  for (const name of notifierNames(owner) ?? []) checkOperation(owner[name], site);
}

function checkOperation(operation: Operation | undefined, site: CallSite): void {
  if (!operation?.keeping?.check) return;
  const { kind, args, keeping } = operation;
  for (const [name, value] of keptArguments(args, keeping)) {
    mapInput(value, (leaf) => {
      const makeup = makeupOf(leaf);
      if (makeup) checkOutline(keeping, outlineOf(makeup.pieces, keeping), name, `${kind}()`, makeup.site);
      if (typeof leaf === "string")
        checkOutline(keeping, merged([{ type: "text", text: leaf }]), name, `${kind}()`, site);
    });
  }
}

function outlineOf(pieces: readonly Piece[], style: TextStyle): Outline {
  return merged(
    pieces.flatMap(
      (piece): Outline => ("value" in piece ? [{ type: piece.type }] : [{ type: "text", text: wordsOf(piece, style) }]),
    ),
  );
}
