import { expect, test } from "vitest";
import { maxPreparedStatements, statementNamer } from "./statement-names.ts";

test("each text keeps a name of its own, up to the bound", () => {
  const nameOf = statementNamer();
  const queries = Array.from({ length: maxPreparedStatements + 10 }, (_, n) => ({ sql: `SELECT $1, ${n}`, args: [1] }));
  const names = queries.map(nameOf);
  expect(new Set(names.slice(0, maxPreparedStatements).filter(Boolean)).size).toBe(maxPreparedStatements);
  expect(new Set(names.slice(maxPreparedStatements))).toEqual(new Set([""]));
  expect(queries.map(nameOf)).toEqual(names);
});

test.each([
  { sql: "BEGIN", args: [] },
  { sql: 'SELECT * FROM "Dag" WHERE id IN ($1,$2)', args: [1, 2] },
  { sql: 'INSERT INTO "Dag" (id, file) VALUES ($1,$2), ($3,$4)', args: [1, 2, 3, 4] },
])("$sql is not prepared", (query) => {
  expect(statementNamer()(query)).toBe("");
});
