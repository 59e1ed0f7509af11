import { expect, test } from "vitest";
import { dag, waitForEvent } from "zonda";
import { testDag } from "zonda/testing";
import { z } from "zod";

const signed = dag("signed", { params: z.object({ id: z.number().default(7) }) }, (d) => {
  const wait = () => waitForEvent("signed", { key: d.params.id, schema: z.string(), timeout: "3d" });
  const first = d.task("first", wait());
  return { first, beside: d.task("beside", wait()), second: d.task("second", { after: [first] }, wait()) };
});
const event = (data, key = "7") => ({ name: "signed", key, data });

test("a test's events are given out as a server would give them", async () => {
  const events = [event("another's", "8"), event(1), event("Ada"), event("Bob", 7)];
  expect((await testDag(signed, { events })).output).toEqual({ first: "Ada", beside: "Ada", second: "Bob" });
});

test("with a list of events a wait for another times out, and with none the test is refused", async () => {
  const { tasks } = await testDag(signed, { events: [event(1)] });
  expect(tasks.first.error.message).toMatch(/no event "signed" with the key "7" .* refused the event "events\[0\]"/);
  await expect(testDag(signed)).rejects.toThrow('waits for the event "signed" with the key "7"');
});

test.each([
  ["a b", {}, "An event's name is"],
  ["a", { key: "" }, "An event's key is"],
  ["a", { lookback: "8d" }, "lookback must be from 0 to 7 days"],
  ["a", { every: "1m" }, 'there is no option "every"'],
])("waitForEvent(%j, %j) is refused at load", (name, options, message) => {
  expect(() => waitForEvent(name, options)).toThrow(message);
});
