import inspector from "node:inspector";
import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import { encodedMappings, TraceMap } from "@jridgewell/trace-mapping";
import type { Program } from "./protocol.ts";

/** A bundle's code. If a debugger is listening, it ends with the map that leads to the user's files on this machine. */
export function debuggableCode({ root, bundle }: Program): string {
  if (inspector.url() === undefined) return bundle.code;
  const traced = new TraceMap(bundle.sourceMap, pathToFileURL(root + sep).href);
  const { version, names, resolvedSources: sources } = traced;
  const map = Buffer.from(JSON.stringify({ version, names, sources, mappings: encodedMappings(traced) })).toString(
    "base64",
  );
  return `${bundle.code}\n//# sourceMappingURL=data:application/json;base64,${map}\n`;
}
