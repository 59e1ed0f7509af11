import type { Flavour } from "./flavour.ts";
import { mssqlFlavour } from "./mssql.flavour.ts";
import { oracleFlavour } from "./oracle.flavour.ts";
import { snowflakeFlavour } from "./snowflake.flavour.ts";
import { trinoFlavour } from "./trino.flavour.ts";

const mysql: Flavour = {
  types: { text: "longtext", decimal: "decimal(40, 10)", timestamp: "datetime(6)", float: "double", bytes: "blob" },
  truth: 1,
  keepsNul: true,
  series(count) {
    const digit = `(${Array.from({ length: 10 }, (_, d) => `select ${d} as d`).join(" union all ")})`;
    const places = Array.from(String(count - 1), (_, place) => place);
    const sum = places.map((place) => `p${place}.d * ${10 ** place}`).join(" + ");
    return `select ${sum} + 1 as n from ${places.map((place) => `${digit} p${place}`).join(", ")} where ${sum} < ${count}`;
  },
  endless: "select sleep(4321)",
  countEndless: "select count(*) as n from information_schema.processlist where info like 'select sleep(4321%'",
};

/** By connection type. */
export const FLAVOURS: Record<string, Flavour> = {
  postgres: {
    types: { text: "text", decimal: "numeric(40, 10)", timestamp: "timestamp", float: "float8", bytes: "bytea" },
    truth: true,
    keepsNul: false,
    series: (count) => `select generate_series(1, ${count}) as n`,
    endless: "select pg_sleep(4321)",
    countEndless: "select count(*) as n from pg_stat_activity where query like 'select pg_sleep(4321%'",
  },
  mysql,
  mariadb: mysql,
  snowflake: snowflakeFlavour,
  trino: trinoFlavour,
  presto: trinoFlavour,
  mssql: mssqlFlavour,
  oracle: oracleFlavour,
  sqlite: {
    types: { text: "text", decimal: "text", timestamp: "timestamp", float: "real", bytes: "blob" },
    truth: 1,
    keepsNul: true,
    series: (count) =>
      `with recursive s(n) as (select 1 union all select n + 1 from s where n < ${count}) select n from s`,
    endless: "with recursive s(n) as (select 1 union all select n + 1 from s) select count(*) from s",
  },
};
