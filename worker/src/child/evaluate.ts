import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Module, SourceTextModule, SyntheticModule } from "node:vm";
import type { SourcePosition } from "@zonda/core/failure";
import * as zonda from "@zonda/sdk/index";
import { debuggableCode } from "./debuggable.ts";
import { watchEnvironment } from "./environment.ts";
import { META_MODULE, readSpecifier } from "./imports.ts";
import type { Positions } from "./positions.ts";
import type { Program } from "./protocol.ts";

/** Stands for the importer when only the folder is known. */
const ANY_FILE = "dag.js";

/** Runs a bundle as an ES module, from memory, as if each of its files were in its place in the folder. */
export class Evaluation {
  /** The packages that changed the environment as they were imported, as `dotenv/config` does. */
  readonly settersOfEnvironment: string[] = [];
  /** The import that is under way, if one is. */
  #importing: { tagged: string; name?: string } | undefined;
  readonly #program: Program;
  readonly #positions: Positions;
  readonly #zonda: object;

  /** `onDag` is told of each DAG that the bundle makes. */
  constructor(program: Program, positions: Positions, onDag: (dag: zonda.Dag) => void) {
    this.#program = program;
    this.#positions = positions;
    const dag = new Proxy(zonda.dag, {
      apply(define, _, args: Parameters<typeof zonda.dag>) {
        const made = define(...args);
        onDag(made);
        return made;
      },
    });
    this.#zonda = { ...zonda, dag };
  }

  /** Loads what the bundle imports, and gives a function that runs it and returns its exports. */
  async link(): Promise<() => Promise<object>> {
    const require = Object.assign((tagged: string) => this.#require(tagged), createRequire(this.#urlOf(ANY_FILE)));
    const module = new SourceTextModule(debuggableCode(this.#program), {
      identifier: this.#positions.identifier,
      initializeImportMeta: (meta) => void Object.assign(meta, { require }),
      importModuleDynamically: (tagged, _, attributes) => this.#import(tagged, attributes),
    });
    // One at a time, so that packages run in the order in which they are imported.
    let previous: Promise<unknown> = Promise.resolve();
    await module
      .link((tagged, _, { attributes }) => {
        const next = previous.then(async () => {
          this.#importing = { tagged };
          const imported = await this.#import(tagged, attributes);
          this.#importing = undefined;
          return imported;
        });
        previous = next;
        return next;
      })
      .catch((error: unknown) => {
        throw this.#explainMissingExport(error);
      });
    return async () => {
      await module.evaluate();
      // What a CommonJS file exports arrives as the default.
      const exports: { default?: unknown } = module.namespace;
      return Object.assign({}, exports.default, exports);
    };
  }

  get importingAt(): SourcePosition | undefined {
    return this.#importing && this.#positions.ofImport(this.#importing.tagged, this.#importing.name);
  }

  async #import(tagged: string, attributes: NodeJS.Dict<string>): Promise<Module> {
    const exports = Object.entries(await this.#exportsOf(tagged, attributes));
    const module = new SyntheticModule(
      exports.map(([name]) => name),
      () => {
        for (const [name, value] of exports) module.setExport(name, value);
      },
    );
    await module.link(() => module);
    await module.evaluate();
    return module;
  }

  async #exportsOf(tagged: string, attributes: NodeJS.Dict<string>): Promise<object> {
    const { specifier, importer = ANY_FILE } = readSpecifier(tagged);
    if (specifier === META_MODULE) return { default: this.#metaOf(importer) };
    if (specifier === "zonda") return this.#zonda;
    const url = specifier.startsWith("zonda/")
      ? import.meta.resolve(specifier)
      : this.#fromImporterOrRoot(specifier, importer, (from) => import.meta.resolve(specifier, from));
    const { type } = attributes;
    const hasChanged = watchEnvironment();
    const exports: unknown = await (type === "json" ? import(url, { with: { type: "json" } }) : import(url)).finally(
      () => hasChanged() && this.settersOfEnvironment.push(specifier),
    );
    return exports ?? {};
  }

  #require(tagged: string): unknown {
    const { specifier, importer = ANY_FILE } = readSpecifier(tagged);
    if (specifier === "zonda") return this.#zonda;
    const path = this.#fromImporterOrRoot(specifier, importer, (from) => createRequire(from).resolve(specifier));
    const hasChanged = watchEnvironment();
    try {
      return createRequire(this.#urlOf(importer))(path);
    } finally {
      if (hasChanged()) this.settersOfEnvironment.push(specifier);
    }
  }

  /** A remote worker has no sources, so an importer outside the folder may have no packages above it there. */
  #fromImporterOrRoot(specifier: string, importer: string, find: (from: string) => string): string {
    for (const from of [importer, ANY_FILE]) {
      try {
        return find(this.#urlOf(from));
      } catch (error) {
        if (!(error instanceof Error && "code" in error && String(error.code).endsWith("MODULE_NOT_FOUND")))
          throw error;
      }
    }
    const message = `Cannot find "${specifier}". If it is a package, install it in the project.`;
    throw Object.assign(new Error(message), { code: "ERR_MODULE_NOT_FOUND" });
  }

  #explainMissingExport(error: unknown): unknown {
    if (this.#importing !== undefined || !(error instanceof SyntaxError)) return error;
    const [, tagged, name] = /module '(.+)' does not provide an export named '(.+)'/.exec(error.message) ?? [];
    if (tagged === undefined) return error;
    this.#importing = { tagged, name };
    return new SyntaxError(`"${readSpecifier(tagged).specifier}" has no export named "${name}".`);
  }

  #metaOf(file: string): ImportMeta {
    const filename = resolve(this.#program.root, file);
    const url = this.#urlOf(file);
    return { url, filename, dirname: dirname(filename), resolve: (specifier) => import.meta.resolve(specifier, url) };
  }

  #urlOf(file: string): string {
    return pathToFileURL(resolve(this.#program.root, file)).href;
  }
}
