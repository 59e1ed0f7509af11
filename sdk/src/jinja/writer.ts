import { LIMITS } from "@zonda/core/limits";
import { mapInput } from "../build/input.ts";
import { invalid } from "../build/mistake.ts";
import { holeValue, type Part, partText } from "../text/parts.ts";
import { TOO_MUCH_TEXT } from "./binary.ts";
import { Moment } from "./moment.ts";
import { Fragment, PyObject, str } from "./python.ts";

/** Gathers the parts that a template, a macro or a `set` block writes. */
export class Writer {
  readonly parts: Part[] = [];
  readonly #listSeparator: string;
  #characters = 0;

  constructor(listSeparator: string) {
    this.#listSeparator = listSeparator;
  }

  add(part: Part): void {
    this.#characters += partText(part).length;
    if (this.#characters > LIMITS.valueBytes) throw invalid(TOO_MUCH_TEXT);
    this.parts.push(part);
  }

  /** Only a Fragment is spliced in as text. No string is, whatever it holds and however it was made. */
  hole(value: unknown, spell: () => string = () => str(value)): void {
    if (value instanceof Fragment) {
      for (const part of value.parts) this.add(part);
    } else if (Array.isArray(value) && holdsFragment(value)) {
      for (const [index, element] of value.entries()) {
        if (index > 0) this.add({ type: "text", text: this.#listSeparator });
        this.hole(element);
      }
    } else {
      this.add({ type: "value", shown: spell(), value: holeValue(mapInput(value, outsideTemplate)) });
    }
  }
}

function holdsFragment(value: unknown): boolean {
  return Array.isArray(value) ? value.some(holdsFragment) : value instanceof Fragment;
}

function outsideTemplate(leaf: unknown): unknown {
  if (leaf instanceof Moment) return leaf.value;
  return leaf instanceof PyObject || leaf instanceof Fragment ? leaf.toString() : leaf;
}
