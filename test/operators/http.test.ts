import { once } from "node:events";
import { LIMITS } from "@zonda/core/limits";
import { parseConnection } from "@zonda/core/secrets";
import { isServiceType, testServiceConnection } from "@zonda/operators/test-services";
import { expect, test } from "vitest";
import { http, text } from "zonda";
import { attempt, lastTask, outputOf } from "./attempt.ts";
import { sendJson, webServer } from "./web-server.ts";

const plain = () => webServer((response) => response.end("ok"));
const api = (fields: object) => ({ connections: { api: { conn_type: "http", ...fields } } });
const SECRETS = { login: "ada", password: "pä:ss", extra: { "X-Key": "k", timeout: 60 } };
const BASIC = `Basic ${Buffer.from("ada:pä:ss").toString("base64")}`;

test("JSON goes in and comes out, with big integers exact", async () => {
  const { url, received } = await webServer((response, { body }) => sendJson(response, body));
  const json = { id: 2n ** 64n + 1n, safe: 2 ** 53 - 1, price: 0.1 + 0.2, list: [null, "12345678901234567890"] };
  expect(await outputOf(http({ url, json }))).toEqual(json);
  expect(received).toMatchObject([{ method: "POST", headers: { "content-type": "application/json" } }]);
  await expect(outputOf(http({ url, json: { rows: [NaN] } }))).rejects.toThrow("json.rows[0] must be a JSON value");
});

test("a number that a float can't hold is its digits", async () => {
  const { url } = await webServer((response, { url }) => sendJson(response, url.slice(1)));
  const read = (json: string) => outputOf(http({ url: `${url}/${json}` }));
  for (const digits of ["12345678901234567.89", "1234567890.1234567891", "1e400", "-1E-400"])
    expect(await read(digits)).toBe(digits);
  expect(await read("[0.10000000000000001,1.5000000000000000000,0.0000000000000000,1e300]")).toEqual([
    0.1, 1.5, 0, 1e300,
  ]);
});

test("a list in the query repeats its name", async () => {
  const { url, received } = await plain();
  await outputOf(http({ url, query: { id: [1, "a&b"], none: [], all: true } }));
  expect(received).toMatchObject([{ url: "/?id=1&id=a%26b&all=true" }]);
});

test("a form is posted with its values encoded, whatever content type the connection has", async () => {
  const { url, received } = await plain();
  const form = { secret: text`${"a&b=ü c"}`, scope: ["x", 2], none: undefined };
  const setting = api({ host: url, extra: { "Content-Type": "application/json" } });
  await outputOf(http({ connection: "api", url: "/token", form }), setting);
  expect(received).toMatchObject([
    {
      method: "POST",
      headers: { "content-type": "application/x-www-form-urlencoded" },
      body: "secret=a%26b%3D%C3%BC+c&scope=x&scope=2",
    },
  ]);
  await expect(outputOf(http({ url, form, json: {} }))).rejects.toThrow("not both");
  await expect(outputOf(http({ url, form, method: "GET" }))).rejects.toThrow("can't send a form");
});

test("any other answer is text, in its own character set", async () => {
  const answers = {
    "/latin": ["text/csv; charset=iso-8859-1", Buffer.from("é", "latin1")],
    "/bom": ["application/ld+json", "\uFEFF[1]"],
    "/empty": ["application/json", ""],
    "/broken": ["application/json", "<html>"],
    "/image": ["image/png", Buffer.from([0x89, 0xff])],
  };
  const { url } = await webServer((response, { url }) =>
    response.setHeader("content-type", answers[url][0]).end(answers[url][1]),
  );
  const get = (path: string) => outputOf(http({ url: url + path }));
  expect([await get("/latin"), await get("/bom"), await get("/empty")]).toEqual(["é", [1], undefined]);
  await expect(get("/broken")).rejects.toThrow(/is not JSON.*<html>/);
  await expect(get("/image")).rejects.toThrow("is not text");
});

test("each of Airflow's ways to spell a connection leads to the same place", async () => {
  const { url, port, received } = await plain();
  for (const fields of [
    { host: `${url}/v1/` },
    { host: "http://127.0.0.1/v1", port, schema: "https" },
    { host: "127.0.0.1/v1", port, schema: "http" },
    { host: "127.0.0.1", port, schema: "v1" },
  ]) {
    await outputOf(http({ connection: "api", url: "/a?b=1", query: { c: "d e&" } }), api({ ...fields, ...SECRETS }));
    const request = received.pop();
    expect(request).toMatchObject({ url: "/v1/a?b=1&c=d%20e%26", headers: { authorization: BASIC, "x-key": "k" } });
    expect(request.headers).not.toHaveProperty("timeout");
  }
});

test("credentials go to another machine in the clear only if the connection says so", async () => {
  const { port, received } = await plain();
  // Only the connection is remote. The request goes to its absolute URL.
  const request = http({ connection: "api", url: `http://127.0.0.1:${port}` });
  const get = (fields: object) => outputOf(request, api({ host: "api.example.test", ...fields }));
  for (const secret of [{ login: "ada" }, { extra: { "X-Key": "k" } }]) {
    await expect(get(secret)).rejects.toThrow('Set its schema to "https"');
  }
  expect(received).toEqual([]);
  for (const fields of [{}, { ...SECRETS, schema: "http" }, { ...SECRETS, conn_type: "https" }]) {
    expect(await get(fields)).toBe("ok");
  }
});

test("an option of Airflow's that would not be obeyed is refused", async () => {
  const { url, received } = await plain();
  const get = (extra: object) => outputOf(http({ connection: "api", url: "/" }), api({ host: url, extra }));
  await expect(get({ srv_lookup: true })).rejects.toThrow('"srv_lookup", which Zonda does not support');
  await expect(get({ proxies: { "https://a.test": url } })).rejects.toThrow('"proxies.https://a.test"');
  expect(received).toEqual([]);
  expect(await get({ verify: "True", allow_redirects: true, srv_lookup: false, stream: true })).toBe("ok");
  expect(Object.keys(received[0].headers).join()).not.toMatch(/verify|redirects|srv|stream/);
});

test("a connection decides whether redirects are followed and statuses are checked", async () => {
  const { url } = await webServer((response, { url }) =>
    response.writeHead(url === "/end" ? 404 : 302, { location: "/end" }).end(url),
  );
  const get = (extra: object) => outputOf(http({ connection: "api", url: "/go" }), api({ host: url, extra }));
  expect(await get({ check_response: false })).toBe("/end");
  expect(await get({ check_response: false, allow_redirects: false })).toBe("/go");
  await expect(get({ max_redirects: 0 })).rejects.toThrow("limit of 0 times");
});

test.each([
  ["windows-1252", "80209368e994", "€ “hé”"],
  ["ISO-8859-1", "80e9", "€é"],
  ["Shift_JIS", "93fa967b", "日本"],
  ["utf-16le", "e900ac20", "é€"],
])("an answer in %s is decoded, also in an error", async (charset, hex, expected) => {
  const { url } = await webServer((response, { url }) =>
    response
      .writeHead(Number(url.slice(1)), { "content-type": `text/plain; charset=${charset}` })
      .end(Buffer.from(hex, "hex")),
  );
  expect(await outputOf(http({ url: `${url}/200` }))).toBe(expected);
  await expect(outputOf(http({ url: `${url}/500` }))).rejects.toThrow(`500 Internal Server Error: ${expected}`);
});

test("credentials go only to the connection's origin", async () => {
  const other = await webServer((response, { url }) =>
    response.writeHead(url === "/back" ? 302 : 200, { location: `${own.url}/end` }).end(),
  );
  const targets = { "/here": "/end", "/away": `${other.url}/back` };
  const own = await webServer((response, { url }) =>
    response.writeHead(targets[url] ? 302 : 200, { location: targets[url] ?? "" }).end(),
  );
  const get = (url: string, headers = {}) =>
    outputOf(http({ connection: "api", url, headers }), api({ host: own.url, ...SECRETS }));
  const seen = ({ received }) =>
    received
      .splice(0)
      .map(({ url, headers }) => [url, headers.authorization, headers["x-key"], headers["x-own"]].filter(Boolean));

  await get(`${own.url}/here`);
  expect(seen(own)).toEqual([
    ["/here", BASIC, "k"],
    ["/end", BASIC, "k"],
  ]);
  await get("/away", { "X-Own": "o" });
  expect([seen(own), seen(other)]).toEqual([[["/away", BASIC, "k", "o"], ["/end"]], [["/back"]]]);
  await get(`${other.url}/direct`);
  await get(`//127.0.0.1:${other.port}/x`);
  expect(seen(other)).toEqual([["/direct"]]);
});

test("a redirect keeps or drops the body as its status says, and a loop ends", async () => {
  const { url, received } = await webServer((response, { url }) =>
    response
      .writeHead(url === "/loop" ? 302 : Number(url.slice(1)) || 200, { location: url === "/loop" ? url : "/" })
      .end(),
  );
  for (const status of [301, 302, 303, 307]) await outputOf(http({ url: `${url}/${status}`, json: 1 }));
  const ends = received.filter(({ url }) => url === "/").map(({ method, body }) => method + body);
  expect(ends).toEqual(["POST1", "GET", "GET", "POST1"]);
  await expect(outputOf(http({ url: `${url}/loop` }))).rejects.toThrow("limit of 20");
});

test("a value stays one path segment, query value or header", async () => {
  const { url, received } = await plain();
  const value = "../a b?c=d&e#f%2F\\é";
  await outputOf(http({ url: text`${url}/x/${value}/y?q=${value}` }));
  await outputOf(http({ connection: "api", url: text`${`${url}/z`}` }), api({ host: url }));
  const encoded = encodeURIComponent(value);
  expect(received.map(({ url }) => url)).toEqual([
    `/x/${encoded}/y?q=${encoded}`,
    `/${encodeURIComponent(`${url}/z`)}`,
  ]);
  for (const id of ["..", ".", ""]) {
    await expect(outputOf(http({ url: text`${url}/users/${id}`, method: "DELETE" }))).rejects.toThrow(
      "a segment of the path",
    );
  }
  const { error } = await attempt(http({ url, headers: { A: "s3cret\r\nB: c" } }));
  expect(error.message).toBe("The header A holds a line break or another character that a header can't.");
  expect(received).toHaveLength(2);
});

test("a value that begins a URL can't swallow the rest, or be continued into another host", async () => {
  const { url, received } = await plain();
  for (const bad of [
    text`${`${url}/admin?`}/x`,
    text`${`${url}/admin#`}/x`,
    text`${"http://127.0.0"}.1:${new URL(url).port}/x`,
  ]) {
    await expect(outputOf(http({ url: bad }))).rejects.toThrow("must be a base URL");
  }
  await outputOf(http({ url: text`${`${url}/v1`}/x` }));
  expect(received.map(({ url }) => url)).toEqual(["/v1/x"]);
});

test("a Ref may be the URL, or the whole request", async () => {
  const { url } = await plain();
  const byUrl = await lastTask((d) => d.task("t", http({ url: d.task("a", () => url).output })));
  const whole = await lastTask((d) => d.task("t", http(d.task("a", () => ({ url })).output)));
  expect([byUrl.output, whole.output]).toEqual(["ok", "ok"]);
});

test("a status outside 2xx fails with the start of the body, and without the query", async () => {
  const { url } = await webServer((response) => response.writeHead(503).end(`try later\n${"padding\n".repeat(9_000)}`));
  const { error } = await attempt(http({ url: `${url}/a?key=s3cret` }));
  expect(error.message).toContain(`GET ${url}/a answered 503 Service Unavailable: try later`);
  expect(error.message.length).toBeLessThan(1_200);
  expect(await outputOf(({ call }) => call(http({ url })).catch(({ status }) => status))).toBe(503);
});

test("an answer past the limit is refused", async () => {
  const { url } = await webServer((response) => response.write(Buffer.alloc(LIMITS.responseBytes + 1)));
  expect((await attempt(http({ url }))).error.cause.message).toContain("limit of 32 MiB");
});

test("a time-out, the task's or the connection's, closes the request", async () => {
  const closed = [];
  const { url } = await webServer((response) => closed.push(once(response, "close")));
  const timeOuts = [
    async () => expect((await attempt(http({ url }), { timeout: "200ms" })).error.name).toBe("TimeoutError"),
    () =>
      expect(
        outputOf(http({ connection: "api", url: "/" }), api({ host: url, extra: { timeout: 0.2 } })),
      ).rejects.toThrow("longer than the connection's timeout"),
  ];
  for (const timeOut of timeOuts) {
    // On a busy machine the time can be up before the request is sent.
    while (closed.length === 0) await timeOut();
    await Promise.all(closed.splice(0));
  }
});

test("mistakes in the request are load errors", () => {
  expect(() => http({})).toThrow("url is required");
  expect(() => http({ url: "/", header: {} })).toThrow('Did you mean "headers"?');
  expect(() => http({ url: "/", query: { a: {} } })).toThrow("query.a must be a string");
});

test("a connection is tested with its credentials", async () => {
  const { url } = await webServer((response, { headers }) =>
    response.writeHead(headers.authorization ? 404 : 401).end(),
  );
  const tested = (fields: object) =>
    testServiceConnection(
      parseConnection("api", JSON.stringify({ conn_type: "http", ...fields })),
      new AbortController().signal,
    );
  await tested({ host: url, ...SECRETS });
  await expect(tested({ host: url })).rejects.toThrow("401");
  await expect(tested({})).rejects.toThrow('"api" has no host');
  expect(["http", "smtp", "slack", "postgres"].map(isServiceType)).toEqual([true, true, true, false]);
});
