import { checkPool, storedRate, UNLIMITED_SLOTS } from "../../admission/pool-settings.ts";
import { invalid } from "../../errors/refusal.ts";
import { LIMITS } from "../../limits.ts";
import { type Entry, textOf } from "./entry.ts";

export interface GivenPool {
  name: string;
  slots: number;
  rate?: string | null;
  description?: string;
  /** How it will differ from what it was in Airflow. */
  notes: string[];
}

const FIELDS = ["slots", "description", "include_deferred", "team_name", "rate"];

/** The file may be another, with secrets in it, so a refusal quotes no value. */
export function poolOf(name: string, fields: Entry[]): GivenPool {
  const given = new Map(fields.map(({ name: field, json }) => [field, json === "null" ? undefined : textOf(json)]));
  const count = given.get("slots")?.trim() ?? "";
  if (!/^-?\d+(\.0+)?$/.test(count)) throw invalid(`"${name}" is no pool, since it has no whole number of slots.`);
  if (given.size < fields.length || fields.some((field) => !FIELDS.includes(field.name))) {
    throw invalid(`the pool "${name}" can only have ${FIELDS.join(", ")}, once each.`);
  }
  if ((given.get("include_deferred") ?? "false").toLowerCase() !== "false") {
    throw invalid(
      `the pool "${name}" has include_deferred, but in Zonda a task that waits holds no slot, so the pool would let more jobs be under way. To accept that, set it to false.`,
    );
  }
  const isUnlimited = Number(count) === UNLIMITED_SLOTS;
  const slots = isUnlimited ? LIMITS.poolSlots : Number(count);
  checkPool(name, slots);
  const notes = [
    isUnlimited && `"${name}" has no limit in the file, and so gets the most slots that a pool can have, ${slots}.`,
    name === "default_pool" && `"${name}" limits only the tasks that name it. A task with no pool takes no slot.`,
    given.get("team_name") && `"${name}" belongs to a team in the file. Here every DAG can use it.`,
  ].filter((note): note is string => Boolean(note));
  return {
    name,
    slots,
    rate: storedRate(given.get("rate")),
    description: given.get("description") || undefined,
    notes,
  };
}
