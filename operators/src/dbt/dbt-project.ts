import { type Asset, asset, type Builder, type Group, type Operator, type Task } from "@zonda/sdk";
import { atCallOf, includeFolderFor, invalid, makeOperator, read, suggestion } from "@zonda/sdk/operator-kit";
import { loadPlan, type Plan } from "./load-graph.ts";
import {
  COLOR,
  type DbtProjectOptions,
  FIXED_READERS,
  knownAtLoad,
  RUN_READERS,
  runArguments,
  SELECTION_READERS,
  selectionFlags,
} from "./options.ts";
import type { DbtResult, Request } from "./protocol.ts";
import { type StoredProject, storeProject } from "./stored-project.ts";

/** The group of a dbt project. A `name` is a task's id within it, such as "orders", "orders.v2" or "package.orders". */
export interface DbtProject extends Group<void> {
  /** What to follow for a seed, snapshot or model: the task of its own tests or, if it has none, the one that builds it. */
  model(name: string): Task<DbtResult[]>;
  /** The task that builds it, before any test. */
  untested(name: string): Task<DbtResult[]>;
  /** The asset that `model(name)` updates. */
  asset(name: string): Asset;
}

const READERS = {
  ...FIXED_READERS,
  ...RUN_READERS,
  ...SELECTION_READERS,
  id: read.string,
  after: read.listOf(read.asGiven),
  defaults: read.plainObject,
  atLoad: read.asGiven,
};
const readAtLoad = read.options({ vars: RUN_READERS.vars, env: RUN_READERS.env, profile: RUN_READERS.profile });

/** A parse needs a target and never connects to it. No connection can be read as a DAG loads. */
const STAND_IN = {
  ...Object.fromEntries(["host", "user", "password", "database", "schema", "account"].map((name) => [name, "unknown"])),
  port: 1,
};

/**
 * Adds a group with a task for each seed, snapshot and model of a dbt project, each followed by its tests. dbt works out
 * the graph where the DAG is loaded.
 *
 * @example
 * const shop = dbtProject(d, { dir: "../shop", connection: "warehouse", select: "+orders", vars: { day: d.run.ds } });
 * d.task("report", { after: [shop.model("orders")] }, sendReport);
 */
export function dbtProject<P>(d: Builder<P>, options: DbtProjectOptions): DbtProject {
  return atCallOf(dbtProject, "dbtProject", () => {
    const given = read.optionsAtLoad(READERS)(options, "options");
    const project = storeProject(given, (dir) => includeFolderFor(dbtProject, dir));
    const plan = loadPlan(project.folder, project.files, project.python, requestAtLoad(given, project));
    if (plan.tasks.length === 0) throw invalid("the selection matches no seed, snapshot, model or test.");

    const place = project.connection ?? String(knownAtLoad(given["profile"])["type"]);
    const assets = new Map(
      plan.tasks.flatMap(({ id, builds }) =>
        builds ? [[id, asset(`dbt://${place}/${builds.package}/${builds.name}`)]] : [],
      ),
    );
    const testsOf = new Map(plan.tasks.flatMap(({ id, tests }) => (tests ? [[tests, id]] : [])));
    const tasks = new Map<string, Task<DbtResult[]>>();
    const group = d.group(options.id ?? "dbt", (g) => {
      for (const { id, nodes, after, builds, tests } of plan.tasks) {
        // A DAG that waits for the asset is below the model too, so a failing test stops it.
        const outlet = testsOf.has(id) ? undefined : assets.get(tests ?? id);
        const policy = {
          ...options.defaults,
          after: after.map((earlier) => found(tasks, earlier)),
          outlets: outlet && [outlet],
          description: builds?.description || undefined,
        };
        tasks.set(id, g.task(id, policy, nodesOperator(project, runArguments(given), nodes, plan)));
      }
    });
    if (options.after?.length) d.chain(options.after, group);

    function lookUp<T>(method: string, give: (name: string, ownAsset: Asset) => T): (name: string) => T {
      const call = (name: string): T => atCallOf(call, method, () => give(name, found(assets, name)));
      return call;
    }
    return Object.assign(group, {
      model: lookUp("model", (name) => found(tasks, testsOf.get(name) ?? name)),
      untested: lookUp("untested", (name) => found(tasks, name)),
      asset: lookUp("asset", (_, ownAsset) => ownAsset),
    });
  });
}

function requestAtLoad(given: Record<string, unknown>, { connection, target, writtenVars }: StoredProject): Request {
  const { select, exclude, selector, atLoad = {} } = given;
  const standIns = readAtLoad(atLoad, "atLoad");
  return {
    target,
    profile: { ...(connection ? STAND_IN : {}), ...knownAtLoad(given["profile"]), ...standIns.profile },
    vars: { ...writtenVars, ...standIns.vars },
    env: { ...RUN_READERS.env(knownAtLoad(given["env"]), "env"), ...standIns.env },
    selection: selectionFlags(read.options(SELECTION_READERS)({ select, exclude, selector }, "options")),
  };
}

function nodesOperator(project: StoredProject, args: unknown, ids: string[], plan: Plan): Operator<DbtResult[]> {
  return makeOperator(nodesOperator, "dbt", () => ({
    color: COLOR,
    args,
    run: async (resolved, ctx) =>
      (await import("./run-dbt.ts")).runDbt(project, resolved, ctx, { ids, graph: plan.nodes }),
  }));
}

function found<T>(all: Map<string, T>, name: string): T {
  const one = all.get(name);
  if (one) return one;
  throw invalid(
    `the group builds no "${name}".${suggestion(name, all.keys()) || " Is it selected, and not ephemeral?"}`,
  );
}
