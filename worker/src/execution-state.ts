import { invalid } from "@zonda/core/errors";
import { type Masker, secretsInState } from "@zonda/core/masking";
import { type Outcome, type RunFacts, type RunServices, StateBuffer, type StateUse } from "@zonda/core/runs";
import type { Engine } from "@zonda/engine";
import { readState, sealState } from "@zonda/engine/state";
import type { Lease } from "./lease.ts";

/** One execution's `ctx.state`. Its masker learns the secrets in what is read, and finds those in what is written. */
export class ExecutionState {
  readonly services: Pick<RunServices, "readState" | "writeState">;
  readonly #engine: Engine;
  readonly #lease: Lease;
  readonly #masker: Masker;
  readonly #buffer: StateBuffer;

  constructor(engine: Engine, lease: Lease, run: RunFacts, masker: Masker) {
    this.#engine = engine;
    this.#lease = lease;
    this.#masker = masker;
    this.#buffer = new StateBuffer(async (name) => {
      const stored = await lease.persist(() => readState(engine, run, name));
      masker.add(stored?.secrets ?? []);
      return stored;
    });
    const shown = (name: string): string => {
      if (masker.mask(name) === name) return name;
      throw invalid("The name of a state is shown to everyone, and can't hold a secret.");
    };
    this.services = {
      readState: async (name) => this.#buffer.readState(shown(name)),
      writeState: async (name, data) => {
        // The masker learns them now, since the output is searched before the state is sealed.
        secretsInState(shown(name), data, masker);
        return this.#buffer.writeState(name, data);
      },
    };
  }

  /** For the report, sealed. Nothing, if the planner would have no use for it. */
  async close({ type }: Outcome): Promise<StateUse | undefined> {
    const use = this.#buffer.close();
    if (!use || (type !== "success" && type !== "waiting")) return undefined;
    const writes = use.writes.map(({ name, data }) => ({
      name,
      data,
      secrets: secretsInState(name, data, this.#masker),
    }));
    return { ...use, writes: await this.#lease.persist(() => sealState(this.#engine, writes)) };
  }
}
