import { type Failure, suggestion } from "@zonda/core/errors";
import type { Pin } from "../protocol/messages.ts";

/** A name that pins nothing would go unnoticed until a worker lacked the package. */
export function mistakeInPins(pins: readonly Pin[], imported: ReadonlySet<string>): Failure | undefined {
  const pin = pins.find(({ name }) => !imported.has(name));
  if (!pin) return undefined;
  const message = `DAG "${pin.dagId}": bundle names "${pin.name}", which is not a package that your code imports.${suggestion(pin.name, imported)}`;
  return { name: "DagError", message, source: pin.source };
}

export function refusalOfPins(pins: readonly Pin[], reason: string): Failure {
  const message = `The packages in bundle can't be pinned: ${reason} Leave out one that is large or has a native addon, and install it on the workers.`;
  return { name: "ImportError", message, source: pins[0]?.source };
}
