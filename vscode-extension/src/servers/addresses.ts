import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Address, isOnThisMachine } from "@zonda/client/address";
import { ClientError } from "@zonda/client/client-error";
import { locator } from "@zonda/client/locate";
import type { ServerId } from "./server-id.ts";

export interface Tokens {
  get(key: string): PromiseLike<string | undefined>;
}

export function tokenKey(url: string): string {
  return `token ${url}`;
}

export function devFileOf(project: string): string {
  return join(project, ".zonda", "dev.json");
}

/** A saved token is looked up by the URL that it is about to be sent to, and a `zonda dev` gets only its own. */
export async function addressOf(id: ServerId, tokens: Tokens): Promise<Address> {
  if (id.kind === "url") {
    const token = await tokens.get(tokenKey(id.url));
    if (token === undefined) throw new ClientError("UNAUTHENTICATED", `No token is saved for ${id.url}.`);
    return { url: id.url, token };
  }
  // The locator would go on to the folders above.
  if (!existsSync(devFileOf(id.project))) throw new ClientError("NO_SERVER", "zonda dev is not running.");
  const address = await locator({ folder: id.project }, {})();
  if (isOnThisMachine(address.url)) return address;
  throw new ClientError("NO_SERVER", `${devFileOf(id.project)} names a server that is not on this machine.`);
}
