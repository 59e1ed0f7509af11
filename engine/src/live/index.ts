export { type Changes, followChanges, SUBJECTS } from "./changes.ts";
