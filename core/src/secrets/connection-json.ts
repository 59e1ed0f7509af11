import { invalid } from "../errors/refusal.ts";
import { parseExactJson } from "../values/exact-json.ts";
import { isPlainObject } from "../values/storable.ts";
import { readConnectionUri } from "./connection-uri.ts";
import { type ConnectionDefinition, toDefinition } from "./definition.ts";

const FIELDS = ["conn_type", "host", "port", "login", "password", "schema", "extra", "description"];

export function readConnectionJson(text: string): ConnectionDefinition {
  const fields = parseExactJson(text);
  if (!isPlainObject(fields)) throw invalid("it begins with { but is not JSON.");
  const { extra } = fields;
  return readConnectionFields({ ...fields, extra: isPlainObject(extra) ? JSON.stringify(extra) : extra });
}

/** From Airflow's names for the fields, or from a `uri` in place of them. */
export function readConnectionFields({ uri, ...fields }: Record<string, unknown>): ConnectionDefinition {
  const given = Object.keys(fields).filter((field) => (fields[field] ?? "") !== "");
  if (!given.every((field) => FIELDS.includes(field))) throw invalid(`its fields can only be ${FIELDS.join(", ")}.`);
  if ((uri ?? "") === "") return toDefinition({ ...fields, type: fields.conn_type });
  if (typeof uri !== "string") throw invalid("its uri is not text.");
  if (given.some((field) => field !== "description")) throw invalid("it has a uri as well as separate fields.");
  return toDefinition({ ...readConnectionUri(uri.trim()), description: fields.description });
}
