import type { Lazy, TaskPolicy, Upstream } from "@zonda/sdk";
import { invalid, isPlainObject, isRef, namesOfTexts, read, type Reader } from "@zonda/sdk/operator-kit";
import { ENV_AND_CWD } from "../process/program.ts";

export const COLOR = "#ff694b";

/** Which nodes to build. Each means what dbt's flag of that name does. */
export interface DbtSelection {
  /** Such as "+orders tag:daily". Default all. */
  select?: string | string[];
  /** What to leave out. */
  exclude?: string | string[];
  /** The name of one in selectors.yml, in place of the other two. */
  selector?: string;
}

/** What `dbtProject` and `dbtBuild` both take. */
export interface DbtOptions {
  /** The folder of dbt_project.yml, relative to the calling module. The project is stored in the DAG's version. */
  dir: string;
  /** The connection from which the profile is made. Without one, `profile` must be a whole target. */
  connection?: string;
  /** Fields of dbt's target, over those that come from the connection, such as `schema` and `threads`. */
  profile?: Lazy<Record<string, unknown>>;
  /** What the project reads as `target.name`. Default "prod". */
  target?: string;
  /** For dbt's `var()`. A Date becomes its ISO text. */
  vars?: Lazy<Record<string, unknown>>;
  /** For dbt's `env_var()`, added to the worker's environment. */
  env?: Lazy<Record<string, string>>;
  /** Builds incremental models and seeds from nothing. */
  fullRefresh?: Lazy<boolean>;
  /** The Python that has dbt-core and its adapter, as a name or a path. Default "python3". */
  interpreter?: string;
  /** The folder of a virtual environment, in place of `interpreter`. */
  virtualenv?: string;
}

/** What `dbtProject` takes. */
export interface DbtProjectOptions extends DbtOptions, DbtSelection {
  /** The group's id. Default "dbt". */
  id?: string;
  /** What the group waits for. */
  after?: readonly Upstream[];
  /** How each of its tasks is run, such as `retries` and `pool`. */
  defaults?: TaskPolicy;
  /** What dbt sees as the DAG loads, in place of values that only a run or the connection gives. */
  atLoad?: {
    /** For `vars` that hold Refs. */
    vars?: Record<string, unknown>;
    /** For `env` that holds Refs. */
    env?: Record<string, string>;
    /** For fields of the target. */
    profile?: Record<string, unknown>;
  };
}

const criteria: Reader<string[]> = (value, name) => {
  const list = Array.isArray(value) ? read.listOf(read.exactString)(value, name) : [read.exactString(value, name)];
  // dbt would take an empty `select` for the whole project, and the other for a flag.
  if (list.length > 0 && list.every((each) => /^\s*[^\s-]/.test(each))) return list;
  throw invalid(`${name} must hold criteria such as "+orders", none of which is empty or starts with "-".`);
};

export const SELECTION_READERS = { select: criteria, exclude: criteria, selector: read.exactString };

/** Of the options that may hold Refs. */
export const RUN_READERS = {
  profile: read.plainObject,
  vars: read.plainObject,
  env: ENV_AND_CWD.env,
  fullRefresh: read.boolean,
};

export const FIXED_READERS = {
  dir: read.string,
  connection: read.string,
  target: read.exactString,
  interpreter: read.exactString,
  virtualenv: read.exactString,
};

export function selectionFlags(given: { select?: string[]; exclude?: string[]; selector?: string }): string[] {
  const { select = [], exclude = [], selector } = given;
  if (selector === undefined) {
    return [...select.flatMap((each) => ["--select", each]), ...exclude.flatMap((each) => ["--exclude", each])];
  }
  if (select.length + exclude.length > 0) throw invalid("give either selector, or select and exclude.");
  return [`--selector=${selector}`];
}

/** The entries of an option whose values are known before any run. */
export function knownAtLoad(option: unknown): Record<string, unknown> {
  if (isLazy(option) || !isPlainObject(option)) return {};
  return Object.fromEntries(Object.entries(option).filter(([, value]) => value !== undefined && !holdsLazy(value)));
}

function isLazy(value: unknown): boolean {
  return isRef(value) || namesOfTexts({ value }, "value").length > 0;
}

function holdsLazy(value: unknown): boolean {
  return isLazy(value) || ((Array.isArray(value) || isPlainObject(value)) && Object.values(value).some(holdsLazy));
}

/** dbt renders a var, and renders it again in a hook or a test's argument, so no escape would keep it text everywhere. */
export function refuseJinja(value: unknown, name: string): void {
  if (typeof value === "string" && /\{[{%#]/.test(value)) {
    throw invalid(`${name} comes from the run and holds "{{", "{%" or "{#", which dbt would run as Jinja.`);
  }
  if (!Array.isArray(value) && !isPlainObject(value)) return;
  for (const [key, each] of Object.entries(value)) {
    refuseJinja(key, `A key of ${name}`);
    refuseJinja(each, `${name}.${key}`);
  }
}

/** Those of the options that a task is given as its arguments. */
export function runArguments(given: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(given).filter(([name]) => name in RUN_READERS || name in SELECTION_READERS));
}
