import { expect, test } from "vitest";
import { asset } from "../../authoring/asset.ts";
import type { Builder } from "../../authoring/builder.ts";
import { dag } from "../../authoring/dag.ts";
import { manifestOf } from "../../authoring/manifest.ts";
import { defineOperator } from "../../authoring/operators/define-operator.ts";
import { testDag } from "../../testing/test-dag.ts";
import { digestOf } from "./digest.ts";

const cache = { for: "1d" } as const;
const nothing = (): void => {};

test("values that differ have different digests", () => {
  const values = [
    [undefined, null, 0, -0, 1, 1n, "1", "number 1", true, Number.NaN, "", [], {}, [[]], [undefined], ["a", "b"]],
    [["a\nb"], { a: "b" }, { a: undefined }, new Map([["a", "b"]]), new Set(["a", "b"]), new Date(0), new Date(1)],
    [Buffer.from("a"), Buffer.from("b"), new Uint8Array([97])],
  ].flat();
  expect(new Set(values.map(digestOf)).size).toBe(values.length);
});

test("neither the order of keys nor sharing changes a digest", () => {
  const shared = { b: 1, c: [2] };
  expect(digestOf({ x: shared, y: shared })).toBe(digestOf({ y: { c: [2], b: 1 }, x: { b: 1, c: [2] } }));
});

test.each<[string, (d: Builder<unknown>) => unknown]>([
  ["it has no body", (d) => d.task("a", { cache })],
  ["sensor() waits", (d) => d.task("a", { cache }, defineOperator({ kind: "sensor", check: () => true })({}))],
  ["would not update its outlets", (d) => d.task("a", { cache, outlets: [asset("s3://b/k")] }, nothing)],
  ["it is a setup", (d) => d.task("b", { teardownOf: d.task("a", { cache }, nothing) }, nothing)],
  ["a teardown has to run", (d) => d.task("b", { cache, teardownOf: d.task("a", nothing) }, nothing)],
  ["cache.for", (d) => d.task("a", { cache: {} }, nothing)],
])("a cache does not load if %s", (message, build) => {
  expect(() => manifestOf(dag("d", {}, (d) => void build(d)))).toThrow(message);
});

test("in a test the body always runs", async () => {
  let calls = 0;
  const counted = dag("d", {}, (d) => d.task("a", { cache }, () => ++calls));
  expect([(await testDag(counted)).output, (await testDag(counted)).output]).toEqual([1, 2]);
});
