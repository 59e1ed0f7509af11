import { inspect } from "node:util";
import { encode, type Encoded, findFault, isPlainObject } from "@zonda/core/values";
import { neededOutputs } from "../authoring/build/needed-outputs.ts";
import { NonRetryableError } from "../authoring/errors.ts";
import type { Operation } from "../authoring/operators/operation.ts";
import { checkOutline, keptArguments } from "../authoring/text/keep-text.ts";
import { isText, textContentOf } from "../authoring/text/pieces.ts";
import { errorMessage } from "../templates/errors.ts";
import { mapLeaves, mapLeavesAsync } from "../templates/leaves.ts";
import { type KeptText, merged, type Part, pasted } from "../templates/parts.ts";
import type { CallScope } from "./call-scope.ts";
import { resolve, resolveText } from "./resolve.ts";

/** A class, so that it can be told from an argument that merely has a field called `parts`. */
export class KeptParts implements KeptText {
  readonly parts: readonly Part[];

  constructor(parts: readonly Part[]) {
    this.parts = parts;
  }
}

/** What an operator is called with: Refs are their values, and Texts are strings unless it keeps them. */
export async function resolveArguments(call: CallScope, { kind, keeping, args }: Operation): Promise<unknown> {
  // A job has to be cancelled also when a clear has taken an output that was too large to save.
  if (call.execution.call !== "cancel") {
    await Promise.all(neededOutputs({ args, keeping }).map(({ origin }) => call.requireOutput(origin, kind)));
  }
  if (!keeping || !isPlainObject(args)) return resolve(call, args);
  const kept = keptArguments(args, keeping).map(async ([name, value]) => {
    const keep = async (leaf: unknown): Promise<unknown> => {
      const content = textContentOf(leaf);
      if (!content) return new KeptParts(merged([{ type: "text", text: String(leaf) }]));
      const parts = await resolveText(call, leaf, keeping);
      try {
        // A template's loops and conditions may have made another outline than the one that was checked at load.
        checkOutline(keeping, parts, name, `${kind}()`, content.site);
      } catch (error) {
        throw new NonRetryableError(error);
      }
      return new KeptParts(parts);
    };
    return [
      name,
      await mapLeavesAsync(value, (leaf) => (typeof leaf === "string" || isText(leaf) ? keep(leaf) : undefined)),
    ] as const;
  });
  return resolve(call, { ...args, ...Object.fromEntries(await Promise.all(kept)) });
}

/** The arguments as a person would read them. Nothing is escaped or cut, since that would hide a secret from masking. */
export function renderedFields(args: unknown): Encoded {
  const readable = mapLeaves(args, (leaf) => {
    if (leaf instanceof KeptParts) return pasted(leaf.parts);
    return findFault(leaf) === undefined
      ? leaf
      : typeof leaf === "string"
        ? "[too large]"
        : inspect(leaf, { depth: -1 });
  });
  try {
    return encode(readable, "The arguments");
  } catch (error) {
    // They are kept only to be looked at, which is no reason to fail the task.
    return encode(errorMessage(error), "The arguments");
  }
}
