import type { Connection } from "@zonda/sdk";
import { NonRetryableError } from "@zonda/sdk/operator-kit";
import { BUILT_IN_DRIVERS } from "../sql/built-in-drivers.ts";
import { withDatabase } from "../sql/database.ts";
import type { FindConnection, SqlDriver } from "../sql/driver.ts";
import { drain } from "../sql/row-stream.ts";

export function isSqlType(type: string, drivers: readonly SqlDriver[]): boolean {
  return [...drivers, ...BUILT_IN_DRIVERS].some(({ types }) => types.includes(type));
}

/** Throws unless the database answers a query. It changes nothing, and so does not make a missing SQLite file. */
export function testSqlConnection(
  connection: Connection,
  signal: AbortSignal,
  drivers: readonly SqlDriver[] = [],
  find?: FindConnection,
): Promise<void> {
  const extra = connection.type === "sqlite" ? { mode: "rw", ...connection.extra } : connection.extra;
  const query = connection.type === "oracle" ? "SELECT 1 FROM dual" : "SELECT 1";
  return withDatabase({ connection: { ...connection, extra }, find, signal }, drivers, (database) =>
    drain(database.run("A query", query)),
  ).catch((error: unknown) => {
    throw error instanceof NonRetryableError ? error.cause : error;
  });
}
