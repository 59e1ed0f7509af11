import { oracle } from "zonda/oracle";
import type { Flavour } from "./flavour.ts";

export const oracleFlavour: Flavour = {
  drivers: [oracle],
  types: {
    bigint: "number(19)",
    text: "clob",
    decimal: "number(38, 10)",
    timestamp: "timestamp(6)",
    float: "binary_double",
    bytes: "blob",
  },
  shortText: "varchar2(200)",
  foldsUp: true,
  truth: 1,
  keepsNul: true,
  series: (count) => `select level as n from dual connect by level <= ${count}`,
  endless: "begin dbms_session.sleep(3210); end;",
  // This needs SELECT_CATALOG_ROLE.
  countEndless: `select count(*) as n from v$session s join v$sqlarea q on q.sql_id = s.sql_id
    where s.status = 'ACTIVE' and q.sql_text like 'begin dbms_session.sleep(3210%'`,
};
