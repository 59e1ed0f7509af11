import { get } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Served } from "../api/served.ts";

let api: Served;
beforeAll(async () => {
  api = await Served.start({ worker: false, loops: false });
});
afterAll(() => api[Symbol.asyncDispose]());

const open = (path: string) => fetch(api.url + path, { headers: { accept: "text/html" } });

test.each(["/", "/dags/a.js/runs/manual__2026-03-04T05:06:07.000+01:00", "/dags/health", "/dags/graphql?x=1"])(
  "%s is the page, which no other site may frame",
  async (path) => {
    const response = await open(path);
    expect(await response.text()).toContain('<div id="root">');
    const headers = Object.fromEntries(response.headers);
    expect(headers).toMatchObject({ "cache-control": "no-cache", "x-frame-options": "DENY" });
    expect(headers["content-security-policy"]).toMatch(
      /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
    );
    expect(headers["content-security-policy"]).not.toContain("unsafe");
    expect(headers).not.toHaveProperty("set-cookie");
  },
);

test("all that the page names is served from here, compressed, and cached for good", async () => {
  const paths = [...(await (await open("/")).text()).matchAll(/(?:src|href)="([^"]*)"/g)].map(([, path]) => path);
  const responses = await Promise.all(paths.map((path) => fetch(api.url + path)));
  expect(responses.map(({ headers }) => headers.get("content-type").split(";")[0])).toEqual([
    "image/svg+xml",
    "text/css",
    "text/javascript",
  ]);
  for (const response of responses) {
    expect(response.headers.get("cache-control")).toContain("immutable");
    expect(response.headers.get("content-encoding")).toBe("gzip");
    expect(await response.text()).not.toBe("");
  }
});

test("an asset is the same with no compression, and a condition that fails gets no asset's headers", async () => {
  const [path] = /\/assets\/[^"]*\.css/.exec(await (await open("/")).text());
  const plain = await fetch(api.url + path, { headers: { "accept-encoding": "identity" } });
  expect(plain.headers.get("content-encoding")).toBeNull();
  expect(await plain.text()).toBe(await (await fetch(api.url + path)).text());
  const { status, headers } = await fetch(api.url + path, { headers: { "if-match": '"other"' } });
  expect([status, headers.get("content-encoding"), headers.get("cache-control")]).toEqual([412, null, "no-store"]);
});

test("ELK's licence and the place of its source are served with it", async () => {
  expect(await (await open("/licenses.txt")).text()).toMatch(/github\.com\/kieler\/elkjs[^]*Eclipse Public License/);
});

test.each(["/assets/gone.js", "/assets/../../cli.js", "/assets/..%2f..%2fcli.js", "/assets/..", "/healthz"])(
  "%s is no file",
  async (path) => {
    // fetch would resolve the dots itself.
    const status = await new Promise((resolve) =>
      get(api.url, { path }, (response) => resolve(response.resume().statusCode)),
    );
    expect(status).toBe(404);
  },
);

test("the API keeps its paths, and its need of a token", async () => {
  expect(await (await open("/health")).text()).toBe("");
  expect((await api.post("{ dagTags }", undefined, "")).status).toBe(401);
});
