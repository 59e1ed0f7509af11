import { createHash } from "node:crypto";
import type { Bundle } from "./dag-file.ts";

export function bundleHash({ code, sourceMap, sources }: Omit<Bundle, "hash">): string {
  return createHash("sha256").update(JSON.stringify({ code, sourceMap, sources })).digest("hex");
}
