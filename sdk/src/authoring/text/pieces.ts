import type { Template } from "../../templates/compile.ts";
import { mapLeaves } from "../../templates/leaves.ts";
import { type CallSite, callSite, DagError } from "../errors.ts";

/** A registered symbol, so that a Text made by one copy of the package is known to another. */
const CONTENT = Symbol.for("zonda.text");

/** A Text before its holes are filled. Values and names may hold Refs. */
export type Piece =
  /** `typed` has its backslashes as they stand in the source, and `text` has JavaScript's escapes applied. */
  | { type: "text"; text: string; typed: string }
  /** Between the elements of a list that holds a Text. The operator says what it is. */
  | { type: "separator" }
  | { type: "value"; value: unknown }
  | { type: "ident"; value: unknown }
  | TemplatePiece;

/** What `jinja()` or `file()` made. */
export interface TemplatePiece extends Template {
  type: "template";
  /** `path` is as the user wrote it. */
  file?: { path: string; absolute: string };
  site: CallSite;
  /** By `performance.now()`, on which every copy of the package agrees. */
  madeAt: number;
}

interface TextContent {
  /** Those of nested Texts are spliced in. */
  pieces: readonly Piece[];
  site: CallSite;
}

/** How the operator that is given a Text reads it. */
export interface TextStyle {
  textIsCode: boolean;
  listSeparator: string;
}

export const PROSE: TextStyle = { textIsCode: false, listSeparator: ", " };

export class MadeText {
  readonly isText = true;
  readonly [CONTENT]: TextContent;

  constructor(pieces: readonly Piece[], site: CallSite) {
    this[CONTENT] = { pieces, site };
  }

  [Symbol.toPrimitive](): never {
    throw new DagError(
      "A Text is no string until the DAG runs. Nest it in text`…`, or give it to an operator or to a task's input.",
      callSite(Reflect.get(this, Symbol.toPrimitive)),
    );
  }
}

export function textContentOf(value: unknown): TextContent | undefined {
  return isText(value) ? value[CONTENT] : undefined;
}

export function isText(value: unknown): value is { [CONTENT]: TextContent } {
  return typeof value === "object" && value !== null && CONTENT in value;
}

/** Visits all in a value that is not a plain object or an array, and all in the holes of its Texts. */
export function eachLeaf(value: unknown, visit: (leaf: unknown) => void): void {
  mapLeaves(value, (leaf) => {
    visit(leaf);
    for (const piece of textContentOf(leaf)?.pieces ?? []) if ("value" in piece) eachLeaf(piece.value, visit);
  });
}

export function eachTemplate(value: unknown, visit: (template: TemplatePiece) => unknown): void {
  eachLeaf(value, (leaf) => {
    for (const piece of textContentOf(leaf)?.pieces ?? []) if (piece.type === "template") visit(piece);
  });
}

export function literalText(piece: Extract<Piece, { type: "text" | "separator" }>, style: TextStyle): string {
  if (piece.type === "separator") return style.listSeparator;
  return style.textIsCode ? piece.typed : piece.text;
}

/** What stands in a hole: one value, unless it is a Text or a list that holds one. */
export function piecesOf(hole: unknown): readonly Piece[] {
  if (!holdsText(hole)) return [{ type: "value", value: hole }];
  if (!Array.isArray(hole)) return textContentOf(hole)?.pieces ?? [];
  return hole.flatMap((element, index) => [
    ...(index > 0 ? [{ type: "separator" } as const] : []),
    ...piecesOf(element),
  ]);
}

function holdsText(hole: unknown): boolean {
  return Array.isArray(hole) ? hole.some(holdsText) : isText(hole);
}
