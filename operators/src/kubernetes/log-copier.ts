import type { V1Pod } from "@kubernetes/client-node";
import type { Cluster } from "./cluster.ts";
import { fileBytesOf, type LogCursor, resume, sinceOf } from "./log-cursor.ts";
import { stepsOf } from "./pod-state.ts";

/** A kubelet rotates a log once it has this size or, as clusters are usually set up, a multiple of it. */
const ROTATION_BYTES = 10 * 1024 * 1024;
/** It looks at the size every 10 s. */
const ROTATION_MS = 15_000;
const FOLLOW_MS = 30_000;
const LAST_LINE_CHARS = 1_000;

/** How far a pod's log has been copied. */
export interface LogPlace {
  /** How many of its containers are done with. */
  step: number;
  cursor?: LogCursor;
  lastLine?: string;
}

/** Prints what a pod's containers have logged since a place. */
export class LogCopier {
  place: LogPlace;
  hasPrinted = false;
  readonly #cluster: Cluster;
  readonly #pod: { name: string; main: string };
  readonly #signal: AbortSignal;

  constructor(
    cluster: Cluster,
    pod: { name: string; main: string },
    signal: AbortSignal,
    place: LogPlace = { step: 0 },
  ) {
    [this.#cluster, this.#pod, this.#signal, this.place] = [cluster, pod, signal, place];
  }

  /** If it throws, `place` still says what was printed. */
  async copy(pod: V1Pod, { mayLinger }: { mayLinger: boolean }): Promise<void> {
    for (const { name, state } of stepsOf(pod, this.#pod.main).slice(this.place.step)) {
      if (!state?.running && !state?.terminated) return;
      const before = this.place.cursor?.fileBytes ?? 0;
      const wasRotated = this.#print(await this.#read(name, this.place.cursor), state.terminated !== undefined);
      if (!state.terminated) return mayLinger ? this.#seeThroughRotation(name, wasRotated ? 0 : before) : undefined;
      this.place = { step: this.place.step + 1, lastLine: this.place.lastLine };
    }
  }

  /**
   * Kubernetes serves only a log's newest file, so what is written between a check and a rotation would be lost. A log
   * that is about to be rotated is therefore followed until it has been.
   */
  async #seeThroughRotation(container: string, bytesBefore: number): Promise<void> {
    const bytes = this.place.cursor?.fileBytes ?? 0;
    const room = (Math.floor(bytesBefore / ROTATION_BYTES) + 1) * ROTATION_BYTES - bytes;
    if (room > 3 * (bytes - bytesBefore)) return;
    const enough = new AbortController();
    let timer = setTimeout(() => enough.abort(), FOLLOW_MS);
    let isFull = false;
    const onBytes = (received: number): void => {
      if (isFull || received < room) return;
      isFull = true;
      clearTimeout(timer);
      timer = setTimeout(() => enough.abort(), ROTATION_MS);
    };
    const following = this.#read(container, this.place.cursor, { until: enough.signal, onBytes });
    this.#print(await following.finally(() => clearTimeout(timer)), false);
    // Nothing in a followed log says where its file changed.
    const fileBytes = resume(undefined, await this.#read(container), false).cursor?.fileBytes ?? 0;
    if (this.place.cursor) this.place = { ...this.place, cursor: { ...this.place.cursor, fileBytes } };
  }

  /** `onBytes` is told how much of the node's file has come so far. */
  async #read(
    container: string,
    cursor?: LogCursor,
    follow?: { until: AbortSignal; onBytes(received: number): void },
  ): Promise<string> {
    const query = { container, timestamps: "true", follow: String(!!follow) };
    const since = cursor && { sinceTime: sinceOf(cursor) };
    const signal = follow ? AbortSignal.any([this.#signal, follow.until]) : this.#signal;
    let [answer, received] = ["", 0];
    try {
      const stream = await this.#cluster.openLog(this.#pod.name, { ...query, ...since }, signal);
      for await (const text of stream.setEncoding("utf8") as AsyncIterable<string>) {
        answer += text;
        follow?.onBytes((received += fileBytesOf(text.split("\n"))));
      }
    } catch (error) {
      if (!follow) throw error;
    }
    return answer;
  }

  /** Gives whether the log had been rotated. */
  #print(answer: string, isComplete: boolean): boolean {
    const { lines, cursor, wasRotated } = resume(this.place.cursor, answer, isComplete);
    if (wasRotated)
      console.log("[zonda] The node rotated the pod's log between two checks, so lines may be missing here.");
    if (lines.length > 0) process.stdout.write(`${lines.join("\n")}\n`);
    this.hasPrinted ||= wasRotated || lines.length > 0;
    const last = lines.findLast((line) => line.trim() !== "") ?? (this.place.cursor && this.place.lastLine);
    // To cut a long one might leave half of a secret, which would not be masked.
    this.place = { ...this.place, cursor, lastLine: last && last.length <= LAST_LINE_CHARS ? last : undefined };
    return wasRotated;
  }
}
