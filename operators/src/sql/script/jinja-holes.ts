// Airflow pastes what a hole prints, so a bare one may be meant as a value, a name or more SQL. Only what can have one
// meaning is let through.
import { type Outline, type Part, partText } from "@zonda/sdk";
import type { HoleValue } from "@zonda/sdk/operator-kit";
import type { SqlDialect } from "../driver.ts";

const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_$]*$/u;
const NAME_CHARACTERS = /^[\p{L}\p{N}_$]*$/u;
const QUOTED_NAME_CHARACTERS = /^[\p{L}\p{N}_$ .-]*$/u;
/** With a zero before it, "007" may as well be a code. */
const NUMBER = /^[+-]?(0|[1-9]\d*|(?=\.))(?:\.(\d+))?(e[+-]\d+)?$/i;
/** As `ds`, `ts`, `ts_nodash` and their like print it. */
const DATE =
  /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?)?$|^\d{8}T\d{6}(\.\d+)?([+-]\d{4})?$/;

/** A number with a point, whose digits a float might not keep. */
export class Decimal {
  readonly text: string;
  readonly precision: number;
  readonly scale: number;

  constructor(text: string, precision: number, scale: number) {
    this.text = text;
    this.precision = precision;
    this.scale = scale;
  }
}

export function isJinja(hole: Outline[number] | undefined): boolean {
  return hole?.type === "value" && hole.shown !== undefined;
}

/** What a Jinja hole outside quotes binds. `shown` tells the float 2.0 from 2, which would divide as an integer. */
export function bareValue(value: HoleValue, shown: string): HoleValue | Decimal {
  if (typeof value === "number" ? !shown.endsWith(".0") : typeof value !== "string") return value;
  const text = shown.trim();
  if (DATE.test(text)) return text;
  const [number, whole = "", fraction, exponent] = NUMBER.exec(text) ?? [];
  if (number && exponent) return Number(text);
  if (number && fraction) return new Decimal(text, whole.length + fraction.length, fraction.length);
  if (number) return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
  const asNumber = /^\d+$/.test(text) ? " For a number, write {{ x | int }}." : "";
  throw new Error(
    `a {{ }} outside quotes gives ${described(text)}, which could be meant as a value or as SQL. Write '{{ x }}' for a value, or {{ x | ident }} for a name.${asNumber}`,
  );
}

/** Pasted into `in ('{{ x }}')`, "a', 'b" is two values. Bound as one, it would match no row, and NOT IN every row. */
export function refuseQuotedList(hole: Part): void {
  if (!isJinja(hole) || !/'\s*,\s*'/.test(partText(hole))) return;
  throw new Error(
    "a {{ }} in IN ('…') gives a list with its own quotes, which would be bound as one value. Give it a list, as in IN ({{ x.split(',') }}) or IN ({{ var.json.x }}).",
  );
}

export function isPlainName(value: HoleValue): boolean {
  return typeof value === "string" && value.split(".").every((part) => IDENTIFIER.test(part));
}

/** The name that holes and the `texts` around them spell. It means what it would if it were pasted. */
export function spelledName(
  { texts, quoting }: { texts: readonly string[]; quoting: "author" | "none" | "dialect" },
  holes: readonly Part[],
  dialect: SqlDialect,
): string {
  const name = holes.map((hole, index) => texts[index] + partText(hole)).join("") + texts.at(-1);
  const fits = holes.every((hole, index) => {
    if (hole.type !== "value" || !/^(string|number|bigint)$/.test(typeof hole.value)) return false;
    if (quoting === "author") return QUOTED_NAME_CHARACTERS.test(partText(hole));
    // Only the start of a name may bring its schema.
    return NAME_CHARACTERS.test(index === 0 && texts[0] === "" ? partText(hole).replaceAll(".", "") : partText(hole));
  });
  if (!fits || (quoting !== "author" && !isPlainName(name))) {
    throw new Error(
      `a {{ }} stands where a table or column is named, and gives ${described(name)}, which is no plain name of letters, digits and _. Write the whole name as {{ name | ident }} or {{ ('events_' ~ day) | ident }}, and a list of names as {{ names | ident }}.`,
    );
  }
  if (quoting !== "dialect") return name;
  const parts = name.split(".");
  return parts.map((part) => dialect.quotePlainName?.(part) ?? dialect.quoteName(part)).join(".");
}

/** Neither escaped nor cut, since either would hide a secret from masking. */
function described(text: string): string {
  return text.length > 80 || text.includes("\n") ? "a long text" : `the text "${text}"`;
}
