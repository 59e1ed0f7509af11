import { inspect } from "node:util";
import { encode } from "@zonda/core/values/codec";
import type { Encoded } from "@zonda/core/runs/execution";
import { findFault, isPlainObject } from "@zonda/core/values/storable";
import { mapInput, mapInputLater } from "../authoring/build/input.ts";
import { neededOutputs } from "../authoring/build/needed-outputs.ts";
import type { Operation } from "../authoring/operators/operation.ts";
import { fill } from "../templates/text/fill.ts";
import { checkOutline, keptArguments } from "../templates/text/keep-text.ts";
import { type KeptText, merged, type Part, pasted } from "../templates/text/parts.ts";
import { isText, makeupOf } from "../templates/text/pieces.ts";
import type { CallScope } from "./call.ts";
import { Final } from "./ending.ts";

/** A class, so that it can be told from an argument that merely has a field called `parts`. */
export class Kept implements KeptText {
  readonly parts: readonly Part[];

  constructor(parts: readonly Part[]) {
    this.parts = parts;
  }
}

/** What an operator is called with: Refs are their values, and Texts are strings unless it keeps them. */
export async function resolveArguments(call: CallScope, { kind, keeping, args }: Operation): Promise<unknown> {
  // A job has to be cancelled also when a clear has taken an output that was too large to save.
  if (call.order.call !== "cancel") {
    await Promise.all(neededOutputs({ args, keeping }).map(({ origin }) => call.requireOutput(origin, kind)));
  }
  if (!keeping || !isPlainObject(args)) return call.resolve(args);
  const kept = keptArguments(args, keeping).map(async ([name, value]) => {
    const keep = async (leaf: unknown): Promise<unknown> => {
      const makeup = makeupOf(leaf);
      if (!makeup) return new Kept(merged([{ type: "text", text: String(leaf) }]));
      const parts = await fill(makeup.pieces, keeping, call);
      try {
        // A template's loops and conditions may have made another outline than the one that was checked at load.
        checkOutline(keeping, parts, name, `${kind}()`, makeup.site);
      } catch (error) {
        throw new Final(error);
      }
      return new Kept(parts);
    };
    return [
      name,
      await mapInputLater(value, (leaf) => (typeof leaf === "string" || isText(leaf) ? keep(leaf) : undefined)),
    ] as const;
  });
  return call.resolve({ ...args, ...Object.fromEntries(await Promise.all(kept)) });
}

/** The arguments as a person would read them. Nothing is escaped or cut, since that would hide a secret from masking. */
export function renderedFields(args: unknown): Encoded {
  const readable = mapInput(args, (leaf) => {
    if (leaf instanceof Kept) return pasted(leaf.parts);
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
    return encode(error instanceof Error ? error.message : String(error), "The arguments");
  }
}
