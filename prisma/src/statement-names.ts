import { createHash } from "node:crypto";

/** Each connection keeps every statement that it has prepared, so their number has a bound. */
export const maxPreparedStatements = 500;

/** `IN ($1,$2` and `VALUES (…), ($3`: the text changes with the length of a list, and would use up the names. */
const spelledOutList = /\bIN \(\$\d+,|\),\s*\(\$\d/i;

const unnamed = "";

/** From the text alone, so that no two processes give one name to different statements. */
export function statementName(sql: string): string {
  return `zonda_${createHash("sha256").update(sql).digest("hex").slice(0, 32)}`;
}

/** Names statements so that PostgreSQL parses each once. One text always has one name, whichever client sends it. */
export function statementNamer(): (query: { sql: string; args: unknown[] }) => string {
  const names = new Map<string, string>();
  return ({ sql, args }) => {
    // BEGIN, COMMIT and their like are quicker as simple queries.
    if (args.length === 0) return unnamed;
    if (!names.has(sql) && names.size < maxPreparedStatements && !spelledOutList.test(sql)) {
      names.set(sql, statementName(sql));
    }
    return names.get(sql) ?? unnamed;
  };
}
