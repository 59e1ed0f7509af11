import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { Duration, Lazy, Operator, WaitOptions } from "@zonda/sdk";
import { invalid, makeOperator, read } from "@zonda/sdk/operator-kit";

const readOptions = read.options({
  key: read.asGiven,
  schema: read.schema,
  lookback: read.asGiven,
  timeout: read.asGiven,
  onTimeout: read.asGiven,
});

/**
 * Waits for `client.sendEvent` with this name and key. The output is the event's data, as `schema` returns it.
 *
 * @example
 * d.task("paid", waitForEvent("order.paid", { key: d.params.orderId, schema: z.object({ cents: z.number() }) }));
 */
export function waitForEvent<S extends Schema = Schema>(
  name: string,
  options: Omit<WaitOptions, "every"> & {
    /** What the event is about, such as an order's id. Without one, it waits for an event that has none. */
    key?: Lazy<string | number>;
    /** The schema of the data. An event that it refuses is passed over, and the task's note says why. */
    schema?: S;
    /** How long before the run was made the event may have been sent. Default "1d", and at most "7d". */
    lookback?: Duration;
  } = {},
): Operator<Schema.InferOutput<S>> {
  return makeOperator(waitForEvent, "waitForEvent", () => {
    const { key, schema } = readOptions(options, "options");
    const { lookback, timeout, onTimeout } = options;
    const isKnown = key === undefined || typeof key === "string" || typeof key === "number";
    return {
      args: { name, key },
      waitFor: { type: "event", name, key: isKnown ? key : keyOf, schema, lookback },
      waitOptions: { timeout, onTimeout },
    };
  });
}

function keyOf({ key }: { key: unknown }): string | number {
  if (typeof key === "string" || typeof key === "number") return key;
  throw invalid(
    `waitForEvent(): the key must be a string or a number, and came to ${key === null ? key : typeof key}.`,
  );
}
