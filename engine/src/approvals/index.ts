export { listApprovals, readAnswer } from "./reads.ts";
