import type { Scenario } from "../scenario.ts";

export const DAGS: Record<string, Scenario> = {};
