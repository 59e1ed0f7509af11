import { promiseHooks } from "node:v8";
import type { Manifest } from "@zonda/core/dags";
import { describePosition, type Failure, type SourcePosition } from "@zonda/core/errors";
import type { CallKind, ClaimedExecution, Outcome, PythonUse } from "@zonda/core/runs";
import {
  type Dag,
  type dag as defineDag,
  definitionOf,
  exportedDags,
  takeIncludesFrom,
  taskGraphOf,
} from "@zonda/sdk/authoring";
import { execute, type Host, toFailure } from "@zonda/sdk/runtime";
import { failed, type Pin, type Program, type Result } from "../protocol/messages.ts";
import { Positions } from "../protocol/positions.ts";
import { describing } from "./modules/environment.ts";
import { Includes } from "./modules/includes.ts";
import { MissingPackages } from "./modules/missing-packages.ts";
import { ModuleLoader } from "./modules/module-loader.ts";
import { OutsideImports } from "./modules/outside-imports.ts";

/** Noting where a promise is made costs microseconds, which a file that makes millions must not pay for each. */
const TRACKED_PROMISES = 2_000;
const NOTIFIERS = new Set<CallKind>(["onSuccess", "onFailure", "onRetry", "onSlaMiss"]);

/** What users' code gets for `import "zonda"`. */
export interface ZondaModule {
  dag: typeof defineDag;
}

/** A bundle in this process. Its top level runs once, for the first call. */
export class LoadedProgram {
  readonly positions: Positions;
  readonly #program: Program;
  readonly #missing: MissingPackages;
  readonly #outside: OutsideImports;
  readonly #includes: Includes;
  readonly #defined: Dag[] = [];
  #loader: ModuleLoader;
  #waits: Error[] = [];
  #dags: Map<string, Dag> | undefined;

  constructor(program: Program, zonda: ZondaModule) {
    this.positions = new Positions(program);
    this.#includes = new Includes(program, (path) => this.positions.addFile(path));
    const dag = new Proxy(zonda.dag, {
      apply: (define, _, args: Parameters<typeof zonda.dag>) => {
        const made = define(...args);
        if (!this.#dags) this.#defined.push(made);
        return made;
      },
    });
    this.#missing = new MissingPackages(program.bundle);
    this.#outside = new OutsideImports(program.root, { ...zonda, dag }, this.#missing);
    this.#loader = new ModuleLoader(program, this.positions, this.#outside);
    this.#program = program;
  }

  /** False while its top level runs, and for ever if that failed. */
  get isLoaded(): boolean {
    return this.#dags !== undefined;
  }

  get hasPackages(): boolean {
    return this.#outside.hasPackages;
  }

  /** The packages that it was loaded without, for a notifier. */
  get missingPackages(): string[] {
    return this.#missing.replaced;
  }

  /** For the result of a description, however that ends. */
  get inclusions(): Pick<Result, "included"> {
    const included = this.#includes.noted;
    return included.length > 0 ? { included } : {};
  }

  async describe(onDeriving: (isOver: boolean) => void): Promise<Result> {
    // Only here, so that a runner which runs tasks never loads the calendar.
    const { describeDag, pythonUsesOf } = await import("@zonda/sdk/manifest");
    takeIncludesFrom(this.#includes.fromDisk(onDeriving));
    const { locate } = this.positions;
    const manifests = new Map<string, Manifest>();
    const pins: Pin[] = [];
    const pythonUses: PythonUse[] = [];
    describing.begin();
    await this.#loader.loadLeading();
    const settersOfEnvironment = [...this.#outside.settersOfEnvironment];
    if (settersOfEnvironment.length > 0) describing.keepWhatImportsSet();
    for (const dag of await this.#evaluate()) {
      const manifest = await describeDag(dag, locate);
      const twin = manifests.get(manifest.dagId);
      if (twin) return failed(duplicate(twin, manifest));
      manifests.set(manifest.dagId, manifest);
      pythonUses.push(...pythonUsesOf(dag, locate));
      for (const name of definitionOf(dag).bundle ?? []) pins.push({ name, dagId: dag.id, source: manifest.source });
    }
    const defined = this.#defined.map((dag) => ({ dagId: dag.id, source: locate(definitionOf(dag).site.stack) }));
    // What a package set when it was imported later cannot be told from the rest. It stays, and so the runner goes.
    if (this.#outside.settersOfEnvironment.length === settersOfEnvironment.length) describing.end();
    return { type: "described", manifests: [...manifests.values()], defined, pins, pythonUses, settersOfEnvironment };
  }

  /** Runs its top level, for `run`. */
  async load({ call, run }: ClaimedExecution): Promise<void> {
    takeIncludesFrom(this.#includes.fromBundle);
    await this.#load(NOTIFIERS.has(call));
    const dag = this.#dags?.get(run.dagId);
    try {
      // The builder, like the top level, may call what is missing.
      if (dag && this.missingPackages.length > 0) taskGraphOf(definitionOf(dag));
    } catch {
      // A notifier that needs the builder runs it again, and fails then.
    }
    this.#missing.isLoading = false;
  }

  async run(execution: ClaimedExecution, host: Host): Promise<Outcome> {
    takeIncludesFrom(this.#includes.fromBundle);
    const { dagId } = execution.run;
    const dag = this.#dags?.get(dagId);
    if (dag) return execute(dag, execution, host);
    const message = `The file exported a DAG "${dagId}" when it was loaded, and does not now. It must export the same DAGs every time, whatever the clock or the environment.`;
    return failed({ name: "DagError", message });
  }

  failureOf(thrown: unknown): Failure {
    const failure = toFailure(thrown, this.positions.locate);
    const importingAt = this.#importingAt;
    return importingAt ? { ...failure, name: "ImportError", source: importingAt } : failure;
  }

  /** Where the top level last began to wait. */
  get waitingAt(): SourcePosition | undefined {
    if (this.#waits.length >= TRACKED_PROMISES) return undefined;
    const waits = this.#waits.map(({ stack = "" }) => this.positions.locate(stack));
    return this.#importingAt ?? waits.findLast(Boolean);
  }

  /** The import that the top level waits for, or that failed it. */
  get #importingAt(): SourcePosition | undefined {
    const { importing } = this.#loader;
    return this.isLoaded || !importing ? undefined : this.positions.ofImport(importing);
  }

  /** If it can't be loaded even without the packages that fail, the first failure is the one to tell. */
  async #load(mayLackPackages: boolean): Promise<void> {
    const loader = this.#loader;
    try {
      await loader.loadLeading();
      await this.#evaluate();
    } catch (error) {
      if (!mayLackPackages || !this.#missing.replaceCauseOf(error)) throw error;
      this.#loader = new ModuleLoader(this.#program, this.positions, this.#outside);
      await this.#load(true).catch(() => {
        this.#loader = loader;
        throw error;
      });
    }
  }

  async #evaluate(): Promise<Dag[]> {
    const stopTracking = promiseHooks.onInit(() => {
      if (this.#loader.running > 0 && this.#waits.length < TRACKED_PROMISES) this.#waits.push(new Error());
    });
    const dags = exportedDags(
      await this.#loader.runEntry().finally(() => void Reflect.apply(stopTracking, undefined, [])),
    );
    this.#waits = [];
    this.#dags = new Map(dags.map((dag) => [dag.id, dag]));
    return dags;
  }
}

function duplicate(...pair: Manifest[]): Failure {
  const [first, second] = pair.sort((a, b) => (a.source?.line ?? 0) - (b.source?.line ?? 0));
  const place = first?.source ? describePosition(first.source) : "this file";
  const message = `The DAG id "${first?.dagId}" is already used in ${place}. Give one of the two another id.`;
  return { name: "DuplicateId", message, source: second?.source };
}
