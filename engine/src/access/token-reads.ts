import type { Token } from "@zonda/prisma/database";
import { listing } from "../reads/listing.ts";

export type TokenRow = Omit<Token, "hash">;

export const listTokens = listing<TokenRow>({
  table: "Token",
  columns: ["name", "role", "createdAt", "createdBy", "expiresAt"],
  order: [["name", "text"]],
});
