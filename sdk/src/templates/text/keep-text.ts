import { isPlainObject } from "@zonda/core/values/storable";
import { mapInput } from "../../authoring/build/input.ts";
import { type CallSite, DagError, invalid } from "../../authoring/build/mistake.ts";
import { describeRef, targetOf } from "../../authoring/build/refs.ts";
import { isError } from "../../runtime/to-failure.ts";
import type { Outline } from "./parts.ts";
import type { TextStyle } from "./pieces.ts";

/** What an operator said of the Texts that it keeps in parts. */
export interface Keeping extends TextStyle {
  names: readonly string[];
  check?(outline: Outline, name: string): unknown;
}

/** Each kept argument that is there, by name. */
export function keptArguments(args: unknown, keeping: Keeping | undefined): [name: string, value: unknown][] {
  if (!keeping || !isPlainObject(args)) return [];
  return keeping.names.filter((name) => Object.hasOwn(args, name)).map((name) => [name, args[name]]);
}

/** A Ref may turn out to be a string, which would then pass for the author's own text. */
export function refuseKeptRefs(args: unknown, keeping: Keeping): void {
  const places: [string, unknown][] = targetOf(args) ? [["its argument", args]] : keptArguments(args, keeping);
  for (const [name, value] of places) {
    mapInput(value, (leaf) => {
      const target = targetOf(leaf);
      if (!target) return;
      const ref = describeRef(target);
      throw invalid(
        `${name} must be your own text, not the Ref ${ref}, whose value is known only once the DAG runs. Put the value in a hole: text\`… \${${ref}} …\`.`,
      );
    });
  }
}

/** Whatever the operator's check throws is a mistake at `site`, where the text was written. */
export function checkOutline(keeping: Keeping, outline: Outline, name: string, subject: string, site: CallSite): void {
  try {
    keeping.check?.(outline, name);
  } catch (error) {
    throw new DagError(`${subject}: ${isError(error) ? error.message : String(error)}`, site);
  }
}
