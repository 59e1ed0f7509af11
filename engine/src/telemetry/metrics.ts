import { Registry } from "prom-client";
import type { Engine } from "../engine.ts";
import { countMilestones } from "./process-metrics.ts";
import { storedMetrics } from "./stored-metrics.ts";

export interface Metrics {
  contentType: string;
  text(): Promise<string>;
  stop(): void;
}

/** However many ask, the database is read at most this often. */
const FRESH_MS = 1_000;

/** A worker gives only what it has counted itself. A server adds the state of the whole installation. */
export function startMetrics(engine: Engine, role: "server" | "worker"): Metrics {
  const own = new Registry();
  const observer = countMilestones(own);
  engine.runs.observers.add(observer);
  let stored: Promise<Registry> | undefined;
  const forget = (): void => {
    stored = undefined;
  };
  return {
    contentType: own.contentType,
    async text() {
      if (role === "worker") return own.metrics();
      stored ??= storedMetrics(engine).finally(() => setTimeout(forget, FRESH_MS).unref());
      return Registry.merge([await stored, own]).metrics();
    },
    stop: () => void engine.runs.observers.delete(observer),
  };
}
