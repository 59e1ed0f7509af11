import { types } from "node:util";
import { invalid } from "@zonda/core/errors";
import type { AirflowOperatorCall } from "@zonda/core/runs";
import { parseDuration } from "@zonda/core/time";
import { decode, isPlainObject } from "@zonda/core/values";
import type { Json, JsonObject } from "../python/index.ts";

/** For zonda_airflow/lone_operator.py. */
export function operatorInput({ classPath, args }: AirflowOperatorCall): JsonObject {
  return { class_path: classPath, arguments: tagged(decode(args)) };
}

/** Not the form of an XCom, in which data can name a class for Airflow to make. */
function tagged(value: unknown): Json {
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (value === undefined || value === null) return null;
  if (typeof value === "number") return Number.isFinite(value) ? value : ["float", String(value)];
  if (typeof value === "bigint") return ["int", String(value)];
  if (Array.isArray(value)) return ["list", Array.from(value, tagged)];
  if (types.isSet(value)) return ["set", Array.from(value, tagged)];
  if (types.isDate(value)) return ["datetime", value.toISOString()];
  if (types.isUint8Array(value)) return ["bytes", Buffer.from(value).toString("base64")];
  if (isPlainObject(value) && typeof value["$timedelta"] === "string")
    return ["timedelta", parseDuration(value["$timedelta"])];
  if (!types.isMap(value) && !isPlainObject(value)) throw invalid("Python has no form for one of the arguments.");
  const entries = types.isMap(value) ? [...value] : Object.entries(value);
  return ["dict", entries.filter(([, item]) => item !== undefined).map((entry) => entry.map(tagged))];
}
