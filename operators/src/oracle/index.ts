import type { SqlDriver } from "../sql/driver.ts";
import { dialect } from "./dialect.ts";
import { connect } from "./session.ts";

/** Oracle Database, for the `drivers` of `sql` and `transfer`. It needs the package oracledb, and no Oracle Client. */
export const oracle: SqlDriver = { types: ["oracle"], dialect, connect };
