import { invalid } from "@zonda/core/errors";
import {
  asGiven,
  boolean,
  identifier,
  listOf,
  options,
  type Reader,
  string,
  userFunction,
  wrong,
} from "../build/readers.ts";
import { atCallSite, callSite } from "../errors.ts";
import type { Operator } from "../operator.ts";
import { type KeepTextOptions, refuseKeptRefs } from "../text/keep-text.ts";
import { PROSE } from "../text/pieces.ts";
import { conditionStep } from "./condition.ts";
import type { OperatorDefinition } from "./definition.ts";
import { MadeOperator, type Operation } from "./operation.ts";
import { pollingSteps } from "./polling.ts";
import { triggerSteps, waitSteps } from "./wait-for.ts";

const hexColor: Reader<string> = (value, name) => {
  if (typeof value === "string" && /^#([\da-f]{3}){1,2}$/i.test(value)) return value;
  throw wrong(name, 'a colour such as "#e8710a"', value);
};

/** The part of a definition that `defineOperator` takes, and that is the same for every use of the operator. */
export const SHARED_READERS = {
  color: hexColor,
  keepText: listOf(string),
  textIsCode: boolean,
  listSeparator: string,
  checkText: userFunction,
  run: userFunction,
  start: userFunction,
  check: userFunction,
  cancel: userFunction,
};

const readDefinition = options({
  ...SHARED_READERS,
  args: asGiven,
  cleanUp: userFunction,
  copiesLog: boolean,
  condition: userFunction,
  waitFor: asGiven,
  trigger: asGiven,
  waitOptions: asGiven,
  checkDates: userFunction,
} satisfies Record<keyof OperatorDefinition, Reader<unknown>>);

type Definition = ReturnType<typeof readDefinition>;

/**
 * `defineOperator` for a function whose signature is your own. `maker` is that function, and `define` runs at once.
 * What `define` refuses, with a reader or with `invalid`, is a load error at the line that called `maker`.
 *
 * @example
 * function greet(name: Lazy<string>): Operator<string> {
 *   return makeOperator(greet, "greet", () => ({
 *     args: read.lazy(read.string)(name, "the name"),
 *     run: (resolved: string) => `Hello, ${resolved}`,
 *   }));
 * }
 */
export function makeOperator<T, A = unknown, H = unknown>(
  maker: (...args: never[]) => unknown,
  kind: string,
  define: () => OperatorDefinition<A, T, H>,
): Operator<T>;
export function makeOperator(
  maker: (...args: never[]) => unknown,
  kind: string,
  define: () => unknown,
): Pick<Operator<unknown>, "kind" | "then"> {
  return atCallSite(callSite(maker), `${kind}()`, () => {
    const definition = readDefinition(define(), "options");
    const { color, args, checkDates } = definition;
    const keeping = keepTextOptions(definition);
    if (keeping) refuseKeptRefs(args, keeping);
    const steps = stepsOf(identifier(kind, "kind"), definition);
    const verify: Operation["verify"] = (readDate) => {
      steps.verify?.(readDate);
      checkDates?.(readDate);
    };
    return new MadeOperator({ kind, color, args, keeping, ...steps, verify });
  });
}

export function keepTextOptions({
  keepText,
  checkText,
  textIsCode,
  listSeparator,
}: Definition): KeepTextOptions | undefined {
  if (keepText) {
    return {
      names: keepText,
      check: checkText,
      textIsCode: textIsCode ?? PROSE.textIsCode,
      listSeparator: listSeparator ?? PROSE.listSeparator,
    };
  }
  if ((checkText ?? textIsCode ?? listSeparator) === undefined) return undefined;
  throw invalid("name the arguments that hold text in keepText.");
}

function stepsOf(kind: string, definition: Definition): Omit<Operation, "kind"> {
  const { run, start, check, cancel, cleanUp, copiesLog, condition, waitFor, trigger, waitOptions } = definition;
  if ([run, check, condition, waitFor, trigger].filter(Boolean).length !== 1 || (!check && (start ?? cancel))) {
    throw invalid("give one of run, check, condition, waitFor and trigger. Only check goes with start and cancel.");
  }
  if (cleanUp && !cancel) throw invalid("cleanUp needs cancel, which cleans up after every other end.");
  if (check) return pollingSteps(kind, { start, check, cancel, cleanUp, copiesLog }, waitOptions);
  if (waitFor) return { ...waitSteps(kind, waitFor, waitOptions), onlyWaits: true };
  if (waitOptions !== undefined) throw invalid("it does not wait, so it takes only its arguments.");
  if (trigger) return triggerSteps(kind, trigger);
  if (condition) return { body: conditionStep(condition), onlyBranches: true };
  return { body: async ({ args, ctx }) => ({ output: await run?.(args, ctx) }) };
}
