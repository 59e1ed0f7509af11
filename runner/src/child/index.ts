export { startRunner } from "./start.ts";
