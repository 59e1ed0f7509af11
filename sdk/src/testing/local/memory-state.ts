import type { Changes } from "@zonda/core/planner";
import { StateBuffer, type StateVersion, type StateView, type StateWriter } from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";

/** The state of a run that has it to itself. */
export class MemoryState implements StateView {
  readonly writers = new Map<string, StateWriter & { data: Encoded }>();
  readonly seen = new Map<string, StateVersion>();

  constructor(starting: ReadonlyMap<string, Encoded | null> = new Map()) {
    for (const [name, data] of starting) this.#put(name, data, "starting");
  }

  get count(): number {
    return this.writers.size;
  }

  get values(): Map<string, Encoded> {
    return new Map([...this.writers].map(([name, { data }]) => [name, data]));
  }

  buffer(): StateBuffer {
    return new StateBuffer(async (name) => this.writers.get(name));
  }

  apply({ state }: Changes): void {
    for (const { name, data, version } of state?.writes ?? []) this.#put(name, data, version);
    for (const { name, version } of state?.seen ?? []) this.seen.set(name, version);
  }

  #put(name: string, data: Encoded | null, version: string): void {
    if (data === null) this.writers.delete(name);
    else this.writers.set(name, { data, version, runId: "", run: "same" });
  }
}
