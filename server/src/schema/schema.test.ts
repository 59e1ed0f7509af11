import { isEnumType, isInputObjectType, isObjectType, lexicographicSortSchema, printSchema } from "graphql";
import { expect, test } from "vitest";
import { schema } from "./schema.ts";

test("schema.graphql is the server's schema (update it with vitest -u)", async () => {
  await expect(`${printSchema(lexicographicSortSchema(schema))}\n`).toMatchFileSnapshot("../../../schema.graphql");
});

test("every type, field, argument and enum value has a description", () => {
  const parts = Object.values(schema.getTypeMap())
    .filter(({ name }) => !name.startsWith("__"))
    .flatMap((type) => {
      const fields = isObjectType(type) || isInputObjectType(type) ? Object.values(type.getFields()) : [];
      const inner = [
        ...fields,
        ...fields.flatMap((field) => field.args ?? []),
        ...(isEnumType(type) ? type.getValues() : []),
      ];
      return [type, ...inner.map(({ name, description }) => ({ name: `${type.name}.${name}`, description }))];
    });
  expect(parts.length).toBeGreaterThan(200);
  expect(parts.filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});
