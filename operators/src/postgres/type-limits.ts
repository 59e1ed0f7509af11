import type { SqlColumn, SqlValue } from "../sql/driver.ts";
import type { SmallQuery } from "../sql/row-stream.ts";
import { fieldsOf } from "./fields.ts";
import { intervalLimit } from "./intervals.ts";
import { columnOf, OID } from "./values.ts";

const LONGEST_NAME = 63;
const SHAPES = /^(point|line|lseg|box|path|polygon|circle)$/;
// Before version 14, pg_range has no column for the multirange.
const TYPE = `SELECT typname, typtype, typbasetype::int8, typtypmod, (CASE WHEN typlen = -1 THEN typelem ELSE 0 END)::int8, typdelim,
  (SELECT rngsubtype::int8 FROM pg_range r WHERE rngtypid = t.oid OR to_jsonb(r) ->> 'rngmultitypid' = t.oid::text)
  FROM pg_type t WHERE t.oid = $1`;
const ATTRIBUTES = `SELECT atttypid::int8, atttypmod FROM pg_attribute JOIN pg_type t ON attrelid = typrelid
  WHERE t.oid = $1 AND attnum > 0 AND NOT attisdropped ORDER BY attnum`;

/** What a column keeps of a value, down to each element of an array, bound of a range and field of a row. */
export async function limitsOf(ask: SmallQuery, name: string, oid: number, modifier: number): Promise<SqlColumn> {
  const plain = columnOf({ name, dataTypeID: oid, dataTypeModifier: modifier });
  if (Object.keys(plain).length > 1 || oid === OID.text) return plain;
  const [[type, kind, base, baseModifier, element, delimiter, subtype] = []] = await ask(TYPE, [oid]);
  if (kind === "d") return limitsOf(ask, name, Number(base), Number(baseModifier));
  if (element) return listOf(await limitsOf(ask, name, Number(element), modifier), `{}${String(delimiter)}`);
  if (subtype) return listOf(await limitsOf(ask, name, Number(subtype), -1), "{}[](),");
  if (kind === "c") return rowOf(ask, name, oid);
  if (SHAPES.test(String(type))) return listOf({ name, floatBits: 64 }, "{}[]()<>,");
  switch (type) {
    case "vector":
      return listOf({ name, floatBits: 32 }, "[],");
    case "interval": {
      const lacks = intervalLimit(modifier);
      return { name, lacks: (value) => lacks(String(value)) };
    }
    case "money":
      return moneyOf(ask, name);
    case "name":
    case "char": {
      const most = type === "name" ? LONGEST_NAME : 1;
      const kept = type === "name" ? `${LONGEST_NAME} bytes` : "one byte";
      return { name, lacks: (value) => (Buffer.byteLength(String(value)) > most ? kept : undefined) };
    }
    default:
      return plain;
  }
}

function listOf(element: SqlColumn, separators: string): SqlColumn {
  if (Object.keys(element).length === 1) return element;
  return {
    name: element.name,
    // An array may begin with its bounds, as in [0:1]={a,b}.
    parts: (text) => fieldsOf(text.replace(/^[\s\d:[\]+-]*=/, ""), separators).map((field) => [field, element]),
  };
}

async function rowOf(ask: SmallQuery, name: string, oid: number): Promise<SqlColumn> {
  const columns: SqlColumn[] = [];
  for (const [type, modifier] of await ask(ATTRIBUTES, [oid])) {
    columns.push(await limitsOf(ask, name, Number(type), Number(modifier)));
  }
  return {
    name,
    parts(text) {
      const fields = fieldsOf(text.trim().slice(1, -1), ",");
      return columns.map((column, index) => [fields[index] ?? null, column]);
    },
  };
}

/** The server's `lc_monetary` decides its digits and its point. */
async function moneyOf(ask: SmallQuery, name: string): Promise<SqlColumn> {
  const [[digits, half] = []] = await ask("SELECT scale(0::money::numeric), 0.5::money::text");
  const ownPoint = /0(\D)5/.exec(String(half))?.[1] ?? ".";
  function lacks(value: SqlValue): string | undefined {
    const [text, point] = [String(value), typeof value === "string" ? ownPoint : "."];
    // There the point of "19.90" would be passed over, as a separator of thousands.
    if (point !== "." && /^-?\d+\.\d+$/.test(text)) return `money that is written with "${point}" for a point`;
    const fraction = /^\d*[1-9]/.exec(text.split(point)[1] ?? "")?.[0] ?? "";
    return fraction.length > Number(digits) || /\de-/.test(text)
      ? `${Number(digits)} digits after the point`
      : undefined;
  }
  return { name, lacks };
}
