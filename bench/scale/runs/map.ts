import type { Scenario } from "../scenario.ts";
import { measureOneRun } from "./one-run.ts";

const source = (size: number): string => `
import { deepStrictEqual } from "node:assert";
import { dag } from "zonda";

export default dag("large", {}, (d) => {
  const list = d.task("list", () => Array.from({ length: ${size} }, (_, i) => i));
  const double = d.map("double", { over: list.output }, ({ item }) => item * 2);
  d.task("check", { input: double.output }, ({ input }) => {
    deepStrictEqual(input, Array.from({ length: ${size} }, (_, i) => i * 2));
  });
});`;

/** One task makes a list, a map doubles each element, and a last task checks all the outputs. */
export const map: Scenario = {
  counts: "mapped instances",
  size: 100_000,
  measure: (size) => measureOneRun(source(size), size + 2),
};
