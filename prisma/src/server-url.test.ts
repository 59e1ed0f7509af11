import pg from "pg";
import { expect, test } from "vitest";
import { readServerUrl } from "./server-url.ts";

test.each([
  ["postgres://u:p@a:1,b,[::1]:3/db", ["a:1", "b:5432", "::1:3"]],
  ["postgresql://u:p@/db?host=a,b&port=1,2", ["a:1", "b:2"]],
  ["postgres://u:p@ignored:7/db?host=a,b", ["a:7", "b:7"]],
  ["postgres://u:p@%2Frun%2Fpostgresql/db", ["/run/postgresql:5432"]],
  ["postgres://u:p@/db?host=/cloudsql/project:region:name", ["/cloudsql/project:region:name:5432"]],
  ["postgres://u:p@a/db?sslmode=require&sslnegotiation=direct&supa=base-pooler.x", ["a:5432"]],
])("%s leads to %j", (url, names) => {
  const { hosts } = readServerUrl(url);
  expect(hosts.map(({ name }) => name)).toEqual(names);
  for (const { connection } of hosts) {
    expect(new pg.Client({ ...connection, ssl: true })).toMatchObject({ user: "u", password: "p", database: "db" });
  }
});

test("the login and the driver's own parameters reach it unchanged", () => {
  const [{ connection }] = readServerUrl("postgres://me@site:a%2Fb,c@a,b/db?options=endpoint%3Dep-1").hosts;
  expect(new pg.Client(connection).connectionParameters).toMatchObject({
    user: "me@site",
    password: "a/b,c",
    options: "endpoint=ep-1",
  });
});

test("TLS is decided for each host", () => {
  const { hosts } = readServerUrl("postgres://localhost,db.invalid/db");
  expect(hosts.map(({ tls }) => tls !== undefined)).toEqual([false, true]);
});

test.each([
  ["host=a,b,c&port=1,2", "2 ports for 3 hosts"],
  ["port=70000", "must look like"],
  ["connect_timeout=soon", "connect_timeout must be"],
  ["channel_binding=yes", "channel_binding must be"],
])("?%s is refused", (query, reason) => {
  expect(() => readServerUrl(`postgres://a/db?${query}`)).toThrow(reason);
});
