export { type Claim, Claims } from "./claims.ts";
