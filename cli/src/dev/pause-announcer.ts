import type { Manifest } from "@zonda/core/dags";
import type { Engine } from "@zonda/engine";
import { pausedAmong } from "@zonda/engine/schedules";
import { unpauseAdvice } from "../remote/schedule.ts";
import { stateSymbol } from "../terminal/states.ts";
import { announce } from "./announce.ts";
import { listDagIds } from "./deploy-announcer.ts";

/** A schedule begins paused, which would otherwise look like one that does not work. Tells of each DAG once. */
export class PauseAnnouncer {
  readonly #engine: Engine;
  readonly #seen = new Set<string>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  async tell(manifests: readonly Manifest[]): Promise<void> {
    const fresh = manifests.flatMap(({ dagId, schedule }) => (schedule && !this.#seen.has(dagId) ? dagId : []));
    if (fresh.length === 0) return;
    const paused = await pausedAmong(this.#engine, fresh);
    for (const dagId of fresh) this.#seen.add(dagId);

    const [first, second] = paused;
    if (!first) return;
    const message = second
      ? "are paused. Switch a schedule on with: zonda dags unpause <dag>"
      : `is paused. ${unpauseAdvice(first)}`;
    announce(`${stateSymbol("scheduled")} ${listDagIds(paused)} ${message}`);
  }
}
