// A connection's extra options, which Airflow stores now as strings and now as what they spell.
import type { Connection } from "@zonda/core/connection";
import type { Refusal } from "@zonda/core/refusal";
import { invalid } from "../build/mistake.ts";

export function unusable({ id }: Connection, reason: string): Refusal {
  return invalid(`The connection "${id}" ${reason}`);
}

export function textSetting(connection: Connection, key: string): string | undefined {
  const value = connection.extra[key] ?? "";
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") {
    return String(value) || undefined;
  }
  throw unusable(connection, `has a list or an object as its extra "${key}", which must be one value.`);
}

export function flagSetting(connection: Connection, key: string): boolean {
  const text = textSetting(connection, key) ?? "false";
  if (/^(true|1|false|0)$/i.test(text)) return /^[t1]/i.test(text);
  throw unusable(connection, `has an extra "${key}" that is neither true nor false.`);
}

/** `timeout`, which is in seconds. */
export function timeoutMs(connection: Connection): number | undefined {
  const text = textSetting(connection, "timeout");
  if (text === undefined) return undefined;
  const ms = Math.ceil(Number(text) * 1000);
  if (ms > 0 && ms < 2 ** 31) return ms;
  throw unusable(connection, 'has an extra "timeout" that is not a number of seconds.');
}

/** To ignore one of these would send a request another way than its author meant. */
export function refuseSettings(connection: Connection, ...keys: string[]): void {
  const key = keys.find((each) => connection.extra[each]);
  if (key) throw unusable(connection, `has the extra "${key}", which Zonda does not support.`);
}
