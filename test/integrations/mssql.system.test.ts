import { readFile } from "node:fs/promises";
import { parseConnection } from "@zonda/core/secrets";
import { beforeEach, expect, test } from "vitest";
import { ident, jinja, sql, text } from "zonda";
import { mssql } from "zonda/mssql";
import { newSqlite, runTask, useDatabase } from "../sql/harness.ts";
import { move } from "../sql/transfer.cases.ts";
import { Certificates } from "../support/tls.ts";
import { bytes, failure, int, result, TdsServer, TYPE } from "./tds-server.ts";

process.env.TZ = "Pacific/Kiritimati";

const server = new TdsServer();
const db = useDatabase(async () => ({
  url: await server.start(),
  [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
}));
const source = useDatabase(newSqlite);

/** What came after the client's own settings. */
const sent = () => server.received.slice(1).map((each) => each.text);
const decimal = (units: bigint) => bytes([units < 0 ? 0 : 1], int(16, units < 0 ? -units : units));
function answerQueries(answer: Buffer | "wait") {
  server.answer = (query) => (/^select/i.test(query) ? answer : undefined);
}

beforeEach(() => {
  server.received = [];
  server.answer = () => undefined;
});

test("each batch is sent whole, in one transaction that any error ends", async () => {
  const first =
    "declare @commit int = 1;\r\nselect [a;\r\nGO\r\n]]], '\r\ngo\r\n' /* /* \r\nGO\r\n */ */ as go from t;";
  const second = "create procedure p as begin tran; commit";
  await db.run(`\ufeff${first}\r\n  Go -- next\r\n${second}\r\nGO`);
  expect(server.received[0]?.text).toContain("set xact_abort on");
  expect(sent()).toEqual(["BEGIN TRANSACTION", first, second, "COMMIT TRANSACTION"]);
  await expect(db.run("delete from t commit\ndelete from u")).rejects.toThrow(/already run in one transaction/);
  await expect(db.run(text`create view v as select ${1} as a`)).rejects.toThrow(/CREATE VIEW can't be given values/);
});

test("values are bound with their own types, and names are quoted", async () => {
  const values = [
    "'; --",
    7,
    2n ** 63n - 1n,
    19.9,
    true,
    Buffer.from([0, 255]),
    null,
    new Date("0001-01-02T00:00:00Z"),
  ];
  await db.run(text`insert into ${ident("dbo.a]b")} values (${values}) -- ${"x"}`);
  expect(server.received[2]).toEqual({
    text: `insert into [dbo].[a]]b] values (${values.map((_, index) => `@zonda${index + 1}`).join(", ")})`,
    declared: expect.stringMatching(/nvarchar.* int.* bigint.* decimal\(15, 1\).* bit.* varbinary.* datetime2/),
    values: ["'; --", "07000000", "ffffffffffffff7f", "01c700000000000000", "01", "00ff", null, "0000000000010000"],
  });
  const many = Array.from({ length: 2_099 }, (_, index) => index);
  await expect(db.run(text`select 1 where 1 in (${many})`)).rejects.toThrow(/at most 2098 values/);
});

test("what is read is exact", async () => {
  const [day, ticks] = [int(3, 738_954), int(5, 90_000_000_001n)];
  const { bigint, money, real, date, datetime2, datetimeoffset } = TYPE;
  const cells = [int(8, 2n ** 63n - 1n), decimal(-999_999_999_999_999n), bytes(int(4, 0), int(4, 199_000))];
  const times = [day, bytes(ticks, day), bytes(ticks, day, int(2, 540))];
  answerQueries(
    result({ bigint, price: TYPE.decimal(10), money, real, date, datetime2, datetimeoffset }, [
      [...cells, Buffer.from(new Float32Array([0.1]).buffer), ...times],
    ]),
  );
  expect(await db.run("select * from t")).toEqual([
    {
      bigint: 2n ** 63n - 1n,
      price: "-99999.9999999999",
      money: "19.9000",
      real: 0.1,
      date: "2024-03-10",
      datetime2: "2024-03-10 02:30:00.0000001",
      datetimeoffset: "2024-03-10T11:30:00.0000001+09:00",
    },
  ]);
});

test("decimals and money keep all their digits, and a time an offset west of UTC", async () => {
  const early = bytes(int(5, 0), int(3, 738_954), int(2, -210));
  const columns = { price: TYPE.decimal(2), least: TYPE.money, small: [0x6e, 4], at: TYPE.datetimeoffset };
  const cells = [decimal(1n - 10n ** 38n), bytes(int(4, -(2 ** 31)), int(4, 1)), int(4, -5), early];
  answerQueries(result(columns, [cells, cells.map(() => bytes())]));
  expect(await db.run("select * from t")).toEqual([
    {
      price: `-${"9".repeat(36)}.99`,
      least: "-922337203685477.5807",
      small: "-0.0005",
      at: "2024-03-09T20:30:00-03:30",
    },
    { price: null, least: null, small: null, at: null },
  ]);
});

test("a failure has each of the server's messages, with its line", async () => {
  answerQueries(bytes(failure("No such table.", 2), failure("Given up.", 3)));
  await expect(db.run("select 1")).rejects.toThrow(/No such table. \(line 2 of the batch\)\nGiven up/);
  expect(sent()).toEqual(["BEGIN TRANSACTION", "select 1"]);
});

test("a cancel reaches the server", async () => {
  const cancel = new AbortController();
  server.answer = (query) => {
    if (query !== "select 1") return undefined;
    cancel.abort(new Error("Cancelled by the test"));
    return "wait";
  };
  await expect(db.run("select 1", { signal: cancel.signal })).rejects.toThrow("Cancelled by the test");
  await expect.poll(sent).toEqual(["BEGIN TRANSACTION", "select 1", "ATTENTION"]);
});

test("rows that are not taken stay unread, so their statement can still be cancelled", async () => {
  answerQueries(
    result(
      { n: TYPE.int },
      Array.from({ length: 10_000 }, (_, n) => [int(4, n)]),
    ),
  );
  const session = await mssql.connect(db.connection, new AbortController().signal);
  const batches = session.run("select n", [])[Symbol.asyncIterator]();
  expect((await batches.next()).value.rows).toHaveLength(1_000);
  await session.close();
  await expect.poll(sent).toEqual(["select n", "ATTENTION"]);
});

test("a transfer keeps within the limit of values, and sends each column as one type", async () => {
  answerQueries(result({ n: TYPE.int, price: TYPE.decimal(8), data: TYPE.varbinary }));
  const query = `select n, 1.5e-7 as price, null as data from (${source.flavour.series(1_000)})`;
  expect(await move(source, db, { query, table: "t" })).toBe(1_000);
  const inserts = server.received.filter((each) => each.text.startsWith("INSERT INTO [t] ([n], [price], [data])"));
  expect(inserts.map(({ values }) => values?.length)).toEqual([2_097, 903]);
  expect(inserts[1]?.values?.slice(0, 3)).toEqual(["700", "0.00000015", null]);
  expect(inserts[1]?.declared).toMatch(/^@zonda1 nvarchar\S+ @zonda2 nvarchar\S+ @zonda3 varbinary/);
  expect(sent().at(-1)).toBe("COMMIT TRANSACTION");
});

test.for([
  { type: TYPE.datetime, kept: "2024-01-01 00:00:00.003", lost: "2024-01-01 00:00:00.001", why: /300ths/ },
  { type: TYPE.varchar, kept: "größe €?", lost: "東京", why: /code page/ },
  { type: TYPE.decimal(2), kept: "1.250", lost: "1.255", why: /keeps 2 digits/ },
  { type: TYPE.varchar, kept: "a".padEnd(100), lost: "a".padEnd(101), why: /keeps 100 characters/ },
  { type: TYPE.int, kept: "0", lost: "", why: /can't be empty/ },
  { type: [0x68, 1], kept: "1", lost: "2", why: /only 0 or 1/ },
  { type: [0x29, 7], kept: "05:06:07", lost: "2024-01-01 05:06:07", why: /no day/ },
  { type: [0x24, 16], kept: crypto.randomUUID(), lost: "0".repeat(37), why: /36 characters/ },
])("a transfer refuses $lost where it would be changed", async ({ type, kept, lost, why }) => {
  answerQueries(result({ v: type }));
  expect(await move(source, db, { query: text`select ${kept} as v`, table: "t" })).toBe(1);
  await expect(move(source, db, { query: text`select ${lost} as v`, table: "t" })).rejects.toThrow(why);
});

test("a transfer may write an identity column", async () => {
  answerQueries(result({ id: TYPE.int }, [], 0x10));
  await move(source, db, { query: "select 7 as id", table: "t" });
  expect(sent()).toContain("SET IDENTITY_INSERT [t] ON; INSERT INTO [t] ([id]) VALUES (@zonda1)");
});

test("a template's names are quoted, unless they are a temporary table's", async () => {
  await db.run(jinja("select a into #t_{{ n }} from {{ s }}.t_{{ n }}, [{{ s }} x]", { s: "dbo", n: 1 }));
  expect(sent()[1]).toBe("select a into #t_1 from [dbo].t_1, [dbo x]");
});

test("a misspelled encryption is not taken for none", async () => {
  const connection = parseConnection("db", db.url.replace("=off", "=of"));
  await expect(mssql.connect(connection, new AbortController().signal)).rejects.toThrow(
    /"encryption" that must be one of require/,
  );
});

test("by default, no password goes to a server without encryption", async () => {
  await using plain = new TdsServer();
  const url = (await plain.start()).replace("?encryption=off", "");
  await expect(runTask({ db: url }, sql("db", "select 1", { drivers: [mssql] }))).rejects.toThrow(
    /offers no encryption/,
  );
  expect(plain.logins).toBe(0);
});

test("the server's certificate is checked, unless the connection says to trust it", async () => {
  using certificates = new Certificates();
  const { cert, key } = certificates.make("localhost");
  await using secure = new TdsServer();
  secure.certificate = { cert: await readFile(cert), key: await readFile(key) };
  const url = await secure.start();
  const connect = (host: string, extra: string) =>
    runTask(
      { db: url.replace("127.0.0.1", host).replace("encryption=off", extra) },
      sql("db", "select 1", { drivers: [mssql] }),
    );
  const authority = `ca_file=${encodeURIComponent(cert)}`;
  await expect(connect("localhost", "")).rejects.toThrow(/self-signed/);
  await expect(connect("127.0.0.1", authority)).rejects.toThrow(/does not match/);
  expect(secure.logins).toBe(0);
  await connect("localhost", authority);
  await connect("localhost", "trust_server_certificate=true");
  expect(secure.logins).toBe(2);
});

test("without the driver, the error says what to import", async () => {
  await expect(runTask({ db: db.url }, sql("db", "select 1"))).rejects.toThrow(
    'Add import { mssql } from "zonda/mssql", and give sql() or transfer() the option { drivers: [mssql] }.',
  );
});
