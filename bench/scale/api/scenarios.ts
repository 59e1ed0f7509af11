import type { Scenario } from "../scenario.ts";

export const API: Record<string, Scenario> = {};
