import { expect, test } from "vitest";
import { Owner } from "./owner.ts";

test("an owner ends what it holds once, last first, and at once what it is given too late", () => {
  const ended = [];
  const owner = new Owner();
  const hold = (name) => owner.own({ dispose: () => ended.push(name) });
  hold("first");
  hold("second");
  owner.dispose();
  hold("late");
  owner.dispose();
  expect([ended, owner.signal.aborted]).toEqual([["second", "first", "late"], true]);
});
