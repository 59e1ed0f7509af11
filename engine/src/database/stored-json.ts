import type { Prisma } from "@zonda/prisma/database";

// Prisma knows a JSON column only as JSON. What it holds is what the engine wrote, so these two convert it.

export function fromJson<T>(stored: Prisma.JsonValue): T {
  return stored as T;
}

export function asJson(value: object): Prisma.InputJsonValue {
  return value;
}
