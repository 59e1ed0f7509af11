import type { CallScope } from "../../runtime/call.ts";
import { holeValue, merged, type Part } from "./parts.ts";
import { type Piece, type TextStyle, wordsOf } from "./pieces.ts";
import { identName } from "./text.ts";

/** A Text's parts in one call of users' code. */
export async function fill(pieces: readonly Piece[], style: TextStyle, call: CallScope): Promise<Part[]> {
  const filled = await Promise.all(pieces.map((piece) => fillPiece(piece, style, call)));
  return merged(filled.flat());
}

async function fillPiece(piece: Piece, style: TextStyle, call: CallScope): Promise<readonly Part[]> {
  switch (piece.type) {
    case "value":
      return [{ type: "value", value: holeValue(await call.resolve(piece.value)) }];
    case "ident":
      return [{ type: "ident", name: identName(await call.resolve(piece.value), "ident(): the name") }];
    case "template": {
      const { render } = await import("../jinja/render.ts");
      return render(piece, style, call);
    }
    default:
      return [{ type: "text", text: wordsOf(piece, style) }];
  }
}
