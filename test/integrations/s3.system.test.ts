import { randomBytes } from "node:crypto";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ListMultipartUploadsCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { dag, sql, text } from "zonda";
import { s3Download, s3Get, s3List, s3Put, s3Transform, s3Upload, sqlToS3, waitForS3Key } from "zonda/s3";
import { testDag } from "zonda/testing";
import { lakeExport, lakeLoad } from "../../examples/lake/lake.ts";
import { webServer } from "../operators/web-server.ts";
import { raw, runTask } from "../sql/harness.ts";
import { CHECKOUT, Project } from "../support/cli.ts";
import { startMariaDb } from "../support/mariadb.ts";
import { startS3 } from "../support/s3.ts";
import { startPostgres } from "../support/servers.ts";

const MORE_THAN_A_PART = 17 * 2 ** 20;

let s3, postgres, mariadb, connections, folder;
beforeAll(async () => {
  [s3, postgres, mariadb] = await Promise.all([startS3(), startPostgres(), startMariaDb()]);
  connections = { lake: s3.connection, orders_db: postgres.url, reports_db: mariadb.url };
  folder = await mkdtemp(join(tmpdir(), "zonda s3-"));
});
afterAll(() => Promise.all([s3?.stop(), postgres?.stop(), mariadb?.stop(), rm(folder, { recursive: true })]));

const lake = { connection: "lake", bucket: "lake" };
const at = (key) => ({ ...lake, key });
const run = (operator, overrides?) => runTask(connections, operator, overrides);
const put = (key, body = "x") => run(s3Put({ ...at(key), body }));
const unfinished = async () =>
  (await s3.client.send(new ListMultipartUploadsCommand({ Bucket: "lake" }))).Uploads ?? [];

/** A connection to a server that answers as `answer` says. */
async function standIn(answer) {
  return { lake: s3.connection.replace(s3.url, (await webServer(answer)).url) };
}

describe("objects", () => {
  test.each(["", "Zürich\r\n"])("the text %j comes back from an odd key", async (body) => {
    const key = "odd/a b+c%20?#ü.txt";
    expect(await put(key, body)).toBe(key);
    expect(await run(s3Get(at(key)))).toBe(body);
  });

  test("a listing gives odd keys as they were written", async () => {
    const keys = ["listed/Icon\r", "listed/a b+c%20ü"];
    for (const key of keys) await put(key);
    expect((await run(s3List({ ...lake, prefix: "listed/" }))).map(({ key }) => key)).toEqual(keys);
  });

  test("a URL is refused as a key, and a folder as a file", async () => {
    await expect(put("s3://lake/a")).rejects.toThrow("s3://lake/a is a URL");
    await expect(run(waitForS3Key({ ...lake, wildcard: "s3://lake/*" }))).rejects.toThrow("is a URL");
    await expect(run(s3Upload({ ...at("a"), path: folder }))).rejects.toThrow(`${folder} is a folder`);
  });

  test("a file of several parts goes up and comes down", async () => {
    const bytes = randomBytes(MORE_THAN_A_PART);
    await writeFile(join(folder, "up"), bytes);
    await run(s3Upload({ ...at("big"), path: join(folder, "up") }));
    const path = await run(s3Download({ ...at("big"), path: join(folder, "new", "down") }));
    expect((await readFile(path)).equals(bytes)).toBe(true);
    await expect(run(s3Get(at("big")))).rejects.toThrow("s3://lake/big is not UTF-8 text");
  });

  test("errors name the place", async () => {
    await expect(run(s3Get(at("nope")))).rejects.toThrow(/Reading s3:\/\/lake\/nope failed in "lake": .*HTTP 404/);
    await expect(run(s3Get({ ...at("a"), bucket: "s3://lake" }))).rejects.toThrow("name alone");
    await expect(run(s3Upload({ ...at("a"), path: join(folder, "nope") }))).rejects.toThrow("ENOENT");
    await expect(put("")).rejects.toThrow("key must name an object");
    await expect(run(s3Get(at("")))).rejects.toThrow("key must name an object");
  });

  test.each([{}, { "x-amz-checksum-crc32": "AAAAAA==" }])("a cut download leaves no file (%j)", async (headers) => {
    const cut = await standIn((response) => {
      response.writeHead(200, { "content-length": 100, ...headers }).write("half", () => response.destroy());
    });
    const download = s3Download({ ...at("a"), path: join(folder, "cut", "a") });
    await expect(runTask(cut, download)).rejects.toThrow("Reading s3://lake/a failed");
    expect(await readdir(join(folder, "cut"))).toEqual([]);
  });
});

describe("keys", () => {
  test("a listing follows its pages", async () => {
    const paged = await standIn((response, request) => {
      const page = request.url.includes("continuation-token=more")
        ? "<Contents><Key>b</Key><Size>2</Size></Contents>"
        : "<NextContinuationToken>more</NextContinuationToken><Contents><Key>a</Key><Size>1</Size></Contents>";
      response.end(`<ListBucketResult>${page}</ListBucketResult>`);
    });
    expect(await runTask(paged, s3List(lake))).toEqual([
      { key: "a", size: 1 },
      { key: "b", size: 2 },
    ]);
  });

  test("a wait ends on a key, a prefix or a wildcard, and not on a folder marker", async () => {
    const wait = (wanted) => run(waitForS3Key({ ...lake, ...wanted }, { every: "1m", timeout: "1m" }));
    await s3.client.send(new PutObjectCommand({ Bucket: "lake", Key: "in/", Body: Buffer.alloc(0) }));
    for (const wanted of [{ key: "in/a.csv" }, { prefix: "in/" }])
      await expect(wait(wanted)).rejects.toThrow("deadline");

    for (const key of ["in/a.csv", "in/b/c.csv", "in/a.csv.tmp"]) await put(key);
    expect(await wait({ key: "in/a.csv" })).toEqual(["in/a.csv"]);
    expect(await wait({ prefix: "in/a" })).toEqual(["in/a.csv", "in/a.csv.tmp"]);
    expect(await wait({ wildcard: "in/*.cs?" })).toEqual(["in/a.csv", "in/b/c.csv"]);
    await expect(wait({ key: "a", bucket: "nope" })).rejects.toThrow("The bucket does not exist");
    await expect(wait({})).rejects.toThrow("exactly one");
  });
});

describe("s3Transform", () => {
  const objects = { from: at("t/in"), to: at("t/out") };
  beforeAll(() => put("t/in", "abc"));

  test("writes what the function yields, to another key only", async () => {
    async function* shout(chunks) {
      for await (const chunk of chunks) yield String(chunk).toUpperCase();
    }
    expect(await run(s3Get(at(await run(s3Transform(objects, shout)))))).toBe("ABC");
    await expect(run(s3Transform({ ...objects, to: objects.from }, shout))).rejects.toThrow("one object");
  });

  test("a cancel discards the parts, even while the function is stuck", async () => {
    await put("t/out", "old");
    const cancel = new AbortController();
    async function* stuck() {
      yield Buffer.alloc(MORE_THAN_A_PART);
      expect(await unfinished()).toHaveLength(1);
      cancel.abort(new Error("Cancelled."));
      await expect.poll(unfinished).toEqual([]);
      isDiscarded = true;
    }
    let isDiscarded = false;
    await expect(run(s3Transform(objects, stuck), { signal: cancel.signal })).rejects.toThrow("Cancelled.");
    expect(isDiscarded).toBe(true);
    expect(await run(s3Get(objects.to))).toBe("old");
  });
});

describe("sqlToS3", () => {
  async function exported(query, format) {
    const { key } = await run(sqlToS3({ from: "orders_db", query, to: at("export"), format }));
    return run(s3Get(at(key)));
  }

  test("writes each value exactly, and binds holes", async () => {
    const query = text`select ${'a,"b"\n\'c'}::text as "x,y", '' as empty, null as none, 'NULL' as word, 1.10 as price,
      9007199254740993 as big, true as yes, 'NaN'::float8 as nan, 'hi'::bytea as bytes`;
    expect(await exported(query, "csv")).toBe(
      `"x,y",empty,none,word,price,big,yes,nan,bytes\n"a,""b""\n'c","",,"NULL",1.10,9007199254740993,true,NaN,aGk=\n`,
    );
    expect(await exported(query, "jsonl")).toBe(
      `{"x,y":"a,\\"b\\"\\n'c","empty":"","none":null,"word":"NULL","price":"1.10","big":9007199254740993,"yes":true,"nan":"NaN","bytes":"aGk="}\n`,
    );
  });

  test("no rows give a header, and what has no clear columns is refused", async () => {
    const formulas = `select '=1+1' as "@a", -1.50 as b, '-1+1' as c`;
    expect(await exported(formulas, "spreadsheet")).toContain("'@a,b,c\n'=1+1,-1.50,'-1+1\n");
    expect(await exported("select 1 as a where false", "csv")).toBe("a\n");
    await expect(exported("select 1 as a, 2 as a", "jsonl")).rejects.toThrow("two columns");
    await expect(exported("set local work_mem = '8MB'", "csv")).rejects.toThrow("gives rows");
  });

  test("a query that fails after a part was sent leaves the old object, and no parts", async () => {
    await put("export", "old");
    const query = "select repeat('x', 10000) as pad, 1 / (3000 - n) as q from generate_series(1, 3000) n";
    await expect(exported(query, "csv")).rejects.toThrow("division by zero");
    expect([await run(s3Get(at("export"))), await unfinished()]).toEqual(["old", []]);
  });
});

test("the lake example loads a day once its key is there, repeats nothing, and survives a bad object", async () => {
  const options = { connections, logicalDate: "2026-01-12" };
  const loaded = () => run(sql("reports_db", "select id, note, total, placed_at from orders order by id"));
  await run(sql("orders_db", raw(await readFile(join(CHECKOUT, "examples", "lake", "orders.sql"), "utf8"))));
  const early = dag("early", {}, (d) => d.task("wait", waitForS3Key(at("orders/2026-01-12.csv"), { timeout: "1m" })));
  expect((await testDag(early, options)).state).toBe("failed");

  const orders = [
    { id: 1, note: 'Ring twice, say "hello"\nand wait', total: "19.90", placed_at: "2026-01-12 08:30:00.123456" },
    { id: 2, note: "", total: "123456789012345678.91", placed_at: "2026-01-12 10:00:00" },
    { id: 9007199254740993n, note: null, total: null, placed_at: null },
  ];
  for (const _ of ["first", "again"]) {
    expect((await testDag(lakeExport, options)).tasks.export).toMatchObject({ output: { rows: 3 } });
    expect((await testDag(lakeLoad, options)).tasks.load).toMatchObject({ output: 3 });
    expect(await loaded()).toEqual(orders);
  }

  const good = Array.from({ length: 1_500 }, (_, index) => `${100 + index},2026-01-12\n`).join("");
  await put("orders/2026-01-12.csv", `id,day\n${good}7,someday\n`);
  expect((await testDag(lakeLoad, options)).tasks.load.error.message).toContain("Inserting rows 1001 to 1501");
  expect(await loaded()).toEqual(orders);

  // The built package, on a real engine, loads another day beside it.
  await using project = await Project.create();
  const lines = Object.entries(connections).map(([id, uri]) => `ZONDA_CONN_${id.toUpperCase()}='${String(uri)}'`);
  await project.write({ ".env": lines.join("\n") });
  await (await project.dev(join(CHECKOUT, "examples", "lake"))).prints(/Loaded .*lake_load/);
  for (const dagId of ["lake_export", "lake_load"]) {
    const { json } = await project.json("trigger", dagId, "--date", "2026-01-13", "--wait");
    expect(json.state).toBe("success");
    const log = await project.run("logs", dagId, json.runId, dagId.replace("lake_", ""));
    expect(log).toMatchObject({ code: 0, stdout: expect.not.stringContaining("NodeVersionSupportWarning") });
  }
  const next = { id: 4, note: "Zürich", total: "5.00", placed_at: "2026-01-13 12:00:00" };
  expect(await loaded()).toEqual(orders.toSpliced(2, 0, next));
});
