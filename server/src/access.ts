/** Each may do all that the ones before it may. */
export const ROLES = ["viewer", "operator", "admin"] as const;
export type Role = (typeof ROLES)[number];

export interface Caller {
  name: string;
  role: Role;
}

/** Who holds this token, if anyone does. */
export type Authenticate = (token: string) => Promise<Caller | undefined>;

export function hasRole({ role }: Caller, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

export async function callerOf(authorization: unknown, authenticate: Authenticate): Promise<Caller | undefined> {
  const token = typeof authorization === "string" ? /^Bearer +(\S+)$/i.exec(authorization)?.[1] : undefined;
  return token === undefined ? undefined : authenticate(token);
}
