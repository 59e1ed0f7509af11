/** Each has an `id`, and a column `sealed`. */
export const SEALED_TABLES = ["Variable", "Connection", "CarriedSecrets", "ValueKey"] as const;
export type SealedTable = (typeof SEALED_TABLES)[number];

/** A condition in SQL. */
export const HAS_SECRETS = SEALED_TABLES.map((table) => `EXISTS (SELECT FROM "${table}")`).join(" OR ");

/** What a row's content is bound to. */
export function rowName(table: SealedTable, id: string): string {
  return `${table} "${id}"`;
}
