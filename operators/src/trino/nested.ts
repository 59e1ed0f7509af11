import type { SqlColumn, SqlValue } from "../sql/driver.ts";
import { STRING_OR_NUMBER } from "../sql/values.ts";

/** Whether it is in quotes or not, the name of a row's field, and then its type. */
const FIELD = /^(?:"((?:[^"]|"")*)" |(?!(?:time|timestamp|interval) (?:with|day|year))(\w+) )?(.*)$/s;

/** The `parts` of an array, a map or a row, which is written as JSON. Nothing for any other type. */
export function partsOf(type: string, columnOf: (type: string) => SqlColumn): SqlColumn["parts"] {
  if (!/^(array|map|row)\(/.test(type)) return undefined;
  const walk = walkerOf(type, columnOf);
  // Numbers are read as text, to keep their digits.
  return (text) => walk(JSON.parse(text.replace(STRING_OR_NUMBER, (each) => (each[0] === '"' ? each : `"${each}"`))));
}

type Walk = (json: unknown) => [SqlValue, SqlColumn][];

function walkerOf(type: string, columnOf: (type: string) => SqlColumn): Walk {
  const [, kind, inner = ""] = /^(array|map|row)\((.*)\)$/s.exec(type) ?? [];
  if (!kind) {
    const column = columnOf(type);
    return (json) => (typeof json === "string" ? [[json, column]] : []);
  }
  const fields = argumentsOf(inner).map((argument) => {
    const [, quoted, bare, own = ""] = FIELD.exec(argument) ?? [];
    return { name: (quoted?.replaceAll('""', '"') ?? bare)?.toLowerCase(), walk: walkerOf(own, columnOf) };
  });
  return (json) => {
    if (typeof json !== "object" || json === null) return [];
    return Object.entries(json).flatMap(([key, value], index) => {
      if (kind === "array") return fields[0]?.walk(value) ?? [];
      if (kind === "map") return fields.flatMap(({ walk }, place) => walk(place === 0 ? key : value));
      const field = Array.isArray(json) ? fields[index] : fields.find(({ name }) => name === key.toLowerCase());
      if (!field) throw new Error(`a ${type} has no field "${key}", and would drop it.`);
      return field.walk(value);
    });
  };
}

/** Splits at the commas that are in no brackets or quotes. */
function argumentsOf(list: string): string[] {
  const found: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of `${list},`.matchAll(/"[^"]*"|[(),]/g)) {
    if (mark === "(") depth++;
    else if (mark === ")") depth--;
    else if (mark === "," && depth === 0) {
      found.push(list.slice(start, index).trim());
      start = index + 1;
    }
  }
  return found;
}
