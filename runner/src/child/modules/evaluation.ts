import type { SourcePosition } from "@zonda/core/errors/failure";
import type { dag } from "@zonda/sdk/authoring/dag";
import { OutsideImports } from "./outside-imports.ts";
import type { MissingPackages } from "./missing-packages.ts";
import { ModuleLoader } from "./module-loader.ts";
import type { Positions } from "../../protocol/positions.ts";
import type { Program } from "../../protocol/messages.ts";

/** What users' code gets for `import "zonda"`. */
export interface ZondaModule {
  dag: typeof dag;
}

/** Runs a bundle from memory, as if each of its files were in its place in the folder. */
export class Evaluation {
  readonly #positions: Positions;
  readonly #outside: OutsideImports;
  readonly #loader: ModuleLoader;
  #hasRun = false;

  constructor(program: Program, positions: Positions, zonda: ZondaModule, missing: MissingPackages) {
    this.#positions = positions;
    this.#outside = new OutsideImports(program.root, zonda, missing);
    this.#loader = new ModuleLoader(program, positions, this.#outside);
  }

  /** The packages that changed the environment as they were imported, as `dotenv/config` does. */
  get settersOfEnvironment(): string[] {
    return this.#outside.settersOfEnvironment;
  }

  get hasPackages(): boolean {
    return this.#outside.hasPackages;
  }

  /** False between modules, when only the loader is at work. */
  get isInModule(): boolean {
    return this.#loader.running > 0;
  }

  /** Loads the packages that come before any code of the bundle, and gives a function that runs it and returns its exports. */
  async link(): Promise<() => Promise<object>> {
    await this.#loader.loadLeading();
    return async () => {
      // What a CommonJS file exports arrives as the default.
      const exports: { default?: unknown } = (await this.#loader.runEntry()).namespace;
      this.#hasRun = true;
      return Object.assign({}, exports.default, exports);
    };
  }

  /** The import that the top level waits for, or that failed it. */
  get importingAt(): SourcePosition | undefined {
    const { importing } = this.#loader;
    return this.#hasRun || !importing ? undefined : this.#positions.ofImport(importing);
  }
}
