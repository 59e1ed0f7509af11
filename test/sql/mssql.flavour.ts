import { mssql } from "zonda/mssql";
import type { Flavour } from "./flavour.ts";

export const mssqlFlavour: Flavour = {
  drivers: [mssql],
  types: {
    text: "nvarchar(max)",
    decimal: "decimal(38, 10)",
    timestamp: "datetime2",
    float: "float",
    bytes: "varbinary(max)",
  },
  widestDecimal: "-12345.0000000001",
  truth: true,
  keepsNul: true,
  series: (count) =>
    `select top (${count}) row_number() over (order by (select 1)) as n from sys.all_columns a, sys.all_columns b, sys.all_columns c`,
  endless: "waitfor delay '04:32:10'",
  // This needs VIEW SERVER STATE.
  countEndless: `select count(*) as n from sys.dm_exec_requests cross apply sys.dm_exec_sql_text(sql_handle)
    where text like 'waitfor delay ''04:32:10%'`,
};
