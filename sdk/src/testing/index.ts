export { realClock } from "./local/clock.ts";
export type { LocalRunOptions, OnlyTask } from "./local/options.ts";
export { runLocally } from "./local/run-locally.ts";
export { readGivenEvents } from "./local/memory-events.ts";
