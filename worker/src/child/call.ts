import { getEventListeners } from "node:events";
import type { Failure } from "@zonda/core/failure";
import type { Leftovers } from "./leftovers.ts";
import type { LoadedProgram } from "./loaded-program.ts";
import { type FromChild, failed, type Request, type Result } from "./protocol.ts";
import { RemoteServices } from "./services.ts";

export interface Surroundings {
  leftovers: Leftovers;
  send(message: FromChild): void;
  finish(result: Result, clean: boolean): void;
}

/** One call of users' code, and each of the ways in which it can end. */
export class Call {
  readonly remote: RemoteServices;
  readonly #program: LoadedProgram;
  readonly #surroundings: Surroundings;
  readonly #abort = new AbortController();
  #isOver = false;

  constructor(program: LoadedProgram, surroundings: Surroundings) {
    this.#program = program;
    this.#surroundings = surroundings;
    this.remote = new RemoteServices((message) => surroundings.send(message));
  }

  async make(request: Request): Promise<void> {
    const program = this.#program;
    const result = await this.#perform(request).catch((error: unknown) => failed(program.failureOf(error)));
    const isSucceeding = request.type === "run" && result.type !== "failure";
    if (isSucceeding) this.remote.sendProgress();
    else this.remote.close();
    const finishing = {
      signal: this.#abort.signal,
      locate: program.positions.locate,
      isAsking: () => this.remote.isWaiting,
    };
    const { clean, failure } = await this.#surroundings.leftovers.inspect(isSucceeding ? finishing : undefined);
    if (failure) return this.#fail(failure);
    // A run must not find a top level that failed; a description is never asked for twice.
    this.#end(result, clean && (program.isLoaded || request.type === "describe"));
  }

  stop(reason: Failure): void {
    if (!this.#program.isLoaded) return this.#fail({ ...reason, source: this.#program.waitingAt });
    this.#abort.abort(new DOMException(reason.message, reason.name));
  }

  crashed(thrown: unknown, origin: NodeJS.UncaughtExceptionOrigin): void {
    const failure = this.#program.failureOf(thrown);
    const cause = origin === "unhandledRejection" ? "Unhandled rejection" : "Uncaught exception";
    this.#fail({ ...failure, message: `${cause}: ${failure.message}` });
  }

  exiting(code: number): void {
    const source = this.#program.failureOf(new Error()).source;
    this.#fail({ name: "ProcessExit", message: `It called process.exit(${code}) before it had finished.`, source });
  }

  /** Nothing in this process can wake the call any more. Returns whether the worker still might. */
  ranDry(): boolean {
    if (this.remote.isWaiting) return true;
    const { signal } = this.#abort;
    if (!signal.aborted && getEventListeners(signal, "abort").length > 0) return true;
    const message =
      "It awaits a promise that can never settle: no timer, connection or other work is left to settle it.";
    this.#fail({ name: "NeverSettled", message, source: this.#program.waitingAt });
    return false;
  }

  async #perform(request: Request): Promise<Result> {
    if (request.type === "describe") return this.#program.describe();
    if (!this.#program.isLoaded) {
      await this.#program.load();
      this.#surroundings.leftovers.noteLoaded();
    }
    return this.#program.run(request.assignment, {
      ...this.remote.services,
      signal: this.#abort.signal,
      locate: this.#program.positions.locate,
      pushXcom: (key, data) => this.remote.tell({ type: "xcom", key, data }),
    });
  }

  #fail(failure: Failure): void {
    this.#end(failed(failure), false);
  }

  #end(result: Result, clean: boolean): void {
    if (this.#isOver) return;
    this.#isOver = true;
    this.remote.close();
    this.#surroundings.finish({ ...result, ...this.#program.inclusions }, clean);
  }
}
