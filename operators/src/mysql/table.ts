import type { SqlColumn, SqlTable } from "../sql/driver.ts";
import type { SmallQuery } from "../sql/row-stream.ts";

// Otherwise a 0 in an AUTO_INCREMENT column is replaced by a new number.
const SETUP = "SET sql_notes = 1, sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'NO_AUTO_VALUE_ON_ZERO')";
/** Out of range, truncated, a wrong value for its type, and too long. */
const CHANGES = new Set([1264, 1265, 1292, 1366, 1406]);

/** `hasWarnings` is about the last statement. */
export async function openTable(
  ask: SmallQuery,
  hasWarnings: () => boolean,
  table: string,
  written: readonly SqlColumn[],
): Promise<SqlTable> {
  await ask(SETUP);
  const described = await ask(`SHOW COLUMNS FROM ${table}`);
  return {
    // Even in strict mode, some of what is cut off gives only a note.
    async afterInsert() {
      const change = hasWarnings() && (await ask("SHOW WARNINGS")).find(([, code]) => CHANGES.has(Number(code)));
      if (change) throw new Error(`${String(change[2])}. Trim or round the value in the query, or widen the column.`);
    },
    // AUTO_INCREMENT moves by itself, but not a sequence of MariaDB's. SETVAL never moves one back.
    async finish() {
      for (const [name, , , , fallback] of described) {
        const sequence = /^nextval\((`.*`)\)$/.exec(String(fallback))?.[1];
        if (!sequence || !written.some((column) => column.name === name)) continue;
        const column = `\`${String(name).replaceAll("`", "``")}\``;
        const [ends = []] = await ask(`SELECT MIN(${column}), MAX(${column}) FROM ${table}`);
        for (const end of ends.map(String)) if (/^-?\d+$/.test(end)) await ask(`DO SETVAL(${sequence}, ${end})`);
      }
    },
  };
}
