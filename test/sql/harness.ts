import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Connection, parseConnection } from "@zonda/core/secrets";
import { afterAll, beforeAll } from "vitest";
import { type Builder, type Context, dag, jinja, type Operator, sql, type Text, text } from "zonda";
import { testDag } from "zonda/testing";
import { operationOf } from "../../sdk/src/authoring/operators/operation.ts";
import type { Flavour } from "./flavour.ts";
import { FLAVOURS } from "./flavours.ts";

/** What a test may put in place of the task's own. */
export type Overrides = Partial<Pick<Context, "signal" | "progress">>;

/** Runs an operator as the one task of a DAG, and gives its output or throws its error. */
export async function runTask<T>(
  connections: Record<string, string>,
  operator: Operator<T>,
  overrides: Overrides = {},
): Promise<T> {
  const operation = operationOf(operator);
  const body = operation?.body;
  if (body) operation.body = (call) => body({ ...call, ctx: { ...call.ctx, ...overrides } });
  const build = (d: Builder<object>): void => void d.task("only", operator);
  const { only } = (await testDag(dag("one", {}, build), { connections })).tasks;
  if (only?.error) throw only.error;
  return only?.output as T;
}

/** SQL that a test has put together itself. */
export function raw(source: string): Text {
  return text(Object.assign([source], { raw: [source] }));
}

/** A database under test, known to tasks as "db". */
export class Subject {
  url = "";

  get connection(): Connection {
    return parseConnection("db", this.url);
  }

  get flavour(): Flavour {
    const flavour = FLAVOURS[this.connection.type];
    if (!flavour) throw new Error(`test/sql/flavours.ts has nothing for "${this.connection.type}".`);
    return flavour;
  }

  async run(query: string | Text, overrides?: Overrides): Promise<Record<string, unknown>[]> {
    const { drivers, foldsUp } = this.flavour;
    const rows = await runTask({ db: this.url }, sql("db", query, { drivers }), overrides);
    if (!foldsUp) return rows;
    const folded = (name: string): string => (/^[A-Z][A-Z\d_]*$/.test(name) ? name.toLowerCase() : name);
    return rows.map((row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [folded(name), value])));
  }

  /** In Tokyo, where 4 March 2026 begins on the 3rd by UTC. */
  async runInTokyo(template: string): Promise<unknown> {
    const zoned = dag("one", { timezone: "Asia/Tokyo" }, (d) => d.task("only", sql("db", jinja(template))));
    const { only } = (await testDag(zoned, { connections: { db: this.url }, logicalDate: "2026-03-04" })).tasks;
    if (only?.error) throw only.error;
    return only?.output;
  }

  /** Makes an empty table, and gives its name. */
  async table(columns: string): Promise<string> {
    const name = `zonda_test_${randomUUID().slice(0, 8)}`;
    await this.run(`create table ${name} (${columns})`);
    return name;
  }

  /** For SQLite, whose journal exists while a transaction has changed something. */
  isWriting(): boolean {
    return existsSync(`${this.connection.host ?? this.connection.schema}-journal`);
  }

  async count(table: string): Promise<unknown> {
    return (await this.run(`select count(*) as n from ${table}`))[0]?.n;
  }
}

/** Starts a database for the tests of this file or group. */
export function useDatabase(start: () => Promise<{ url: string } & Partial<AsyncDisposable>>): Subject {
  const subject = new Subject();
  let started: Partial<AsyncDisposable> | undefined;
  beforeAll(async () => {
    const server = await start();
    [started, subject.url] = [server, server.url];
  });
  afterAll(() => started?.[Symbol.asyncDispose]?.());
  return subject;
}

export async function newSqlite(): Promise<{ url: string } & AsyncDisposable> {
  const folder = await mkdtemp(join(tmpdir(), "zonda sqlite #-"));
  return {
    url: JSON.stringify({ conn_type: "sqlite", host: join(folder, "test.db") }),
    [Symbol.asyncDispose]: () => rm(folder, { recursive: true, force: true }),
  };
}
