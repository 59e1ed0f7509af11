import type { Body, Context, Lazy, Operator, WaitOptions } from "@zonda/sdk/index";
import {
  encode,
  isFunction,
  lazy,
  makeOperator,
  options as optionsOf,
  polling,
  type Reader,
  type Ready,
  string,
  userFunction,
  WAIT_READERS,
  waitPolicy,
  wrong,
} from "@zonda/sdk/operator-kit";
import { matchFiles } from "./match-files.ts";

const FILE_EVERY_MS = 5_000;
/** Files this old need no second look. It leaves room for a network drive's clock to differ. */
const LONG_AT_REST_MS = 10 * 60_000;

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
    if (isFunction(options)) throw wrong("options", "an object", options, ' Write sensor({ every: "60s" }, check).');
    const waiting = waitPolicy(readOptions(options, "options"));
    const look = userFunction(check, "the check");
    return polling(waiting, ({ ctx }) => look(ctx));
  });
}

/**
 * Waits until a file matches, on the worker's machine, and the matches have not changed since the check before, so that
 * none is half written. The output is their absolute paths, sorted. A relative pattern is from the worker's working folder.
 */
export function waitForFile(glob: Lazy<string>, options: WaitOptions = {}): Operator<string[]> {
  return makeOperator(waitForFile, "waitForFile", () => ({
    args: lazy(pattern)(glob, "the glob"),
    wait: { type: "check" },
    waiting: waitPolicy({ every: FILE_EVERY_MS, ...readOptions(options, "options") }),
    onlyWaits: true,
    check: async ({ args, wait }) => {
      const { files, fingerprint, changedAt } = await matchFiles(pattern(args, "waitForFile(): the glob"));
      const handle = encode(fingerprint, "The handle");
      const isAtRest = (wait?.type === "check" && wait.handle === handle) || Date.now() - changedAt > LONG_AT_REST_MS;
      return files.length > 0 && isAtRest ? { output: files } : { wait: { type: "check", handle } };
    },
  }));
}
