import { lazy, options as optionsOf, type Reader, string, userFunction, wrong } from "../build/readers.ts";
import type { Context } from "../context.ts";
import type { Body, Operator } from "../operator.ts";
import type { Lazy } from "../ref.ts";
import { makeOperator } from "./operation.ts";
import { polling } from "./polling.ts";
import { type Ready, WAIT_READERS, type WaitOptions, waitPolicy } from "./wait-options.ts";

const FILE_EVERY_MS = 5_000;

const readOptions = optionsOf(WAIT_READERS);

const pattern: Reader<string> = (value, name) => {
  if (value === "") throw wrong(name, "a path or a pattern", value);
  return string(value, name);
};

/**
 * Calls `check` again and again, and holds no process and no slot in between. The first result that is not false or
 * nullish (0 and [] count) is the output. A check that throws fails the attempt.
 */
export function sensor<C = Context, T = unknown>(
  options: WaitOptions,
  check: (ctx: C) => T | Promise<T>,
): Body<C, Ready<T>> {
  return makeOperator(sensor, "sensor", () => {
    const waiting = waitPolicy(readOptions(options, "options"));
    const look = userFunction(check, "the check");
    return polling(waiting, ({ ctx }) => look(ctx));
  });
}

/**
 * Waits until a file matches, on the worker's machine. The output is the absolute paths of all that do, sorted.
 * A relative pattern is from the worker's working folder.
 */
export function waitForFile(glob: Lazy<string>, options: WaitOptions = {}): Operator<string[]> {
  return makeOperator(waitForFile, "waitForFile", () => ({
    args: lazy(pattern)(glob, "the glob"),
    ...polling(waitPolicy({ every: FILE_EVERY_MS, ...readOptions(options, "options") }), async ({ args }) => {
      const tinyglobby = await import("tinyglobby");
      // In a path that someone typed, as in "report (1).csv", these are no pattern.
      const escaped = pattern(args, "waitForFile(): the glob").replace(/(?<!\\)[()]/g, "\\$&");
      const files = await tinyglobby.glob(escaped, { absolute: true, expandDirectories: false });
      return files.length > 0 && files.sort();
    }),
  }));
}
