/** Each has an `id`, and a column `sealed`. */
export const SEALED_TABLES = ["Variable", "Connection", "CarriedSecrets"] as const;
export type SealedTable = (typeof SEALED_TABLES)[number];

/** What a row's content is bound to. */
export function rowName(table: SealedTable, id: string): string {
  return `${table} "${id}"`;
}
