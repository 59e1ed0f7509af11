import type { SqlDriver } from "../sql/driver.ts";
import { dialect } from "./dialect.ts";
import { connect } from "./session.ts";

/** SQL Server and Azure SQL, for the `drivers` of `sql` and `transfer`. It needs the package tedious. */
export const mssql: SqlDriver = { types: ["mssql"], dialect, connect };
