import type { Readable, Writable } from "node:stream";
import type { TaskSpec } from "@zonda/core/dags";
import type { RemoteCommands } from "./commands.ts";

/** Gives each call of some queues a container of its own. */
export interface RunnerHosts {
  queues: readonly string[];
  /** Resolves once the relay is started. If it rejects, it leaves nothing. */
  open(request: HostRequest): Promise<RunnerHost>;
}

export interface HostRequest extends RemoteCommands {
  executionId: string;
  owner: { dagId: string; runId: string; taskId: string };
  wanted: TaskSpec["pod"];
  signal: AbortSignal;
  /** For the call's log. */
  say(this: void, text: string): void;
}

export interface RunnerHost {
  /** The relay's. */
  input: Writable;
  output: Readable;
  /** Ends `output`. */
  disconnect(): void;
  /** For an output that ended before the runner did. */
  whyLost(): Promise<string>;
  /** Resolves once nothing runs there, or the signal has aborted. */
  remove(signal: AbortSignal): Promise<void>;
}
