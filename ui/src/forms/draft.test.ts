import { describe, expect, test } from "vitest";
import { z } from "zod";
import { readDraft, switchMode, EMPTY_DRAFT, WHOLE_JSON } from "./draft.ts";
import { fieldsOf } from "./fields.ts";

function fieldsFor(shape: z.ZodRawShape) {
  return fieldsOf(z.toJSONSchema(z.object(shape), { io: "input", unrepresentable: "any" }));
}

/** What one field makes of a text, or of being left alone. */
function read(schema: z.ZodType, text?: string) {
  const texts = new Map(text === undefined ? [] : [["x", text]]);
  const { value, problems } = readDraft(fieldsFor({ x: schema }), { texts });
  return value ?? problems.get("x");
}

test.each([
  ["text", z.string()],
  ["text", z.string().nullable()],
  ["number", z.int().min(1).nullish()],
  ["switch", z.boolean().default(true)],
  ["choice", z.boolean().optional()],
  ["choice", z.enum(["eu", "us"]).meta({ id: "Region" })],
  ["choice", z.union([z.literal(1), z.literal("all")])],
  ["date", z.iso.date()],
  ["instant", z.iso.datetime()],
  ["json", z.array(z.string())],
  ["json", z.union([z.string(), z.number()])],
  ["json", z.coerce.date()],
])("a schema gets the control %s", (kind, schema) => {
  expect(fieldsFor({ x: schema })).toMatchObject([{ name: "x", kind }]);
});

test("a schema that names no properties has no fields", () => {
  expect([null, true, {}, { type: "object" }].flatMap(fieldsOf)).toEqual([]);
});

describe("a field", () => {
  test.each([
    ["leaves an untouched default to the schema", z.number().default(5), undefined, {}],
    ["leaves out what is optional and empty", z.string().optional(), "", {}],
    ["keeps a text as it was typed", z.string(), " 007 ", { x: " 007 " }],
    ["can empty a text that has a default", z.string().default("a"), "", { x: "" }],
    ["can empty what may be null", z.number().nullable().default(5), "", { x: null }],
    ["reads a number", z.number(), " -1.5e3 ", { x: -1500 }],
    ["says no with a box that was never ticked", z.boolean(), undefined, { x: false }],
    ["keeps the type of a choice", z.literal([1, "1"]), "1", { x: 1 }],
    ["reads a time as UTC", z.iso.datetime(), "2026-03-04T14:30", { x: "2026-03-04T14:30:00Z" }],
    ["reads JSON", z.array(z.string()), '["a"]', { x: ["a"] }],
  ])("%s", (_, schema, text, value) => {
    expect(read(schema, text)).toEqual(value);
  });

  test.each([
    [z.string(), undefined, "needs a value"],
    [z.number().default(5), "", "needs a value"],
    [z.number(), "1,200", "must be a number"],
    [z.number(), "0x10", "must be a number"],
    [z.number(), "9007199254740993", "lose digits"],
    [z.array(z.number()), "[9007199254740993]", "lose digits"],
    [z.array(z.string()), "[a]", "not JSON"],
  ])("refuses case %#", (schema, text, why) => {
    expect(read(schema, text)).toContain(why);
  });
});

describe("the whole JSON", () => {
  const fields = fieldsFor({
    name: z.string(),
    region: z.enum(["eu", "us"]).default("eu"),
    limit: z.number().optional(),
    since: z.iso.datetime({ offset: true }).optional(),
  });

  test("begins with the defaults", () => {
    expect(readDraft(fields, switchMode(fields, EMPTY_DRAFT).draft).value).toEqual({ region: "eu" });
  });

  test("goes to the form and back unchanged", () => {
    const value = { name: "a\nb", region: "us", limit: 0, since: "2026-03-04T14:30:00Z" };
    const { draft } = switchMode(fields, { json: JSON.stringify(value) });
    expect(draft).toHaveProperty("texts");
    expect(readDraft(fields, switchMode(fields, draft).draft).value).toEqual(value);
  });

  test.each([
    '{"other": 1}',
    '{"region": "asia"}',
    '{"limit": "5"}',
    '{"since": "2026-03-04T14:30:00+01:00"}',
    "[]",
    "{",
  ])("stays JSON if the form would lose something of %s", (json) => {
    const { draft, problems } = switchMode(fields, { json });
    expect([draft, problems?.has(WHOLE_JSON)]).toEqual([{ json }, true]);
  });

  test("is not opened while a field is wrong", () => {
    expect(switchMode(fields, { texts: new Map([["limit", "many"]]) }).problems?.has("limit")).toBe(true);
  });
});
