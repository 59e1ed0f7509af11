import { packageVersion } from "../pool/dist-program.ts";
import type { Exit, ProcessListener, StartedProcess } from "../pool/runner-process.ts";
import { type FromRelay, readFrames, type ToRelay, writeFrame } from "../protocol/frames.ts";
import type { ToChild } from "../protocol/messages.ts";
import type { RunnerHost } from "./hosts.ts";

const PING_EVERY_MS = 5_000;
/** How long a runner outlives its last ping. */
const ALIVE_FOR_MS = 60_000;
/** For a ping that was on its way. */
const MARGIN_MS = 5_000;

/** A runner in a container, as its relay tells of it. */
export class RemoteProcess {
  /** Resolves once the runner is gone and its container is removed. */
  readonly removed: Promise<void>;
  readonly #host: RunnerHost;
  readonly #frames: AsyncGenerator<FromRelay, void>;
  readonly #killAt: () => number;
  readonly #pings: NodeJS.Timeout;
  readonly #silence: NodeJS.Timeout;
  #onRemoved = (): void => {};
  #started: StartedProcess | undefined;

  /** `killAt` gives the time, by `performance.now()`, past which the runner must not live. */
  constructor(host: RunnerHost, killAt: () => number) {
    this.#host = host;
    this.#frames = readFrames(host.output);
    this.#killAt = killAt;
    this.#pings = setInterval(() => this.ping(), PING_EVERY_MS);
    this.#silence = setTimeout(() => host.disconnect(), ALIVE_FOR_MS);
    this.removed = new Promise((resolve) => (this.#onRemoved = resolve));
    this.ping();
  }

  ping(): void {
    this.#send({ type: "ping", aliveForMs: Math.max(0, Math.min(ALIVE_FOR_MS, this.#killAt() - performance.now())) });
  }

  /** The first thing to call. If it rejects, the container is removed. */
  async greeting(): Promise<Extract<FromRelay, { type: "hello" }>> {
    const frame = await this.#next();
    const version = packageVersion();
    if (frame?.type === "hello" && frame.version === version) return frame;
    const reason =
      frame?.type === "hello"
        ? `Its image has Zonda ${frame.version}, and must have its worker's, ${version}.`
        : await this.#host.whyLost();
    await this.#remove(AbortSignal.abort());
    throw new Error(reason);
  }

  /** There is only the one runner, however often this is called. */
  start(listener: ProcessListener): StartedProcess {
    return (this.#started ??= {
      ended: this.#follow(listener),
      send: (message: ToChild) => this.#send({ type: "message", message }),
      interrupt: () => this.#send({ type: "interrupt" }),
      kill: () => this.#send({ type: "kill" }),
      // They end with the container.
      releaseOtherGroups() {},
    });
  }

  async #follow(listener: ProcessListener): Promise<Exit> {
    for (let frame = await this.#next(); frame; frame = await this.#next()) {
      if (frame.type === "message") listener.message(frame.message);
      else if (frame.type === "text") listener.text(frame.text);
      else if (frame.type === "endOfOutput") listener.endOfOutput();
      else if (frame.type === "exit") {
        void this.#remove(AbortSignal.abort());
        return frame;
      }
    }
    // It may still be running, and no other attempt may start until it can't be.
    const surelyDead = AbortSignal.timeout(ALIVE_FOR_MS + MARGIN_MS);
    const lostBecause = await this.#host.whyLost();
    await this.#remove(surelyDead);
    return { code: null, signal: null, lostBecause };
  }

  /** Nothing, once the stream has ended or is garbled. */
  async #next(): Promise<FromRelay | undefined> {
    const next = await this.#frames.next().catch(() => undefined);
    if (!next || next.done) {
      this.#disconnect();
      return undefined;
    }
    this.#silence.refresh();
    return next.value;
  }

  #send(frame: ToRelay): void {
    if (this.#host.input.writable) writeFrame(this.#host.input, frame);
  }

  #disconnect(): void {
    clearInterval(this.#pings);
    clearTimeout(this.#silence);
    this.#host.disconnect();
  }

  async #remove(signal: AbortSignal): Promise<void> {
    this.#disconnect();
    await this.#host.remove(signal);
    this.#onRemoved();
  }
}
