import { checkOutput, LIMITS } from "@zonda/sdk/operator-kit";
import type { SqlBatch, SqlColumn, SqlValue } from "./driver.ts";
import { sizeOf } from "./values.ts";

/** Gathers the last result as objects. Rows that can't be an output are refused here, while nothing is committed. */
export async function outputOf(batches: AsyncIterable<SqlBatch>): Promise<Record<string, SqlValue>[]> {
  let output: Record<string, SqlValue>[] = [];
  let result: readonly SqlColumn[] | undefined;
  let bytes = 0;
  for await (const { columns, rows } of batches) {
    if (columns !== result) [result, output, bytes] = [columns, [], 0];
    const names = distinctNames(columns);
    const namesSize = sizeOf(names);
    for (const row of rows) {
      bytes += namesSize + sizeOf(row);
      if (bytes > LIMITS.valueBytes) {
        throw new Error(
          `The rows are larger than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB for an output. Select less, keep them in a table, or move them with transfer().`,
        );
      }
      output.push(Object.fromEntries(names.map((name, index) => [name, row[index] ?? null])));
    }
  }
  checkOutput(output, "The rows");
  return output;
}

export function distinctNames(columns: readonly SqlColumn[]): string[] {
  const names = new Set<string>();
  for (const { name } of columns) {
    if (names.has(name)) throw new Error(`The result has two columns named "${name}". Give each its own name with AS.`);
    names.add(name);
  }
  return [...names];
}
