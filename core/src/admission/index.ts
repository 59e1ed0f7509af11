export { admit, type RunDemand, type Usage } from "./admit.ts";
export { type CurrentLimits, isExclusive } from "./exclusive.ts";
