import type { Failure } from "@zonda/core/failure";
import { suggestion } from "@zonda/core/suggestion";
import type { OnResolveArgs, OnResolveResult, PluginBuild } from "esbuild";
import { pathFrom } from "../child/imports.ts";
import type { Pin } from "../child/protocol.ts";
import { importKey, isRunnersOwn, leaveOut, OWN_QUESTION, type PackageImports, packageOf } from "./resolving.ts";

const AS_NODE_IMPORTS = "pinned";

/** Decides what goes into a bundle that pins packages: those, and whatever they import in their turn. */
export class Pinning {
  readonly #root: string;
  readonly #pins: readonly Pin[];
  readonly #imports: PackageImports;

  /** `imports` are those of the bundle that pinned nothing. */
  constructor(root: string, pins: readonly Pin[], imports: PackageImports) {
    this.#root = root;
    this.#pins = pins;
    this.#imports = imports;
  }

  /** A name that pins nothing would go unnoticed until a worker lacked the package. */
  get mistake(): Failure | undefined {
    const imported = new Set([...this.#imports.values()].map(packageOf));
    const pin = this.#pins.find(({ name }) => !imported.has(name));
    if (!pin) return undefined;
    const message = `DAG "${pin.dagId}": bundle names "${pin.name}", which is not a package that your code imports.${suggestion(pin.name, imported)}`;
    return { name: "DagError", message, source: pin.source };
  }

  refusal(reason: string): Failure {
    const message = `The packages in bundle can't be pinned: ${reason} Leave out one that is large or has a native addon, and install it on the workers.`;
    return { name: "ImportError", message, source: this.#pins[0]?.source };
  }

  setUp(build: PluginBuild): void {
    build.onResolve({ filter: /^/ }, (args) => this.#resolve(build, args));
    build.onLoad({ filter: /^/, namespace: AS_NODE_IMPORTS }, ({ path }) => {
      const file = JSON.stringify(`./${path.slice(0, -".mjs".length)}`);
      const contents = `import * as all from ${file}; export * from ${file}; export default all.default;`;
      return { contents, resolveDir: this.#root };
    });
  }

  async #resolve(build: PluginBuild, args: OnResolveArgs): Promise<OnResolveResult | undefined> {
    const { path: specifier, importer, resolveDir, kind } = args;
    if (args.pluginData === OWN_QUESTION || kind === "entry-point" || kind === "require-resolve") return undefined;
    if (isRunnersOwn(specifier)) return leaveOut(this.#root, specifier, importer);
    const imported = this.#imports.get(importKey(args));
    if (imported !== undefined && !this.#pins.some(({ name }) => name === packageOf(imported))) {
      return leaveOut(this.#root, imported, importer);
    }
    const found = await build.resolve(specifier, { importer, resolveDir, kind, pluginData: OWN_QUESTION });
    if (found.errors.length > 0) {
      // An optional dependency of a package, which fails only if it is ever used.
      const isOptional = imported === undefined && kind !== "import-statement";
      return isOptional ? leaveOut(this.#root, specifier, importer) : undefined;
    }
    if (imported === undefined || kind === "require-call" || !/\.c?js$/.test(found.path)) return undefined;
    // Only in an .mjs file does esbuild take the default export of CommonJS as Node does.
    return { path: `${pathFrom(this.#root, found.path)}.mjs`, namespace: AS_NODE_IMPORTS };
  }
}
