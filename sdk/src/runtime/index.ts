export { execute } from "./execute.ts";
export type { Host } from "./host.ts";
export type { Secrets } from "./secrets.ts";
export { toFailure } from "./to-failure.ts";
