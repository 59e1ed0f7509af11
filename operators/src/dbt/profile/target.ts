import type { Connection } from "@zonda/sdk";
import { unusable } from "../../connections/unusable.ts";
import { postgresTarget } from "./postgres.ts";
import type { Means, Target } from "./types.ts";
import { oracleTarget, snowflakeTarget, sqlServerTarget, trinoTarget } from "./warehouses.ts";

const MAKERS = new Map<string, (connection: Connection, means: Means) => Target | Promise<Target>>([
  ["postgres", postgresTarget],
  ["snowflake", snowflakeTarget],
  ["trino", trinoTarget],
  ["mssql", sqlServerTarget],
  ["oracle", oracleTarget],
]);

/** Each means to dbt what it does to `sql`. An extra that dbt would not obey is refused. */
export async function targetOf(connection: Connection, means: Means): Promise<Target> {
  const make = MAKERS.get(connection.type);
  if (make) return make(connection, means);
  const advice = "For another adapter, leave connection out and give the whole target as profile.";
  throw unusable(
    connection,
    `has the type "${connection.type}". dbt takes ${[...MAKERS.keys()].join(", ")}. ${advice}`,
  );
}
