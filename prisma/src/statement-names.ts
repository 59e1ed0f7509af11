/** Each connection keeps every statement that it has prepared, so their number has a bound. */
export const maxPreparedStatements = 500;

/** `IN ($1,$2` and `VALUES (…), ($3`: the text changes with the length of a list, and would use up the names. */
const spelledOutList = /\bIN \(\$\d+,|\),\s*\(\$\d/i;

const unnamed = "";

/** Names statements so that PostgreSQL parses each once. One text always has one name, whichever client sends it. */
export function statementNamer(): (query: { sql: string; args: unknown[] }) => string {
  const names = new Map<string, string>();
  return ({ sql, args }) => {
    // BEGIN, COMMIT and their like are quicker as simple queries.
    if (args.length === 0) return unnamed;
    if (!names.has(sql) && names.size < maxPreparedStatements && !spelledOutList.test(sql)) {
      names.set(sql, `zonda_${names.size}`);
    }
    return names.get(sql) ?? unnamed;
  };
}
