import { resolve } from "node:path";
import { unescape as decodeUrl } from "node:querystring";
import type { SourcePosition } from "@zonda/core/failure";
import type { Locate } from "@zonda/sdk/definition";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { pathFrom, preambleOf } from "./imports.ts";
import type { Program } from "./protocol.ts";

/** Leads from places in a bundle back to the user's own files. */
export class Positions {
  /** What the bundle is called in a stack that has not been mapped. */
  readonly identifier: string;
  readonly #program: Program;
  readonly #files: { file: string; path: string }[];
  #map: TraceMap | undefined;

  constructor(program: Program) {
    this.identifier = `zonda-bundle:${program.bundle.hash}`;
    this.#program = program;
    this.#files = Object.keys(program.bundle.sources).map((file) => ({ file, path: resolve(program.root, file) }));
  }

  /** For a file that is included, and so is not yet among the bundle's sources while that is described. */
  addFile(path: string): void {
    this.#files.push({ file: pathFrom(this.#program.root, path), path });
  }

  mapStack(stack: string): string {
    return stack.replace(/(zonda-bundle:\w+):(\d+):(\d+)/g, (frame, identifier, line, column) => {
      const found = identifier === this.identifier && this.#original(Number(line), Number(column) - 1);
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
  ofImport(taggedSpecifier: string, name = ""): SourcePosition | undefined {
    const { code } = this.#program.bundle;
    const quoted = JSON.stringify(taggedSpecifier);
    const first = code.indexOf(quoted);
    let at = first;
    while (at >= 0 && !code.slice(code.lastIndexOf(";", at), at).includes(name)) at = code.indexOf(quoted, at + 1);
    if (at < 0) at = first;
    if (at < 0) return undefined;
    const lines = code.slice(0, at).split("\n");
    return this.#original(lines.length, lines.at(-1)?.length ?? 0);
  }

  #original(bundleLine: number, bundleColumn: number): SourcePosition | undefined {
    const { sourceMap, sources } = this.#program.bundle;
    this.#map ??= new TraceMap(sourceMap);
    const { source, line, column } = originalPositionFor(this.#map, { line: bundleLine, column: bundleColumn });
    if (source === null) return undefined;
    const file = decodeUrl(source);
    const added = line === 1 ? preambleOf(sources[file] ?? "").length : 0;
    return { file, line, column: Math.max(0, column - added) + 1 };
  }
}
