import { trino } from "zonda/trino";
import type { Flavour } from "./flavour.ts";

const series = (count: number): string =>
  `select n from (select a * 10000 + b as n from unnest(sequence(0, ${Math.floor(count / 10_000)})) x(a), unnest(sequence(1, 10000)) y(b)) where n <= ${count}`;

/** For any catalog that can make tables. Most need the extra isolation_level=AUTOCOMMIT. */
export const trinoFlavour: Flavour = {
  drivers: [trino],
  types: { text: "varchar", decimal: "decimal(38, 10)", timestamp: "timestamp", float: "double", bytes: "varbinary" },
  needsCasts: true,
  lacksRollback: true,
  truth: true,
  keepsNul: true,
  series,
  endless:
    "select 4321, sum(a * b + c) from unnest(sequence(1, 9999)) x(a), unnest(sequence(1, 9999)) y(b), unnest(sequence(1, 9999)) z(c)",
  countEndless:
    "select count(*) as n from system.runtime.queries where query like 'select 4321%' and state = 'RUNNING'",
};
