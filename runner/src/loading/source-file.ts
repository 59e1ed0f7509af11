import type { EcmaScriptModule } from "oxc-parser";
import type { BundleModule, Target } from "../protocol/bundle-modules.ts";
import type { Compiled } from "./compile.ts";

/** One file that a bundle needs. */
export interface SourceFile {
  /** Its name in the bundle. */
  file: string;
  path: string;
  source: string;
  isOwn: boolean;
  /** Left out for data. */
  compiled?: Compiled;
  /** Whether its package.json or its ending makes it one of Node's ES modules. */
  isNodeModule: boolean;
  /** Whether its tsconfig.json makes it strict even as CommonJS. */
  isStrict: boolean;
  /** What it imports from outside the bundle, by specifier. */
  outside: Map<string, Target>;
}

/** A file, and the module that it has become. */
export interface Assembled {
  module: BundleModule;
  origin: SourceFile;
  mappings: string | undefined;
  /** Of an ES module. */
  record?: EcmaScriptModule;
}
