import { once } from "node:events";
import { ProcessGroups } from "../../pool/process-groups.ts";
import { stoppedBy } from "../../pool/runner-call.ts";
import { runnerEnvironment } from "../../pool/runner-process.ts";
import { callFork, type PythonCallOptions } from "./fork-call.ts";
import { ForkListener } from "./fork-listener.ts";
import { ForkServer } from "./fork-server.ts";
import type { PythonCall, PythonResult } from "./protocol.ts";

export interface AirflowPythonOptions {
  /** A Python that has Airflow. */
  interpreter: string;
  /** What is withheld from runners is taken out of it here. */
  env: NodeJS.ProcessEnv;
  /** Those of a pool, so that its watchdog and its deadline hold for Python too. */
  groups?: ProcessGroups;
}

/** Makes calls in Python, each in a process of its own that has Airflow imported already. It starts at the first call. */
export class AirflowPython {
  readonly #options: AirflowPythonOptions;
  readonly #groups: ProcessGroups;
  readonly #listener = new ForkListener();
  #server: ForkServer | undefined;

  constructor(options: AirflowPythonOptions) {
    this.#options = options;
    this.#groups = options.groups ?? new ProcessGroups();
  }

  /** Never rejects. The time limit starts once Airflow is imported. */
  async call(call: PythonCall, options: PythonCallOptions): Promise<PythonResult> {
    const { signal } = options;
    const { interpreter, env } = this.#options;
    if (!this.#server?.isAlive) {
      const surroundings = { listener: this.#listener, groups: this.#groups };
      this.#server = ForkServer.spawn(interpreter, runnerEnvironment(env), surroundings);
    }
    const server = this.#server;
    const settled = new AbortController();
    const aborted = once(signal, "abort", { signal: settled.signal }).then(() => undefined);
    const fault = await Promise.race([server.started, aborted]).finally(() => settled.abort());
    if (fault) return { type: "failure", failure: { name: "RunnerError", message: fault } };
    if (signal.aborted) return { type: "failure", failure: stoppedBy(signal) };
    const fork = server.fork();
    await fork.started;
    if (!signal.aborted) return callFork(fork, call, options);
    fork.kill();
    return { type: "failure", failure: stoppedBy(signal) };
  }

  /** Kills all of its processes. Calls that are under way fail. */
  async close(): Promise<void> {
    this.#server?.kill();
    await this.#server?.ended;
    this.#listener.close();
    if (!this.#options.groups) this.#groups.close();
  }
}
