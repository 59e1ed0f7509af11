export type { Part } from "./parts.ts";
