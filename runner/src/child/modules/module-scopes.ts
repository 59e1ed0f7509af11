import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type BundleModule, isJoined, modulesOf, type Target, targetOf } from "../../protocol/bundle-modules.ts";
import { readSpecifier } from "../../protocol/joined-bundles.ts";
import type { Program } from "../../protocol/messages.ts";
import { isPath, pathFrom } from "../../protocol/paths.ts";
import { type OutsideImports } from "./outside-imports.ts";

/** Where a specifier leads: to a module of the bundle or, without one, to what `importer` finds outside it. */
export interface Found extends Target {
  module?: BundleModule;
  specifier: string;
  importer: string;
}

/** Gives each file of a bundle the `require` and `import.meta` that it would have in its place in the folder. */
export class ModuleScopes {
  readonly #program: Program;
  readonly #outside: OutsideImports;
  readonly #modules: Map<string, BundleModule>;

  constructor(program: Program, outside: OutsideImports) {
    this.#program = program;
    this.#outside = outside;
    this.#modules = new Map(modulesOf(program.bundle).modules.map((module) => [module.file, module]));
  }

  find(importer: string, specifier: string, by: "imports" | "requires"): Found {
    if (isJoined(this.#program.bundle)) return { importer, ...readSpecifier(specifier) };
    const target = targetOf(this.#modules.get(importer)?.[by] ?? {}, specifier);
    const file = target ? target.file : this.#computedFile(importer, specifier, by);
    return { importer, specifier, ...target, module: file === undefined ? undefined : this.#modules.get(file) };
  }

  metaOf(file: string): ImportMeta {
    const filename = resolve(this.#program.root, file);
    const resolveSpecifier = (given: string): string => {
      const { module, specifier } = this.find(file, String(given), "imports");
      return module ? this.#outside.urlOf(module.file) : this.#outside.resolveImport(specifier, file);
    };
    return { url: this.#outside.urlOf(file), filename, dirname: dirname(filename), resolve: resolveSpecifier };
  }

  requireOf(file: string, load: (module: BundleModule) => unknown): NodeJS.Require {
    const nodes = createRequire(this.#outside.urlOf(file));
    const require = (given: string): unknown => {
      const { module, specifier, importer } = this.find(file, given, "requires");
      return module ? load(module) : this.#outside.require(specifier, importer);
    };
    const resolveSpecifier = (given: string, options?: NodeJS.RequireResolveOptions): string => {
      if (options?.paths) return nodes.resolve(given, options);
      const { module, specifier, importer } = this.find(file, given, "requires");
      return module ? resolve(this.#program.root, module.file) : this.#outside.resolveRequire(specifier, importer);
    };
    return Object.assign(require, nodes, { resolve: Object.assign(resolveSpecifier, nodes.resolve) });
  }

  /** A specifier that is made at run time may still name a module of the bundle, which must not be loaded twice. */
  #computedFile(importer: string, specifier: string, by: "imports" | "requires"): string | undefined {
    const { root } = this.#program;
    if (specifier.startsWith("file:")) return pathFrom(root, fileURLToPath(specifier));
    if (!isPath(specifier)) {
      const { imports = {}, requires = {} } = this.#modules.get(importer) ?? {};
      return targetOf(by === "imports" ? requires : imports, specifier)?.file;
    }
    const file = pathFrom(root, resolve(root, dirname(importer), specifier));
    const endings = by === "requires" ? ["", ".js", ".json", "/index.js", "/index.json"] : [""];
    return endings.map((ending) => file + ending).find((each) => this.#modules.has(each));
  }
}
