import { eventKey, eventName } from "@zonda/core/dags";
import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import type { EventWanted } from "@zonda/core/runs";
import { decode } from "@zonda/core/values";
import { asGiven, duration, isFunction, options, schema as readSchema } from "../build/readers.ts";
import { declaredBy, describeIssues, jsonSchemaOf } from "../schemas.ts";
import type { Operation, Step } from "./operation.ts";

const DAY_MS = 86_400_000;

const readEventWait = options({ type: asGiven, name: asGiven, key: asGiven, schema: readSchema, lookback: asGiven });

/** The body and the check are one step: it goes through the task's events, oldest first, until the schema accepts one. */
export function eventWait(waitFor: unknown): Pick<Operation, "body" | "check"> {
  const { key: givenKey, schema, lookback, ...given } = readEventWait(waitFor, "waitFor");
  const name = eventName(given.name);
  const fixedKey = givenKey === undefined || isFunction(givenKey) ? "" : eventKey(givenKey);
  const lookbackMs = lookback === undefined ? DAY_MS : duration(lookback, "lookback");
  if (lookbackMs < 0 || lookbackMs > LIMITS.eventKeptMs)
    throw invalid(`lookback must be from 0 to ${LIMITS.eventKeptMs / DAY_MS} days, which is how long events are kept.`);

  const take: Step = async ({ args, wait, ctx, services }) => {
    // A key that holds a Variable could come out differently at a check.
    const key = wait?.type === "event" ? wait.key : isFunction(givenKey) ? eventKey(givenKey(args)) : fixedKey;
    const wanted: EventWanted = { name, key, lookbackMs, jsonSchema: schema && jsonSchemaOf(schema) };
    for (;;) {
      ctx.signal.throwIfAborted();
      const taken = await services.takeEvent(wanted);
      if (!("data" in taken)) {
        const note = taken.refused && `The schema refused the event "${taken.refused.id}": ${taken.refused.reason}.`;
        return { wait: { type: "event", name, key }, note };
      }
      const data = decode(taken.data);
      if (!schema) return { output: data };
      const result = await schema["~standard"].validate(data);
      if (!result.issues) return { output: declaredBy(schema, result.value) };
      wanted.refused = { id: taken.id, reason: describeIssues(result.issues) };
    }
  };
  return { body: take, check: take };
}
