import type { Scenario } from "../scenario.ts";

export const RUNS: Record<string, Scenario> = {};
