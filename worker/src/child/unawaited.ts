import { formatDuration } from "@zonda/core/duration";
import { describePosition, type Failure, type SourcePosition } from "@zonda/core/failure";
import { LIMITS } from "@zonda/core/limits";
import type { Locate } from "@zonda/sdk/definition";
import { Sockets } from "./sockets.ts";
import { ownSleep, Timers } from "./timers.ts";

const POLL_MS = 5;
/** How long all must be still for work to be over. Node shows no compression or hashing, and an answer may come in parts. */
const STILL_MS = 50;
const STILL_WITH_CONNECTIONS_MS = 250;
const TELL_AFTER_MS = 2_000;
const REQUEST = /^(FSReq|CloseReq|GetAddrInfo|GetNameInfo|Query|Immediate)/;

export interface Finishing {
  signal: AbortSignal;
  locate: Locate;
  /** Whether the call has a question out to the worker. */
  isAsking(): boolean;
}

interface Work {
  what: string;
  source?: SourcePosition;
}

/** What a call has begun and not awaited, as with `rows.forEach(async …)`. */
export class UnawaitedWork {
  readonly timers = new Timers();
  readonly #sockets = new Sockets();

  isUnderWay(call: Finishing): boolean {
    return this.#find(call) !== undefined;
  }

  /** Waits for all of it to end, or says why it can't be waited for. */
  async finish(call: Finishing): Promise<Failure | undefined> {
    this.#sockets.forgetAnswered();
    const began = performance.now();
    let [movedAt, traffic, hasTold] = [began, this.#sockets.traffic, false];
    for (; !call.signal.aborted; await ownSleep(POLL_MS)) {
      const [now, work, before] = [performance.now(), this.#find(call), traffic];
      traffic = this.#sockets.traffic;
      if (work || traffic !== before) movedAt = now;
      if (now - movedAt > (traffic ? STILL_WITH_CONNECTIONS_MS : STILL_MS)) break;
      if (now - began > LIMITS.unawaitedMs) return work && leftBehind(work);
      if (work && !hasTold && now - began > TELL_AFTER_MS) {
        console.log(`[zonda] It has returned, and now waits for what it did not await: ${describe(work)}.`);
        hasTold = true;
      }
    }
    return undefined;
  }

  /** For when no more is under way. */
  tellOfDropped({ signal, locate }: Finishing): void {
    const source = !signal.aborted && this.timers.pending(locate, Number.POSITIVE_INFINITY);
    if (!source) return;
    const timer = describe({ what: "a timer", source });
    console.log(`[zonda] It has ended, and does not wait for ${timer}. If that matters, await it.`);
  }

  #find(call: Finishing): Work | undefined {
    const source = this.timers.pending(call.locate, LIMITS.unawaitedTimerMs);
    if (source) return { what: "a timer", source };
    // However long it takes: a load whose await was forgotten must not pass for one that is done.
    const socket = this.#sockets.busy();
    if (socket) {
      const { remoteAddress, remotePort } = socket;
      return { what: remoteAddress ? `an answer from ${remoteAddress}:${remotePort}` : "an answer on a connection" };
    }
    if (call.isAsking()) return { what: "a call of its context" };
    return process.getActiveResourcesInfo().some((kind) => REQUEST.test(kind))
      ? { what: "a read or write" }
      : undefined;
  }
}

function describe({ what, source }: Work): string {
  return source ? `${what} (${describePosition(source)})` : what;
}

function leftBehind({ what, source }: Work): Failure {
  const message = `Work that it did not await was still going on ${formatDuration(LIMITS.unawaitedMs)} after it returned, and was cut off while it waited for ${what}. Await it or, if it does not matter, end it or call its unref().`;
  return { name: "WorkLeftBehind", message, source };
}
