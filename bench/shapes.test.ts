import { expect, test } from "vitest";
import { verify } from "./shapes.ts";

const check = (stamps: unknown[][]) => () => verify({ name: "fan-out", stages: [1, 2, 1] }, stamps, 10, 20);

test("a run whose tasks all ran in their turn is accepted", () => {
  expect(check([[11], [13, 12], [14]])).not.toThrow();
});

test.each([
  ["a task is missing", [[11], [12], [14]], "stage 1 of fan-out, 1 of 2"],
  ["a body left no result", [[11], [12, undefined], [14]], "stage 1 of fan-out, 1 of 2"],
  ["a task overtook one that it waits for", [[11], [12, 15], [14]], "stage 2 of fan-out, 0 of 1"],
  ["a result is from an earlier run", [[9], [12, 13], [14]], "stage 0 of fan-out, 0 of 1"],
  ["a task ran after the clock had stopped", [[11], [12, 13], [21]], "stage 2 of fan-out, 0 of 1"],
])("a run is refused if %s", (_, stamps, message) => {
  expect(check(stamps)).toThrow(message);
});
