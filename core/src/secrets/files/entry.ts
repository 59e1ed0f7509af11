import { invalid, type Refusal } from "../../errors/refusal.ts";

/** One named thing in a file of any format. Its value is JSON text, in which no number has been rounded. */
export interface Entry {
  name: string;
  line: number;
  json: string;
  /** The fields of an object, or the items of a list. */
  inner(this: void): Entry[];
}

export const NOT_A_MAPPING = "it should map each name to its value, as Airflow's and Zonda's exports do.";

/** `fault` must quote nothing but a name, since all else may be a secret. */
export function faultAt(line: number, fault: string): Refusal {
  return invalid(`Line ${line}: ${fault}`);
}

/** Spaced as Python writes JSON, which is how Airflow had stored it. */
export function jsonObject(fields: [key: string, json: string][]): string {
  return `{${fields.map(([key, json]) => `${JSON.stringify(key)}: ${json}`).join(", ")}}`;
}

export function jsonList(items: string[]): string {
  return `[${items.join(", ")}]`;
}

/** A string as itself, and anything else as JSON. */
export function textOf(json: string): string {
  return json.startsWith('"') ? String(JSON.parse(json)) : json;
}
