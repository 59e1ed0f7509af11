import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The path of something in the installed package. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("zonda/package.json")), ...parts);
}

export function packageVersion(): string {
  return (createRequire(import.meta.url)("zonda/package.json") as { version: string }).version;
}

/** The path of one of the package's built programs. */
export function distProgram(name: "child" | "watchdog"): string {
  return packagePath("dist", `${name}.js`);
}
