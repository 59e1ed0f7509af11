export { hasRole, type Role, ROLES } from "./roles.ts";
