import type { EventAddress } from "../dags/wait.ts";
import type { Encoded } from "../values/codec.ts";
import type { JsonSchema } from "../values/json-schema.ts";

export interface EventWanted extends EventAddress {
  /** How long before the run was made the event may have been sent. */
  lookbackMs: number;
  /** Says which parts of the data are secret. */
  jsonSchema?: JsonSchema;
  /** The event that it was last given, and why its schema would not have it. */
  refused?: { id: string; reason: string };
}

/** An event or, if there is none to give, the last that the task refused. */
export type EventTaken = { id: string; data: Encoded } | { refused?: EventWanted["refused"] };
