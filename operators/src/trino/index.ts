import type { SqlDriver } from "../sql/driver.ts";
import { trinoDialect } from "./dialect.ts";
import { connect } from "./session.ts";

/**
 * The driver for connections of the types `trino` and `presto`. It needs the package trino-client.
 *
 * @example
 * sql("lake", text`select count(*) as n from orders where day = DATE '${d.run.ds}'`, { drivers: [trino] });
 */
export const trino: SqlDriver = { types: ["trino", "presto"], dialect: trinoDialect, connect };
