import { expect } from "vitest";

/** Matches the client's error with this code and these words. */
export function refusal(code: string, words: string): Record<string, unknown> {
  return { name: "ClientError", code, message: expect.stringContaining(words) };
}
