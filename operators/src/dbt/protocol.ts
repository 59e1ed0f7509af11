// What passes between a runner and the Python that calls dbt.

/** A node of dbt's manifest that is selected, or is above one that is. */
export interface DbtNode {
  /** Such as "model.shop.orders". */
  id: string;
  /** Such as "model", "source", "test" or "unit_test". */
  type: string;
  package: string;
  /** With its source in front, or its version behind: "shop.orders", "orders.v2". */
  name: string;
  parents: string[];
  isSelected: boolean;
  /** False for a source, an ephemeral model or an empty file, of which dbt makes nothing. */
  isBuilt: boolean;
  description: string;
}

export interface DbtGraph {
  /** The root project's name. */
  project: string;
  nodes: DbtNode[];
}

export interface Request {
  /** The target's name, and its fields. */
  target: string;
  profile: Record<string, unknown>;
  vars: Record<string, unknown>;
  env: Record<string, string>;
  /** dbt's flags for which nodes are meant. */
  selection: string[];
  /** Without it, the graph is described and nothing is built. */
  build?: {
    fullRefresh: boolean;
    /** Of the selection, only these are built, and only if its graph is still `graph`. */
    only?: { ids: string[]; graph: DbtNode[] };
    /** The tasks of one run on one machine share a parse under this key. */
    parseKey?: string;
  };
}

/** What became of one seed, snapshot, model, test or hook. */
export interface DbtResult {
  /** dbt's `unique_id`, such as "model.shop.orders". */
  id: string;
  /** dbt's word, such as "success", "pass" or "warn". */
  status: string;
  /** Its file, from the project's folder. */
  file: string;
  /** What dbt or the database said. */
  message?: string;
  /** How many rows a test found. */
  failures?: number;
  /** As the database counted them, if it did. */
  rowsAffected?: number;
  /** How long it took. */
  seconds: number;
}

export type Reply =
  | { type: "graph"; graph: DbtGraph }
  | { type: "results"; results: DbtResult[]; succeeded: boolean }
  /** These nodes are not as they were when the DAG was loaded. */
  | { type: "changed"; ids: string[] }
  | { type: "error"; message: string };
