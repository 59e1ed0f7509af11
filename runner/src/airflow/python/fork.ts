import type { Socket } from "node:net";
import { StringDecoder } from "node:string_decoder";
import type { ProcessGroups } from "../../pool/process-groups.ts";
import { killTrees } from "../../pool/process-trees.ts";
import { type Exit, untilDrained } from "../../pool/runner-process.ts";
import { groupExists } from "../../pool/signals.ts";
import type { ForkListener } from "./fork-listener.ts";
import { type FromFork, type FromServer, type Greeting, readLines, sendLine } from "./protocol.ts";

const STOP_SIGNAL = "SIGUSR2";
/** How often to look for groups that have ended, whose ids may be given to others. */
const RELEASE_MS = 1_000;

export type ForkMessage = Exclude<FromFork, { type: "group" }> | FromServer;

/** A process that a fork server forks, as the operating system sees it. */
export class Fork {
  readonly token: string;
  /** Resolves once it is guarded and can be sent a call, or has ended without getting that far. */
  readonly started: Promise<void>;
  /** Resolves once it is gone, all that it started is killed, and all that it printed or sent is delivered. */
  readonly ended: Promise<Exit>;
  /** `socket` is where an answer goes, since the processes that it forks have channels of their own. */
  onMessage: (message: ForkMessage, socket: Socket) => void = () => {};
  onText: (text: string) => void = () => {};
  onEndOfOutput: () => void = () => {};
  readonly #groups: ProcessGroups;
  readonly #otherGroups = new Set<number>();
  readonly #sockets = new Set<Socket>();
  #pid: number | undefined;
  #channel: Socket | undefined;
  #hasOutput = false;
  #isKilled = false;
  #mayHaveChildren = true;
  #releaser: NodeJS.Timeout | undefined;
  #onStart = (): void => {};
  #onExit: (exit: Exit) => void = () => {};

  constructor(listener: ForkListener, groups: ProcessGroups) {
    this.#groups = groups;
    this.token = listener.expect((socket, greeting) => this.#accept(socket, greeting));
    this.ended = this.#cleanUpAfterExit().finally(() => listener.forget(this.token));
    this.started = new Promise((resolve) => {
      this.#onStart = resolve;
      void this.ended.then(() => resolve());
    });
  }

  get isAlive(): boolean {
    return !this.#isKilled;
  }

  send(message: unknown): void {
    if (this.#channel) sendLine(this.#channel, message);
  }

  /** Has the operator's `on_kill` called. */
  stop(): void {
    try {
      if (this.#pid !== undefined && !this.#isKilled) process.kill(this.#pid, STOP_SIGNAL);
    } catch {
      // It has just ended.
    }
  }

  kill(): void {
    const ids = [...(this.#pid === undefined || this.#isKilled ? [] : [this.#pid]), ...this.#otherGroups];
    this.#isKilled = true;
    if (ids.length > 0 && (this.#mayHaveChildren || this.#otherGroups.size > 0)) killTrees(ids);
    for (const id of ids) this.#groups.kill(id);
    this.#otherGroups.clear();
    clearInterval(this.#releaser);
  }

  /** For its fork server to say. */
  exited(exit: Exit): void {
    this.#onExit(exit);
  }

  #accept(socket: Socket, { purpose, pid }: Greeting): void {
    // Until it is sent a call, a fork ends when its channel does.
    if (this.#isKilled && this.#pid === undefined) return void socket.destroy();
    this.#sockets.add(socket.once("close", () => this.#sockets.delete(socket)));
    if (this.#pid === undefined) this.#groups.guard((this.#pid = pid));
    if (purpose === "output") this.#readOutput(socket);
    else {
      this.#channel ??= socket;
      readLines(socket, (message) => this.#receive(message, socket));
    }
    if (this.#channel && this.#hasOutput) this.#onStart();
  }

  #readOutput(socket: Socket): void {
    this.#hasOutput = true;
    const decoder = new StringDecoder();
    socket.on("data", (chunk: Buffer) => this.onText(decoder.write(chunk)));
    socket.once("end", () => this.onEndOfOutput());
  }

  #receive(message: FromFork | FromServer, socket: Socket): void {
    if (message.type === "group") return this.#guard(message.id);
    if (message.type === "done") this.#mayHaveChildren = message.hasChildren;
    this.onMessage(message, socket);
  }

  #guard(id: number): void {
    this.#otherGroups.add(id);
    this.#groups.guard(id);
    if (this.#isKilled) return this.kill();
    this.#releaser ??= setInterval(() => {
      for (const each of this.#otherGroups) {
        if (!groupExists(each) && this.#otherGroups.delete(each)) this.#groups.release(each);
      }
    }, RELEASE_MS).unref();
  }

  async #cleanUpAfterExit(): Promise<Exit> {
    const exit = await new Promise<Exit>((resolve) => (this.#onExit = resolve));
    this.kill();
    await untilDrained(Array.from(this.#sockets, (socket) => new Promise((resolve) => socket.once("close", resolve))));
    for (const socket of this.#sockets) socket.destroy();
    return exit;
  }
}
