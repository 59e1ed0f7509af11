import { expect, test } from "vitest";
import { withoutIcons, withoutLinks } from "./plain-text.ts";

test("links and icons in users' text read the same, and are no longer markup", () => {
  const text = "see [this](command:quit) and [that](https://example.com) $(zap)";
  const plain = withoutIcons(withoutLinks(text));
  expect(plain).not.toMatch(/\]\(|\$\(/);
  expect(plain.replaceAll("\u200b", "")).toBe(text);
});
