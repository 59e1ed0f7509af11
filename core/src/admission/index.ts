export { admit, type RunDemand, type Usage } from "./admit.ts";
