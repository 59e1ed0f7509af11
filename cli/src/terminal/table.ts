import stringWidth from "string-width";
import { pad, paint, truncate } from "./text.ts";

const GAP = "  ";
const NARROWEST_LAST_COLUMN = 20;

export interface TableOptions {
  head?: readonly string[];
  /** Only the last column is cut to fit, so that ids stay whole and can be copied. */
  width?: number;
}

/** Lines up cells that are already safe to print. */
export function table(body: readonly (readonly string[])[], { head, width = Infinity }: TableOptions = {}): string {
  const rows = head ? [head.map((title) => paint("dim", title)), ...body] : body;
  const widths = (rows[0] ?? [])
    .slice(0, -1)
    .map((_, column) => rows.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? "")), 0));
  const room = Math.max(NARROWEST_LAST_COLUMN, width - widths.reduce((sum, each) => sum + each + GAP.length, 0));
  const fit = (cell: string, column: number): string =>
    column < widths.length ? pad(cell, widths[column] ?? 0) : truncate(cell, room);
  return rows.map((row) => row.map(fit).join(GAP).trimEnd()).join("\n");
}

/** Labels and their values. A fact with nothing to say is left out. */
export function factTable(facts: Record<string, string | false | null | undefined>): string {
  return table(Object.entries(facts).flatMap(([label, value]) => (value ? [[paint("dim", label), value]] : [])));
}
