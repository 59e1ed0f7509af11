import type { SqlDriver } from "../sql/driver.ts";
import { snowflakeDialect } from "./dialect.ts";
import { connect } from "./session.ts";

/**
 * The driver for connections of the type `snowflake`. It needs the package snowflake-sdk.
 *
 * @example
 * sql("warehouse", text`delete from orders where day = ${d.run.ds}`, { drivers: [snowflake] });
 */
export const snowflake: SqlDriver = { types: ["snowflake"], dialect: snowflakeDialect, connect };
