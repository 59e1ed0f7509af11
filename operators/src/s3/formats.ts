import type { SqlValue } from "../sql/driver.ts";

interface Format {
  contentType: string;
  header(names: readonly string[]): string;
  line(row: readonly SqlValue[], names: readonly string[]): string;
}

/** Beside the separators: what a reader might trim, or take for NULL, a BOM or the end of the data. */
const NEEDS_QUOTES = /[",\r\n]|^\s|\s$|^(|null|\\[N.])$/i;

export const FORMATS: Record<"csv" | "spreadsheet" | "jsonl", Format> = {
  csv: { contentType: "text/csv; charset=utf-8", header: csvLine, line: csvLine },
  spreadsheet: {
    contentType: "text/csv; charset=utf-8",
    // Without the mark, Excel would not read it as UTF-8.
    header: (names) => `\uFEFF${csvLine(names.map(keptAsText))}`,
    line: (row) => csvLine(row.map(keptAsText)),
  },
  jsonl: {
    contentType: "application/x-ndjson",
    header: () => "",
    line: (row, names) =>
      `{${names.map((name, index) => `${JSON.stringify(name)}:${jsonValue(row[index] ?? null)}`).join()}}\n`,
  },
};

/** A spreadsheet would run it as a formula, unless it is a plain number, as an exact decimal is. */
function keptAsText(value: SqlValue): SqlValue {
  if (typeof value !== "string" || /^-\d+(\.\d+)?$/.test(value)) return value;
  return /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
}

function csvLine(row: readonly SqlValue[]): string {
  return `${row.map(csvField).join()}\n`;
}

/** As in PostgreSQL's CSV, NULL is nothing and an empty string is `""`. */
function csvField(value: SqlValue): string {
  if (value === null) return "";
  const text = textOf(value);
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function jsonValue(value: SqlValue): string {
  if (value === null) return "null";
  const isBare = typeof value === "boolean" || typeof value === "bigint" || Number.isFinite(value);
  return isBare ? textOf(value) : JSON.stringify(textOf(value));
}

function textOf(value: NonNullable<SqlValue>): string {
  return value instanceof Uint8Array ? Buffer.from(value).toString("base64") : String(value);
}
