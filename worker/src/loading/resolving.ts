import { isBuiltin } from "node:module";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { OnResolveArgs, OnResolveResult, PluginBuild } from "esbuild";
import { createPathsMatcher, getTsconfig } from "get-tsconfig";
import { META_MODULE, pathFrom, tagSpecifier } from "../child/imports.ts";
import { type Dependencies, upFrom } from "./dependencies.ts";

export const OWN_QUESTION = Symbol("own question");

/** The imports of packages by the user's own files: what each leads to, by `importKey`. */
export type PackageImports = Map<string, string>;

export function importKey({ importer, path }: OnResolveArgs): string {
  return `${importer}\0${path}`;
}

export function packageOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

export function isRunnersOwn(specifier: string): boolean {
  return packageOf(specifier) === "zonda" || specifier === META_MODULE || isBuiltin(specifier);
}

export function leaveOut(root: string, specifier: string, importer: string): OnResolveResult {
  return { path: tagSpecifier(specifier, pathFrom(root, importer)), external: true };
}

/** Decides which imports go into a bundle and which are left for the runner, and notes where each was looked for. */
export class Resolving {
  importsZonda = false;
  readonly packageImports: PackageImports = new Map();
  readonly #root: string;
  readonly #dependencies: Dependencies;

  constructor(root: string, dependencies: Dependencies) {
    this.#root = root;
    this.#dependencies = dependencies;
  }

  /** Returns nothing to let esbuild find a file of the user's own. */
  async resolve(build: PluginBuild, args: OnResolveArgs): Promise<OnResolveResult | undefined> {
    const { path: specifier, importer, resolveDir, kind } = args;
    if (args.pluginData === OWN_QUESTION || kind === "entry-point" || kind === "require-resolve") return undefined;
    if (specifier.startsWith(".") || isAbsolute(specifier)) {
      const target = resolve(resolveDir, specifier);
      // The path as written, since it may lead through a link.
      this.#dependencies.add(target);
      this.#dependencies.addLead(dirname(target));
      return undefined;
    }

    this.importsZonda ||= specifier === "zonda";
    if (isRunnersOwn(specifier)) return leaveOut(this.#root, specifier, importer);

    // It may be an alias for a file, from tsconfig.json's "paths" or package.json's "imports".
    if (!this.#notePackage(specifier, resolveDir)) this.#noteAliases(specifier, resolveDir);
    const found = await build.resolve(specifier, { importer, resolveDir, kind, pluginData: OWN_QUESTION });
    if (!found.external) return undefined;
    this.packageImports.set(importKey(args), found.path);
    return leaveOut(this.#root, found.path, importer);
  }

  /** Returns whether it is installed. */
  #notePackage(specifier: string, from: string): boolean {
    const name = packageOf(specifier);
    return upFrom(from).some((folder) => {
      // An installer writes into these last, when the package and all that it needs are whole.
      this.#dependencies.addLead(join(folder, "node_modules"));
      this.#dependencies.addLead(join(folder, "node_modules", name));
      return this.#dependencies.add(join(folder, "node_modules", name, "package.json"));
    });
  }

  #noteAliases(specifier: string, from: string): void {
    try {
      const tsconfig = getTsconfig(from);
      for (const target of (tsconfig && createPathsMatcher(tsconfig)?.(specifier)) ?? []) {
        this.#dependencies.addLead(resolve(target));
        this.#dependencies.addLead(resolve(target, ".."));
      }
    } catch {
      // esbuild reports whatever in a tsconfig.json matters to the bundle.
    }
  }
}
