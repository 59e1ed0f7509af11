import { invalid } from "@zonda/core/errors";
import { isPlainObject } from "@zonda/core/values";
import { errorMessage } from "../../templates/errors.ts";
import { mapLeaves } from "../../templates/leaves.ts";
import type { Outline } from "../../templates/parts.ts";
import { describeRef, targetOf } from "../build/refs.ts";
import { type CallSite, DagError } from "../errors.ts";
import type { TextStyle } from "./pieces.ts";

/** What an operator said of the Texts that it keeps in parts. */
export interface KeepTextOptions extends TextStyle {
  names: readonly string[];
  check?(outline: Outline, name: string): unknown;
}

/** Each kept argument that is there, by name. */
export function keptArguments(args: unknown, keeping: KeepTextOptions | undefined): [name: string, value: unknown][] {
  if (!keeping || !isPlainObject(args)) return [];
  return keeping.names.filter((name) => Object.hasOwn(args, name)).map((name) => [name, args[name]]);
}

/** A Ref may turn out to be a string, which would then pass for the author's own text. */
export function refuseKeptRefs(args: unknown, keeping: KeepTextOptions): void {
  const places: [string, unknown][] = targetOf(args) ? [["its argument", args]] : keptArguments(args, keeping);
  for (const [name, value] of places) {
    mapLeaves(value, (leaf) => {
      const target = targetOf(leaf);
      if (!target) return;
      const ref = describeRef(target);
      throw invalid(
        `${name} must be your own text, not the Ref ${ref}, whose value is known only once the DAG runs. Put the value in a hole: text\`… \${${ref}} …\`.`,
      );
    });
  }
}

/** Whatever the operator's check throws is a DagError at `site`, where the text was written. */
export function checkOutline(
  keeping: KeepTextOptions,
  outline: Outline,
  name: string,
  subject: string,
  site: CallSite,
): void {
  try {
    keeping.check?.(outline, name);
  } catch (error) {
    throw new DagError(`${subject}: ${errorMessage(error)}`, site);
  }
}
