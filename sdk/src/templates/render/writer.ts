import { mapLeaves } from "../leaves.ts";
import { holeValue, type Part, partText } from "../parts.ts";
import { PyDatetime } from "../python/datetime.ts";
import { WholeFloat } from "../python/numbers.ts";
import { checkLength, Fragment, JoinedWords, PyObject, str } from "../python/values.ts";

/** Gathers the parts that a template, a macro or a `set` block writes. */
export class Writer {
  readonly parts: Part[] = [];
  readonly #listSeparator: string;
  #characters = 0;

  constructor(listSeparator: string) {
    this.#listSeparator = listSeparator;
  }

  add(part: Part): void {
    this.#characters = checkLength(this.#characters + partText(part).length);
    this.parts.push(part);
  }

  /** Only a Fragment is spliced in as text. No string is, whatever it holds and however it was made. */
  hole(value: unknown, isLiteral = false): void {
    if (value instanceof Fragment) {
      for (const part of value.parts) this.add(part);
    } else if (Array.isArray(value) && holdsFragment(value)) {
      for (const [index, element] of value.entries()) {
        if (index > 0) this.add({ type: "text", text: this.#listSeparator });
        this.hole(element);
      }
    } else {
      const shown = str(value);
      this.add({
        type: "value",
        shown,
        value: holeValue(mapLeaves(value, outsideTemplate)),
        ...(isLiteral && { isLiteral }),
      });
    }
  }
}

function holdsFragment(value: unknown): boolean {
  return Array.isArray(value)
    ? value.some(holdsFragment)
    : value instanceof Fragment && !(value instanceof JoinedWords);
}

function outsideTemplate(leaf: unknown): unknown {
  if (leaf instanceof WholeFloat) return leaf.value;
  if (leaf instanceof Map)
    return mapLeaves(Object.fromEntries(Array.from(leaf, ([key, each]) => [str(key), each])), outsideTemplate);
  if (leaf instanceof PyDatetime) return leaf.value;
  return leaf instanceof PyObject || leaf instanceof Fragment ? leaf.toString() : leaf;
}
