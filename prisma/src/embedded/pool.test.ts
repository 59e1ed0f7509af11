import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { PGlite } from "@electric-sql/pglite";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { templateFile } from "../package-files.ts";
import { openPglitePool } from "./pool.ts";

const template = new File([await readFile(templateFile)], "template.tar.gz");
const errors = [];
const { pool, close } = await openPglitePool(
  () => PGlite.create({ loadDataDir: template }),
  (error) => errors.push(error),
);

afterAll(() => close());

async function connect() {
  const client = await pool.connect();
  return Object.assign(client, { [Symbol.dispose]: () => client.release(true) });
}

test("a query waits for another client's transaction, and sees none of it", async () => {
  await pool.query("CREATE TABLE isolated (n int)");
  using client = await connect();
  await client.query("BEGIN; INSERT INTO isolated VALUES (1)");
  const outside = pool.query("SELECT n FROM isolated");
  await client.query("INSERT INTO isolated VALUES (2)");
  await client.query("ROLLBACK");
  expect((await outside).rows).toEqual([]);
});

test("a client that closes inside a transaction is rolled back, even with a query on its way", async () => {
  await pool.query("CREATE TABLE abandoned (n int)");
  const client = await pool.connect();
  await client.query("BEGIN; INSERT INTO abandoned VALUES (1)");
  const commit = client.query("COMMIT");
  client.release(true);
  await expect(commit).rejects.toThrow("Connection terminated");
  expect((await pool.query("SELECT n FROM abandoned")).rows).toEqual([]);
});

test("clients share a prepared statement, whatever befalls one of them", async () => {
  const double = (value) => ({ name: "double", text: "SELECT $1::int * 2 AS n", values: [value] });
  const unserialisable = {
    toPostgres() {
      throw new Error("no text form");
    },
  };
  using first = await connect();
  using second = await connect();
  using third = await connect();

  await expect(first.query("BEGIN; SELECT 1 / 0")).rejects.toThrow("division by zero");
  await expect(first.query(double(1))).rejects.toThrow("transaction is aborted");
  await first.query("ROLLBACK");
  const results = await Promise.all([first.query(double(1)), second.query(double(2))]);
  expect(results.map(({ rows }) => rows)).toEqual([[{ n: 2 }], [{ n: 4 }]]);

  await expect(third.query(double("three"))).rejects.toThrow("invalid input syntax");
  await expect(second.query(double(unserialisable))).rejects.toThrow("no text form");
  for (const client of [first, second, third]) expect((await client.query(double(3))).rows).toEqual([{ n: 6 }]);
  await expect(pool.query({ ...double(1), text: "SELECT $1::int * 3" })).rejects.toThrow("already exists");
});

test("a notification reaches those who listen on its channel, once it is committed", async () => {
  using jobs = await connect();
  using runs = await connect();
  await jobs.query("-- Comments come first in BullMQ's statements.\nLISTEN Jobs;");
  await runs.query('LISTEN "Run ""events"""');
  const heard = Promise.all([once(jobs, "notification"), once(runs, "notification")]);

  await pool.query("BEGIN; NOTIFY jobs, 'rolled back'; ROLLBACK");
  await pool.query("SELECT pg_notify($1, 'a run')", ['Run "events"']);
  await pool.query("NOTIFY jobs, 'a job'");

  expect(await heard).toMatchObject([[{ payload: "a job" }], [{ payload: "a run" }]]);
});

test("carries a value of 40 MiB there and back", async () => {
  const value = Buffer.alloc(40 * 2 ** 20, "zonda");
  const { rows } = await pool.query("SELECT $1::bytea AS value", [value]);
  expect(value.equals(rows[0].value)).toBe(true);
});

test("lets timers run between queries", async () => {
  const timer = { fired: false };
  setTimeout(() => Object.assign(timer, { fired: true }), 1);
  for (let tries = 0; !timer.fired && tries < 10_000; tries++) await pool.query("SELECT 1");
  expect(timer.fired).toBe(true);
});

test("under 1,500 interleaved transfers that commit, fail or vanish, exactly the committed ones count", async () => {
  const accounts = 8;
  const account = fc.nat(accounts - 1);
  const ending = fc.constantFrom("commit", "commit", "rollback", "error", "close");
  const transfers = fc.sample(fc.record({ from: account, to: account, amount: fc.nat(99), ending }), {
    numRuns: 1500,
    seed: 7,
  });
  await pool.query(`CREATE TABLE account AS SELECT id, 0 AS balance FROM generate_series(0, ${accounts - 1}) id`);
  using listener = await connect();
  const announced = [];
  listener.on("notification", ({ payload }) => announced.push(Number(payload)));
  await listener.query("LISTEN transfers");

  // It reads and then writes, so any interleaving would lose an update.
  async function add(client, id, amount) {
    const { rows } = await client.query({ name: "read", text: "SELECT * FROM account WHERE id = $1", values: [id] });
    expect(rows[0].id).toBe(id);
    await client.query("UPDATE account SET balance = $2 WHERE id = $1", [id, rows[0].balance + amount]);
  }

  await Promise.all(
    transfers.map(async ({ from, to, amount, ending }, index) => {
      const client = await pool.connect();
      await client.query("BEGIN");
      await add(client, from, -amount);
      await client.query("SELECT pg_notify('transfers', $1)", [index]);
      await add(client, to, amount);
      if (ending === "error") await expect(client.query("SELECT 1 / $1", [0])).rejects.toThrow("division by zero");
      if (ending !== "close") await client.query(ending === "rollback" ? "ROLLBACK" : "COMMIT");
      client.release(ending === "close");
      const { rows } = await pool.query("SELECT $1::int AS index, sum(balance)::int AS total FROM account", [index]);
      expect(rows).toEqual([{ index, total: 0 }]);
    }),
  );

  const balances = Array.from({ length: accounts }, () => 0);
  const committed = [];
  for (const [index, { from, to, amount, ending }] of transfers.entries()) {
    if (ending !== "commit") continue;
    balances[from] -= amount;
    balances[to] += amount;
    committed.push(index);
  }
  const { rows } = await pool.query("SELECT balance FROM account ORDER BY id");
  expect(rows.map((row) => row.balance)).toEqual(balances);
  expect(announced.toSorted((a, b) => a - b)).toEqual(committed);
  expect(errors).toEqual([]);
});

test("outlives thousands of errors", async () => {
  for (let n = 0; n < 5000; n++) await expect(pool.query("SELECT 1 / $1", [0])).rejects.toThrow("division by zero");
  expect((await pool.query("SELECT 1 AS n")).rows).toEqual([{ n: 1 }]);
});
