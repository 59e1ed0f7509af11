import { aboutConnection, parseDefinition } from "../../connection.ts";
import { LIMITS } from "../../limits.ts";
import { Refusal } from "../../refusal.ts";
import { readConnectionFields } from "../connection-json.ts";
import type { ConnectionDefinition } from "../definition.ts";
import { parseExactJson } from "../exact-json.ts";
import { requireName } from "../names.ts";
import type { VariableDefinition } from "../variable.ts";
import { type Entry, faultAt } from "./entry.ts";
import { ASSIGNMENT, envEntries } from "./env-entries.ts";
import { jsonEntries } from "./json-entries.ts";
import { yamlEntries } from "./yaml-entries.ts";

/** From JSON or YAML. A value that is not a string is stored as JSON. */
export function readVariablesFile(text: string): Map<string, VariableDefinition> {
  return readFile("Variable", text, ({ json }) => {
    const { value, description, secrets, ...others } = fieldsOf(json) ?? {};
    // Airflow wraps a value that has a description, and so its exports can't tell that from JSON of this very shape.
    const about = description === "null" ? "" : description && parseExactJson(description);
    const copied = secrets && parseExactJson(secrets);
    const isList = Array.isArray(copied) && copied.every((each) => typeof each === "string");
    const hasOthers = Object.keys(others).length > 0 || (secrets !== undefined && !isList);
    if (!value || typeof about !== "string" || hasOthers) return { value: textOf(json) };
    return { value: textOf(value), ...(about && { description: about }), ...(isList && { secrets: copied }) };
  });
}

/** From JSON, YAML or lines of id=value. Each value is a URI, or has Airflow's fields. */
export function readConnectionsFile(text: string): Map<string, ConnectionDefinition> {
  return readFile("Connection", text, ({ name, json }) => {
    const fields = fieldsOf(json);
    if (!fields) return parseDefinition(name, textOf(json));
    const given = Object.entries(fields).map(([field, value]): [string, unknown] => {
      const isText = field === "extra" ? value !== "null" : !/^[n[{]/.test(value);
      return [field, isText ? textOf(value) : parseExactJson(value)];
    });
    return aboutConnection(name, () => readConnectionFields(Object.fromEntries(given)));
  });
}

function readFile<T>(kind: "Variable" | "Connection", text: string, read: (entry: Entry) => T): Map<string, T> {
  if (Buffer.byteLength(text) > LIMITS.importBytes) {
    throw new Refusal("INVALID", `The file is larger than the limit of ${LIMITS.importBytes / 2 ** 20} MiB.`);
  }
  const found = new Map<string, T>();
  const entries = entriesOf(kind, text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"));
  for (const entry of entries) {
    const { name, line } = entry;
    if (found.size >= LIMITS.secretsPerImport) {
      throw faultAt(line, `one import takes ${LIMITS.secretsPerImport} entries at most.`);
    }
    if (found.has(name))
      throw faultAt(line, `"${name}" is also on line ${entries.find((e) => e.name === name)?.line}.`);
    try {
      requireName(kind, name);
      found.set(name, read(entry));
    } catch (error) {
      throw error instanceof Refusal ? faultAt(line, error.message) : error;
    }
  }
  return found;
}

/** Its first line tells the format, so that a file needs no name. */
function entriesOf(kind: "Variable" | "Connection", text: string): Entry[] {
  const lines = text.split("\n").map((line) => (/^\s*(#|$)/.test(line) ? "" : line));
  const first = lines.findIndex(Boolean);
  const start = lines[first]?.trim();
  if (start === undefined) throw new Refusal("INVALID", "The file is empty.");
  try {
    if (/^([{[]|\/[/*])/.test(start)) return jsonEntries(lines.join("\n"));
    if (!ASSIGNMENT.test(start)) return yamlEntries(text);
    if (kind === "Connection") return envEntries(lines.join("\n"));
    throw faultAt(first + 1, "Variables are imported from JSON or YAML, and not from lines of name=value.");
  } catch (error) {
    throw error instanceof RangeError ? new Refusal("INVALID", "The file is nested too deeply.") : error;
  }
}

function fieldsOf(json: string): Record<string, string> | undefined {
  if (!json.startsWith("{")) return undefined;
  return Object.fromEntries(jsonEntries(json).map((field) => [field.name, field.json]));
}

function textOf(json: string): string {
  return json.startsWith('"') ? String(JSON.parse(json)) : json;
}
