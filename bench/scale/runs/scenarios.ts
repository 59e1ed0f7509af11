import type { Scenario } from "../scenario.ts";
import { events } from "./events.ts";
import { fairness } from "./fairness.ts";
import { fanIn } from "./fan-in.ts";
import { keys } from "./keys.ts";
import { longSession } from "./long-session.ts";
import { map } from "./map.ts";
import { waiting } from "./waiting.ts";

export const RUNS: Record<string, Scenario> = {
  map,
  "fan-in": fanIn,
  waiting,
  events,
  fairness,
  keys,
  "long-session": longSession,
};
