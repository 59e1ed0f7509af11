import { EventEmitter, on } from "node:events";
import { expect, test } from "vitest";
import { merged } from "./hints.ts";

function listen() {
  const [server, stop] = [new EventEmitter(), new AbortController()];
  const hints = merged(stop.signal, (options) => [on(server, "a", options), on(server, "b", options)]);
  return { server, stop, hints };
}

test("hints that come during a read are one, and an error ends them all", async () => {
  const { server, hints } = listen();
  const first = hints.next();
  for (const name of "ab") server.emit(name);
  expect((await first).done).toBe(false);
  for (const name of "abab") server.emit(name);
  expect((await hints.next()).done).toBe(false);

  const third = hints.next();
  server.emit("error", new Error("refused"));
  await expect(third).rejects.toThrow("refused");
  expect(server.eventNames()).toEqual([]);
});

test("nothing is read until every stream has begun", async () => {
  const { server, stop, hints } = listen();
  const first = hints.next();
  server.emit("a");
  await new Promise(setImmediate);
  stop.abort();
  await expect(first).rejects.toThrow("aborted");
});
