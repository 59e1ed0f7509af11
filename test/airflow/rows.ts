import { readFileSync } from "node:fs";

export function recordedRows<Row>(file: string): Row[] {
  const lines = readFileSync(new URL(file, import.meta.url), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line) as Row);
}
