import { EventEmitter, once } from "node:events";
import { createRequire } from "node:module";
import { Agent, fetch } from "undici";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { http, slack } from "zonda";
import { outputOf, storedMessage } from "./attempt.ts";
import { proxyServer } from "./proxy-server.ts";
import { webServer } from "./web-server.ts";

/** The clock of undici's own time-outs. */
const { tick } = createRequire(import.meta.url)("undici/lib/util/timers.js");
const get = (host: string, extra: object = {}) =>
  outputOf(http({ connection: "api", url: "/a" }), { connections: { api: { conn_type: "http", host, extra } } });

beforeEach(() => {
  for (const name of ["http_proxy", "https_proxy", "no_proxy"]) {
    vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined);
  }
});
afterEach(() => void vi.unstubAllEnvs());

test.for([
  ["headers", false],
  ["body", false],
  ["headers", true],
])("the %s may take longer than 300 s (through a proxy: %s)", async ([late, isProxied]) => {
  const waiting = new EventEmitter();
  const { url } = await webServer((response, { url }) => {
    if (url === "/now") return response.end();
    if (late === "body") response.write("");
    return waiting.emit("request", response);
  });
  const output = get(url, { timeout: 3600, proxy: isProxied ? (await proxyServer()).url : undefined });
  const [response] = await once(waiting, "request");
  // With undici's defaults this one dies, which shows that the clock has moved.
  const dispatcher = new Agent();
  const control = fetch(url, { dispatcher }).then((answer) => answer.text());
  await once(waiting, "request");
  await (await fetch(`${url}/now`, { dispatcher })).text();
  for (let ticks = 0; ticks < 3; ticks++) tick(400_000);
  await expect(control).rejects.toMatchObject({ cause: { code: `UND_ERR_${late.toUpperCase()}_TIMEOUT` } });
  response.end("at last");
  expect(await output).toBe("at last");
  await dispatcher.destroy();
});

test("HTTP_PROXY and NO_PROXY are obeyed, and a connection's own settings come first", async () => {
  const [{ url, received }, usual, own] = await Promise.all([
    webServer((response) => response.end("ok")),
    proxyServer(),
    proxyServer(),
  ]);
  const counts = () => [usual.asked.length, own.asked.length];
  vi.stubEnv("HTTP_PROXY", usual.url.replace("http://", ""));
  expect(await outputOf(http({ url: `${url}/a` }))).toBe("ok");
  expect(usual.asked).toEqual([`GET ${url}/a`]);
  await get(url, { trust_env: false });
  await get(url, { proxies: { http: own.url } });
  expect(counts()).toEqual([1, 1]);
  vi.stubEnv("NO_PROXY", "example.test, 127.0.0.1");
  await get(url);
  await get(url, { proxy: own.url });
  expect(counts()).toEqual([1, 2]);
  expect(received.map(({ headers }) => headers["proxy-authorization"])).toEqual(Array(5).fill(undefined));
});

test("Slack goes through the environment's proxy, or its own", async () => {
  const [{ url }, usual, own] = await Promise.all([
    webServer((response) => response.end("ok")),
    proxyServer(),
    proxyServer(),
  ]);
  vi.stubEnv("http_proxy", usual.url);
  for (const extra of [{}, { proxy: own.url }]) {
    const connections = { s: { conn_type: "slackwebhook", password: `${url}/hook`, extra } };
    await outputOf(slack("s", { text: "Hi" }), { connections });
  }
  expect([usual.asked, own.asked]).toEqual([[`POST ${url}/hook`], [`POST ${url}/hook`]]);
});

test("a proxy that can't be used fails the request, and is neither passed over nor quoted", async () => {
  const [{ url, received }, proxy] = await Promise.all([webServer((response) => response.end()), proxyServer()]);
  expect(await get(url, { proxy: proxy.url.replace("p%40ss", "wrong") }).catch(storedMessage)).toMatch("(407)");
  vi.stubEnv("HTTP_PROXY", "http://ada:hunter2@127.0.0.1:port");
  expect(await get(url).catch(storedMessage)).toMatch(/^(?!.*hunter2).*HTTP_PROXY must be an http or https URL/s);
  expect(received).toEqual([]);
});
