import { fieldAt } from "@zonda/core/values";
import { targetOf } from "../authoring/build/refs.ts";
import { isText, literalText, type Piece, PROSE, textContentOf, type TextStyle } from "../authoring/text/pieces.ts";
import { identName } from "../authoring/text/text.ts";
import { mapLeavesAsync } from "../templates/leaves.ts";
import { holeValue, merged, type Part, pasted } from "../templates/parts.ts";
import type { CallScope } from "./call-scope.ts";

/** A copy in which each Ref is replaced by its value, and each Text by a string. */
export function resolve(call: CallScope, given: unknown): Promise<unknown> {
  return mapLeavesAsync(given, (leaf) => {
    const target = targetOf(leaf);
    if (target) return call.valueAt(target.origin).then((value) => fieldAt(value, target.path));
    return isText(leaf) ? resolveText(call, leaf, PROSE).then(pasted) : undefined;
  });
}

/** A Text's parts, with its holes filled. */
export async function resolveText(call: CallScope, text: unknown, style: TextStyle): Promise<Part[]> {
  const pieces = textContentOf(text)?.pieces ?? [];
  const filled = await Promise.all(pieces.map((piece) => resolvePiece(call, piece, style)));
  return merged(filled.flat());
}

async function resolvePiece(call: CallScope, piece: Piece, style: TextStyle): Promise<readonly Part[]> {
  switch (piece.type) {
    case "value":
      return [{ type: "value", value: holeValue(await resolve(call, piece.value)) }];
    case "ident":
      return [{ type: "ident", name: identName(await resolve(call, piece.value), "ident(): the name") }];
    case "template": {
      const { renderTemplate } = await import("./render-template.ts");
      return renderTemplate(call, piece, style.listSeparator, {
        text: (text) => resolveText(call, text, style),
        ref: (ref) => resolve(call, ref),
      });
    }
    default:
      return [{ type: "text", text: literalText(piece, style) }];
  }
}
