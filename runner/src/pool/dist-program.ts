import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The path of one of the package's built programs. */
export function distProgram(name: "child" | "watchdog"): string {
  return join(dirname(createRequire(import.meta.url).resolve("zonda/package.json")), "dist", `${name}.js`);
}
