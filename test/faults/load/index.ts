import assert from "node:assert";
import type { Dag } from "zonda";
import { assetUpdates } from "./asset-updates.ts";
import { assets } from "./assets.ts";
import { backfills } from "./backfills.ts";
import { clears } from "./clears.ts";
import { events } from "./events.ts";
import { exclusive } from "./exclusive.ts";
import { keys } from "./keys.ts";
import { type DagSettings, kitOf } from "./kit.ts";
import { long } from "./long.ts";
import { marks } from "./marks.ts";
import { notifiers } from "./notifiers.ts";
import type { Part } from "./part.ts";
import { pipeline } from "./pipeline.ts";
import { probe } from "./probe.ts";
import { rates } from "./rates.ts";
import { schedule } from "./schedule.ts";
import { scripts } from "./scripts.ts";
import { state } from "./state.ts";
import { teardowns } from "./teardowns.ts";
import { webhooks } from "./webhooks.ts";

export const PARTS: Record<string, Part> = {
  pipeline,
  schedule,
  long,
  exclusive,
  keys,
  rates,
  clears,
  marks,
  backfills,
  assets,
  assetUpdates,
  events,
  notifiers,
  teardowns,
  webhooks,
  scripts,
  state,
};

export function partsOf(names = Object.keys(PARTS)): Part[] {
  return [probe, ...names.map((name) => PARTS[name] ?? assert.fail(`The load has no part "${name}".`))];
}

/** The deployed file calls this. */
export function dagsOf(names: string[] | undefined, settings: DagSettings): Dag[] {
  return partsOf(names).flatMap((part) => part.dags(kitOf(settings)));
}
