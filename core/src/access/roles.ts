export const ROLES = ["viewer", "operator", "admin"] as const;
/** What a token may do. Each role may do all that the one before it may. */
export type Role = (typeof ROLES)[number];

export function hasRole({ role }: { role: Role }, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}
