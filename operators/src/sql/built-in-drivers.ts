import { mysqlDialect } from "../mysql/dialect.ts";
import { postgresDialect } from "../postgres/dialect.ts";
import { sqliteDialect } from "../sqlite/dialect.ts";
import type { SqlDriver } from "./driver.ts";

/** Each loads its client only when it connects. */
export const BUILT_IN_DRIVERS: readonly SqlDriver[] = [
  {
    types: ["postgres"],
    dialect: postgresDialect(),
    connect: async (...given) => (await import("../postgres/session.ts")).connect(...given),
  },
  {
    types: ["mysql", "mariadb"],
    dialect: mysqlDialect(),
    connect: async (...given) => (await import("../mysql/session.ts")).connect(...given),
  },
  {
    types: ["sqlite"],
    dialect: sqliteDialect,
    connect: async (connection, signal) => (await import("../sqlite/session.ts")).connect(connection, signal),
  },
];
