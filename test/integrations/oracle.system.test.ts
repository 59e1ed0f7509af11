import oracledb from "oracledb";
import { beforeEach, expect, test, vi } from "vitest";
import { ident, sql, text } from "zonda";
import { oracle } from "zonda/oracle";
import type { Metadata } from "../../operators/src/oracle/read.ts";
import { openTable } from "../../operators/src/oracle/table.ts";
import { newSqlite, runTask, useDatabase } from "../sql/harness.ts";
import { move } from "../sql/transfer.cases.ts";

// No server is spoken to: the connection that oracledb would give is a fake.

const db = useDatabase(async () => ({ url: "oracle://scott:tiger@127.0.0.1:1521/sales?service_name=FREEPDB1" }));
const source = useDatabase(newSqlite);

function fakeClient(metaData: Metadata[] = [], rows: unknown[][] = []) {
  const resultSet = { getRows: vi.fn(async (count: number) => rows.splice(0, count)), close: vi.fn(async () => {}) };
  const client = {
    getStatementInfo: vi.fn(async () => ({ metaData })),
    execute: vi.fn(
      async (query: string, _binds?: object, _options?: oracledb.ExecuteOptions): Promise<object> =>
        /^select/i.test(query) ? { resultSet } : {},
    ),
    executeMany: vi.fn(async () => ({})),
    commit: vi.fn(async () => {}),
    break: vi.fn(async () => {}),
    close: vi.fn(async () => {}),
  };
  const open = vi.spyOn(oracledb, "getConnection").mockResolvedValue(client as never);
  /** What came after the session's settings. */
  const sent = () => client.execute.mock.calls.slice(1).map(([query]) => query);
  return { ...client, resultSet, open, sent };
}

beforeEach(() => void vi.restoreAllMocks());

test("a connection is read as Airflow reads it", async () => {
  const { open, execute } = fakeClient();
  const connect = (url: string) => runTask({ db: url }, sql("db", "-- nothing", { drivers: [oracle] }));
  await connect(db.url);
  await connect("oracle://scott:tiger@127.0.0.1:2484?sid=XE&protocol=tcps&mode=sysdba");
  expect(open.mock.calls.map(([attributes]) => attributes)).toMatchObject([
    { user: "scott", password: "tiger", connectString: expect.stringMatching(/=tcp\).*=1521.*SERVICE_NAME=FREEPDB1/) },
    { privilege: oracledb.SYSDBA, connectString: expect.stringMatching(/=tcps\).*\(SID=XE\)/) },
  ]);
  expect(execute.mock.calls[0]?.[0]).toMatch(/TIME_ZONE = '\+00:00'[^]*CURRENT_SCHEMA = sales$/);
  await expect(connect("oracle://127.0.0.1?sid=a)(b")).rejects.toThrow(/holds a bracket/);
  await expect(connect("oracle://127.0.0.1")).rejects.toThrow(/names no database/);
});

test.each([
  [{ host: "erp.test", schema: "sales" }, "(PROTOCOL=tcps)(HOST=erp.test)"],
  [{ host: "erp.test", schema: "sales", extra: { protocol: "tcp" } }, "(PROTOCOL=tcp)(HOST=erp.test)"],
  [{ extra: { dsn: "erp.test:2484/sales" } }, "tcps://erp.test:2484/sales"],
  [{ extra: { dsn: "//[::1]/sales" } }, "tcp://[::1]/sales"],
  [{ extra: { dsn: "localhost/sales", protocol: "tcps" } }, "tcps://localhost/sales"],
])("only another machine is reached by TLS unasked: %j", async (fields, address) => {
  const { open } = fakeClient();
  await runTask(
    { db: JSON.stringify({ conn_type: "oracle", ...fields }) },
    sql("db", "-- nothing", { drivers: [oracle] }),
  );
  expect(open.mock.lastCall[0].connectString).toContain(address);
});

test("a dsn that decides the protocol is left as it is, and a server with no TLS gets advice", async () => {
  const { open } = fakeClient();
  const connect = (extra) =>
    runTask({ db: JSON.stringify({ conn_type: "oracle", extra }) }, sql("db", "-- nothing", { drivers: [oracle] }));
  for (const dsn of ["sales_high", "tcp://erp.test/sales", "(DESCRIPTION=(SECURITY=(WALLET_LOCATION=/w)))"]) {
    await connect({ dsn });
    expect(open.mock.lastCall[0].connectString).toBe(dsn);
    await expect(connect({ dsn, protocol: "tcps" })).rejects.toThrow("decides the protocol");
  }
  open.mockRejectedValue(new Error("NJS-506: connection encountered a TLS handshake failure"));
  await expect(connect({ dsn: "erp.test/sales" })).rejects.toThrow('set the extra "protocol" to tcp');
});

test("PL/SQL runs to a slash and keeps its semicolons, and other statements lose theirs", async () => {
  const { sent, commit, execute } = fakeClient();
  const block = "declare n number;\r\nbegin n := 4\r\n/ 2; end;";
  const trigger = "create or replace trigger g before insert on t for each row begin :new.a := 1; end;";
  const update = "update t set a = q'[it's;\r\n/\r\n]'";
  await db.run(`${update};\r\n${block}\r\n/\r\n${trigger}\r\n / \r\ndelete from t\r\n/\r\nbegin null; end;`);
  expect(sent()).toEqual([update, block, trigger, "delete from t", "begin null; end;"]);
  expect(execute.mock.lastCall?.[2]?.autoCommit).toBe(false);
  expect(commit).toHaveBeenCalledOnce();
  await expect(db.run("begin delete from t; commit; end;")).rejects.toThrow(/already run in one transaction/);
  await expect(db.run("delete from t where a = :a")).rejects.toThrow(/nothing fills :a/);
});

test("values are bound, and a name is quoted if it must be", async () => {
  const { execute } = fakeClient();
  const at = new Date("2024-03-10T02:30:00Z");
  await db.run(
    text`insert into ${ident("sales.order")} values (${["'", 2n ** 70n, true, at]}, date '${"2024-02-29"}')`,
  );
  expect(execute.mock.lastCall?.slice(0, 2)).toEqual([
    'insert into sales."order" values (:v1, :v2, :v3, :v4, TO_DATE(:v5) )',
    {
      v1: { val: "'" },
      v2: { val: 2n ** 70n },
      v3: { val: 1 },
      v4: { val: at, type: oracledb.DB_TYPE_TIMESTAMP_TZ },
      v5: { val: "2024-02-29" },
    },
  ]);
});

const COLUMNS: Metadata[] = [
  { name: "N", dbType: oracledb.DB_TYPE_NUMBER, precision: 0, scale: -127 },
  { name: "PRICE", dbType: oracledb.DB_TYPE_NUMBER, precision: 38, scale: 2 },
  { name: "STAMP", dbType: oracledb.DB_TYPE_TIMESTAMP_TZ, precision: 6 },
];

test("numbers and times are fetched as text, and so are exact", async () => {
  const { sent, execute } = fakeClient(COLUMNS, [["9007199254740993", "-.5", " 2024-03-10T02:30:00.000001000-03:30"]]);
  expect(await db.run("select * from t")).toEqual([
    { n: 2n ** 53n + 1n, price: "-0.50", stamp: "2024-03-10T02:30:00.000001-03:30" },
  ]);
  expect(sent()[0]).toMatch(/^SELECT "N", "PRICE", TO_CHAR\("STAMP".*TZH:TZM.*FROM \(select \* from t\n\)$/);
  const fetched = execute.mock.lastCall?.[2]?.fetchTypeHandler?.(COLUMNS[0]);
  expect(fetched).toEqual({ type: oracledb.DB_TYPE_VARCHAR });
});

test("a type that has no exact reading is refused", async () => {
  fakeClient([{ name: "SHAPE", dbType: oracledb.DB_TYPE_OBJECT }], [[{ x: 1 }]]);
  await expect(db.run("select shape from t")).rejects.toThrow(/"SHAPE" has the type OBJECT/);
});

test("rows are fetched as they are taken", async () => {
  const { resultSet } = fakeClient(
    COLUMNS.slice(0, 1),
    Array.from({ length: 2_001 }, () => ["1"]),
  );
  const session = await oracle.connect(db.connection, new AbortController().signal);
  const seen = [];
  for await (const { rows } of session.run("select n from t", [])) {
    seen.push([rows.length, resultSet.getRows.mock.calls.length]);
  }
  expect(seen).toEqual([
    [1_000, 1],
    [1_000, 2],
    [1, 3],
  ]);
  expect(resultSet.close).toHaveBeenCalledOnce();
});

test("a transfer binds an array of rows, and refuses what a column would round", async () => {
  const { executeMany } = fakeClient(COLUMNS);
  const query = "select 9007199254740993 as n, '1.50' as price, '2024-03-10T02:30:00+09' as stamp";
  expect(await move(source, db, { query, table: "t" })).toBe(1);
  expect(executeMany).toHaveBeenCalledExactlyOnceWith(
    'INSERT INTO t ("N", "PRICE", "STAMP") VALUES (:1, :2, :3)',
    [["9007199254740993", "1.50", "2024-03-10 02:30:00.0 +09:00"]],
    { autoCommit: false, bindDefs: [16, 4, 28].map((maxSize) => ({ type: oracledb.DB_TYPE_VARCHAR, maxSize })) },
  );
  await expect(move(source, db, { query: "select '1.505' as price", table: "t" })).rejects.toThrow(/keeps 2 digits/);
  await expect(move(source, db, { query, table: "t", before: "truncate table t" })).rejects.toThrow(/Oracle commits/);
});

test.for([
  { limits: { precision: 5, scale: -2 }, kept: "1200", lost: "1234", why: /multiples of 100/ },
  { limits: { precision: 5, scale: -127 }, kept: "120", lost: "123", why: /keeps 2 digits/ },
  {
    limits: { precision: 0, scale: -127 },
    kept: `'0.${"3".repeat(40)}'`,
    lost: `'3.${"3".repeat(39)}'`,
    why: /39 digits/,
  },
])("a NUMBER with $limits refuses $lost", async ({ limits, kept, lost, why }) => {
  fakeClient([{ name: "V", dbType: oracledb.DB_TYPE_NUMBER, ...limits }]);
  expect(await move(source, db, { query: `select ${kept} as v`, table: "t" })).toBe(1);
  await expect(move(source, db, { query: `select ${lost} as v`, table: "t" })).rejects.toThrow(why);
});

test("the catalog says how many digits an interval keeps", async () => {
  const { getStatementInfo, resultSet } = fakeClient([{ name: "V", dbType: oracledb.DB_TYPE_INTERVAL_DS }]);
  getStatementInfo
    .mockResolvedValueOnce({ metaData: [{ name: "V", dbType: oracledb.DB_TYPE_INTERVAL_DS }] })
    .mockResolvedValueOnce({ metaData: [{ name: "COLUMN_NAME" }, { name: "DATA_SCALE" }] });
  resultSet.getRows.mockResolvedValueOnce([]).mockResolvedValueOnce([["V", 1]]);
  const query = "select '3 04:05:06.7' as v union all select '3 04:05:06.78'";
  await expect(move(source, db, { query, table: "t" })).rejects.toThrow(/Row 2 .* keeps 1 digits/);
});

test("a transfer moves an identity past its values, or says what to alter", async () => {
  const open = (generation: string, furthest: number) => {
    const answers = [
      [],
      [["ID", generation, "S", "ISEQ$$_1", "START WITH: 1, INCREMENT BY: 2"]],
      [[furthest]],
      [[1]],
      [],
    ];
    const ask = vi.fn(async (_text: string, _values?: unknown[]) => answers.shift() ?? []);
    return { ask, finished: openTable(ask, 's."t"', [{ name: "ID" }]).then((table) => table.finish?.()) };
  };
  const { ask, finished } = open("BY DEFAULT", 8);
  await finished;
  expect(ask.mock.calls[0]?.[1]).toEqual(["S", "t"]);
  expect(ask.mock.lastCall).toEqual([expect.stringContaining('n := "S"."ISEQ$$_1".NEXTVAL'), [3n]]);
  await expect(open("ALWAYS", 8).finished).rejects.toThrow(/MODIFY \("ID" GENERATED BY DEFAULT AS IDENTITY\)/);
  await expect(open("BY DEFAULT", 1e9).finished).rejects.toThrow("START WITH 1000000002");
});

test("a procedure that does not compile is a failure", async () => {
  const { execute } = fakeClient();
  execute
    .mockResolvedValueOnce({})
    .mockResolvedValueOnce({ warning: { message: "NJS-700: it has errors", code: "NJS-700" } });
  await expect(db.run("create procedure p as begin nonsense; end;")).rejects.toThrow(/NJS-700.*USER_ERRORS/);
});

test("a cancel breaks the statement and commits nothing", async () => {
  const client = fakeClient();
  const cancel = new AbortController();
  client.execute.mockResolvedValueOnce({}).mockImplementationOnce(() => {
    cancel.abort(new Error("Cancelled by the test"));
    return new Promise(() => {});
  });
  await expect(db.run("delete from t", { signal: cancel.signal })).rejects.toThrow("Cancelled by the test");
  expect(client.break).toHaveBeenCalledBefore(client.close);
  expect(client.commit).not.toHaveBeenCalled();
});

test("the extras that check a server reach the client, and thick mode is refused", async () => {
  const { open } = fakeClient();
  const connect = (extra) =>
    runTask(
      { db: JSON.stringify({ conn_type: "oracle", schema: "s", extra }) },
      sql("db", "-- nothing", { drivers: [oracle] }),
    );
  await connect({ ssl_server_cert_dn: "CN=erp", expire_time: 2, thick_mode: false, cclass: "etl" });
  expect(open.mock.lastCall[0]).toMatchObject({ sslServerCertDN: "CN=erp", sslServerDNMatch: true, expireTime: 2 });
  await expect(connect({ thick_mode: true })).rejects.toThrow(/"thick_mode".*thin mode/);
});
