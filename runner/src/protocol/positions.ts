import { resolve } from "node:path";
import { unescape as decodeUrl } from "node:querystring";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { SourcePosition } from "@zonda/core/errors";
import type { Locate } from "@zonda/sdk/authoring";
import { type BundleModule, isJoined, modulesOf } from "./bundle-modules.ts";
import { preambleLength } from "./joined-bundles.ts";
import type { Program } from "./messages.ts";
import { pathFrom } from "./paths.ts";

/** An import in a module of a bundle, and a name that it takes. */
export interface ImportSite {
  file: string;
  specifier: string;
  name?: string;
}

/** Leads from places in a bundle back to the user's own files. */
export class Positions {
  readonly #program: Program;
  readonly #files: { file: string; path: string }[];
  readonly #identifiers: Map<BundleModule, string>;
  readonly #modules: Map<string, BundleModule>;
  readonly #maps = new Map<BundleModule, TraceMap>();
  #mappings: Map<BundleModule | undefined, string | null> | undefined;

  constructor(program: Program) {
    const { modules } = modulesOf(program.bundle);
    this.#identifiers = new Map(
      modules.map((module, index) => [module, `zonda-bundle:${program.bundle.hash}/${index}`]),
    );
    this.#modules = new Map(modules.map((module) => [this.identifierOf(module), module]));
    this.#program = program;
    this.#files = Object.keys(program.bundle.sources).map((file) => ({ file, path: resolve(program.root, file) }));
  }

  /** What a module is called in a stack that has not been mapped. */
  identifierOf(module: BundleModule): string {
    return this.#identifiers.get(module) ?? module.file;
  }

  moduleCalled(identifier: string): BundleModule | undefined {
    return this.#modules.get(identifier);
  }

  /** For a file that is included, and so is not yet among the bundle's sources while that is described. */
  addFile(path: string): void {
    this.#files.push({ file: pathFrom(this.#program.root, path), path });
  }

  mapStack(stack: string): string {
    return stack.replace(/(zonda-bundle:\w+\/\d+):(\d+):(\d+)/g, (frame, identifier: string, line, column) => {
      const module = this.moduleCalled(identifier);
      const found = module && this.#original(module, Number(line), Number(column) - 1);
      return found ? `${resolve(this.#program.root, found.file)}:${found.line}:${found.column}` : frame;
    });
  }

  readonly locate: Locate = (stack) => {
    for (const [, place = "", line, column] of stack.matchAll(/^\s+at (.+):(\d+):(\d+)\)?$/gm)) {
      const found = this.#files.find(
        ({ path }) => place.endsWith(path) && /(^|[ (])$/.test(place.slice(0, -path.length)),
      );
      if (found) return { file: found.file, line: Number(line), column: Number(column) };
    }
    return undefined;
  };

  /** The first import of a module, or the first that takes `name` from it. */
  ofImport({ file, specifier, name = "" }: ImportSite): SourcePosition | undefined {
    const module = [...this.#modules.values()].find((each) => each.file === file);
    if (!module) return undefined;
    const { code } = module;
    const quoted = code.includes(JSON.stringify(specifier)) ? JSON.stringify(specifier) : `'${specifier}'`;
    const first = code.indexOf(quoted);
    let at = first;
    while (at >= 0 && !code.slice(code.lastIndexOf(";", at) + 1, at).includes(name)) at = code.indexOf(quoted, at + 1);
    if (at < 0) at = first;
    if (at < 0) return undefined;
    const lines = code.slice(0, at).split("\n");
    return this.#original(module, lines.length, lines.at(-1)?.length ?? 0);
  }

  /** Nothing for a module whose code is its source. */
  mapOf(module: BundleModule): TraceMap | undefined {
    const map = this.#maps.get(module) ?? this.#readMap(module);
    if (map) this.#maps.set(module, map);
    return map;
  }

  #readMap(module: BundleModule): TraceMap | undefined {
    const { bundle } = this.#program;
    if (isJoined(bundle)) return new TraceMap(bundle.sourceMap);
    if (!this.#mappings) {
      const all = JSON.parse(bundle.sourceMap) as (string | null)[];
      this.#mappings = new Map(all.map((mappings, index) => [modulesOf(bundle).modules[index], mappings]));
    }
    const mappings = this.#mappings.get(module);
    return mappings ? new TraceMap({ version: 3, names: [], sources: [module.file], mappings }) : undefined;
  }

  #original(module: BundleModule, codeLine: number, codeColumn: number): SourcePosition | undefined {
    const map = this.mapOf(module);
    if (!map) return { file: module.file, line: codeLine, column: codeColumn + 1 };
    const { source, line, column } = originalPositionFor(map, { line: codeLine, column: codeColumn });
    if (source === null) return undefined;
    const { bundle } = this.#program;
    if (!isJoined(bundle)) return { file: module.file, line, column: column + 1 };
    const file = decodeUrl(source);
    const added = line === 1 ? preambleLength(bundle.sources[file] ?? "") : 0;
    return { file, line, column: Math.max(0, column - added) + 1 };
  }
}
