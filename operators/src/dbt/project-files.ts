import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import { type IncludedFolder, invalid, isPlainObject } from "@zonda/sdk/operator-kit";
import { parse } from "yaml";

/** By path from the project's folder, with forward slashes. */
export type ProjectFiles = ReadonlyMap<string, string>;

type Watch = (path: string) => void;

const PROJECT = "dbt_project.yml";
const ROOT_FILES = ["selectors.yml", "catalogs.yml", "vars.yml", ".dbtignore"];
/** The settings that name dbt's folders, with their defaults. Old packages still use the last two. */
const FOLDERS = {
  "model-paths": ["models"],
  "seed-paths": ["seeds"],
  "snapshot-paths": ["snapshots"],
  "test-paths": ["tests"],
  "macro-paths": ["macros"],
  "analysis-paths": ["analyses"],
  "function-paths": ["functions"],
  "docs-paths": [],
  "source-paths": [],
  "data-paths": [],
};
const READ_BY_DBT = /\.(sql|ya?ml|csv|py|js|md|jinja2?|j2)$/i;
/** These may hold passwords and Git tokens, and a build needs none of them. */
const NEVER_STORED = new Set(["profiles.yml", "packages.yml", "dependencies.yml", "package-lock.yml"]);

/** Stores what dbt reads of a project and of its installed packages in the DAG's version, and gives it. */
export function includeProject(folder: IncludedFolder): ProjectFiles {
  const list = folder.derive("files.json", (watch) => JSON.stringify(new Listing(folder.path, watch).all(), null, 1));
  return new Map((JSON.parse(list) as string[]).map((file) => [file, folder.include(file)]));
}

class Listing {
  readonly #root: string;
  readonly #watch: Watch;
  readonly #files = new Set<string>();

  constructor(root: string, watch: Watch) {
    [this.#root, this.#watch] = [root, watch];
  }

  all(): string[] {
    if (!this.#has(PROJECT)) throw invalid(`there is no ${PROJECT} in ${this.#root}.`);
    const packages = this.#addProject(".");
    const installed = this.#namesIn(packages)
      .map((name) => posix.join(packages, name))
      .filter((folder) => this.#has(posix.join(folder, PROJECT)));
    const wanted = ["packages.yml", "dependencies.yml"].flatMap((file) => this.#yaml(file)["packages"] ?? []);
    if (installed.length < wanted.length) {
      const counts = `the project names ${wanted.length} packages, and ${packages} holds ${installed.length}`;
      throw invalid(`${counts}. Run "dbt deps" in ${this.#root}.`);
    }
    for (const folder of installed) this.#addProject(folder);
    return [...this.#files].sort();
  }

  /** Gives the folder of its packages. */
  #addProject(project: string): string {
    const file = posix.join(project, PROJECT);
    const settings = this.#yaml(file);
    const foldersOf = (name: string, byDefault: string[]): string[] =>
      [settings[name] ?? byDefault].flat().map((path) => posix.join(project, folderName(path, `${name} in ${file}`)));
    const [packages = ""] = foldersOf("packages-install-path", ["dbt_packages"]);
    const passedOver = new Set([packages, posix.join(project, "target"), posix.join(project, "logs")]);
    for (const name of [PROJECT, ...ROOT_FILES].map((each) => posix.join(project, each))) {
      if (this.#has(name)) this.#files.add(name);
    }
    for (const [name, byDefault] of Object.entries(FOLDERS)) {
      for (const folder of foldersOf(name, byDefault)) this.#addFolder(folder, passedOver, []);
    }
    return packages;
  }

  #addFolder(folder: string, passedOver: Set<string>, within: string[]): void {
    const names = this.#namesIn(folder);
    if (names.length === 0) return;
    const real = realpathSync(join(this.#root, folder));
    // A link may lead back to a folder above it.
    if (within.includes(real)) return;
    for (const name of names) {
      const path = posix.join(folder, name);
      const stats = statSync(join(this.#root, path), { throwIfNoEntry: false });
      if (stats?.isDirectory() && !passedOver.has(path)) this.#addFolder(path, passedOver, [...within, real]);
      if (stats?.isFile() && READ_BY_DBT.test(name) && !NEVER_STORED.has(name)) this.#files.add(path);
    }
  }

  #namesIn(folder: string): string[] {
    const path = join(this.#root, folder);
    if (!this.#has(folder) || !statSync(path).isDirectory()) return [];
    return readdirSync(path).filter((name) => !name.startsWith("."));
  }

  #has(file: string): boolean {
    this.#watch(join(this.#root, file));
    return existsSync(join(this.#root, file));
  }

  #yaml(file: string): Record<string, unknown> {
    if (!this.#has(file)) return {};
    const text = readFileSync(join(this.#root, file), "utf8");
    try {
      // As lenient as dbt's parser. The pretty form of an error would quote a line, which may hold a token.
      const value: unknown = parse(text, { version: "1.1", uniqueKeys: false, prettyErrors: false, logLevel: "error" });
      return isPlainObject(value) ? value : {};
    } catch (error) {
      throw invalid(`${join(this.#root, file)} is not YAML: ${error instanceof Error ? error.message : String(error)}`);
    }
  }
}

function folderName(value: unknown, name: string): string {
  if (typeof value !== "string" || /\{[{%]/.test(value)) throw invalid(`${name} must name folders, with no Jinja.`);
  const path = posix.normalize(value.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
  if (!isAbsolute(path) && path.split("/")[0] !== "..") return path;
  throw invalid(
    `${name} names ${value}, which is outside the project. Put a link to it in the project, and name that.`,
  );
}
