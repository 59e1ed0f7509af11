import type { Token } from "@zonda/prisma/database";
import { Listing, type Page, type PageArguments } from "../reads/listing.ts";
import type { Session } from "./session.ts";

export type TokenRow = Omit<Token, "hash">;

const tokens = new Listing<TokenRow>({
  table: "Token",
  columns: ["name", "role", "createdAt", "createdBy", "expiresAt"],
  order: [["name", "text"]],
});

export function listTokens(session: Session, page: PageArguments): Promise<Page<TokenRow>> {
  return tokens.page(session, page);
}
