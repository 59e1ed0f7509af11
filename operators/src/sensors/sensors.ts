import type { Body, Context, Lazy, Operator, WaitOptions } from "@zonda/sdk";
import { makeOperator, read, type Reader, type Ready, wrong } from "@zonda/sdk/operator-kit";
import { matchFiles } from "./match-files.ts";

const FILE_EVERY = "5s";
/** Files this old need no second look. It leaves room for a network drive's clock to differ. */
const LONG_AT_REST_MS = 10 * 60_000;

const pattern: Reader<string> = (value, name) => {
  if (value === "") throw wrong(name, "a path or a pattern", value);
  return read.string(value, name);
};

/**
 * Calls `check` again and again, and holds no process and no slot in between. The first result that is not false or
 * nullish (0 and [] count) is the output. A check that throws fails the attempt.
 */
export function sensor<C = Context, T = unknown>(
  options: WaitOptions,
  check: (ctx: C) => T | Promise<T>,
): Body<C, Ready<T>>;
export function sensor(options: WaitOptions, check: unknown): unknown {
  return makeOperator(sensor, "sensor", () => {
    if (typeof options === "function")
      throw wrong("options", "an object", options, ' Write sensor({ every: "60s" }, check).');
    read.plainObject(options, "options");
    const look = read.function(check, "the check");
    return { waitOptions: options, check: (_, ctx) => look(ctx) };
  });
}

/**
 * Waits until a file matches, on the worker's machine, and the matches have not changed since the check before, so that
 * none is half written. The output is their absolute paths, sorted. A relative pattern is from the worker's working folder.
 */
export function waitForFile(glob: Lazy<string>, options: WaitOptions = {}): Operator<string[]> {
  return makeOperator(waitForFile, "waitForFile", () => ({
    args: read.lazy(pattern)(glob, "the glob"),
    waitOptions: { ...read.plainObject(options, "options"), every: options.every ?? FILE_EVERY },
    async check(args, { remembered, remember }) {
      const { files, fingerprint, changedAt } = await matchFiles(pattern(args, "waitForFile(): the glob"));
      remember(fingerprint);
      const isAtRest = remembered === fingerprint || Date.now() - changedAt > LONG_AT_REST_MS;
      return files.length > 0 && isAtRest && files;
    },
  }));
}
