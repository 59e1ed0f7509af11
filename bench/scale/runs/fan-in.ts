import type { Scenario } from "../scenario.ts";
import { measureOneRun } from "./one-run.ts";

const source = (size: number): string => `
import { deepStrictEqual } from "node:assert";
import { dag } from "zonda";

export default dag("large", {}, (d) => {
  const numbers = Array.from({ length: ${size} }, (_, i) => i);
  const outputs = numbers.map((i) => d.task("part-" + i, () => i).output);
  d.task("check", { input: outputs }, ({ input }) => deepStrictEqual(input, numbers));
});`;

/** Each task returns its number, and a last task takes all the outputs and checks them. */
export const fanIn: Scenario = {
  counts: "tasks into one",
  size: 10_000,
  measure: (size) => measureOneRun(source(size), size + 1),
};
