import pg from "pg";
import { expect, test } from "vitest";
import { ident, text, transfer } from "zonda";
import { startPostgres } from "../support/servers.ts";
import { raw, runTask, Subject, useDatabase } from "./harness.ts";

const utf8 = useDatabase(startPostgres);

async function databaseIn(encoding: string, name: string): Promise<Subject> {
  const admin = new pg.Client(utf8.url);
  await admin.connect();
  await admin.query(`create database ${name} encoding '${encoding}' template template0`).finally(() => admin.end());
  return Object.assign(new Subject(), { url: utf8.url.replace(/\w+$/, name) });
}

test.for([
  ["LATIN1", "Größe ñ", "€", "20AC"],
  ["WIN1251", "Привет", "é", "00E9"],
  ["EUC_JP", "日本語", "😀", "1F600"],
])("a database in %s keeps what it can, and names what it can't", async ([encoding, kept, lacked, point]) => {
  const db = await databaseIn(encoding, encoding.toLowerCase());
  const table = await db.table("v varchar(7)");
  const copy = (value: string) =>
    runTask(
      { from: utf8.url, to: db.url },
      transfer({ from: "from", query: text`select ${value} as v`, to: "to", table }),
    );
  await db.run(text`insert into ${ident(table)} values (${kept})`);
  await copy(kept);
  const fault = `The database's encoding is ${encoding}, which has no "${lacked}" (U+${point}).`;
  await expect(db.run(text`insert into ${ident(table)} values (${`a${lacked}`})`)).rejects.toThrow(fault);
  await expect(db.run(raw(`select '${lacked}'`))).rejects.toThrow(fault);
  await expect(copy(lacked)).rejects.toThrow(fault);
  const row = { v: kept, n: kept.length };
  expect(await db.run(`select v, length(v) as n from ${table}`)).toEqual([row, row]);
});

test("a script can't change the client's encoding, as a dump's does", async () => {
  const table = await utf8.table("v text");
  const script = `SET client_encoding = 'LATIN1'; insert into ${table} values ('é')`;
  await expect(utf8.run(script)).rejects.toThrow(/Statement 1 .*changes client_encoding/);
  await utf8.run(script.replace("LATIN1", "utf-8"));
  expect(await utf8.run(`select v from ${table}`)).toEqual([{ v: "é" }]);
});

test("text of no known encoding is refused, with a way to read it that works", async () => {
  const db = await databaseIn("SQL_ASCII", "unknown");
  const from = String.raw`from (select convert_from('\xe9'::bytea, 'SQL_ASCII') as name) t`;
  const { message } = await db.run(`select name ${from}`).catch((error) => error);
  const [, advised] = /SQL_ASCII, and it holds text.* as in (.*)\./.exec(message);
  expect(await db.run(`select ${advised} as name ${from}`)).toEqual([{ name: "é" }]);
});
