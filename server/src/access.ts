import type { Role } from "@zonda/core/access/roles";

export interface Caller {
  name: string;
  role: Role;
}

/** Who holds this token, if anyone does. */
export type Authenticate = (token: string) => Promise<Caller | undefined>;

export async function callerOf(authorization: unknown, authenticate: Authenticate): Promise<Caller | undefined> {
  const token = typeof authorization === "string" ? /^Bearer +(\S+)$/i.exec(authorization)?.[1] : undefined;
  return token === undefined ? undefined : authenticate(token);
}
