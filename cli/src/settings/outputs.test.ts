import { resolve } from "node:path";
import { expect, test } from "vitest";
import { readSettings } from "./settings.ts";

test.each([
  ["s3://lake", { bucket: "lake", prefix: "" }],
  ["s3://lake/", { bucket: "lake", prefix: "" }],
  ["s3://lake/zonda/outputs/", { bucket: "lake", prefix: "zonda/outputs/" }],
  ["large outputs", { folder: resolve("large outputs") }],
])("the store %s", (text, location) => {
  expect(readSettings({ ZONDA_OUTPUT_STORE: text, ZONDA_OUTPUT_THRESHOLD: "1.5 MiB" })).toEqual({
    outputStore: location,
    outputThresholdBytes: 1_572_864,
  });
});

test.each(["s3://", "s3:/lake", "s3://key:secret@lake", "gs://lake", "~/outputs"])("%s is no store", (text) => {
  expect(() => readSettings({ ZONDA_OUTPUT_STORE: text })).toThrow("ZONDA_OUTPUT_STORE must be");
});

test.each(["64", "10b", "33MiB", "-1kB", "large"])("%s is no threshold", (text) => {
  expect(() => readSettings({ ZONDA_OUTPUT_STORE: "a", ZONDA_OUTPUT_THRESHOLD: text })).toThrow("from 1kB to 32MiB");
});

test("a threshold needs a store", () => {
  expect(() => readSettings({ ZONDA_OUTPUT_THRESHOLD: "1MB" })).toThrow("needs ZONDA_OUTPUT_STORE");
});
