import { readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isPlainObject } from "@zonda/core/storable";
import { parse } from "jsonc-parser";
import { type Dependencies, upFrom } from "./dependencies.ts";

/** Notes the files that tell esbuild how to read a source file: the nearest of each kind, and what a tsconfig extends. */
export class Configs {
  readonly #dependencies: Dependencies;
  readonly #followed = new Set<string>();

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  noteFor(file: string): void {
    this.#nearest(file, "package.json");
    const tsconfig = this.#nearest(file, "tsconfig.json");
    if (tsconfig) this.#follow(tsconfig);
  }

  #nearest(file: string, name: string): string | undefined {
    const paths = upFrom(dirname(file)).map((folder) => join(folder, name));
    return paths.find((path) => this.#dependencies.add(path));
  }

  #follow(tsconfig: string): void {
    if (this.#followed.has(tsconfig)) return;
    this.#followed.add(tsconfig);
    for (const base of basesOf(tsconfig)) if (this.#dependencies.add(base)) this.#follow(base);
  }
}

/** Those that it names by a relative path. The others are packages. */
function basesOf(tsconfig: string): string[] {
  try {
    const config: unknown = parse(new TextDecoder().decode(readFileSync(tsconfig)));
    return (isPlainObject(config) ? [config.extends].flat() : [])
      .filter((name): name is string => typeof name === "string" && name.startsWith("."))
      .map((name) => resolve(dirname(tsconfig), name))
      .map((path) => (path.endsWith(".json") || isFile(path) ? path : `${path}.json`));
  } catch {
    // esbuild reports a tsconfig that it cannot read.
    return [];
  }
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}
