import { createRequire, isBuiltin } from "node:module";
import { dirname, join, resolve, sep } from "node:path";
import { type BuildContext, context, type OnResolveArgs, type OnResolveResult, type PluginBuild } from "esbuild";
import { createPathsMatcher, getTsconfig } from "get-tsconfig";
import type { Target } from "../protocol/bundle-modules.ts";
import { cached } from "../protocol/cached.ts";
import { isPath, isZonda, stampOf } from "../protocol/paths.ts";
import { TYPESCRIPT_FILE } from "./compile.ts";
import { type Dependencies, upFrom } from "./dependencies.ts";

const OWN_REQUEST = Symbol("own request");
const require = createRequire(import.meta.url);

/** The package of the functions that compiled code calls. They are stored in the bundle, from Zonda's own copy. */
export const HELPERS = "@oxc-project/runtime";
export const HELPERS_FOLDER = dirname(require.resolve(`${HELPERS}/package.json`));

/** Only Node's own conditions, so that a package is the same one whether it is pinned or not. */
export const AS_NODE_RESOLVES = { bundle: true, platform: "node" as const, conditions: [] };

/** What a bundle stores besides the user's own code. */
export interface Pinned {
  names: ReadonlySet<string>;
  /** Of those that are TypeScript, and so count as the user's own. What they import is pinned too. */
  folders: readonly string[];
  isOwn: (path: string) => boolean;
}

function packageOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

/** Decides which imports go into a bundle and which are left for the runner, and notes where each was looked for. */
export class ImportResolver implements AsyncDisposable {
  importsZonda = false;
  /** That the user's own files import. */
  readonly packages = new Set<string>();
  /** The folders of those that are TypeScript, which Node can't load, by name. */
  readonly sourcePackages = new Map<string, string>();
  readonly #root: string;
  readonly #dependencies: Dependencies;
  readonly #pinned: Pinned | undefined;
  readonly #outside = new Map<string, Map<string, Target>>();
  #aliases: Promise<{ build: PluginBuild; session: BuildContext }> | undefined;

  constructor(root: string, dependencies: Dependencies, pinned?: Pinned) {
    this.#root = root;
    this.#dependencies = dependencies;
    this.#pinned = pinned;
  }

  /** What is left for the runner of the imports of the file at a path, by specifier. */
  outsideOf(path: string): Map<string, Target> {
    return cached(this.#outside, path, () => new Map<string, Target>());
  }

  /** Returns nothing to let esbuild find the file. */
  async resolve(build: PluginBuild, args: OnResolveArgs): Promise<OnResolveResult | undefined> {
    const { path: specifier, importer, resolveDir, kind } = args;
    if (args.pluginData === OWN_REQUEST || kind === "entry-point" || kind === "require-resolve") return undefined;
    if (isPath(specifier)) {
      const target = resolve(resolveDir, specifier);
      // The path as written, since it may lead through a link.
      this.#dependencies.add(target);
      this.#dependencies.addCandidate(dirname(target));
      return undefined;
    }
    this.importsZonda ||= specifier === "zonda";
    if (isZonda(specifier) || isBuiltin(specifier)) return this.#leaveOut(args, specifier);
    if (specifier.startsWith(`${HELPERS}/helpers/`)) return { path: require.resolve(specifier) };

    const request = { importer, resolveDir, kind, pluginData: OWN_REQUEST };
    if (this.#pinned && !this.#pinned.isOwn(importer)) {
      // An optional dependency of a package fails only if it is ever used.
      const isMissing = kind !== "import-statement" && (await build.resolve(specifier, request)).errors.length > 0;
      return isMissing ? this.#leaveOut(args, specifier) : undefined;
    }

    if (!this.#notePackage(specifier, resolveDir)) this.#noteAliases(specifier, resolveDir);
    this.#aliases ??= aliasResolver(this.#root);
    const meant = await (await this.#aliases).build.resolve(specifier, request);
    if (!meant.external) return undefined;
    const name = packageOf(meant.path);
    this.packages.add(name);
    const found = await build.resolve(specifier, request);
    if (TYPESCRIPT_FILE.test(found.path)) {
      this.sourcePackages.set(name, packageFolderOf(found.path));
      return undefined;
    }
    if (this.#pinned?.names.has(name)) return undefined;
    const isOfPinned = this.#pinned?.folders.some((folder) => importer.startsWith(folder + sep));
    return isOfPinned && found.errors.length === 0 ? undefined : this.#leaveOut(args, meant.path);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#aliases?.then(({ session }) => session.dispose()).catch(() => {});
  }

  #leaveOut({ path, importer, with: attributes }: OnResolveArgs, meant: string): OnResolveResult {
    this.outsideOf(importer).set(path, { specifier: meant, type: attributes["type"] });
    return { path: meant, external: true };
  }

  /** Returns whether it is installed. */
  #notePackage(specifier: string, from: string): boolean {
    const name = packageOf(specifier);
    return upFrom(from).some((folder) => {
      // An installer writes into these last, when the package and all that it needs are whole.
      this.#dependencies.addCandidate(join(folder, "node_modules"));
      this.#dependencies.addCandidate(join(folder, "node_modules", name));
      return this.#dependencies.add(join(folder, "node_modules", name, "package.json"));
    });
  }

  #noteAliases(specifier: string, from: string): void {
    try {
      const tsconfig = getTsconfig(from);
      for (const target of (tsconfig && createPathsMatcher(tsconfig)?.(specifier)) ?? []) {
        this.#dependencies.addCandidate(resolve(target));
        this.#dependencies.addCandidate(resolve(target, ".."));
      }
    } catch {
      // esbuild reports whatever in a tsconfig.json matters to the bundle.
    }
  }
}

/** Follows tsconfig.json's "paths" and package.json's "imports", and calls whatever is a package external. */
async function aliasResolver(root: string): Promise<{ build: PluginBuild; session: BuildContext }> {
  const builds: PluginBuild[] = [];
  const plugins = [{ name: "aliases", setup: (build: PluginBuild) => void builds.push(build) }];
  const session = await context({
    ...AS_NODE_RESOLVES,
    absWorkingDir: root,
    packages: "external",
    logLevel: "silent",
    plugins,
  });
  const [build] = builds;
  if (!build) throw new Error("esbuild did not set up its plugin.");
  return { build, session };
}

function packageFolderOf(path: string): string {
  return upFrom(dirname(path)).find((folder) => stampOf(join(folder, "package.json"))) ?? dirname(path);
}
