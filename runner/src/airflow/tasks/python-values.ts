// Between the JSON that Python sends and Zonda's values. That JSON is Airflow's own form of a value, in which
// zonda_airflow/exact_json.py has escaped what JavaScript would change.
import { types } from "node:util";
import {
  Annotated,
  decodeAnnotated,
  encode,
  type Encoded,
  isPlainObject,
  toJson,
  withoutDeclarations,
} from "@zonda/core/values";
import type { Json } from "../python/index.ts";

const MARK = "$python";
const DATETIMES = new Set(["datetime.datetime", "pendulum.datetime.DateTime"]);
const SETS = new Set(["builtins.set", "builtins.frozenset"]);
const UTC = ["UTC", "pendulum.tz.timezone.FixedTimezone", 1, true];

/** What Python needs beside the ordinary value. */
type Note = "float" | { keys: string[] } | { className: string; version: number } | { json: Json };

type Escaped =
  | { [MARK]: "int" | "float"; text: string }
  | { [MARK]: "dict"; entries: [string, Json][] }
  | { [MARK]?: undefined; __classname__?: unknown; __version__?: unknown; __data__?: Json };

/** Python gets exactly this JSON back from it, and every other reader the ordinary value. */
export function storedForm(json: Json | undefined, what: string): Encoded {
  return encode(annotated(json), what);
}

/** Numbers, bigints, Dates for datetimes, lists for tuples, and the fields of a dataclass. */
export function ordinaryValue(json: Json | undefined): unknown {
  return withoutDeclarations(annotated(json));
}

/** As an XCom, in which a Date is a datetime and a Set is a set. */
export function pythonForm(data: Encoded): Json {
  return escaped(decodeAnnotated(data), true);
}

/** For where Airflow has only JSON, such as a run's `conf`. */
export function plainPythonForm(data: Encoded): Json {
  return escaped(decodeAnnotated(data), false);
}

function annotated(json: Json | undefined): unknown {
  if (Array.isArray(json)) return json.map(annotated);
  if (!isPlainObject(json)) return json;
  const given = json as Escaped;
  const fields = (entries: [string, Json | undefined][]): unknown =>
    Object.fromEntries(entries.map(([key, field]) => [key, annotated(field)]));
  if (given[MARK] === "dict") return noted(fields(given.entries), { keys: given.entries.map(([key]) => key) });
  if (given[MARK] !== undefined) return given[MARK] === "int" ? BigInt(given.text) : noted(Number(given.text), "float");

  const { __classname__: className, __version__: version, __data__: data, ...others } = given;
  if (
    typeof className !== "string" ||
    typeof version !== "number" ||
    data === undefined ||
    Object.keys(others).length > 0
  )
    return fields(Object.entries(json));
  if (DATETIMES.has(className)) {
    const seconds = Number(Reflect.get(Object(ordinaryValue(data)), "timestamp"));
    return noted(new Date(Math.floor(Math.round(seconds * 1e6) / 1e3)), { json });
  }
  const inner = annotated(data);
  return noted(SETS.has(className) && Array.isArray(inner) ? new Set(inner) : inner, { className, version });
}

function noted(value: unknown, note: Note): Annotated {
  return new Annotated(value, note);
}

function escaped(root: unknown, isXcom: boolean): Json {
  const dict = (entries: [unknown, unknown][]): Json => {
    const fields = entries.flatMap(([key, field]) =>
      field === undefined ? [] : [[String(toJson(key)), visit(field)] as const],
    );
    const isEscaped = fields.some(([key]) => key === MARK || /^\d+$/.test(key));
    return isEscaped ? { [MARK]: "dict", entries: fields } : Object.fromEntries(fields);
  };
  const restored = (value: unknown, note: Note): Json => {
    if (note === "float") return float(Number(value));
    if ("json" in note) return note.json;
    if ("keys" in note) return dict(note.keys.map((key) => [key, Reflect.get(Object(value), key)]));
    return instance(note.className, note.version, visit(types.isSet(value) ? [...value] : value));
  };
  const visit = (value: unknown): Json => {
    if (value instanceof Annotated) return restored(value.value, value.note as Note);
    if (typeof value === "bigint") return { [MARK]: "int", text: String(value) };
    if (typeof value === "number") return Number.isFinite(value) ? value : float(value);
    if (Array.isArray(value)) return Array.from(value, visit);
    if (types.isSet(value)) return isXcom ? instance("builtins.set", 1, visit([...value])) : visit([...value]);
    if (types.isMap(value)) return dict([...value]);
    if (isPlainObject(value)) return dict(Object.entries(value));
    if (isXcom && types.isDate(value) && !Number.isNaN(value.getTime()))
      return instance("datetime.datetime", 2, { timestamp: value.getTime() / 1000, tz: UTC });
    return toJson(value) as Json;
  };
  return visit(root);
}

function float(value: number): Json {
  return { [MARK]: "float", text: Object.is(value, -0) ? "-0" : String(value) };
}

function instance(className: string, version: number, data: Json): Json {
  return { __classname__: className, __version__: version, __data__: data };
}
