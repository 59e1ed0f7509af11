import { snowflake } from "zonda/snowflake";
import type { Flavour } from "./flavour.ts";

export const snowflakeFlavour: Flavour = {
  drivers: [snowflake],
  types: { text: "varchar", decimal: "number(38, 10)", timestamp: "timestamp_ntz", float: "double", bytes: "binary" },
  foldsUp: true,
  truth: true,
  keepsNul: true,
  series: (count) => `select row_number() over (order by seq8()) as n from table(generator(rowcount => ${count}))`,
  endless: "select system$wait(4321)",
  countEndless: `select count(*) as n from table(information_schema.query_history_by_user())
    where query_text like 'select system$wait(4321%' and execution_status = 'RUNNING'`,
};
