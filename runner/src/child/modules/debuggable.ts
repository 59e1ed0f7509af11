import inspector from "node:inspector";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { encodedMappings } from "@jridgewell/trace-mapping";
import type { BundleModule } from "../../protocol/bundle-modules.ts";
import type { Positions } from "../../protocol/positions.ts";

/** A module's code. If a debugger is listening, it ends with the map that leads to the user's file on this machine. */
export function debuggableCode(root: string, module: BundleModule, positions: Positions): string {
  const { code, file } = module;
  if (inspector.url() === undefined) return code;
  const traced = positions.mapOf(module);
  const sources = (traced?.sources ?? [file]).map((source) => pathToFileURL(resolve(root, source ?? file)).href);
  const lineForLine = `AAAA${";AACA".repeat(code.split("\n").length - 1)}`;
  const mappings = traced ? encodedMappings(traced) : lineForLine;
  const map = Buffer.from(JSON.stringify({ version: 3, names: traced?.names ?? [], sources, mappings }));
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${map.toString("base64")}\n`;
}
