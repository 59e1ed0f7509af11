import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bundleHash } from "@zonda/core/bundle-hash";
import type { Bundle } from "@zonda/core/dag-file";
import { type Failure, storableText } from "@zonda/core/failure";
import { LIMITS } from "@zonda/core/limits";
import {
  type BuildFailure,
  type BuildOptions,
  build,
  type Message,
  type OnLoadResult,
  type Plugin,
  type PluginBuild,
  stop,
} from "esbuild";
import { META_NAME, pathFrom, preambleOf } from "../child/imports.ts";
import type { Inclusion, Pin } from "../child/protocol.ts";
import { Configs } from "./configs.ts";
import type { Dependencies } from "./dependencies.ts";
import { CODE_FILE } from "./discover.ts";
import { Pinning } from "./pinning.ts";
import { type PackageImports, Resolving } from "./resolving.ts";

const TOO_LARGE = `the code is larger than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB.`;

export interface BundleRequest {
  /** A real path. */
  root: string;
  /** From `root`. */
  path: string;
  dependencies: Dependencies;
}

export interface OwnCode {
  bundle: Bundle;
  importsZonda: boolean;
  packageImports: PackageImports;
}

/** Bundles a file with all of the user's own code that it imports. */
export async function bundleFile(request: BundleRequest): Promise<OwnCode | Failure> {
  const resolving = new Resolving(request.root, request.dependencies);
  const bundle = await bundleWith(request, () => true, {
    packages: "external",
    setup: (build) => build.onResolve({ filter: /^/ }, (args) => resolving.resolve(build, args)),
  });
  if (!("hash" in bundle)) return bundle;
  return { bundle, importsZonda: resolving.importsZonda, packageImports: resolving.packageImports };
}

/** Bundles it again, with the packages that its DAGs name. Only the file's own run can tell which those are. */
export async function bundlePinned(
  request: BundleRequest,
  own: OwnCode,
  pins: readonly Pin[],
): Promise<Bundle | Failure> {
  const { root } = request;
  const isOwn = (file: string): boolean => Object.hasOwn(own.bundle.sources, pathFrom(root, file));
  const pinning = new Pinning(root, pins, own.packageImports);
  const bundle =
    pinning.mistake ??
    (await bundleWith(request, isOwn, { packages: "bundle", setup: (build) => pinning.setUp(build) }));
  if ("hash" in bundle) return Buffer.byteLength(bundle.code) > LIMITS.valueBytes ? pinning.refusal(TOO_LARGE) : bundle;
  const file = bundle.source?.file;
  return file === undefined || Object.hasOwn(own.bundle.sources, file)
    ? bundle
    : pinning.refusal(`${file}: ${bundle.message}`);
}

/** Only the user's own files are kept as sources, and so only they are blamed for a failure. */
async function bundleWith(
  { root, path, dependencies }: BundleRequest,
  isOwn: (file: string) => boolean,
  { packages, setup }: Pick<BuildOptions, "packages"> & { setup: (build: PluginBuild) => void },
): Promise<Bundle | Failure> {
  const sources = new Map<string, string>();
  const configs = new Configs(dependencies);
  const plugin: Plugin = {
    name: "zonda",
    setup(build) {
      setup(build);
      build.onLoad({ filter: /^/, namespace: "file" }, ({ path: file }) => {
        configs.noteFor(file);
        const text = readSource(file, dependencies);
        if (isOwn(file)) sources.set(pathFrom(root, file), storableText(text));
        return forBundling(file, text);
      });
    },
  };
  dependencies.add(join(root, path));
  try {
    const { outputFiles } = await build({
      absWorkingDir: root,
      entryPoints: [`./${path}`],
      outfile: "zonda-bundle",
      write: false,
      bundle: true,
      packages,
      // Only Node's own, so that a package is the same one whether it is pinned or not.
      conditions: [],
      format: "esm",
      platform: "node",
      target: "node20.19",
      charset: "utf8",
      // Bundling renames classes that clash, and code may go by their names.
      keepNames: true,
      ignoreAnnotations: true,
      sourcemap: "external",
      sourcesContent: false,
      define: { "import.meta": META_NAME, __dirname: `${META_NAME}.dirname`, __filename: `${META_NAME}.filename` },
      banner: { js: "const require = import.meta.require;" },
      logLevel: "silent",
      plugins: [plugin],
    });
    const textOf = (suffix: string): string => outputFiles.find((file) => file.path.endsWith(suffix))?.text ?? "";
    return hashed(textOf("zonda-bundle"), textOf("zonda-bundle.map"), sources);
  } catch (error) {
    if (isBuildFailure(error) && error.errors[0]) return failureOf(error.errors[0], sources);
    // esbuild's own process has died. This makes the next build start another.
    await stop();
    throw error;
  }
}

/** What a file includes is known only once it has run, so it joins the bundle afterwards. */
export function withIncluded(root: string, bundle: Bundle, included: readonly Inclusion[]): Bundle {
  if (included.length === 0) return bundle;
  const sources = new Map(Object.entries(bundle.sources));
  for (const { path, text } of included) if (text !== undefined) sources.set(pathFrom(root, path), text);
  return hashed(bundle.code, bundle.sourceMap, sources);
}

function hashed(code: string, sourceMap: string, sources: Map<string, string>): Bundle {
  const contents = { code, sourceMap, sources: Object.fromEntries([...sources].sort(([a], [b]) => (a < b ? -1 : 1))) };
  return { hash: bundleHash(contents), ...contents };
}

/** Without a BOM or carriage returns, which mean nothing in code and would make one checkout's hash differ from another's. */
function readSource(file: string, dependencies: Dependencies): string {
  dependencies.add(file);
  return new TextDecoder().decode(readFileSync(file)).replaceAll("\r\n", "\n");
}

function forBundling(file: string, text: string): OnLoadResult | undefined {
  if (!CODE_FILE.test(file)) return undefined;
  return { contents: preambleOf(text) + text.replace(/^#!/, "//"), loader: "default" };
}

function isBuildFailure(error: unknown): error is BuildFailure {
  return error instanceof Error && "errors" in error;
}

function failureOf({ text, location }: Message, sources: Map<string, string>): Failure {
  const name = /^(Could not resolve|No matching export|No loader)/.test(text) ? "ImportError" : "SyntaxError";
  if (!location) return { name: "ImportError", message: text };
  const { file, line, lineText } = location;
  // esbuild counts bytes.
  const column = Buffer.from(lineText).toString("utf8", 0, location.column).length;
  const added = line === 1 && CODE_FILE.test(file) ? preambleOf(sources.get(file) ?? "").length : 0;
  return { name, message: text, source: { file, line, column: column - added + 1 } };
}
