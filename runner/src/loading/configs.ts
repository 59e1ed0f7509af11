import { readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isPlainObject } from "@zonda/core/values";
import { parseTsconfig } from "get-tsconfig";
import { parse } from "jsonc-parser";
import { cached } from "../protocol/cached.ts";
import type { CompilerOptions } from "./compile.ts";
import { type Dependencies, upFrom } from "./dependencies.ts";

/** Reads and notes the files that say how to compile a source file: the nearest of each kind, and what a tsconfig extends. */
export class Configs {
  readonly #dependencies: Dependencies;
  readonly #followed = new Set<string>();
  /** Whether each folder is in a package of ES modules. */
  readonly #moduleFolders = new Map<string, boolean>();
  /** By folder, and by the path of the config. */
  readonly #options = new Map<string, CompilerOptions>();

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  isInModulePackage(file: string): boolean {
    const folder = dirname(file);
    return cached(this.#moduleFolders, folder, () => {
      const manifest = this.#nearest(folder, "package.json");
      return manifest !== undefined && readConfig(manifest)["type"] === "module";
    });
  }

  optionsFor(file: string): CompilerOptions {
    const folder = dirname(file);
    return cached(this.#options, folder, () => this.#readOptions(folder));
  }

  #readOptions(folder: string): CompilerOptions {
    const config = this.#nearest(folder, "tsconfig.json") ?? this.#nearest(folder, "jsconfig.json");
    if (!config) return {};
    this.#follow(config);
    return cached(this.#options, config, () => optionsIn(config));
  }

  #nearest(from: string, name: string): string | undefined {
    const paths = upFrom(from).map((folder) => join(folder, name));
    return paths.find((path) => this.#dependencies.add(path));
  }

  #follow(tsconfig: string): void {
    if (this.#followed.has(tsconfig)) return;
    this.#followed.add(tsconfig);
    for (const base of basesOf(tsconfig)) if (this.#dependencies.add(base)) this.#follow(base);
  }
}

function optionsIn(tsconfig: string): CompilerOptions {
  try {
    return parseTsconfig(tsconfig).compilerOptions ?? {};
  } catch {
    // It may extend a package that is installed only for development.
    const { compilerOptions } = readConfig(tsconfig);
    return isPlainObject(compilerOptions) ? compilerOptions : {};
  }
}

/** Those that it names by a relative path. The others are packages. */
function basesOf(tsconfig: string): string[] {
  return [readConfig(tsconfig)["extends"]]
    .flat()
    .filter((name): name is string => typeof name === "string" && name.startsWith("."))
    .map((name) => resolve(dirname(tsconfig), name))
    .map((path) => (path.endsWith(".json") || isFile(path) ? path : `${path}.json`));
}

function readConfig(path: string): Record<string, unknown> {
  try {
    const config: unknown = parse(new TextDecoder().decode(readFileSync(path)));
    return isPlainObject(config) ? config : {};
  } catch {
    // esbuild reports one that it cannot read.
    return {};
  }
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}
