import type { Manifest } from "@zonda/core/dags";
import { Masker } from "@zonda/core/masking";
import { expect, test } from "vitest";
import { maskedManifest } from "./masking.ts";

const SECRET = "tok-8c1f6e02b7";

test("a secret that the top level read is in no param's default, choices or description", () => {
  const properties = {
    url: { type: "string", default: `https://example.com/?t=${SECRET}`, description: `Uses ${SECRET}` },
    headers: { default: { auth: SECRET }, enum: [{ auth: SECRET }, {}] },
    size: { type: "integer", default: 5 },
  };
  const params = { jsonSchema: { type: "object", required: [], properties } };
  const manifest = { tasks: [], groups: [], docs: SECRET, params } as unknown as Manifest;
  const masked = maskedManifest(manifest, new Masker([SECRET]));
  expect(masked.docs).toBe("***");
  expect(masked.params?.jsonSchema).toEqual({
    type: "object",
    required: [],
    properties: { url: { type: "string", description: "Uses ***" }, headers: {}, size: properties.size },
  });
});
