// How a bundle holds code: as one module for each file, so that names, scopes and order are those of the source.
import type { Bundle } from "@zonda/core/dags";
import { cached } from "./cached.ts";

/** Where an import or a `require` leads. */
export interface Target {
  /** A module of the bundle. */
  file?: string;
  /** Otherwise what the runner looks for, such as the package that an alias stands for. */
  specifier?: string;
  /** Its `type` attribute. */
  type?: string;
  /** Names that are `undefined`, and no error, if it lacks them. They may be types. */
  optionalNames?: string[];
  /** Whether `__esModule` decides the default export of CommonJS, as it does outside Node's own ES modules. */
  honoursEsModule?: boolean;
}

export interface BundleModule {
  /** From the DAG folder. */
  file: string;
  format: "module" | "commonjs";
  code: string;
  /** By specifier, as written. */
  imports: Record<string, Target>;
  requires: Record<string, Target>;
}

/** What `Bundle.code` holds, as JSON. `Bundle.sourceMap` lists the mappings of each module, or null if it is its source. */
export interface Modules {
  /** The first is the DAG file. */
  modules: BundleModule[];
  /** The imports of packages that come before any code of the bundle runs. */
  leading: { file: string; specifier: string }[];
}

/** The module that gives an ES module its `require`, `__dirname` and `__filename`. */
export const META_MODULE = "zonda:meta";
/** What a CommonJS module has in place of `import.meta`. */
export const META_NAME = "__zondaMeta";
/** Stands for the importer when only the folder is known. */
export const ANY_FILE = "dag.js";

const parsed = new WeakMap<Bundle, Modules>();

/** Zonda 0.1.0 stored all of the files joined into one ES module. */
export function isJoined({ code }: Bundle): boolean {
  return !code.startsWith('{"modules":');
}

export function modulesOf(bundle: Bundle): Modules {
  return cached(parsed, bundle, () => readModules(bundle));
}

function readModules(bundle: Bundle): Modules {
  const { code } = bundle;
  if (!isJoined(bundle)) return JSON.parse(code) as Modules;
  return { modules: [{ file: ANY_FILE, format: "module", code, imports: {}, requires: {} }], leading: [] };
}

export function targetOf(targets: Record<string, Target>, specifier: string): Target | undefined {
  return Object.hasOwn(targets, specifier) ? targets[specifier] : undefined;
}

/** Whether a bundle imports it before its own code runs. */
export function importsFirst(bundle: Bundle, specifier: string): boolean {
  return modulesOf(bundle).leading.some((each) => each.specifier === specifier);
}
