import type { Failure } from "@zonda/core/errors";
import { ProcessGroups } from "../../pool/process-groups.ts";
import { stoppedBy } from "../../pool/runner-call.ts";
import { runnerEnvironment } from "../../pool/runner-process.ts";
import { unlessAborted } from "../../pool/unless-aborted.ts";
import { callFork, type PythonCallOptions } from "./fork-call.ts";
import { ForkListener } from "./fork-listener.ts";
import { ForkServer } from "./fork-server.ts";
import { HeldFiles } from "./held-files.ts";
import { KeptServer } from "./kept-server.ts";
import type { PythonCall, PythonResult } from "./protocol.ts";

/** Longer than a runner's, since importing Airflow again takes seconds. */
const IDLE_MS = 10 * 60_000;
/** For a fork that ends before it is sent its call, as one does whose server has just died. */
const TRIES = 3;
const ANY_FOLDER = "";

export interface AirflowPythonOptions {
  /** A Python that has Airflow. */
  interpreter: string;
  /** What is withheld from runners is taken out of it here. */
  env: NodeJS.ProcessEnv;
  /** Those of a pool, so that its watchdog and its deadline hold for Python too. */
  groups?: ProcessGroups;
  /** How long a fork server is kept with no call. */
  idleMs?: number;
}

/** Makes calls in Python, each in a process of its own that has Airflow imported already. It starts at the first call. */
export class AirflowPython {
  readonly #options: AirflowPythonOptions;
  readonly #groups: ProcessGroups;
  readonly #listener = new ForkListener();
  readonly #servers = new Map<string, KeptServer>();
  readonly #heldFiles = new HeldFiles();
  /** Airflow's settings name a module of the user's, such as an XCom backend, so each folder needs its own import. */
  #importsUsersCode = false;
  #isClosed = false;

  constructor(options: AirflowPythonOptions) {
    this.#options = options;
    this.#groups = options.groups ?? new ProcessGroups();
  }

  /** Has Airflow imported, unless it is already. Gives the failure that a call would end with if that can't be done. */
  async prepare(folder: string, signal: AbortSignal): Promise<Failure | undefined> {
    const kept = await this.#serverFor(folder, signal);
    return kept instanceof KeptServer ? undefined : kept;
  }

  /** Never rejects. The time limit starts once Airflow is imported. The folder's files must never change. */
  async call(call: PythonCall, options: PythonCallOptions): Promise<PythonResult> {
    const { signal } = options;
    let fault = "";
    for (let tries = 0; tries < TRIES; tries++) {
      const kept = await this.#serverFor(call.folder, signal);
      if (!(kept instanceof KeptServer)) return { type: "failure", failure: kept };
      const holder = this.#heldFiles.holderFor(call, kept.server);
      using _server = kept.use();
      using _holder = holder?.use();
      const fork = holder ? holder.server.takeSpare() : kept.server.fork();
      await unlessAborted(fork.started, signal);
      if (signal.aborted) fork.kill();
      if (fork.isAlive) return await callFork(fork, call, options, (imports) => this.#heldFiles.note(call, imports));
      fault = (holder ?? kept).server.recentText;
    }
    const message = `No process could be started for it. ${fault}`.trim();
    return { type: "failure", failure: signal.aborted ? stoppedBy(signal) : { name: "RunnerError", message } };
  }

  /** Kills all of its processes. Calls that are under way fail. */
  async close(): Promise<void> {
    this.#isClosed = true;
    const servers = Array.from(this.#servers.values(), ({ server }) => server);
    for (const server of servers) server.kill();
    await Promise.all(servers.map(({ ended }) => ended));
    this.#listener.close();
    if (!this.#options.groups) this.#groups.close();
  }

  async #serverFor(folder: string, signal: AbortSignal): Promise<KeptServer | Failure> {
    let fault = "";
    // The second try also covers a signal for the worker, which Python can't ignore in its first moments.
    for (const key of this.#importsUsersCode ? [folder] : [ANY_FOLDER, ANY_FOLDER, folder]) {
      if (signal.aborted || this.#isClosed) break;
      if (fault && key === ANY_FOLDER && !/killed by SIG/.test(fault)) continue;
      const kept = this.#started(key);
      using _starting = kept.use();
      fault = (await (kept.server.isReady ? undefined : unlessAborted(kept.server.started, signal))) ?? "";
      if (fault || signal.aborted) continue;
      this.#importsUsersCode ||= key !== ANY_FOLDER;
      return kept;
    }
    return signal.aborted || this.#isClosed ? stoppedBy(signal) : { name: "RunnerError", message: fault };
  }

  #started(key: string): KeptServer {
    const found = this.#servers.get(key);
    if (found?.server.isAlive) return found;
    const { interpreter, env, idleMs = IDLE_MS } = this.#options;
    const surroundings = { listener: this.#listener, groups: this.#groups };
    const kept = new KeptServer(ForkServer.spawn(interpreter, key, runnerEnvironment(env), surroundings), idleMs);
    // In development each edit makes a new folder.
    for (const other of this.#servers.values()) if (other.idleMs > idleMs / 10) other.server.kill();
    this.#servers.set(key, kept);
    void kept.server.ended.then(() => this.#servers.get(key) === kept && this.#servers.delete(key));
    return kept;
  }
}
