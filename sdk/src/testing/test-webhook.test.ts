import { expect, test } from "vitest";
import { z } from "zod";
import { loadErrorOf } from "../fixtures/load-error.ts";
import { dag } from "../index.ts";
import { testWebhook } from "./test-dag.ts";

const params = z.object({ repo: z.string(), tries: z.number().default(1), full: z.boolean().optional() });
const rules = [
  {
    when: { "body.ref": ["main", "next"], "body.deleted": false },
    params: { repo: "body.repos.0.name", tries: "headers.X-Tries", full: { value: true } },
  },
  { when: { "body.kind": "odd" }, params: { repo: "body.constructor.name", tries: "body.repos.length" } },
  {
    when: { "headers.x-kind": "pay" },
    event: { prefix: "shop.", from: "body.type" },
    key: "body.who",
    data: { n: "body.n" },
  },
];
const build = dag("build", { params, webhooks: { hook: { rules } } }, () => {});
const deliver = (body, headers?) => testWebhook(build, "hook", { body, headers });

test("the first rule that matches picks from the body and the headers", async () => {
  expect(await deliver({ ref: "next", deleted: false, repos: [{ name: "a" }] }, { "X-Tries": "3" })).toEqual({
    type: "run",
    params: { repo: "a", tries: 3, full: true },
  });
  expect(await deliver({ type: "paid", who: 42, n: 1, more: 2 }, { "x-kind": "pay" })).toEqual({
    type: "event",
    name: "shop.paid",
    key: "42",
    data: { n: 1 },
  });
  for (const body of [{ ref: "main" }, { ref: ["main"], deleted: false }, null, "main", undefined]) {
    expect(await deliver(body)).toEqual({ type: "ignore" });
  }
});

test("what a delivery lacks is named, and only what was sent can be picked", async () => {
  await expect(deliver({ kind: "odd", repos: [] })).rejects.toThrow('Wrong params for "build": repo is required.');
  await expect(deliver({ type: "paid" }, { "x-kind": "pay" })).rejects.toThrow('nothing at "body.who"');
  await expect(testWebhook(build, "hok", {})).rejects.toThrow('Did you mean "hook"?');
});

test.each([
  [{ rules: [{ params: { rep: "body.a" } }] }, 'webhooks.w.rules[0].params.rep is not a param. Did you mean "repo"?'],
  [{ rules: [{ params: {} }] }, "webhooks.w.rules[0].params.repo is required"],
  [{ rules: [{ params: { repo: "data.id" } }] }, "must be a path such as"],
  [{ rules: [{ params: { repo: "headers.Authorization" } }] }, "carries a token"],
  [{ rules: [{ when: { "body.a": undefined }, params: "body" }] }, 'when["body.a"] must be a string'],
  [{ rules: [{}] }, "needs `params` to start a run, or `event`"],
  [{ rules: [{ event: "e", params: "body" }] }, 'there is no option "webhooks.w.rules[0].params"'],
  [{ rules: [{ event: { from: "body.type" } }] }, "event.prefix is required"],
  [{ signature: { scheme: "strip", connection: "c" } }, 'Did you mean "stripe"?'],
  [{ signature: { scheme: "stripe" } }, "signature.connection is required"],
])("%j does not load", (w, message) => {
  expect(loadErrorOf(() => {}, { params, webhooks: { w } }).message).toContain(message);
});
