import { parseConnection } from "@zonda/core/secrets";
import { describe, expect, test } from "vitest";
import { sql } from "zonda";
import { startMariaDb } from "../support/mariadb.ts";
import { startPostgres } from "../support/servers.ts";
import { FLAVOURS } from "./flavours.ts";
import { runTask, type Subject, useDatabase } from "./harness.ts";
import { mysqlLimitCases, postgresLimitCases } from "./limits.cases.ts";
import { mysqlCases } from "./mysql.cases.ts";
import { postgresCases } from "./postgres.cases.ts";
import { driverSuite } from "./suite.ts";
import { expectExactTransfer } from "./transfer.cases.ts";

// Neither this process nor a server is in UTC, and no result may show it.
process.env.TZ = "Pacific/Kiritimati";

function onOwnServers() {
  const postgres = useDatabase(startPostgres);
  const mariadb = useDatabase(() => startMariaDb("--default-time-zone=-08:00", "--sql-mode="));

  describe("PostgreSQL", () => {
    driverSuite(postgres);
    postgresCases(postgres, mariadb);
    postgresLimitCases(postgres, mariadb);
  });

  describe("MariaDB", () => {
    driverSuite(mariadb);
    mysqlCases(mariadb);
    mysqlLimitCases(mariadb, postgres);
  });

  test("a server on another machine that has no TLS is refused by default", async () => {
    // The resolver reads 127.1 as 127.0.0.1, but Zonda does not know it for this machine.
    const reach = ({ url }: Subject) => runTask({ db: url.replace("127.0.0.1", "127.1") }, sql("db", "select 1"));
    await expect(reach(postgres)).rejects.toThrow(/"sslmode".*"disable" for no TLS/);
    await expect(reach(mariadb)).rejects.toThrow(/"ssl_mode".*"DISABLED" for no TLS/);
  });

  test("values are exact from PostgreSQL to MariaDB", () => expectExactTransfer(postgres, mariadb));
  test("values are exact from MariaDB to PostgreSQL", () => expectExactTransfer(mariadb, postgres));
}

// Anyone with a server can run the suite on it: ZONDA_TEST_SQL is a connection, as a URI or JSON.
const url = process.env.ZONDA_TEST_SQL;
if (url)
  driverSuite(
    useDatabase(async () => ({ url })),
    !FLAVOURS[parseConnection("db", url).type]?.drivers,
  );
else onOwnServers();
