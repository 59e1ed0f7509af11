import type { Context } from "@zonda/sdk";
import type { FindConnection } from "../../sql/driver.ts";

/** A connection as dbt takes it. */
export interface Target {
  /** One of a profile's `outputs`. */
  fields: Record<string, unknown>;
  /** For what the adapter has no field for, and its client reads from the environment. */
  env?: Record<string, string>;
}

/** What making a target may need. */
export interface Means extends Pick<Context, "secret" | "signal"> {
  find: FindConnection;
  /** Where a file may be put for as long as dbt runs. */
  folder: string;
}
